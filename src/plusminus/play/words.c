/* The names of the variants and chapters of +-, and the sentences that describe a game, its hints
 * and its board. */
#include "plusminus/play/words.h"

#include "plusminus/play/daily.h"

#include <assert.h>

static_assert(ACTION_UP_LEFT - ACTION_UP == STEP_UP_LEFT, "steps follow the direction keys");

const char *plus_step_name(Step step) {
    static const char *const names[STEP_COUNT] = {
        N_("up"),           N_("right"),          N_("down"),          N_("left"),
        N_("up and right"), N_("down and right"), N_("down and left"), N_("up and left")};
    return _(names[step]);
}

static const struct {
    const char *title;
    const char *idea;
} chapters[CHAPTER_COUNT] = {
    [CHAPTER_FIRST_STEPS] = {N_("First steps"),
                             N_("The signs take turns: add, then subtract, then add again.")},
    [CHAPTER_MIDDLE] = {N_("Keep to the middle"),
                        N_("Of the safe steps, take the one that leaves your number nearest the "
                           "middle of the range.")},
    [CHAPTER_NO_CELL_BEHIND] = {N_("Leave no tile behind"),
                                N_("Of the safe tiles, take the one with the fewest neighbours "
                                   "left. You may never get back to it later.")},
    [CHAPTER_SIGN_AHEAD] = {N_("Look one sign ahead"),
                            N_("After + comes -, and after - comes +. Before you step, see that "
                               "your new number has a way on.")},
    [CHAPTER_STRAIGHT] = {N_("No diagonals"),
                          N_("Only straight steps now, so each tile is always added or always "
                             "subtracted. Its mark says which.")},
    [CHAPTER_WALKING_BACK] =
        {N_("Walking back"),
         N_("You may cross used tiles. Such a step keeps your number, and turns the sign over.")},
    [CHAPTER_ONE_POINT] = {N_("A point a step"),
                           N_("Every tile is worth one point, so a 1 matters as much as a 9.")},
    [CHAPTER_HIDDEN] = {N_("Hide and seek"),
                        N_("Each round hides some numbers, but those you have seen stay. Never "
                           "step on a ?: there is always a sure way.")},
    [CHAPTER_LARGE_NUMBERS] = {N_("Large numbers"),
                               N_("The range is wider. Find the largest numbers first, and plan "
                                  "what must come before them.")},
    [CHAPTER_LARGE_BOARDS] = {N_("Large boards"),
                              N_("Clear one part of the board at a time, and keep the rest in one "
                                 "piece. The daily board is like these.")},
};

const char *chapter_title(Chapter chapter) {
    return _(chapters[chapter].title);
}

const char *chapter_idea(Chapter chapter) {
    return _(chapters[chapter].idea);
}

const Preset plus_presets[] = {
    {DAILY_NAME, DAILY_NOTE, DAILY_VARIANT, false},
    {N_("The original game"),
     N_("Signs come at random and tiles fill up again. How long can you last?"), "", false},
    {N_("Memory"), N_("Each round hides half of the numbers."), "-t5 -o -c -a", false},
    {N_("The chequered maze"), N_("No diagonals, but you may walk back over used tiles."),
     "-t4 -a +d -.r", false},
    {N_("The long walk"), N_("A hundred tiles, and one point for each."), "-t10 -a -c -. -p",
     false},
    {N_("The great board"), N_("17 by 17, with numbers up to 49."), "-t17 -m49 -a -. -s1", false},
    {0},
};

static bool is_variant_of(const Preset *preset, const PlusSetup *variant) {
    PlusSetup own = plus_defaults;
    preset_apply(preset, &plusminus_type, &own);
    own = plus_variant(own);
    return plus_same_game(&own, variant);
}

static void list_traits(const PlusSetup *variant, Text *out) {
    const struct {
        bool holds;
        const char *words;
    } traits[] = {
        {variant->alternate, N_("alternating")},
        {!variant->diagonals, N_("no diagonals")},
        {variant->dots && !variant->revisit && !variant->solvable, N_("each tile once")},
        {variant->revisit, N_("walking back")},
        {variant->solvable, N_("can be cleared")},
        {variant->one_point, N_("a point a step")},
        {variant->hide && !variant->clear, N_("hidden numbers")},
        {variant->hide && variant->clear, N_("from memory")},
        {variant->reverse, N_("reversed")},
        {variant->fair, N_("fair")},
    };
    text_printf(out, "%d×%d", variant->size, variant->size);
    if (variant->max != plus_defaults.max) {
        text_printf(out, _(", up to %d"), variant->max);
    }
    for (size_t i = 0; i < COUNT_OF(traits); i++) {
        if (traits[i].holds) {
            text_printf(out, ", %s", _(traits[i].words));
        }
    }
}

static void name_variant(const PlusSetup *variant, Text *out) {
    for (const Preset *preset = plus_presets; preset->name != NULL; preset++) {
        if (is_variant_of(preset, variant)) {
            text_add(out, _(preset->name));
            return;
        }
    }
    list_traits(variant, out);
}

void plus_name_setup(const void *plus_setup, Text *out) {
    const PlusSetup variant = plus_variant(*(const PlusSetup *)plus_setup);
    if (variant.daily != 0) {
        text_add(out, _(DAILY_NAME));
    } else if (variant.puzzle != 0) {
        text_printf(out, _("Puzzle %d: %s"), variant.puzzle,
                    chapter_title(journey_chapter(variant.puzzle)));
    } else if (variant.sums != 0) {
        text_printf(out, _("First sums, up to %d"), variant.sums);
    } else {
        name_variant(&variant, out);
    }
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

void plus_describe_ending(const PlusMinus *game, Text *out) {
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
    if (game->ending == END_OVERFLOW && !plus_can_succeed(game, game->sign)) {
        describe_bad_luck(&game->setup, out);
    }
}

/* TRANSLATORS: these follow a number, as in "the 9 above you". */
static const char *const places_near[STEP_COUNT] = {
    [STEP_UP] = N_("above you"),
    [STEP_RIGHT] = N_("on your right"),
    [STEP_DOWN] = N_("below you"),
    [STEP_LEFT] = N_("on your left"),
    [STEP_UP_RIGHT] = N_("up and to your right"),
    [STEP_DOWN_RIGHT] = N_("down and to your right"),
    [STEP_DOWN_LEFT] = N_("down and to your left"),
    [STEP_UP_LEFT] = N_("up and to your left"),
};

/* The indexes say whether the corner is in the last row, and whether it is in the last column. */
static const char *const corners[2][2] = {
    {N_("in the top left corner"), N_("in the top right corner")},
    {N_("in the bottom left corner"), N_("in the bottom right corner")},
};

static void describe_place(const PlusMinus *game, int32_t cell, Text *out) {
    const int32_t last = game->setup.size - 1;
    const int32_t row = cell / game->setup.size;
    const int32_t column = cell % game->setup.size;
    const Step step = plus_step_between(&game->setup, game->at, cell);
    if (row % last == 0 && column % last == 0) {
        text_add(out, _(corners[row / last][column / last]));
    } else if (step != STEP_COUNT) {
        text_add(out, _(places_near[step]));
    } else {
        text_printf(out, _("in row %d, column %d"), row + 1, column + 1);
    }
}

static void describe_need(const PlusMinus *game, const PlusHint *hint, const char *place,
                          Text *out) {
    const int32_t number = game->cells[hint->cell];
    if (hint->low > 0) {
        text_sentence(
            out, _("The %d %s needs a large number. To take it next round, get to %d or more now."),
            number, place, hint->low);
    } else {
        text_sentence(
            out, _("The %d %s needs a small number. To take it next round, get to %d or less now."),
            number, place, hint->high);
    }
}

static void describe_cell_clue(const PlusMinus *game, const PlusHint *hint, Text *out) {
    const int32_t number = game->cells[hint->cell];
    Text place = {0};
    describe_place(game, hint->cell, &place);
    if (hint->clue == CLUE_CUT_OFF) {
        text_sentence(out, _("The %d %s is cut off. To clear the board, undo or start again."),
                      number, place.data);
    } else if (hint->clue == CLUE_DEAD_END) {
        text_sentence(out, _("The %d %s has only one other neighbour left: it comes now, or last."),
                      number, place.data);
    } else if (hint->clue == CLUE_TRAP) {
        text_sentence(out, _("The %d %s is a trap: it leaves you with %d, and no safe step."),
                      number, place.data, plus_sum_onto(game, hint->cell).result);
    } else if (hint->clue == CLUE_SPLITS) {
        text_sentence(out, _("Taking the %d %s now would cut some numbers off from the rest."),
                      number, place.data);
    } else {
        describe_need(game, hint, place.data, out);
    }
    text_free(&place);
}

static void describe_safe_numbers(const PlusMinus *game, const PlusHint *hint, Text *out) {
    if (hint->low == 1 && hint->high == game->setup.max) {
        text_sentence(out, _("Any number is safe now, so look at where each step leads."));
    } else if (hint->low == hint->high) {
        text_sentence(out, _("With your %d and this sign, only a %d is safe."), game->value,
                      hint->low);
    } else {
        text_sentence(out, _("With your %d and this sign, a number from %d to %d is safe."),
                      game->value, hint->low, hint->high);
    }
}

void plus_describe_clue(const PlusMinus *game, const PlusHint *hint, Text *out) {
    switch (hint->clue) {
    case CLUE_UNCLEARABLE:
        text_sentence(out, _("No path takes every number from here. To clear the board, undo or "
                             "start again."));
        break;
    case CLUE_WAIT:
        text_sentence(out, _("You need not take a number now. A step onto a used tile keeps your "
                             "number, and brings the next sign."));
        break;
    case CLUE_FEWEST_NEIGHBOURS:
        text_sentence(out, _("Of the safe tiles, which has the fewest neighbours left? Take it "
                             "while you still can."));
        break;
    case CLUE_ROOM:
        text_sentence(out,
                      game->sign == OPERATOR_PLUS
                          ? _("After this you subtract, so a large result leaves you more room.")
                          : _("After this you add, so a small result leaves you more room."));
        break;
    case CLUE_MIDDLE:
        text_sentence(out, _("Keep to the middle: which step leaves your number nearest %d?"),
                      (game->setup.max + 1) / 2);
        break;
    case CLUE_SAFE_NUMBERS:
        describe_safe_numbers(game, hint, out);
        break;
    case CLUE_CUT_OFF:
    case CLUE_DEAD_END:
    case CLUE_NEEDS_VALUE:
    case CLUE_TRAP:
    case CLUE_SPLITS:
        describe_cell_clue(game, hint, out);
        break;
    }
}

void plus_describe_hint(const PlusMinus *game, Step step, Text *out) {
    const Sum sum = plus_sum_onto(game, plus_destination(game, step));
    text_sentence(out, _("Hint: %s (%s): "), plus_step_name(step), plus_step_key(step).text);
    sum_format(&game->setup, sum, out);
    text_char(out, '.');
}

void plus_describe_first_rounds(const PlusMinus *game, bool with_tiles, Text *out) {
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
                      _("Step to a tile next to yours. The sign beside your number says whether "
                        "that tile is added or subtracted. Stay from 0 to %d."),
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
        text_add(out, _("used tile"));
    } else if (plus_is_hidden(game, cell)) {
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

void plus_describe_position(const PlusMinus *game, Text *out) {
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
                text_printf(out, " (%s)", plus_step_key(step).text);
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
