/* A spreadsheet with a game on each row, under a header that names its columns. */
#ifndef LOGICA_RECORDS_COLUMNS_H
#define LOGICA_RECORDS_COLUMNS_H

#include "fields.h"

enum { MOST_COLUMNS = 32 };

/* Starts as {0}, which is no spreadsheet. */
typedef struct {
    char rule; /* between two cells */
    int32_t count;
    Field fields[MOST_COLUMNS]; /* what each holds */
} Columns;

/* False, with `columns` as it was, unless `line` names two or more that a record has. */
bool columns_scan_header(const char *line, Columns *columns);
bool columns_have_row(const Columns *columns, const char *line);

/* Gives those cells of such a row to `record`, and leaves only the others in `line`. */
void columns_take_fields(const Columns *columns, Text *line, Record *record);

#endif
