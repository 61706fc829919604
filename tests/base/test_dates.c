/* Dates as people read and type them. */
#include "support/support.h"

#include "base/i18n.h"

static void speak(const char *code) {
    i18n_select(word_index(language_choices, code));
}

TEST(a_date_is_shown_in_the_form_of_the_language) {
    static const struct {
        int32_t date;
        const char *english;
        const char *portuguese;
    } dates[] = {{20261229, "2026-12-29", "29/12/2026"},
                 {20270102, "2027-01-02", "02/01/2027"},
                 {20250300, "2025-03", "03/2025"},
                 {20250000, "2025", "2025"}};
    for (size_t i = 0; i < COUNT_OF(dates); i++) {
        speak("en");
        const DateText english = date_text(dates[i].date);
        speak("pt_BR");
        const DateText portuguese = date_text(dates[i].date);
        ck_assert_str_eq(english.text, dates[i].english);
        ck_assert_str_eq(portuguese.text, dates[i].portuguese);
    }
}

TEST(only_people_get_the_form_of_the_language) {
    const int64_t moment = INT64_C(1798219800) * SECOND * NANOSECONDS_PER_MILLISECOND;
    char text[TIMESTAMP_SIZE];
    int32_t date;
    speak("pt_BR");
    setenv("TZ", "<-03>3", 1);
    const DateText shown = timestamp_text(moment);
    ck_assert_str_eq(shown.text, "25/12/2026 14:30");
    ck_assert_str_eq(timestamp_format(moment, text), "2026-12-25 14:30");
    ck_assert_str_eq(date_format(20261225, text), "2026-12-25");
    ck_assert(!date_parse("25/12/2026", &date));
}

TEST_LOOP(a_date_may_be_typed_in_the_form_of_any_language, 2) {
    static const char *const good[] = {"2027-02-01", "01/02/2027", "1/2/2027", "2027-2-1"};
    static const char *const bad[] = {
        "",           "01/02",      "01/02/",     "01/02/27",   "01/02/20277", "29/02/2027",
        "02/13/2027", "00/02/2027", "/02/2027",   "1//2027",    "001/02/2027", "01-02-2027",
        "2027/02/01", "2027-02",    "01/02/0000", "1/2/2027 x", "-1/02/2027"};
    int32_t date;
    speak(_i == 0 ? "en" : "pt_BR");
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        date = 0;
        ck_assert_msg(date_parse_typed(good[i], &date) && date == 20270201, "%s", good[i]);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        ck_assert_msg(!date_parse_typed(bad[i], &date) && date == 20270201, "%s", bad[i]);
    }
}

TEST(a_shared_date_opens_its_board_and_is_saved_in_the_one_form) {
    Terminal *terminal = start("mais-ou-menos --lang=pt_BR --daily=25/12/2026");
    TYPE(terminal, "r", "Rodada: 2");
    await_save("--daily=2026-12-25");
}
