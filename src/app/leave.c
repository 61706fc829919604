/* The question asked before a game is left. Beside yes and no, it offers the row of the game's own
 * table that has a key for it, such as resigning. */
#include "app/common_commands.h"

#include "game/clocks.h"

typedef struct {
    const Command *alternative; /* or NULL */
    bool leave;
    bool take_alternative;
} Question;

static bool is_at_stake(const Screen *screen) {
    return screen->play != NULL && play_is_under_way(screen->play);
}

static void answer_yes(Screen *screen) {
    ((Question *)screen->state)->leave = true;
    screen_close(screen);
}

static bool has_alternative(const Screen *screen, Error *why) {
    const Question *question = screen->state;
    return question->alternative != NULL &&
           command_is_available(screen->below, question->alternative, why);
}

static void take_alternative(Screen *screen) {
    ((Question *)screen->state)->take_alternative = true;
    screen_close(screen);
}

/* The game goes on underneath, and may end by itself. */
static void update(Screen *screen, bool in_view, Wakeup *wakeup) {
    (void)in_view;
    (void)wakeup;
    if (!is_at_stake(screen->below)) {
        screen_close(screen);
    }
}

static void draw(Screen *screen, Rect area) {
    const Play *play = screen->below->play;
    const TableGame *table = &play->session.table;
    Text question = {0};
    text_add(&question, _("Leave this game?"));
    if (session_is_at_table(&play->session) && !table->started) {
        text_sentence(&question, _("That aborts it."));
    } else if (session_is_at_table(&play->session)) {
        text_sentence(&question, _("An opponent who stays may claim it after %s."),
                      clock_text(allowance_left(table, table->side)).text);
    } else if (play_is_saved(play)) {
        text_sentence(&question, _("It stays saved."));
    }
    draw_strip(area, STRIP_AT_FOOT, CHOSEN_STYLE, question.data);
    text_free(&question);
}

static const Command *find_alternative(const Screen *screen) {
    for (const Command *command = screen->type->commands; command->help != NULL; command++) {
        if (command->key_when_leaving != NULL && command_applies(screen, command, NULL)) {
            return command;
        }
    }
    return NULL;
}

static Question ask(Screen *game) {
    static const Command none = {.help = ""};
    Question question = {.alternative = find_alternative(game)};
    const Command *other = question.alternative != NULL ? question.alternative : &none;
    const Command commands[] = {
        {YES_NAMES, .keys = YES_KEYS, .action = ACTION_QUIT, .label = N_("yes"),
         .help = N_("leave"), .run = answer_yes},
        {NO_NAMES, .keys = NO_KEYS, .action = ACTION_BACK, .label = N_("no"),
         .help = N_("go on with the game"), .run = screen_close},
        {.keys = other->key_when_leaving,
         .label = other->label,
         .rank = RANK_NEEDED,
         .help = other->help,
         .available = has_alternative,
         .run = take_alternative},
        {0},
    };
    const ScreenType type = {.commands = commands, .draw = draw, .overlay = true, .update = update};
    screen_run(&(Screen){.type = &type, .app = game->app, .state = &question});
    return question;
}

void command_leave(Screen *screen) {
    if (!screen->app->full_screen || !is_at_stake(screen)) {
        screen_close(screen);
        return;
    }
    const Question question = ask(screen);
    input_skip_rest_of_answer(ANSWER_WORDS, THEN_BOARD);
    if (question.leave) {
        screen_close(screen);
    } else if (question.take_alternative &&
               command_is_available(screen, question.alternative, NULL)) {
        question.alternative->run(screen);
    }
}
