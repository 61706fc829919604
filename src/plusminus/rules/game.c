/* The GameType of +-: its table of options, the spelling of its moves, and the functions by which a
 * Session plays it. */
#include "plusminus/rules/game.h"

#include "base/clock.h"
#include "base/i18n.h"
#include "base/unicode.h"
#include "game/scores.h"
#include "plusminus/rules/deal.h"

#include <string.h>

const PlusSetup plus_defaults = {.size = 7, .max = 9, .diagonals = true, .seed = SEED_UNSET};

static bool parse_day(const char *text, void *field) {
    if (text == NULL) {
        *(int32_t *)field = date_today();
        return true;
    }
    return date_parse_typed(text, field);
}

static void format_day(const void *field, Text *out) {
    char date[DATE_SIZE];
    text_add(out, date_format(*(const int32_t *)field, date));
}

static const OptionType option_day = {sizeof(int32_t), parse_day, format_day,
                                      N_("a date, as 2026-12-25"), true};

static bool parse_range(const char *text, void *field) {
    int32_t range = SUMS_NEXT;
    if (text != NULL &&
        (!parse_int32(text, SUMS_LOWEST, SUMS_HIGHEST, &range) ||
         (range != SUMS_LOWEST && range != 2 * SUMS_LOWEST && range != SUMS_HIGHEST))) {
        return false;
    }
    *(int32_t *)field = range;
    return true;
}

static void format_range(const void *field, Text *out) {
    text_printf(out, "%d", *(const int32_t *)field);
}

static const OptionType option_range = {sizeof(int32_t), parse_range, format_range,
                                        N_("5, 10 or 20"), true};

#define AT(field) .offset = offsetof(PlusSetup, field)

static const Option options[] = {
    {'t', "size", "N", N_("a board of N by N, 2 to 64 (default 7)"), OPTION_NUMBER, AT(size),
     .low = 2, .high = PLUS_MAX_SIZE, .label = N_("Size")},
    {'m', "max", "M", N_("the largest number, 1 to 998 (default 9)"), OPTION_NUMBER, AT(max),
     .low = 1, .high = PLUS_MAX_VALUE, .label = N_("Largest number")},
    {'a', "alternate", NULL, N_("signs alternate, instead of being drawn"), OPTION_SWITCH,
     AT(alternate), .label = N_("Signs alternate")},
    {'d', "diagonals", NULL, N_("diagonal steps (on by default; +d is off)"), OPTION_SWITCH,
     AT(diagonals), .label = N_("Diagonal steps")},
    {'.', "dots", NULL, N_("a used tile becomes a dot, and is blocked"), OPTION_SWITCH, AT(dots),
     .label = N_("Tiles become dots")},
    {'r', "revisit", NULL, N_("used tiles become dots, which can be crossed"), OPTION_SWITCH,
     AT(revisit), .label = N_("Dots can be crossed")},
    {'p', "one-point", NULL, N_("each safe step scores one point"), OPTION_SWITCH, AT(one_point),
     .label = N_("One point a step")},
    {'o', "hide", NULL, N_("each round hides about half the numbers"), OPTION_SWITCH, AT(hide),
     .label = N_("Hide numbers")},
    {'c', "clear", NULL, N_("only the present round is visible"), OPTION_SWITCH, AT(clear),
     .label = N_("Clear each round")},
    {0, "reverse", NULL, N_("subtract your number from the tile's"), OPTION_SWITCH, AT(reverse),
     .label = N_("Reverse subtraction")},
    {0, "fair", NULL, N_("a sign with no safe step gives way"), OPTION_SWITCH, AT(fair),
     .label = N_("Fair signs")},
    {0, "solvable", NULL, N_("dots, on a board that can be cleared"), OPTION_SWITCH, AT(solvable),
     .label = N_("Can be cleared")},
    {0, "daily", N_("DATE"), N_("the board of the day, the same for everyone"), OPTION_CUSTOM,
     AT(daily), .type = &option_day},
    {0, "puzzle", "N", N_("a puzzle of the journey, 1 to 60"), OPTION_NUMBER, AT(puzzle), .low = 1,
     .high = PUZZLE_COUNT},
    {0, "sums", N_("TOP"), N_("first sums for a child, up to 5, 10 or 20"), OPTION_CUSTOM, AT(sums),
     .type = &option_range},
    {'s', "seed", "N", N_("the seed, to play the same game again"), OPTION_CUSTOM, AT(seed),
     .type = &option_seed, .label = N_("Seed"), .unset = N_("random")},
    {0},
};

const char *plus_fixed_by(const PlusSetup *setup) {
    if (setup->daily != 0) {
        return "daily";
    }
    if (setup->puzzle != 0) {
        return "puzzle";
    }
    return setup->sums != 0 ? "sums" : NULL;
}

/* Another option may repeat what the option `fixed_by` implies, but not change it. */
static bool check_fixed(const PlusSetup *setup, const char *fixed_by, Error *error) {
    PlusSetup usual = plus_defaults;
    option_copy(option_find(options, fixed_by), &usual, setup);
    if (usual.daily != 0) {
        usual.clear = setup->clear;
    } else if (usual.sums != 0) {
        usual.seed = setup->seed;
    }
    const PlusSetup implied = plus_expand_setup(usual);
    for (const Option *option = options; option->name != NULL; option++) {
        if (option_differs(option, setup, &usual) && option_differs(option, setup, &implied)) {
            return fail(error, _("--%s sets the whole board, so --%s is not allowed with it"),
                        fixed_by, option->name);
        }
    }
    return true;
}

bool plus_setup_check(const PlusSetup *setup, Error *error) {
    const char *fixed_by = plus_fixed_by(setup);
    if (fixed_by != NULL && !check_fixed(setup, fixed_by, error)) {
        return false;
    }
    /* The first sum is 1 + 1 = 2, and the second is 1 - 2, which is out of range. */
    if (setup->solvable && setup->max == 1 && setup->alternate && setup->reverse) {
        return fail(error, _("--solvable: no path can clear a board of -m1 with -a and --reverse; "
                             "give -m2 or more"));
    }
    return true;
}

bool plus_same_game(const PlusSetup *one, const PlusSetup *other) {
    const PlusSetup first = plus_expand_setup(*one);
    const PlusSetup second = plus_expand_setup(*other);
    for (const Option *option = options; option->name != NULL; option++) {
        if (option_differs(option, &first, &second)) {
            return false;
        }
    }
    return true;
}

MoveText step_text(Step step) {
    return (MoveText){{STEP_KEYS[step]}};
}

/* The key `c`, which lies between the two lower diagonals, also steps down. */
Step step_from_key(char key) {
    static const char keys[] = STEP_KEYS;
    const char *found = strchr(keys, key == 'c' ? 'd' : key);
    return found != NULL ? (Step)(found - keys) : STEP_COUNT;
}

static Step step_from_text(const char *move) {
    return move[0] != '\0' && move[1] == '\0' ? step_from_key(move[0]) : STEP_COUNT;
}

void plus_session_keys(const Session *session, int32_t max_moves, Text *out) {
    for (int32_t i = max32(session->cursor - max_moves, 0); i < session->cursor; i++) {
        if (step_from_text(session->moves[i].text) != STEP_COUNT) {
            text_add(out, session->moves[i].text);
        }
    }
}

void sum_format(const PlusSetup *setup, Sum sum, Text *out) {
    const bool swapped = setup->reverse && sum.sign == OPERATOR_MINUS;
    if (sum.number == DOT) {
        text_printf(out, _("%d (used tile)"), sum.value);
    } else if (sum.number == NUMBER_UNKNOWN) {
        text_printf(out, swapped ? "? %2$c %1$d" : "%1$d %2$c ?", sum.value,
                    operator_symbol(sum.sign));
    } else {
        text_printf(out, "%d %c %d = %d", swapped ? sum.number : sum.value,
                    operator_symbol(sum.sign), swapped ? sum.value : sum.number, sum.result);
    }
}

static void resolve_setup(void *raw) {
    PlusSetup *setup = raw;
    if (setup->sums == SUMS_NEXT) {
        setup->sums = SUMS_LOWEST;
    }
    if (plus_expand_setup(*setup).seed == SEED_UNSET) {
        setup->seed = (uint32_t)rng_entropy();
    }
}

static bool start(void *state, const void *setup, const char *position, Error *error) {
    if (!plus_setup_check(setup, error)) {
        return false;
    }
    if (position[0] != '\0' && plus_fixed_by(setup) != NULL) {
        return fail(error, _("--%s is not allowed with --%s; give one of them"), "board",
                    plus_fixed_by(setup));
    }
    if (position[0] != '\0') {
        return plus_read_board(state, setup, position, error);
    }
    plus_deal(state, setup);
    return true;
}

static bool play(void *state, const char *move, MoveText *played, Error *error) {
    const Step step = step_from_text(move);
    if (step == STEP_COUNT) {
        return fail(error, _("'%s' is not a step."), excerpt(move).text);
    }
    *played = step_text(step);
    return plus_step(state, step, error);
}

static bool end(void *state, const char *ending) {
    if (strcmp(ending, PLUS_STOP) != 0) {
        return false;
    }
    ((PlusMinus *)state)->ending = END_STOPPED;
    return true;
}

static bool finished(const void *state) {
    return ((const PlusMinus *)state)->ending != END_NONE;
}

static bool is_human_turn(const void *state) {
    return !finished(state);
}

static void summary(const void *state, Text *out) {
    const PlusMinus *game = state;
    if (game->setup.puzzle != 0) {
        text_printf(out, _("puzzle %d, round %d"), game->setup.puzzle, game->round);
    } else if (game->setup.sums != 0) {
        text_printf(out, _("sum %d of %d"), game->round, game->target);
    } else if (game->setup.daily != 0) {
        text_printf(out, _("board of %s, round %d"), date_text(game->setup.daily).text,
                    game->round);
    } else {
        text_printf(out, _("%dx%d, round %d, %d points"), game->setup.size, game->setup.size,
                    game->round, game->points);
    }
}

PlusSetup plus_variant(PlusSetup setup) {
    PlusSetup variant = plus_expand_setup(setup);
    variant.seed = SEED_UNSET;
    variant.fair = variant.fair && !variant.alternate;
    variant.clear = variant.clear && variant.hide;
    return variant;
}

/* Returns false for the games that have no score: a pasted board, a puzzle and first sums. */
static bool result(const void *state, Result *out) {
    const PlusMinus *game = state;
    const PlusSetup variant = plus_variant(game->setup);
    Text text = {0};
    options_format(options, &variant, &plus_defaults, &text);
    *out = (Result){.outcome = OUTCOME_POINTS,
                    .points = game->points,
                    .against = game->target,
                    .seed = (uint32_t)game->setup.seed};
    string_copy(out->variant, sizeof out->variant,
                variant.daily != 0 ? DAILY_VARIANT : trim(text_string(&text)));
    text_free(&text);
    return !game->pasted && variant.puzzle == 0 && variant.sums == 0;
}

const GameType plusminus_type = {
    .name = "mais-ou-menos",
    .title = "+-",
    .options = options,
    .defaults = &plus_defaults,
    .setup_size = sizeof(PlusSetup),
    .state_size = sizeof(PlusMinus),
    .resolve_setup = resolve_setup,
    .start = start,
    .play = play,
    .end = end,
    .finished = finished,
    .is_human_turn = is_human_turn,
    .summary = summary,
    .result = result,
    .race = &plus_race_rules,
};
