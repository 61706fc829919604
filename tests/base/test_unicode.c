/* Folding names, classifying characters, and truncating text that has combining marks. */
#include "base/unicode.h"
#include "support/support.h"

#define JOSE "Jose\u0301" /* with a combining acute accent */

static bool is_found(const char *name, const char *words) {
    Text folded = {0};
    fold_name(words, &folded);
    return name_has_words(name, text_string(&folded));
}

TEST(a_name_is_found_without_its_case_accents_or_invisible_characters) {
    ck_assert(is_found("Dvořák Antonín", "antonin dvorak"));
    ck_assert(is_found("Dvorak", "DVOŘÁK"));
    ck_assert(is_found("Jose\u0301 Mu\u00adller", "josé müller"));
    ck_assert(is_found("Ｔａｋａｎａｓｈｉ\u3000Yusuke", "yusuke\u00a0taka"));
    ck_assert(is_found("Odyssey²", "odyssey2"));
    ck_assert(is_found("ИВАН", "иван"));
    ck_assert(!is_found("Вова", "bob"));
    ck_assert(!is_found("Dvořák Antonín", "dvorak josef"));
}

TEST(characters_that_could_disturb_a_terminal_are_not_printable) {
    static const uint32_t unsafe[] = {0x1b, 0x7f, 0x9b, 0x200b, 0x2028, 0x202e, 0x2066, 0xfeff};
    static const uint32_t safe[] = {' ', '~', 0xa0, 0xad, 0x301, 0x2010, 0xfe0f, 0x1f600};
    for (size_t i = 0; i < COUNT_OF(unsafe); i++) {
        ck_assert(!unicode_is_printable(unsafe[i]));
        ck_assert(unicode_is_printable(safe[i]));
    }
}

TEST(truncation_never_separates_a_letter_from_its_mark) {
    char out[sizeof JOSE];
    for (size_t size = sizeof "Jose"; size < sizeof out; size++) {
        string_copy(out, size, JOSE);
        ck_assert_str_eq(out, "Jos");
        utf8_sanitize(out, size, JOSE);
        ck_assert_str_eq(out, "Jos");
    }
    string_copy(out, sizeof out, JOSE "!");
    ck_assert_str_eq(out, JOSE);
    utf8_sanitize(out, sizeof out, JOSE "!");
    ck_assert_str_eq(out, JOSE);
    ck_assert_str_eq(excerpt("123456789012345678901234567890123456" JOSE).text,
                     "123456789012345678901234567890123456Jos...");
}

TEST(a_mark_takes_no_room_in_a_column) {
    Text row = {0};
    text_padded(&row, JOSE, 6);
    ck_assert_str_eq(row.data, JOSE "  ");
    text_free(&row);
}
