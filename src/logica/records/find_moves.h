/* Finds the moves in a line of any text, and tells them from a title, a name or a code that only
 * looks like moves. What decides is mostly whether they can be played. */
#ifndef LOGICA_RECORDS_FIND_MOVES_H
#define LOGICA_RECORDS_FIND_MOVES_H

#include "reader.h"
#include "tokens.h"

typedef enum {
    FOUND_NOTHING,
    FOUND_AT_START,    /* the line opens with them */
    FOUND_AFTER_WORDS, /* a label, a link, some columns */
    FOUND_REPLAY_LINE, /* one that --replay printed */
    FOUND_GARBLED,     /* more of the game, with a slip in it */
    FOUND_IN_DOUBT     /* they could go on with the game, or be a remark on it */
} Found;

/* `under_way`: the game being read could take more moves. */
Found find_moves(RecordReader *reader, const char *line, bool under_way, MoveRun *run);

#endif
