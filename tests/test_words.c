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

static const Fault english_faults[] = {
    {WORD("cells?"), "say tile in +-, and square in Lógica Chinesa"},
    {WORD("operators?"), "say sign"},
    {WORD("the other player"), "say your opponent"},
    {WORD("colours swapped"), "say sides swapped"},
};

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

/* Checks each sentence of the pages that match `pages`. */
static void check_manual(const char *pages, const Fault *fault) {
    char *rest = run("cat \"$SOURCE\"/man/%s | tr '\\n.' ' \\n'", pages).out;
    ASSERT_HAS(rest, "Tabuleiro");
    for (const char *sentence; (sentence = next_field(&rest, '\n')) != NULL;) {
        check_wording(sentence, fault);
    }
}

TEST_LOOP(the_english_has_one_word_for_one_thing, COUNT_OF(english_faults)) {
    for (const Translation *entry = catalogue(); entry->english != NULL; entry++) {
        check_wording(entry->english, &english_faults[_i]);
    }
    check_manual("mais-ou-menos.6", &english_faults[_i]);
}

TEST_LOOP(the_portuguese_avoids_known_faults, COUNT_OF(portuguese_faults)) {
    for (const Translation *entry = catalogue(); entry->english != NULL; entry++) {
        check_wording(entry->translated, &portuguese_faults[_i]);
    }
    check_manual("pt_BR/*.6", &portuguese_faults[_i]);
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

#define ISO_DATE "[0-9]{4}[-.][0-9]{2}[-.][0-9]{2}"

TEST(no_portuguese_message_gives_a_date_year_first) {
    for (const Translation *entry = catalogue(); entry->english != NULL; entry++) {
        check_wording(entry->translated, &(Fault){ISO_DATE, "write 25/12/2026"});
    }
}

/* Lists show when a file was written, which set_time() does not move. */
#define ANY_MOMENT "[0-9]{2}/[0-9]{2}/[0-9]{4} [0-9]{2}:[0-9]{2}"

static const struct {
    const char *command;
    const char *keys;
    const char *awaited;
    const char *date;
} dated_screens[] = {
    {"mais-ou-menos --daily", "", "Rodada", "25/12/2026"},
    {"mais-ou-menos --daily", ":stop\r", "0/178 0%", "\\+- 25/12/2026 \\["},
    {"tabuleiro", ":calendar\r:3/12/2026\r", "Rodada", "03/12/2026"},
    {"tabuleiro", ":calendar\r:31/02/2026\r", "Digite um dia", "25/12/2026"},
    {"tabuleiro", ":daily\rrqy:unfinished\r", "+-: ", ANY_MOMENT ".*25/12/2026"},
    {"tabuleiro", ":study\r:finished\r", "desistência", ANY_MOMENT},
    {"tabuleiro", ":study\r:study board\r:f5\rq:your studies\r", "  f5", ANY_MOMENT},
    {"logica-chinesa --load=one.pgn", "", "Jogada", "09/03/2025"},
    {"logica-chinesa --load=two.pgn", "", "Eva", "09/03/2025.*04/2025"},
};

TEST_LOOP(a_portuguese_screen_gives_the_day_first, COUNT_OF(dated_screens)) {
    Text command = {0};
    write_file("one.pgn", "[Date \"2025.03.09\"]\n\n1. f5 d6 *\n\n");
    write_file("other.pgn", "[Date \"2025.04.??\"]\n[Black \"Eva\"]\n\n1. f5 f6 *\n");
    run("cat one.pgn other.pgn >two.pgn");
    set_time(TODAY);
    play_and_leave(TWO_PEOPLE "-0", ":f5 resign\r", "wins");
    text_printf(&command, "%s --lang=pt_BR", dated_screens[_i].command);
    Terminal *terminal = start(command.data);
    TYPE(terminal, dated_screens[_i].keys, dated_screens[_i].awaited);
    ck_assert(terminal_await_idle(terminal));
    const char *screen = terminal_screen(terminal);
    ck_assert_msg(matches(screen, dated_screens[_i].date) && !matches(screen, ISO_DATE), "%.3900s",
                  screen);
    text_free(&command);
}
