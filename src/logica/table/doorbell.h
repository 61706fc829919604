/* How a lobby learns of a new table without looking. Each has a datagram socket beside the tables,
 * and a table that opens rings them all. Watching the folder itself would wake a lobby for every
 * other file in /tmp, and Linux lets one user keep only 128 such watches. */
#ifndef LOGICA_TABLE_DOORBELL_H
#define LOGICA_TABLE_DOORBELL_H

#include "base/files.h"

typedef struct {
    int fd; /* readable once it has been rung; -1 if it could not be put up */
    Path path;
} Doorbell;

void doorbell_open(Doorbell *bell);
void doorbell_close(Doorbell *bell);

/* Whether it has been rung since the last call. */
bool doorbell_take(Doorbell *bell);

/* It also removes those of this user's that a killed program left. */
void doorbells_ring(void);

#endif
