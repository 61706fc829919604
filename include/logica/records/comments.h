/* Comments on a board that has been turned or mirrored. */
#ifndef LOGICA_RECORDS_COMMENTS_H
#define LOGICA_RECORDS_COMMENTS_H

#include "base/text.h"
#include "logica/rules/board.h"

/* Appends `comment`, with each square that it names transformed. A square may stand alone, or be
 * part of a word of moves such as `f5d6` or `d3xd4`. Its letter keeps its case. */
void comment_transform(const char *comment, Symmetry symmetry, Text *out);

#endif
