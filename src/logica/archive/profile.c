/* Makes a player's profile. Their games form a tree of the positions that they often reach, and
 * each kind of line is chosen from that tree. docs/study.md gives the rules. */
#include "logica/archive/profile.h"

#include "logica/engine/book.h"
#include "logica/rules/notation.h"

#include <stdlib.h>
#include <string.h>

enum {
    FEW_GAMES = 10,        /* with fewer, even one game makes a line */
    TREE_PERCENT = 1,      /* of the games must reach a position in the tree */
    MAIN_LINE_PERCENT = 5, /* of the games must reach the end of a main line */
    MAIN_LINE_PLIES = 12,
    MIN_WEAK_GAMES = 5,
    MIN_WEAK_GAP = 10,      /* in percentage points below the player's usual score */
    MAX_LINES_OF_A_KIND = 3 /* of weak lines, and of departures */
};

/* ---- The games ---- */

typedef struct {
    Board boards[PROFILE_PLIES + 1]; /* canonical; all empty from a pass or the end onwards */
    Results result;
    bool is_in_weak_line;
} Opening;

/* The openings of the games that the player had with one colour. */
typedef struct {
    Opening *games;
    size_t count;
    size_t capacity;
} Openings;

static void add_opening(const Record *record, Side side, void *context) {
    Openings *openings = (Openings *)context + side;
    const LogicaGame *game = &record->game;
    const Winner winner = record_result(record).winner;
    Opening opening = {
        .result = {.games = 1,
                   .wins = winner == (side == SIDE_BLACK ? WINNER_BLACK : WINNER_WHITE),
                   .draws = winner == WINNER_NEITHER,
                   .losses = winner == (side == SIDE_BLACK ? WINNER_WHITE : WINNER_BLACK)}};
    for (int32_t ply = 0; ply <= min32(game->count, PROFILE_PLIES); ply++) {
        const Position position = logica_position(game, ply);
        if (position.side != (ply % 2 == 0 ? SIDE_BLACK : SIDE_WHITE)) {
            break;
        }
        opening.boards[ply] = board_canonical(position.board);
    }
    openings->games =
        grow_array(openings->games, openings->count + 1, &openings->capacity, sizeof opening);
    openings->games[openings->count++] = opening;
}

static void add_results(Results *total, Results more) {
    total->games += more.games;
    total->wins += more.wins;
    total->draws += more.draws;
    total->losses += more.losses;
}

/* ---- The tree ---- */

/* A position, with the order of moves by which most games came to it. */
typedef struct {
    ProfileLine line;
    Board board;
    Board canonical;
    size_t parent;
    int32_t games_from_parent;
} Branch;

typedef struct {
    Openings openings;
    Side side;
    Branch *branches; /* by length, from the start */
    size_t count;
    size_t capacity;
    Profile *profile;
} Profiler;

static int32_t min_games(const Profiler *profiler, int32_t percent) {
    const int32_t games = (int32_t)profiler->openings.count;
    return games < FEW_GAMES ? 1 : max32(2, games * percent / 100);
}

static bool reaches(const Opening *game, const Branch *branch) {
    return board_equal(game->boards[branch->line.length], branch->canonical);
}

/* The results of the games that reach `branch`, from `parent` if that is not NULL. */
static Results results_at(const Openings *openings, const Branch *branch, const Branch *parent) {
    Results results = {0};
    for (const Opening *game = openings->games; game < openings->games + openings->count; game++) {
        if (reaches(game, branch) && (parent == NULL || reaches(game, parent))) {
            add_results(&results, game->result);
        }
    }
    return results;
}

static void add_branch(Profiler *profiler, const Branch *branch) {
    for (size_t i = 0; i < profiler->count; i++) {
        Branch *known = &profiler->branches[i];
        if (board_equal(known->canonical, branch->canonical)) {
            *known = branch->games_from_parent > known->games_from_parent ? *branch : *known;
            return;
        }
    }
    profiler->branches =
        grow_array(profiler->branches, profiler->count + 1, &profiler->capacity, sizeof *branch);
    profiler->branches[profiler->count++] = *branch;
}

/* ---- Departures from the book ---- */

static int32_t discs_given_away(const ProfileLine *departure) {
    return departure->cost * departure->results.games;
}

/* Keeps the departures that have cost the most over all the games. */
static void rank_departure(Profile *profile, const ProfileLine *departure) {
    ProfileLine *lines = profile->lines[BOOK_DEPARTURE];
    int32_t place = profile->counts[BOOK_DEPARTURE];
    for (; place > 0 && discs_given_away(&lines[place - 1]) < discs_given_away(departure);
         place--) {
        lines[place] = lines[place - 1];
    }
    lines[place] = *departure;
    profile->counts[BOOK_DEPARTURE] =
        min32(profile->counts[BOOK_DEPARTURE] + 1, MAX_LINES_OF_A_KIND);
}

/* `line` ends with a move from `parent`, and has the results of the games that made it there. */
static void check_against_book(Profile *profile, const Branch *parent, ProfileLine line) {
    SearchResult book;
    if (!book_lookup(book_builtin(RULE_STANDARD), parent->board, RULE_STANDARD, &book)) {
        return;
    }
    for (int32_t i = 0; i < book.count; i++) {
        if (move_equal(book.moves[i].move, line.moves[line.length - 1])) {
            line.cost = score_discs(book.score) - score_discs(book.moves[i].score);
        }
    }
    if (line.cost > 0) {
        line.best = book.moves[0].move;
        line.games_before_move = parent->line.results.games;
        rank_departure(profile, &line);
    }
}

/* ---- Growing the tree ---- */

static bool has_board(const Board *boards, int32_t count, Board board) {
    while (count > 0 && !board_equal(boards[count - 1], board)) {
        count--;
    }
    return count > 0;
}

static void add_children(Profiler *profiler, size_t index) {
    const Branch parent = profiler->branches[index];
    const int32_t ply = parent.line.length;
    const int32_t least = min_games(profiler, TREE_PERCENT);
    Move moves[MAX_MOVES];
    Board tried[MAX_MOVES];
    const int32_t count = board_moves(parent.board, RULE_STANDARD, moves);
    for (int32_t i = 0; i < count; i++) {
        Branch child = {
            .line = parent.line, .board = board_play(parent.board, moves[i]), .parent = index};
        child.line.moves[child.line.length++] = moves[i];
        child.canonical = board_canonical(child.board);
        /* The four first moves are alike, and players write f5. */
        if (ply == 0 ? moves[i].square == square_parse("f5")
                     : !has_board(tried, i, child.canonical)) {
            child.line.results = results_at(&profiler->openings, &child, &parent);
            child.games_from_parent = child.line.results.games;
        }
        tried[i] = child.canonical;
        if (child.games_from_parent >= least) {
            if (profiler->side == (ply % 2 == 0 ? SIDE_BLACK : SIDE_WHITE)) {
                check_against_book(profiler->profile, &parent, child.line);
            }
            child.line.results = results_at(&profiler->openings, &child, NULL);
            add_branch(profiler, &child);
        }
    }
}

static void grow_tree(Profiler *profiler) {
    Branch start = {.board = POSITION_START.board,
                    .canonical = board_canonical(POSITION_START.board),
                    .parent = SIZE_MAX};
    start.line.results = results_at(&profiler->openings, &start, NULL);
    profiler->profile->results = start.line.results;
    add_branch(profiler, &start);
    for (size_t i = 0; i < profiler->count && profiler->branches[i].line.length < PROFILE_PLIES;
         i++) {
        add_children(profiler, i);
    }
}

/* ---- Main lines ---- */

typedef struct {
    size_t branch;
    int32_t games;
    bool is_final;
} MainLine;

static int most_played_first(const void *first, const void *second) {
    const MainLine *a = first;
    const MainLine *b = second;
    return a->games != b->games ? b->games - a->games
                                : (a->branch > b->branch) - (a->branch < b->branch);
}

/* Replaces a line with its common continuations. It is left as it is if there is no room for them,
 * or if they would leave out a third of its games. Returns the new number of lines. */
static int32_t split(const Profiler *profiler, MainLine *lines, int32_t count, MainLine *line) {
    MainLine children[MAX_MOVES];
    int32_t found = 0;
    int32_t games = 0;
    for (size_t i = 0; i < profiler->count; i++) {
        const Branch *branch = &profiler->branches[i];
        if (branch->parent == line->branch && branch->line.length <= MAIN_LINE_PLIES &&
            branch->line.results.games >= min_games(profiler, MAIN_LINE_PERCENT)) {
            children[found++] = (MainLine){i, branch->line.results.games, false};
            games += branch->games_from_parent;
        }
    }
    if (count - 1 + found > MAX_PROFILE_LINES || 3 * games <= 2 * line->games) {
        line->is_final = true;
        return count;
    }
    *line = children[--found];
    memcpy(lines + count, children, (size_t)found * sizeof *lines);
    return count + found;
}

/* The most played line is always split first, so the player's favourites go deepest. */
static void choose_main_lines(const Profiler *profiler) {
    Profile *profile = profiler->profile;
    MainLine lines[MAX_PROFILE_LINES] = {{0, profile->results.games, false}};
    int32_t count = 1;
    for (int32_t at = 0; at < count;) {
        if (lines[at].is_final) {
            at++;
        } else {
            count = split(profiler, lines, count, &lines[at]);
            qsort(lines, (size_t)count, sizeof *lines, most_played_first);
            at = 0;
        }
    }
    for (int32_t i = 0; i < count && lines[i].branch > 0; i++) {
        profile->lines[MAIN_LINE][profile->counts[MAIN_LINE]++] =
            profiler->branches[lines[i].branch].line;
    }
}

/* ---- Weak lines ---- */

/* Grows with how far the score is below the usual one, and with how many games show it, as the
 * square of a standard score does. It is 0 if the line is not weak. */
static int64_t weakness(Results results, Results usual) {
    const int64_t gap = results_percent(usual) - results_percent(results);
    const int32_t games = results_decided(results);
    return games >= MIN_WEAK_GAMES && gap >= MIN_WEAK_GAP ? gap * gap * games : 0;
}

/* Whether over half of a line's games are outside the weak lines that were chosen before. */
static bool is_mostly_new_games(const Openings *openings, const Branch *branch) {
    int32_t shared = 0;
    for (size_t i = 0; i < openings->count; i++) {
        shared += openings->games[i].is_in_weak_line && reaches(&openings->games[i], branch);
    }
    return 2 * shared < branch->line.results.games;
}

static const Branch *weakest_branch(const Profiler *profiler) {
    const Branch *weakest = NULL;
    int64_t most = 0;
    for (size_t i = 0; i < profiler->count; i++) {
        const Branch *branch = &profiler->branches[i];
        const int64_t measure = weakness(branch->line.results, profiler->profile->results);
        if (measure > most && is_mostly_new_games(&profiler->openings, branch)) {
            weakest = branch;
            most = measure;
        }
    }
    return weakest;
}

static void choose_weak_lines(Profiler *profiler) {
    Profile *profile = profiler->profile;
    for (const Branch *weakest; profile->counts[WEAK_LINE] < MAX_LINES_OF_A_KIND &&
                                (weakest = weakest_branch(profiler)) != NULL;) {
        profile->lines[WEAK_LINE][profile->counts[WEAK_LINE]++] = weakest->line;
        for (size_t i = 0; i < profiler->openings.count; i++) {
            Opening *game = &profiler->openings.games[i];
            game->is_in_weak_line |= reaches(game, weakest);
        }
    }
}

void archive_profile(const Archive *archive, const GameFilter *filter, Profile profiles[2]) {
    Openings openings[2] = {0};
    GameSearch search = {.position = &POSITION_START, .rule = RULE_STANDARD, .filter = *filter};
    search.filter.as = AS_EITHER;
    archive_read_games(archive, &search, add_opening, openings);
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        Profiler profiler = {.openings = openings[side], .side = side, .profile = &profiles[side]};
        profiles[side] = (Profile){0};
        if (openings[side].count > 0) {
            grow_tree(&profiler);
            choose_main_lines(&profiler);
            choose_weak_lines(&profiler);
        }
        free(profiler.branches);
        free(openings[side].games);
    }
}
