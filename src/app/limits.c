#include "app/limits.h"

#include "base/i18n.h"

#include <errno.h>
#include <string.h>
#include <sys/resource.h>

const Limits limits_none = {
    .may_name_files = true, .may_leave_files = true, .may_name_users = true, .has_shell = true};

const Limits limits_kiosk = {
    .shared_account = true,
    .most_level = 8,
    .search_memory = 1,
    .exact_depth_lost = 6,
    .analysis_time = SECOND / 2,
    .idle = 15 * MINUTE,
    .cpu_seconds = 600,
    .data_mib = 96,
    .saves = {.unfinished = 30, .finished = 100, .kib = 12},
    .most_scores = 500,
    .most_progress = 2000,
};

/* AddressSanitizer reserves far more memory than it uses. */
#if defined(__SANITIZE_ADDRESS__)
#define SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SANITIZED
#endif
#endif

/* The hard limit is a little higher, so that the soft one's signal leaves time to save. */
static bool lower_limit(int resource, rlim_t most) {
    enum { GRACE_FRACTION = 8 };
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0) {
        return false;
    }
    const rlim_t with_grace = most + most / GRACE_FRACTION;
    if (limit.rlim_max > with_grace) {
        limit.rlim_max = with_grace;
    }
    limit.rlim_cur = limit.rlim_max < most ? limit.rlim_max : most;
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
#ifndef SANITIZED
    if (enforced && limits->data_mib > 0) {
        enforced = lower_limit(RLIMIT_DATA, (rlim_t)limits->data_mib << 20);
    }
#endif
    return enforced || fail(error, "--kiosk: %s", error_words(errno));
}
