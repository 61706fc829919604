/* The results of the daily board, and the streak of days on which it was played. */
#ifndef PLUSMINUS_PLAY_DAILY_H
#define PLUSMINUS_PLAY_DAILY_H

#include "app/ranking.h"
#include "plusminus/play/progress.h"

/* The daily board is both a preset and an entry of the front page. */
#define DAILY_NAME N_("The daily board")
#define DAILY_NOTE N_("One board of +- a day, the same for everyone. It can always be cleared.")

/* Records the try at a daily board that is in play. In a kiosk, it also enters a finished first try
 * in the day's ranking. */
bool daily_save_try(const App *app, const Play *play, Error *error);

/* A kiosk's rankings of first tries, for today and yesterday. */
extern const RankingType daily_rankings[];

/* How many days in a row the player has played that day's board. A streak lasts until a whole day
 * is missed. */
int32_t daily_streak(const History *history, ZonedDate today);

/* Sets the streak in each row of the score table that is for the daily board. */
void daily_count_streaks(const App *app, Scores *scores);

/* The best try at a day's board. */
TryResult daily_best(const History *history, int32_t date);

/* Adds sentences on how a day's board went. `round` is that of an unfinished try, or 0. */
void daily_describe_day(const History *history, int32_t date, int32_t round, Text *out);

/* Adds the line that a player shares after the daily board. It names no try if `try_number` is 0.
 * Its bars are ASCII unless `with_blocks` is set. */
void daily_share_line(const Session *session, int32_t try_number, bool with_blocks, Text *out);

/* Adds the time until the next board, as "7 h". This and the next two functions return the time at
 * which their words go out of date. */
Millis daily_time_left(Text *out);

/* Adds today's grade and result. */
Millis daily_describe_today(App *app, Text *out);

/* Adds the streak, and the time until the next board. */
Millis daily_describe_streak(App *app, Text *out);

#endif
