/* Keeping the game: its start, its save, and its end. */
#include "referee.h"

#include "logica/openings/balanced.h"
#include "note.h"

#include <string.h>
#include <unistd.h>

static bool keeps_game(const Referee *referee) {
    return referee_has_guest(referee) && referee->duties.slot->store != NULL;
}

/* The save comes last, since it records that the game has been scored. The host hears once of each
 * outage. */
static void save_game(Referee *referee) {
    const HostDuties *duties = &referee->duties;
    Session *session = referee->session;
    const bool finished = session_finished(session);
    if (finished && !session->scored) {
        session->scored = duties->score(duties->context, session);
    }
    const bool written = slot_write(duties->slot, session, NULL);
    const bool kept = written && (session->scored || !finished);
    if (!kept && !referee->warned) {
        link_send(&referee->peers[0]->link, "%s\n", written ? "unscored" : "unsaved");
    }
    referee->warned = !kept;
}

/* Not before the guest has come, or the host could prepare it. */
static void draw_opening(Referee *referee) {
    if (referee_has_guest(referee) && balanced_is_due(referee->session)) {
        balanced_begin(referee->session, referee->duties.openings, NULL);
    }
}

void referee_forget_requests(Referee *referee) {
    referee->request = REQUEST_NONE;
    referee->asked[SIDE_BLACK] = referee->asked[SIDE_WHITE] = 0;
}

static void drop_stale_request(Referee *referee) {
    if (referee->request != REQUEST_REMATCH && session_finished(referee->session)) {
        referee->request = REQUEST_NONE; /* time ran out */
    }
    if (!peers_are_together(referee)) {
        referee_forget_requests(referee);
    }
}

static void update_meeting(Referee *referee, bool just_ended) {
    Meeting *meeting = &referee->session->meeting;
    if (peer_presence(referee, referee->seating.side) == SEAT_PRESENT) {
        meeting->unseen = false;
    } else if (just_ended) {
        meeting->unseen = true;
    }
    if (peer_seated(referee, ROLE_GUEST) != NULL) {
        meeting->in_touch = clock_wall();
    }
    seating_format(&referee->seating, referee->session->seat);
}

/* A lobby is woken only when what it shows has changed. */
static void mark_behind(Referee *referee) {
    Text listing = {0};
    format_listing(referee, &listing);
    const bool relisted = strcmp(listing.data, text_string(&referee->listing)) != 0;
    text_free(&referee->listing);
    referee->listing = listing;
    for (size_t i = 0; i < referee->peer_count; i++) {
        Peer *peer = referee->peers[i];
        if (peer->greeted && (peer->role != ROLE_LOBBY || relisted)) {
            peer->behind = true;
        }
    }
}

void referee_publish(Referee *referee) {
    draw_opening(referee);
    timing_settle(referee);
    drop_stale_request(referee);
    const bool finished = session_finished(referee->session);
    const bool just_ended = finished && !referee->was_finished;
    referee->was_finished = finished;
    update_meeting(referee, just_ended);
    /* Saved before anyone hears of it, so that no move that was seen can be lost. */
    if (keeps_game(referee)) {
        save_game(referee);
    }
    if (just_ended && referee->seating.protocol == PROTOCOL_SECOND) {
        note_leave(referee->session, &referee->note, NULL);
    }
    referee->published = clock_now();
    mark_behind(referee);
}

void referee_start_rematch(Referee *referee) {
    SaveSlot *slot = referee->duties.slot;
    if (referee->warned) {
        save_game(referee); /* the last chance for the game that has ended */
    }
    const Session next = session_of_rematch(referee->session);
    session_free(referee->session);
    *referee->session = next;
    slot_release(slot);
    *slot = slot_new(slot->store);
    referee->seating.side = side_other(referee->seating.side);
    timing_start_afresh(referee);
}

/* The guest's program counted the time, but the dates show whether there was that much. */
static bool is_fair_claim(const Referee *referee, Millis written) {
    enum { ROUNDING = 2 * SECOND };
    const Millis left = allowance_left(referee->session, referee->seating.side);
    const Millis absent_until = min64(written, referee->reopened);
    return left != NEVER && absent_until + ROUNDING >= referee->session->meeting.in_touch + left;
}

/* Only the ending is taken, and only one that is the guest's to choose. */
void referee_read_note(Referee *referee) {
    char login[USER_NAME];
    Session noted;
    Millis written;
    if (!referee_game_is_on(referee)) {
        return;
    }
    user_name(referee->seating.guest, login);
    if (!note_read(&referee->session->meeting, login, &noted, &written)) {
        return;
    }
    const Logica *game = session_logica(&noted);
    const bool host_loses = game->loser == referee->seating.side;
    if (host_loses ? game->ending == ENDING_AWAY && is_fair_claim(referee, written)
                   : game->ending == ENDING_RESIGNED) {
        logica_forfeit(referee->session, game->ending, game->loser);
        referee->was_finished = true; /* the guest needs no note in return */
    }
    session_free(&noted);
}

void referee_withdraw_note(Referee *referee) {
    if (referee->note.text[0] != '\0') {
        unlink(referee->note.text);
        referee->note.text[0] = '\0';
    }
}
