#include "club/names.h"

#include "base/files.h"
#include "base/i18n.h"
#include "base/rng.h"
#include "base/text.h"
#include "base/utf8.h"

#include <ctype.h>
#include <string.h>

enum { CODE_LENGTH = VISITOR_CODE - 1, OLD_CODE_LENGTH = 6 };

/* Without the letters that pass for digits. */
static const char code_alphabet[] = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";

void visitor_invent_code(char code[VISITOR_CODE]) {
    const size_t letters = strlen(code_alphabet);
    uint64_t bits = rng_entropy();
    for (size_t i = 0; i < CODE_LENGTH; i++, bits /= letters) {
        code[i] = code_alphabet[bits % letters];
    }
    code[CODE_LENGTH] = '\0';
}

bool visitor_parse_code(const char *typed, char code[VISITOR_CODE]) {
    size_t length = 0;
    for (; *typed != '\0' && (length < CODE_LENGTH || isspace((unsigned char)*typed)); typed++) {
        if (!isspace((unsigned char)*typed)) {
            code[length++] = (char)toupper((unsigned char)*typed);
        }
    }
    code[length] = '\0';
    return *typed == '\0' && strspn(code, code_alphabet) == length &&
           (length == CODE_LENGTH || length == OLD_CODE_LENGTH);
}

/* Blocks of Unicode that hold Latin letters and digits with accents, or in another style. `plain`
 * has the plain form of each, or a dot for none, and repeats if the block is longer. */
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
    {{0x249c, 0x24e9}, SMALL_LETTERS},            /* in parentheses and circles */
    {{0x1d400, 0x1d6a3}, SMALL_LETTERS},          /* bold, italic, script and so on */
    {{0x1d7ce, 0x1d7ff}, DIGITS},                 /* the digits of those */
    {{0x1f110, 0x1f189}, SMALL_LETTERS "......"}, /* in squares */
    {{0x1f1e6, 0x1f1ff}, SMALL_LETTERS},
};

/* Cyrillic, Greek and phonetic letters, each followed by the Latin one that it, or its capital,
 * looks like. */
static const char lookalikes[] = "аaвbсcеeнhіiјjкkмmоoрpѕsтtхxуy"
                                 "αaβbεeζzηhιiκkμmΝnνvοoρpτtχxυy"
                                 "ʙbꜰfɢgɡgʜhɪiʟlɴnʀrꜱsʏy";

/* Spaces, fillers, and marks that stand on another letter. */
static bool is_unseen(uint32_t code) {
    static const CodeRange unseen[] = {
        {' ', ' '},       {0xa0, 0xa0},     {0xad, 0xad},     {0x300, 0x36f},   {0x115f, 0x1160},
        {0x1680, 0x1680}, {0x2000, 0x200a}, {0x202f, 0x202f}, {0x205f, 0x2064}, {0x2800, 0x2800},
        {0x3000, 0x3000}, {0x3164, 0x3164}, {0xfe00, 0xfe0f}, {0xffa0, 0xffa0}};
    return code_is_in(code, unseen, COUNT_OF(unseen));
}

/* Not towlower(), since a name's key must not depend on anyone's locale. */
static uint32_t small_letter(uint32_t code) {
    static const struct {
        CodeRange capitals;
        uint32_t first_small;
    } alphabets[] = {{{U'Α', U'Ω'}, U'α'}, {{U'А', U'Я'}, U'а'}, {{U'Ѐ', U'Џ'}, U'ѐ'}};
    for (size_t i = 0; i < COUNT_OF(alphabets); i++) {
        if (code_is_in(code, &alphabets[i].capitals, 1)) {
            return alphabets[i].first_small + code - alphabets[i].capitals.first;
        }
    }
    return code;
}

static uint32_t plain_letter(uint32_t code) {
    static const CodeRange full_width = {0xff01, 0xff5e};
    if (code_is_in(code, &full_width, 1)) {
        code -= full_width.first - '!';
    }
    const char ascii = utf8_to_ascii(code);
    if (isalpha((unsigned char)ascii) || code == (uint32_t)ascii) {
        return (uint32_t)tolower((unsigned char)ascii);
    }
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        if (code_is_in(code, &styles[i].codes, 1)) {
            const char plain =
                styles[i].plain[(code - styles[i].codes.first) % strlen(styles[i].plain)];
            return plain != '.' ? (uint32_t)plain : code;
        }
    }
    const uint32_t small = small_letter(code);
    for (const char *pair = lookalikes; *pair != '\0';) {
        const uint32_t foreign = utf8_next(&pair);
        const uint32_t latin = utf8_next(&pair);
        if (foreign == code || foreign == small) {
            return latin;
        }
    }
    return small;
}

static uint32_t first_seen(const char *name) {
    uint32_t code = ' ';
    while (*name != '\0' && is_unseen(code)) {
        code = utf8_next(&name);
    }
    return code;
}

int64_t visitor_name_key(const char *name) {
    char plain[VISITOR_NAME * UTF8_MAX] = {0};
    size_t length = 0;
    while (*name != '\0' && length + UTF8_MAX < sizeof plain) {
        const uint32_t code = utf8_next(&name);
        if (!is_unseen(code)) {
            length += utf8_encode(plain_letter(code), plain + length);
        }
    }
    return (int64_t)(string_hash(plain) >> 1);
}

/* A table shows ~LOGIN for a user of the host, and the scores have ? for one who was removed. */
bool visitor_clean_name(const char *typed, char name[VISITOR_NAME], Error *error) {
    char clean[PATH_SIZE];
    utf8_clean(clean, sizeof clean, typed);
    const char *whole = trim(clean);
    string_copy(name, VISITOR_NAME, whole);
    if (strlen(whole) >= VISITOR_NAME) {
        return fail(error, _("That name is too long: there is room for '%s'."), trim(name));
    }
    if (visitor_name_key(name) == visitor_name_key("")) {
        return fail(error, _("A name cannot be empty."));
    }
    const uint32_t first = plain_letter(first_seen(name));
    return (first != '~' && first != '?') || fail(error, _("A name cannot start with ~ or ?."));
}
