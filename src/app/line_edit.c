#include "line_edit.h"

#include "app/dialog.h"
#include "base/unicode.h"
#include "base/utf8.h"

static void erase_character(Text *line) {
    const char *start = text_string(line);
    const char *last = start;
    for (const char *next = start; *next != '\0'; utf8_next(&next)) {
        last = next;
    }
    text_cut(line, (size_t)(last - start));
}

static bool edit(Text *text, Event key, size_t limit, bool as_it_is) {
    const size_t before = text->length;
    const Text *paste = input_paste();
    if (key.code == CODE_BACKSPACE) {
        erase_character(text);
        return true;
    }
    if (key.code != CODE_PASTE) {
        if (as_it_is || key_is_character(key.typed)) {
            text_utf8(text, key.typed);
        }
    } else if (paste == NULL) {
        return false;
    } else if (as_it_is) {
        text_append(text, paste->data, paste->length);
    } else {
        for (const char *next = paste->data; *next != '\0';) {
            const uint32_t code = utf8_next(&next);
            text_utf8(text, unicode_is_printable(code) ? code : ' ');
        }
    }
    if (text->length > limit) {
        text_cut(text, before);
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
