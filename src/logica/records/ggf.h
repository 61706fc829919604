/* Writes GGF. It is read as SGF is. */
#ifndef LOGICA_RECORDS_GGF_H
#define LOGICA_RECORDS_GGF_H

#include "omissions.h"

/* What starts a comment that holds one of these tags. */
#define GGF_EVENT "Event: "
#define GGF_ROUND "Round: "

/* Only for a standard game with no lost turn. */
void ggf_write(const Record *record, Text *out, Omissions *omissions);

#endif
