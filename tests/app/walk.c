/* Tries each row of a command table in the real program, by every key and word that it has. */
#include "walk.h"

#include "base/unicode.h"

#include <sys/stat.h>

typedef struct {
    const Walk *walk;
    const Command *row;
    const Check *check;
    bool line_mode;
    int tries;
} Trial;

static void type_words(Terminal *terminal, const char *words, bool after_colon) {
    terminal_send(terminal, after_colon ? ":" : "");
    terminal_send(terminal, words);
    terminal_send(terminal, "\r");
}

static bool needs_colon(const Trial *trial) {
    const char *command = trial->check->at->command;
    return !trial->line_mode ||
           (strstr(command, "mais-ou-menos") == command && strstr(command, "--sums") == NULL);
}

/* Each trial has a home and tables of its own. */
static Terminal *launch(const char *command, const char *home, bool line_mode) {
    Text line = {0};
    mkdir(home, S_IRWXU);
    text_printf(&line, "HOME=%s %s%s", home, command, line_mode ? " --plain" : "");
    return terminal_start(line.data, 80, 24);
}

static void expect_said(const Trial *trial, Terminal *terminal, size_t from, const char *text) {
    ck_assert_msg(terminal_await_output(terminal, from, text), "'%s': no '%s' in:\n%.3000s",
                  trial->row->help, text, terminal->output.data + from);
}

/* Returns the other table's host, if there is one. */
static Terminal *set_scene(const Trial *trial, const char *home, const char *other_home) {
    const Situation *at = trial->check->at;
    mkdir(home, S_IRWXU);
    if (at->fill_home != NULL) {
        at->fill_home(home);
    }
    if (at->other == NULL) {
        return NULL;
    }
    Terminal *other = launch(at->other, other_home, true);
    expect_said(trial, other, 0, "Waiting for");
    return other;
}

static Terminal *bring_guest(const Trial *trial, Terminal *host, const char *home) {
    expect_said(trial, host, 0, "Waiting for");
    Terminal *guest = launch("logica-chinesa --join=club", home, true);
    EXPECT(host, "is here");
    expect_said(trial, guest, 0, "Black (X)");
    if (trial->check->at->both_move) {
        terminal_pair(host, guest);
        type_words(host, "f5", needs_colon(trial));
        expect_said(trial, guest, 0, "plays f5");
        type_words(guest, "d6", false);
        expect_said(trial, guest, 0, "plays d6");
        EXPECT(host, "d6");
    }
    type_words(guest, trial->check->at->guest_words, false);
    return guest;
}

/* In line mode, a word that means nothing shows when all before it has been said. */
static void reach(const Trial *trial, Terminal *terminal) {
    const Situation *at = trial->check->at;
    if (!trial->line_mode) {
        EXPECT(terminal, "q ");
    }
    if (at->words != NULL) {
        type_words(terminal, at->words, needs_colon(trial));
    }
    const char *keys = trial->line_mode ? at->lines : at->keys;
    terminal_send(terminal, keys != NULL ? keys : "");
    if (trial->line_mode) {
        expect_said(trial, terminal, 0, at->line_ready != NULL ? at->line_ready : at->ready);
    } else {
        EXPECT(terminal, at->ready);
    }
    for (size_t i = 0; i < COUNT_OF(at->later) && at->later[i].keys != NULL; i++) {
        TYPE(terminal, at->later[i].keys, at->later[i].shows);
    }
    if (trial->line_mode && trial->walk->type->reading != READ_TEXT) {
        type_words(terminal, "zzz", needs_colon(trial));
        expect_said(trial, terminal, 0, "'zzz'");
    }
}

static void expect_effect(const Trial *trial, Terminal *terminal, size_t from) {
    const Check *check = trial->check;
    if (check->ends) {
        ck_assert_msg(terminal_wait(terminal) == 0, "'%s' did not end the program", check->help);
    } else if (trial->line_mode) {
        expect_said(trial, terminal, from, check->says != NULL ? check->says : check->shows);
    } else if (check->sends != NULL) {
        expect_said(trial, terminal, from, check->sends);
    } else {
        const char *text = check->shows != NULL ? check->shows : check->hides;
        ck_assert_msg(terminal_await(terminal, text, check->shows != NULL),
                      "'%s': waiting on '%s' in:\n%s", check->help, text,
                      terminal_screen(terminal));
    }
}

static void expect_no_effect_yet(const Trial *trial, Terminal *terminal) {
    if (!trial->line_mode && trial->check->shows != NULL) {
        EXPECT_GONE(terminal, trial->check->shows);
    }
    if (!trial->line_mode && trial->check->hides != NULL) {
        EXPECT(terminal, trial->check->hides);
    }
}

/* With no keys, it clicks. */
static void try_keys(Trial *trial, const char *keys) {
    static int trials;
#ifdef SANITIZED
    /* A row's other keys and words run the same code, and each trial is slow to start. */
    if (trial->tries > 0) {
        return;
    }
#endif
    const Check *check = trial->check;
    char home[32];
    char guest_home[32];
    snprintf(home, sizeof home, "home%d", ++trials);
    snprintf(guest_home, sizeof guest_home, "guest%d", trials);
    setenv("TABULEIRO_TABLES", home, 1);
    Terminal *other = set_scene(trial, home, guest_home);
    Text command = {0};
    text_printf(&command, "%s%s", check->at->command,
                trial->line_mode && check->at->is_read_aloud ? " --screen-reader" : "");
    Terminal *terminal = launch(command.data, home, trial->line_mode);
    text_free(&command);
    if (check->at->guest_words != NULL) {
        other = bring_guest(trial, terminal, guest_home);
    }
    reach(trial, terminal);
    expect_no_effect_yet(trial, terminal);
    const size_t from = terminal->output.length;
    if (keys != NULL) {
        terminal_send(terminal, keys);
    } else {
        int x;
        int y;
        EXPECT(terminal, check->click);
        terminal_find(terminal, check->click, &x, &y);
        terminal_click(terminal, x + utf8_length(check->click) / 2, y);
    }
    terminal_send(terminal, check->then != NULL ? check->then : "");
    expect_effect(trial, terminal, from);
    terminal_free(terminal);
    if (other != NULL) {
        terminal_free(other);
    }
    trial->tries++;
}

static void try_code(Trial *trial, uint32_t code) {
    char keys[UTF8_MAX + 1] = {0};
    utf8_encode(code == CODE_ENTER ? '\r' : code, keys);
    try_keys(trial, keys);
}

static void try_word(Trial *trial, const char *word) {
    Text keys = {0};
    text_printf(&keys, "%s%s\r", needs_colon(trial) ? ":" : "", word);
    try_keys(trial, keys.data);
}

static void try_action(Trial *trial, Action action) {
    static const uint32_t fixed[ACTION_COUNT] = {
        [ACTION_CONFIRM] = ' ', [ACTION_BACK] = CODE_BACKSPACE, [ACTION_CYCLE] = CODE_TAB};
    Keymap keymap;
    keymap_init(&keymap, KEYS_STANDARD);
    try_code(trial, action >= ACTION_FIRST_FIXED ? fixed[action] : keymap.keys[action][0]);
}

static void try_every_key(Trial *trial) {
    const Command *row = trial->row;
    const Check *check = trial->check;
    if (check->sample != NULL) {
        try_keys(trial, check->sample);
    } else if (row->action != ACTION_NONE) {
        try_action(trial, row->action);
    }
    if (check->click != NULL && !trial->line_mode) {
        try_keys(trial, NULL);
    }
    for (const char *key = row->keys != NULL ? translate_into(&languages[0], row->keys) : "";
         *key != '\0';) {
        try_code(trial, utf8_next(&key));
    }
}

static void try_every_word(Trial *trial) {
    const Command *row = trial->row;
    for (const Language *language = languages; row->word != NULL && language->code != NULL;
         language++) {
        char *spellings = strdup(translate_into(language, row->word));
        for (const char *word; (word = next_word(&spellings)) != NULL;) {
            Text words = {0};
            text_printf(&words, row->takes_argument ? "%s %s" : "%s", word, row->example);
            try_word(trial, words.data);
        }
    }
    if (row->scan != NULL || row->takes_other_lines) {
        try_word(trial, trial->check->typed != NULL ? trial->check->typed : row->example);
    }
    if (row->on_empty_line && trial->line_mode) {
        try_keys(trial, "\r");
    }
}

/* Where line mode reads words, a row with keys alone is not there. */
static void walk_row(Trial *trial) {
    const ReadMode reading = trial->walk->type->reading;
    const Check *check = trial->check;
    const bool takes_keys = !trial->line_mode || reading == READ_KEYS || reading == READ_TEXT;
    if (trial->line_mode && !check->ends && check->says == NULL && check->shows == NULL) {
        ck_assert_msg(trial->row->word == NULL || reading == READ_TEXT,
                      "'%s' has no check for line mode", check->help);
        return;
    }
    if (takes_keys) {
        try_every_key(trial);
    }
    if (!trial->line_mode || reading != READ_TEXT) {
        try_every_word(trial);
    }
    ck_assert_msg(trial->tries > 0 || trial->line_mode, "nothing calls '%s'", check->help);
}

void walk_table(const Walk *walk, bool line_mode) {
    const Check *check = walk->checks;
    for (const Command *row = walk->type->commands; row->help != NULL; row++, check++) {
        ck_assert_msg(check->help != NULL && strcmp(check->help, row->help) == 0,
                      "no check for '%s'", row->help);
        if (row->modes != (line_mode ? FULL_SCREEN_ONLY : LINE_MODE_ONLY)) {
            walk_row(&(Trial){.walk = walk, .row = row, .check = check, .line_mode = line_mode});
        }
    }
    ck_assert_msg(check->help == NULL, "no row for '%s'", check->help);
}
