#include "club/protocol.h"

#include "base/i18n.h"
#include "base/utf8.h"
#include "game/clocks.h"

#include <string.h>

const char *const presence_words[] = {"free", "away", "present", NULL};
const char *const request_words[] = {"none", "undo", "draw", "adjourn", "rematch", NULL};
const char *const access_words[] = {"none", "reserved", "free", "invited", "yours", NULL};

Millis heartbeat_interval(const Session *session) {
    if (!session->table.started || session_finished(session)) {
        return NEVER;
    }
    return session_is_timed(session) ? SECOND : 10 * SECOND;
}

static const struct {
    const char *word;
    const char *sentence; /* NULL where the detail or the caller decides it */
} reasons[REFUSAL_COUNT] = {
    [REFUSAL_NONE] = {"none", NULL},
    [REFUSAL_VERSION] = {"version", NULL},
    [REFUSAL_PROTOCOL] = {"protocol", N_("The referee and this program misunderstood each other.")},
    [REFUSAL_DISK] = {"disk", NULL},
    [REFUSAL_CROWDED] = {"crowded", N_("The referee has no room for more just now.")},
    [REFUSAL_NOT_NOW] = {"not-now", N_("That is not possible now.")},
    [REFUSAL_TOO_SOON] = {"too-soon", N_("That was not sent: wait a few seconds between lines.")},
    [REFUSAL_DECLINED] = {"declined", N_("The answer is no.")},
    [REFUSAL_NAME_IN_USE] = {"name-in-use", NULL},
    [REFUSAL_CLOSED] = {"closed", N_("The table has closed.")},
    [REFUSAL_SEAT_TAKEN] = {"seat-taken",
                            N_("The seat at that table is taken, but you can watch.")},
    [REFUSAL_UNINVITED] = {"uninvited", N_("The seat at that table is kept for another user.")},
    [REFUSAL_UNKNOWN_GAME] = {"unknown-game", N_("The referee no longer has this game.")},
    [REFUSAL_REPLACED] = {"replaced", N_("The game was taken over by another login.")},
    [REFUSAL_ABORTED] = {"aborted", N_("The game was aborted, so you no longer have a seat here.")},
    [REFUSAL_ADJOURNED] = {"adjourned", N_("The game is adjourned until both players resume it.")},
    [REFUSAL_NAME_TAKEN] = {"name-taken", NULL},
    [REFUSAL_NAME_IS_CODE] = {"name-is-code",
                              N_("That is a visitor's code, so it cannot be a name.")},
    [REFUSAL_UNKNOWN_CODE] = {"unknown-code", N_("That code is not known here.")},
    [REFUSAL_REMOVED] = {"removed", N_("The administrator has removed you from the club.")},
    [REFUSAL_RENAMED] =
        {"renamed",
         N_("The administrator has changed your name. Come back with your code to carry on.")},
    [REFUSAL_RECODED] = {"recoded", N_("Your code was replaced from another login. If that was not "
                                       "you, tell the administrator.")},
    [REFUSAL_MEMBER_IS_HERE] = {"member-is-here", NULL},
    [REFUSAL_ALREADY_COUNTED] = {"already-counted", NULL},
    [REFUSAL_UNKNOWN_RESULT] = {"unknown-result", NULL},
};

const char *refusal_word(Refusal reason) {
    return reasons[reason].word;
}

const char *refusal_sentence(Refusal reason) {
    return _(reasons[reasons[reason].sentence != NULL ? reason : REFUSAL_NOT_NOW].sentence);
}

static void word_mismatch(int32_t version, const char *host, Error *words) {
    if (host[0] == '\0') {
        fail(words, _("Another version of Tabuleiro is running for this account. Leave it "
                      "everywhere, and start the newer one again."));
    } else if (version > PROTOCOL_VERSION) {
        fail(words, _("%s has a newer Tabuleiro: you must upgrade to play there."), host);
    } else {
        fail(words, _("%s has an older Tabuleiro, and must upgrade for you to play there."), host);
    }
}

Refusal refusal_read(Message *message, const char *host, Error *words) {
    const char *word = message_word(message);
    const int32_t detail = message_int32(message, 0, INT32_MAX);
    Refusal reason = REFUSAL_PROTOCOL;
    for (Refusal known = REFUSAL_VERSION; known < REFUSAL_COUNT; known++) {
        reason = strcmp(word, reasons[known].word) == 0 ? known : reason;
    }
    if (reason == REFUSAL_VERSION) {
        word_mismatch(detail, host, words);
    } else if (reason == REFUSAL_DISK) {
        fail(words, _("The referee cannot save: %s"), error_words(detail));
    } else {
        fail(words, "%s", refusal_sentence(reason));
    }
    return reason;
}

ChatMessage *chat_add(Chat *chat, bool by_watcher, const char *name, const char *text) {
    ChatMessage *message = &chat->ring[chat->count++ % CHAT_MESSAGES_KEPT];
    *message = (ChatMessage){.by_watcher = by_watcher};
    utf8_clean(message->name, sizeof message->name, name);
    utf8_clean(message->text, sizeof message->text, text);
    const char *end = message->text;
    for (int32_t i = 0; i < CHAT_CHARACTERS && *end != '\0'; i++) {
        utf8_next(&end);
    }
    message->text[end - message->text] = '\0';
    return message;
}
