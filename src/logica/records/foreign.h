/* Text from other people's programs and keyboards. A byte that is not UTF-8 is read as
 * Windows-1252. */
#ifndef LOGICA_RECORDS_FOREIGN_H
#define LOGICA_RECORDS_FOREIGN_H

#include "base/text.h"

typedef enum { LINE_ENDS_AS_SPACES, LINE_ENDS_KEPT } LineEnds;

/* Adds `text` to `out` as printable UTF-8. */
void foreign_clean(const char *text, LineEnds line_ends, Text *out);

/* Rewrites `line` as UTF-8 in which whatever only looks like ASCII is ASCII: full-width letters,
 * dashes and odd spaces. Marks that take no room go, as do the space and any quotes round the line.
 */
void foreign_fold(Text *line);

#endif
