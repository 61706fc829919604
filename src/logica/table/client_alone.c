/* A guest's resignation or claim while there is no referee to take it. */
#include "client.h"

#include "base/i18n.h"
#include "note.h"

#include <assert.h>
#include <unistd.h>

/* The note has the game as it would end. `session` stays as it is. */
static bool leave_note(Session *session, Ending ending, Side loser, Path *note) {
    const int32_t plies = session->cursor;
    logica_forfeit(session, ending, loser);
    const bool is_left = note_leave(session, note, NULL);
    session_seek(session, plies);
    session_drop_undone(session);
    return is_left;
}

/* The host may be coming back at this very moment. It listens and then looks for a note, and we
 * leave one and then look for it, so one of us finds the other. */
bool client_end_alone(Table *table, Session *session, Ending ending, Side loser, Error *error) {
    Path note;
    assert(table->role == ROLE_GUEST);
    if (!leave_note(session, ending, loser, &note)) {
        /* Or each player could end it their own way. */
        return fail(error, _("The game goes on: no word of its end could be left for the host."));
    }
    const bool host_is_back = client_seek_now(table, session);
    const bool host_ended_it_first = session_finished(session);
    if (host_is_back || host_ended_it_first) {
        unlink(note.text);
        return true;
    }
    logica_forfeit(session, ending, loser);
    client_lose_referee(table);
    table->connection->next_try = NEVER;
    table->connection->news |= NEWS_STATE;
    return true;
}
