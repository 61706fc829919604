/* The filter that chooses which games of a base count: its flags, its description, and the file in
 * which it lasts from one run to the next. */
#ifndef LOGICA_ARCHIVE_FILTER_H
#define LOGICA_ARCHIVE_FILTER_H

#include "base/i18n.h"
#include "base/options.h"
#include "game/store.h"
#include "logica/records/record.h"

enum { FILTER_VERSION = 1 };

/* The colour that the filter's player had. */
typedef enum { AS_EITHER, AS_BLACK, AS_WHITE, AS_COUNT } PlayedAs;

static inline PlayedAs played_as(Side side) {
    return side == SIDE_BLACK ? AS_BLACK : AS_WHITE;
}

/* Both ends are included. {0} is any year, and also fits a game that has no date. */
typedef struct {
    int32_t first;
    int32_t last;
} Years;

/* {0} lets every game through. A name fits if it has all of the given words, ignoring their order,
 * letter case and accents. Words in double quotes must be the whole name. */
typedef struct {
    bool uses_own_games; /* in place of the base; the caller opens the one or the other */
    char player[RECORD_TEXT];
    int32_t as; /* a PlayedAs */
    Years years;
    char event[RECORD_TEXT];
    bool skips_online;
    bool skips_programs;
} GameFilter;

extern const OptionType option_name_words, option_years;

/* The rows of an option table whose target has a GameFilter at `start`. */
/* clang-format off */
#define FILTER_OPTIONS(start) \
    {0, "own-games", NULL, N_("use your own games as the base"), OPTION_SWITCH, \
     .offset = (start) + offsetof(GameFilter, uses_own_games)}, \
    {0, "player", N_("NAME"), N_("count only this player's games in the base"), OPTION_CUSTOM, \
     .offset = (start) + offsetof(GameFilter, player), .type = &option_name_words}, \
    {0, "as", N_("SIDE"), N_("the colour that --player had"), OPTION_CHOICE, \
     .offset = (start) + offsetof(GameFilter, as), .low = AS_BLACK, .choices = side_names}, \
    {0, "years", N_("YEARS"), N_("count only these years, such as 2015-2025"), OPTION_CUSTOM, \
     .offset = (start) + offsetof(GameFilter, years), .type = &option_years}, \
    {0, "event", N_("NAME"), N_("count only the games of this event"), OPTION_CUSTOM, \
     .offset = (start) + offsetof(GameFilter, event), .type = &option_name_words}, \
    {0, "skip-online", NULL, N_("leave out the base's online games"), OPTION_SWITCH, \
     .offset = (start) + offsetof(GameFilter, skips_online)}, \
    {0, "skip-programs", NULL, N_("leave out the games that a program played"), OPTION_SWITCH, \
     .offset = (start) + offsetof(GameFilter, skips_programs)}
/* clang-format on */

/* Those rows alone, for a target that is a GameFilter. */
extern const Option filter_options[];

bool filter_equal(const GameFilter *a, const GameFilter *b);

static inline bool filter_is_on(const GameFilter *filter) {
    return !filter_equal(filter, &(GameFilter){0});
}

/* Appends a phrase such as "Ana as Black, 2015-2025, no programs". */
void filter_describe(const GameFilter *filter, Text *out);

/* Reads the stored filter, which is off if there is none. A damaged line is an error, but the other
 * lines still count. */
bool filter_load(const Store *store, GameFilter *filter, Error *error);

/* Replaces the stored filter, unless its file is of another kind or of a newer version. */
bool filter_store(const Store *store, const GameFilter *filter, Error *error);

#endif
