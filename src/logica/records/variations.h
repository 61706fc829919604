/* Reads the variations of PGN and SGF into a record's tree. They never spoil a game: from a word
 * that cannot be played on, the rest of a variation is kept as a comment. */
#ifndef LOGICA_RECORDS_VARIATIONS_H
#define LOGICA_RECORDS_VARIATIONS_H

#include "builder.h"

typedef struct {
    NodeId node; /* the position that has been reached */
    NodeId said; /* the node that a comment would go with; NO_NODE before the first move */
    bool stuck;  /* no more moves are taken */
} Place;

/* Starts as {.builder = B, .game = room for a game}. */
typedef struct {
    Builder *builder;
    bool is_off_main_line; /* the next three mean nothing until then */
    Logica *game;          /* the line up to the present place */
    bool pass_due;
    Place place;
    Place *outer; /* of each variation that is open, where it began */
    int32_t depth;
    Text words;   /* that are no moves, since the last that was one */
    Text preface; /* comments that came before a variation's first move */
} Variations;

/* A variation of PGN stands for the move before it. One of SGF follows that move, and the first of
 * them is the main line, which the builder reads, and which ends as soon as any closes. */
typedef enum { IN_PLACE_OF_LAST_MOVE, AFTER_LAST_MOVE } Branching;

void variations_open(Variations *variations, Branching branching);
void variations_close(Variations *variations);
void variations_free(Variations *variations);

/* Folded text of PGN: numbered moves, and perhaps words. */
void variations_read_text(Variations *variations, const char *text);

/* `text` is the whole of one move. */
void variations_move_by(Variations *variations, Side side, const char *text);
void variations_comment(Variations *variations, const char *text);
void variations_rate(Variations *variations, Rating rating);

#endif
