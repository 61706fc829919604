/* How the writers say what they leave behind. */
#ifndef LOGICA_RECORDS_OMISSIONS_H
#define LOGICA_RECORDS_OMISSIONS_H

#include "logica/records/records.h"

typedef enum {
    OMITTED_VARIATIONS,
    OMITTED_COMMENTS,
    OMITTED_MARKS,
    OMITTED_CLOCKS,
    OMITTED_RESULT,
    OMITTED_BRACKETS,
    OMITTED_COUNT
} Omitted;

static inline void omit(Omissions *omissions, Omitted kind) {
    omissions->kinds |= 1U << kind;
}

/* A tag, or a node's property. */
void omit_named(Omissions *omissions, const char *name);

/* A node's variations, marks and properties, for a format that has none of them. */
void omit_annotations(Omissions *omissions, const Node *node, bool keeps_clocks);

#endif
