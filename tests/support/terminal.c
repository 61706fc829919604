/* Runs a program in a pseudo-terminal, and reads its screen through libvterm. */
#include "terminal.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/unicode.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READ_SIZE = 16384 };

static _Noreturn void run_child(const char *device, const char *command) {
    char *words[64] = {0};
    char *rest = strdup(command);
    size_t count = 0;
    setsid();
    const int fd = open(device, O_RDWR);
    ioctl(fd, TIOCSCTTY, 0);
    for (int standard = 0; standard < 3; standard++) {
        dup2(fd, standard);
    }
    close(fd);
    setenv("TERM", "xterm-256color", 1);
    for (char *word; (word = next_word(&rest)) != NULL;) {
        if (count == 0 && strchr(word, '=') != NULL) {
            putenv(word);
        } else {
            words[count++] = word;
        }
    }
    execvp(count > 0 ? words[0] : "false", words);
    _exit(127);
}

Terminal *terminal_create(int columns, int rows) {
    Terminal *terminal = allocate(1, sizeof *terminal);
    terminal->master = posix_openpt(O_RDWR | O_NOCTTY);
    fcntl(terminal->master, F_SETFD, FD_CLOEXEC);
    grantpt(terminal->master);
    unlockpt(terminal->master);
    terminal->vterm = vterm_new(rows, columns);
    vterm_set_utf8(terminal->vterm, 1);
    vterm_screen_enable_altscreen(vterm_obtain_screen(terminal->vterm), 1);
    vterm_screen_reset(vterm_obtain_screen(terminal->vterm), 1);
    terminal_resize(terminal, columns, rows);
    tcgetattr(terminal->master, &terminal->mode_before);
    text_add(&terminal->output, "");
    return terminal;
}

void terminal_run(Terminal *terminal, const char *command) {
    terminal->pid = fork();
    if (terminal->pid == 0) {
        run_child(ptsname(terminal->master), command);
    }
}

Terminal *terminal_start(const char *command, int columns, int rows) {
    Terminal *terminal = terminal_create(columns, rows);
    terminal_run(terminal, command);
    return terminal;
}

/* The size in pixels includes a border, as xterm's does. */
void terminal_report_size(Terminal *terminal) {
    const int border = terminal->cell_width > 0 ? 4 : 0;
    ioctl(terminal->master, TIOCSWINSZ,
          &(struct winsize){.ws_row = terminal->rows,
                            .ws_col = terminal->columns,
                            .ws_xpixel = terminal->columns * terminal->cell_width + border,
                            .ws_ypixel = terminal->rows * terminal->cell_height + border +
                                         terminal->spare_pixels});
}

void terminal_send(Terminal *terminal, const char *keys) {
    write_all(terminal->master, keys, strlen(keys));
}

void terminal_resize(Terminal *terminal, int columns, int rows) {
    if (terminal->rows >
        0) { /* libvterm cannot follow every resize, and the program repaints anyway */
        vterm_free(terminal->vterm);
        terminal->vterm = vterm_new(rows, columns + (columns == 1));
        vterm_set_utf8(terminal->vterm, 1);
        vterm_screen_reset(vterm_obtain_screen(terminal->vterm), 1);
    }
    terminal->columns = columns;
    terminal->rows = rows;
    terminal_report_size(terminal);
}

static void answer_queries(Terminal *terminal) {
    char answers[1024];
    const size_t count = vterm_output_read(terminal->vterm, answers, sizeof answers);
    if (!terminal->mute) {
        write_all(terminal->master, answers, count);
    }
}

bool terminal_read(Terminal *terminal, size_t most, int patience) {
    char bytes[READ_SIZE];
    if (poll(&(struct pollfd){terminal->master, POLLIN, 0}, 1, patience) <= 0) {
        return false;
    }
    const ssize_t count = read(terminal->master, bytes, most < sizeof bytes ? most : sizeof bytes);
    if (count <= 0) {
        clock_sleep(1);
        return false;
    }
    const size_t before = terminal->output.length;
    for (ssize_t i = 0; i < count; i++) {
        text_append(&terminal->output, bytes + i, bytes[i] != '\0');
    }
    if (terminal->take_output != NULL) {
        terminal->take_output(terminal, terminal->output.data + before,
                              terminal->output.length - before);
    } else {
        vterm_input_write(terminal->vterm, bytes, count);
    }
    answer_queries(terminal);
    return true;
}

void terminal_unpair(Terminal *terminal) {
    if (terminal->neighbour != NULL) {
        terminal->neighbour->neighbour = NULL;
        terminal->neighbour = NULL;
    }
}

void terminal_pair(Terminal *first, Terminal *second) {
    terminal_unpair(first);
    terminal_unpair(second);
    first->neighbour = second;
    second->neighbour = first;
}

static bool pump(Terminal *terminal, int patience) {
    if (terminal->neighbour != NULL) {
        terminal_read(terminal->neighbour, READ_SIZE, 0);
    }
    return terminal_read(terminal, READ_SIZE, patience);
}

void terminal_settle(Terminal *terminal, int quiet) {
    while (pump(terminal, quiet)) {
    }
}

static VTermScreenCell cell_at(Terminal *terminal, int x, int y) {
    VTermScreenCell cell;
    vterm_screen_get_cell(vterm_obtain_screen(terminal->vterm), (VTermPos){y, x}, &cell);
    return cell;
}

const char *terminal_screen(Terminal *terminal) {
    text_truncate(&terminal->screen, 0);
    for (int y = 0; y < terminal->rows; y++) {
        for (int x = 0; x < terminal->columns; x++) {
            const VTermScreenCell cell = cell_at(terminal, x, y);
            const bool has_character = cell.chars[0] != 0 && cell.chars[0] != UINT32_MAX;
            text_utf8(&terminal->screen, cell.chars[0] != 0 ? cell.chars[0] : ' ');
            for (int i = 1; has_character && i < VTERM_MAX_CHARS_PER_CELL && cell.chars[i] != 0;
                 i++) {
                text_utf8(&terminal->screen, cell.chars[i]);
            }
        }
        text_char(&terminal->screen, '\n');
    }
    return terminal->screen.data;
}

bool terminal_await(Terminal *terminal, const char *text, bool shown) {
    for (const Millis deadline = clock_now() + WAIT_TIMEOUT;
         (strstr(terminal_screen(terminal), text) != NULL) != shown; pump(terminal, 50)) {
        if (clock_now() > deadline) {
            return false;
        }
    }
    return true;
}

bool terminal_await_output(Terminal *terminal, size_t from, const char *text) {
    const Millis deadline = clock_now() + WAIT_TIMEOUT;
    while (strstr(terminal->output.data + from, text) == NULL) {
        if (clock_now() > deadline) {
            return false;
        }
        pump(terminal, 50);
    }
    return true;
}

static bool has_unread_input(const Terminal *terminal) {
    const int device = open(ptsname(terminal->master), O_RDONLY | O_NOCTTY);
    const bool unread = poll(&(struct pollfd){device, POLLIN, 0}, 1, 0) > 0;
    close(device);
    return unread;
}

/* Where there is no /proc to ask, it is taken to be. */
static bool is_asleep(const Terminal *terminal) {
    Path path;
    char state = 'S';
    FILE *file = fopen(path_format(&path, "/proc/%d/stat", (int)terminal->pid), "r");
    if (file != NULL) {
        if (fscanf(file, "%*s %*s %c", &state) != 1) {
            state = '?';
        }
        fclose(file);
    }
    return state == 'S';
}

bool terminal_await_idle(Terminal *terminal) {
    const Millis deadline = clock_now() + WAIT_TIMEOUT;
    while (has_unread_input(terminal) || !is_asleep(terminal) || pump(terminal, 0)) {
        if (clock_now() > deadline) {
            return false;
        }
        pump(terminal, 1);
    }
    return true;
}

bool terminal_find(Terminal *terminal, const char *text, int *x, int *y) {
    const char *at = terminal_screen(terminal);
    const char *found = strstr(at, text);
    for (*x = *y = 0; found != NULL && at < found;) {
        const bool line_ends = utf8_next_grapheme(&at) == '\n';
        *x = line_ends ? 0 : *x + 1;
        *y += line_ends;
    }
    return found != NULL;
}

void terminal_click(Terminal *terminal, int x, int y) {
    char keys[64];
    snprintf(keys, sizeof keys, "\033[<0;%d;%dM\033[<0;%d;%dm", x + 1, y + 1, x + 1, y + 1);
    terminal_send(terminal, keys);
}

bool terminal_has_colour(Terminal *terminal) {
    for (int at = 0; at < terminal->rows * terminal->columns; at++) {
        const VTermScreenCell cell =
            cell_at(terminal, at % terminal->columns, at / terminal->columns);
        if (!VTERM_COLOR_IS_DEFAULT_FG(&cell.fg) || !VTERM_COLOR_IS_DEFAULT_BG(&cell.bg)) {
            return true;
        }
    }
    return false;
}

static int number_of(VTermColor colour) {
    return VTERM_COLOR_IS_INDEXED(&colour) ? colour.indexed.idx : -1;
}

int terminal_bg(Terminal *terminal, int x, int y) {
    return number_of(cell_at(terminal, x, y).bg);
}

int terminal_fg(Terminal *terminal, int x, int y) {
    return number_of(cell_at(terminal, x, y).fg);
}

void terminal_find_square(Terminal *terminal, int square, int *x, int *y) {
    terminal_find(terminal, "a   b   c   d", x, y);
    *x += square % 8 * 4;
    *y += 1 + square / 8 * 2;
}

uint64_t terminal_legal_squares(Terminal *terminal) {
    uint64_t legal = 0;
    for (int square = 0; square < 64; square++) {
        int x;
        int y;
        terminal_find_square(terminal, square, &x, &y);
        legal |= (uint64_t)(cell_at(terminal, x, y).chars[0] == U'▖') << square;
    }
    return legal;
}

int terminal_wait(Terminal *terminal) {
    int status;
    for (const Millis deadline = clock_now() + WAIT_TIMEOUT;
         waitpid(terminal->pid, &status, WNOHANG) == 0; pump(terminal, 2)) {
        if (clock_now() > deadline) {
            return -1;
        }
    }
    terminal->pid = 0;
    terminal_settle(terminal, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void terminal_free(Terminal *terminal) {
    terminal_unpair(terminal);
    if (terminal->pid > 0) {
        kill(terminal->pid, SIGKILL);
        waitpid(terminal->pid, NULL, 0);
    }
    close(terminal->master);
    vterm_free(terminal->vterm);
    text_free(&terminal->output);
    text_free(&terminal->screen);
    free(terminal);
}
