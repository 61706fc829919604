/* The daily board in words. */
#ifndef PLUSMINUS_MENU_DAILY_WORDS_H
#define PLUSMINUS_MENU_DAILY_WORDS_H

#include "app/app.h"
#include "plusminus/history/history.h"

/* As December 2026, and as 25 December. */
void daily_name_month(int32_t date, Text *out);
void daily_name_day(int32_t date, Text *out);
const char *daily_short_weekday(int32_t weekday);

/* How a day went, in sentences. `round` is that of a try under way, or 0. */
void daily_describe_record(const BoardRecord *record, int32_t round, Text *out);

/* As 7 h or 25 min. Returns when that will be out of date. */
Millis daily_time_left(Text *out);

/* For the front page: today's board, and the habit. */
Millis daily_describe_today(const App *app, Text *out);
Millis daily_describe_habit(const App *app, Text *out);

#endif
