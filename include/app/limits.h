/* What this run of the program may do. Everything that a kiosk forbids is decided here. Other code
 * asks about the one limit that it needs, and never whether it is in a kiosk. */
#ifndef APP_LIMITS_H
#define APP_LIMITS_H

#include "base/clock.h"
#include "game/store.h"

/* A number that is zero means no limit. */
typedef struct {
    bool shared_account;         /* visitors log in, and each gets a folder */
    bool may_name_files;         /* the player may name files to read or write */
    bool may_leave_files;        /* the program may write a settings file or a core dump */
    bool may_name_users;         /* the player may name users of this host */
    bool may_serve;              /* the player may open a club to the network */
    bool has_shell;              /* the player has a shell to suspend to and type commands at */
    bool may_use_idle_cores;     /* a long search may take more than one core unasked */
    bool saves_without_terminal; /* games are saved even if the input is a pipe */
    bool short_searches;         /* a machine player must use little processor time */
    int32_t search_memory;       /* MiB for a search's tables */
    int32_t exact_depth_lost;    /* how many fewer empty squares can be solved exactly */
    Millis analysis_time;        /* the time to analyse one position; it shortens reviews too */
    Millis idle;                 /* the time without a key after which the program ends */
    int32_t cpu_seconds;
    int32_t data_mib;
    StoreQuota saves;
    int32_t max_scores;   /* scores that one run may add */
    int32_t max_progress; /* progress records that one run may add: two for each game */
} Limits;

extern const Limits limits_none;
extern const Limits limits_kiosk;

/* Has the system enforce the limits on processor time and memory. */
bool limits_enforce(const Limits *limits, Error *error);

#endif
