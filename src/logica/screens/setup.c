/* Lógica Chinesa's settings and default setups, and the console's start-up questions, each of which
 * is a screen. */
#include "logica/screens/setup.h"

#include "app/common_commands.h"
#include "app/dialog.h"
#include "base/i18n.h"
#include "logica/view/describe.h"
#include "logica/view/scene.h"
#include "logica/view/tutorial.h"
#include "term/blocks.h"

#include <string.h>

#define AT(field) .offset = offsetof(LogicaSettings, field)

const Option logica_setting_options[] = {
    {0, "base", N_("FOLDER"), N_("games that others played, for the study board"), OPTION_CUSTOM,
     AT(base), .type = &option_path},
    {0, "openings", N_("FILE"), N_("your own list of openings for --xot"), OPTION_CUSTOM,
     AT(openings), .type = &option_path},
    {0},
};

const LogicaSettings *logica_settings(const App *app) {
    return settings_of_game(&app->settings, &logica_type);
}

LogicaSetup setup_for_menu(const App *app, Rule rule) {
    LogicaSetup setup = logica_defaults;
    setup.version = rule == RULE_DIRECTIONAL ? VERSION_DIRECTIONAL : 0;
    setup.strict = app->retro;
    setup.seed = app->seed;
    return setup;
}

void setup_constrain(const Limits *limits, void *logica_setup) {
    LogicaSetup *setup = logica_setup;
    if (limits->short_searches && (setup->time > 0 || setup->level > KIOSK_MAX_LEVEL)) {
        setup->level = KIOSK_MAX_LEVEL;
        setup->time = 0;
    }
}

bool setup_ask_level(App *app, const char *title, LogicaSetup *setup) {
    const int32_t most = max_level(&app->limits);
    int32_t level = min32(setup->level > 0 ? setup->level : LEVEL_DEFAULT, most);
    if (!dialog_number(app, title, _("Against which level?"), 1, most, &level)) {
        return false;
    }
    setup->level = level;
    setup->time = 0;
    return true;
}

/* ---- The console's start-up questions ---- */

enum { BLINK_TIME = 500, CLOCK_DIGITS = 2 };

typedef struct {
    LogicaSetup *setup;
    Side side;
    char digits[CLOCK_DIGITS + 1];
    Millis asked_at;
    bool blink_is_on; /* the blinking mark is visible now */
    bool answered;
} Question;

static Question *question_of(const Screen *screen) {
    return screen->state;
}

static void finish_question(Screen *screen) {
    question_of(screen)->answered = true;
    screen_close(screen);
}

static const Tutorial *tutorial_of(const Screen *screen) {
    return logica_tutorial_for(setup_rule(question_of(screen)->setup));
}

static void blink(Screen *screen, bool in_view, Wakeup *wakeup) {
    Question *question = question_of(screen);
    const Millis blinks = (clock_now() - question->asked_at) / BLINK_TIME;
    question->blink_is_on = blinks % 2 == 0;
    if (in_view) {
        wakeup_by(wakeup, question->asked_at + (blinks + 1) * BLINK_TIME);
    }
}

/* ---- Which version? ---- */

enum { VERSION_COUNT = 4, VERSIONS_WIDTH = 34, VERSIONS_HEAD_ROWS = 4, KEY_WIDTH = 4 };

static void take_version(Screen *screen, const Input *input) {
    question_of(screen)->setup->version = (int32_t)(input->key.code - '0');
    finish_question(screen);
}

/* The screen lists the first VERSION_COUNT rows as its choices. */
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
        logica_tutorial.draw(area, logica_tutorial.cover);
    } else if (scale > 0) {
        draw_big_text(area, scale, ON_PAGE(COLOUR_RAINBOW), words);
    } else {
        draw_centred(area, rect_middle_row(area), BOLD_ON_PAGE(COLOUR_ACCENT), words);
    }
}

/* From the top: a picture if there is room, the title, the question, and the versions, with a gap
 * after each. */
static void draw_versions(Screen *screen, Rect area) {
    enum { MIN_PICTURE_ROWS = 6, MAX_PICTURE_ROWS = 16, MARGINS = 3 };
    const int32_t own_rows = VERSIONS_HEAD_ROWS + VERSION_COUNT;
    int32_t picture = min32(area.height - own_rows - MARGINS, MAX_PICTURE_ROWS);
    picture = picture >= MIN_PICTURE_ROWS ? picture + 1 : 0;
    const Rect whole = rect_centred(area, (Size){area.width, picture + own_rows});
    const Rect column = centre_column(rect_skip_rows(whole, picture), VERSIONS_WIDTH);
    (void)screen;
    if (picture > 0) {
        draw_greeting(rect_top(whole, picture - 1));
    }
    draw_heading(column, column.y, STANDARD_TITLE);
    canvas_text(column.x, column.y + 2, column.width, ON_PAGE(COLOUR_TEXT),
                _("Which version? Press a key:"));
    for (int32_t version = 0; version < VERSION_COUNT; version++) {
        const Command *command = &version_commands[version];
        const Rect row = rect_row(column, VERSIONS_HEAD_ROWS + version);
        draw_format(row.x, row.y, KEY_WIDTH, SELECTED_STYLE, " %s ", command->keys);
        canvas_text(row.x + KEY_WIDTH, row.y, row.width - KEY_WIDTH, ON_PAGE(COLOUR_TEXT),
                    _(command->help));
        canvas_add_button(row, (uint32_t)command->keys[0]);
    }
}

const ScreenType version_screen = {
    .commands = version_commands,
    .draw = draw_versions,
    .min_width = LAYOUT_MIN_WIDTH,
    .min_height = VERSIONS_HEAD_ROWS + VERSION_COUNT,
    .tutorial = tutorial_of,
};

static PlayerIcon icon_for(const Question *question, Side side) {
    switch (question->setup->players[side]) {
    case PLAYER_HUMAN:
        return ICON_PERSON;
    case PLAYER_MACHINE:
        return ICON_MACHINE;
    default:
        return side == question->side && question->blink_is_on ? ICON_QUESTION : ICON_NONE;
    }
}

/* Draws a question under the starting position, with the answers so far. The side that it asks
 * about is shown as being on turn. */
static void draw_board(const Question *question, TimeControl clock, Rect area, const char *words) {
    Position position = POSITION_START;
    if (question->side == SIDE_WHITE) {
        position = position_play(position, MOVE_PASS);
    }
    LogicaGame game;
    logica_begin(&game, position, setup_rule(question->setup), false);
    Scene scene = scene_of(&game);
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        scene.players[side].icon = icon_for(question, side);
        if (scene.players[side].icon == ICON_MACHINE) {
            string_copy(scene.players[side].role, RECORD_TEXT, _("Machine"));
        }
        if (clock.minutes[side] > 0) {
            scene.players[side].clock = (Millis)clock.minutes[side] * MINUTE;
        }
    }
    scene.monochrome = setup_is_monochrome(question->setup);
    scene.message = words;
    Layout layout = scene_begin(&scene, area);
    scene_draw(&scene, &layout);
    scene_draw_players(&scene, &layout, false);
}

/* ---- Who plays this side? ---- */

static void take_person(Screen *screen) {
    Question *question = question_of(screen);
    question->setup->players[question->side] = PLAYER_HUMAN;
    finish_question(screen);
}

static void take_machine(Screen *screen) {
    Question *question = question_of(screen);
    question->setup->players[question->side] = PLAYER_MACHINE;
    finish_question(screen);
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
    .min_width = LAYOUT_MIN_WIDTH,
    .min_height = LAYOUT_MIN_HEIGHT,
    .update = blink,
    .tutorial = tutorial_of,
};

/* ---- How many minutes? ---- */

static void take_minutes(Screen *screen) {
    Question *question = question_of(screen);
    int32_t *minutes = &question->setup->clock.minutes[question->side];
    if (!parse_int32(question->digits, 0, CLOCK_MAX_MINUTES, minutes)) {
        *minutes = 0;
    }
    finish_question(screen);
}

/* As on the console, the second digit ends the answer with no Enter. */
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
    {.group = GROUP_DIGITS, .label = N_("minutes"), .priority = PRIORITY_KEY,
     .help = N_("type the minutes"), .run_with = add_digit},
    {.keys = "\n", .label = N_("accept"), .priority = PRIORITY_HIGH,
     .help = N_("accept; with no digit, there is no limit"), .run = take_minutes},
    /* A space typed between the two sides' times must not count as an empty answer. */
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
    text_add(&text, question->blink_is_on ? "_" : " ");
    draw_board(question, so_far, area, text.data);
    text_free(&text);
}

const ScreenType clock_screen = {
    .commands = clock_commands,
    .draw = draw_clock,
    .min_width = LAYOUT_MIN_WIDTH,
    .min_height = LAYOUT_MIN_HEIGHT,
    .update = blink,
    .tutorial = tutorial_of,
};

/* ---- Asking them in order ---- */

typedef struct {
    App *app;
    LogicaSetup *setup;
    int32_t answers;
    bool omits_enter; /* this player does not press Enter after a one-key answer */
} Questionnaire;

static bool ask(Questionnaire *questions, const ScreenType *type, Side side) {
    Question question = {.setup = questions->setup, .side = side, .asked_at = clock_now()};
    screen_run(&(Screen){.type = type, .app = questions->app, .state = &question});
    questions->omits_enter = questions->answers++ > 0 && !input_skipped_enter();
    if (question.answered) {
        input_skip_rest_of_answer(ANSWER_WORDS, NEXT_IS_QUESTION);
    }
    return question.answered;
}

/* The questions never set two machines against each other. Only the flags and the form can. */
static bool must_be_person(const LogicaSetup *setup, Side side) {
    return setup->players[side] == UNANSWERED && setup->players[side_other(side)] == PLAYER_MACHINE;
}

static bool ask_players(Questionnaire *questions) {
    int32_t *players = questions->setup->players;
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        if (must_be_person(questions->setup, side)) {
            players[side] = PLAYER_HUMAN;
        }
        if (players[side] == UNANSWERED && !ask(questions, &person_screen, side)) {
            return false;
        }
    }
    return true;
}

static bool ask_clocks(Questionnaire *questions) {
    const LogicaSetup *setup = questions->setup;
    if (setup_machines(setup) > 0) {
        return true;
    }
    /* If this player does not press Enter after one-key answers, an Enter here means "no limit". */
    if (questions->omits_enter && setup->clock.minutes[SIDE_BLACK] == UNANSWERED) {
        input_skip_enter(false);
    }
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        if (setup->clock.minutes[side] == UNANSWERED && !ask(questions, &clock_screen, side)) {
            return false;
        }
    }
    return true;
}

bool setup_ask_questions(App *app, void *setup) {
    Questionnaire questions = {.app = app, .setup = setup};
    if (!app->full_screen) {
        return true;
    }
    if (questions.setup->version == UNANSWERED && !ask(&questions, &version_screen, SIDE_BLACK)) {
        return false;
    }
    const bool answered = ask_players(&questions) && ask_clocks(&questions);
    if (answered && questions.answers > 0) {
        input_skip_rest_of_answer(ANSWER_WORDS, NEXT_IS_BOARD);
    }
    return answered;
}

const char *setup_describe_unset(const App *app, const void *setup, const Option *option) {
    const LogicaSetup *given = setup;
    if (strcmp(option->name, "clock") == 0 && (!app->full_screen || setup_machines(given) > 0)) {
        return _("no clocks");
    }
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        if (strcmp(option->name, side == SIDE_BLACK ? "black" : "white") == 0 &&
            (!app->full_screen || must_be_person(given, side))) {
            LogicaSetup resolved = *given;
            logica_type.resolve_setup(&resolved);
            const bool is_person = app->full_screen || resolved.players[side] == PLAYER_HUMAN;
            return is_person ? _("human, by default") : _("machine, by default");
        }
    }
    return _(option->unset);
}
