#include "logica_ui.h"

#include "base/i18n.h"
#include "board_view.h"
#include "logica_words.h"

enum { BLINK = 500 };

typedef enum { ASK_VERSION, ASK_PERSON, ASK_CLOCK } Topic;

typedef struct {
    LogicaSetup *setup;
    Topic topic;
    Side side;
    char digits[3];
    size_t typed;
} Question;

static const char *const versions[] = {N_("standard, in colour"), N_("directional, in colour"),
                                       N_("standard, black and white"),
                                       N_("directional, black and white")};

static void draw_versions(void) {
    static const KeyHint keys[] = {
        {N_("help"), ACTION_HELP, 0}, {N_("leave"), ACTION_QUIT, 0}, {0}};
    enum { WIDTH = 34, HEIGHT = 8 };
    const Rect window = canvas_begin();
    const Rect area = {max32(window.width - WIDTH, 0) / 2, (window.height - HEIGHT - 1) / 2,
                       min32(WIDTH, window.width), HEIGHT};
    if (window.width < 26 || window.height <= HEIGHT) {
        draw_too_small(window, 26, HEIGHT + 1);
        return;
    }
    draw_heading(area, area.y, logica_type.title);
    canvas_text(area.x, area.y + 2, area.width, ON_PAGE(INK_TEXT),
                _("Which version? Press a key:"));
    for (int32_t version = 0; version < (int32_t)COUNT_OF(versions); version++) {
        const int32_t y = area.y + 4 + version;
        draw_format(area.x, y, 3, (Style){INK_CHOSEN_TEXT, INK_CHOSEN, TRAIT_BOLD}, " %d ",
                    version);
        canvas_text(area.x + 4, y, area.width - 4, ON_PAGE(INK_TEXT), _(versions[version]));
        canvas_button((Rect){area.x, y, area.width, 1}, '0' + (uint32_t)version);
    }
    draw_key_bar(window, keys);
}

static void draw_question(const Question *question, bool lit) {
    const KeyHint person_keys[] = {{N_("a person"), 0, (uint8_t)_("yes")[0]},
                                   {N_("the machine"), 0, 'n'},
                                   {N_("help"), ACTION_HELP, 0},
                                   {N_("leave"), ACTION_QUIT, 0},
                                   {0}};
    static const KeyHint clock_keys[] = {{N_("accept"), 0, CODE_ENTER},
                                         {N_("help"), ACTION_HELP, 0},
                                         {N_("leave"), ACTION_QUIT, 0},
                                         {0}};
    const LogicaSetup *setup = question->setup;
    Logica game;
    Text message = {0};
    logica_begin(&game, POSITION_START, setup_rule(setup), false);
    Scene scene = scene_of(&game);
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        scene.machine[side] = setup->players[side] == PLAYER_MACHINE;
        scene.clocks[side] =
            setup->minutes[side] > 0 ? (Millis)setup->minutes[side] * 60000 : NEVER;
    }
    if (question->topic == ASK_CLOCK) {
        text_printf(&message, _("Minutes for %s, 00 to 99 (00 is no limit): %s"),
                    side_noun(question->side), question->digits);
        text_add(&message, lit ? "_" : " ");
        scene.clocks[question->side] =
            (Millis)(question->typed > 0 ? question->digits[0] - '0' : 0) * 60000;
    } else {
        text_add(&message, question->side == SIDE_BLACK
                               ? _("Will a person play the black armies?")
                               : _("Will a person play the white armies?"));
    }
    scene.message = message.data;
    scene.keys = question->topic == ASK_CLOCK ? clock_keys : person_keys;
    const Layout layout = scene_draw(&scene);
    if (layout.visible && question->topic == ASK_PERSON) {
        const bool roomy = layout.panel.width > 0;
        const int32_t x = roomy ? layout.panel.x : layout.cells.x + layout.cells.width - 5;
        const int32_t y = layout.cells.y +
                          (roomy ? layout.cells.height / 2 - 2 + 2 * (int32_t)question->side : 0);
        draw_army(x, y, question->side);
        canvas_text(x + 3, y, 2, BOLD_ON_PAGE(INK_WARNING), lit ? " ?" : "  ");
    }
    text_free(&message);
}

/* Returns whether the key finished the answer. */
static bool take_key(Question *question, Event event) {
    LogicaSetup *setup = question->setup;
    if (question->topic == ASK_VERSION && event.code >= '0' && event.code <= '3') {
        setup->version = (int32_t)event.code - '0';
        return true;
    }
    if (question->topic == ASK_PERSON && (is_yes(event) || event.code == 'n')) {
        setup->players[question->side] = is_yes(event) ? PLAYER_HUMAN : PLAYER_MACHINE;
        return true;
    }
    if (question->topic == ASK_CLOCK && event.code >= '0' && event.code <= '9') {
        question->digits[question->typed++] = (char)event.code;
    }
    if (question->topic == ASK_CLOCK && (question->typed == 2 || event.action == ACTION_ACT)) {
        setup->minutes[question->side] = 0;
        parse_int32(question->digits, 0, CLOCK_MAX_MINUTES, &setup->minutes[question->side]);
        return true;
    }
    return false;
}

static bool put(App *app, LogicaSetup *setup, Topic topic, Side side) {
    Question question = {.setup = setup, .topic = topic, .side = side};
    for (const Millis started = clock_now();;) {
        const Millis blinks = (clock_now() - started) / BLINK;
        if (topic == ASK_VERSION) {
            draw_versions();
        } else {
            draw_question(&question, blinks % 2 == 0);
        }
        canvas_show();
        const Event event =
            canvas_wait(topic == ASK_VERSION ? NEVER : started + (blinks + 1) * BLINK, -1);
        if (take_key(&question, event)) {
            return true;
        }
        if (event.action == ACTION_BACK && question.typed > 0) {
            question.digits[--question.typed] = '\0';
        } else if (event.kind == EVENT_QUIT || event.action == ACTION_QUIT ||
                   event.action == ACTION_BACK) {
            return false;
        } else if (event.action == ACTION_HELP) {
            view_help(app, &logica_view);
        }
    }
}

static bool ask_all(App *app, LogicaSetup *setup) {
    int32_t *players = setup->players;
    if (setup->version == UNANSWERED && !put(app, setup, ASK_VERSION, SIDE_BLACK)) {
        return false;
    }
    canvas_monochrome((setup->version & VERSION_MONOCHROME) != 0);
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        /* Only flags can set two machines against each other. */
        if (players[side] == UNANSWERED && players[side_other(side)] == PLAYER_MACHINE) {
            players[side] = PLAYER_HUMAN;
        }
        if (players[side] == UNANSWERED && !put(app, setup, ASK_PERSON, side)) {
            return false;
        }
    }
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE && setup_machines(setup) == 0; side++) {
        if (setup->minutes[side] == UNANSWERED && !put(app, setup, ASK_CLOCK, side)) {
            return false;
        }
    }
    return true;
}

bool logica_ask(App *app, void *setup) {
    const bool answered = !app->full_screen || ask_all(app, setup);
    canvas_monochrome(false);
    return answered;
}

static void play_logica(App *app, Play *play) {
    (app->full_screen ? logica_screen : logica_plain)(app, play);
}

const GameView logica_view = {&logica_type, logica_ask, play_logica, logica_help};
