/* The open tables as this player sees them. */
#ifndef LOGICA_LOBBY_LISTINGS_H
#define LOGICA_LOBBY_LISTINGS_H

#include "app/app.h"
#include "logica/table/directory.h"
#include "term/input.h"

Directory *listings_open(const App *app);

/* Takes in what has happened, and has the wait end when more does. Returns whether any has. */
bool listings_follow(Directory *directory, Wakeup *wakeup);

/* Whether the player can sit down there: in a free seat, or in their own that they have left. */
bool listing_can_join(const App *app, const Listing *listing);

/* A kiosk's own tables go by their names alone, since all have one user. */
enum { LISTING_TEXT = 96 };
typedef struct {
    char name[LISTING_TEXT];
    char rules[LISTING_TEXT];
    char clocks[LISTING_TEXT];
    char seat[LISTING_TEXT];
} ListingWords;

ListingWords listing_words(const App *app, const Listing *listing);

/* In sentences. */
void listing_describe(const App *app, const Listing *listing, Text *out);
void listing_describe_terms(const App *app, const Listing *listing, Text *out);

#endif
