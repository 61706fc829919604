/* The opening books, which tools/book makes. A book holds the scores of positions, with one entry
 * for all mirror images and transpositions. It knows a position if it holds the position after each
 * of its moves. */
#ifndef LOGICA_ENGINE_BOOK_H
#define LOGICA_ENGINE_BOOK_H

#include "logica/engine/engine.h"

/* Numbers are stored big-endian. */
typedef struct {
    uint8_t key[8];
    uint8_t score[2]; /* for the side to move, plus SCORE_MAX */
} BookEntry;

/* The layout of a book's file, which is used in place. */
typedef struct {
    char magic[8];
    uint8_t count[4];
    BookEntry entries[]; /* sorted by book_compare() */
} Book;

#define BOOK_MAGIC "tabook1"

const Book *book_builtin(Rule rule);

/* Scores every move. Returns false if the book does not know the position. */
bool book_lookup(const Book *book, Board board, Rule rule, SearchResult *result);

/* Appends the book's best line from `board` to `line`, and returns the position where it ends. */
Board book_extend_line(const Book *book, Board board, Rule rule, Variation *line);

BookEntry book_entry(Board board, int32_t score);
int book_compare(const void *entry, const void *other);

/* Makes a book from entries in any order. The caller frees it. */
Book *book_create(const BookEntry *entries, size_t count);

/* Returns the size of the book in bytes. */
size_t book_size(const Book *book);

#endif
