#include "tags.h"

const char *const pgn_tag_names[TAG_COUNT + 1] = {
    [TAG_EVENT] = "Event", [TAG_DATE] = "Date",       [TAG_BLACK] = "Black",
    [TAG_WHITE] = "White", [TAG_COMMENT] = "Comment",
};

const char *const sgf_tag_names[TAG_COUNT + 1] = {
    [TAG_EVENT] = "EV", [TAG_DATE] = "DT",    [TAG_BLACK] = "PB",
    [TAG_WHITE] = "PW", [TAG_COMMENT] = "GC",
};
