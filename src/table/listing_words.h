/* The tables and events of the lobby, in words. */
#ifndef TABLE_LISTING_WORDS_H
#define TABLE_LISTING_WORDS_H

#include "app/descriptor.h"
#include "club/directory.h"

enum { CELL_SIZE = 96 };

typedef struct {
    char rules[CELL_SIZE];
    char clocks[CELL_SIZE]; /* "" for a game that cannot have any */
} RuleWords;

/* Names the rules and the clocks that a line of a game's options gives. */
RuleWords rule_words(const App *app, const GameType *type, const char *options);

/* What each of the lobby's columns says of a table. */
typedef struct {
    char host[CELL_SIZE];
    RuleWords game;
    char seat[CELL_SIZE];
} ListingCells;

ListingCells listing_cells(const App *app, const Listing *listing);

/* These add sentences about a table: who is at it, and how its game is played. */
void listing_describe_players(const App *app, const Listing *listing, Text *out);
void listing_describe_settings(const App *app, const Listing *listing, Text *out);

void event_title(const EventListing *event, Text *out);

/* A race has its course in place of the rules, and no clocks. */
RuleWords event_rule_words(const App *app, const EventListing *event);

/* A few words on how far an event has got. */
void event_stage_words(const EventListing *event, char *out, size_t size);

/* These add the same two kinds of sentence about an event. */
void event_describe_players(const EventListing *event, Text *out);
void event_describe_settings(const App *app, const EventListing *event, Text *out);

#endif
