/* popular FILE
 *
 * Prints how a file's standard games open. Each game is turned to start with f5, and is cut before
 * the first move that fewer than MIN_GAMES games made after the same moves. A row is one of the
 * resulting lines, with the number of games that were cut to it. */
#include "logica/engine/popular.h"
#include "logica/records/records.h"
#include "logica/rules/notation.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MIN_GAMES = 3 };

typedef struct {
    char text[POPULAR_PLIES * SQUARE_TEXT_LENGTH + 1];
} Opening;

typedef struct {
    Opening *items; /* in alphabetical order, once they are all read */
    size_t count;
    size_t capacity;
} Openings;

static Opening opening_of(const LogicaGame *game) {
    Symmetry turn = IDENTITY;
    while (!board_equal(board_transform(BOARD_START, turn), BOARD_START) ||
           square_transform(game->plies[0].move.square, turn) != square_parse("f5")) {
        turn++;
    }
    Opening opening = {{0}};
    for (size_t ply = 0; ply < POPULAR_PLIES; ply++) {
        const MoveText move = square_text(square_transform(game->plies[ply].move.square, turn));
        memcpy(&opening.text[ply * SQUARE_TEXT_LENGTH], move.text, SQUARE_TEXT_LENGTH);
    }
    return opening;
}

static void read_openings(Source *source, Openings *openings) {
    RecordReader *reader = records_open(source, (RecordHints){0});
    Record *record = record_create();
    const LogicaGame *game = &record->game;
    Error error;
    for (RecordStatus status; (status = records_next(reader, record, &error)) != RECORD_END;) {
        if (status != RECORD_GOOD) {
            fprintf(stderr, "popular: %s\n", error.text);
        } else if (game->rule == RULE_STANDARD && position_is_start(game->start) &&
                   game->lost_turns == 0 && game->count >= POPULAR_PLIES &&
                   !record->is_anti_reversi) {
            openings->items = grow_array(openings->items, openings->count + 1, &openings->capacity,
                                         sizeof(Opening));
            openings->items[openings->count++] = opening_of(game);
        }
    }
    record_destroy(record);
    records_close(reader);
}

static int compare_openings(const void *a, const void *b) {
    return memcmp(a, b, sizeof(Opening));
}

/* Prints the lines of `count` games that share their first `length` characters. */
static void print_lines(const Opening *games, size_t count, size_t length) {
    const size_t longer = length + SQUARE_TEXT_LENGTH;
    size_t cut_here = count;
    for (size_t first = 0, end = 0; first < count && longer < sizeof games->text; first = end) {
        while (end < count && memcmp(games[first].text, games[end].text, longer) == 0) {
            end++;
        }
        if (end - first >= MIN_GAMES) {
            print_lines(&games[first], end - first, longer);
            cut_here -= end - first;
        }
    }
    if (cut_here > 0) {
        printf("{\"%.*s\", %zu},\n", (int)length, games->text, cut_here);
    }
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: popular FILE\n", stderr);
        return STATUS_USAGE;
    }
    Source source;
    Error error;
    if (!source_open(&source, argv[1], &error)) {
        fprintf(stderr, "popular: %s\n", error.text);
        return STATUS_FAILED;
    }
    Openings openings = {0};
    read_openings(&source, &openings);
    source_close(&source);
    if (openings.count < MIN_GAMES) {
        fprintf(stderr, "popular: %s has under %d standard games from the usual start\n", argv[1],
                MIN_GAMES);
        free(openings.items);
        return STATUS_FAILED;
    }
    qsort(openings.items, openings.count, sizeof(Opening), compare_openings);
    printf("/* Made by `make popular` from %zu games. */\n", openings.count);
    print_lines(openings.items, openings.count, 0);
    free(openings.items);
    return status_of(fflush(stdout) == 0);
}
