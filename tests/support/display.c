/* Takes the graphics and the queries out of a program's output, and passes the rest to libvterm. */
#include "display.h"

#include "base/clock.h"
#include "base/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define DARK "1212/1212/1212"

const TerminalModel kitty_model = {
    "kitty(0.26.5)",  .kitty = true,     .synchronized = true, .answers_cell_size_query = true,
    .cell_width = 10, .cell_height = 20, .background = DARK};
const TerminalModel xterm_model = {"XTerm(379)",     .sixel = true,     .colours = 1024,
                                   .cell_width = 10, .cell_height = 20, .background = DARK};
const TerminalModel mlterm_model = {
    .sixel = true, .answers_cell_size_query = true, .cell_width = 9, .cell_height = 19};

enum { MAX_IMAGES = 1024, MAX_PLACEMENTS = 8192, MAX_CHUNK = 4096, PAGE = 0x121212 };

typedef struct {
    int width;
    int height;
    uint8_t *rgba;
} Image;

typedef struct {
    int image, id, z;
    int x, y; /* in cells */
    int left, top, width, height;
} Placement;

typedef struct Display {
    TerminalModel model;
    Terminal *terminal;
    DisplayState state;
    Text pending; /* output that ends in the middle of a sequence */
    int32_t *sixel_pixels;
    int width; /* of the window, in pixels */
    int height;
    Image images[MAX_IMAGES];
    Placement placements[MAX_PLACEMENTS];
    Text first_chunk; /* the keys of the transmission under way */
    Text base64;
} Display;

static void require(Display *display, bool condition, const char *fault) {
    if (!condition && display->state.fault == NULL) {
        display->state.fault = fault;
    }
}

static VTermPos cursor_of(const Display *display) {
    VTermPos cursor;
    vterm_state_get_cursorpos(vterm_obtain_state(display->terminal->vterm), &cursor);
    return cursor;
}

static void answer(Display *display, const char *format, ...) PRINTF_LIKE(2, 3);
static void answer(Display *display, const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    if (!display->terminal->mute) {
        write_all(display->terminal->master, text.data, text.length);
    }
    text_free(&text);
}

/* ---- Sixel ---- */

static int take_number(const char **text) {
    char *end;
    const int number = strtol(*text, &end, 10);
    *text = *end == ';' ? end + 1 : end;
    return number;
}

static int from_percent(int percent) {
    return (percent * 255 + 50) / 100;
}

static void take_sixel(Display *display, const char *text) {
    const int left = cursor_of(display).col * display->model.cell_width;
    const int top = cursor_of(display).row * display->model.cell_height;
    const int colours = display->model.colours > 0 ? display->model.colours : 16;
    int32_t palette[1024] = {0};
    int colour = 0;
    text = strstr(text, "\"1;1;") + 5;
    const int width = take_number(&text);
    const int height = take_number(&text);
    require(display, left + width <= display->width, "a sixel image is off the screen");
    require(display, top + height <= display->height - display->model.cell_height,
            "a sixel image in the last row would scroll the screen");
    for (int x = 0, y = 0; *text != '\0' && display->state.fault == NULL;) {
        const char command = *text++;
        if (command == '#') {
            colour = take_number(&text);
            require(display, colour < colours, "too many sixel colours");
            if (text[-1] == ';' && take_number(&text) == 2) {
                for (int i = 0; i < 3; i++) {
                    palette[colour] = palette[colour] << 8 | from_percent(take_number(&text));
                }
            }
        } else if (command == '$' || command == '-') {
            x = 0;
            y += command == '-' ? 6 : 0;
        } else {
            const int count = command == '!' ? take_number(&text) : 1;
            const int bits = (command == '!' ? *text++ : command) - '?';
            require(display, bits >= 0 && bits < 64 && x + count <= width, "bad sixel data");
            require(display, height - y >= 6 || bits >> (height - y) == 0, "sixel below its image");
            for (int i = 0; i < 6 * count && display->state.fault == NULL; i++) {
                if ((bits >> i % 6 & 1) != 0) {
                    display->sixel_pixels[(top + y + i % 6) * display->width + left + x + i / 6] =
                        palette[colour];
                }
            }
            x += count;
        }
    }
    display->state.images++;
}

/* Text, and erasing, remove any sixel from their cells. */
static int erase_cells(VTermRect cells, void *context) {
    Display *display = context;
    const TerminalModel *model = &display->model;
    for (int y = cells.start_row * model->cell_height; y < cells.end_row * model->cell_height;
         y++) {
        memset(&display->sixel_pixels[y * display->width + cells.start_col * model->cell_width],
               NO_PIXEL,
               (size_t)(cells.end_col - cells.start_col) * model->cell_width * sizeof(int32_t));
    }
    return 1;
}

static int move_cells(VTermRect to, VTermRect from, void *context) {
    Display *display = context;
    bool has_pictures = display->state.placements > 0;
    for (int i = 0; i < display->width * display->height; i++) {
        has_pictures |= display->sixel_pixels[i] != NO_PIXEL;
    }
    require(display, !has_pictures, "cells were scrolled while pictures were shown");
    (void)to;
    (void)from;
    return 0;
}

/* ---- kitty's protocol ---- */

/* Returns the text of a key's value, or "". */
static const char *value_of(const char *keys, char key) {
    for (const char *at = keys; *at != '\0' && *at != ';'; at++) {
        if ((at == keys || at[-1] == ',') && at[0] == key && at[1] == '=') {
            return at + 2;
        }
    }
    return "";
}

static int number_of(const char *keys, char key) {
    return strtol(value_of(keys, key), NULL, 10);
}

static void remove_placements(Display *display, int image, int id) {
    for (int i = display->state.placements - 1; i >= 0; i--) {
        const Placement *placement = &display->placements[i];
        if (placement->image == image && (id == 0 || placement->id == id)) {
            display->placements[i] = display->placements[--display->state.placements];
        }
    }
}

static void delete_image(Display *display, int image) {
    remove_placements(display, image, 0);
    display->state.stored -= display->images[image].rgba != NULL;
    free(display->images[image].rgba);
    display->images[image] = (Image){0};
}

static size_t decode_base64(char *text) {
    static const char digits[] = LETTERS DIGITS "+/";
    size_t length = 0;
    uint32_t bits = 0;
    for (size_t i = 0; text[i] != '\0' && text[i] != '='; i++) {
        bits = bits << 6 | (strchr(digits, text[i]) - digits);
        if (i % 4 > 0) {
            text[length++] = bits >> (6 - 2 * (i % 4));
        }
    }
    return length;
}

static void store_image(Display *display, const char *keys) {
    Image image = {number_of(keys, 's'), number_of(keys, 'v'), NULL};
    const uLongf size = (uLongf)image.width * image.height * 4;
    uLongf inflated = size;
    image.rgba = allocate(size, 1);
    const size_t length = decode_base64(display->base64.data);
    require(display,
            *value_of(keys, 'o') == 'z' &&
                uncompress(image.rgba, &inflated, (Bytef *)display->base64.data, length) == Z_OK &&
                inflated == size,
            "zlib refuses an image");
    delete_image(display, number_of(keys, 'i'));
    display->images[number_of(keys, 'i')] = image;
    display->state.stored++;
    display->state.images++;
}

static void take_chunk(Display *display, const char *keys) {
    const char *data = strchr(keys, ';') + 1;
    require(display, strlen(data) <= MAX_CHUNK && strlen(data) % 4 == 0, "a bad chunk");
    if (display->first_chunk.length == 0) {
        text_append(&display->first_chunk, keys, data - keys);
    }
    text_add(&display->base64, data);
    if (number_of(keys, 'm') == 0) {
        store_image(display, display->first_chunk.data);
        text_truncate(&display->first_chunk, 0);
        text_truncate(&display->base64, 0);
    }
}

static void place(Display *display, const char *keys) {
    const Image *image = &display->images[number_of(keys, 'i')];
    const bool is_part = number_of(keys, 'w') > 0;
    const Placement placement = {number_of(keys, 'i'),
                                 number_of(keys, 'p'),
                                 number_of(keys, 'z'),
                                 cursor_of(display).col,
                                 cursor_of(display).row,
                                 number_of(keys, 'x'),
                                 number_of(keys, 'y'),
                                 is_part ? number_of(keys, 'w') : image->width,
                                 is_part ? number_of(keys, 'h') : image->height};
    require(display, image->rgba != NULL, "an image was placed that the terminal does not have");
    require(display, number_of(keys, 'C') == 1, "a placement moves the cursor");
    require(display,
            placement.left + placement.width <= image->width &&
                placement.top + placement.height <= image->height,
            "a placement reaches outside its image");
    remove_placements(display, placement.image, placement.id);
    if (display->state.fault == NULL) {
        display->placements[display->state.placements++] = placement;
    }
}

static void take_kitty(Display *display, const char *keys) {
    const char action = *value_of(keys, 'a');
    if (action == 'q') {
        if (display->model.kitty) {
            answer(display, "\033_Gi=%d;OK\033\\", number_of(keys, 'i'));
        }
        return;
    }
    require(display, number_of(keys, 'q') == 2, "a command asks for a reply");
    if (action == 'p') {
        place(display, keys);
    } else if (action == 'd' && *value_of(keys, 'd') == 'I') {
        delete_image(display, number_of(keys, 'i'));
    } else if (action == 'd') {
        remove_placements(display, number_of(keys, 'i'), number_of(keys, 'p'));
    } else {
        take_chunk(display, keys);
    }
}

/* ---- The stream of output ---- */

/* Returns whether the sequence is one that libvterm is not to see. */
static bool take_sequence(Display *display, const char *text) {
    const TerminalModel *model = &display->model;
    if (text[1] == 'P') {
        take_sixel(display, text);
    } else if (text[1] == '_') {
        take_kitty(display, text + 3);
    } else if (strcmp(text, "\033[c") == 0) {
        answer(display, "\033[?63;1;2;%s6;9;15;16;22;28c", model->sixel ? "4;" : "");
    } else if (strcmp(text, "\033[>0q") == 0 && model->name != NULL) {
        answer(display, "\033P>|%s\033\\", model->name);
    } else if (strcmp(text, "\033[16t") == 0 && model->answers_cell_size_query) {
        answer(display, "\033[6;%d;%dt", model->cell_height, model->cell_width);
    } else if (strcmp(text, "\033[?2026$p") == 0) {
        answer(display, "\033[?2026;%d$y", model->synchronized ? 2 : 0);
    } else if (strcmp(text, "\033[?1;1;0S") == 0 && model->colours > 0) {
        answer(display, "\033[?1;0;%dS", model->colours);
    } else if (strcmp(text, "\033]11;?") == 0 && model->background != NULL) {
        answer(display, "\033]11;rgb:%s\033\\", model->background);
    } else if (strcmp(text, "\033[5n") == 0) {
        answer(display, "\033[0n");
    } else {
        /* Clearing the screen also makes kitty drop its images. */
        for (int image = 0; strcmp(text, "\033[2J") == 0 && image < MAX_IMAGES; image++) {
            delete_image(display, image);
        }
        return false;
    }
    return true;
}

/* Returns the length of the text or the sequence that `text` starts with, or 0 if it is unfinished.
 */
static size_t piece_length(const char *text) {
    if (text[0] != '\033') {
        return strcspn(text, "\033");
    }
    if (text[1] == '[') {
        const size_t length = 2 + strspn(text + 2, DIGITS ";:?>$ ");
        return text[length] != '\0' ? length + 1 : 0;
    }
    if (text[1] == 'P' || text[1] == '_' || text[1] == ']') {
        const char *end = strpbrk(text + 1, text[1] == ']' ? "\a\033" : "\033");
        if (end == NULL || (end[0] == '\033' && end[1] == '\0')) {
            return 0;
        }
        return (size_t)(end - text) + (end[0] == '\a' ? 1 : 2);
    }
    return text[1] != '\0' ? 2 : 0;
}

static void fit_window(Display *display) {
    const Terminal *terminal = display->terminal;
    const int width = terminal->columns * display->model.cell_width;
    const int height = terminal->rows * display->model.cell_height;
    if (width != display->width || height != display->height) {
        display->width = width;
        display->height = height;
        display->sixel_pixels =
            reallocate(display->sixel_pixels, (size_t)width * height, sizeof(int32_t));
        memset(display->sixel_pixels, NO_PIXEL, (size_t)width * height * sizeof(int32_t));
    }
}

static void take_output(Terminal *terminal, const char *bytes, size_t count) {
    static const VTermScreenCallbacks callbacks = {.damage = erase_cells, .moverect = move_cells};
    Display *display = terminal->display;
    size_t at = 0;
    fit_window(display);
    vterm_screen_set_callbacks(vterm_obtain_screen(terminal->vterm), &callbacks, display);
    text_append(&display->pending, bytes, count);
    for (size_t length; (length = piece_length(display->pending.data + at)) > 0; at += length) {
        const char *piece = display->pending.data + at;
        const bool is_string = length > 2 && piece[0] == '\033' && piece[1] != '[';
        char *sequence = strndup(piece, is_string ? length - 2 : length);
        if (piece[0] != '\033' || !take_sequence(display, sequence)) {
            vterm_input_write(terminal->vterm, piece, length);
        }
        free(sequence);
    }
    text_drop_front(&display->pending, at);
}

void display_zoom(Terminal *terminal, int cell_width, int cell_height) {
    terminal->display->model.cell_width = terminal->cell_width = cell_width;
    terminal->display->model.cell_height = terminal->cell_height = cell_height;
    terminal_report_size(terminal);
}

Terminal *display_start(const char *command, const TerminalModel *model, int columns, int rows) {
    Terminal *terminal = terminal_create(columns, rows);
    terminal->display = allocate(1, sizeof(Display));
    terminal->display->model = *model;
    terminal->display->terminal = terminal;
    terminal->take_output = take_output;
    display_zoom(terminal, model->cell_width, model->cell_height);
    terminal_run(terminal, command);
    return terminal;
}

bool display_await_pictures(Terminal *terminal) {
    for (const Millis deadline = clock_now() + WAIT_TIMEOUT;
         terminal->display->state.images == 0;) {
        if (clock_now() > deadline) {
            return false;
        }
        terminal_read(terminal, SIZE_MAX, 20);
    }
    return terminal_await_idle(terminal);
}

DisplayState display_state(const Terminal *terminal) {
    return terminal->display->state;
}

static int by_layer(const void *one, const void *other) {
    const Placement *a = one;
    const Placement *b = other;
    return a->z != b->z ? a->z - b->z : a->image - b->image;
}

static int32_t cell_background(Terminal *terminal, int x, int y) {
    VTermScreen *screen = vterm_obtain_screen(terminal->vterm);
    VTermScreenCell cell;
    vterm_screen_get_cell(screen, (VTermPos){y, x}, &cell);
    if (VTERM_COLOR_IS_INDEXED(&cell.bg) && cell.bg.indexed.idx >= 232) {
        return 0x010101 * (8 + 10 * (cell.bg.indexed.idx - 232));
    }
    return PAGE;
}

static void blend_placement(Display *display, const Placement *placement, int32_t *pixels) {
    const TerminalModel *model = &display->model;
    const Image *image = &display->images[placement->image];
    for (int i = 0; i < placement->width * placement->height; i++) {
        const int column = i % placement->width;
        const int row = i / placement->width;
        const int x = placement->x * model->cell_width + column;
        const int y = placement->y * model->cell_height + row;
        const uint8_t *rgba =
            &image->rgba[4 * ((placement->top + row) * image->width + placement->left + column)];
        if (x >= display->width || y >= display->height || rgba[3] == 0) {
            continue;
        }
        int32_t *pixel = &pixels[y * display->width + x];
        const int32_t under =
            *pixel != NO_PIXEL
                ? *pixel
                : cell_background(display->terminal, x / model->cell_width, y / model->cell_height);
        *pixel = 0;
        for (int channel = 0; channel < 3; channel++) {
            const int below = under >> (16 - 8 * channel) & 255;
            *pixel = *pixel << 8 | (rgba[channel] * rgba[3] + below * (255 - rgba[3]) + 127) / 255;
        }
    }
}

int32_t *display_pixels(Terminal *terminal) {
    Display *display = terminal->display;
    fit_window(display);
    int32_t *pixels =
        duplicate(display->sixel_pixels, sizeof(int32_t) * display->width * display->height);
    qsort(display->placements, display->state.placements, sizeof(Placement), by_layer);
    for (int i = 0; i < display->state.placements; i++) {
        blend_placement(display, &display->placements[i], pixels);
    }
    return pixels;
}
