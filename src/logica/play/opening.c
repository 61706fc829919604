#include "logica/play/opening.h"

#include "app/common_commands.h"
#include "logica/play/lessons.h"
#include "logica/play/scene.h"
#include "logica/play/words.h"
#include "term/big_text.h"

#include <string.h>

enum { BLINK = 500, CLOCK_DIGITS = 2 };

typedef struct {
    LogicaSetup *setup;
    Side side;
    char digits[CLOCK_DIGITS + 1];
    Millis asked_at;
    bool lit; /* what blinks is showing */
    bool answered;
} Question;

static Question *question_of(const Screen *screen) {
    return screen->state;
}

static void finish(Screen *screen) {
    question_of(screen)->answered = true;
    screen_close(screen);
}

static const Primer *primer_of(const Screen *screen) {
    return logica_primer_for(setup_rule(question_of(screen)->setup));
}

static void blink(Screen *screen, bool in_view, Wakeup *wakeup) {
    Question *question = question_of(screen);
    const Millis blinks = (clock_now() - question->asked_at) / BLINK;
    question->lit = blinks % 2 == 0;
    if (in_view) {
        wakeup_by(wakeup, question->asked_at + (blinks + 1) * BLINK);
    }
}

/* The version. Its screen lists the first rows of its table. */

enum { VERSION_COUNT = 4, VERSIONS_WIDTH = 34, VERSIONS_HEAD_ROWS = 4, KEY_WIDTH = 4 };

static void take_version(Screen *screen, const Input *input) {
    question_of(screen)->setup->version = (int32_t)(input->key.code - '0');
    finish(screen);
}

static const Command version_commands[] = {
    {.keys = "0", .help = N_("standard, in colour"), .run_with = take_version},
    {.keys = "1", .help = N_("directional, in colour"), .run_with = take_version},
    {.keys = "2", .help = N_("standard, black and white"), .run_with = take_version},
    {.keys = "3", .help = N_("directional, black and white"), .run_with = take_version},
    PROMPT_ROW,
    HELP_ROW,
    LEAVE_ROW,
    ESCAPE_ROW,
    {0},
};

/* The console opened with these words, each letter in a colour of its own. */
static void draw_greeting(Rect area) {
    static const char words[] = "SELECT GAME";
    const int32_t scale = big_text_scale(words, (Size){area.width, area.height});
    if (canvas_theme() != THEME_RETRO) {
        logica_primer.draw(area, logica_primer.cover);
    } else if (scale > 0) {
        draw_big_text(area, scale, ON_PAGE(INK_RAINBOW), words);
    } else {
        draw_centred(area, rect_middle_row(area), BOLD_ON_PAGE(INK_ACCENT), words);
    }
}

/* From the top: a picture if there is room, the title, the question, and the versions, with a gap
 * after each. */
static void draw_versions(Screen *screen, Rect area) {
    enum { LEAST_PICTURE = 6, MOST_PICTURE = 16, MARGINS = 3 };
    const int32_t own_rows = VERSIONS_HEAD_ROWS + VERSION_COUNT;
    int32_t picture = min32(area.height - own_rows - MARGINS, MOST_PICTURE);
    picture = picture >= LEAST_PICTURE ? picture + 1 : 0;
    const Rect whole = rect_centred(area, (Size){area.width, picture + own_rows});
    const Rect column = centre_column(rect_below(whole, picture), VERSIONS_WIDTH);
    (void)screen;
    if (picture > 0) {
        draw_greeting(rect_top(whole, picture - 1));
    }
    draw_heading(column, column.y, STANDARD_TITLE);
    canvas_text(column.x, column.y + 2, column.width, ON_PAGE(INK_TEXT),
                _("Which version? Press a key:"));
    for (int32_t version = 0; version < VERSION_COUNT; version++) {
        const Command *command = &version_commands[version];
        const Rect row = rect_row(column, VERSIONS_HEAD_ROWS + version);
        draw_format(row.x, row.y, KEY_WIDTH, CHOSEN_STYLE, " %s ", command->keys);
        canvas_text(row.x + KEY_WIDTH, row.y, row.width - KEY_WIDTH, ON_PAGE(INK_TEXT),
                    _(command->help));
        canvas_button(row, (uint32_t)command->keys[0]);
    }
}

const ScreenType version_screen = {
    .commands = version_commands,
    .draw = draw_versions,
    .least_width = LAYOUT_LEAST_WIDTH,
    .least_height = VERSIONS_HEAD_ROWS + VERSION_COUNT,
    .primer = primer_of,
};

static Figure figure_for(const Question *question, Side side) {
    switch (question->setup->players[side]) {
    case PLAYER_HUMAN:
        return FIGURE_PERSON;
    case PLAYER_MACHINE:
        return FIGURE_MACHINE;
    default:
        return side == question->side && question->lit ? FIGURE_QUESTION : FIGURE_NONE;
    }
}

/* The other questions stand under the opening position, with what has been answered so far. The
 * side that is asked about is shown as being on turn. */
static void draw_board(const Question *question, TimeControl clock, Rect area, const char *words) {
    const Layout layout = layout_plan(area);
    Position position = POSITION_START;
    if (question->side == SIDE_WHITE) {
        position = position_play(position, MOVE_PASS);
    }
    Logica game;
    logica_begin(&game, position, setup_rule(question->setup), false);
    Scene scene = scene_of(&game);
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        scene.players[side].figure = figure_for(question, side);
        if (clock.minutes[side] > 0) {
            scene.players[side].clock = (Millis)clock.minutes[side] * MINUTE;
        }
    }
    scene.monochrome = setup_is_monochrome(question->setup);
    scene.message = words;
    scene_draw(&scene, &layout);
    scene_draw_players(&scene, &layout, false);
}

/* Who plays a side. */

static void take_person(Screen *screen) {
    Question *question = question_of(screen);
    question->setup->players[question->side] = PLAYER_HUMAN;
    finish(screen);
}

static void take_machine(Screen *screen) {
    Question *question = question_of(screen);
    question->setup->players[question->side] = PLAYER_MACHINE;
    finish(screen);
}

/* clang-format off */
static const Command person_commands[] = {
    {YES_NAMES, .keys = YES_KEYS, .label = N_("a person"),
     .help = N_("a person plays these armies"), .run = take_person},
    {NO_NAMES, .keys = NO_KEYS, .label = N_("the machine"),
     .help = N_("the machine plays them"), .run = take_machine},
    PROMPT_ROW,
    HELP_ROW,
    LEAVE_ROW,
    ESCAPE_ROW,
    {0},
};
/* clang-format on */

static void draw_person(Screen *screen, Rect area) {
    const Question *question = question_of(screen);
    draw_board(question, question->setup->clock, area,
               question->side == SIDE_BLACK ? _("Will a person play the black armies?")
                                            : _("Will a person play the white armies?"));
}

const ScreenType person_screen = {
    .commands = person_commands,
    .draw = draw_person,
    .least_width = LAYOUT_LEAST_WIDTH,
    .least_height = LAYOUT_LEAST_HEIGHT,
    .update = blink,
    .primer = primer_of,
};

/* A side's clock. As on the console, its second digit needs no Enter. */

static void take_minutes(Screen *screen) {
    Question *question = question_of(screen);
    int32_t *minutes = &question->setup->clock.minutes[question->side];
    if (!parse_int32(question->digits, 0, CLOCK_MAX_MINUTES, minutes)) {
        *minutes = 0;
    }
    finish(screen);
}

static void add_digit(Screen *screen, const Input *input) {
    char *digits = question_of(screen)->digits;
    digits[strlen(digits)] = (char)input->key.code;
    if (strlen(digits) == CLOCK_DIGITS) {
        take_minutes(screen);
    }
}

static bool has_digit(const Screen *screen, Error *why) {
    (void)why;
    return question_of(screen)->digits[0] != '\0';
}

static void erase_digit(Screen *screen) {
    question_of(screen)->digits[0] = '\0';
}

/* clang-format off */
static const Command clock_commands[] = {
    {.group = GROUP_DIGITS, .label = N_("minutes"), .rank = RANK_KEY_STAYS,
     .help = N_("type the minutes"), .run_with = add_digit},
    {.keys = "\n", .label = N_("accept"), .rank = RANK_NEEDED,
     .help = N_("accept; with no digit, there is no limit"), .run = take_minutes},
    /* A space between two times must not pass for an answer. */
    {.keys = " ", .help = N_("accept"), .available = has_digit, .run = take_minutes},
    {.action = ACTION_BACK, .help = N_("erase"), .available = has_digit, .run = erase_digit},
    PROMPT_ROW,
    HELP_ROW,
    LEAVE_ROW,
    ESCAPE_ROW,
    {0},
};
/* clang-format on */

static void draw_clock(Screen *screen, Rect area) {
    const Question *question = question_of(screen);
    TimeControl so_far = question->setup->clock;
    Text text = {0};
    parse_int32(question->digits, 0, CLOCK_MAX_MINUTES, &so_far.minutes[question->side]);
    text_printf(&text, _("Minutes for %s, 00 to 99 (00 is no limit): %s"),
                side_noun(question->side), question->digits);
    text_add(&text, question->lit ? "_" : " ");
    draw_board(question, so_far, area, text.data);
    text_free(&text);
}

const ScreenType clock_screen = {
    .commands = clock_commands,
    .draw = draw_clock,
    .least_width = LAYOUT_LEAST_WIDTH,
    .least_height = LAYOUT_LEAST_HEIGHT,
    .update = blink,
    .primer = primer_of,
};

typedef struct {
    App *app;
    LogicaSetup *setup;
    int32_t answers;
    bool omits_enter; /* this player does not press Enter after a one-key answer */
} Interview;

static bool ask(Interview *interview, const ScreenType *type, Side side) {
    Question question = {.setup = interview->setup, .side = side, .asked_at = clock_now()};
    screen_run(&(Screen){.type = type, .app = interview->app, .state = &question});
    interview->omits_enter = interview->answers++ > 0 && !input_skipped_enter();
    if (question.answered) {
        input_skip_rest_of_answer(ANSWER_WORDS, THEN_QUESTION);
    }
    return question.answered;
}

/* Only flags and the form can set two machines against each other. */
static bool must_be_person(const LogicaSetup *setup, Side side) {
    return setup->players[side] == UNANSWERED && setup->players[side_other(side)] == PLAYER_MACHINE;
}

static bool ask_players(Interview *interview) {
    int32_t *players = interview->setup->players;
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        if (must_be_person(interview->setup, side)) {
            players[side] = PLAYER_HUMAN;
        }
        if (players[side] == UNANSWERED && !ask(interview, &person_screen, side)) {
            return false;
        }
    }
    return true;
}

static bool ask_clocks(Interview *interview) {
    const LogicaSetup *setup = interview->setup;
    if (setup_machines(setup) > 0) {
        return true;
    }
    /* From someone who does not press Enter after a key, it is an answer here: no limit. */
    if (interview->omits_enter && setup->clock.minutes[SIDE_BLACK] == UNANSWERED) {
        input_skip_enter(false);
    }
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        if (setup->clock.minutes[side] == UNANSWERED && !ask(interview, &clock_screen, side)) {
            return false;
        }
    }
    return true;
}

bool opening_ask(App *app, void *setup) {
    Interview interview = {.app = app, .setup = setup};
    if (!app->full_screen) {
        return true;
    }
    if (interview.setup->version == UNANSWERED && !ask(&interview, &version_screen, SIDE_BLACK)) {
        return false;
    }
    const bool answered = ask_players(&interview) && ask_clocks(&interview);
    if (answered && interview.answers > 0) {
        input_skip_rest_of_answer(ANSWER_WORDS, THEN_BOARD);
    }
    return answered;
}

const char *opening_describe_unset(const App *app, const void *setup, const Option *option) {
    const LogicaSetup *given = setup;
    if (strcmp(option->name, "clock") == 0 && (!app->full_screen || setup_machines(given) > 0)) {
        return _("no clocks");
    }
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        if (strcmp(option->name, side == SIDE_BLACK ? "black" : "white") == 0 &&
            (!app->full_screen || must_be_person(given, side))) {
            LogicaSetup settled = *given;
            logica_type.settle(&settled);
            const bool is_person = app->full_screen || settled.players[side] == PLAYER_HUMAN;
            return is_person ? _("human, by default") : _("machine, by default");
        }
    }
    return _(option->unset);
}
