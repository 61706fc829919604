#include "plusminus/play/words.h"

#include "app/command.h"

#include <assert.h>

static_assert(ACTION_UP_LEFT - ACTION_UP == STEP_UP_LEFT, "steps follow the direction keys");

const char *plus_step_name(Step step) {
    static const char *const names[STEP_COUNT] = {
        N_("up"),           N_("right"),          N_("down"),          N_("left"),
        N_("up and right"), N_("down and right"), N_("down and left"), N_("up and left")};
    return _(names[step]);
}

static void describe_overflow(const PlusMinus *game, Text *out) {
    const Sum *sum = plus_past_sum(game, 0);
    Text failed = {0};
    sum_format(&game->setup, *sum, &failed);
    text_sentence(out, "%s", failed.data);
    text_free(&failed);
    text_printf(out, _(" is outside 0 to %d, which costs %d."), game->setup.max + 1,
                plus_penalty(&game->setup, sum->result));
}

static void describe_bad_luck(const PlusSetup *setup, Text *out) {
    text_sentence(out, _("No step was safe."));
    if (!setup->alternate) {
        text_sentence(out, setup->fair ? _("Try -a.") : _("Try --fair or -a."));
    }
}

void plus_describe_cause(const PlusMinus *game, Text *out) {
    static const char *const causes[] = {[END_CLEARED] = N_("Every number is taken!"),
                                         [END_ENCLOSED] = N_("No step is left."),
                                         [END_STRANDED] = N_("No number can be taken any more."),
                                         [END_STOPPED] = N_("You stopped here.")};
    assert(game->ending != END_NONE);
    if (game->ending == END_OVERFLOW) {
        describe_overflow(game, out);
    } else {
        text_sentence(out, "%s", _(causes[game->ending]));
    }
}

void plus_describe_score(const PlusMinus *game, Text *out) {
    text_sentence(out, _("Final score: %d of %d."), game->points, game->target);
    if (game->ending == END_OVERFLOW && !plus_has_success(game, game->sign)) {
        describe_bad_luck(&game->setup, out);
    }
}

void plus_describe_hint(const PlusMinus *game, Step step, Text *out) {
    const Sum sum = plus_sum_onto(game, plus_destination(game, step));
    text_sentence(out, _("Hint: %s (%s): "), plus_step_name(step),
                  direction_key(direction_for(step)).text);
    sum_format(&game->setup, sum, out);
    text_char(out, '.');
}

void plus_describe_lesson(const PlusMinus *game, bool with_tiles, Text *out) {
    if (game->round == 1 && with_tiles) {
        text_sentence(out,
                      game->sign == OPERATOR_PLUS
                          ? _("You have %d, and the next step is an addition.")
                          : _("You have %d, and the next step is a subtraction."),
                      game->value);
        text_sentence(out, _("Press the letter on a tile that makes the result 0 to %d."),
                      game->setup.max + 1);
    } else if (game->round == 1) {
        text_sentence(out,
                      _("Step to a cell next to yours. The sign beside your number says whether "
                        "that cell is added or subtracted. Stay from 0 to %d."),
                      game->setup.max + 1);
    } else if (game->round == 2) {
        text_sentence(out,
                      _("The result, %d, is now your number, and you scored. Look at the sign "
                        "before each step."),
                      game->value);
    } else if (game->round == 3) {
        text_sentence(
            out, _("A result out of range ends the game. Stuck? %s gives a hint, and %s undoes."),
            action_key(ACTION_HINT).text, action_key(ACTION_UNDO).text);
    }
}

static void describe_cell(const PlusMinus *game, int32_t cell, Text *out) {
    if (cell == game->at) {
        text_printf(out, _("you, with %d"), game->value);
    } else if (game->cells[cell] == DOT) {
        text_add(out, _("dot"));
    } else if (plus_hidden(game, cell)) {
        text_add(out, _("hidden"));
    } else {
        text_printf(out, "%d", game->cells[cell]);
    }
}

/* Rows count from 1 here, as they do for the player. */
static void describe_row(const PlusMinus *game, int32_t row, Text *out) {
    const int32_t size = game->setup.size;
    text_sentence(out, _("Row %d:"), row);
    for (int32_t column = 0; column < size; column++) {
        text_char(out, ' ');
        describe_cell(game, (row - 1) * size + column, out);
        text_char(out, column + 1 < size ? ';' : '.');
    }
}

void plus_describe_rows(const PlusMinus *game, Text *out) {
    for (int32_t row = 1; row <= game->setup.size; row++) {
        describe_row(game, row, out);
    }
}

bool plus_describe_cells(const PlusMinus *game, const char *name, Text *out, Error *error) {
    const int32_t size = game->setup.size;
    char copy[INPUT_TEXT];
    char *rest = copy;
    int32_t row;
    int32_t column = 0;
    string_copy(copy, sizeof copy, name);
    if (!parse_int32(next_field(&rest, '.'), 1, size, &row) ||
        (rest != NULL && !parse_int32(rest, 1, size, &column))) {
        return fail(error, _("Name a row from 1 to %d, or a row and a column, as 2.1."), size);
    }
    if (column == 0) {
        describe_row(game, row, out);
        return true;
    }
    text_sentence(out, _("Row %d, column %d:"), row, column);
    text_char(out, ' ');
    describe_cell(game, (row - 1) * size + column - 1, out);
    text_char(out, '.');
    return true;
}

void plus_describe_standing(const PlusMinus *game, Text *out) {
    const int32_t size = game->setup.size;
    text_sentence(out, _("Round %d. Points: %d of %d. You are in row %d, column %d."), game->round,
                  game->points, game->target, game->at / size + 1, game->at % size + 1);
}

void plus_list_neighbours(const PlusMinus *game, bool with_keys, Text *out) {
    const char *separator = "";
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        const int32_t cell = plus_destination(game, step);
        if (cell >= 0) {
            text_printf(out, "%s %s ", separator, plus_step_name(step));
            describe_cell(game, cell, out);
            if (with_keys) {
                text_printf(out, " (%s)", direction_key(direction_for(step)).text);
            }
            separator = ",";
        }
    }
    text_char(out, '.');
}

void plus_describe_surroundings(const PlusMinus *game, bool with_keys, Text *out) {
    text_sentence(out,
                  game->sign == OPERATOR_PLUS ? _("You have %d, and will add:")
                                              : _("You have %d, and will subtract:"),
                  game->value);
    plus_list_neighbours(game, with_keys, out);
}
