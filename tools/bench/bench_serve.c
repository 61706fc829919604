/* Benchmarks of a served club, through OpenSSH's client on loopback. The same kiosk under sshd is
 * measured beside it, turn by turn. */
#include "bench.h"

#include <stdlib.h>

enum { LOGINS = 41, KEYS = 1001, GUESTS = 200, KEY_PAUSE = 3, PERCENTILE_99 = KEYS * 99 / 100 };

typedef enum { OUR_SERVER, SSHD, SERVER_COUNT } ServerKind;

static const char *const server_names[] = {[OUR_SERVER] = "--serve", [SSHD] = "sshd"};

static void shell(const char *command) {
    if (system(command) != 0) { /* NOLINT: the commands are constants */
        fprintf(stderr, "bench: failed: %s\n", command);
        exit(STATUS_FAILED);
    }
}

/* Starts both servers, and writes a configuration in which they are the hosts `s0` and `s1`. */
static void start_servers(void) {
    shell("set -e; for cap in connections signups; do tabuleiro club set $cap-per-address 250; "
          "done >/dev/null\n"
          "ssh-keygen -q -t ed25519 -N '' -f key; ssh-keygen -q -t ed25519 -N '' -f sshd_key\n"
          "tabuleiro --serve=127.0.0.1:0 --open >served </dev/null & echo $! >served.pid\n"
          "port=$((20000 + $$ % 10000)); mkdir -p /run/sshd 2>/dev/null || true\n"
          "cat >sshd_config <<END\n"
          "ListenAddress 127.0.0.1:$port\nHostKey $PWD/sshd_key\nPidFile $PWD/sshd.pid\n"
          "AuthorizedKeysFile $PWD/key.pub\nStrictModes no\nExposeAuthInfo yes\n"
          "SetEnv XDG_STATE_HOME=$PWD XDG_CONFIG_HOME=$PWD TABULEIRO_TABLES=$PWD LANG=C.UTF-8 "
          "HOME=$PWD\n"
          "ForceCommand $(command -v tabuleiro) --kiosk\n"
          "END\n"
          "/usr/sbin/sshd -f sshd_config\n"
          "until [ -s served ] && [ -s sshd.pid ]; do kill -0 $!; sleep 0.1; done\n"
          "cat >ssh_config <<END\n"
          "Host s0\nPort $(awk 'NR == 1 { print $3 }' served)\nHost s1\nPort $port\n"
          "Host *\nHostName 127.0.0.1\nUserKnownHostsFile known_hosts\nStrictHostKeyChecking no\n"
          "IdentityFile none\nIdentityAgent none\nKexAlgorithms curve25519-sha256\n"
          "END\n");
}

static Terminal *log_in(ServerKind server) {
    char command[64];
    snprintf(command, sizeof command, "ssh -F ssh_config -i key s%d", server);
    return bench_start(command);
}

static void leave(Terminal *terminal) {
    terminal_send(terminal, "q");
    terminal_wait(terminal);
    terminal_free(terminal);
}

static void measure_logins(void) {
    int64_t times[SERVER_COUNT][LOGINS];
    for (size_t i = 0; i < LOGINS; i++) {
        for (ServerKind server = OUR_SERVER; server < SERVER_COUNT; server++) {
            const int64_t started = clock_micros();
            Terminal *terminal = log_in(server);
            times[server][i] = clock_micros() - started;
            leave(terminal);
        }
    }
    for (ServerKind server = OUR_SERVER; server < SERVER_COUNT; server++) {
        printf("%s: from ssh to a returning member's first frame: %.0f ms, at most %.0f\n",
               server_names[server], median(times[server], LOGINS) / 1000,
               maximum(times[server], LOGINS) / 1000);
    }
}

/* Types a letter on the `:` line and erases it, again and again. */
static void measure_echo(void) {
    static int64_t times[SERVER_COUNT][KEYS];
    Terminal *terminals[] = {log_in(OUR_SERVER), log_in(SSHD)};
    for (size_t i = 0; i < KEYS; i++) {
        for (ServerKind server = OUR_SERVER; server < SERVER_COUNT; server++) {
            terminal_send(terminals[server], i == 0 ? ":x" : "");
            terminal_settle(terminals[server], i == 0 ? QUIET : 0);
            const int64_t started = clock_micros();
            terminal_send(terminals[server], i % 2 == 0 ? "x" : "\177");
            terminal_read(terminals[server], SIZE_MAX, WAIT_TIMEOUT);
            times[server][i] = clock_micros() - started;
            terminal_settle(terminals[server], KEY_PAUSE);
        }
    }
    for (ServerKind server = OUR_SERVER; server < SERVER_COUNT; server++) {
        const double typical = median(times[server], KEYS);
        printf("%s: a key's echo: %.3f ms, and %.3f at the 99th percentile\n", server_names[server],
               typical / 1000, (double)times[server][PERCENTILE_99] / 1000);
        terminal_free(terminals[server]);
    }
}

/* Adds up a field of /proc/PID/FILE, in MB, over the server, all that it has started, and the
 * referee. */
static double sum_over_club(const char *file, const char *label) {
    char line[32];
    int64_t kib = 0;
    shell("under() { echo $1; for child in $(pgrep -P $1); do under $child; done; }\n"
          "{ under $(cat served.pid); pgrep -f -- \"[-]referee $PWD\"; } >pids");
    FILE *pids = fopen("pids", "r");
    while (pids != NULL && fgets(line, sizeof line, pids) != NULL) {
        kib += max64(bench_proc((pid_t)strtol(line, NULL, 10), file, label), 0);
    }
    if (pids != NULL) {
        fclose(pids);
    }
    return (double)kib / 1024;
}

static void print_memory(const char *doing) {
    printf("%d guests %s: %.0f MB of summed PSS, and %.0f MB of page tables\n", GUESTS, doing,
           sum_over_club("smaps_rollup", "Pss:"), sum_over_club("status", "VmPTE:"));
}

static void measure_memory(void) {
    static Terminal *guests[GUESTS];
    int64_t times[GUESTS];
    for (size_t i = 0; i < GUESTS; i++) {
        char keys[32];
        const int64_t started = clock_micros();
        guests[i] = bench_start("ssh -F ssh_config s0");
        times[i] = clock_micros() - started;
        snprintf(keys, sizeof keys, "\rGuest %zu\r", i);
        bench_await(guests[i], keys, guests[i], "code is");
    }
    printf(
        "--serve: from ssh to a newcomer's first frame, as the club fills: %.0f ms, at most %.0f\n",
        median(times, GUESTS) / 1000, maximum(times, GUESTS) / 1000);
    print_memory("on the front page");
    for (size_t i = 0; i < GUESTS; i++) {
        bench_play_level_8(guests[i]);
    }
    print_memory("at level 8, each with a hint");
    const int64_t stopping = clock_micros();
    shell("kill $(cat served.pid)");
    for (size_t i = 0; i < GUESTS; i++) {
        terminal_settle(guests[i], 0);
    }
    for (size_t i = 0; i < GUESTS; i++) {
        terminal_await_output(guests[i], 0, "Your games are saved");
    }
    printf("stopping: all %d are told that their games are saved in %.1f s\n", GUESTS,
           seconds_since(stopping));
    for (size_t i = 0; i < GUESTS; i++) {
        terminal_free(guests[i]);
    }
}

void bench_serve(void) {
    start_servers();
    Terminal *first = log_in(OUR_SERVER);
    bench_await(first, "\rMember\r", first, "code is");
    leave(first);
    measure_logins();
    measure_echo();
    shell("kill $(cat sshd.pid)");
    measure_memory();
}
