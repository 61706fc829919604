/* A sum as a hop over the number line. */
#ifndef PLUSMINUS_PLAY_HOPS_H
#define PLUSMINUS_PLAY_HOPS_H

#include "base/text.h"
#include "plusminus/rules/rules.h"
#include "term/rect.h"

typedef enum {
    HOP_NONE,      /* only where the player stands */
    HOP_DONE,      /* the step that was just taken */
    HOP_TOO_FAR,   /* one that would leave the line */
    HOP_COUNTED,   /* one that is still to be answered, a unit at a time */
    HOP_MISCOUNTED /* the same, beside a wrong answer */
} HopKind;

typedef struct {
    HopKind kind;
    Sum sum;
    int32_t guess; /* for HOP_MISCOUNTED */
} Hop;

/* From the top: a label, the arcs, the line, and its numbers. */
enum { HOP_ROWS = 4 };

void hop_draw(const Hop *hop, int32_t top, Rect area);

/* The same in ASCII, for line mode. */
void hop_write(const Hop *hop, int32_t top, Text *out);

#endif
