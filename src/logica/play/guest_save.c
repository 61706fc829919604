#include "guest_save.h"

#include <stdio.h>

static bool keeps_save(const Match *match) {
    return match->table->role == ROLE_GUEST && match->screen.play->keeping == KEEP_HERE;
}

static SaveSlot slot_for(const Match *match, const Session *session) {
    SaveSlot slot = slot_new(&match->screen.app->store);
    snprintf(slot.id, sizeof slot.id, "table-%.32s", meeting_own_name(&session->meeting).text);
    return slot;
}

/* A finished game need not be resumed. The driver saves it, so that it can say the standing. */
void guest_save_on_joining(Match *match) {
    Play *play = match->screen.play;
    if (!keeps_save(match) || play_has_save(play)) {
        return;
    }
    play->slot = slot_for(match, &play->session);
    if (!match_is_over(match)) {
        play_keep(match->screen.app, play);
    }
}

static bool has_offer(const Match *match) {
    return match->remote.offer.lock >= 0;
}

/* If the disk refuses, the rematch's first save says so. */
void guest_save_offer(Match *match) {
    if (!keeps_save(match) || has_offer(match)) {
        return;
    }
    Session next = table_offered_rematch(match->table, match_session(match));
    match->remote.offer = slot_for(match, &next);
    slot_write(&match->remote.offer, &next, NULL);
    session_free(&next);
}

static void withdraw_offer(Match *match) {
    if (has_offer(match)) {
        slot_delete(&match->remote.offer, NULL);
        slot_release(&match->remote.offer);
    }
}

static void change_game(Match *match, uint32_t news) {
    Play *play = match->screen.play;
    if ((news & NEWS_NO_REMATCH) != 0) {
        slot_delete(&play->slot, NULL);
    }
    slot_release(&play->slot);
    slot_release(&match->remote.offer);
    play->slot = slot_for(match, &play->session);
}

/* The driver saves after this update, so the result is confirmed in the next. */
static void confirm_result(Match *match, Wakeup *wakeup) {
    const Play *play = match->screen.play;
    if (keeps_save(match) && play->unsaved) {
        wakeup_by(wakeup, clock_now());
    } else if (!play->write_failed) {
        table_confirm_result(match->table, &play->session);
    }
}

void guest_save_follow(Match *match, uint32_t news, Wakeup *wakeup) {
    const Table *table = match->table;
    if (table->role == ROLE_GUEST && match_is_over(match)) {
        confirm_result(match, wakeup);
    }
    if (!keeps_save(match)) {
        return;
    }
    if ((news & (NEWS_GAME | NEWS_NO_REMATCH)) != 0) {
        change_game(match, news);
    } else if (table->connected && !table->awaiting && table->request != REQUEST_REMATCH) {
        withdraw_offer(match);
    }
    /* Nobody else knows how long the host has been waited for. */
    if (table->absence.running && !match->in_view) {
        match->screen.play->unsaved = true;
    }
}

/* A login that takes over is about to read the offer. */
void guest_save_close(Match *match, uint32_t news) {
    if ((news & NEWS_GAME) != 0 && has_offer(match)) {
        match->screen.app->left_saved = true;
    } else if (keeps_save(match) && input_quit_cause() != QUIT_TAKEN_OVER) {
        withdraw_offer(match);
    }
    slot_release(&match->remote.offer);
}
