/* Counting the idle cores. */
#include "support/support.h"

#include "base/cores.h"

TEST(idle_cores_are_those_that_are_allowed_and_that_others_leave_free) {
    static const struct {
        CoreUsage usage;
        int32_t idle;
    } cases[] = {
        {{.online = 4, .allowed = 4, .busy = 0.3}, 4},
        {{.online = 4, .allowed = 4, .busy = 0.9}, 3},
        {{.online = 4, .allowed = 4, .busy = 30}, 1},
        {{.online = 4, .allowed = 4, .busy = -1}, 4},
        {{.online = 16, .allowed = 2, .busy = 5}, 2},
        {{.online = 64, .allowed = 64, .busy = 0}, MAX_IDLE_CORES},
        {{.online = -1, .allowed = -1, .busy = 0}, 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert_int_eq(cores_idle(cases[i].usage), cases[i].idle);
    }
}

TEST(only_the_cores_of_the_affinity_are_allowed) {
    ck_assert_int_eq(
        run("taskset -pc \"$(taskset -pc %d | grep -oE '[0-9]+$')\" %d", getpid(), getpid()).status,
        0);
    ck_assert_int_eq(cores_usage().allowed, 1);
}
