/* Tries moves out, to see which game they belong to. No game is changed. */
#ifndef LOGICA_RECORDS_TRIAL_H
#define LOGICA_RECORDS_TRIAL_H

#include "reader.h"
#include "tokens.h"

typedef struct {
    int32_t squares; /* that were legal, before any fault */
    bool whole;      /* there was no fault */
    bool ends_game;
} Trial;

Trial try_as_new_game(RecordReader *reader, const MoveRun *run);
Trial try_as_sequel(RecordReader *reader, const MoveRun *run);

/* Whether `run` is plainly a game from the mirrored start. */
bool fits_mirrored_start(RecordReader *reader, const MoveRun *run);

#endif
