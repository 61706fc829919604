/* Lines for the ledgers in the player's folder. One that the disk refuses waits here, and is tried
 * again every second and when the program ends. */
#ifndef APP_WRITE_QUEUE_H
#define APP_WRITE_QUEUE_H

#include "app/app.h"
#include "game/ledger.h"

struct QueuedLine {
    const Ledger *ledger;
    Path path;
    Text text; /* with its line end */
};

/* Writes the line now, behind any that are waiting, or else alerts the player and keeps it. */
void write_queue_add(App *app, const Ledger *ledger, const char *path, const char *line);

/* For the driver: tries again if it is time to, and says when to call again. */
void write_queue_update(App *app, Wakeup *wakeup);

/* Tries a last time, and notes in the App what is lost. */
void write_queue_close(App *app);

#endif
