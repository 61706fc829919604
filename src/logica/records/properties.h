/* What the properties of SGF and GGF mean: tags, a starting position, and then moves. */
#ifndef LOGICA_RECORDS_PROPERTIES_H
#define LOGICA_RECORDS_PROPERTIES_H

#include "variations.h"

/* Starts as {.builder = B, .variations = V}. The start comes in pieces, so it is gathered here
 * until the first move shows that it is complete. */
typedef struct {
    Builder *builder;
    Variations *variations;
    Squares armies[2];
    bool has_armies;
    Side mover;
    bool has_mover;
    bool set_up; /* the start has gone to the builder, and can no longer change */
    bool is_ggf;
    Text comment;  /* of the present node, which may name it before its move */
    Rating rating; /* likewise */
} Properties;

/* `name` is in capitals. `value` is cut up in place. Unknown properties are ignored. */
void properties_apply(Properties *properties, const char *name, char *value);

void properties_end_node(Properties *properties);

/* Must follow the last property of each line, as a game may have a start and no move. */
void properties_finish(Properties *properties);

#endif
