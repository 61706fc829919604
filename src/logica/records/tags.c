#include "tags.h"

const char *const pgn_tag_names[TAG_COUNT + 1] = {
    [TAG_EVENT] = "Event",
    [TAG_SITE] = "Site",
    [TAG_DATE] = "Date",
    [TAG_ROUND] = "Round",
    [TAG_BLACK] = "Black",
    [TAG_WHITE] = "White",
    [TAG_COMMENT] = "Comment",
    [TAG_BLACK_RATING] = "BlackElo",
    [TAG_WHITE_RATING] = "WhiteElo",
};

const char *const sgf_tag_names[TAG_COUNT + 1] = {
    [TAG_EVENT] = "EV",   [TAG_SITE] = "PC",         [TAG_DATE] = "DT",
    [TAG_ROUND] = "RO",   [TAG_BLACK] = "PB",        [TAG_WHITE] = "PW",
    [TAG_COMMENT] = "GC", [TAG_BLACK_RATING] = "BR", [TAG_WHITE_RATING] = "WR",
};

/* GGF has no event, round or comment, and borrows SGF's names for them. */
const char *const ggf_tag_names[TAG_COUNT + 1] = {
    [TAG_EVENT] = "EV",   [TAG_SITE] = "PC",         [TAG_DATE] = "DT",
    [TAG_ROUND] = "RO",   [TAG_BLACK] = "PB",        [TAG_WHITE] = "PW",
    [TAG_COMMENT] = "GC", [TAG_BLACK_RATING] = "RB", [TAG_WHITE_RATING] = "RW",
};
