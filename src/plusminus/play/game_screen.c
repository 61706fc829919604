/* The screen on which a game of +- is played: its commands, the texts round its board, and what it
 * draws or, in line mode, says. */
#include "plusminus/play/screens.h"

#include "app/dialog.h"
#include "app/score_table.h"
#include "base/clock.h"
#include "key_guard.h"
#include "plusminus/play/daily.h"
#include "plusminus/play/words.h"
#include "plusminus/rules/grade.h"
#include "table/race.h"
#include "term/output.h"
#include "view.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>
#include <unistd.h>

/* A hint gives its clue first and its step on a second request, so that the player has a chance to
 * find the step. Any change to the board starts it over. */
typedef enum { HINT_NONE, HINT_CLUE_SHOWN, HINT_STEP_SHOWN } HintStage;

typedef struct {
    Attempt attempt;
    int32_t grade;      /* the grade that the board was dealt for, or NO_GRADE */
    bool is_first_game; /* the first rounds come with a lesson */
    bool stepped;       /* the latest change was a step, which line mode has yet to say */
    HintStage hint_stage;
    PlusHint hint; /* set unless `hint_stage` is HINT_NONE */
    KeyGuard guard;
    bool keypad_explained; /* in this game, the player has been told why a digit stepped */
    PlusLayout layout;
} GameScreen;

static GameScreen *state_of(const Screen *screen) {
    return screen->state;
}

static const PlusMinus *game_of(const Screen *screen) {
    return screen->play->session.state;
}

static bool can_be_cleared(const Screen *screen) {
    return game_of(screen)->setup.solvable;
}

/* Sets up the state for the game that the screen has just been given. */
static void begin_game(Screen *screen, Attempt attempt) {
    GameScreen *state = state_of(screen);
    const PlusMinus *game = game_of(screen);
    *state = (GameScreen){.attempt = attempt,
                          .grade = game->pasted ? NO_GRADE : plus_dealt_grade(&game->setup)};
    attempt_update(&state->attempt, screen->app, screen->play);
}

static void show_next_game(Screen *screen, Attempt attempt) {
    begin_game(screen, attempt);
    screen_clear_message(screen);
    screen_game_changed(screen);
}

/* A game that is not over is stopped first, and counts as a try. */
static void retry_board(Screen *screen) {
    Play *play = screen->play;
    Attempt *attempt = &state_of(screen)->attempt;
    const PlusSetup setup = *(const PlusSetup *)play->session.setup;
    if (session_end(&play->session, PLUS_STOP)) {
        attempt_update(attempt, screen->app, play);
        play->unsaved = true;
        play_save(screen->app, play);
    }
    const Attempt next = attempt_following(attempt, &play->session);
    play_restart(screen->app, play, &setup);
    show_next_game(screen, next);
}

/* A new board of the same grade if this one has a grade, or else with the same options. */
static PlusSetup similar_setup(const Screen *screen) {
    PlusSetup setup = *(const PlusSetup *)screen->play->session.setup;
    const int32_t grade =
        setup.puzzle != 0 ? journey_puzzle(setup.puzzle)->grade : state_of(screen)->grade;
    if (grade != NO_GRADE) {
        return plus_deal_graded(grade, SEED_UNSET);
    }
    if (setup.daily != 0) {
        setup = plus_expand_setup(setup);
        setup.daily = 0;
    }
    setup.seed = SEED_UNSET;
    return setup;
}

static void move_on(Screen *screen, PlusSetup setup) {
    play_start_next(screen->app, screen->play, &setup);
    show_next_game(screen, (Attempt){0});
}

static void play_new_board(Screen *screen) {
    move_on(screen, similar_setup(screen));
}

static void play_next_puzzle(Screen *screen) {
    move_on(screen, board_setup((BoardId){BOARD_PUZZLE, game_of(screen)->setup.puzzle + 1}));
}

/* The keys that stop a game. The second is for vi's keys, where `k` takes a step. */
#define STOP_KEYS "k."

static KeyName key_to_stop(const Screen *screen) {
    const Command *row = screen->type->commands;
    while (row->keys == NULL || strcmp(row->keys, STOP_KEYS) != 0) {
        row++;
        assert(row->help != NULL);
    }
    return command_key(screen, row).name;
}

/* Tells a player who has no safe step which keys undo and stop. */
static void describe_way_out(const Screen *screen, Text *out) {
    text_sentence(out, _("No step is safe."));
    const KeyName key = key_to_stop(screen);
    if (game_is_local(screen, NULL) && game_can_undo(screen, NULL)) {
        text_sentence(out, _("Press %s to undo, or %s to stop and keep your score."),
                      action_key(ACTION_UNDO).text, key.text);
    } else {
        text_sentence(out, _("Press %s to stop."), key.text);
    }
}

static void board_changed(Screen *screen, bool stepped) {
    GameScreen *state = state_of(screen);
    state->hint_stage = HINT_NONE;
    state->stepped = stepped;
    state->guard = (KeyGuard){0};
    screen_clear_message(screen);
    screen_game_changed(screen);
    if (game_of(screen)->ending != END_NONE) {
        attempt_update(&state->attempt, screen->app, screen->play);
    }
    if (game_of(screen)->ending == END_OVERFLOW) {
        app_bell(screen->app);
    }
}

static void take_step(Screen *screen, Step step, bool by_digit) {
    digits_note_step(by_digit);
    state_of(screen)->hint_stage = HINT_NONE;
    if (game_play(screen, step_text(step).text)) {
        board_changed(screen, true);
    }
}

static void step_by_key(Screen *screen, const Input *input) {
    const Event key = input->key;
    const bool is_digit = key.code >= '0' && key.code <= '9';
    const bool needs_check = is_digit && digits_may_mean_tiles(screen, NULL);
    const DigitVerdict verdict =
        needs_check ? digits_judge(&state_of(screen)->guard, screen, key) : DIGIT_STEPS;
    if (verdict != DIGIT_REFUSED) {
        take_step(screen, step_for(key.action), is_digit);
    }
    if (verdict == DIGIT_AMBIGUOUS && !state_of(screen)->keypad_explained &&
        game_is_on(screen, NULL) && !plus_is_cornered(game_of(screen))) {
        state_of(screen)->keypad_explained = true;
        screen_message(screen, _("%c went %s, as on a keypad. To choose a tile, press its letter."),
                       (char)key.code, plus_step_name(step_for(key.action)));
    }
}

static void use_keypad(Screen *screen) {
    digits_use_keypad(&state_of(screen)->guard, screen);
}

static void step_by_click(Screen *screen, const Input *input) {
    const Step step = tiling_step_at(&state_of(screen)->layout.tiling, game_of(screen),
                                     input->key.x, input->key.y);
    if (step != STEP_COUNT) {
        take_step(screen, step, false);
    }
}

static Step step_for_letter(char letter) {
    return step_from_key((char)tolower((unsigned char)letter));
}

/* Accepts one letter as a step, but only if the whole word is steps. Otherwise a misspelt word
 * would play its first letters. */
static size_t scan_step(const char *text) {
    for (const char *letter = text; *letter != '\0'; letter++) {
        if (step_for_letter(*letter) == STEP_COUNT) {
            return 0;
        }
    }
    return text[0] != '\0' ? 1 : 0;
}

static void step_by_letter(Screen *screen, const Input *input) {
    take_step(screen, step_for_letter(input->text[0]), false);
}

static void undo(Screen *screen) {
    session_undo(&screen->play->session);
    board_changed(screen, false);
}

static void redo(Screen *screen) {
    session_redo(&screen->play->session);
    board_changed(screen, false);
}

/* If no step is safe, the screen already shows that, so saying it does not count as help. */
static void show_clue(Screen *screen) {
    GameScreen *state = state_of(screen);
    const PlusMinus *game = game_of(screen);
    state->hint = plus_full_hint(game);
    screen_clear_message(screen);
    if (state->hint.step != NO_HINT) {
        state->hint_stage = HINT_CLUE_SHOWN;
        attempt_note_help(&state->attempt, screen->app, screen->play);
        plus_describe_clue(game, &state->hint, &screen->message);
        if (!screen->app->full_screen) {
            text_sentence(&screen->message, _("Another hint gives the step."));
        }
    } else if (plus_is_cornered(game)) {
        describe_way_out(screen, &screen->message);
    } else {
        screen_message(screen, _("No number in sight is safe. A hidden one may be."));
    }
}

static void show_hinted_step(Screen *screen) {
    GameScreen *state = state_of(screen);
    state->hint_stage = HINT_STEP_SHOWN;
    screen_clear_message(screen);
    plus_describe_hint(game_of(screen), state->hint.step, &screen->message);
}

static void show_best_path(Screen *screen) {
    best_path_run(screen, &state_of(screen)->attempt);
}

static void look(Screen *screen, const Input *input) {
    Error error;
    if (!plus_describe_cells(game_of(screen), input->text, &screen->message, &error)) {
        screen_refuse(screen, error.text);
    }
}

static void show_board(Screen *screen) {
    if (app_uses_screen_reader(screen->app)) {
        plus_describe_rows(game_of(screen), &screen->message);
    }
    command_show_board(screen);
}

static void stop(Screen *screen) {
    session_end(&screen->play->session, PLUS_STOP);
    board_changed(screen, false);
}

static void copy_daily_line(Screen *screen) {
    Text line = {0};
    daily_share_line(&screen->play->session, state_of(screen)->attempt.number, canvas_has_blocks(),
                     &line);
    dialog_copy(screen->app, _("Your result"), line.data);
    text_free(&line);
}

static bool has_had_a_hint(const Screen *screen, Error *why) {
    (void)why;
    return state_of(screen)->hint_stage != HINT_NONE;
}

static bool wants_first_hint(const Screen *screen, Error *why) {
    return game_is_on(screen, why) && !has_had_a_hint(screen, why);
}

/* Whether words are typed after a colon. Under a screen reader they need none. */
static bool has_colon_line(const Screen *screen, Error *why) {
    (void)why;
    return screen_read_mode(screen) == READ_KEYS;
}

static bool has_diagonals(const Screen *screen, Error *why) {
    (void)why;
    return game_of(screen)->setup.diagonals;
}

static bool has_no_diagonals(const Screen *screen, Error *why) {
    return !has_diagonals(screen, why);
}

static bool has_best_path(const Screen *screen, Error *why) {
    return game_is_local(screen, why) && game_of(screen)->setup.dots;
}

static bool is_daily(const Screen *screen, Error *why) {
    (void)why;
    return game_of(screen)->setup.daily != 0;
}

static bool has_next_puzzle(const Screen *screen, Error *why) {
    (void)why;
    return journey_has_next(game_of(screen)->setup.puzzle);
}

static bool has_new_board(const Screen *screen, Error *why) {
    return game_is_local(screen, why) && !has_next_puzzle(screen, why);
}

static bool is_cornered(const Screen *screen, Error *why) {
    (void)why;
    return plus_is_cornered(game_of(screen));
}

static bool is_not_cornered(const Screen *screen, Error *why) {
    return !is_cornered(screen, why);
}

static bool is_in_mid_game(const Screen *screen, Error *why) {
    return game_is_on(screen, why) && screen->play->session.count > 0;
}

/* The key that retries is next to one that steps, so it must not end a game that could go on. */
static bool is_over_or_cornered(const Screen *screen, Error *why) {
    return is_cornered(screen, NULL) || game_is_over(screen, why);
}

/* A board that can be cleared is worth another try until it is. */
static bool should_retry(const Screen *screen, Error *why) {
    return game_is_over(screen, why) && can_be_cleared(screen) &&
           game_of(screen)->ending != END_CLEARED;
}

static bool should_move_on(const Screen *screen, Error *why) {
    return !should_retry(screen, why);
}

static bool should_undo(const Screen *screen, Error *why) {
    return is_cornered(screen, why) && can_be_cleared(screen);
}

/* clang-format off */
static const Command commands[] = {
    {.group = GROUP_COMPASS, .label = N_("step"), .priority = PRIORITY_KEY,
     .help = N_("step that way"),
     .applies = has_diagonals, .available = game_is_on, .run_with = step_by_key},
    {.group = GROUP_ARROWS, .label = N_("step"), .priority = PRIORITY_KEY,
     .help = N_("step that way"),
     .applies = has_no_diagonals, .available = game_is_on, .run_with = step_by_key},
    {.group = GROUP_CLICK, .help = N_("step to the tile under the mouse"),
     .modes = FULL_SCREEN_ONLY, .available = game_is_on, .run_with = step_by_click},
    {.scan = scan_step, .needs_gap_after_word = true, .example = "efd",
     .help = N_("take steps by their letters"),
     .applies = has_colon_line, .available = game_is_on, .run_with = step_by_letter},
    {.group = GROUP_DIGITS, .help = N_("step as on a keypad, unless that might end the game"),
     .applies = digits_may_mean_tiles, .available = game_is_on, .run_with = step_by_key},
    {.keys = KEYPAD_KEY, .word = NC_("word", "keypad"), .label = N_("keypad"),
     .priority = PRIORITY_HIGH,
     .on_bar = digits_are_blocked, .help = N_("make digits directions, wherever they lead"),
     .applies = digits_may_mean_tiles, .available = game_is_on, .run = use_keypad},

    {NEXT_PUZZLE_NAMES, .offer = N_("The next puzzle"), .is_default = should_move_on,
     .applies = has_next_puzzle, .available = game_is_over, .run = play_next_puzzle},
    {NEW_BOARD_NAMES, .offer = N_("A new board"), .is_default = should_move_on,
     .applies = has_new_board, .available = game_is_over, .run = play_new_board},
    {SAME_BOARD_NAMES, .priority = PRIORITY_KEY, .offer = N_("The same board again"),
     .is_default = should_retry, .applies = game_is_local,
     .available = is_over_or_cornered, .run = retry_board},
    {.action = ACTION_REVIEW, .word = NC_("word", "review"), .label = N_("best path"),
     .offer = N_("See the best path"), .help = N_("see the best path over this board"),
     .applies = has_best_path, .available = game_is_over, .run = show_best_path},
    {.action = ACTION_COPY, .word = NC_("word", "copy"), .label = N_("copy"),
     .offer = N_("Copy your result"), .help = N_("copy your result, to share it"),
     .applies = is_daily, .available = game_is_over, .run = copy_daily_line},

    {UNDO_NAMES, .offer = N_("Undo the last step"), .help = N_("take back your last step"),
     .is_default = should_undo, .applies = game_is_local, .available = game_can_undo, .run = undo},
    {.keys = STOP_KEYS, .label = N_("stop"), .priority = PRIORITY_HIGH,
     .offer = N_("Stop and keep the score"), .help = N_("stop, when no step is safe"),
     .is_default = whenever_available, .available = is_cornered, .run = stop},
    {REDO_NAMES, .applies = game_is_local, .available = game_can_redo, .run = redo},
    {HINT_NAMES, .priority = PRIORITY_KEY, .on_bar = is_not_cornered,
     .help = N_("say what to notice; it counts as help"),
     .applies = game_is_local, .available = wants_first_hint, .run = show_clue},
    {.action = ACTION_HINT, .word = NC_("word", "hint h"), .label = N_("which step?"),
     .priority = PRIORITY_KEY,
     .help = N_("after that, show a good step"), .applies = game_is_local,
     .available = has_had_a_hint, .run = show_hinted_step},
    {.word = NC_("word", "retry"), .help = N_("give this try up, and start the board again"),
     .applies = game_is_local, .available = is_in_mid_game, .run = retry_board},
    {.word = NC_("word", "stop"), .key_when_leaving = "k", .label = N_("stop with this score"),
     .help = N_("stop and keep the score"), .available = game_is_on, .run = stop},
    RACE_ROWS,
    {LOOK_NAMES, .example = "2.5", .help = N_("say what is in row 2, or on its fifth tile"),
     .run_with = look},
    {BOARD_NAMES, .run = show_board},
    {PROMPT_NAMES, .label = N_("command"), .applies = has_colon_line},
    HELP_ROW,
    LEAVE_ROW,
    ESCAPE_ROW,
    {0},
};
/* clang-format on */

static void format_subtitle(const Screen *screen, Text *out) {
    const GameScreen *state = state_of(screen);
    const PlusSetup *setup = &game_of(screen)->setup;
    if (state->grade != NO_GRADE) {
        text_printf(out, _("A board of grade %d"), state->grade);
        return;
    }
    plus_name_setup(setup, out);
    if (setup->daily != 0 && state->attempt.number > 1) {
        text_printf(out, _(", try %d"), state->attempt.number);
    }
    if (setup->daily != 0 && screen->play->session.marks != 0) {
        text_add(out, _(", with help"));
    }
}

/* The text at the top right: what identifies the board, or a puzzle's grade if the title already
 * names it. A race has its clock there, since its seed would let a racer solve the board. */
static void format_corner(const Screen *screen, bool has_title, Text *out) {
    const PlusSetup *setup = &game_of(screen)->setup;
    if (screen->play->race != NULL) {
        race_format_clock(screen->play->race, out);
    } else if (setup->puzzle != 0 && !has_title) {
        text_printf(out, _("puzzle %d"), setup->puzzle);
    } else if (setup->puzzle != 0) {
        text_printf(out, _("grade %d"), journey_puzzle(setup->puzzle)->grade);
    } else if (setup->daily != 0) {
        text_add(out, date_text(setup->daily).text);
    } else {
        text_printf(out, _("seed %lu"), (unsigned long)setup->seed);
    }
}

static bool is_past_daily(const Screen *screen) {
    const int32_t day = game_of(screen)->setup.daily;
    return day != 0 && day < date_today();
}

/* Clearing a puzzle or a daily board shows that the player knows the goal of the others. Other
 * boards differ in their rules, so on each it takes a few safe steps. */
static bool knows_goal(const Screen *screen) {
    enum { STEPS_WITH_GOAL_SHOWN = 3 };
    const GameScreen *state = state_of(screen);
    if (board_id_of(&game_of(screen)->setup).kind != BOARD_UNTRACKED) {
        return state->attempt.knows_goal;
    }
    return !state->is_first_game && game_of(screen)->round > STEPS_WITH_GOAL_SHOWN;
}

static void describe_goal(const Screen *screen, Text *out) {
    const PlusSetup *setup = &game_of(screen)->setup;
    if (!game_is_on(screen, NULL) || knows_goal(screen)) {
        return;
    }
    if (can_be_cleared(screen)) {
        text_sentence(out, _("Take every tile, and keep each result from 0 to %d."),
                      setup->max + 1);
    } else {
        text_sentence(out, _("Score all you can, and keep each result from 0 to %d."),
                      setup->max + 1);
    }
}

/* Adds a first game's lesson for this round, or else a puzzle's idea or a note on a past daily
 * board. Those last two hold for the whole game, so line mode says them only in round 1. */
static void describe_lesson(const Screen *screen, Text *out) {
    const PlusMinus *game = game_of(screen);
    const bool full_screen = screen->app->full_screen;
    const size_t before = out->length;
    if (state_of(screen)->is_first_game) {
        plus_describe_first_rounds(game, full_screen, out);
    }
    if (out->length > before || (!full_screen && game->round > 1)) {
        return;
    }
    if (game->setup.puzzle != 0) {
        text_sentence(out, "%s", chapter_idea(journey_chapter(game->setup.puzzle)));
    } else if (is_past_daily(screen) && play_day_began(screen->play).date == game->setup.daily) {
        text_sentence(out,
                      _("This is an earlier day's board. This try still counts for that day."));
    } else if (is_past_daily(screen)) {
        text_sentence(out, _("This is an earlier day's board. Only today's keeps a streak going."));
    }
}

/* The stars for a game that is over. Their count is 0 unless it is a puzzle. */
static Stars stars_earned(const Screen *screen) {
    const TryResult result = attempt_result(&state_of(screen)->attempt, &screen->play->session);
    return (Stars){try_stars(result), game_of(screen)->setup.puzzle != 0 ? MAX_STARS : 0};
}

static void describe_stars(const Screen *screen, Text *out) {
    const Stars stars = stars_earned(screen);
    if (stars.count > 0) {
        text_sentence(out, _("Stars: %d of %d."), stars.earned, stars.count);
    }
}

static Milestone milestone_reached(const Screen *screen) {
    return game_of(screen)->ending == END_CLEARED ? state_of(screen)->attempt.milestone
                                                  : MILESTONE_NONE;
}

static void describe_ending(const Screen *screen, Text *out) {
    const PlusMinus *game = game_of(screen);
    switch (milestone_reached(screen)) {
    case MILESTONE_NONE:
        plus_describe_ending(game, out);
        break;
    case MILESTONE_CHAPTER:
        text_sentence(out, _("You have cleared all of chapter %d: %s!"),
                      (int32_t)journey_chapter(game->setup.puzzle) + 1,
                      chapter_title(journey_chapter(game->setup.puzzle)));
        break;
    case MILESTONE_JOURNEY:
        text_sentence(out, _("You have cleared all %d puzzles!"), PUZZLE_COUNT);
        break;
    }
}

static void describe_next_star(const Screen *screen, Text *out) {
    const Attempt *attempt = &state_of(screen)->attempt;
    const PlusMinus *game = game_of(screen);
    const int32_t stars = stars_earned(screen).earned;
    if (game->setup.puzzle == 0) {
        return;
    }
    if (attempt->stars > stars) {
        text_sentence(out, _("You keep the stars that you had."));
    } else if (stars == 0) {
        text_sentence(out, _("A star takes %d points."), points_for_a_star(game->target));
    } else if (stars == STAR_FOR_POINTS) {
        text_sentence(out, _("Clear the board for a second star."));
    } else if (stars == STAR_FOR_CLEARING && attempt->help_shown) {
        text_sentence(out, _("For the third star, clear it with no help on another day."));
    } else if (stars == STAR_FOR_CLEARING) {
        text_sentence(out, _("For the third star, clear it with no undo."));
    } else if (!journey_has_next(game->setup.puzzle)) {
        text_sentence(out, _("That was the last puzzle of the journey."));
    }
}

enum { MAX_PATH_DRAWN = 4 * PLUS_MAX_CELLS };

/* A result card says why the game ended, so the message says that only if there is no card. It then
 * comes after the score, because a message that is too long loses its beginning. */
static void compose_message(const Screen *screen, bool has_card, Text *out) {
    const PlusMinus *game = game_of(screen);
    if (game->ending != END_NONE) {
        plus_describe_score(game, out);
    }
    if (game->ending != END_NONE && !has_card) {
        describe_ending(screen, out);
        describe_stars(screen, out);
        describe_next_star(screen, out);
    }
    if (screen->message.length > 0) {
        text_sentence(out, "%s", screen->message.data);
    } else if (plus_is_cornered(game)) {
        describe_way_out(screen, out);
    } else if (game->ending == END_NONE) {
        describe_lesson(screen, out);
    }
    if (game->ending != END_NONE && game->setup.daily != 0) {
        text_char(out, '\n');
        daily_share_line(&screen->play->session, state_of(screen)->attempt.number,
                         canvas_has_blocks(), out);
    }
}

/* The storage for the strings in one frame's scene and card. */
typedef struct {
    Text path;
    Text subtitle;
    Text corner;
    Text goal;
    Text message;
    Text reason;
    Text figure;
} FrameTexts;

static void texts_free(FrameTexts *texts) {
    text_free(&texts->path);
    text_free(&texts->subtitle);
    text_free(&texts->corner);
    text_free(&texts->goal);
    text_free(&texts->message);
    text_free(&texts->reason);
    text_free(&texts->figure);
}

static ResultCard card_for(const Screen *screen, FrameTexts *texts) {
    static const char *const headlines[] = {[MILESTONE_NONE] = N_("Board cleared!"),
                                            [MILESTONE_CHAPTER] = N_("Chapter complete!"),
                                            [MILESTONE_JOURNEY] = N_("Journey complete!")};
    const PlusMinus *game = game_of(screen);
    if (game->ending == END_NONE) {
        return (ResultCard){.mood = MOOD_DANGER, .headline = _("No safe step"), .reason = ""};
    }
    describe_ending(screen, &texts->reason);
    text_char(&texts->reason, '\n');
    describe_next_star(screen, &texts->reason);
    text_printf(&texts->figure, "%d", game->points);
    ResultCard card = {.mood = MOOD_LOST,
                       .headline = _("Game over"),
                       .figure = texts->figure.data,
                       .reason = texts->reason.data,
                       .stars = stars_earned(screen)};
    if (game->ending == END_CLEARED) {
        card.mood = MOOD_WON;
        card.headline = _(headlines[milestone_reached(screen)]);
    } else if (game->ending != END_OVERFLOW) {
        card.mood = MOOD_EVEN;
        card.headline = _("End of the walk");
    }
    return card;
}

static void draw(Screen *screen, Rect area) {
    GameScreen *state = state_of(screen);
    const PlusMinus *game = game_of(screen);
    const bool cornered = plus_is_cornered(game);
    FrameTexts texts = {0};
    plus_layout_plan(&state->layout, area, game);
    plus_session_keys(&screen->play->session, MAX_PATH_DRAWN, &texts.path);
    format_subtitle(screen, &texts.subtitle);
    format_corner(screen, state->layout.panel.width > 0, &texts.corner);
    describe_goal(screen, &texts.goal);
    compose_message(screen, state->layout.panel.width > 0, &texts.message);
    const ResultCard card = card_for(screen, &texts);
    const PlusScene scene = {
        .board = {.game = game,
                  .hint = state->hint_stage == HINT_STEP_SHOWN ? state->hint.step : NO_HINT,
                  .clue_cell = state->hint_stage == HINT_CLUE_SHOWN ? state->hint.cell : NO_CELL,
                  .path = text_string(&texts.path)},
        .stars_had = state->attempt.stars,
        .race = screen->play->race,
        .helped = screen->play->session.marks != 0,
        .subtitle = texts.subtitle.data,
        .corner = texts.corner.data,
        .goal = text_string(&texts.goal),
        .message = text_string(&texts.message),
        .warning = screen->warning || cornered,
        .card = game->ending != END_NONE || cornered ? &card : NULL};
    plus_scene_draw(screen, &scene, &state->layout);
    texts_free(&texts);
}

static bool is_named_board(const Screen *screen) {
    const PlusSetup *setup = &game_of(screen)->setup;
    return setup->puzzle != 0 || setup->daily != 0 || state_of(screen)->grade != NO_GRADE;
}

static void say_before_board(const Screen *screen) {
    const PlusMinus *game = game_of(screen);
    Text line = {0};
    if (game->setup.clear && isatty(STDOUT_FILENO) && !app_uses_screen_reader(screen->app)) {
        say("%s", terminal_clear_sequence());
    }
    if (game->sum_count == 0 && is_named_board(screen)) {
        format_subtitle(screen, &line);
        say_line(&line);
    }
    if (game->sum_count == 0) {
        format_corner(screen, true, &line);
    } else if (state_of(screen)->stepped && game->ending != END_OVERFLOW) {
        text_add(&line, _("Step: "));
        sum_format(&game->setup, *plus_past_sum(game, 0), &line);
    }
    say_line(&line);
    text_free(&line);
}

static void say_after_board(const Screen *screen) {
    const PlusMinus *game = game_of(screen);
    Text line = {0};
    if (game->ending != END_NONE) {
        describe_ending(screen, &line);
        plus_describe_score(game, &line);
        describe_stars(screen, &line);
        describe_next_star(screen, &line);
    } else {
        if (game->round == 1) {
            describe_goal(screen, &line);
        }
        describe_lesson(screen, &line);
        plus_describe_surroundings(game, app_uses_screen_reader(screen->app), &line);
        if (plus_is_cornered(game)) {
            describe_way_out(screen, &line);
        }
    }
    say_line(&line);
    if (game->ending != END_NONE && game->setup.daily != 0) {
        daily_share_line(&screen->play->session, state_of(screen)->attempt.number, false, &line);
        say_line(&line);
    }
    text_free(&line);
}

static void say_round(Screen *screen) {
    Text board = {0};
    say_before_board(screen);
    if (app_uses_screen_reader(screen->app)) {
        plus_describe_position(game_of(screen), &board);
        text_char(&board, '\n');
    } else {
        plus_write_screen(game_of(screen), &board);
    }
    say("%s", board.data);
    say_after_board(screen);
    state_of(screen)->stepped = false;
    text_free(&board);
}

static const char *direction_name(Action direction) {
    return plus_step_name(step_for(direction));
}

const ScreenType plus_screen = {
    .commands = commands,
    .draw = draw,
    .min_width = PLUS_MIN_WIDTH,
    .min_height = PLUS_MIN_HEIGHT,
    .draws_message = true,
    .say = say_round,
    .reading = READ_KEYS,
    .update = race_update_walk,
    .describe_for_help = race_describe_for_help,
    .accepts_joined_keys = letters_allow_steps,
    .direction_name = direction_name,
};

/* The journey's first puzzle is taught until it has a star, and any other board if the player has
 * no score in +-. */
static bool needs_teaching(const Screen *screen) {
    const int32_t puzzle = game_of(screen)->setup.puzzle;
    if (puzzle != 0) {
        return puzzle == 1 && state_of(screen)->attempt.stars == 0;
    }
    return !score_store_has_game(screen->app, &plusminus_type);
}

void plus_run(App *app, Play *play) {
    GameScreen state;
    Screen screen = {.type = &plus_screen, .app = app, .state = &state, .play = play};
    begin_game(&screen, (Attempt){0});
    state.is_first_game = play->is_persistent && needs_teaching(&screen);
    screen_run(&screen);
}
