/* Each game is a rating period for its two players, and each day that passes is an empty one. */
#include "game/ladder.h"

#include "base/date.h"
#include "base/files.h"
#include "base/i18n.h"
#include "base/rng.h"
#include "game/ledger.h"
#include "ladder_digest.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 64, LINES_WORTH_A_DIGEST = 2000 };

static const Ledger ledger = {"tabuleiro-ladder", LADDER_VERSION, N_("not a ladder")};

typedef enum {
    COLUMN_DATE,
    COLUMN_FIRST,
    COLUMN_SECOND,
    COLUMN_OUTCOME,
    COLUMN_NAME,
    COLUMN_COUNT
} Column;

/* For the first player. */
static const char *const outcome_words[] = {
    [OUTCOME_WIN] = "1-0", [OUTCOME_LOSS] = "0-1", [OUTCOME_DRAW] = "1/2", NULL};

static Outcome opposite(Outcome outcome) {
    if (outcome == OUTCOME_DRAW) {
        return outcome;
    }
    return outcome == OUTCOME_WIN ? OUTCOME_LOSS : OUTCOME_WIN;
}

/* In UTC, so that visitors in different zones see the same ratings. */
static int32_t ladder_day(void) {
    return date_today_at(0);
}

static const char *path_of(LadderPlace place, Path *path) {
    return path_format(path, "%s/ladder-%s", place.club, place.name);
}

bool meeting_is_rated(const Meeting *meeting) {
    const int64_t first = meeting->players[0].member;
    const int64_t second = meeting->players[1].member;
    return first != NO_MEMBER && second != NO_MEMBER && first != second;
}

bool ladder_add(LadderPlace place, const Meeting *meeting, Outcome outcome, Error *error) {
    const MeetingName name = meeting_name(meeting);
    char date[DATE_TEXT];
    Text line = {0};
    Path path;
    bool is_new;
    text_printf(&line, "%s\t%" PRId64 "\t%" PRId64 "\t%s\t%s\n", date_format(ladder_day(), date),
                meeting->players[0].member, meeting->players[1].member,
                outcome_words[meeting->side == 0 ? outcome : opposite(outcome)], name.text);
    const bool added =
        ledger_add_once(&ledger, path_of(place, &path), line.data, name.text, &is_new, error);
    text_free(&line);
    return added;
}

/* A ladder as it is being read. */
typedef struct {
    Ladder *ladder;
    size_t capacity;
    uint32_t *index; /* a hash table with twice that many places, of rungs' numbers from 1 */
    MeetingName asked_about;
    char date[DATE_TEXT]; /* of the line before, which most lines share */
    int32_t day;
    Lines read;
    Lines digested;    /* the rungs began as they stood after these */
    bool digest_fails; /* it is of other lines, or has swallowed the game that was asked about */
} Replay;

static uint32_t *place_of(const Replay *replay, int64_t member) {
    for (size_t at = (size_t)rng_mix((uint64_t)member);; at++) {
        uint32_t *place = &replay->index[at & (2 * replay->capacity - 1)];
        if (*place == 0 || replay->ladder->rungs[*place - 1].member == member) {
            return place;
        }
    }
}

static void make_room_for_two(Replay *replay) {
    Ladder *ladder = replay->ladder;
    if (ladder->count + 2 <= replay->capacity) {
        return;
    }
    replay->capacity = FIRST_CAPACITY;
    while (replay->capacity < ladder->count + 2) {
        replay->capacity *= 2;
    }
    ladder->rungs = reallocate(ladder->rungs, replay->capacity, sizeof(Rung));
    free(replay->index);
    replay->index = allocate(2 * replay->capacity, sizeof *replay->index);
    for (size_t i = 0; i < ladder->count; i++) {
        *place_of(replay, ladder->rungs[i].member) = (uint32_t)i + 1;
    }
}

static void rest_until(Rung *rung, int32_t day) {
    if (day > rung->last_day) {
        rung->glicko = glicko_after_rest(rung->glicko, day - rung->last_day);
        rung->last_day = day;
    }
}

static Rung *rung_on_the_day(Replay *replay, int64_t member) {
    Ladder *ladder = replay->ladder;
    uint32_t *place = place_of(replay, member);
    if (*place == 0) {
        ladder->rungs[ladder->count++] =
            (Rung){.member = member, .glicko = GLICKO_UNRATED, .last_day = replay->day};
        *place = (uint32_t)ladder->count;
    }
    Rung *rung = &ladder->rungs[*place - 1];
    rest_until(rung, replay->day);
    return rung;
}

static void count_game(Rung *rung, Glicko opponent, Outcome outcome, bool is_asked_about) {
    static const double scores[] = {[OUTCOME_WIN] = 1, [OUTCOME_LOSS] = 0, [OUTCOME_DRAW] = 0.5};
    const Glicko after =
        glicko_after_games(rung->glicko, &(GlickoGame){opponent, scores[outcome]}, 1);
    if (is_asked_about) {
        rung->change = after.rating - rung->glicko.rating;
    }
    rung->glicko = after;
    rung->outcomes[outcome]++;
}

static bool take_date(Replay *replay, const char *text) {
    int32_t date;
    if (replay->day != 0 && strcmp(text, replay->date) == 0) {
        return true;
    }
    if (!date_parse(text, &date)) {
        return false;
    }
    string_copy(replay->date, sizeof replay->date, text);
    replay->day = date_ordinal(date);
    return true;
}

static bool rate_line(Replay *replay, char *line) {
    char *columns[COLUMN_COUNT];
    int64_t members[2];
    if (!ledger_split(line, columns, COLUMN_COUNT)) {
        return false;
    }
    const int32_t outcome = word_index(outcome_words, columns[COLUMN_OUTCOME]);
    if (outcome < 0 || strchr(columns[COLUMN_NAME], '-') == NULL ||
        !parse_int64(columns[COLUMN_FIRST], 1, INT64_MAX, &members[0]) ||
        !parse_int64(columns[COLUMN_SECOND], 1, INT64_MAX, &members[1]) ||
        members[0] == members[1] || !take_date(replay, columns[COLUMN_DATE])) {
        return false;
    }
    make_room_for_two(replay);
    Rung *first = rung_on_the_day(replay, members[0]);
    Rung *second = rung_on_the_day(replay, members[1]);
    const Glicko first_before = first->glicko;
    const bool is_asked_about = strcmp(columns[COLUMN_NAME], replay->asked_about.text) == 0;
    count_game(first, second->glicko, (Outcome)outcome, is_asked_about);
    count_game(second, first_before, opposite((Outcome)outcome), is_asked_about);
    return true;
}

static bool take_line(char *line, void *context) {
    Replay *replay = context;
    lines_add(&replay->read, line);
    if (replay->read.count > replay->digested.count) {
        return rate_line(replay, line);
    }
    const char *asked_about = replay->asked_about.text;
    const bool is_last = replay->read.count == replay->digested.count;
    if ((asked_about[0] != '\0' && strstr(line, asked_about) != NULL) ||
        (is_last && replay->read.hash != replay->digested.hash)) {
        replay->digest_fails = true;
    }
    return true;
}

static int highest_first(const void *left, const void *right) {
    const Rung *a = left;
    const Rung *b = right;
    if (a->glicko.rating != b->glicko.rating) {
        return a->glicko.rating > b->glicko.rating ? -1 : 1;
    }
    return a->member < b->member ? -1 : 1;
}

static void finish(Replay *replay) {
    Ladder *ladder = replay->ladder;
    const int32_t today = date_ordinal(ladder_day());
    free(replay->index);
    for (size_t i = 0; i < ladder->count; i++) {
        rest_until(&ladder->rungs[i], today);
    }
    if (ladder->count > 0) {
        qsort(ladder->rungs, ladder->count, sizeof(Rung), highest_first);
    }
}

static bool replay_file(LadderPlace place, Replay *replay, Error *error) {
    Path path;
    return ledger_read_all(&ledger, path_of(place, &path), &(LedgerReader){take_line, replay, 0},
                           error);
}

bool ladder_load(LadderPlace place, const Meeting *asked_about, Ladder *ladder, Error *error) {
    Replay afresh = {.ladder = ladder};
    if (asked_about != NULL) {
        afresh.asked_about = meeting_name(asked_about);
    }
    Replay replay = afresh;
    digest_read(place, &replay.digested, ladder);
    bool read = replay_file(place, &replay, error);
    if (replay.digest_fails || replay.read.count < replay.digested.count) {
        free(replay.index);
        ladder_free(ladder);
        replay = afresh;
        read = replay_file(place, &replay, error);
    }
    /* A damaged line must go on being named, so no digest covers one. */
    if (read && replay.read.count - replay.digested.count >= LINES_WORTH_A_DIGEST) {
        digest_write(place, replay.read, ladder);
    }
    finish(&replay);
    return read;
}

bool ladder_parse(Source *source, Ladder *ladder, Error *error) {
    Replay replay = {.ladder = ladder};
    *ladder = (Ladder){0};
    const bool parsed =
        ledger_parse(&ledger, source, &(LedgerReader){take_line, &replay, 0}, error);
    finish(&replay);
    return parsed;
}

void ladder_free(Ladder *ladder) {
    free(ladder->rungs);
    *ladder = (Ladder){0};
}
