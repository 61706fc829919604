/* Helpers for tests that check which games a text is read as. */
#ifndef TESTS_LOGICA_RECORDS_READING_H
#define TESTS_LOGICA_RECORDS_READING_H

#include "support/support.h"

#include "logica/records/records.h"

#include <fnmatch.h>

#define WIPEOUT "e6f4e3f6g5d6e7f5c5"
#define LONG_GAME "f5f6c4e3d3g5h5c3e6h4h3e7e2d2d8b5b3f1d1c2c1"
#define AFTER_F5 "---------------------------OX------XXX--------------------------"

/* Describes what `text` is read as. A good game gives its transcript, and a bad one `!` and its
 * fault, with ` | ` between games. Each warning follows, after a `~`. */
static inline const char *games_in(const char *text) {
    static Record record;
    Text out = {0};
    Source source;
    Error error;
    source_from_memory(&source, text, strlen(text));
    RecordReader *reader = records_open(&source, (RecordHints){0});
    for (RecordStatus result; (result = records_next(reader, &record, &error)) != RECORD_END;) {
        text_add(&out, out.length > 0 ? " | " : "");
        if (result != RECORD_GOOD) {
            text_printf(&out, "!%s", error.text);
        } else {
            record_export(&record, EXPORT_TRANSCRIPT, &out, NULL, NULL);
            text_truncate(&out, strlen(trim(out.data)));
        }
    }
    while (records_next_warning(reader, &error)) {
        text_printf(&out, " ~%s", error.text);
    }
    records_close(reader);
    return text_string(&out);
}

typedef struct {
    const char *text;
    const char *games; /* a shell pattern for the result of games_in() */
} Case;

static inline void check_cases(const Case *cases, size_t count) {
    Text wrong = {0};
    for (size_t i = 0; i < count; i++) {
        const char *games = games_in(cases[i].text);
        if (fnmatch(cases[i].games, games, 0) != 0) {
            text_printf(&wrong, "\n%.300s\ngave: %s\n not: %s\n", cases[i].text, games,
                        cases[i].games);
        }
    }
    ck_assert_msg(wrong.length == 0, "%.3500s", wrong.data);
}

#define CHECK_CASES(cases) check_cases(cases, COUNT_OF(cases));

/* Exports every game of `text` in `format`. The games must all be good. */
static inline const char *convert(const char *text, const char *format) {
    write_file("game", text);
    const Run result = run("logica-chinesa --replay game --export %s", format);
    ck_assert_msg(result.status == 0, "%s", result.err);
    return result.out;
}

#endif
