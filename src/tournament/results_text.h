/* What the writer and the reader of a results file share. */
#ifndef TOURNAMENT_RESULTS_TEXT_H
#define TOURNAMENT_RESULTS_TEXT_H

#include "tournament/results_file.h"

/* A line that starts so is a comment to other programs. Its next word is one of the notes. */
#define NOTE_PREFIX "%Tabuleiro:"

typedef enum {
    NOTE_ROUND_ROBIN,
    NOTE_WITHDRAWN,
    NOTE_MISSED,
    NOTE_BYE,
    NOTE_PENDING,
    NOTE_BLACK_ABSENT,
    NOTE_WHITE_ABSENT,
    NOTE_BOTH_ABSENT,
    NOTE_COUNT
} NoteKind;

typedef struct {
    const char *word;
    PairingState state; /* of the pairing that it stands for, from NOTE_BYE on */
} Note;

extern const Note results_notes[NOTE_COUNT];

/* Stands for a country or a sender that is not known. */
#define UNKNOWN_FIELD "??"

/* Reads a file's text, which is UTF-8, as results_file_read() does. */
bool results_parse(const char *path, const char *text, Tournament *tournament, Error *warning,
                   Error *error);

#endif
