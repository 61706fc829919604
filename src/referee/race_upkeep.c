/* Keeps the races going: it runs their clocks, saves their changes, and deletes the old ones. */
#include "race_upkeep.h"

#include "race_report.h"
#include "race_storage.h"

enum { SAVE_RETRY_INTERVAL = SECOND };

/* A race that someone is at is saved this often, so that the next referee knows its age. */
enum { ATTENDANCE_SAVE_INTERVAL = MINUTE };

void race_upkeep_load(Referee *referee) {
    races_delete_old(&referee->database);
    server_commit(referee);
    referee->races = races_load(referee);
    for (Race *race = referee->races; race != NULL; race = race->next) {
        race_report_note_saved(race);
        race_refresh_members(referee, race);
        referee->next_publish = referee->now;
    }
    server_commit(referee);
}

void race_upkeep_unload(Referee *referee) {
    while (referee->races != NULL) {
        Race *race = referee->races;
        referee->races = race->next;
        race_destroy(race);
    }
}

bool race_upkeep_needs_referee(const Referee *referee) {
    const Race *race = referee->races;
    while (race != NULL && !race->is_unsaved && !race_is_under_way(race)) {
        race = race->next;
    }
    return race != NULL;
}

static bool is_due_for_saving(const Race *race, Millis now) {
    return race->is_unsaved &&
           (!race_is_stalled(race) || now >= race->saved_at + SAVE_RETRY_INTERVAL);
}

static void note_save(Referee *referee, Race *race, int failure) {
    race_update_time(race, referee->now);
    race->broadcast_at = race_is_stalled(race) ? 0 : race->broadcast_at;
    race->is_unsaved = failure != 0;
    race->save_failure = failure;
    race->saved_at = referee->now;
    if (failure == 0) {
        referee->must_relist_events |= race->must_relist;
        race->must_relist = false;
        race_report_note_saved(race);
    }
    for (size_t i = 0; i < referee->peer_count && failure != 0; i++) {
        if (referee->peers[i]->race == race) {
            peer_send_reason(referee->peers[i], "notice", REFUSAL_DISK, failure);
        }
    }
}

/* If the transaction fails, its races stall: their changes stay in memory unsent, their clocks
 * stop, and the save is retried every second. */
static void save_races(Referee *referee) {
    bool is_due = false;
    for (Race *race = referee->races; race != NULL; race = race->next) {
        race_update_time(race, referee->now);
        is_due |= is_due_for_saving(race, referee->now);
    }
    if (!is_due) {
        return;
    }
    database_begin(&referee->database);
    for (const Race *race = referee->races; race != NULL; race = race->next) {
        if (race->is_unsaved) {
            races_write(&referee->database, race);
        }
    }
    const int failure = server_commit(referee);
    for (Race *race = referee->races; race != NULL; race = race->next) {
        if (race->is_unsaved) {
            note_save(referee, race, failure);
        }
    }
}

static bool is_in_use(const Referee *referee, const Race *race) {
    return race_is_under_way(race) || race_is_attended(referee, race);
}

static void check_age(const Referee *referee, Race *race) {
    if (is_in_use(referee, race)) {
        race->attended_at = referee->now;
        race->is_unsaved |= referee->now >= race->saved_at + ATTENDANCE_SAVE_INTERVAL;
    } else if (referee->now >= race->attended_at + RACE_KEPT_FOR) {
        race_mark_for_deletion(race);
    }
}

static Millis next_deadline(const Referee *referee, const Race *race) {
    if (race_is_stalled(race)) {
        return race->saved_at + SAVE_RETRY_INTERVAL;
    }
    const Millis age_check = is_in_use(referee, race) ? race->saved_at + ATTENDANCE_SAVE_INTERVAL
                                                      : race->attended_at + RACE_KEPT_FOR;
    return min64(min64(race_next_deadline(race), race->broadcast_at), age_check);
}

Millis race_upkeep_publish(Referee *referee) {
    Millis due = NEVER;
    for (Race *race = referee->races; race != NULL; race = race->next) {
        check_age(referee, race);
        race_update_time(race, referee->now);
        if (referee->must_resend_all) {
            race_refresh_members(referee, race);
            referee->must_relist_events = true;
        }
        race_try_to_deal(race);
        /* A race that never reached the database can be dropped even while the disk is full. */
        race->is_unsaved &= race->saved.is_stored || !race->is_to_be_deleted;
    }
    save_races(referee);
    for (Race **link = &referee->races; *link != NULL;) {
        Race *race = *link;
        if (!race->is_unsaved) {
            race_report_to_peers(referee, race);
        }
        if (race->is_to_be_deleted && !race->is_unsaved) {
            *link = race->next;
            race_destroy(race);
        } else {
            due = min64(due, next_deadline(referee, race));
            link = &race->next;
        }
    }
    return due;
}
