/* A file's text, with room to look ahead and to go back. Nothing in a record marks where one game
 * ends, so the readers often have to see the next before they know. */
#ifndef LOGICA_RECORDS_WINDOW_H
#define LOGICA_RECORDS_WINDOW_H

#include "base/source.h"

/* Starts as {.source = S}. To go back, set `at` to a value that it had since window_forget(). */
typedef struct {
    Source *source;
    Text text;
    size_t at;
    bool closed; /* the rest of the file is given up */
} Window;

/* The byte `offset` ahead, or SOURCE_END. */
int32_t window_peek(Window *window, size_t offset);
int32_t window_get(Window *window);

/* Makes up to `most` bytes readable at window_here(), and returns how many there are. The second
 * stops before a line end. */
size_t window_fill(Window *window, size_t most);
size_t window_fill_line(Window *window, size_t most);

static inline const char *window_here(Window *window) {
    return text_string(&window->text) + window->at;
}

/* Lets go of what has been read, which is what keeps memory constant. */
void window_forget(Window *window);

/* Has `line` read next. This forgets too. */
void window_put_back(Window *window, const char *line);

void window_close(Window *window);

#endif
