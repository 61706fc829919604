/* The Study menu, and its switch for the rule. */
#include "support/support.h"

static const char *after_choosing(const char *lines) {
    return run("printf 'study\\n%s\\n' | tabuleiro -s1", lines).out;
}

static const struct {
    const char *entry;
    const char *standard;
    const char *directional;
} ruled_entries[] = {
    {"the study board\\nf5 f6 e6 f4", "White plays f4 and captures 2", "f4xe4"},
    {"set up a position", "Lógica Chinesa. Black", "Lógica Chinesa Direcional. Black"},
    {"openings", "drill a named opening", "Openings, directional\n 1. Your repertoire\n 2. Drill"},
    {"openings\\nbalanced\\n1", "\nLógica Chinesa, ", "\nLógica Chinesa Direcional, "},
    {"endgame practice", "(4 to 20)", "(4 to 14)"},
};

TEST_LOOP(one_switch_sets_the_rule_of_every_entry_that_has_one, COUNT_OF(ruled_entries)) {
    Text lines = {0};
    const char *out = after_choosing(ruled_entries[_i].entry);
    ASSERT_HAS(out, ruled_entries[_i].standard);
    ASSERT_LACKS(out, ruled_entries[_i].directional);
    text_printf(&lines, "directional\\n%s", ruled_entries[_i].entry);
    out = after_choosing(lines.data);
    ASSERT_HAS(out, ruled_entries[_i].directional);
    ASSERT_LACKS(out, ruled_entries[_i].standard);
    text_free(&lines);
}

TEST(the_switch_goes_both_ways_and_marks_the_entries_that_it_changes) {
    const char *out = after_choosing("rule\\nrule");
    ck_assert_int_eq(count_of(out, "Directional rule: no\n"), 2);
    ck_assert_int_eq(count_of(out, "Directional rule: yes\n"), 1);
    ck_assert_int_eq(count_of(out, ": directional\n"), 5);
    Terminal *terminal = start("tabuleiro");
    TYPE(terminal, ":study\r\033[Af:the study board\r", "Study, directional");
}
