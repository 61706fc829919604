/* Checks the wording of the messages and the man pages: one thing has one word, and the Portuguese
 * has none of the turns of phrase that a Brazilian would misread. */
#include "support/support.h"

#include "base/i18n.h"

#include <regex.h>

/* Matches whole words, in any locale: ASCII's punctuation and digits lie between these bounds. */
#define WORD(pattern) "(^|[ -@\n])(" pattern ")([ -@\n]|$)"

typedef struct {
    const char *pattern;
    const char *advice;
} Fault;

static const Fault portuguese_faults[] = {
    {WORD("células?"), "say casa"},
    {WORD("operador(es)?"), "say sinal"},
    {WORD("fileiras?"), "say linha"},
    {WORD("inimigos?|oponentes?"), "say adversário"},
    {WORD("espectador(es)?"), "say plateia"},
    {WORD("(n?este|outro|mesmo) servidor"), "say computador"},
    {WORD("danificad[oa]s?"), "say corrompido"},
    {WORD("algarismos?"), "say dígito"},
    {WORD("tabuleiro de análise"), "say tabuleiro de estudo"},
    {WORD("xadrez"), "say quadriculado"},
    {WORD("jog(ar|ando) com a máquina"), "say contra"},
    {WORD("exércitos? das (pretas|brancas)|troca(ndo)? as cores"), "it reads as being about race"},
    {WORD("(quem|onde você) para") "|(^|[.;]) *Esc para ", "the verb reads as the preposition"},
    {WORD("aperte (%s|[aeo]) para"), "a key's letter reads as a word; say a tecla"},
    {WORD("resultado de 0 a"), "say entre 0 e"},
};

static bool matches(const char *text, const char *pattern) {
    regex_t regex;
    ck_assert_int_eq(regcomp(&regex, pattern, REG_EXTENDED | REG_ICASE | REG_NOSUB), 0);
    const bool is_found = regexec(&regex, text, 0, NULL, 0) == 0;
    regfree(&regex);
    return is_found;
}

static const Translation *catalogue(void) {
    const Language *portuguese = &languages[word_index(language_choices, "pt_BR") - 1];
    ck_assert_str_eq(portuguese->code, "pt_BR");
    return portuguese->texts;
}

static void check_wording(const char *text, const Fault *fault) {
    ck_assert_msg(!matches(text, fault->pattern), "%s: %s", fault->advice, text);
}

TEST_LOOP(the_portuguese_messages_avoid_known_faults, COUNT_OF(portuguese_faults)) {
    for (const Translation *entry = catalogue(); entry->english != NULL; entry++) {
        check_wording(entry->translated, &portuguese_faults[_i]);
    }
}

TEST(pontos_is_only_the_score) {
    for (const Translation *entry = catalogue(); entry->english != NULL; entry++) {
        ck_assert_msg(!matches(entry->translated, WORD("pontos?")) ||
                          matches(entry->english, "point|scor|costs you|gave nothing away"),
                      "%s", entry->translated);
    }
}

TEST_LOOP(the_help_fits_80_columns_in_every_language, 3) {
    static const char *const programs[] = {"tabuleiro", "logica-chinesa", "mais-ou-menos"};
    for (const Language *language = languages; language->code != NULL; language++) {
        char *rest = run("%s --lang=%s --ascii --help", programs[_i], language->code).out;
        ASSERT_HAS(rest, "--lang");
        for (const char *line; (line = next_field(&rest, '\n')) != NULL;) {
            ck_assert_msg(strlen(line) <= 80, "%s", line);
        }
    }
}

TEST(a_card_keeps_each_count_beside_its_label) {
    Terminal *terminal = start("logica-chinesa -0 --black=human --white=machine --lang=pt_BR");
    TYPE(terminal, ":d3 resign\r", "derrotas:\u00a01,");
    EXPECT(terminal, "empates:\u00a00.");
}
