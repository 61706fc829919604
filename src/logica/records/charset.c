#include "charset.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <strings.h>

enum { ROOT_REACH = 4096, NAME_SIZE = 32, FIRST_NON_ASCII = 0x80 };

/* False if the root node's first stretch has none. */
static bool find_name(Window *window, char name[NAME_SIZE]) {
    const size_t reach = window_fill(window, ROOT_REACH);
    const char *text = window_here(window);
    for (size_t i = 1; i < reach && !(text[i] == '(' && text[i + 1] == ';'); i++) {
        if (text[i] == 'C' && strncmp(text + i, "CA[", strlen("CA[")) == 0 &&
            !isupper((unsigned char)text[i - 1])) {
            string_copy(name, NAME_SIZE, text + i + strlen("CA["));
            name[strcspn(name, "]/")] = '\0';
            return true;
        }
    }
    return false;
}

static Charset open_charset(const char *name) {
    iconv_t converter = iconv_open("UTF-8", name);
    return (Charset){.converts = (intptr_t)converter != -1, .converter = converter};
}

/* Files that name these are in the wider set that Windows gives the name to. */
static const char *windows_meaning(const char *name) {
    static const char *const japanese[] = {"Shift_JIS", "Shift-JIS", "SJIS", NULL};
    if (word_index(japanese, name) >= 0) {
        return "CP932";
    }
    return strcasecmp(name, "GB2312") == 0 ? "GBK" : name;
}

Charset charset_of_game(Window *window) {
    /* Editors change a file between these and leave CA alone, and the bytes tell them apart. */
    static const char *const plain[] = {"",       "UTF-8",        "UTF8", "ISO-8859-1",
                                        "Latin1", "windows-1252", NULL};
    char text[NAME_SIZE];
    if (window->source->is_unicode || !find_name(window, text)) {
        return (Charset){0};
    }
    const char *name = trim(text);
    if (word_index(plain, name) >= 0) {
        return (Charset){0};
    }
    const Charset wider = open_charset(windows_meaning(name));
    return wider.converts ? wider : open_charset(name);
}

void charset_close(Charset *charset) {
    if (charset->converts) {
        iconv_close(charset->converter);
    }
}

void charset_add(const Charset *charset, uint8_t first, Window *window, Text *out) {
    char bytes[UTF8_MAX] = {(char)first};
    for (size_t count = 1; charset->converts && first >= FIRST_NON_ASCII; count++) {
        char converted[2 * UTF8_MAX];
        char *from = bytes;
        char *to = converted;
        size_t from_left = count;
        size_t to_left = sizeof converted;
        if (iconv(charset->converter, &from, &from_left, &to, &to_left) != (size_t)-1) {
            iconv(charset->converter, NULL, NULL, &to, &to_left); /* some wait for an accent */
            text_append(out, converted, sizeof converted - to_left);
            window->at += count - 1;
            return;
        }
        if (errno != EINVAL || count == UTF8_MAX || window_peek(window, count - 1) == SOURCE_END) {
            break;
        }
        bytes[count] = (char)window_peek(window, count - 1);
    }
    text_char(out, (char)first);
}
