/* Starts and stops a served club, and builds the commands that log in to it. */
#include "served.h"

#include <errno.h>
#include <linux/landlock.h>
#include <seccomp.h>
#include <sys/syscall.h>
#include <sys/wait.h>

ServedClub served;

bool system_has_landlock(void) {
    return syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION) > 0;
}

void hide_landlock(void) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SYS_landlock_create_ruleset, 0);
    ck_assert_int_eq(seccomp_load(filter), 0);
}

void read_command(const char *text) {
    ASSERT_HAS(text, "ssh -p ");
    char *rest;
    served.port = (int)strtol(strstr(text, "ssh -p ") + strlen("ssh -p "), &rest, 10);
    snprintf(served.invitation, sizeof served.invitation, "%.*s", (int)strcspn(rest + 1, "@"),
             rest + 1);
}

void serve(const char *flags) {
    Text command = {0};
    text_printf(&command, "exec tabuleiro --serve=127.0.0.1:%d %s %s >served 2>&1 </dev/null",
                served.port, system_has_landlock() ? "" : "--unconfined", flags);
    unlink("served");
    served.pid = fork();
    if (served.pid == 0) {
        execl("/bin/sh", "sh", "-c", command.data, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    await_true("test -s served");
    served.printed = read_file("served");
    read_command(served.printed);
}

int stop_serving(int signal_number) {
    int status;
    kill(served.pid, signal_number);
    waitpid(served.pid, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

const char *ssh_command(const char *key, const char *user, const char *options) {
    Text command = {0};
    if (access("ssh_config", F_OK) != 0) {
        write_file("ssh_config", "UserKnownHostsFile known_hosts\n"
                                 "StrictHostKeyChecking accept-new\n"
                                 "IdentitiesOnly yes\n"
                                 "IdentityAgent none\n"
                                 "IdentityFile none\n"
                                 "SendEnv LANG LC_*\n"
                                 "EscapeChar none\n");
    }
    if (key != NULL && access(key, F_OK) != 0) {
        ck_assert_int_eq(run("ssh-keygen -q -t ed25519 -N '' -f %s", key).status, 0);
    }
    text_printf(&command, "ssh -F ssh_config -p %d %s%s %s %s@127.0.0.1", served.port,
                key != NULL ? "-i " : "-o PubkeyAuthentication=no", key != NULL ? key : "", options,
                user != NULL ? user : served.invitation);
    return command.data;
}

Terminal *start_new_guest(const char *name) {
    Terminal *terminal = start(ssh_command(name, NULL, ""));
    terminal_send(terminal, ":new here\r");
    terminal_send(terminal, name);
    TYPE(terminal, "\r", "it brings your games back.");
    return terminal;
}

Terminal *start_returning_guest(const char *name) {
    Terminal *terminal = start(ssh_command(name, "nobody", ""));
    EXPECT(terminal, "You are here as");
    return terminal;
}

Run sign_up_by_script(const char *name) {
    return run("printf 'new here\\n%s\\n' | %s", name,
               ssh_command(name, NULL, "-T -o BatchMode=yes"));
}

Run return_by_script(const char *name) {
    return run("%s", ssh_command(name, "nobody", "-T -o BatchMode=yes"));
}

const char *club_log_text(void) {
    return read_file(STATE "/referee.log");
}
