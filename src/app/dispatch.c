/* Input passes through three places. In line mode, characters gather in `partial` until a word or a
 * line ends. Whole words wait in `words`, and are cut off one command at a time, since each may
 * change what the next one means. A key or a word whose time has not come waits in `queue`.
 * Under READ_MIXED a word may be a run of keys, which are then taken one at a time from `keys`. */
#include "dispatch.h"

#include "app/dialog.h"
#include "base/utf8.h"
#include "line_edit.h"
#include "mixed_line.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { QUEUE_SIZE = 256, BYTE_ORDER_MARK = 0xfeff };

struct Typeahead {
    Text partial;
    Text words;
    Text keys;
    bool after_colon; /* on this line */
    Input *queue;     /* made when first needed */
    size_t queued;
    const Command *wants_argument; /* its word has come, and the next is for it; or NULL */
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
    text_cut(text, 0);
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

/* What follows a refused word on the `:` line counted on it, and would hide the reason. Where words
 * are all that is read, each is answered in turn. */
static void drop_rest_of_line(Screen *screen) {
    const Reading reading = screen_reading(screen);
    if (reading == READ_KEYS || reading == READ_MIXED) {
        screen_drop_typeahead(screen);
        text_cut(&screen->typeahead->words, 0);
        text_cut(&screen->typeahead->keys, 0);
    }
}

/* A word always gets an answer, and so does a key that was entered as a line. Any other
 * key that means nothing now gets none. */
static void run_or_refuse(Screen *screen, const Input *input) {
    Error why = {""};
    const Command *command = command_find(screen, input, &why);
    const bool is_entered = input->text[0] != '\0' || screen_reading(screen) == READ_MIXED;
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

/* Any row counts, available or not: what is ahead in the queue may make it so. */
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

static void refuse_unknown(Screen *screen, const char *word) {
    Text why = {0};
    text_printf(&why, _("'%s' means nothing here."), word);
    screen_list_choices(screen, &why);
    screen_refuse(screen, why.data);
    text_free(&why);
}

/* It waits for the next word, or for the end of the line. */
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

/* The row that takes the waiting line whole, or NULL if the line is to be cut into words. */
static const Command *taker_of_line(const Screen *screen) {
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
    if (screen_reading(screen) == READ_MIXED) {
        return run_next_mixed(screen);
    }
    text_drop_front(words, strspn(text_string(words), WORD_ENDS));
    if (words->length == 0) {
        return false;
    }
    const Command *taker = taker_of_line(screen);
    if (taker != NULL) {
        run_command(screen, taker, &(Input){0});
        return true;
    }
    Text run = {0};
    Input input = {0};
    text_append(&run, words->data, strcspn(words->data, WORD_ENDS));
    const size_t length = command_scan(screen, run.data);
    if (length > 0) {
        text_cut(&run, length);
    }
    utf8_clean(input.text, sizeof input.text, run.data);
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

bool dispatch_last_word(Screen *screen) {
    Text *partial = &screen->typeahead->partial;
    if (partial->length == 0) {
        return false;
    }
    Excerpt unknown;
    if (partial->length > LINE_LIMIT) {
        screen_refuse(screen, text_too_long(LINE_LIMIT).text);
    } else if (screen_reading(screen) == READ_MIXED &&
               mixed_find_unknown(screen, partial->data, &unknown)) {
        refuse_unknown(screen, unknown.text);
    } else {
        screen->typeahead->after_colon = false;
        screen_type_words(screen, partial->data);
    }
    text_cut(partial, 0);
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
        line_edit(partial, key, PASTE_LIMIT);
    }
    if (is_gap(key) || partial->length >= LINE_LIMIT) {
        text_printf(&screen->typeahead->words, "%s%c", text_string(partial),
                    key.code == CODE_ENTER ? '\n' : ' ');
        text_cut(partial, 0);
    }
}

static void end_line(Screen *screen) {
    Text *partial = &screen->typeahead->partial;
    if (input_line_was_cut()) {
        text_cut(partial, 0);
        screen_refuse(screen, line_cut_by_terminal().text);
    } else if (strspn(text_string(partial), " ") < partial->length) {
        dispatch_last_word(screen);
    } else {
        text_cut(partial, 0);
        run_empty_line(screen);
    }
}

/* A key that types nothing, as an arrow, stands in the line as its action's usual key. */
static void add_mixed_key(Text *line, Event key) {
    if (key.code == CODE_BACKSPACE || key.code == CODE_PASTE ||
        (key_is_character(key.typed) && !is_gap(key))) {
        line_edit(line, key, PASTE_LIMIT);
    } else if (line->length <= LINE_LIMIT) {
        text_char(line, ' ');
        if (key.action != ACTION_NONE && key.action < ACTION_FIRST_FIXED) {
            text_utf8(line, input_keymap()->keys[key.action][0]);
            text_char(line, ' ');
        }
    }
}

void screen_type_key(Screen *screen, Event key) {
    const Reading reading = screen_reading(screen);
    if (reading == READ_WORDS) {
        gather_word(screen, key);
    } else if (reading != READ_LINES && reading != READ_MIXED) {
        run_or_queue(screen, &(Input){.key = key});
    } else if (key.code == CODE_ENTER) {
        end_line(screen);
    } else if (reading == READ_MIXED) {
        add_mixed_key(&screen->typeahead->partial, key);
    } else {
        line_edit(&screen->typeahead->partial, key, PASTE_LIMIT);
    }
}
