#include "logica/engine/book.h"

#include "embed.h"
#include "transposition.h"

#include <stdlib.h>

EMBED(Book, book_standard, "books/standard.book");
EMBED(Book, book_directional, "books/directional.book");

const Book *book_builtin(Rule rule) {
    return rule == RULE_STANDARD ? &book_standard : &book_directional;
}

static void write_number(uint8_t *bytes, size_t size, uint64_t number) {
    for (size_t i = size; i-- > 0; number >>= 8) {
        bytes[i] = (uint8_t)number;
    }
}

static size_t read_number(const uint8_t *bytes, size_t size) {
    size_t number = 0;
    for (size_t i = 0; i < size; i++) {
        number = number << 8 | bytes[i];
    }
    return number;
}

static size_t entry_count(const Book *book) {
    return read_number(book->count, sizeof book->count);
}

BookEntry book_entry(Board board, int32_t score) {
    BookEntry entry;
    write_number(entry.key, sizeof entry.key, board_key(board_canonical(board)));
    write_number(entry.score, sizeof entry.score, (uint64_t)((int64_t)score + SCORE_MAX));
    return entry;
}

int book_compare(const void *entry, const void *other) {
    const BookEntry *a = entry;
    const BookEntry *b = other;
    return memcmp(a->key, b->key, sizeof a->key);
}

static void insert_by_score(Answer *answer, ScoredMove move) {
    int32_t place = answer->count++;
    for (; place > 0 && answer->moves[place - 1].score < move.score; place--) {
        answer->moves[place] = answer->moves[place - 1];
    }
    answer->moves[place] = move;
}

bool book_answer(const Book *book, Board board, Rule rule, Answer *answer) {
    Move moves[MAX_MOVES];
    const int32_t count = board_moves(board, rule, moves);
    *answer = (Answer){.from_book = true};
    for (int32_t i = 0; i < count; i++) {
        const BookEntry wanted = book_entry(board_play(board, moves[i]), 0);
        const BookEntry *entry =
            bsearch(&wanted, book->entries, entry_count(book), sizeof wanted, book_compare);
        if (entry == NULL) {
            return false;
        }
        const int32_t score = SCORE_MAX - (int32_t)read_number(entry->score, sizeof entry->score);
        insert_by_score(answer, (ScoredMove){.move = moves[i], .score = score});
    }
    answer->score = answer->moves[0].score;
    return count > 0;
}

Board book_follow(const Book *book, Board board, Rule rule, Variation *line) {
    Answer answer;
    while (line->length < LONGEST_VARIATION && book_answer(book, board, rule, &answer)) {
        line->moves[line->length++] = answer.moves[0].move;
        board = board_play(board, answer.moves[0].move);
    }
    return board;
}

Book *book_create(const BookEntry *entries, size_t count) {
    Book *book = allocate(1, sizeof *book + count * sizeof *entries);
    memcpy(book->magic, BOOK_MAGIC, sizeof book->magic);
    write_number(book->count, sizeof book->count, count);
    memcpy(book->entries, entries, count * sizeof *entries);
    qsort(book->entries, count, sizeof *entries, book_compare);
    return book;
}

size_t book_size(const Book *book) {
    return sizeof *book + entry_count(book) * sizeof(BookEntry);
}
