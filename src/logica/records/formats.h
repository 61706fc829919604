/* A reader for each format. Each reads one game into reader->builder. */
#ifndef LOGICA_RECORDS_FORMATS_H
#define LOGICA_RECORDS_FORMATS_H

#include "reader.h"

/* These start where reader_line() has seen their game begin. */
void read_pgn(RecordReader *reader);
void read_bracketed(RecordReader *reader); /* SGF and GGF */
void read_json(RecordReader *reader);

/* Starts with reader->line. False if that opens no game, and has been taken as a title. */
bool read_transcript(RecordReader *reader);

/* NULL unless the file is one of WTHOR's. */
Wthor *wthor_open(Source *source, const char *path);
void wthor_close(Wthor *wthor);

/* False when no game is left. */
bool read_wthor(Wthor *wthor, Builder *builder);

#endif
