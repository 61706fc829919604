/* The commands of NBoard's protocol, and the searches that answer them. */
#include "logica/engine/nboard.h"

#include "base/i18n.h"
#include "base/unicode.h"
#include "logica/engine/score.h"
#include "nboard_game.h"

#include <inttypes.h>
#include <string.h>

enum {
    NBOARD_VERSION = 2,
    FORCED_MOVE_DEPTH = 8, /* a forced move is searched only for its value */
    DEPTH_FOR_LARGE_TABLE = 20,
    FIRST_REPORT_DELAY = 100 /* milliseconds; the first depths pass too fast to be read */
};

PRINTF_LIKE(2, 3) static void reply(const Nboard *nboard, const char *format, ...) {
    Text lines = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&lines, format, arguments);
    va_end(arguments);
    nboard->link.send(text_string(&lines), nboard->link.context);
    text_free(&lines);
}

/* The protocol has no errors, but the board shows this text. "" clears it. */
static void show_status(const Nboard *nboard, const char *text) {
    reply(nboard, "status%s%s\n", text[0] != '\0' ? " " : "", text);
}

/* ---- Searching ---- */

/* The work for one command. */
typedef struct {
    Nboard *nboard;
    SearchQuery query;
    Variation lines[MAX_MOVES];
    atomic_bool stop;
    Millis started;
    Text shown; /* the last values that were sent */
} Search;

static double in_discs(int32_t score) {
    return (double)score / SCORE_UNIT;
}

static double seconds_spent(const Search *search) {
    return (double)(clock_now() - search->started) / SECOND;
}

static void add_move(Move move, Text *out) {
    if (move.square == SQUARE_PASS) {
        text_add(out, "PA");
    } else {
        text_printf(out, "%c%d", 'A' + square_column(move.square), square_row(move.square) + 1);
    }
}

/* All rows get the same depth, since NBoard drops its earlier rows whenever the depth changes. */
static void add_rows(const Search *search, const SearchResult *result, Text *out) {
    for (int32_t row = 0; row < clamp32(result->count, 1, search->query.multi_pv); row++) {
        text_add(out, "search ");
        for (int32_t i = 0; i < search->lines[row].length; i++) {
            add_move(search->lines[row].moves[i], out);
        }
        text_printf(out, " %.2f 0 ", in_discs(row == 0 ? result->score : result->moves[row].score));
        if (result->exact) {
            text_add(out, "100%\n");
        } else {
            text_printf(out, "%d\n", result->depth);
        }
    }
}

static void show_nodes(const Search *search, uint64_t nodes) {
    reply(search->nboard, "nodestats %" PRIu64 " %.2f\n", nodes, seconds_spent(search));
}

static void show_new_values(Search *search, const SearchResult *result) {
    Text rows = {0};
    add_rows(search, result, &rows);
    if (strcmp(text_string(&rows), text_string(&search->shown)) != 0) {
        reply(search->nboard, "%s", text_string(&rows));
        show_nodes(search, result->nodes);
    }
    text_free(&search->shown);
    search->shown = rows;
}

static bool must_stop(Search *search) {
    const NboardLink *link = &search->nboard->link;
    if (link->is_interrupted(link->context)) {
        atomic_store(&search->stop, true);
    }
    return atomic_load(&search->stop);
}

static void on_progress(const SearchResult *result, double progress, void *context) {
    Search *search = context;
    (void)progress;
    if (!must_stop(search) && search->query.lines != NULL &&
        clock_now() - search->started >= FIRST_REPORT_DELAY) {
        show_new_values(search, result);
    }
}

/* The protocol leaves the endgame to the engine. This solves about as early as the levels that
 * search as deep. */
static int32_t empties_to_solve(int32_t depth) {
    enum { HEAD_START = 14 };
    return min32(2 * depth, depth / 2 + HEAD_START);
}

/* Each command starts with an empty hash table, so that a shallow search never profits from a deep
 * one. */
static void search_begin(Search *search, Nboard *nboard) {
    *search = (Search){.nboard = nboard,
                       .query = {.board = nboard_position(&nboard->game).board,
                                 .rule = RULE_STANDARD,
                                 .depth = nboard->depth,
                                 .solve_empties = empties_to_solve(nboard->depth),
                                 .multi_pv = 1,
                                 .stop = &search->stop,
                                 .report = on_progress,
                                 .context = search},
                       .started = clock_now()};
    show_status(nboard, _("Thinking..."));
    player_engine(&nboard->player, nboard->depth >= DEPTH_FOR_LARGE_TABLE ? ENGINE_MEMORY_SOLVE
                                                                          : ENGINE_MEMORY_PLAY);
}

/* Searches the present position and shows its values. The end of the game counts as a pass. */
static void search_and_show(Search *search, SearchResult *result) {
    search->lines[0] = variation_of(MOVE_PASS);
    search->query.lines = search->lines;
    engine_search(search->nboard->player.engine, &search->query, result);
    show_new_values(search, result);
    text_free(&search->shown);
}

/* ---- The commands ---- */

typedef bool Handler(Nboard *nboard, char *arguments, Error *error);

static bool parse_count(char *arguments, int32_t *count, Error *error) {
    const char *word = trim(arguments);
    return parse_int32(word, 1, INT32_MAX, count) ||
           fail(error, _("'%s' is not a whole number above zero."), excerpt(word).text);
}

/* Version 1 sends its moves in a form that would be skipped. */
static bool greet(Nboard *nboard, char *arguments, Error *error) {
    int32_t version;
    if (!parse_int32(next_word(&arguments), NBOARD_VERSION, INT32_MAX, &version)) {
        return fail(error, _("the board must speak version %d of NBoard's protocol"),
                    NBOARD_VERSION);
    }
    reply(nboard, "set myname Tabuleiro\n");
    return true;
}

static bool set_depth(Nboard *nboard, char *arguments, Error *error) {
    const bool is_read = parse_count(arguments, &nboard->depth, error);
    nboard->depth = min32(nboard->depth, SQUARE_COUNT);
    return is_read;
}

static bool set_game(Nboard *nboard, char *arguments, Error *error) {
    nboard->refusal.text[0] = '\0';
    return nboard_game_read(&nboard->game, arguments, error);
}

static bool knows_position(const Nboard *nboard, Error *error) {
    return nboard->refusal.text[0] == '\0' || fail(error, "%s", nboard->refusal.text);
}

static bool play(Nboard *nboard, char *arguments, Error *error) {
    return knows_position(nboard, error) && nboard_game_play(&nboard->game, arguments, error);
}

static bool go(Nboard *nboard, char *arguments, Error *error) {
    (void)arguments;
    if (!knows_position(nboard, error)) {
        return false;
    }
    const Position position = nboard_position(&nboard->game);
    Search search;
    SearchResult result;
    search_begin(&search, nboard);
    /* Making the hash table has taken some of the clock's time already. */
    EngineClock clock = nboard->game.clocks[position.side];
    clock.left = max64(clock.left - (clock_now() - search.started), 0);
    search.query.time = engine_clock_budget(&clock, moves_left_to_play(position.board));
    if (squares_count(board_legal(position.board)) <= 1) {
        search.query.depth = min32(nboard->depth, FORCED_MOVE_DEPTH);
        search.query.solve_empties = empties_to_solve(search.query.depth);
    }
    search_and_show(&search, &result);
    Text move = {0};
    add_move(search.lines[0].moves[0], &move);
    reply(nboard, "=== %s/%.2f/%.2f\n", move.data, in_discs(result.score), seconds_spent(&search));
    text_free(&move);
    return true;
}

static bool hint(Nboard *nboard, char *arguments, Error *error) {
    int32_t count;
    if (!knows_position(nboard, error) || !parse_count(arguments, &count, error)) {
        return false;
    }
    Search search;
    SearchResult result;
    search_begin(&search, nboard);
    if (board_legal(search.query.board) != 0) {
        search.query.multi_pv = min32(count, EVERY_MOVE);
    }
    search_and_show(&search, &result);
    show_status(nboard, "");
    return true;
}

/* Returns the value of position `index` for its side to move. The game's next position has been
 * searched already, and gives the move that was played a deeper value, `played`. */
static int32_t value_with_played_move(const NboardGame *game, int32_t index,
                                      const SearchResult *result, int32_t played) {
    const Board board = game->positions[index].board;
    if (index == game->count) {
        return result->score;
    }
    if (result->count == 0 ||
        board_equal(board_play(board, result->moves[0].move), game->positions[index + 1].board)) {
        return played;
    }
    return max32(result->score, played);
}

/* Values each position, from the last to the first. NBoard draws these values as Black's lead,
 * though all its others are the mover's. */
static bool analyse(Nboard *nboard, char *arguments, Error *error) {
    (void)arguments;
    if (!knows_position(nboard, error)) {
        return false;
    }
    const NboardGame *game = &nboard->game;
    Search search;
    uint64_t nodes = 0;
    int32_t score = 0;
    search_begin(&search, nboard);
    for (int32_t i = game->count; i >= 0; i--) {
        SearchResult result;
        search.query.board = game->positions[i].board;
        engine_search(nboard->player.engine, &search.query, &result);
        if (must_stop(&search)) {
            break;
        }
        nodes += result.nodes;
        score = value_with_played_move(game, i, &result, -score);
        reply(nboard, "analysis %d %.2f\n", i,
              in_discs(game->positions[i].side == SIDE_BLACK ? score : -score));
    }
    show_nodes(&search, nodes);
    show_status(nboard, "");
    return true;
}

static bool ping(Nboard *nboard, char *arguments, Error *error) {
    (void)error;
    const char *number = next_word(&arguments);
    reply(nboard, "pong %s\n", number != NULL ? number : "0");
    return true;
}

/* The engine keeps no book of the board's games, but the board waits for this answer. */
static bool learn(Nboard *nboard, char *arguments, Error *error) {
    (void)arguments, (void)error;
    reply(nboard, "learned\n");
    return true;
}

static bool quit(Nboard *nboard, char *arguments, Error *error) {
    (void)arguments, (void)error;
    nboard->quit = true;
    return true;
}

/* What is lost when a command fails. */
typedef enum { LOSES_NOTHING, LOSES_POSITION, LOSES_SESSION } Loss;

typedef struct {
    const char *name;
    Handler *handler;
    Loss loss;
} NboardCommand;

/* `set contempt` is skipped, since it is only about the draws in a book. */
static const NboardCommand commands[] = {
    {"nboard", greet, LOSES_SESSION},
    {"set depth", set_depth, LOSES_NOTHING},
    {"set game", set_game, LOSES_POSITION},
    {"move", play, LOSES_POSITION},
    {"go", go, LOSES_NOTHING},
    {"hint", hint, LOSES_NOTHING},
    {"analyze", analyse, LOSES_NOTHING},
    {"ping", ping, LOSES_NOTHING},
    {"learn", learn, LOSES_NOTHING},
    {"quit", quit, LOSES_NOTHING},
};

size_t nboard_match(const char *line, const char *name) {
    const char *at = line;
    while (*name != '\0') {
        const size_t length = strcspn(name, " ");
        at += strspn(at, " \t");
        if (strcspn(at, WHITE_SPACE) != length || strncmp(at, name, length) != 0) {
            return 0;
        }
        at += length;
        name += length + strspn(name + length, " ");
    }
    return (size_t)(at - line);
}

static bool run_command(Nboard *nboard, const NboardCommand *command, char *line, Error *error) {
    if (strlen(line) > NBOARD_LINE_LIMIT) {
        return fail(error, _("That is too long: the limit is %zu bytes."),
                    (size_t)NBOARD_LINE_LIMIT);
    }
    return command->handler(nboard, line + nboard_match(line, command->name), error);
}

void nboard_start(Nboard *nboard, NboardLink link, int32_t threads) {
    *nboard = (Nboard){.link = link,
                       .player = {.threads = threads},
                       .depth = NBOARD_DEFAULT_DEPTH,
                       .game = {.positions = {POSITION_START}}};
}

bool nboard_command(Nboard *nboard, char *line, Error *error) {
    const NboardCommand *command = commands;
    while (nboard_match(line, command->name) == 0) {
        if (++command == commands + COUNT_OF(commands)) {
            return true;
        }
    }
    Error cause;
    if (run_command(nboard, command, line, &cause)) {
        return true;
    }
    if (command->loss == LOSES_POSITION) {
        nboard->refusal = cause;
    }
    show_status(nboard, cause.text);
    return command->loss != LOSES_SESSION || fail(error, "%s", cause.text);
}
