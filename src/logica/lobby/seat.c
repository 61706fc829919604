#include "logica/lobby/seat.h"

#include "app/meetings.h"
#include "logica/play/setup.h"
#include "logica/study/study.h"

#include <string.h>

/* The referee writes the host's save, and a guest keeps a copy with which to find the way back. */
static Keeping keeping_for(Role role) {
    switch (role) {
    case ROLE_HOST:
        return KEEP_ELSEWHERE;
    case ROLE_GUEST:
        return KEEP_HERE;
    case ROLE_WATCHER:
    case ROLE_LOBBY:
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
        const bool had_guest = table_other_seat(table) != SEAT_FREE;
        app->left_saved =
            had_guest && play->keeping != KEEP_NOTHING && !session_finished(&play->session);
    }
    slot_release(&play->slot);
    table_close(table);
}

static bool count_game(const void *app, const Session *finished) {
    return meeting_count(app, finished, NULL);
}

static HostDuties duties_for(const App *app, Play *play) {
    return (HostDuties){.slot = &play->slot,
                        .openings = app->settings.openings.text,
                        .score = count_game,
                        .context = app};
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
    const HostDuties duties = duties_for(app, &play);
    const Identity identity = identity_of(app);
    Table *table = table_host(invitation, &play.session, &duties, &identity, error);
    const bool seated = table != NULL;
    if (seated) {
        play_at(app, &play, table);
    }
    play_free(&play);
    return seated;
}

static bool is_same_seat(const Session *a, const Session *b) {
    Seating first;
    Seating second;
    return seating_parse(a->seat, &first) && seating_parse(b->seat, &second) &&
           first.role == second.role && first.side == second.side &&
           strcmp(first.token, second.token) == 0;
}

/* A guest who comes back with --join carries on in the save that they already have. */
static bool seek_earlier_save(const Session *earlier, const SaveEntry *entry, void *context) {
    Play *play = context;
    if (is_same_seat(earlier, &play->session)) {
        slot_claim(&play->slot, entry->id, NULL);
        /* An older host counts its games afresh each time that it comes back. */
        play->session.meeting.number = max32(play->session.meeting.number, earlier->meeting.number);
    }
    return play->slot.id[0] == '\0';
}

bool seat_join(App *app, const TableAddress *address, Role role, Error *error) {
    Play play = play_new(app, (Session){0});
    const Identity identity = identity_of(app);
    Table *table = table_join(address, role, &play.session, &identity, error);
    const bool seated = table != NULL;
    app->left_saved = false;
    if (seated && role == ROLE_GUEST && play.keeping != KEEP_NOTHING) {
        store_visit(&app->store, SHELF_UNFINISHED, SIZE_MAX, seek_earlier_save, &play);
        play.unsaved = true;
    }
    if (seated) {
        play_at(app, &play, table);
    }
    play_free(&play);
    return seated;
}

bool seat_return(App *app, Play *play, Error *error) {
    const HostDuties duties = duties_for(app, play);
    const Identity identity = identity_of(app);
    Table *table = table_return(&play->session, &duties, &identity, error);
    if (table == NULL) {
        return false;
    }
    /* The other player's game goes on in this save, even if a script is playing ours. */
    play->keeping = keeping_for(table->role);
    play_at(app, play, table);
    return true;
}
