#include "line_edit.h"

#include "base/utf8.h"

#include <string.h>

static void erase_character(Text *line) {
    const char *start = text_string(line);
    const char *last = start;
    for (const char *next = start; *next != '\0'; utf8_next(&next)) {
        last = next;
    }
    text_cut(line, (size_t)(last - start));
}

void line_edit(Text *line, Event key) {
    char bytes[LINE_LIMIT];
    size_t count = 0;
    if (key.code == CODE_BACKSPACE) {
        erase_character(line);
    } else if (key.code == CODE_PASTE && input_paste() != NULL) {
        utf8_clean(bytes, sizeof bytes, input_paste()->data);
        count = strlen(bytes);
    } else if (key_is_character(key.typed)) {
        count = utf8_encode(key.typed, bytes);
    }
    if (line->length + count <= LINE_LIMIT) {
        text_append(line, bytes, count);
    }
}

bool text_edit(Text *text, Event key) {
    const Text *paste = input_paste();
    if (key.code == CODE_BACKSPACE) {
        erase_character(text);
    } else if (key.code != CODE_PASTE) {
        text_utf8(text, key.typed);
    } else if (paste != NULL) {
        text_append(text, paste->data, paste->length);
    } else {
        return false;
    }
    const bool fits = text->length <= PASTE_LIMIT;
    text_cut(text, PASTE_LIMIT);
    return fits;
}
