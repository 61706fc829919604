#include "club/names.h"

#include "base/files.h"
#include "base/i18n.h"
#include "base/rng.h"
#include "base/text.h"
#include "base/unicode.h"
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

/* Cyrillic, Greek and phonetic letters, each followed by the Latin one that it, or its capital,
 * looks like. */
static const char lookalikes[] = "аaвbсcеeнhіiјjкkмmоoрpѕsтtхxуy"
                                 "αaβbεeζzηhιiκkμmΝnνvοoρpτtχxυy"
                                 "ʙbꜰfɢgɡgʜhɪiʟlɴnʀrꜱsʏy";

/* Folds a character, and then maps it to the Latin letter that it could be mistaken for. Returns 0
 * for a character that leaves no mark, spaces included. */
static uint32_t skeleton_of(uint32_t code) {
    const uint32_t folded = unicode_fold(code);
    for (const char *pair = lookalikes; *pair != '\0';) {
        const uint32_t foreign = utf8_next(&pair);
        const uint32_t latin = utf8_next(&pair);
        if (foreign == code || foreign == folded) {
            return latin;
        }
    }
    return folded == ' ' ? 0 : folded;
}

static void add_skeleton(const char *name, Text *out) {
    while (*name != '\0') {
        const uint32_t code = skeleton_of(utf8_next(&name));
        if (code != 0) {
            text_utf8(out, code);
        }
    }
}

int64_t visitor_name_key(const char *name) {
    Text skeleton = {0};
    add_skeleton(name, &skeleton);
    const int64_t key = (int64_t)(string_hash(text_string(&skeleton)) >> 1);
    text_free(&skeleton);
    return key;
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
    Text skeleton = {0};
    add_skeleton(name, &skeleton);
    const char first = text_string(&skeleton)[0];
    text_free(&skeleton);
    if (first == '\0') {
        return fail(error, _("A name cannot be empty."));
    }
    return (first != '~' && first != '?') || fail(error, _("A name cannot start with ~ or ?."));
}
