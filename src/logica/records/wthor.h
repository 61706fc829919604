/* The WTHOR game files of the Fédération Française d'Othello, with their lists of players (.JOU)
 * and of tournaments (.TRN). */
#ifndef LOGICA_RECORDS_WTHOR_H
#define LOGICA_RECORDS_WTHOR_H

#include "builder.h"

typedef struct Wthor Wthor;

/* NULL unless the file is one of WTHOR's. `path` may be NULL, and then there are no names. */
Wthor *wthor_open(Source *source, const char *path);
void wthor_close(Wthor *wthor);

/* False when no game is left. */
bool wthor_read(Wthor *wthor, Builder *builder);

#endif
