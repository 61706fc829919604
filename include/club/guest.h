/* A guest is someone who has come through the club's SSH server. The program that serves them is
 * confined, and asks a trusted process, its broker, for the little that it cannot do by itself.
 * docs/server.md describes the processes. */
#ifndef CLUB_GUEST_H
#define CLUB_GUEST_H

#include "base/common.h"

/* A process cannot be given a folder once it is confined. So the login screen is one process, which
 * has no folder, and the rest of the visit is another. */
typedef enum {
    STAGE_NOT_A_GUEST,
    STAGE_LOGIN,
    STAGE_NEW_MEMBER, /* who has signed up at the login screen, and has not yet seen their code */
    STAGE_MEMBER
} GuestStage;

/* The broker puts the stage's number in this variable, and its own socket at this descriptor. */
#define GUEST_STAGE_VARIABLE "TABULEIRO_GUEST"
enum { GUEST_BROKER_FD = 3 };

GuestStage guest_stage(void);

/* Returns a new connection to the referee, which already knows who the guest is, or -1. `codes`
 * is for Origin.codes, or "" for the code that the member had when they were admitted. */
int guest_connect(const char *codes, Error *error);

/* Has the broker end the member's other login that has the game `id` open. */
void guest_evict(const char *id);

/* For the login screen: tells the broker whose visit to start next. The code is the proof. Returns
 * whether the broker will start it. */
bool guest_report_login(int64_t member, const char *code, bool is_new);

#endif
