/* The referee under load: hundreds of bare protocol clients play rated games, and then sit idle. */
#include "bench.h"

#include "base/rng.h"
#include "club/club.h"
#include "logica/rules/notation.h"

#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { GAMES = 250, CLIENTS = 2 * GAMES, IDLE_SECONDS = 30, TIMEOUT = 10 * SECOND };

typedef struct {
    Connection links[2]; /* by Side */
    LogicaGame game;
    int32_t ply;     /* the next move to send, or the one in flight */
    int64_t sent_at; /* 0 while no move is in flight */
    int64_t due;     /* when to send the next move */
} Pair;

static Pair pairs[GAMES];

static void await_line(Connection *connection, const char *part) {
    for (const Millis deadline = clock_now() + TIMEOUT; connection_wait(connection, deadline);) {
        connection_receive(connection);
        for (Message line; connection_next_line(connection, &line);) {
            if (strstr(line.rest, part) != NULL) {
                return;
            }
        }
    }
    fprintf(stderr, "bench: the referee never said '%s'\n", part);
    exit(STATUS_FAILED);
}

static void connect_member(const Club *club, Connection *connection) {
    char code[VISITOR_CODE_SIZE];
    visitor_generate_code(code);
    club_connect(club, connection, NULL);
    connection_queue(connection, "enrol 0 %" PRIu64 " %s Crowd %s\n", string_hash(code) >> 1, code,
                     code);
    await_line(connection, "ok");
}

static void seat_pair(const Club *club, Pair *pair, Rng *rng) {
    const int32_t number = (int32_t)(pair - pairs);
    connect_member(club, &pair->links[SIDE_BLACK]);
    connect_member(club, &pair->links[SIDE_WHITE]);
    connection_queue(&pair->links[SIDE_BLACK],
                     "open logica-chinesa t%d black %lu 0 1 \t--clock=30\n", number,
                     (unsigned long)NO_USER);
    await_line(&pair->links[SIDE_BLACK], "present free");
    connection_queue(&pair->links[SIDE_WHITE], "join t%d\n", number);
    await_line(&pair->links[SIDE_WHITE], "present present");
    await_line(&pair->links[SIDE_BLACK], "present present");
    bench_random_game(&pair->game, RULE_STANDARD, rng, 0);
    pair->ply = 0;
    pair->sent_at = pair->due = 0;
}

static void move_if_due(Pair *pair) {
    if (pair->sent_at == 0 && pair->ply < pair->game.count && clock_micros() >= pair->due) {
        const Ply *ply = &pair->game.plies[pair->ply];
        Connection *connection = &pair->links[ply->before.side];
        connection_queue(connection, "move %d %s\n", pair->ply, ply_text(ply).text);
        pair->sent_at = clock_micros();
        connection_flush(connection);
    }
}

/* Reads what has arrived. Returns whether that includes the move in flight. */
static bool receive_move(Connection *connection) {
    bool has_move = false;
    connection_receive(connection);
    for (Message line; connection_next_line(connection, &line);) {
        has_move |= strcmp(message_word(&line), "state") == 0;
    }
    return has_move;
}

/* Plays all the games. Each move waits a random time of up to `max_think_time` microseconds. */
static void play_all(Rng *rng, int32_t max_think_time) {
    static int64_t delays[GAMES * MAX_PLIES];
    struct pollfd fds[CLIENTS];
    size_t moves = 0;
    size_t wanted = 0;
    for (size_t i = 0; i < CLIENTS; i++) {
        fds[i] = (struct pollfd){pairs[i / 2].links[i % 2].fd, POLLIN, 0};
        wanted += i % 2 == 0 ? (size_t)pairs[i / 2].game.count : 0;
    }
    const int64_t started = clock_micros();
    while (moves < wanted) {
        for (size_t i = 0; i < GAMES; i++) {
            move_if_due(&pairs[i]);
        }
        poll(fds, CLIENTS, 1);
        for (size_t i = 0; i < CLIENTS; i++) {
            Pair *pair = &pairs[i / 2];
            if (fds[i].revents != 0 && receive_move(&pair->links[i % 2]) && pair->sent_at != 0) {
                delays[moves++] = clock_micros() - pair->sent_at;
                pair->due = clock_micros() + rng_below(rng, max_think_time);
                pair->sent_at = 0;
                pair->ply++;
            }
        }
    }
    const double seconds = (double)(clock_micros() - started) / 1e6;
    const double typical = median(delays, moves);
    const size_t nearly_all = moves * 99 / 100;
    printf(
        "%d games, %.0f moves a second: a move takes %.1f ms; 99 %% within %.1f, all within %.1f\n",
        GAMES, (double)moves / seconds, typical / 1000, (double)delays[nearly_all] / 1000,
        (double)delays[moves - 1] / 1000);
}

static pid_t find_referee(void) {
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    const int fd = open("tabuleiro/referee.lock", O_RDONLY);
    fcntl(fd, F_GETLK, &lock);
    close(fd);
    return lock.l_pid;
}

void bench_crowd(void) {
    static const int32_t think_times[] = {500000, 1};
    Club *club = club_create("tabuleiro");
    Rng rng = {1};
    for (size_t round = 0; round < COUNT_OF(think_times); round++) {
        for (size_t i = 0; i < GAMES; i++) {
            seat_pair(club, &pairs[i], &rng);
        }
        play_all(&rng, think_times[round]);
        const pid_t referee = find_referee();
        printf("the referee's peak memory is %.1f MB\n",
               (double)bench_proc(referee, "status", "VmHWM:") / 1024);
        if (round == 0) {
            clock_sleep(SECOND);
            const int64_t before = bench_wakeups(referee);
            clock_sleep((Millis)IDLE_SECONDS * SECOND);
            printf("with all still at their tables, it wakes %d times in %d s\n",
                   (int)(bench_wakeups(referee) - before), IDLE_SECONDS);
        }
        for (size_t i = 0; i < CLIENTS; i++) {
            connection_close(&pairs[i / 2].links[i % 2]);
        }
    }
    club_destroy(club);
}
