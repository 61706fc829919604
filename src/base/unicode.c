/* The tables of invisible characters, combining marks and the plain forms of letters, and UTF-8. */
#include "base/unicode.h"

#include <ctype.h>
#include <string.h>

enum { FIRST_NON_ASCII = 0x80 };

static bool is_in_range(uint32_t code, CodeRange range) {
    return code >= range.first && code <= range.last;
}

bool code_in_ranges(uint32_t code, const CodeRange *ranges, size_t count) {
    for (size_t i = 0; i < count && code >= ranges[i].first; i++) {
        if (code <= ranges[i].last) {
            return true;
        }
    }
    return false;
}

/* In ascending order. A character that is not listed is visible. */
static const struct {
    CodeRange codes;
    CharacterClass class;
} classes[] = {
    {{0x00, 0x1f}, CHARACTER_CONTROL},         {{' ', ' '}, CHARACTER_SPACE},
    {{0x7f, 0x9f}, CHARACTER_CONTROL},         {{0xa0, 0xa0}, CHARACTER_SPACE}, /* no-break space */
    {{0xad, 0xad}, CHARACTER_INVISIBLE},                                        /* soft hyphen */
    {{0x34f, 0x34f}, CHARACTER_INVISIBLE},     /* grapheme joiner */
    {{0x61c, 0x61c}, CHARACTER_INVISIBLE},     /* Arabic letter mark */
    {{0x115f, 0x1160}, CHARACTER_INVISIBLE},   /* Hangul fillers */
    {{0x1680, 0x1680}, CHARACTER_SPACE},       /* Ogham space */
    {{0x17b4, 0x17b5}, CHARACTER_INVISIBLE},   /* Khmer inherent vowels */
    {{0x180b, 0x180f}, CHARACTER_INVISIBLE},   /* Mongolian selectors */
    {{0x2000, 0x200a}, CHARACTER_SPACE},       /* spaces of set widths */
    {{0x200b, 0x200f}, CHARACTER_FORMAT},      /* zero-width space, joiners and direction marks */
    {{0x2028, 0x2029}, CHARACTER_CONTROL},     /* line and paragraph separators */
    {{0x202a, 0x202e}, CHARACTER_FORMAT},      /* direction overrides */
    {{0x202f, 0x202f}, CHARACTER_SPACE},       /* narrow no-break space */
    {{0x205f, 0x205f}, CHARACTER_SPACE},       /* mathematical space */
    {{0x2060, 0x2065}, CHARACTER_INVISIBLE},   /* word joiner and invisible operators */
    {{0x2066, 0x2069}, CHARACTER_FORMAT},      /* direction isolates */
    {{0x206a, 0x206f}, CHARACTER_INVISIBLE},   /* deprecated shaping controls */
    {{0x2800, 0x2800}, CHARACTER_SPACE},       /* blank Braille pattern */
    {{0x3000, 0x3000}, CHARACTER_SPACE},       /* ideographic space */
    {{0x3164, 0x3164}, CHARACTER_INVISIBLE},   /* Hangul filler */
    {{0xfe00, 0xfe0f}, CHARACTER_INVISIBLE},   /* variation selectors */
    {{0xfeff, 0xfeff}, CHARACTER_FORMAT},      /* byte-order mark */
    {{0xffa0, 0xffa0}, CHARACTER_INVISIBLE},   /* half-width Hangul filler */
    {{0xfff0, 0xfffb}, CHARACTER_INVISIBLE},   /* annotation marks */
    {{0x13430, 0x1343f}, CHARACTER_INVISIBLE}, /* hieroglyph controls */
    {{0x1bca0, 0x1bca3}, CHARACTER_INVISIBLE}, /* shorthand controls */
    {{0x1d173, 0x1d17a}, CHARACTER_INVISIBLE}, /* musical controls */
    {{0xe0000, 0xe0fff}, CHARACTER_INVISIBLE}, /* tags and more variation selectors */
};

CharacterClass unicode_class(uint32_t code) {
    for (size_t i = 0; i < COUNT_OF(classes) && code >= classes[i].codes.first; i++) {
        if (code <= classes[i].codes.last) {
            return classes[i].class;
        }
    }
    return CHARACTER_VISIBLE;
}

/* Returns whether a character is a combining mark. The list has the marks that go on any script,
 * and the common ones of Cyrillic, Hebrew, Arabic, Thai and kana. */
static bool is_combining_mark(uint32_t code) {
    static const CodeRange ranges[] = {
        {0x300, 0x36f},   {0x483, 0x489},   {0x591, 0x5bd},   {0x64b, 0x65f},
        {0xe31, 0xe31},   {0xe34, 0xe3a},   {0xe47, 0xe4e},   {0x1ab0, 0x1aff},
        {0x1dc0, 0x1dff}, {0x20d0, 0x20ff}, {0x3099, 0x309a}, {0xfe20, 0xfe2f},
    };
    return code_in_ranges(code, ranges, COUNT_OF(ranges));
}

char unicode_to_ascii(uint32_t code) {
    static const char latin1[] = " !cL*Y|S\"ca<--R-o+23'uP-,1o>????"
                                 "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPs"
                                 "aaaaaaaceeeeiiiidnooooo/ouuuuypy";
    if (code < FIRST_NON_ASCII) {
        return (char)code;
    }
    if (code >= 0xa0 && code <= 0xff) {
        return latin1[code - 0xa0];
    }
    return '?';
}

void text_add_ascii(Text *out, const char *text) {
    while (*text != '\0') {
        text_char(out, unicode_to_ascii(utf8_next_grapheme(&text)));
    }
}

uint32_t unicode_narrow(uint32_t code) {
    const CodeRange full_width = {0xff01, 0xff5e};
    return is_in_range(code, full_width) ? code - full_width.first + '!' : code;
}

/* Blocks of Latin letters and digits with accents or in another style. `plain` has the plain form
 * of each character, or a dot if there is none, and repeats if the block is longer. */
static const struct {
    CodeRange codes;
    const char *plain;
} styles[] = {
    {{0x100, 0x17f},
     "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkklllllll"
     "lllnnnnnnnnnoooooooorrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs"},
    {{0x1a0, 0x233},
     "oo.............uu............................aaiioouuuuuuuuuu.aaaa....ggkkoooo.."
     "j...gg..nnaa....aaaaeeeeiiiioooorrrruuuusstt..hh......aaeeooooooooyy"},
    {{0x2b0, 0x2b8}, "hhjr...wy"},
    {{0x1d00, 0x1d22}, "a..bcdde..jklmno........prrtu...vwz"},
    {{0x1d2c, 0x1d65}, "a.b.de.ghijklmn.o.prtuwa...bde...g.km.o...ptu..v......iruv"},
    {{0x1e00, 0x1ef9},
     "aabbbbbbccddddddddddeeeeeeeeeeffgghhhhhhhhhhiiiikkkkkkllllllllmmmmmmnnnnnnnnoooo"
     "oooopppprrrrrrrrssssssssssttttttttuuuuuuuuuuvvvvwwwwwwwwwwxxxxyyzzzzzzhtwy.s...."
     "aaaaaaaaaaaaaaaaaaaaaaaaeeeeeeeeeeeeeeeeiiiioooooooooooooooooooooooouuuuuuuuuuuu"
     "uuyyyyyyyy"},
    {{0x2070, 0x209c}, "0i..456789.....n0123456789......aeox.hklmnpst"},
    {{0x2102, 0x217f},
     "c.......ghhhh.iill.n...pqrrr......z...z.kabc.eef.mo....i...........ddeij........"
     "..............i...v....x..lcdmi...v....x..lcdm"},
    {{0x249c, 0x24e9}, LOWERCASE_LETTERS},            /* in parentheses and circles */
    {{0x1d400, 0x1d6a3}, LOWERCASE_LETTERS},          /* bold, italic, script and so on */
    {{0x1d7ce, 0x1d7ff}, DIGITS},                     /* digits in those styles */
    {{0x1f110, 0x1f189}, LOWERCASE_LETTERS "......"}, /* in squares */
    {{0x1f1e6, 0x1f1ff}, LOWERCASE_LETTERS},
};

/* towlower() would depend on the locale. */
static uint32_t lower_greek_or_cyrillic(uint32_t code) {
    static const struct {
        CodeRange capitals;
        uint32_t first_small;
    } alphabets[] = {{{U'Α', U'Ω'}, U'α'}, {{U'А', U'Я'}, U'а'}, {{U'Ѐ', U'Џ'}, U'ѐ'}};
    for (size_t i = 0; i < COUNT_OF(alphabets); i++) {
        if (is_in_range(code, alphabets[i].capitals)) {
            return alphabets[i].first_small + code - alphabets[i].capitals.first;
        }
    }
    return code;
}

uint32_t unicode_fold(uint32_t code) {
    const CodeRange combining_accents = {0x300, 0x36f};
    code = unicode_narrow(code);
    if (code < FIRST_NON_ASCII) {
        return (uint32_t)tolower((int)code);
    }
    if (unicode_is_invisible(code) || is_in_range(code, combining_accents)) {
        return 0;
    }
    if (unicode_class(code) == CHARACTER_SPACE) {
        return ' ';
    }
    const unsigned char ascii = (unsigned char)unicode_to_ascii(code);
    if (isalnum(ascii)) {
        return (uint32_t)tolower(ascii);
    }
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        if (is_in_range(code, styles[i].codes)) {
            const char plain =
                styles[i].plain[(code - styles[i].codes.first) % strlen(styles[i].plain)];
            return plain != '.' ? (uint32_t)plain : code;
        }
    }
    return lower_greek_or_cyrillic(code);
}

void fold_name(const char *name, Text *out) {
    while (*name != '\0') {
        const uint32_t folded = unicode_fold(utf8_next(&name));
        if (folded != 0) {
            text_utf8(out, folded);
        }
    }
}

static bool contains(const char *text, const char *part, size_t length) {
    while ((text = strchr(text, part[0])) != NULL && strncmp(text, part, length) != 0) {
        text++;
    }
    return text != NULL;
}

bool name_has_words(const char *name, const char *folded_words) {
    if (folded_words[0] == '\0') {
        return true;
    }
    Text folded = {0};
    fold_name(name, &folded);
    bool has_all = true;
    for (const char *word = folded_words;
         has_all && *(word += strspn(word, WHITE_SPACE)) != '\0';) {
        const size_t length = strcspn(word, WHITE_SPACE);
        has_all = contains(text_string(&folded), word, length);
        word += length;
    }
    text_free(&folded);
    return has_all;
}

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

uint32_t utf8_next_grapheme(const char **text) {
    const uint32_t base = utf8_next(text);
    for (const char *rest = *text; base != 0 && is_combining_mark(utf8_next(&rest));) {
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

void utf8_sanitize(char *out, size_t size, const char *text) {
    size_t length = 0;
    /* Most text is plain ASCII, and needs no decoding. */
    while (*text >= ' ' && *text <= '~' && length + 1 < size) {
        out[length++] = *text++;
    }
    size_t grapheme = length > 0 ? length - 1 : 0; /* the start of the last grapheme */
    while (*text != '\0') {
        const uint32_t code = utf8_next(&text);
        char bytes[UTF8_MAX];
        const size_t count = utf8_encode(unicode_is_printable(code) ? code : ' ', bytes);
        if (!is_combining_mark(code)) {
            grapheme = length;
        }
        if (length + count >= size) {
            length = grapheme;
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
    char *grapheme = next; /* the start of the last grapheme */
    for (int32_t count = 0; text < end && count < EXCERPT_CHARACTERS; count++) {
        const uint32_t code = utf8_next(&text);
        grapheme = is_combining_mark(code) ? grapheme : next;
        next += utf8_encode(unicode_is_printable(code) ? code : ' ', next);
    }
    if (text < end) {
        next = is_combining_mark(utf8_next(&text)) ? grapheme : next;
        memcpy(next, "...", sizeof "...");
    }
    return out;
}

Excerpt excerpt(const char *text) {
    return excerpt_of(text, strlen(text));
}

/* Returns the greatest length, up to `max_bytes`, that does not split a character. */
static size_t fit_characters(const char *text, size_t max_bytes) {
    const size_t length = strnlen(text, max_bytes);
    /* Only the last character can cross the limit, and it starts within the last three bytes. */
    for (size_t back = 1; back < UTF8_MAX && back <= length; back++) {
        const char *next = text + length - back;
        utf8_next(&next);
        if (next > text + length) {
            return length - back;
        }
    }
    return length;
}

size_t utf8_fit(const char *text, size_t max_bytes) {
    size_t length = fit_characters(text, max_bytes);
    for (const char *next = text + length; length > 0 && is_combining_mark(utf8_next(&next));) {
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

int32_t utf8_count_graphemes(const char *text) {
    int32_t count = 0;
    for (; *text != '\0'; count++) {
        utf8_next_grapheme(&text);
    }
    return count;
}
