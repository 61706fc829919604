#include "logica/lobby/seat.h"

#include "logica/study/study.h"

#include <stdlib.h>
#include <string.h>

/* The referee writes the host's save, and a guest keeps a copy with which to find the way back. */
static Keeping keeping_for(Role role) {
    switch (role) {
    case ROLE_HOST:
        return KEEP_ELSEWHERE;
    case ROLE_GUEST:
        return KEEP_HERE;
    case ROLE_WATCHER:
        break;
    }
    return KEEP_NOTHING;
}

/* Closes the table afterwards. */
static void play_at(App *app, Play *play, Table *table) {
    if (play->keeping != KEEP_NOTHING) {
        play->keeping = keeping_for(table->role);
    }
    match_run(app, play, &(MatchOptions){.open_review = study_open_review, .table = table});
    if (table->role == ROLE_HOST) {
        const bool had_guest = table->presence[side_other(table->side)] != SEAT_FREE;
        app->left_saved =
            had_guest && play->keeping != KEEP_NOTHING && !session_finished(&play->session);
    }
    slot_release(&play->slot);
    table_close(table);
}

bool seat_host(App *app, const Invitation *invitation, LogicaSetup setup, Error *error) {
    Session session;
    setup.players[SIDE_BLACK] = setup.players[SIDE_WHITE] = PLAYER_HUMAN;
    if (!session_start(&session, &logica_type, &setup, "", error)) {
        return false;
    }
    Play play = play_new(app, session);
    if (play.keeping == KEEP_NOTHING) {
        play.slot = slot_new(NULL);
    }
    Table *table = table_host(invitation, &play.session, &play.slot, app->visitor.name, error);
    const bool seated = table != NULL;
    if (seated) {
        play_at(app, &play, table);
    }
    play_free(&play);
    return seated;
}

/* A guest who comes back with --join carries on in the save that they already have. */
static void adopt_earlier_save(const App *app, Play *play) {
    SaveEntry *entries;
    const size_t count = store_list(&app->store, SHELF_UNFINISHED, &entries);
    for (size_t i = 0; i < count && play->slot.id[0] == '\0'; i++) {
        Session earlier;
        if (!store_read(&app->store, SHELF_UNFINISHED, entries[i].id, &earlier, NULL)) {
            continue;
        }
        if (strcmp(earlier.seat, play->session.seat) == 0) {
            slot_claim(&play->slot, entries[i].id, NULL);
        }
        session_free(&earlier);
    }
    free(entries);
}

bool seat_join(App *app, const char *name, Role role, Error *error) {
    Play play = play_new(app, (Session){0});
    Table *table = table_join(name, role, &play.session, app->visitor.name, error);
    const bool seated = table != NULL;
    app->left_saved = false;
    if (seated && role == ROLE_GUEST && play.keeping != KEEP_NOTHING) {
        adopt_earlier_save(app, &play);
        play.unsaved = true;
    }
    if (seated) {
        play_at(app, &play, table);
    }
    play_free(&play);
    return seated;
}

bool seat_return(App *app, Play *play, Error *error) {
    Table *table = table_return(&play->session, &play->slot, app->visitor.name, error);
    if (table == NULL) {
        return false;
    }
    /* The other player's game goes on in this save, even if a script is playing ours. */
    play->keeping = keeping_for(table->role);
    play_at(app, play, table);
    return true;
}
