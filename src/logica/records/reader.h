/* The state of a file being read, which the readers of the formats share. */
#ifndef LOGICA_RECORDS_READER_H
#define LOGICA_RECORDS_READER_H

#include "builder.h"

/* Reads one game into reader->builder. False when there is none left. */
typedef bool ReadGame(RecordReader *reader);

struct RecordReader {
    Source *source;
    RecordHints hints;
    ReadGame *read_game;
    Builder builder;
    int64_t count; /* of games, with the one being read */
    bool ended;    /* nothing more is to be taken from `source` */

    Text line;      /* or, in SGF and GGF, one value */
    bool line_held; /* `line` belongs to the next game */

    /* A transcript is read one line ahead, to see whether `line` was wrapped. */
    Text ahead;
    bool ahead_held;

    /* From a WTHOR header. */
    int64_t promised_games;
    char year[sizeof "65535"];
};

/* Reads the next line into `into`. A line past the limit, or binary data, ends the file. */
bool reader_line(RecordReader *reader, Text *into);

/* Refuses a game past RECORD_GAME_LIMIT. That ends the file too, as the game may never end. */
void reader_fail_too_long(RecordReader *reader);

#endif
