/* What a visitor may be called, and which names are too much alike. */
#include "game/visitor.h"

#include "base/i18n.h"
#include "base/text.h"
#include "base/utf8.h"

#include <ctype.h>

/* Cyrillic and Greek letters, each followed by the Latin one that it looks like. */
static const char lookalikes[] = "аaАaВbсcСcеeЕeНhіiІiјjЈjКkМmоoОoрpРpѕsЅsТtхxХxуyУy"
                                 "ΑaΒbΕeΖzΗhΙiΚkΜmΝnοoΟoΡpΤtνvΧxΥy";

static bool is_unseen(uint32_t code) {
    const bool is_space = code == ' ' || code == 0xa0 || code == 0xad || code == 0x3000 ||
                          (code >= 0x2000 && code <= 0x200a) || (code >= 0x205f && code <= 0x2064);
    const bool is_mark = (code >= 0x300 && code <= 0x36f) || (code >= 0xfe00 && code <= 0xfe0f);
    return is_space || is_mark;
}

static uint32_t plain_letter(uint32_t code) {
    const char ascii = utf8_to_ascii(code);
    if (isalpha((unsigned char)ascii) || code == (uint32_t)ascii) {
        return (uint32_t)tolower((unsigned char)ascii);
    }
    for (const char *pair = lookalikes; *pair != '\0';) {
        const uint32_t foreign = utf8_next(&pair);
        const uint32_t latin = utf8_next(&pair);
        if (foreign == code) {
            return latin;
        }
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
    string_copy(name, VISITOR_NAME, trim(clean));
    trim(name);
    if (visitor_name_key(name) == visitor_name_key("")) {
        return fail(error, _("A name cannot be empty."));
    }
    return (name[0] != '~' && name[0] != '?') || fail(error, _("A name cannot start with ~ or ?."));
}
