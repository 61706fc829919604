/* Deciding whether one SSH connection gets in, and as whom. */
#ifndef SERVER_ADMISSION_H
#define SERVER_ADMISSION_H

#include "base/unicode.h"
#include "club/club_settings.h"

typedef enum {
    ADMISSION_PENDING,
    ADMISSION_INVITED, /* invited, and must still give a name or a code */
    ADMISSION_MEMBER,
    ADMISSION_BANNED /* a banned member, who gets far enough to be told so */
} AdmissionState;

/* The caller sets the first three fields, and leaves the rest zero. */
typedef struct {
    Club *club; /* its origin gets the key that the client proves */
    const ClubSettings *settings;
    bool is_open;
    AdmissionState state;
    Member member;
    bool gave_wrong_invitation;
    Excerpt wrong_invitation; /* the latest one */
    int32_t codes_tried;
} Admission;

/* Whether the client should go on to prove that an offered key is its own. */
bool admission_wants_proof(Admission *admission, const char *key);

/* Each of these returns whether the client is now admitted. `user` is SSH's user name, which is
 * where a guest gives the invitation. */
bool admission_try_key(Admission *admission, const char *key, const char *user);
bool admission_try_user(Admission *admission, const char *user);
bool admission_try_code(Admission *admission, const char *code);

/* What to tell a client that is about to be asked for a code. */
const char *admission_instruction(const Admission *admission);

/* Checks what the login screen reports, since that process is not trusted. */
bool admission_confirm_login(Admission *admission, int64_t member, const char *code);

#endif
