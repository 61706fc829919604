/* The limits of a kiosk, and the system calls that enforce them. */
#include "app/limits.h"

#include "base/i18n.h"

#include <errno.h>
#include <string.h>
#include <sys/resource.h>

const Limits limits_none = {.may_name_files = true,
                            .may_leave_files = true,
                            .may_name_users = true,
                            .may_serve = true,
                            .has_shell = true,
                            .may_use_idle_cores = true};

const Limits limits_kiosk = {
    .shared_account = true,
    .short_searches = true,
    .search_memory = 1,
    .exact_depth_lost = 6,
    .analysis_time = SECOND / 2,
    .idle = 15 * MINUTE,
    .cpu_seconds = 600,
    .data_mib = 96,
    .saves = {.unfinished = 500, .finished = 10000, .kib = 12},
    .max_scores = 500,
    .max_progress = 2000,
};

/* Lowers only the soft limit, since a referee that this process starts must raise it again. A
 * visitor has no way to do that. */
static bool lower_limit(int resource, rlim_t most) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0) {
        return false;
    }
    limit.rlim_cur = limit.rlim_cur < most ? limit.rlim_cur : most;
    return setrlimit(resource, &limit) == 0;
}

bool limits_enforce(const Limits *limits, Error *error) {
    bool enforced = true;
    if (!limits->may_leave_files) {
        enforced = lower_limit(RLIMIT_CORE, 0);
    }
    if (enforced && limits->cpu_seconds > 0) {
        enforced = lower_limit(RLIMIT_CPU, (rlim_t)limits->cpu_seconds);
    }
#ifndef SANITIZED /* which reserves far more memory than it uses */
    /* macOS refuses any limit on data that is below what it has already mapped. */
    if (enforced && limits->data_mib > 0) {
        enforced = lower_limit(RLIMIT_DATA, (rlim_t)limits->data_mib << 20) || errno == EINVAL;
    }
#endif
    return enforced || fail(error, "--kiosk: %s", error_string(errno));
}
