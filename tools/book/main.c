/* book standard|directional FILE [POSITIONS]
 *
 * Makes an opening book by searching that many positions, and prints its main lines. The same
 * engine makes the same book on any machine. */
#include "tree.h"

#include "base/files.h"
#include "base/progress.h"
#include "base/text.h"
#include "logica/engine/book.h"
#include "logica/rules/notation.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEEP_MOVES = 2,
    SHOWN_PLIES = 4,            /* lines part only this early */
    SHOWN_LOSS = 2 * SCORE_UNIT /* and only for a move that gives no more away */
};

typedef struct {
    const char *name;
    int32_t positions;
    int32_t shallow; /* the depth for every move */
    int32_t deep;    /* and for the best */
} Plan;

static const Plan plans[RULE_COUNT] = {{"standard", 1500, 12, 18}, {"directional", 1500, 12, 18}};

static int32_t place_of(const Answer *answer, Move move) {
    int32_t place = 0;
    while (!move_equal(answer->moves[place].move, move)) {
        place++;
    }
    return place;
}

static bool mirrors_a_better_move(Board board, const Answer *answer, int32_t index) {
    const Board after = board_canonical(board_play(board, answer->moves[index].move));
    for (int32_t i = 0; i < index; i++) {
        if (board_equal(board_canonical(board_play(board, answer->moves[i].move)), after)) {
            return true;
        }
    }
    return false;
}

/* The deep search scores only its best moves, but proves that the rest are no better than those. */
static void open_branch(Tree *tree, int32_t index, Engine *engine, Rule rule) {
    const Plan *plan = &plans[rule];
    const Board board = tree->branches[index].board;
    Answer shallow;
    Answer deep;
    engine_forget(engine);
    engine_search(
        engine, &(Query){.board = board, .rule = rule, .depth = plan->shallow, .best = EVERY_MOVE},
        &shallow);
    engine_search(engine,
                  &(Query){.board = board, .rule = rule, .depth = plan->deep, .best = DEEP_MOVES},
                  &deep);
    int32_t added = 0;
    for (int32_t i = 0; i < deep.count; i++) {
        if (mirrors_a_better_move(board, &deep, i)) {
            continue;
        }
        const ScoredMove move = deep.moves[i];
        const Board after = board_play(board, move.move);
        if (added++ < DEEP_MOVES) {
            tree_add(tree, index, after, -move.score, plan->deep);
        } else {
            const int32_t rough = shallow.moves[place_of(&shallow, move.move)].score;
            tree_add(tree, index, after, -min32(rough, move.score), plan->shallow);
        }
    }
}

/* The caller frees it. */
static Book *make_book(Rule rule, int32_t positions) {
    Engine *engine = engine_create(1, ENGINE_MEMORY_PLAY);
    Tree tree = tree_create();
    for (int32_t done = 0, next = 0; done < positions; done++, next = tree_update(&tree)) {
        progress_show((double)done / positions, "%s: searching", plans[rule].name);
        open_branch(&tree, next, engine, rule);
    }
    progress_clear();
    BookEntry *entries = allocate((size_t)tree.count, sizeof *entries);
    for (int32_t i = 0; i < tree.count; i++) {
        entries[i] = book_entry(tree.branches[i].board, tree.branches[i].score);
    }
    Book *book = book_create(entries, (size_t)tree.count);
    free(entries);
    tree_free(&tree);
    engine_destroy(engine);
    return book;
}

/* `line` has led to `board` in `ply` moves, and `lead` is black's after the last choice in it. */
static void print_lines(const Book *book, Rule rule, Board board, int32_t ply, int32_t lead,
                        Text *line) {
    Answer answer;
    if (!book_answer(book, board, rule, &answer)) {
        printf("%+5.1f %s\n", (double)lead / SCORE_UNIT, text_string(line));
        return;
    }
    const size_t length = line->length;
    for (int32_t i = 0; i < (ply < SHOWN_PLIES ? answer.count : 1); i++) {
        const ScoredMove move = answer.moves[i];
        if (answer.score - move.score <= SHOWN_LOSS && !mirrors_a_better_move(board, &answer, i)) {
            text_printf(line, " %s", move_text(board, move.move).text);
            print_lines(book, rule, board_play(board, move.move), ply + 1,
                        ply % 2 == 0 ? move.score : -move.score, line);
            text_cut(line, length);
        }
    }
}

int main(int argc, char **argv) {
    const Rule rule =
        argc > 1 && strcmp(argv[1], "directional") == 0 ? RULE_DIRECTIONAL : RULE_STANDARD;
    int32_t positions = plans[rule].positions;
    if (argc < 3 || argc > 4 || strcmp(argv[1], plans[rule].name) != 0 ||
        (argc == 4 && !parse_int32(argv[3], 1, INT32_MAX, &positions))) {
        fputs("usage: book standard|directional FILE [POSITIONS]\n", stderr);
        return STATUS_USAGE;
    }
    Book *book = make_book(rule, positions);
    Error error;
    if (!file_replace(argv[2], (const char *)book, book_size(book), &error)) {
        fprintf(stderr, "%s\n", error.text);
        exit(STATUS_FAILED);
    }
    Text line = {0};
    print_lines(book, rule, BOARD_START, 0, 0, &line);
    text_free(&line);
    free(book);
    return STATUS_OK;
}
