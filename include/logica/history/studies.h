/* The player's studies: games with their variations and comments, each a file of PGN. docs/files.md
 * describes them. */
#ifndef LOGICA_HISTORY_STUDIES_H
#define LOGICA_HISTORY_STUDIES_H

#include "game/store.h"
#include "logica/records/record.h"

enum { STUDY_VERSION = 1 };

/* One study's place in the store. */
typedef struct {
    const Store *store;
    char id[SAVE_ID];
    bool is_stored; /* as far as this process knows */
    uint64_t hash;  /* of the file as it was then */
} StudySlot;

/* A game always gets the same place, so that what was added to it is found again. One with no moves
 * gets a new place each time. */
StudySlot study_slot_for(const Store *store, const Record *record);
StudySlot study_slot_named(const Store *store, const char *id);

/* Newest first. The caller frees `*entries`. */
size_t studies_list(const Store *store, SaveEntry **entries);

bool study_exists(const StudySlot *slot);

/* The error names the file, which is left as it is. */
bool study_read(StudySlot *slot, Record *record, Error *error);

/* Never over what another login has written meanwhile, or over a file that could not be read: the
 * slot then moves to a new place. */
bool study_write(StudySlot *slot, const Record *record, Error *error);
bool study_delete(StudySlot *slot, Error *error);

#endif
