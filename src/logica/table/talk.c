#include "logica/table/talk.h"

#include "base/utf8.h"

#include <assert.h>

Remark *talk_add(Talk *talk, Voice voice, const char *name, const char *text) {
    Remark *remark = &talk->ring[talk->count++ % REMARKS_KEPT];
    *remark = (Remark){.voice = voice};
    utf8_clean(remark->name, sizeof remark->name, name);
    utf8_clean(remark->text, sizeof remark->text, text);
    const char *end = remark->text;
    for (int32_t i = 0; i < REMARK_CHARACTERS && *end != '\0'; i++) {
        utf8_next(&end);
    }
    remark->text[end - remark->text] = '\0';
    return remark;
}

const Remark *talk_remark(const Talk *talk, int64_t number) {
    assert(number >= talk_oldest(talk) && number < talk->count);
    return &talk->ring[number % REMARKS_KEPT];
}

bool pace_allows(Pace pace, Millis *busy_until, Millis now) {
    const Millis after = max64(*busy_until, now) + pace.interval;
    if (after - now > pace.burst * pace.interval) {
        return false;
    }
    *busy_until = after;
    return true;
}
