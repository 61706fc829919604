/* The ways in: a member's key, the invitation, or a member's code. */
#include "admission.h"

#include "base/i18n.h"

#include <string.h>
#include <strings.h>

enum { WRONG_INVITATION_DELAY = SECOND };

/* The broker never stays connected as the member, or it would count as a login of theirs. */
static void disconnect(Club *club) {
    connection_close(&club->connection);
    club->kick_reason = REFUSAL_NONE;
}

/* Records the result of club_request_member(), and returns whether it admits the client. */
static bool take_result(Admission *admission, bool is_member) {
    if (is_member) {
        admission->state = ADMISSION_MEMBER;
    } else if (admission->club->refusal == REFUSAL_BANNED) {
        admission->state = ADMISSION_BANNED;
    }
    disconnect(admission->club);
    return admission->state != ADMISSION_PENDING;
}

/* Of the keys that are nobody's, only the first is proved. Each proof may cost the user a
 * passphrase, and only one key is added to their account. */
bool admission_wants_proof(Admission *admission, const char *key) {
    Club *club = admission->club;
    const bool is_wanted =
        club->origin.key[0] == '\0' || club_request(club, NULL, NULL, "knows-key %s", key);
    disconnect(club);
    return is_wanted;
}

bool admission_try_key(Admission *admission, const char *key, const char *user) {
    Club *club = admission->club;
    const Origin before = club->origin;
    string_copy(club->origin.key, KEY_SIZE, key);
    if (take_result(admission, club_request_member(club, &admission->member, NULL, "whoami"))) {
        return true;
    }
    if (before.key[0] != '\0') {
        club->origin = before;
    }
    return admission_try_user(admission, user);
}

/* The delay holds one of the places for logins in progress, even if the client hangs up. So the
 * caps on those places also cap the rate of guesses. */
bool admission_try_user(Admission *admission, const char *user) {
    const char *invitation = admission->settings->invitation;
    if (admission->is_open || (invitation[0] != '\0' && strcasecmp(user, invitation) == 0)) {
        admission->state = ADMISSION_INVITED;
        return true;
    }
    if (!admission->gave_wrong_invitation || strcmp(user, admission->wrong_invitation.text) != 0) {
        admission->gave_wrong_invitation = true;
        admission->wrong_invitation = excerpt(user);
        clock_sleep(WRONG_INVITATION_DELAY);
    }
    return false;
}

/* The referee slows and logs wrong codes. Text that cannot be a code is not sent to it. */
bool admission_try_code(Admission *admission, const char *code) {
    char clean[VISITOR_CODE_SIZE];
    return admission->codes_tried++ < CODE_TRIES && visitor_parse_code(code, clean) &&
           take_result(admission, club_request_member(admission->club, &admission->member, NULL,
                                                      "try %s", clean));
}

const char *admission_instruction(const Admission *admission) {
    if (admission->codes_tried > 0) {
        return refusal_message(REFUSAL_UNKNOWN_CODE);
    }
    return _("The name before the @ is not this club's invitation. If you are new, ask the host "
             "for the right command. If you are a member, give your code.");
}

bool admission_confirm_login(Admission *admission, int64_t member, const char *code) {
    Club *club = admission->club;
    club->member = member;
    const bool is_confirmed = club_request_member(club, &admission->member, NULL, "whoami") &&
                              strcmp(admission->member.code, code) == 0;
    disconnect(club);
    if (!is_confirmed) {
        club_log(club->folder.text, "false report of a login from %s", club->origin.address);
    }
    club->member = is_confirmed ? member : NO_MEMBER;
    admission->state = is_confirmed ? ADMISSION_MEMBER : ADMISSION_PENDING;
    return is_confirmed;
}
