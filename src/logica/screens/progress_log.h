/* What the training log and the repertoire share: adding a line to one of the player's ledgers,
 * and reading the lines that have not reached it yet. */
#ifndef LOGICA_SCREENS_PROGRESS_LOG_H
#define LOGICA_SCREENS_PROGRESS_LOG_H

#include "app/app.h"

/* Appends `line` within a kiosk's limit, or raises an alert. A script's lines are not saved. */
void progress_log_add(App *app, const Ledger *ledger, const char *path, const char *line);

/* Gives `reader` the lines that are still waiting to be written, after a failure. */
void progress_log_read_unwritten(const App *app, const Ledger *ledger, LedgerReader reader);

#endif
