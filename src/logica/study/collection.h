/* Many games, as a list to choose from. */
#ifndef LOGICA_STUDY_COLLECTION_H
#define LOGICA_STUDY_COLLECTION_H

#include "app/dialog.h"
#include "logica/records/records.h"

/* Starts as {.list = {.title = T}}. The games are kept as PGN, which takes far less room than a
 * Record. Each ends with a NUL, and an item's id is where its game starts. */
typedef struct {
    Text games;
    List list;
    int64_t missing; /* games that could not be added */
    Error warning;   /* the first that loading gave, or "" */
} Collection;

/* A game with no players is known by its first moves. It ends with a space. */
void describe_players_or_moves(const Record *record, Text *out);

void collection_add(Collection *collection, const Record *record);
void collection_free(Collection *collection);

/* The selected game. */
bool collection_get(const Collection *collection, Record *record);

typedef enum { LOADED_ALL, LOADED_SOME, LOADING_GIVEN_UP } Loaded;

/* Adds the games of `source`, and shows its progress if that takes a while. It reads on past a bad
 * game, and describes the first. A game with a slip in it is added as far as it is good. */
Loaded collection_load(App *app, Collection *collection, Source *source, RecordHints hints,
                       Error *error);

#endif
