#include "window.h"

#include <string.h>

static size_t unread(const Window *window) {
    return window->text.length - window->at;
}

static bool get_more(Window *window) {
    return !window->closed && source_get_more(window->source, &window->text);
}

size_t window_fill(Window *window, size_t most) {
    while (unread(window) < most) {
        if (!get_more(window)) {
            return unread(window);
        }
    }
    return most;
}

size_t window_fill_line(Window *window, size_t most) {
    size_t length = 0;
    while (length < most && (length < unread(window) || get_more(window))) {
        const size_t reach = unread(window) < most ? unread(window) : most;
        const char *here = window_here(window);
        const char *end = memchr(here + length, '\n', reach - length);
        if (end != NULL) {
            return (size_t)(end - here);
        }
        length = reach;
    }
    return length;
}

int32_t window_peek(Window *window, size_t offset) {
    if (window_fill(window, offset + 1) <= offset) {
        return SOURCE_END;
    }
    return (uint8_t)window->text.data[window->at + offset];
}

int32_t window_get(Window *window) {
    const int32_t byte = window_peek(window, 0);
    if (byte != SOURCE_END) {
        window->at++;
    }
    return byte;
}

/* Only once that moves less than it frees. */
void window_forget(Window *window) {
    if (window->at > unread(window)) {
        text_drop_front(&window->text, window->at);
        window->at = 0;
    }
}

void window_put_back(Window *window, const char *line) {
    Text text = {0};
    text_printf(&text, "%s\n", line);
    text_append(&text, window_here(window), unread(window));
    text_free(&window->text);
    window->text = text;
    window->at = 0;
}

void window_close(Window *window) {
    text_free(&window->text);
    window->at = 0;
    window->closed = true;
}
