/* What a visitor may be called, and which names are too much alike. */
#include "game/visitor.h"

#include "base/i18n.h"
#include "base/text.h"
#include "base/utf8.h"

#include <ctype.h>
#include <string.h>

enum { EXTENDED_FIRST = 0x100, EXTENDED_END = 0x180 };

/* Latin Extended-A, without its accents. */
static const char extended[] = "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkklllllll"
                               "lllnnnnnnnnnoooooooorrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs";
_Static_assert(sizeof extended == EXTENDED_END - EXTENDED_FIRST + 1, "a letter for each");

/* Cyrillic and Greek letters, each followed by the Latin one that it, or its capital, looks like.
 */
static const char lookalikes[] = "аaвbсcеeнhіiјjкkмmоoрpѕsтtхxуy"
                                 "αaβbεeζzηhιiκkμmΝnνvοoρpτtχxυy";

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
    const char ascii = utf8_to_ascii(code);
    if (isalpha((unsigned char)ascii) || code == (uint32_t)ascii) {
        return (uint32_t)tolower((unsigned char)ascii);
    }
    if (code >= EXTENDED_FIRST && code < EXTENDED_END) {
        return (uint32_t)extended[code - EXTENDED_FIRST];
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

uint64_t visitor_name_key(const char *name) {
    char plain[VISITOR_NAME * UTF8_MAX] = {0};
    size_t length = 0;
    while (*name != '\0' && length + UTF8_MAX < sizeof plain) {
        const uint32_t code = utf8_next(&name);
        if (!is_unseen(code)) {
            length += utf8_encode(plain_letter(code), plain + length);
        }
    }
    return string_hash(plain);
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
    const uint32_t first = first_seen(name);
    return (first != '~' && first != '?') || fail(error, _("A name cannot start with ~ or ?."));
}
