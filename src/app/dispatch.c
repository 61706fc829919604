/* Turns typed keys and text into commands. Input passes through three buffers. In line mode,
 * characters gather in `partial` until a word or a line ends. Whole words wait in `words`, and are
 * cut off one command at a time, since each command may change what the next word means. A key or a
 * word that the screen is not ready for waits in `queue`. Under READ_MIXED a word may be a run of
 * keys, which are then taken one at a time from `keys`. */
#include "dispatch.h"
#include "app/dialog.h"
#include "app/screen.h"
#include "base/unicode.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* ---- Editing ---- */

static void erase_character(Text *line) {
    const char *start = text_string(line);
    const char *last = start;
    for (const char *next = start; *next != '\0'; utf8_next(&next)) {
        last = next;
    }
    text_truncate(line, (size_t)(last - start));
}

static bool edit(Text *text, Event key, size_t limit, bool verbatim) {
    const size_t before = text->length;
    const Text *paste = input_paste();
    if (key.code == CODE_BACKSPACE) {
        erase_character(text);
        return true;
    }
    if (key.code != CODE_PASTE) {
        if (verbatim || key_is_character(key.typed)) {
            text_utf8(text, key.typed);
        }
    } else if (paste == NULL) {
        return false;
    } else if (verbatim) {
        text_append(text, paste->data, paste->length);
    } else {
        for (const char *next = paste->data; *next != '\0';) {
            const uint32_t code = utf8_next(&next);
            text_utf8(text, unicode_is_printable(code) ? code : ' ');
        }
    }
    if (text->length > limit) {
        text_truncate(text, before);
        return false;
    }
    return true;
}

bool line_edit(Text *line, Event key, size_t limit) {
    return edit(line, key, limit, false);
}

bool text_edit(Text *text, Event key, size_t limit) {
    return edit(text, key, limit, true);
}

Error text_too_long(size_t limit) {
    Error why;
    fail(&why, _("That is too long: the limit is %zu bytes."), limit);
    return why;
}

Error line_cut_by_terminal(void) {
    Error why;
    fail(&why, _("The terminal cut that line at 4 KiB, so none of it was used."));
    return why;
}

/* ---- READ_MIXED: telling words from keys on a line that may have both ---- */

static bool is_key_here(const Screen *screen, Event key) {
    const Input input = {.key = key};
    for (const Command *command = screen->type->commands; command->help != NULL; command++) {
        if (command_matches(command, &input) && command_applies(screen, command, NULL)) {
            return true;
        }
    }
    return false;
}

/* Any one key may stand alone, but only directions may be run together. */
static bool is_run_of_keys(const Screen *screen, const char *word) {
    const bool is_one_key = utf8_length(word) == 1;
    while (*word != '\0') {
        const Event key = input_event_for(utf8_next(&word));
        if (!action_is_direction(key.action) && !(is_one_key && is_key_here(screen, key))) {
            return false;
        }
    }
    return true;
}

/* Moves the next word of `*line` to `word`, and returns whether there was one. It sets
 * `*after_colon` when it passes a colon. */
static bool mixed_take_word(const char **line, Text *word, bool *after_colon) {
    const size_t gap = strspn(*line, WORD_ENDS);
    const size_t length = strcspn(*line + gap, WORD_ENDS);
    *after_colon |= memchr(*line, ':', gap) != NULL;
    text_truncate(word, 0);
    text_append(word, *line + gap, length);
    *line += gap + length;
    return length > 0;
}

/* Returns the command that `word` names, or NULL if it is to be taken as keys. A letter that is
 * both, such as `h` with vi's keys, is the word only after a colon. */
static const Command *mixed_command(const Screen *screen, const char *word, bool after_colon) {
    const bool is_key = !after_colon && utf8_length(word) == 1 && is_run_of_keys(screen, word);
    return is_key ? NULL : command_named(screen, word);
}

/* Finds the first part of a line that is neither a command nor keys. */
static bool mixed_find_unknown(const Screen *screen, const char *line, Excerpt *unknown) {
    Text word = {0};
    bool after_colon = false;
    bool known = true;
    while (known && mixed_take_word(&line, &word, &after_colon)) {
        const Command *command = mixed_command(screen, word.data, after_colon);
        known = command != NULL || is_run_of_keys(screen, word.data);
        if (command != NULL && command->takes_argument) {
            mixed_take_word(&line, &word, &after_colon);
        }
    }
    *unknown = excerpt(text_string(&word));
    text_free(&word);
    return !known;
}

/* Several letters together may have been meant as a word, so the screen gets to refuse them. */
static bool mixed_allows_keys(Screen *screen, const char *keys, Error *why) {
    const bool may_be_word = utf8_length(keys) > 1 && keys[strspn(keys, DIGITS)] != '\0';
    return !may_be_word || screen->type->accepts_joined_keys == NULL ||
           screen->type->accepts_joined_keys(screen, keys, why);
}

/* A first word of one letter may be left out, as the "à" of "à direita". */
static bool is_same_name(const char *typed, const char *name) {
    Text folded_typed = {0};
    Text folded_name = {0};
    fold_name(typed, &folded_typed);
    fold_name(name, &folded_name);
    const char *given = trim(text_string(&folded_typed));
    const char *whole = text_string(&folded_name);
    const char *shortest = folded_name.length > 2 && whole[1] == ' ' ? whole + 2 : whole;
    const bool is_same =
        given[0] != '\0' && (strcmp(given, whole) == 0 || strcmp(given, shortest) == 0);
    text_free(&folded_typed);
    text_free(&folded_name);
    return is_same;
}

static bool is_name_in_any_language(const char *typed, const char *name) {
    Text translated = {0};
    bool matches = is_same_name(typed, name);
    for (const Language *language = languages; language->code != NULL && !matches; language++) {
        text_truncate(&translated, 0);
        retranslate(name, language, &translated);
        matches = is_same_name(typed, text_string(&translated));
    }
    text_free(&translated);
    return matches;
}

static void mixed_replace_direction_name(const Screen *screen, Text *line) {
    for (Action way = ACTION_UP; screen->type->direction_name != NULL && action_is_direction(way);
         way++) {
        if (is_name_in_any_language(line->data, screen->type->direction_name(way))) {
            text_truncate(line, 0);
            text_utf8(line, input_keymap()->keys[way][0]);
            return;
        }
    }
}

/* ---- Dispatching ---- */

enum { QUEUE_SIZE = 256, BYTE_ORDER_MARK = 0xfeff };

struct Typeahead {
    Text partial;
    Text words;
    Text keys;
    bool after_colon; /* a colon has been passed on this line */
    Input *queue;     /* made when first needed */
    size_t queued;
    const Command *wants_argument; /* a command whose argument is the next word, or NULL */
};

Typeahead *typeahead_create(void) {
    return allocate(1, sizeof(Typeahead));
}

void typeahead_destroy(Typeahead *typeahead) {
    text_free(&typeahead->partial);
    text_free(&typeahead->words);
    text_free(&typeahead->keys);
    free(typeahead->queue);
    free(typeahead);
}

void screen_type_words(Screen *screen, const char *words) {
    text_printf(&screen->typeahead->words, "%s\n", words);
}

bool screen_take_rest_of_line(Screen *screen, Text *text) {
    Text *words = &screen->typeahead->words;
    text_drop_front(words, strspn(text_string(words), WORD_GAPS));
    const size_t length = strcspn(text_string(words), "\n");
    if (length == 0) {
        return false;
    }
    text_truncate(text, 0);
    text_append(text, words->data, length);
    text_drop_front(words, length);
    return true;
}

void screen_pass_down(Screen *screen, const Input *input) {
    const Command *command = command_find(screen, input, NULL);
    assert(command != NULL && command->word != NULL && screen->below != NULL);
    screen_close(screen);
    screen_type_words(screen->below, command_word(command).text);
}

void screen_drop_typeahead(Screen *screen) {
    screen->typeahead->queued = 0;
}

static void run_command(Screen *screen, const Command *command, const Input *input) {
    assert((command->run != NULL) != (command->run_with != NULL));
    if (command->run != NULL) {
        command->run(screen);
    } else {
        command->run_with(screen, input);
    }
}

/* The words after a refused one depended on it, and their messages would hide the reason, so they
 * are dropped. A screen that reads only words answers each in turn instead. */
static void drop_rest_of_line(Screen *screen) {
    const ReadMode reading = screen_read_mode(screen);
    if (reading == READ_KEYS || reading == READ_MIXED) {
        screen_drop_typeahead(screen);
        text_truncate(&screen->typeahead->words, 0);
        text_truncate(&screen->typeahead->keys, 0);
    }
}

/* An unavailable word is always refused with a message, and so is a key that was entered as a line.
 * Any other key that does nothing now is ignored. */
static void run_or_refuse(Screen *screen, const Input *input) {
    Error why = {""};
    const Command *command = command_find(screen, input, &why);
    const bool is_entered = input->text[0] != '\0' || screen_read_mode(screen) == READ_MIXED;
    screen->refused = false;
    if (command != NULL && command->takes_argument) {
        screen->typeahead->wants_argument = command;
    } else if (command != NULL) {
        run_command(screen, command, input);
    } else if (why.text[0] != '\0') {
        screen_refuse(screen, why.text);
    } else if (is_entered) {
        screen_refuse(screen, _("That is not possible now."));
    }
    if (screen->refused && is_entered) {
        drop_rest_of_line(screen);
    }
}

static bool is_held(const Screen *screen, const Input *input) {
    const Command *command = command_find(screen, input, NULL);
    return screen->hold != HOLD_NOTHING && command != NULL && command->timing == RUN_AS_MOVE;
}

/* Whether `input` must wait behind the queue. Unavailable commands count too, because what is
 * queued may make them available. */
static bool keeps_order(const Screen *screen, const Input *input) {
    for (const Command *command = screen->type->commands; command->help != NULL; command++) {
        if (command->timing != RUN_AT_ONCE && command_matches(command, input)) {
            return true;
        }
    }
    return false;
}

static void run_or_queue(Screen *screen, const Input *input) {
    Typeahead *typeahead = screen->typeahead;
    if (!is_held(screen, input) && (typeahead->queued == 0 || !keeps_order(screen, input))) {
        run_or_refuse(screen, input);
        return;
    }
    if (typeahead->queue == NULL) {
        typeahead->queue = allocate(QUEUE_SIZE, sizeof(Input));
    }
    assert(typeahead->queued < QUEUE_SIZE);
    typeahead->queue[typeahead->queued++] = *input;
}

/* On the full screen, a long list of choices would push the first sentence out of view. */
static void refuse_unknown(Screen *screen, const char *word) {
    enum { LONGEST_LIST = 120 };
    Text why = {0};
    Text choices = {0};
    screen_list_choices(screen, &choices);
    const bool fits = !screen->app->full_screen || choices.length <= LONGEST_LIST;
    text_printf(&why, _("'%s' means nothing here."), word);
    text_sentence(&why, "%s", fits ? choices.data : _("The help lists the commands."));
    screen_refuse(screen, why.data);
    text_free(&why);
    text_free(&choices);
}

/* Returns false if the argument has not been typed in full yet. */
static bool run_with_argument(Screen *screen) {
    Typeahead *typeahead = screen->typeahead;
    const Command *command = typeahead->wants_argument;
    text_drop_front(&typeahead->words, strspn(text_string(&typeahead->words), WORD_GAPS));
    const char *words = text_string(&typeahead->words);
    const size_t length = strcspn(words, command->ends_line ? "\n" : WORD_ENDS);
    if (words[length] == '\0') {
        return false;
    }
    Input input = {0};
    Excerpt argument = excerpt_of(words, length);
    string_copy(input.text, sizeof input.text, trim(argument.text));
    text_drop_front(&typeahead->words, length);
    typeahead->wants_argument = NULL;
    screen->refused = false;
    run_command(screen, command, &input);
    if (screen->refused) {
        drop_rest_of_line(screen);
    }
    return true;
}

/* Returns whether there was a word or a key. */
static bool run_next_mixed(Screen *screen) {
    Typeahead *typeahead = screen->typeahead;
    if (typeahead->keys.length > 0) {
        const char *rest = typeahead->keys.data;
        const Input input = {.key = input_event_for(utf8_next(&rest))};
        text_drop_front(&typeahead->keys, (size_t)(rest - typeahead->keys.data));
        run_or_queue(screen, &input);
        return true;
    }
    const char *rest = text_string(&typeahead->words);
    Text word = {0};
    Error why;
    const bool found = mixed_take_word(&rest, &word, &typeahead->after_colon);
    text_drop_front(&typeahead->words, (size_t)(rest - typeahead->words.data));
    if (found && mixed_command(screen, word.data, typeahead->after_colon) != NULL) {
        Input input = {0};
        string_copy(input.text, sizeof input.text, word.data);
        run_or_queue(screen, &input);
    } else if (found && mixed_allows_keys(screen, word.data, &why)) {
        text_add(&typeahead->keys, word.data);
    } else if (found) {
        screen_refuse(screen, why.text);
        drop_rest_of_line(screen);
    }
    text_free(&word);
    return found;
}

/* The command that takes the waiting line whole, or NULL if the line is to be cut into words. */
static const Command *command_for_whole_line(const Screen *screen) {
    const char *line = text_string(&screen->typeahead->words);
    const size_t length = strcspn(line, WORD_ENDS);
    const Command *named = command_named(screen, excerpt_of(line, length).text);
    const bool is_one_word = line[length + strspn(line + length, WORD_GAPS)] == '\n';
    if (named != NULL && (is_one_word || named->ends_line)) {
        return NULL;
    }
    const Command *command = screen->type->commands;
    while (command->help != NULL && !command->takes_other_lines) {
        command++;
    }
    return command->help != NULL ? command : NULL;
}

/* Returns whether there was a word. */
static bool run_next_word(Screen *screen) {
    Text *words = &screen->typeahead->words;
    if (screen->typeahead->wants_argument != NULL) {
        return run_with_argument(screen);
    }
    if (screen_read_mode(screen) == READ_MIXED) {
        return run_next_mixed(screen);
    }
    text_drop_front(words, strspn(text_string(words), WORD_ENDS));
    if (words->length == 0) {
        return false;
    }
    const Command *taker = command_for_whole_line(screen);
    if (taker != NULL) {
        run_command(screen, taker, &(Input){0});
        return true;
    }
    Text run = {0};
    Input input = {0};
    text_append(&run, words->data, strcspn(words->data, WORD_ENDS));
    const size_t length = command_scan(screen, run.data);
    if (length > 0) {
        text_truncate(&run, length);
    }
    utf8_sanitize(input.text, sizeof input.text, run.data);
    text_drop_front(words, run.length);
    text_free(&run);
    if (length > 0) {
        run_or_queue(screen, &input);
    } else {
        refuse_unknown(screen, input.text);
        drop_rest_of_line(screen);
    }
    return true;
}

/* Line mode takes everything in order, so it reads no further while anything waits. */
bool dispatch_wants_keys(const Screen *screen) {
    const size_t room = screen->app->full_screen ? QUEUE_SIZE : 1;
    return screen->hold != HOLD_EVERYTHING && screen->typeahead->queued < room;
}

static bool queue_may_run(const Screen *screen) {
    return screen->hold == HOLD_NOTHING && screen->typeahead->queued > 0;
}

bool dispatch_has_more(const Screen *screen) {
    Text *words = &screen->typeahead->words;
    return queue_may_run(screen) || strspn(text_string(words), WORD_ENDS) < words->length;
}

bool dispatch_waiting(Screen *screen) {
    Typeahead *typeahead = screen->typeahead;
    if (queue_may_run(screen)) {
        const Input input = typeahead->queue[0];
        typeahead->queued--;
        memmove(typeahead->queue, typeahead->queue + 1, typeahead->queued * sizeof input);
        run_or_refuse(screen, &input);
        return true;
    }
    return dispatch_wants_keys(screen) && run_next_word(screen);
}

bool dispatch_partial_line(Screen *screen) {
    Text *partial = &screen->typeahead->partial;
    if (partial->length == 0) {
        return false;
    }
    if (screen_read_mode(screen) == READ_MIXED) {
        mixed_replace_direction_name(screen, partial);
    }
    Excerpt unknown;
    if (partial->length > LINE_LIMIT) {
        screen_refuse(screen, text_too_long(LINE_LIMIT).text);
    } else if (screen_read_mode(screen) == READ_MIXED &&
               mixed_find_unknown(screen, partial->data, &unknown)) {
        refuse_unknown(screen, unknown.text);
    } else {
        screen->typeahead->after_colon = false;
        screen_type_words(screen, partial->data);
    }
    text_truncate(partial, 0);
    return true;
}

static void run_empty_line(Screen *screen) {
    for (const Command *command = screen->type->commands; command->help != NULL; command++) {
        if (command->on_empty_line && command_is_available(screen, command, NULL)) {
            run_command(screen, command, &(Input){0});
            return;
        }
    }
}

static bool is_gap(Event key) {
    return key.code <= ' ' || key.code == ',' || key.code == NO_BREAK_SPACE ||
           key.code == BYTE_ORDER_MARK;
}

static void gather_word(Screen *screen, Event key) {
    Text *partial = &screen->typeahead->partial;
    if (!is_gap(key)) {
        line_edit(partial, key, MAX_PASTE_SIZE);
    }
    if (is_gap(key) || partial->length >= LINE_LIMIT) {
        text_printf(&screen->typeahead->words, "%s%c", text_string(partial),
                    key.code == CODE_ENTER ? '\n' : ' ');
        text_truncate(partial, 0);
    }
}

static void end_line(Screen *screen) {
    Text *partial = &screen->typeahead->partial;
    if (input_line_was_truncated()) {
        text_truncate(partial, 0);
        screen_refuse(screen, line_cut_by_terminal().text);
    } else if (strspn(text_string(partial), " ") < partial->length) {
        dispatch_partial_line(screen);
    } else {
        text_truncate(partial, 0);
        run_empty_line(screen);
    }
}

/* A key that types no character, such as an arrow, is stored as the usual letter for its action. */
static void add_mixed_key(Text *line, Event key) {
    if (key.code == CODE_BACKSPACE || key.code == CODE_PASTE ||
        (key_is_character(key.typed) && !is_gap(key))) {
        line_edit(line, key, MAX_PASTE_SIZE);
    } else if (line->length <= LINE_LIMIT) {
        text_char(line, ' ');
        if (key.action != ACTION_NONE && key.action < ACTION_FIRST_FIXED) {
            text_utf8(line, input_keymap()->keys[key.action][0]);
            text_char(line, ' ');
        }
    }
}

void screen_type_key(Screen *screen, Event key) {
    const ReadMode reading = screen_read_mode(screen);
    if (reading == READ_WORDS) {
        gather_word(screen, key);
    } else if (reading != READ_LINES && reading != READ_MIXED) {
        run_or_queue(screen, &(Input){.key = key});
    } else if (key.code == CODE_ENTER) {
        end_line(screen);
    } else if (reading == READ_MIXED) {
        add_mixed_key(&screen->typeahead->partial, key);
    } else {
        line_edit(&screen->typeahead->partial, key, MAX_PASTE_SIZE);
    }
}
