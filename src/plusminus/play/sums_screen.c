/* All that a child can do in first sums. Here digits are digits, and never directions. */
#include "sums_screen.h"

#include "app/common_commands.h"
#include "plusminus/history/progress_file.h"
#include "plusminus/play/lessons.h"
#include "plusminus/play/walk.h"
#include "plusminus/play/words.h"
#include "plusminus/rules/sums.h"
#include "sums_state.h"
#include "sums_view.h"

#include <string.h>

static void start_choosing(Screen *screen) {
    const PlusMinus *game = sums_game(screen);
    Sums *sums = sums_of(screen);
    const Sum *last = plus_past_sum(game, 0);
    sums->chosen = NOT_CHOSEN;
    sums->answer[0] = '\0';
    sums->hop = last != NULL ? (Hop){.kind = HOP_DONE, .sum = *last}
                             : (Hop){.kind = HOP_NONE, .sum.value = game->value};
    screen_clear_message(screen);
    screen_changed(screen);
}

static void choose(Screen *screen, Step step) {
    const PlusMinus *game = sums_game(screen);
    Sums *sums = sums_of(screen);
    const int32_t cell = plus_destination(game, step);
    if (cell < 0) {
        screen_refuse(screen, _("There is no number that way."));
        return;
    }
    start_choosing(screen);
    const bool fits = plus_is_safe(game, step);
    sums->chosen = fits ? step : NOT_CHOSEN;
    sums->hop = (Hop){.kind = fits ? HOP_NONE : HOP_TOO_FAR, .sum = plus_sum_onto(game, cell)};
}

static void choose_by_key(Screen *screen, const Input *input) {
    choose(screen, step_for(input->key.action));
}

static void choose_by_click(Screen *screen, const Input *input) {
    const PlusMinus *game = sums_game(screen);
    const Step step = plus_step_towards(
        game, tiling_cell_at(&sums_of(screen)->tiling, &game->setup, input->key.x, input->key.y));
    if (step != STEP_COUNT) {
        choose(screen, step);
    }
}

/* Of a key, or of a word. One that is too long for any answer is as wrong as any other. */
static int32_t number_in(const Input *input) {
    enum { BEYOND_ANY_ANSWER = 99 };
    int32_t number = BEYOND_ANY_ANSWER;
    if (input->text[0] == '\0') {
        return (int32_t)(input->key.code - '0');
    }
    parse_int32(input->text, 0, INT32_MAX, &number);
    return number;
}

static void choose_by_number(Screen *screen, const Input *input) {
    const PlusMinus *game = sums_game(screen);
    const int32_t number = number_in(input);
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        const int32_t cell = plus_destination(game, step);
        if (cell >= 0 && game->cells[cell] == number) {
            choose(screen, step);
            return;
        }
    }
    Error why;
    fail(&why, _("There is no %d next to you."), number);
    screen_refuse(screen, why.text);
}

static void check_answer(Screen *screen, int32_t answer) {
    Sums *sums = sums_of(screen);
    if (answer == sums->hop.sum.result) {
        game_play(screen, step_text(sums->chosen).text);
        start_choosing(screen);
        return;
    }
    sums->answer[0] = '\0';
    sums->hop.kind = HOP_MISCOUNTED;
    sums->hop.guess = answer;
    screen_clear_message(screen);
    screen_changed(screen);
}

static void answer_by_word(Screen *screen, const Input *input) {
    check_answer(screen, number_in(input));
}

static void accept_answer(Screen *screen) {
    int32_t answer = 0;
    parse_int32(sums_of(screen)->answer, 0, INT32_MAX, &answer);
    check_answer(screen, answer);
}

/* A digit too many starts the answer afresh, which is easier than erasing. */
static void type_digit(Screen *screen, const Input *input) {
    char *answer = sums_of(screen)->answer;
    const size_t length = strlen(answer) % ANSWER_DIGITS;
    answer[length] = (char)input->key.code;
    answer[length + 1] = '\0';
    screen_clear_message(screen);
}

static void erase_digit(Screen *screen) {
    char *answer = sums_of(screen)->answer;
    answer[strlen(answer) - 1] = '\0';
}

static void count_hops(Screen *screen) {
    sums_of(screen)->hop.kind = HOP_COUNTED;
    screen_clear_message(screen);
    screen_changed(screen);
}

static void play_range(Screen *screen, int32_t range) {
    const PlusSetup setup = board_setup((BoardId){TRACK_SUMS, range});
    play_move_on(screen->app, screen->play, &setup);
    start_choosing(screen);
}

static void play_wider(Screen *screen) {
    play_range(screen, sums_range_after(sums_game(screen)->setup.sums));
}

static void play_again(Screen *screen) {
    play_range(screen, sums_game(screen)->setup.sums);
}

static void play_narrower(Screen *screen) {
    play_range(screen, sums_game(screen)->setup.sums / 2);
    screen_tell(screen, _("Now the numbers go up to %d. Choose one next to yours."),
                sums_game(screen)->setup.sums);
}

static bool is_answering(const Screen *screen, Error *why) {
    return sums_of(screen)->chosen != NOT_CHOSEN ||
           (game_is_on(screen, NULL) && fail(why, _("First choose a number next to yours.")));
}

static bool is_choosing(const Screen *screen, Error *why) {
    return game_is_on(screen, why) && !is_answering(screen, NULL);
}

static bool has_answer(const Screen *screen, Error *why) {
    (void)why;
    return sums_of(screen)->answer[0] != '\0';
}

static bool has_chosen(const Screen *screen, Error *why) {
    (void)why;
    return is_answering(screen, NULL);
}

static bool has_wider_range(const Screen *screen, Error *why) {
    (void)why;
    return sums_game(screen)->setup.sums < SUMS_HIGHEST;
}

static bool has_narrower_range(const Screen *screen, Error *why) {
    (void)why;
    return sums_game(screen)->setup.sums > SUMS_LOWEST;
}

/* clang-format off */
static const Command commands[] = {
    {.group = GROUP_DIGITS, .label = N_("answer"), .rank = RANK_NEEDED, .help = N_("type the result"),
     .modes = FULL_SCREEN_ONLY, .available = has_chosen, .run_with = type_digit},
    {.keys = "\n", .action = ACTION_ACT, .label = N_("check"), .rank = RANK_NEEDED,
     .help = N_("check your answer"), .modes = FULL_SCREEN_ONLY,
     .available = has_answer, .run = accept_answer},
    {.scan = scan_number, .example = "4", .phrase = N_("the result"), .help = N_("give the result"),
     .available = has_chosen, .run_with = answer_by_word},
    {.group = GROUP_DIGITS, .scan = scan_number, .example = "2", .phrase = N_("a number next to yours"),
     .label = N_("choose"), .rank = RANK_NEEDED, .help = N_("choose the tile that has that number"),
     .available = is_choosing, .run_with = choose_by_number},
    {.group = GROUP_ARROWS, .label = N_("choose"), .on_bar = is_choosing,
     .help = N_("choose the tile that lies that way"), .modes = FULL_SCREEN_ONLY,
     .available = game_is_on, .run_with = choose_by_key},
    {.group = GROUP_CLICK, .help = N_("choose the tile under the mouse"), .modes = FULL_SCREEN_ONLY,
     .available = game_is_on, .run_with = choose_by_click},
    {.action = ACTION_HINT, .word = NC_("word", "hint h"), .label = N_("count"), .rank = RANK_KEY_STAYS,
     .help = N_("count the hops on the number line"), .available = is_answering, .run = count_hops},
    {.keys = "\177", .help = N_("erase"), .modes = FULL_SCREEN_ONLY,
     .available = has_answer, .run = erase_digit},
    {.action = ACTION_BACK, .word = NC_("word", "undo u"), .help = N_("choose another number"),
     .available = has_chosen, .run = start_choosing},

    {NEW_NAMES, .label = N_("go on"), .offer = N_("Go on to larger numbers"),
     .help = N_("go on to a range twice as wide"),
     .applies = has_wider_range, .available = game_is_over, .run = play_wider},
    {.action = ACTION_RETRY, .word = NC_("word", "retry"), .label = N_("again"), .rank = RANK_NEEDED,
     .offer = N_("More sums like these"), .help = N_("play again in the same range"),
     .available = game_is_over, .run = play_again},
    {.keys = "<", .word = NC_("word", "easier"), .label = N_("easier"), .offer = N_("Smaller numbers"),
     .help = N_("go back to a range half as wide"), .applies = has_narrower_range, .run = play_narrower},
    PROMPT_ROW,
    HELP_ROW,
    LEAVE_ROW,
    /* Not Backspace, which a child presses once too often. */
    {.keys = "\033", .help = N_("the same"), .modes = FULL_SCREEN_ONLY, .run = command_leave},
    {0},
};
/* clang-format on */

static const Primer *primer_of(const Screen *screen) {
    (void)screen;
    return &sums_primer;
}

const ScreenType sums_screen = {
    .commands = commands,
    .draw = sums_draw,
    .least_width = SUMS_LEAST_WIDTH,
    .least_height = SUMS_LEAST_HEIGHT,
    .draws_message = true,
    .say = sums_say,
    .reading = READ_LINES,
    .primer = primer_of,
};

void sums_run(App *app, Play *play) {
    Sums sums = {0};
    Screen screen = {.type = &sums_screen, .app = app, .state = &sums, .play = play};
    start_choosing(&screen);
    screen_run(&screen);
}
