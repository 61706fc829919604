#include "mixed_line.h"

#include "line_edit.h"

#include <string.h>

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

bool mixed_take_word(const char **line, Text *word, bool *after_colon) {
    const size_t gap = strspn(*line, WORD_ENDS);
    const size_t length = strcspn(*line + gap, WORD_ENDS);
    *after_colon |= memchr(*line, ':', gap) != NULL;
    text_cut(word, 0);
    text_append(word, *line + gap, length);
    *line += gap + length;
    return length > 0;
}

/* A letter may be both, as `h` is with vi's keys. It is then the word only after a colon. */
const Command *mixed_command(const Screen *screen, const char *word, bool after_colon) {
    const bool is_key = !after_colon && utf8_length(word) == 1 && is_run_of_keys(screen, word);
    return is_key ? NULL : command_named(screen, word);
}

bool mixed_find_unknown(const Screen *screen, const char *line, Excerpt *unknown) {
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

bool mixed_allows_keys(Screen *screen, const char *keys, Error *why) {
    const bool may_be_word = utf8_length(keys) > 1 && keys[strspn(keys, DIGITS)] != '\0';
    return !may_be_word || screen->type->accepts_joined_keys == NULL ||
           screen->type->accepts_joined_keys(screen, keys, why);
}
