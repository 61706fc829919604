/* The commands that many screens share: undo, redo and a new game, leaving, and help. */
#include "app/common_commands.h"
#include "app/descriptor.h"
#include "app/page.h"
#include "game/clocks.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

bool game_is_over(const Screen *screen, Error *why) {
    return session_finished(&screen->play->session) ||
           fail(why, _("That is for when the game is over."));
}

bool game_is_on(const Screen *screen, Error *why) {
    (void)why; /* a key typed after the end must not replace the result with a refusal */
    return !session_finished(&screen->play->session);
}

bool game_is_local(const Screen *screen, Error *why) {
    if (screen->play->race != NULL) {
        return fail(why, _("That is not allowed in a race."));
    }
    return screen->play->table == NULL;
}

bool game_can_undo(const Screen *screen, Error *why) {
    return session_can_undo(&screen->play->session) || fail(why, _("There is nothing to undo."));
}

bool game_can_redo(const Screen *screen, Error *why) {
    return session_can_redo(&screen->play->session) || fail(why, _("There is nothing to redo."));
}

bool game_play(Screen *screen, const char *move) {
    Error error;
    if (screen->play->is_paused) {
        screen_refuse(screen, _("The race is paused."));
        return false;
    }
    if (!session_play(&screen->play->session, move, &error)) {
        screen_refuse(screen, error.text);
        return false;
    }
    screen_clear_message(screen);
    screen_game_changed(screen);
    return true;
}

void command_undo(Screen *screen) {
    session_undo(&screen->play->session);
    screen_message(screen, _("Move undone."));
    screen_game_changed(screen);
}

void command_redo(Screen *screen) {
    session_redo(&screen->play->session);
    screen_message(screen, _("Move redone."));
    screen_game_changed(screen);
}

void command_show_board(Screen *screen) {
    screen_changed(screen);
    input_request_redraw();
}

void command_new_game(Screen *screen) {
    const Session *session = &screen->play->session;
    const GameType *type = session->type;
    const Option *seed = option_find(type->options, "seed");
    void *setup = duplicate(session->setup, type->setup_size);
    if (seed != NULL) {
        option_copy(seed, setup, type->defaults);
    }
    play_restart(screen->app, screen->play, setup);
    free(setup);
    screen_clear_message(screen);
    screen_game_changed(screen);
}

/* ---- Leaving ---- */

typedef struct {
    const Command *alternative; /* or NULL */
    bool leave;
    bool take_alternative;
} LeaveQuestion;

static bool has_game_under_way(const Screen *screen) {
    return screen->play != NULL && play_is_under_way(screen->play);
}

static void answer_yes(Screen *screen) {
    ((LeaveQuestion *)screen->state)->leave = true;
    screen_close(screen);
}

static bool leaving_costs_nothing(const Screen *screen, Error *why) {
    const Play *play = screen->below->play;
    (void)why;
    return !session_is_at_table(&play->session) && play_is_saved(play);
}

static bool has_alternative(const Screen *screen, Error *why) {
    const LeaveQuestion *question = screen->state;
    return question->alternative != NULL &&
           command_is_available(screen->below, question->alternative, why);
}

static void take_alternative(Screen *screen) {
    ((LeaveQuestion *)screen->state)->take_alternative = true;
    screen_close(screen);
}

/* The game goes on under the question, and may end meanwhile. */
static void update_question(Screen *screen, bool in_view, Wakeup *wakeup) {
    (void)in_view;
    (void)wakeup;
    if (!has_game_under_way(screen->below)) {
        screen_close(screen);
    }
}

static void draw_question(Screen *screen, Rect area) {
    const Play *play = screen->below->play;
    const TableGame *table = &play->session.table;
    Text question = {0};
    text_add(&question, _("Leave this game?"));
    if (game_is_in_tournament(table)) {
        text_sentence(&question, _("You lose it if your opponent waits for %s."),
                      clock_text(allowance_left(table, table->side)).text);
    } else if (session_is_at_table(&play->session) && !table->started) {
        text_sentence(&question, _("That aborts it."));
    } else if (session_is_at_table(&play->session)) {
        text_sentence(&question, _("An opponent who stays may claim it after %s."),
                      clock_text(allowance_left(table, table->side)).text);
    } else if (play->race != NULL) {
        text_sentence(&question, _("The race goes on, and you can come back to it."));
    } else if (play_is_saved(play)) {
        text_sentence(&question, _("It stays saved."));
    }
    draw_strip(area, STRIP_AT_BOTTOM, SELECTED_STYLE, question.data);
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

/* Beside yes and no, it offers the game's command that has a `key_when_leaving`, such as resigning.
 */
static LeaveQuestion ask_before_leaving(Screen *game) {
    static const Command none = {.help = ""};
    LeaveQuestion question = {.alternative = find_alternative(game)};
    const Command *other = question.alternative != NULL ? question.alternative : &none;
    const Command commands[] = {
        {YES_NAMES, .keys = YES_KEYS, .action = ACTION_QUIT, .label = N_("yes"),
         .help = N_("leave"), .is_default = leaving_costs_nothing, .run = answer_yes},
        {NO_NAMES, .keys = NO_KEYS, .action = ACTION_BACK, .label = N_("no"),
         .help = N_("go on with the game"), .is_default = whenever_available, .run = screen_close},
        {.keys = other->key_when_leaving,
         .label = other->label,
         .priority = PRIORITY_HIGH,
         .help = other->help,
         .available = has_alternative,
         .run = take_alternative},
        {0},
    };
    const ScreenType type = {
        .commands = commands, .draw = draw_question, .overlay = true, .update = update_question};
    screen_run(&(Screen){.type = &type, .app = game->app, .state = &question});
    return question;
}

void command_leave(Screen *screen) {
    if (!screen->app->full_screen || !has_game_under_way(screen)) {
        screen_close(screen);
        return;
    }
    const LeaveQuestion question = ask_before_leaving(screen);
    input_skip_rest_of_answer(ANSWER_WORDS, NEXT_IS_BOARD);
    if (question.leave) {
        screen_close(screen);
    } else if (question.take_alternative &&
               command_is_available(screen, question.alternative, NULL)) {
        question.alternative->run(screen);
    }
}

/* ---- Help: the rules, then the screen's commands, then the tips ---- */

enum { MAX_SECTIONS = 3 * MAX_GAMES + 3, MAX_KEY_LINES = 64 };

typedef struct {
    Section sections[MAX_SECTIONS];
    size_t count;
    KeyLine lines[MAX_KEY_LINES];
    size_t line_count;
    Text directions;
    Text this_game;
} Help;

static void add_section(Help *help, Section section) {
    assert(help->count < MAX_SECTIONS);
    help->sections[help->count++] = section;
}

/* The key and the word are both "" for a command that cannot be used on this screen. */
static KeyLine line_for(const Screen *screen, const Command *command) {
    KeyLine line = {.help = _(command->help)};
    if (!command_applies(screen, command, NULL)) {
        return line;
    }
    Text word = {0};
    text_add(&word, command_word(command).text);
    if (command->takes_argument) {
        text_printf(&word, " %s", command->example);
    }
    size_t start = 0;
    const ReadMode reading = screen_read_mode(screen);
    const ShownKey key = command_key(screen, command);
    /* While a terminal edits a line, it may not pass a control key on. */
    const bool is_control = key.code != 0 && !key_is_character(key.code);
    if (reading == READ_KEYS || (reading == READ_MIXED && !is_control)) {
        line.key = key.name;
    }
    if (command == command_default(screen)) {
        Text keys = {0};
        text_printf(&keys, "%s %s", key_label(CODE_ENTER).text, key.name.text);
        string_copy(line.key.text, sizeof line.key.text, trim(keys.data));
        text_free(&keys);
    }
    if (reading == READ_KEYS && word.length > 0) {
        line.word.text[start++] = ':';
    }
    string_copy(line.word.text + start, sizeof line.word.text - start, word.data);
    text_free(&word);
    return line;
}

static void add_commands(Help *help, const Screen *screen, bool available, const char *heading) {
    Section section = {.heading = heading, .keys = help->lines + help->line_count};
    for (const Command *command = screen->type->commands; command->help != NULL; command++) {
        const KeyLine line = line_for(screen, command);
        const bool has_name = line.key.text[0] != '\0' || line.word.text[0] != '\0';
        if (has_name && command_is_available(screen, command, NULL) == available) {
            assert(help->line_count < MAX_KEY_LINES);
            help->lines[help->line_count++] = line;
            section.key_count++;
        }
    }
    if (section.key_count > 0) {
        add_section(help, section);
    }
}

static bool takes_diagonals(const Screen *screen) {
    for (const Command *command = screen->type->commands; command->help != NULL; command++) {
        if ((command->group == GROUP_ARROWS || command->group == GROUP_COMPASS) &&
            command_applies(screen, command, NULL)) {
            return screen_read_mode(screen) == READ_KEYS;
        }
    }
    return false;
}

/* Whether the key bar has a command for digits, so that they are not shown as directions. */
static bool has_use_for_digits(const Screen *screen) {
    for (const Command *command = screen->type->commands; command->help != NULL; command++) {
        if (command->group == GROUP_DIGITS && command->label != NULL) {
            return true;
        }
    }
    return false;
}

static void add_directions(Help *help, bool with_digits) {
    static const char *const digits[KEY_BLOCK_SIDE] = {"7 8 9    ", "4   6    ", "1 2 3    "};
    static const char *const other_keys[KEY_BLOCK_SIDE] = {
        N_("Home   Up   PgUp"), N_("Left       Right"), N_("End   Down  PgDn")};
    const KeyBlock block = direction_keys();
    for (size_t row = 0; row < KEY_BLOCK_SIDE; row++) {
        const KeyName *keys = block.keys[row];
        text_printf(&help->directions, "  %s %1s %s    %s%s\n", keys[0].text, keys[1].text,
                    keys[2].text, with_digits ? digits[row] : "", _(other_keys[row]));
    }
    add_section(help, (Section){.heading = _("The keys for the eight directions"),
                                .text = help->directions.data});
}

static void add_keys(Help *help, const Screen *screen) {
    add_commands(help, screen, true, _("What you can do now"));
    if (takes_diagonals(screen)) {
        add_directions(help, !has_use_for_digits(screen));
    }
    add_commands(help, screen, false, _("At other times"));
}

static void add_rules(Help *help, const Tutorial *tutorial, const char *heading) {
    Section section = {.heading = heading, .tutorial = tutorial, .lessons = tutorial->rules};
    if (tutorial->rules == NULL && tutorial->about != NULL) {
        section.text = _(tutorial->about);
    }
    add_section(help, section);
}

/* If the rules are taught by lessons, the `about` paragraph goes last. */
static void add_tips(Help *help, const Tutorial *tutorial) {
    if (tutorial->tips != NULL) {
        add_section(
            help, (Section){.heading = _("Tips"), .tutorial = tutorial, .lessons = tutorial->tips});
    }
    if (tutorial->rules != NULL && tutorial->about != NULL) {
        add_section(help, (Section){.text = _(tutorial->about)});
    }
}

static void show_help(App *app, const char *title, Help *help) {
    page_run(app, title, help->sections, help->count);
    text_free(&help->directions);
    text_free(&help->this_game);
    free(help);
}

void command_help(Screen *screen) {
    const GameType *type = screen->play != NULL ? screen->play->session.type : NULL;
    const Tutorial *tutorial = type != NULL ? app_game_of(screen->app, type)->tutorial : NULL;
    if (screen->type->tutorial != NULL) {
        tutorial = screen->type->tutorial(screen);
    }
    Help *help = allocate(1, sizeof *help);
    if (tutorial != NULL) {
        add_rules(help, tutorial, NULL);
    }
    add_keys(help, screen);
    if (screen->type->describe_for_help != NULL) {
        screen->type->describe_for_help(screen, &help->this_game);
    }
    if (help->this_game.length > 0) {
        add_section(help, (Section){.heading = _("This game"), .text = help->this_game.data});
    }
    if (tutorial != NULL) {
        add_tips(help, tutorial);
    }
    show_help(screen->app, type != NULL ? type->title : _("Help"), help);
}

void command_help_with_games(Screen *screen) {
    Help *help = allocate(1, sizeof *help);
    for (const Game *const *game = screen->app->games; *game != NULL; game++) {
        add_rules(help, (*game)->tutorial, (*game)->type->title);
    }
    add_keys(help, screen);
    show_help(screen->app, _("Help"), help);
}
