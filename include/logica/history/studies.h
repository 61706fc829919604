/* The player's stored studies: games with variations and comments, each in a PGN file.
 * docs/files.md describes the format. */
#ifndef LOGICA_HISTORY_STUDIES_H
#define LOGICA_HISTORY_STUDIES_H

#include "game/store.h"
#include "logica/records/record.h"

enum { STUDY_VERSION = 2 };

/* The moves and the result of the game that a study began from. That result applies whenever these
 * moves are the main line, even if they have been a variation in between. */
typedef struct {
    LogicaGame game;
    StatedResult result;
} OriginalGame;

/* A game with a slip gets no result, since its result is not that of the moves before the slip. */
static inline OriginalGame original_game_of(const Record *record) {
    return (OriginalGame){record->game,
                          record_has_slip(record) ? (StatedResult){0} : record_result(record)};
}

/* Where a study is stored, and what this process last saw there. */
typedef struct {
    const Store *store;
    char id[SAVE_ID_SIZE];
    /* If `id` is from version 1, the id that its game would get now; or "". It is stored, so that
     * the game still leads to the study once its details are edited. */
    char game_id[SAVE_ID_SIZE];
    OriginalGame original;
    bool is_stored; /* the file existed when it was last read or written */
    uint64_t hash;  /* of the file's text at that time */
} StudySlot;

/* A game always gets the same slot, so that its study is found again. An empty game gets a new slot
 * each time. */
StudySlot study_slot_for(const Store *store, const Record *record);
StudySlot study_slot_named(const Store *store, const char *id);

/* Lists the studies, the newest first. The caller frees `*entries`. */
size_t studies_list(const Store *store, SaveEntry **entries);

/* Whether a study is known not to exist. One that only cannot be reached is not gone. */
bool study_is_gone(const Store *store, const char *id);

/* On failure the error names the file, which is left unchanged. */
bool study_read(StudySlot *slot, Record *record, Error *error);

/* Finds the study that began from `game`, reads it into `stored`, and sets `slot`. If there is
 * none, it returns false with a slot for a new study. The error is set only if the game's own slot
 * holds a file that cannot be read. */
bool study_find_by_original(const Store *store, const Record *game, StudySlot *slot, Record *stored,
                            Error *error);

/* Works as study_find_by_original() does, but also finds a study that contains all of `game`. So an
 * exported study leads back to the study itself. */
bool study_find(const Store *store, const Record *game, StudySlot *slot, Record *stored,
                Error *error);

/* Never overwrites another login's changes, or a file that could not be read. In those cases the
 * study is written under a new id, and `slot` is updated. */
bool study_write(StudySlot *slot, const Record *record, Error *error);

/* Refuses to delete a study that another login has changed since it was read. */
bool study_delete(StudySlot *slot, Error *error);

#endif
