/* A scan finds the games of each block that fit a search. Every look-up is built on it. */
#ifndef LOGICA_ARCHIVE_SCAN_H
#define LOGICA_ARCHIVE_SCAN_H

#include "index.h"

/* The games of one block that fit. */
typedef struct {
    uint32_t block;
    uint32_t count;
    uint16_t games[BLOCK_GAMES]; /* their places in the block, in order */
    /* These are indexed by place. */
    Entry entries[BLOCK_GAMES]; /* if the search has a position */
    uint8_t sides[BLOCK_GAMES]; /* with the labels: a bit for each Side that the player had */
    Labels labels;              /* if the scan wants them, or has a filter */
} Matches;

static inline bool matches_side(const Matches *matches, uint16_t game, Side side) {
    return (matches->sides[game] >> side & 1) != 0;
}

typedef struct {
    const GameSearch *search;
    bool wants_labels;
    /* Forgets what was found. A scan starts again if it has to rebuild the index. */
    void (*begin)(void *context);
    /* Gets each block that has matches, from the last to the first. Returns false if it reads a
     * damaged part of the index. */
    bool (*visit)(const Index *index, const Matches *matches, void *context);
    void *context;
} Scan;

/* Returns false if the index is damaged and cannot be rebuilt. */
bool archive_scan(const Archive *archive, Scan scan);

#endif
