/* A table with a game on each row, under a header that names its columns: CSV with any separator,
 * or Markdown. */
#ifndef LOGICA_RECORDS_TABLE_H
#define LOGICA_RECORDS_TABLE_H

#include "builder.h"
#include "stream.h"

/* Starts as {0}. A header stays in force until the next one. */
typedef struct {
    char declared_separator; /* by a `sep=` line */
    char separator;          /* '\0' until there is a header */
    Text header;             /* a name for each column, each ended by a NUL */
    int32_t moves_column;    /* counting from 0, or -1 if none is named so */
    /* The row that table_scan_row() has found. */
    Text row; /* a property for each column */
    const char *game;
    size_t length;
    Text cell;
} Table;

void table_free(Table *table);

/* Takes the stream's next line if it is a header or a `sep=` line. `line` is its text. */
bool table_take_header(Table *table, Stream *stream, const char *line);

/* Whether the stream is at a row, which is not taken. A line that does not fit the header is none.
 * A row with no game in it leaves table->game NULL. */
bool table_scan_row(Table *table, Stream *stream, Builder *builder, const char *line);

/* Takes that row, and reads its game if it has one. */
void table_take_row(Table *table, Stream *stream, Builder *builder);

#endif
