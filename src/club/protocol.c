/* The protocol's words and their messages for the player, and the rules for chat messages,
 * visitors' codes, keys and names, which both ends check. */
#include "club/protocol.h"

#include "base/i18n.h"
#include "base/rng.h"
#include "base/unicode.h"
#include "club/notices.h"
#include "game/clocks.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <stdio.h>
#include <string.h>

const char *const presence_words[] = {"free", "away", "present", NULL};
const char *const request_words[] = {"none", "undo", "draw", "adjourn", "rematch", NULL};
_Static_assert(COUNT_OF(request_words) == REQUEST_COUNT + 1, "each Request needs a keyword");
const char *const notice_words[] = {"none", "declined", "aborted", "not-started", "no-guest", NULL};
const char *const access_words[] = {"none", "reserved", "free", "invited", "yours", NULL};

Millis heartbeat_interval(const Session *session) {
    if (!session->table.started || session_finished(session) || game_is_slow(&session->table)) {
        return NEVER;
    }
    return session_is_timed(session) ? SECOND : 10 * SECOND;
}

bool request_is_allowed(const TableGame *game, Request request, Error *error) {
    if (game_is_in_tournament(game) && request != REQUEST_DRAW) {
        return fail(error, _("That is not allowed in a tournament."));
    }
    return !game_is_slow(game) || request != REQUEST_ADJOURN ||
           fail(error, _("A slow game needs no adjourning: just leave, and come back."));
}

bool rate_limit_allows(RateLimit limit, Millis *busy_until, Millis now) {
    const Millis after = max64(*busy_until, now) + limit.interval;
    if (after - now > limit.burst * limit.interval) {
        return false;
    }
    *busy_until = after;
    return true;
}

static const struct {
    const char *word;
    const char *message; /* NULL if refusal_parse() or its caller composes the message */
} reasons[REFUSAL_COUNT] = {
    [REFUSAL_NONE] = {"none", NULL},
    [REFUSAL_VERSION] = {"version", NULL},
    [REFUSAL_PROTOCOL] = {"protocol", N_("The referee and this program misunderstood each other.")},
    [REFUSAL_DISK] = {"disk", NULL},
    [REFUSAL_DAMAGED] = {"disk",
                         N_("The referee's database, club.db, is damaged: see referee.log")},
    [REFUSAL_CROWDED] = {"crowded", N_("The referee has no room for more just now.")},
    [REFUSAL_NOT_NOW] = {"not-now", N_("That is not possible now.")},
    [REFUSAL_RATE_LIMITED] = {"too-soon",
                              N_("That was not sent: wait a few seconds between lines.")},
    [REFUSAL_DECLINED] = {"declined", N_("The answer is no.")},
    [REFUSAL_TABLE_NAME_IN_USE] = {"name-in-use", NULL},
    [REFUSAL_CLOSED] = {"closed", N_("The table has closed.")},
    [REFUSAL_SEAT_TAKEN] = {"seat-taken",
                            N_("The seat at that table is taken, but you can watch.")},
    [REFUSAL_UNINVITED] = {"uninvited", N_("The seat at that table is kept for another user.")},
    [REFUSAL_UNKNOWN_GAME] = {"unknown-game", N_("The referee no longer has this game.")},
    [REFUSAL_REPLACED] = {"replaced", N_("The game was taken over by another login.")},
    [REFUSAL_CHALLENGE_DECLINED] = {"challenge-declined",
                                    N_("Your invitation was declined, so the table has closed.")},
    [REFUSAL_ABORTED] = {"aborted", N_("The game was aborted, so you no longer have a seat here.")},
    [REFUSAL_ADJOURNED] = {"adjourned", N_("The game is adjourned until both players resume it.")},
    [REFUSAL_TOO_MANY_SLOW_GAMES] =
        {"too-many-slow-games",
         N_("You have opened as many slow games as one person may. Finish one first.")},
    [REFUSAL_NO_SHOW] = {"no-show", N_("Your opponent did not come, so you win this round.")},
    [REFUSAL_SETTLED] = {"settled", N_("This game is off: see the tournament's page.")},
    [REFUSAL_UNKNOWN_TOURNAMENT] = {"unknown-tournament", N_("There is no such tournament.")},
    [REFUSAL_TOO_MANY_TOURNAMENTS] =
        {"too-many-tournaments",
         N_("You have opened as many tournaments as one member may in a day.")},
    [REFUSAL_NOT_ORGANISER] = {"not-organiser", N_("Only the organiser can do that.")},
    [REFUSAL_TOURNAMENT_FULL] = {"tournament-full", N_("The tournament is full.")},
    [REFUSAL_ALREADY_ENTERED] = {"already-entered",
                                 N_("A player of that name has already entered.")},
    [REFUSAL_NUMBER_TAKEN] = {"number-taken", N_("Another player has that number.")},
    [REFUSAL_CANNOT_PAIR] =
        {"cannot-pair",
         N_("No round can be paired: there are too few players, or they have all met.")},
    [REFUSAL_BEING_PLAYED] = {"being-played", N_("That game is being played at its table.")},
    [REFUSAL_ROUND_HAS_BEGUN] =
        {"round-has-begun",
         N_("The round cannot be taken back, since one of its games has begun or has a result.")},
    [REFUSAL_NAME_TAKEN] = {"name-taken", NULL},
    [REFUSAL_NAME_IS_CODE] = {"name-is-code",
                              N_("That is a visitor's code, so it cannot be a name.")},
    [REFUSAL_UNKNOWN_CODE] = {"unknown-code", N_("That code is not known here.")},
    [REFUSAL_UNKNOWN_KEY] = {"unknown-key", NULL},
    [REFUSAL_SIGNUP_CLOSED] = {"signup-closed", N_("This club is not taking new members.")},
    [REFUSAL_TOO_MANY_SIGNUPS] = {"too-many-signups",
                                  N_("Too many people have joined today. Try again tomorrow, or "
                                     "ask the administrator.")},
    [REFUSAL_CHAT_OFF] = {"chat-off",
                          N_("That was not sent: the administrator has turned the talk off.")},
    [REFUSAL_RACE_FULL] = {"race-full", N_("The race is full, but you can watch.")},
    [REFUSAL_RACE_CLOSED] = {"race-closed", N_("The race has been called off.")},
    [REFUSAL_TOO_MANY_RACES] = {"too-many-races",
                                N_("You have too many races open. End one of them first.")},
    [REFUSAL_BANNED] = {"banned", N_("The administrator has banned you from the club.")},
    [REFUSAL_RECODED_BY_ADMIN] =
        {"recoded-by-admin", N_("The administrator has replaced your code. Ask for the new one.")},
    [REFUSAL_IN_USE] =
        {"in-use", N_("The club is in use. Stop serving it, and wait until everyone has left.")},
    [REFUSAL_REMOVED] = {"removed", N_("The administrator has removed you from the club.")},
    [REFUSAL_RENAMED] = {"renamed",
                         N_("The administrator has changed your name. Log in again to carry on.")},
    [REFUSAL_RECODED] = {"recoded", N_("Your code was replaced from another login. If that was not "
                                       "you, tell the administrator.")},
    [REFUSAL_MEMBER_IS_ONLINE] = {"member-is-here", NULL},
    [REFUSAL_ALREADY_COUNTED] = {"already-counted", NULL},
    [REFUSAL_UNKNOWN_RESULT] = {"unknown-result", NULL},
};

const char *refusal_word(Refusal reason) {
    return reasons[reason].word;
}

const char *refusal_message(Refusal reason) {
    return _(reasons[reasons[reason].message != NULL ? reason : REFUSAL_NOT_NOW].message);
}

static void describe_version_mismatch(int32_t version, const char *host, Error *error) {
    if (host[0] == '\0') {
        fail(error, _("Another version of Tabuleiro is running for this account. Leave it "
                      "everywhere, and start the newer one again."));
    } else if (version > PROTOCOL_VERSION) {
        fail(error, _("%s has a newer Tabuleiro: you must upgrade to play there."), host);
    } else {
        fail(error, _("%s has an older Tabuleiro, and must upgrade for you to play there."), host);
    }
}

static Refusal refusal_named(const char *word) {
    for (Refusal reason = REFUSAL_VERSION; reason < REFUSAL_COUNT; reason++) {
        if (strcmp(word, reasons[reason].word) == 0) {
            return reason;
        }
    }
    return REFUSAL_PROTOCOL;
}

Refusal refusal_parse(Message *message, const char *host, Error *error) {
    const char *word = message_word(message);
    const int32_t detail = message_int32(message, 0, INT32_MAX);
    Refusal reason = refusal_named(word);
    if (reason == REFUSAL_DISK && detail == ERRNO_DAMAGED) {
        reason = REFUSAL_DAMAGED;
    }
    if (reason == REFUSAL_VERSION) {
        describe_version_mismatch(detail, host, error);
    } else if (reason == REFUSAL_DISK) {
        fail(error, _("The referee cannot save: %s"), error_string(detail));
    } else {
        fail(error, "%s", refusal_message(reason));
    }
    return reason;
}

ChatMessage *chat_add(Chat *chat, bool by_watcher, const char *name, const char *text) {
    ChatMessage *message = &chat->ring[chat->count++ % CHAT_HISTORY];
    *message = (ChatMessage){.by_watcher = by_watcher};
    utf8_sanitize(message->name, sizeof message->name, name);
    utf8_sanitize(message->text, sizeof message->text, text);
    const char *end = message->text;
    for (int32_t i = 0; i < CHAT_CHARACTERS && *end != '\0'; i++) {
        utf8_next(&end);
    }
    message->text[end - message->text] = '\0';
    return message;
}

enum { CODE_LENGTH = VISITOR_CODE_SIZE - 1, OLD_CODE_LENGTH = 6 };

/* The alphabet leaves out 0, O, 1 and I, which are easily confused. */
static const char code_alphabet[] = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";

/* Each character takes five random bits, so `count` can be up to 12. */
static void generate_characters(char *out, size_t count) {
    const size_t letters = strlen(code_alphabet);
    uint64_t bits = rng_entropy();
    for (size_t i = 0; i < count; i++, bits /= letters) {
        out[i] = code_alphabet[bits % letters];
    }
    out[count] = '\0';
}

void visitor_generate_code(char code[VISITOR_CODE_SIZE]) {
    generate_characters(code, CODE_LENGTH);
}

void invitation_generate(char invitation[INVITATION_SIZE]) {
    enum { GROUP = 4, LENGTH = 3 * GROUP };
    char plain[LENGTH + 1];
    generate_characters(plain, LENGTH);
    string_lower(plain);
    snprintf(invitation, INVITATION_SIZE, "%.4s-%.4s-%.4s", plain, plain + GROUP,
             plain + 2 * GROUP);
}

bool is_public_key(const char *text) {
    const size_t length = strspn(text, LETTERS DIGITS "+/=");
    return length > 0 && length < KEY_SIZE && text[length] == '\0';
}

void address_network(const char *address, char network[IP_ADDRESS_SIZE]) {
    enum { NETWORK_BYTES = 8 };
    struct in6_addr six;
    string_copy(network, IP_ADDRESS_SIZE, address);
    network[strcspn(network, "%")] = '\0';
    if (inet_pton(AF_INET6, network, &six) == 1) {
        memset(six.s6_addr + NETWORK_BYTES, 0, sizeof six.s6_addr - NETWORK_BYTES);
        inet_ntop(AF_INET6, &six, network, IP_ADDRESS_SIZE);
    }
}

bool visitor_parse_code(const char *typed, char code[VISITOR_CODE_SIZE]) {
    size_t length = 0;
    for (; *typed != '\0' && (length < CODE_LENGTH || isspace((unsigned char)*typed)); typed++) {
        if (!isspace((unsigned char)*typed)) {
            code[length++] = (char)toupper((unsigned char)*typed);
        }
    }
    code[length] = '\0';
    return *typed == '\0' && strspn(code, code_alphabet) == length &&
           (length == CODE_LENGTH || length == OLD_CODE_LENGTH);
}

/* Pairs of characters: a Cyrillic, Greek or phonetic letter, and the Latin letter that it or its
 * capital resembles. */
static const char lookalikes[] = "аaвbсcеeнhіiјjкkмmоoрpѕsтtхxуy"
                                 "αaβbεeζzηhιiκkμmΝnνvοoρpτtχxυy"
                                 "ʙbꜰfɢgɡgʜhɪiʟlɴnʀrꜱsʏy";

/* Folds a character, and then maps it to the Latin letter that it could be mistaken for. Returns 0
 * for a character that leaves no mark, spaces included. */
static uint32_t skeleton_of(uint32_t code) {
    const uint32_t folded = unicode_fold(code);
    for (const char *pair = lookalikes; *pair != '\0';) {
        const uint32_t foreign = utf8_next(&pair);
        const uint32_t latin = utf8_next(&pair);
        if (foreign == code || foreign == folded) {
            return latin;
        }
    }
    return folded == ' ' ? 0 : folded;
}

static void add_skeleton(const char *name, Text *out) {
    while (*name != '\0') {
        const uint32_t code = skeleton_of(utf8_next(&name));
        if (code != 0) {
            text_utf8(out, code);
        }
    }
}

int64_t visitor_name_key(const char *name) {
    Text skeleton = {0};
    add_skeleton(name, &skeleton);
    const int64_t key = (int64_t)(string_hash(text_string(&skeleton)) >> 1);
    text_free(&skeleton);
    return key;
}

/* A name cannot start with ~, which marks a Unix login, or with ?, which is UNKNOWN_NAME. */
bool visitor_clean_name(const char *typed, char name[VISITOR_NAME_SIZE], Error *error) {
    char clean[PATH_SIZE];
    utf8_sanitize(clean, sizeof clean, typed);
    const char *whole = trim(clean);
    string_copy(name, VISITOR_NAME_SIZE, whole);
    if (strlen(whole) >= VISITOR_NAME_SIZE) {
        return fail(error, _("That name is too long: there is room for '%s'."), trim(name));
    }
    Text skeleton = {0};
    add_skeleton(name, &skeleton);
    const char first = text_string(&skeleton)[0];
    text_free(&skeleton);
    if (first == '\0') {
        return fail(error, _("A name cannot be empty."));
    }
    return (first != '~' && first != '?') || fail(error, _("A name cannot start with ~ or ?."));
}
