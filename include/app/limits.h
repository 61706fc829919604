/* What this run of the program may do. Everything that a kiosk forbids is decided here: other code
 * asks about the one thing that it needs, and never whether it is in a kiosk. */
#ifndef APP_LIMITS_H
#define APP_LIMITS_H

#include "base/clock.h"
#include "game/store.h"

/* A number that is zero is no limit. */
typedef struct {
    bool shared_account;      /* people say who they are, and each gets a folder */
    bool may_name_files;      /* to read or to write */
    bool may_leave_files;     /* of its own accord: a settings file, a core dump */
    bool may_name_users;      /* of this host */
    bool has_shell;           /* to suspend to, and to type commands at */
    bool short_searches;      /* a machine player must use little processor time */
    int32_t search_memory;    /* MiB for a search's tables */
    int32_t exact_depth_lost; /* how many moves less deep a search can be relied on to be exact */
    Millis analysis_time;     /* for one position; a review is then quicker too */
    Millis idle;              /* without a key */
    int32_t cpu_seconds;
    int32_t data_mib;
    StoreCaps saves;
    int32_t most_scores;   /* that one run adds to the table */
    int32_t most_progress; /* beginnings and endings that one run has its games remember */
} Limits;

extern const Limits limits_none;
extern const Limits limits_kiosk;

/* Has the system enforce the limits on processor time and memory. */
bool limits_enforce(const Limits *limits, Error *error);

#endif
