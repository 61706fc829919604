/* The opening books, which tools/book makes. A book holds values of positions, with one entry for
 * all mirror images and all ways to get there. It knows a position if it holds all that follow. */
#ifndef LOGICA_ENGINE_BOOK_H
#define LOGICA_ENGINE_BOOK_H

#include "logica/engine/engine.h"

/* Numbers are written with their high byte first. */
typedef struct {
    uint8_t key[8];
    uint8_t score[2]; /* for the side to move, plus SCORE_MAX */
} BookEntry;

/* The file, which is used in place. */
typedef struct {
    char magic[8];
    uint8_t count[4];
    BookEntry entries[]; /* in the order of book_compare() */
} Book;

#define BOOK_MAGIC "tabook1"

const Book *book_builtin(Rule rule);

/* Scores every move. False if the book does not know the position. */
bool book_answer(const Book *book, Board board, Rule rule, Answer *answer);

/* Adds the best moves from `board` on to `line`, and returns where the book ends. */
Board book_follow(const Book *book, Board board, Rule rule, Variation *line);

BookEntry book_entry(Board board, int32_t score);
int book_compare(const void *entry, const void *other);

/* Takes entries in any order. The caller frees it. */
Book *book_create(const BookEntry *entries, size_t count);
size_t book_size(const Book *book);

#endif
