/* A whole evening through real ssh: 24 scripted guests of a served club play five rounds. Their
 * connections drop, one withdraws, and the referee is killed. The standings must equal those that
 * this file works out by itself, from the moves that the players typed. */
#include "server/served.h"

#include "logica/rules/notation.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

enum { PLAYERS = 24, ROUNDS = 5, QUITTER = 7, QUITS_AFTER = 2, NOBODY = -1 };
enum { MOVES_BETWEEN_DROPS = 250, MOVES_BETWEEN_KILLS = 1111 };

typedef struct {
    pid_t pid;
    int fd;
    Text unread;
    int round;
    int discs_on_board; /* 0 until the table has shown its board */
    int moved_with;     /* so many discs on the board, in this login and round */
    /* By round. */
    int opponents[ROUNDS + 1];
    Side sides[ROUNDS + 1];
} Player;

static Player players[PLAYERS];
static int moves_sent;

static void log_in(int index, const char *lines) {
    Player *player = &players[index];
    char key[16];
    int ends[2];
    snprintf(key, sizeof key, "P%d", index);
    const char *command =
        ssh_command(key, NULL, "-T -o BatchMode=yes -o KexAlgorithms=curve25519-sha256");
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), 0);
    player->pid = fork();
    if (player->pid == 0) {
        Text line = {0};
        text_printf(&line, "exec %s", command);
        dup2(ends[1], STDIN_FILENO);
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        execlp("sh", "sh", "-c", line.data, NULL);
        _exit(1);
    }
    close(ends[1]);
    player->fd = ends[0];
    player->moved_with = 0;
    text_truncate(&player->unread, 0);
    dprintf(player->fd, "%s", lines);
}

static void hang_up(Player *player) {
    kill(player->pid, SIGKILL);
    waitpid(player->pid, NULL, 0);
    close(player->fd);
}

static int number_after(const char *line, const char *start) {
    const char *found = strstr(line, start);
    return found != NULL ? (int)strtol(found + strlen(start), NULL, 10) : NOBODY;
}

/* Both players know their whole game beforehand, from the round and from who has Black. */
static const LogicaGame *game_of(int index, int round) {
    static LogicaGame game;
    const int black =
        players[index].sides[round] == SIDE_BLACK ? index : players[index].opponents[round];
    Rng rng = rng_stream((uint32_t)round, (uint32_t)black);
    random_game(&game, RULE_STANDARD, &rng, 0);
    return &game;
}

static Run visit_as(const char *name, const char *lines) {
    return run("printf '%s' | %s", lines, ssh_command(name, NULL, "-T -o BatchMode=yes"));
}

/* Returns false if the player's connection has been replaced. */
static bool make_trouble(int index) {
    static bool has_withdrawn;
    static int next_kill = MOVES_BETWEEN_KILLS;
    if (index == QUITTER && players[index].round == QUITS_AFTER && !has_withdrawn) {
        has_withdrawn = true;
        ASSERT_HAS(visit_as("P7", "tables\\nevening\\nwithdraw\\n").out, "You play");
    }
    /* No kill comes before the withdrawal. That uses a second login, which would be taken to the
     * table if the first had not returned to it yet. */
    if (++moves_sent >= next_kill && has_withdrawn) {
        next_kill += MOVES_BETWEEN_KILLS;
        ck_assert_int_eq(kill(referee_pid(), SIGKILL), 0);
    } else if (moves_sent % MOVES_BETWEEN_DROPS == 0) {
        hang_up(&players[index]);
        log_in(index, "tables\nevening\n");
        return false;
    }
    return true;
}

static bool hear(int index, const char *line) {
    Player *player = &players[index];
    if (strstr(line, "You play ") != NULL) {
        const int round = number_after(line, "Round ");
        player->moved_with = round == player->round ? player->moved_with : 0;
        player->round = round;
        player->discs_on_board = 0;
        player->opponents[round] = number_after(line, " against P");
        player->sides[round] = strstr(line, "You play Black") != NULL ? SIDE_BLACK : SIDE_WHITE;
    }
    if (strstr(line, "Black (X) ") != NULL) {
        player->discs_on_board =
            number_after(line, "Black (X) ") + number_after(line, "White (O) ");
    }
    if (strstr(line, "Choices: ") == NULL || player->discs_on_board == 0 ||
        player->moved_with == player->discs_on_board) {
        return true;
    }
    player->moved_with = player->discs_on_board;
    dprintf(player->fd, "%s\n",
            ply_text(&game_of(index, player->round)->plies[player->moved_with - 4]).text);
    return make_trouble(index);
}

static void listen_to(int index) {
    Player *player = &players[index];
    char bytes[4096];
    const ssize_t count = read(player->fd, bytes, sizeof bytes);
    ck_assert_msg(count > 0, "P%d was logged out", index);
    text_append(&player->unread, bytes, (size_t)count);
    for (char *end; (end = strchr(player->unread.data, '\n')) != NULL;) {
        *end = '\0';
        if (!hear(index, player->unread.data)) {
            return;
        }
        text_drop_front(&player->unread, (size_t)(end + 1 - player->unread.data));
    }
}

static void play_until(const char *query, const char *rows) {
    for (Millis deadline = clock_now() + WAIT_TIMEOUT;;) {
        struct pollfd fds[PLAYERS];
        for (int i = 0; i < PLAYERS; i++) {
            fds[i] = (struct pollfd){players[i].fd, POLLIN, 0};
        }
        if (poll(fds, PLAYERS, 100) > 0) {
            deadline = clock_now() + WAIT_TIMEOUT;
        } else if (strcmp(sql(query), rows) == 0) {
            return;
        }
        ck_assert_msg(clock_now() < deadline, "stuck after %d moves, with:\n%s", moves_sent,
                      sql("SELECT * FROM pairings WHERE state = 'pending'"));
        for (int i = 0; i < PLAYERS; i++) {
            if (fds[i].revents != 0) {
                listen_to(i);
            }
        }
    }
}

/* ---- The standings, by the federation's rules ---- */

typedef struct {
    int half_points;
    int quotient;
    int discs;
} Figures;

static bool has_game(int index, int round) {
    return players[index].opponents[round] != NOBODY;
}

static int discs_in(int index, int round) {
    if (!has_game(index, round)) {
        return index == QUITTER ? 0 : 40;
    }
    const Side side = players[index].sides[round];
    const int own = position_count(game_of(index, round)->now, side);
    const int other = position_count(game_of(index, round)->now, side_other(side));
    if (own == other) {
        return 32;
    }
    return own > other ? 64 - other : own;
}

static int half_points_of(int index) {
    int total = 0;
    for (int round = 1; round <= ROUNDS; round++) {
        total += (discs_in(index, round) >= 32) + (discs_in(index, round) > 32);
    }
    return total;
}

static Figures figures_of(int index) {
    Figures figures = {.half_points = half_points_of(index)};
    for (int round = 1; round <= ROUNDS; round++) {
        const int opponent = players[index].opponents[round];
        figures.discs += discs_in(index, round);
        figures.quotient += opponent == NOBODY || opponent == QUITTER
                                ? 32 + 3 * figures.half_points
                                : discs_in(index, round) + 3 * half_points_of(opponent);
    }
    return figures;
}

static long order_of(Figures figures) {
    return figures.half_points * 1000000L + figures.quotient * 1000L + figures.discs;
}

static void check_standings(const char *page, const char *from_file) {
    Figures figures[PLAYERS];
    for (int i = 0; i < PLAYERS; i++) {
        figures[i] = figures_of(i);
    }
    for (int i = 0; i < PLAYERS; i++) {
        const char *half = figures[i].half_points % 2 != 0 ? ".5" : "";
        char line[128];
        int place = 1;
        for (int other = 0; other < PLAYERS; other++) {
            place += order_of(figures[other]) > order_of(figures[i]);
        }
        snprintf(line, sizeof line, " P%d: place %d, points %d%s, quotient %d, discs %d%s\n", i,
                 place, figures[i].half_points / 2, half, figures[i].quotient, figures[i].discs,
                 i == QUITTER ? ", withdrawn" : "");
        ASSERT_HAS(page, line);
        snprintf(
            line, sizeof line,
            "SELECT number FROM entrants JOIN members ON id = member WHERE members.name = 'P%d'",
            i);
        const char *number = trim(sql(line));
        snprintf(line, sizeof line, "standing %d %s %d%s %d %d\n", place, number,
                 figures[i].half_points / 2, half, figures[i].quotient, figures[i].discs);
        ASSERT_HAS(from_file, line);
    }
}

TEST(an_evening_with_drops_a_withdrawal_and_a_killed_referee_ends_in_the_right_standings) {
    signal(SIGPIPE, SIG_IGN);
    serve("");
    ASSERT_HAS(visit_as("Olga",
                        "new here\\nOlga\\ntables\\ntournaments\\nnew at tables\\nname\\nEvening\\n"
                        "between\\n0\\nopen it\\n")
                   .out,
               "Entries are open");
    for (int i = 0; i < PLAYERS; i++) {
        char lines[64];
        memset(players[i].opponents, NOBODY, sizeof players[i].opponents);
        snprintf(lines, sizeof lines, "new here\nP%d\ntables\nevening\nenter\n", i);
        log_in(i, lines);
    }
    play_until("SELECT count(*) FROM entrants", "24\n");
    visit_as("Olga", "tables\\nevening\\nstart\\n");
    play_until("SELECT is_over FROM tournaments", "1\n");

    ck_assert_int_gt(moves_sent, 2 * MOVES_BETWEEN_KILLS);
    for (int round = 1; round <= ROUNDS; round++) {
        ck_assert(has_game(QUITTER, round) == (round <= QUITS_AFTER));
    }
    check_standings(visit_as("Olga", "tables\\nevening\\n").out,
                    run("tabuleiro club export 1 results | tabuleiro --standings -").out);
    const Run replayed =
        run("tabuleiro club export 1 games | logica-chinesa --replay - --export transcript");
    ck_assert_int_eq(count_of(replayed.out, "\n"), 2 * 12 + 3 * 11);
    ck_assert_str_eq(sql("SELECT count(ladder) FROM results"), "57\n");
    for (int i = 0; i < PLAYERS; i++) {
        hang_up(&players[i]);
    }
    stop_serving(SIGTERM);
}
