/* What the referee and its clients agree on about a race. docs/races.md describes the messages. */
#ifndef CLUB_RACE_H
#define CLUB_RACE_H

#include "club/protocol.h"

enum { MIN_RACERS = 2, MAX_RACERS = 40, WALK_SIZE = 256 };
enum { MAX_RACE_MINUTES = 60, MAX_COUNTDOWN_SECONDS = 10 };

/* Times are measured as finely as they are shown, so two that look equal are a dead heat. */
enum { HUNDREDTH = SECOND / 100 };

typedef enum { RACE_OPEN, RACE_COUNTDOWN, RACE_RUNNING, RACE_OVER } RaceStage;

/* The keywords for RaceStage, followed by NULL. */
extern const char *const race_stage_words[];

/* What the organiser chooses. */
typedef struct {
    const GameType *type;
    int32_t course; /* an index into RaceRules.courses */
    Millis limit;
    Millis countdown;
} RaceSettings;

/* These functions write and parse the fields GAME COURSE LIMIT COUNTDOWN. Settings that are not
 * valid mark the line as bad. */
void race_settings_format(const RaceSettings *settings, Text *out);
RaceSettings race_settings_parse(Message *line, const GameType *const *types);

/* A racer's moves, with a space before each. */
typedef struct {
    char text[WALK_SIZE];
} Moves;

/* Returns false if the session has too many moves. */
bool moves_of_session(const Session *session, Moves *moves);
int32_t moves_count(const Moves *moves);
bool moves_start_with(const Moves *moves, const Moves *first);

/* Starts a session, and plays the moves in it. On failure there is nothing to free. */
bool moves_replay(const Moves *moves, const GameType *type, const void *setup, Session *session);

typedef struct {
    char name[PLAYER_NAME_SIZE];
    bool has_finished;
    RaceScore score;
    Millis time; /* from the start to their last step */
    Moves moves;
} Racer;

/* Orders racers as in the results: by points, and then by time. Returns 0 for a dead heat. */
int racer_compare(const Racer *one, const Racer *other);

/* Sorts as qsort() does, but racers who are level keep their order. */
void racers_sort(void *racers, int32_t count, size_t size,
                 int (*compare)(const void *one, const void *other));

#endif
