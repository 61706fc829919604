#include "base/utf8.h"
#include "base/unicode.h"

#include <string.h>

static bool is_scalar(uint32_t code) {
    return code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
}

uint32_t utf8_next(const char **text) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)*text;
    const uint32_t lead = bytes[0];
    if (lead < 0x80) {
        *text += 1;
        return lead;
    }
    const size_t extra =
        lead >= 0xf8 ? 0 : (size_t)(lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
    uint32_t code = lead & (0x3fU >> extra);
    size_t read = 0;
    while (read < extra && (bytes[read + 1] & 0xc0) == 0x80) {
        code = code << 6 | (bytes[++read] & 0x3fU);
    }
    if (extra == 0 || read < extra || code < smallest[extra] || !is_scalar(code)) {
        *text += 1;
        return REPLACEMENT_CHARACTER;
    }
    *text += extra + 1;
    return code;
}

uint32_t utf8_next_letter(const char **text) {
    const uint32_t base = utf8_next(text);
    for (const char *rest = *text; base != 0 && unicode_is_mark(utf8_next(&rest));) {
        *text = rest;
    }
    return base;
}

size_t utf8_encode(uint32_t code, char out[UTF8_MAX]) {
    static const uint32_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    if (!is_scalar(code)) {
        code = '?';
    }
    const size_t extra = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (size_t i = extra; i > 0; i--) {
        out[i] = (char)(0x80 | (code & 0x3f));
        code >>= 6;
    }
    out[0] = (char)(leads[extra] | code);
    return extra + 1;
}

void utf8_clean(char *out, size_t size, const char *text) {
    size_t length = 0;
    /* Most text is plain ASCII, and needs no decoding. */
    while (*text >= ' ' && *text <= '~' && length + 1 < size) {
        out[length++] = *text++;
    }
    size_t letter = length > 0 ? length - 1 : 0; /* where the last one starts */
    while (*text != '\0') {
        const uint32_t code = utf8_next(&text);
        char bytes[UTF8_MAX];
        const size_t count = utf8_encode(unicode_is_printable(code) ? code : ' ', bytes);
        if (!unicode_is_mark(code)) {
            letter = length;
        }
        if (length + count >= size) {
            length = letter;
            break;
        }
        memcpy(out + length, bytes, count);
        length += count;
    }
    out[length] = '\0';
}

Excerpt excerpt_of(const char *text, size_t length) {
    Excerpt out = {{0}};
    const char *end = text + strnlen(text, length);
    char *next = out.text;
    char *letter = next; /* where the last one starts */
    for (int32_t count = 0; text < end && count < EXCERPT_CHARACTERS; count++) {
        const uint32_t code = utf8_next(&text);
        letter = unicode_is_mark(code) ? letter : next;
        next += utf8_encode(unicode_is_printable(code) ? code : ' ', next);
    }
    if (text < end) {
        next = unicode_is_mark(utf8_next(&text)) ? letter : next;
        memcpy(next, "...", sizeof "...");
    }
    return out;
}

Excerpt excerpt(const char *text) {
    return excerpt_of(text, strlen(text));
}

static size_t fit_characters(const char *text, size_t most) {
    const size_t length = strnlen(text, most);
    /* Only the last character can be too long, and it starts within these bytes. */
    for (size_t back = 1; back < UTF8_MAX && back <= length; back++) {
        const char *next = text + length - back;
        utf8_next(&next);
        if (next > text + length) {
            return length - back;
        }
    }
    return length;
}

size_t utf8_fit(const char *text, size_t most) {
    size_t length = fit_characters(text, most);
    for (const char *next = text + length; length > 0 && unicode_is_mark(utf8_next(&next));) {
        length = fit_characters(text, length - 1);
        next = text + length;
    }
    return length;
}

int32_t utf8_length(const char *text) {
    int32_t length = 0;
    for (; *text != '\0'; length++) {
        utf8_next(&text);
    }
    return length;
}

int32_t utf8_letters(const char *text) {
    int32_t count = 0;
    for (; *text != '\0'; count++) {
        utf8_next_letter(&text);
    }
    return count;
}
