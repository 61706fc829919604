/* Folding names, and telling which characters are seen. */
#include "base/unicode.h"
#include "support/support.h"

TEST(a_name_is_found_without_its_case_accents_or_invisible_characters) {
    ck_assert(name_has_words("Dvořák Antonín", "antonin dvorak"));
    ck_assert(name_has_words("Dvorak", "DVOŘÁK"));
    ck_assert(name_has_words("Jose\u0301 Mu\u00adller", "josé müller"));
    ck_assert(name_has_words("Ｔａｋａｎａｓｈｉ\u3000Yusuke", "yusuke\u00a0taka"));
    ck_assert(name_has_words("ИВАН", "иван"));
    ck_assert(!name_has_words("Вова", "bob"));
    ck_assert(!name_has_words("Dvořák Antonín", "dvorak josef"));
}

TEST(characters_that_could_disturb_a_terminal_are_not_printable) {
    static const uint32_t unsafe[] = {0x1b, 0x7f, 0x9b, 0x200b, 0x2028, 0x202e, 0x2066, 0xfeff};
    static const uint32_t safe[] = {' ', '~', 0xa0, 0xad, 0x301, 0x2010, 0xfe0f, 0x1f600};
    for (size_t i = 0; i < COUNT_OF(unsafe); i++) {
        ck_assert(!unicode_is_printable(unsafe[i]));
        ck_assert(unicode_is_printable(safe[i]));
    }
}
