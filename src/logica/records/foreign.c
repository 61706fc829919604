#include "foreign.h"

#include "base/utf8.h"

#include <string.h>

enum { FIRST_NON_ASCII = 0x80, FIRST_FULL_WIDTH = 0xff01, LAST_FULL_WIDTH = 0xff5e, DROPPED = 0 };

enum { ESCAPE = 0x1b };

static uint32_t next_character(const char **text) {
    static const uint16_t windows_1252[] = {
        0x20ac, ' ',    0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
        0x2039, 0x0152, ' ',    0x017d, ' ',    ' ',    0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, ' ',    0x017e, 0x0178};
    const uint32_t byte = (uint8_t) * *text;
    const uint32_t code = utf8_next(text);
    const bool differs_from_latin_1 =
        byte >= FIRST_NON_ASCII && byte < FIRST_NON_ASCII + COUNT_OF(windows_1252);
    return differs_from_latin_1 ? windows_1252[byte - FIRST_NON_ASCII] : code;
}

void foreign_clean(const char *text, LineEnds line_ends, Text *out) {
    while (*text != '\0') {
        const uint32_t code = next_character(&text);
        const bool kept = utf8_printable(code) || (code == '\n' && line_ends == LINE_ENDS_KEPT);
        text_utf8(out, kept ? code : ' ');
    }
}

static uint32_t fold(uint32_t code) {
    static const struct {
        uint32_t first;
        uint32_t last;
        char folded;
    } look_alikes[] = {
        {0x00a0, 0x00a0, ' '},     /* no-break space */
        {0x00ad, 0x00ad, DROPPED}, /* soft hyphen */
        {0x2000, 0x200a, ' '},     /* spaces of set widths */
        {0x200b, 0x200f, DROPPED}, /* zero-width spaces, joiners and direction marks */
        {0x2010, 0x2015, '-'},     /* hyphens and dashes */
        {0x202a, 0x202e, DROPPED}, /* direction marks */
        {0x202f, 0x202f, ' '},     /* narrow no-break space */
        {0x2060, 0x2069, DROPPED}, /* word joiner and direction marks */
        {0x2212, 0x2212, '-'},     /* minus */
        {0x2502, 0x2503, '|'},     /* the uprights of a box */
        {0x3000, 0x3000, ' '},     /* ideographic space */
        {0xfe00, 0xfe0f, DROPPED}, /* variation selectors */
        {0xfeff, 0xfeff, DROPPED}, /* byte-order mark */
    };
    if (code >= FIRST_FULL_WIDTH && code <= LAST_FULL_WIDTH) {
        return code - FIRST_FULL_WIDTH + '!';
    }
    for (size_t i = 0; i < COUNT_OF(look_alikes) && code >= look_alikes[i].first; i++) {
        if (code <= look_alikes[i].last) {
            return (uint32_t)look_alikes[i].folded;
        }
    }
    return code;
}

static bool needs_folding(const char *text) {
    while (*text != '\0' && *text != ESCAPE && (uint8_t)*text < FIRST_NON_ASCII) {
        text++;
    }
    return *text != '\0';
}

/* A terminal's log has them round its words. Returns 0 if `text` does not start with one. */
static size_t colour_code_length(const char *text) {
    if (text[0] != ESCAPE || text[1] != '[') {
        return 0;
    }
    const size_t length = 2 + strspn(text + 2, "0123456789;:");
    return text[length] == 'm' ? length + 1 : 0;
}

/* A spreadsheet saves a line that is all one cell in quotes, with commas for the empty ones after.
 */
static void strip_quotes(Text *line) {
    const char *close = line->data[0] == '"' ? strchr(line->data + 1, '"') : NULL;
    if (close != NULL && close[1 + strspn(close + 1, ",;")] == '\0') {
        text_cut(line, (size_t)(close - line->data));
        text_drop_front(line, 1);
    }
}

/* Tabs stay, as they may stand for a spreadsheet's empty cells. */
static void strip_spaces(Text *line) {
    text_drop_front(line, strspn(text_string(line), " "));
    while (line->length > 0 && line->data[line->length - 1] == ' ') {
        text_cut(line, line->length - 1);
    }
}

/* A link writes the commas between its moves as `%2C`. Only such separators are decoded. */
static void decode_link(Text *line) {
    static const char *const codes[] = {"%20", "%2C", "%2c", "%2D", "%2d", "%3B", "%3b"};
    char *in = strstr(line->data, "://");
    if (in == NULL) {
        return;
    }
    char *out = in;
    while (*in != '\0') {
        size_t code = 0;
        while (code < COUNT_OF(codes) && strncmp(in, codes[code], strlen(codes[code])) != 0) {
            code++;
        }
        if (code < COUNT_OF(codes)) {
            *out++ = '+';
            in += strlen(codes[code]);
        } else {
            *out++ = *in++;
        }
    }
    text_cut(line, (size_t)(out - line->data));
}

void foreign_fold(Text *line) {
    if (needs_folding(text_string(line))) {
        Text folded = {0};
        for (const char *at = line->data; *at != '\0';) {
            const size_t colour = colour_code_length(at);
            at += colour;
            const uint32_t code = colour > 0 ? DROPPED : fold(next_character(&at));
            if (code != DROPPED) {
                text_utf8(&folded, code);
            }
        }
        text_free(line);
        *line = folded;
    }
    strip_spaces(line);
    decode_link(line);
    strip_quotes(line);
    strip_spaces(line);
}
