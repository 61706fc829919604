/* The player's studies: games with their variations and comments, each a file of PGN. docs/files.md
 * describes them. */
#ifndef LOGICA_HISTORY_STUDIES_H
#define LOGICA_HISTORY_STUDIES_H

#include "game/store.h"
#include "logica/records/record.h"

enum { STUDY_VERSION = 2 };

/* A game's moves and result. A study's original is the game that it began from, whose result holds
 * whenever its moves are the main line, even after they have been a variation. */
typedef struct {
    Logica game;
    StatedResult result;
} OriginalGame;

/* The result of a game with a slip does not belong to the moves before the slip. */
static inline OriginalGame original_of(const Record *record) {
    return (OriginalGame){record->game,
                          record_has_slip(record) ? (StatedResult){0} : record_result(record)};
}

/* One study's place in the store. */
typedef struct {
    const Store *store;
    char id[SAVE_ID];
    OriginalGame original;
    bool is_stored; /* as far as this process knows */
    uint64_t hash;  /* of the file as it was then */
} StudySlot;

/* A game always gets the same place, so that what was added to it is found again. One with no moves
 * gets a new place each time. */
StudySlot study_slot_for(const Store *store, const Record *record);
StudySlot study_slot_named(const Store *store, const char *id);

/* Newest first. The caller frees `*entries`. */
size_t studies_list(const Store *store, SaveEntry **entries);

/* The error names the file, which is left as it is. */
bool study_read(StudySlot *slot, Record *record, Error *error);

/* Reads the study that began from `game` into `stored`, and gives its slot. If there is none, the
 * slot is for a new one. Only a file in the game's place that cannot be read sets the error. */
bool study_find_begun_from(const Store *store, const Record *game, StudySlot *slot, Record *stored,
                           Error *error);

/* The same, but it also finds a study that holds all of `game`, as it does of its own export. */
bool study_find(const Store *store, const Record *game, StudySlot *slot, Record *stored,
                Error *error);

/* Never over what another login has written meanwhile, or over a file that could not be read: the
 * slot then moves to a new place. */
bool study_write(StudySlot *slot, const Record *record, Error *error);

/* Refuses to delete what another login has written meanwhile. */
bool study_delete(StudySlot *slot, Error *error);

#endif
