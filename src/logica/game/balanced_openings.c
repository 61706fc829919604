#include "logica/game/balanced_openings.h"

#include "base/i18n.h"
#include "base/rng.h"
#include "logica/records/records.h"
#include "logica/rules/notation.h"

#include <stdlib.h>

enum { OPENING_STREAM = 1 };

static const char *const standard[] = {
#include "balanced_standard.def"
    NULL};

static const char *const directional[] = {
#include "balanced_directional.def"
    NULL};

const char *const *balanced_openings(Rule rule) {
    return rule == RULE_STANDARD ? standard : directional;
}

void balanced_draw(Rule rule, uint32_t seed, Logica *game) {
    const char *const *openings = balanced_openings(rule);
    int32_t count = 1;
    while (openings[count] != NULL) {
        count++;
    }
    Rng rng = rng_stream(seed, OPENING_STREAM);
    logica_begin(game, POSITION_START, rule, false);
    logica_play_all(game, openings[rng_below(&rng, count)]);
}

static bool can_open(const Logica *game, Rule rule) {
    return game->rule == rule && position_is_start(game->start) && game->count >= OPENING_PLIES;
}

/* The nth that can open takes the place of the one drawn so far with a chance of one in n. */
static bool draw_from_games(RecordReader *reader, Rule rule, Rng *rng, Logica *game, Error *error) {
    Record *record = record_create();
    int32_t seen = 0;
    RecordResult result;
    while ((result = records_next(reader, record, error)) == RECORD_GOOD) {
        if (can_open(&record->game, rule) && rng_below(rng, ++seen) == 0) {
            *game = record->game;
            logica_rewind(game, OPENING_PLIES);
        }
    }
    record_destroy(record);
    return result == RECORD_END &&
           (seen > 0 || fail(error, _("no game has %d moves from the usual start, by these rules"),
                             OPENING_PLIES));
}

bool balanced_draw_from(const char *path, Rule rule, uint32_t seed, Logica *game, Error *warning,
                        Error *error) {
    Source source;
    if (!source_open(&source, path, error)) {
        return false;
    }
    Rng rng = rng_stream(seed, OPENING_STREAM);
    RecordReader *reader =
        records_open(&source, (RecordHints){.directional = rule == RULE_DIRECTIONAL});
    Error cause;
    const bool drawn = draw_from_games(reader, rule, &rng, game, &cause);
    records_sum_up_warnings(reader, warning);
    records_close(reader);
    source_close(&source);
    return drawn || fail(error, "%s: %s", path, cause.text);
}

bool balanced_begin(Session *session, const char *path, Error *error) {
    const LogicaSetup *setup = session->setup;
    const uint32_t seed = (uint32_t)setup->seed;
    Logica *opening = allocate(1, sizeof *opening);
    const bool is_listed = path[0] != '\0' && balanced_draw_from(path, setup_rule(setup), seed,
                                                                 opening, &(Error){""}, error);
    if (!is_listed) {
        balanced_draw(setup_rule(setup), seed, opening);
    }
    for (int32_t ply = 0; ply < opening->count; ply++) {
        session_play(session, ply_text(&opening->plies[ply]).text, NULL);
    }
    free(opening);
    return is_listed || path[0] == '\0';
}
