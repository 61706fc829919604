/* match [-1] GAMES SEED PLAYER PLAYER
 *
 * Plays random openings, each with both colours, and prints the first player's share of the
 * points. A player is level:N, time:SECONDS, classic:SECONDS (the heuristic alpha-beta player, as
 * deep as that time allows), random, or gtp:COMMAND.
 *
 * match [-1] GAMES SEED levels
 *
 * Plays each level against the two below it, and prints the ratings that fit the results. */
#include "ratings.h"

#include "base/options.h"
#include "logica/engine/player.h"
#include "logica/game/game_type.h"
#include "logica/rules/notation.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { RANDOM_PLIES = 6, REPLY_SIZE = 256, CLASSIC_GROWTH = 3 };

typedef enum { KIND_LEVEL, KIND_TIME, KIND_CLASSIC, KIND_RANDOM, KIND_GTP } Kind;

typedef struct {
    Kind kind;
    int32_t amount; /* a level, or milliseconds */
    Player player;
    FILE *commands;
    FILE *replies;
    int64_t moves;
    int64_t micros;
    int64_t slowest;
} Opponent;

static const char *const colours[] = {"black", "white"};

static _Noreturn void die(const char *what, const char *detail) {
    fprintf(stderr, "match: %s: %s\n", what, detail);
    exit(STATUS_FAILED);
}

static void start_gtp_engine(Opponent *opponent, const char *command) {
    int in[2];
    int out[2];
    if (pipe(in) != 0 || pipe(out) != 0) {
        die("no pipe for", command);
    }
    if (fork() == 0) {
        dup2(in[0], STDIN_FILENO);
        dup2(out[1], STDOUT_FILENO);
        close(in[1]);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(STATUS_FAILED);
    }
    close(in[0]);
    close(out[1]);
    opponent->commands = fdopen(in[1], "w");
    opponent->replies = fdopen(out[0], "r");
}

static const char *gtp_ask(const Opponent *opponent, const char *verb, const char *colour,
                           const char *vertex) {
    static char reply[REPLY_SIZE];
    fprintf(opponent->commands, "%s %s %s\n", verb, colour, vertex);
    fflush(opponent->commands);
    do {
        if (fgets(reply, sizeof reply, opponent->replies) == NULL || reply[0] == '?') {
            die("refused", verb);
        }
    } while (reply[0] != '=');
    return trim(reply + 1);
}

static void parse_opponent(Opponent *opponent, char *text) {
    static const char *const kinds[] = {"level", "time", "classic", "random", "gtp", NULL};
    const char *name = next_field(&text, ':');
    const int32_t kind = word_index(kinds, name);
    *opponent = (Opponent){.kind = (Kind)kind, .player = {.threads = 1}};
    bool valid = kind == KIND_RANDOM || (kind >= 0 && text != NULL);
    if (valid && kind == KIND_GTP) {
        start_gtp_engine(opponent, text);
    } else if (valid && kind != KIND_RANDOM) {
        valid = kind == KIND_LEVEL ? parse_int32(text, 1, LEVEL_MAX, &opponent->amount)
                                   : option_seconds.parse(text, &opponent->amount);
    }
    if (!valid) {
        die("not a player", name);
    }
}

static Move random_move(const LogicaGame *game, Rng *rng) {
    Move moves[MAX_MOVES];
    return moves[rng_below(rng, board_moves(game->now.board, game->rule, moves))];
}

/* Searches one ply deeper as long as less than a third of the time is spent, which uses about the
 * whole time. */
static Move classic_move(const LogicaGame *game, Millis time, Rng *rng) {
    Heuristic heuristic = {.corner = 80, .edge = 1, .beside_corner = -16, .mobility = 6};
    const int64_t started = clock_micros();
    Move move;
    do {
        heuristic.depth++;
        move = heuristic_choose(game->now.board, game->rule, &heuristic, rng);
    } while ((clock_micros() - started) * CLASSIC_GROWTH < time * 1000 &&
             heuristic.depth < squares_count(board_empty(game->now.board)));
    return move;
}

static Move choose_move(Opponent *opponent, const LogicaGame *game, Rng *rng) {
    Skill skill = {.seed = (uint32_t)rng_next(rng)};
    ParsedMove written;
    Move move;
    switch (opponent->kind) {
    case KIND_RANDOM:
        return random_move(game, rng);
    case KIND_CLASSIC:
        return classic_move(game, opponent->amount, rng);
    case KIND_GTP:
        move_parse(gtp_ask(opponent, "genmove", colours[game->now.side], ""), &written);
        if (!move_resolve(written, game->now.board, game->rule, &move, NULL)) {
            die("illegal move", square_text(written.square).text);
        }
        return move;
    case KIND_LEVEL:
        skill.level = opponent->amount;
        break;
    case KIND_TIME:
        skill.time = opponent->amount;
        break;
    }
    return player_choose(&opponent->player, game->now.board, game->rule, skill, NULL);
}

typedef struct {
    Rule rule;
    int32_t games;
    uint32_t seed;
    int32_t random_plies; /* at the start of each game */
} Match;

/* Returns Black's lead in discs. */
static int32_t play_game(Opponent *const seats[2], const Match *match, Rng rng) {
    static LogicaGame game;
    logica_begin(&game, POSITION_START, match->rule, false);
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        if (seats[side]->kind == KIND_GTP) {
            gtp_ask(seats[side], "clear_board", "", "");
        }
    }
    while (game.ending == ENDING_NONE) {
        const Side mover = game.now.side;
        const bool opening = game.count < match->random_plies;
        const int64_t started = clock_micros();
        const Move move =
            opening ? random_move(&game, &rng) : choose_move(seats[mover], &game, &rng);
        const int64_t took = clock_micros() - started;
        seats[mover]->moves += !opening;
        seats[mover]->micros += took;
        seats[mover]->slowest = took > seats[mover]->slowest ? took : seats[mover]->slowest;
        for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
            if (seats[side]->kind == KIND_GTP && (opening || side != mover)) {
                gtp_ask(seats[side], "play", colours[mover], move_text(game.now.board, move).text);
            }
        }
        logica_play(&game, move);
    }
    return position_count(game.now, SIDE_BLACK) - position_count(game.now, SIDE_WHITE);
}

/* Prints the result of a match, and returns the first player's points. It ends both players. */
static double play_match(Opponent opponents[2], const Match *match) {
    int32_t tally[3] = {0}; /* lost, drawn, won */
    int32_t discs = 0;
    fflush(stdout);
    for (int32_t game = 0; game < match->games; game++) {
        Opponent *const seats[2] = {&opponents[game % 2], &opponents[1 - game % 2]};
        const int32_t lead = play_game(seats, match, rng_stream(match->seed, (uint32_t)game / 2)) *
                             (game % 2 == 0 ? 1 : -1);
        tally[1 + (lead > 0) - (lead < 0)]++;
        discs += lead;
    }
    const double points = tally[2] + tally[1] / 2.0;
    printf("%.1f%% (+%d =%d -%d), %+.1f discs a game", points * 100 / match->games, tally[2],
           tally[1], tally[0], (double)discs / match->games);
    for (Opponent *opponent = opponents; opponent < opponents + 2; opponent++) {
        printf("; %.1f ms a move, at most %.0f",
               (double)opponent->micros / (double)opponent->moves / 1000,
               (double)opponent->slowest / 1000);
        if (opponent->kind == KIND_GTP) {
            gtp_ask(opponent, "quit", "", "");
            wait(NULL);
        }
        player_free(&opponent->player);
    }
    printf("\n");
    return points;
}

/* ---- Rating the levels ---- */

enum { RIVALS = 2 };

static bool rate_levels(Match match) {
    /* The slowest levels play a fraction of the games. */
    static const int32_t divisors[LEVEL_MAX + 1] = {[LEVEL_MAX - 1] = 4, [LEVEL_MAX] = 20};
    const int32_t most_games = match.games;
    Crosstable table = {0};
    if (match.rule == RULE_STANDARD) {
        match.random_plies = 0; /* the levels' own openings vary enough, and are part of them */
    }
    for (int32_t level = 2; level <= LEVEL_MAX; level++) {
        for (int32_t rival = max32(1, level - RIVALS); rival < level; rival++) {
            Opponent opponents[2] = {{.kind = KIND_LEVEL, .amount = level},
                                     {.kind = KIND_LEVEL, .amount = rival}};
            match.games = max32(2, most_games / max32(1, divisors[level]));
            match.seed++;
            printf("level:%d against level:%d: ", level, rival);
            enter_result(&table, level, rival, match.games, play_match(opponents, &match));
        }
    }
    return print_ratings(&table, (Rng){match.seed});
}

int main(int argc, char **argv) {
    const bool directional = argc > 1 && strcmp(argv[1], "-1") == 0;
    argv += directional;
    argc -= directional;
    const bool rating = argc == 4 && strcmp(argv[3], "levels") == 0;
    int32_t games;
    int32_t seed;
    if ((argc != 5 && !rating) || !parse_int32(argv[1], 1, INT32_MAX, &games) ||
        !parse_int32(argv[2], 0, INT32_MAX, &seed)) {
        die("usage", "match [-1] GAMES SEED {PLAYER PLAYER | levels}");
    }
    const Match match = {directional ? RULE_DIRECTIONAL : RULE_STANDARD, games, (uint32_t)seed,
                         RANDOM_PLIES};
    if (rating) {
        return status_of(rate_levels(match));
    }
    printf("%s against %s: ", argv[3], argv[4]);
    fflush(stdout);
    Opponent opponents[2];
    parse_opponent(&opponents[0], argv[3]);
    parse_opponent(&opponents[1], argv[4]);
    play_match(opponents, &match);
    return STATUS_OK;
}
