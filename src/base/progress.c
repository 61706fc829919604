#include "base/progress.h"

#include "base/clock.h"
#include "base/unicode.h"
#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

enum { BAR_WIDTH = 20, LABEL_WIDTH = 48, REDRAW_INTERVAL = 100 };

static Millis next_redraw;
static bool visible;

void progress_show(double done, const char *format, ...) {
    const Millis now = clock_now();
    if (now < next_redraw) {
        return;
    }
    /* Work that ends within the first interval shows nothing. */
    const bool first = next_redraw == 0;
    next_redraw = now + REDRAW_INTERVAL;
    if (first || !isatty(STDERR_FILENO)) {
        return;
    }
    char label[2 * LABEL_WIDTH];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(label, sizeof label, format, arguments);
    va_end(arguments);
    /* ASCII, so that the padding is right in any locale. */
    size_t length = 0;
    for (const char *at = label; *at != '\0';) {
        label[length++] = unicode_to_ascii(utf8_next(&at));
    }
    label[length] = '\0';
    const int32_t percent = clamp32((int32_t)(done * 100), 0, 100);
    fprintf(stderr, "\r[%-*.*s] %3d%% %-*.*s", BAR_WIDTH, percent * BAR_WIDTH / 100,
            "####################", percent, LABEL_WIDTH, LABEL_WIDTH, label);
    visible = true;
}

void progress_clear(void) {
    if (visible) {
        fprintf(stderr, "\r%*s\r", BAR_WIDTH + LABEL_WIDTH + 8, "");
    }
    visible = false;
    next_redraw = 0;
}
