/* Looks positions up in an opening book, and lays a new book out for tools/book. */
#include "logica/engine/book.h"

#include "embed.h"
#include "hash.h"

#include <stdlib.h>

EMBED(Book, book_standard, "books/standard.book");
EMBED(Book, book_directional, "books/directional.book");

const Book *book_builtin(Rule rule) {
    return rule == RULE_STANDARD ? &book_standard : &book_directional;
}

static void write_big_endian(uint8_t *bytes, size_t size, uint64_t number) {
    for (size_t i = size; i-- > 0; number >>= 8) {
        bytes[i] = (uint8_t)number;
    }
}

static size_t read_big_endian(const uint8_t *bytes, size_t size) {
    size_t number = 0;
    for (size_t i = 0; i < size; i++) {
        number = number << 8 | bytes[i];
    }
    return number;
}

static size_t entry_count(const Book *book) {
    return read_big_endian(book->count, sizeof book->count);
}

BookEntry book_entry(Board board, int32_t score) {
    BookEntry entry;
    write_big_endian(entry.key, sizeof entry.key, board_hash(board_canonical(board)));
    write_big_endian(entry.score, sizeof entry.score, (uint64_t)((int64_t)score + SCORE_MAX));
    return entry;
}

int book_compare(const void *entry, const void *other) {
    const BookEntry *a = entry;
    const BookEntry *b = other;
    return memcmp(a->key, b->key, sizeof a->key);
}

static void insert_by_score(SearchResult *result, ScoredMove move) {
    int32_t place = result->count++;
    for (; place > 0 && result->moves[place - 1].score < move.score; place--) {
        result->moves[place] = result->moves[place - 1];
    }
    result->moves[place] = move;
}

bool book_lookup(const Book *book, Board board, Rule rule, SearchResult *result) {
    Move moves[MAX_MOVES];
    const int32_t count = board_moves(board, rule, moves);
    *result = (SearchResult){.from_book = true};
    for (int32_t i = 0; i < count; i++) {
        const BookEntry wanted = book_entry(board_play(board, moves[i]), 0);
        const BookEntry *entry =
            bsearch(&wanted, book->entries, entry_count(book), sizeof wanted, book_compare);
        if (entry == NULL) {
            return false;
        }
        const int32_t score =
            SCORE_MAX - (int32_t)read_big_endian(entry->score, sizeof entry->score);
        insert_by_score(result, (ScoredMove){.move = moves[i], .score = score});
    }
    result->score = result->moves[0].score;
    return count > 0;
}

Board book_extend_line(const Book *book, Board board, Rule rule, Variation *line) {
    SearchResult result;
    while (line->length < MAX_VARIATION_LENGTH && book_lookup(book, board, rule, &result)) {
        line->moves[line->length++] = result.moves[0].move;
        board = board_play(board, result.moves[0].move);
    }
    return board;
}

Book *book_create(const BookEntry *entries, size_t count) {
    Book *book = allocate(1, sizeof *book + count * sizeof *entries);
    memcpy(book->magic, BOOK_MAGIC, sizeof book->magic);
    write_big_endian(book->count, sizeof book->count, count);
    memcpy(book->entries, entries, count * sizeof *entries);
    qsort(book->entries, count, sizeof *entries, book_compare);
    return book;
}

size_t book_size(const Book *book) {
    return sizeof *book + entry_count(book) * sizeof(BookEntry);
}
