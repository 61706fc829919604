/* Confinement on Linux. Landlock decides which files can be opened. It does not cover everything,
 * and covers less on older kernels, so a seccomp filter allows only the system calls that are
 * listed here. Together they need no more than Landlock's first version, from Linux 5.13. */
#define _GNU_SOURCE /* NOLINT: for O_PATH and CLONE_THREAD */
#include "sandbox.h"

#include "base/i18n.h"

#ifdef __linux__

#include <asm/termbits.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <netinet/in.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* ---- Files ---- */

enum {
    ALL_RIGHTS = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1,
    FILE_RIGHTS =
        LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_READ_FILE,
    MAY_READ = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
    MAY_RUN = MAY_READ | LANDLOCK_ACCESS_FS_EXECUTE,
    /* Links are left out, so that nothing in a guest's folder can lead a trusted program astray. */
    MAY_WRITE = MAY_READ | LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_MAKE_REG |
                LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE |
                LANDLOCK_ACCESS_FS_REMOVE_DIR
};

/* The dynamic loader is in one of these, and the kernel must be allowed to run it. */
static const char *const library_folders[] = {
    "/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/nix/store", "/gnu/store", NULL};

static const char *const system_files[] = {"/etc/ld.so.cache",
                                           "/etc/localtime",
                                           "/etc/terminfo",
                                           "/usr/share/terminfo",
                                           "/usr/local/share/terminfo",
                                           "/usr/share/zoneinfo",
                                           "/usr/share/locale",
#ifdef SANITIZED
                                           "/proc/self",
#endif
                                           NULL};

/* A path that is NULL or missing is skipped, which only allows less. */
static void allow_path(int ruleset, const char *path, uint64_t rights) {
    struct stat status;
    const int fd = path != NULL ? open(path, O_PATH | O_CLOEXEC) : -1;
    if (fd < 0) {
        return;
    }
    const bool is_folder = fstat(fd, &status) == 0 && S_ISDIR(status.st_mode);
    const struct landlock_path_beneath_attr rule = {
        .allowed_access = is_folder ? rights : rights & FILE_RIGHTS, .parent_fd = fd};
    syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    close(fd);
}

static void allow_paths(int ruleset, const char *const *paths, uint64_t rights) {
    for (; paths != NULL && *paths != NULL; paths++) {
        allow_path(ruleset, *paths, rights);
    }
}

static bool restrict_files(const Sandbox *sandbox, Error *error) {
    const struct landlock_ruleset_attr handled = {.handled_access_fs = ALL_RIGHTS};
    const int ruleset = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (ruleset < 0) {
        return fail(error, _("its kernel lacks Landlock, or has it turned off"));
    }
    if (sandbox->program != NULL) {
        allow_path(ruleset, sandbox->program, MAY_RUN);
        allow_paths(ruleset, library_folders, MAY_RUN);
        allow_paths(ruleset, system_files, MAY_READ);
    }
    allow_paths(ruleset, sandbox->readable, MAY_READ);
    allow_path(ruleset, sandbox->folder, MAY_WRITE);
    const bool is_restricted = (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
                                syscall(SYS_landlock_restrict_self, ruleset, 0) == 0) ||
                               fail(error, "Landlock: %s", error_string(errno));
    close(ruleset);
    return is_restricted;
}

/* ---- System calls ---- */

/* These are allowed with any arguments. Each line has the names that the various processors use.
 * Notably missing are those that make a socket or a process, signal or trace another process, or
 * change a file's owner, mode or size by its name. */
static const char allowed_calls[] =
    "read readv pread64 write writev pwrite64 lseek _llseek close pipe pipe2 "
    "sendmsg recvmsg send sendto recv recvfrom shutdown getsockopt "
    "poll ppoll ppoll_time64 select _newselect pselect6 pselect6_time64 "
    "stat stat64 lstat lstat64 fstat fstat64 newfstatat fstatat64 statx "
    "access faccessat faccessat2 readlink readlinkat getdents getdents64 getcwd "
    "mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 "
    "fsync fdatasync ftruncate ftruncate64 execve exit exit_group "
    "brk mmap mmap2 munmap mremap mprotect madvise "
    "futex futex_time64 set_robust_list set_tid_address rseq sched_yield sched_getaffinity "
    "arch_prctl set_thread_area set_tls "
    "rt_sigaction rt_sigprocmask rt_sigreturn sigreturn sigaltstack restart_syscall "
    "clock_gettime clock_gettime64 clock_getres clock_getres_time64 gettimeofday time "
    "nanosleep clock_nanosleep clock_nanosleep_time64 "
    "getpid gettid getpgrp getuid getuid32 geteuid geteuid32 getgid getgid32 getegid getegid32 "
    "getrandom getrlimit ugetrlimit setrlimit uname";

/* Allows a call when `argument & mask` equals `value`. */
typedef struct {
    const char *calls;
    uint32_t argument;
    uint64_t mask;
    uint64_t value;
} ConditionalCall;

/* s390 takes the first two arguments of clone() in the other order. */
#ifdef __s390__
#define CLONE_FLAGS_ARGUMENT 1
#else
#define CLONE_FLAGS_ARGUMENT 0
#endif

static const ConditionalCall conditional_calls[] = {
    /* Before Linux 6.2, Landlock lets O_TRUNC empty a file that may only be read. */
    {"open", 1, O_TRUNC, 0},
    {"openat", 2, O_TRUNC, 0},
    {"clone", CLONE_FLAGS_ARGUMENT, CLONE_THREAD, CLONE_THREAD},
    {"setsockopt", 1, UINT32_MAX, IPPROTO_TCP},
    {"prlimit64", 0, UINT32_MAX, 0},                   /* of this process */
    {"utimensat utimensat_time64", 1, UINTPTR_MAX, 0}, /* of an open file */
    /* F_SETOWN is missing, because it could send a signal to any process. */
    {"fcntl fcntl64", 1, UINT32_MAX, F_GETFD},
    {"fcntl fcntl64", 1, UINT32_MAX, F_SETFD},
    {"fcntl fcntl64", 1, UINT32_MAX, F_GETFL},
    {"fcntl fcntl64", 1, UINT32_MAX, F_SETFL},
    {"fcntl fcntl64", 1, UINT32_MAX, F_DUPFD_CLOEXEC},
    {"fcntl fcntl64", 1, UINT32_MAX, F_SETLK},
};

/* Requests that read or set a terminal's mode and size. Others could signal the broker, or reach
 * rarely used parts of the kernel. */
static const uint32_t allowed_ioctls[] = {TCGETS,  TCSETS,     TCSETSW,    TCSETSF,   TCSBRK,
                                          TCFLSH,  TIOCGWINSZ, TIOCSWINSZ, TIOCGPGRP, FIONREAD,
#ifdef TCGETS2
                                          TCGETS2, TCSETS2,    TCSETSW2,   TCSETSF2
#endif
};

/* A name that this processor lacks is skipped, as is a rule that fails: both only allow less. */
static void allow_calls(scmp_filter_ctx filter, const ConditionalCall *rule) {
    const struct scmp_arg_cmp condition = {rule->argument, SCMP_CMP_MASKED_EQ, rule->mask,
                                           rule->value};
    Text names = {0};
    text_add(&names, rule->calls);
    char *rest = names.data;
    for (const char *name; (name = next_word(&rest)) != NULL;) {
        seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(name),
                               rule->mask != 0, &condition);
    }
    text_free(&names);
}

/* Other calls fail as if the kernel lacked them, so that libc falls back to one that is listed. */
static bool restrict_calls(Error *error) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
    allow_calls(filter, &(ConditionalCall){.calls = allowed_calls});
    for (size_t i = 0; i < COUNT_OF(conditional_calls); i++) {
        allow_calls(filter, &conditional_calls[i]);
    }
    for (size_t i = 0; i < COUNT_OF(allowed_ioctls); i++) {
        allow_calls(filter, &(ConditionalCall){"ioctl", 1, UINT32_MAX, allowed_ioctls[i]});
    }
    allow_calls(filter,
                &(ConditionalCall){"tgkill", 0, UINT32_MAX, (uint64_t)getpid()}); /* abort() */
    const int failure = -seccomp_load(filter);
    seccomp_release(filter);
    return failure == 0 || fail(error, "seccomp: %s", error_string(failure));
}

bool sandbox_enter(const Sandbox *sandbox, Error *error) {
    return restrict_files(sandbox, error) && restrict_calls(error);
}

#else

bool sandbox_enter(const Sandbox *sandbox, Error *error) {
    (void)sandbox;
    return fail(error, _("that needs Linux"));
}

#endif
