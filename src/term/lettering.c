/* A font of round strokes, which can be drawn at any size. */
#include "term/lettering.h"

#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

/* A letter is the path of its pen, in the notation of SVG: M moves, L draws a line, and C draws a
 * cubic Bézier curve. A digit runs from 0 at its top to 100 at its foot. */
typedef struct {
    int16_t width;
    const char *path;
} Letter;

enum { PATH_HEIGHT = 100, PEN_WIDTH = 21, LETTER_GAP = 13, FULL_HEIGHT = PATH_HEIGHT + PEN_WIDTH };

#define BOWL "M27 30 C10 30 0 45 0 65 C0 85 10 100 27 100 C44 100 54 85 54 65 C54 45 44 30 27 30 "
#define ARCH "M0 62 C0 42 12 30 27 30 C42 30 50 40 50 55 L50 100 "

/* clang-format off */
static const Letter letters[SCHAR_MAX + 1] = {
    [' '] = {6, ""},
    ['+'] = {54, "M0 52 L54 52 M27 25 L27 79"},
    ['-'] = {46, "M0 52 L46 52"},
    ['='] = {54, "M0 35 L54 35 M0 69 L54 69"},
    ['?'] = {52, "M1 14 C7 4 16 0 26 0 C42 0 52 9 52 23 C52 44 25 42 25 64 M25 99 L25 100"},
    [':'] = {0, "M0 34 L0 35 M0 84 L0 85"},
    ['0'] = {62, "M31 0 C9 0 0 22 0 50 C0 78 9 100 31 100 C53 100 62 78 62 50 C62 22 53 0 31 0"},
    ['1'] = {62, "M8 16 L34 0 L34 100 M8 100 L58 100"},
    ['2'] = {62, "M4 14 C11 4 20 0 31 0 C47 0 58 10 58 26 C58 40 50 49 38 61 L3 100 L61 100"},
    ['3'] = {62, "M5 9 C12 3 21 0 30 0 C46 0 56 9 56 23 C56 39 43 47 25 47 "
                 "C47 47 60 56 60 73 C60 90 47 100 29 100 C18 100 9 97 2 90"},
    ['4'] = {62, "M47 100 L47 0 L-2 72 L64 72"},
    ['5'] = {62, "M55 0 L12 0 L7 45 C14 40 22 37 31 37 C49 37 60 50 60 68 "
                 "C60 87 47 100 29 100 C18 100 9 97 3 91"},
    ['6'] = {62, "M53 5 C47 2 42 0 35 0 C12 0 1 22 1 54 C1 84 11 100 32 100 C49 100 61 87 61 69 "
                 "C61 51 49 40 32 40 C17 40 4 50 2 64"},
    ['7'] = {62, "M2 0 L60 0 L21 100"},
    ['8'] = {62, "M31 47 C15 47 5 38 5 23 C5 9 15 0 31 0 C47 0 57 9 57 23 C57 38 47 47 31 47 "
                 "C13 47 1 58 1 73 C1 89 13 100 31 100 C49 100 61 89 61 73 C61 58 49 47 31 47"},
    ['9'] = {62, "M9 95 C15 98 20 100 27 100 C50 100 61 78 61 46 C61 16 51 0 30 0 C13 0 1 13 1 31 "
                 "C1 49 13 60 30 60 C45 60 58 50 60 36"},
    ['A'] = {76, "M0 100 L38 0 L76 100 M12 72 L64 72"},
    ['B'] = {62, "M0 47 L30 47 C48 47 57 37 57 23 C57 9 48 0 30 0 L0 0 L0 100 L33 100 "
                 "C52 100 62 89 62 73 C62 57 52 47 30 47"},
    ['E'] = {56, "M56 0 L0 0 L0 100 L56 100 M0 48 L48 48"},
    ['I'] = {4, "M2 0 L2 100"},
    ['L'] = {54, "M0 0 L0 100 L54 100"},
    ['O'] = {84, "M42 0 C16 0 0 21 0 50 C0 79 16 100 42 100 C68 100 84 79 84 50 C84 21 68 0 42 0"},
    ['R'] = {62, "M0 100 L0 0 L30 0 C49 0 59 11 59 28 C59 45 49 56 30 56 L0 56 M32 56 L62 100"},
    ['T'] = {70, "M0 0 L70 0 M35 0 L35 100"},
    ['U'] = {68, "M0 0 L0 64 C0 87 13 100 34 100 C55 100 68 87 68 64 L68 0"},
    ['a'] = {54, BOWL "M54 30 L54 100"},
    ['b'] = {54, BOWL "M0 0 L0 100"},
    ['c'] = {50, "M50 36 C44 32 38 30 31 30 C12 30 0 45 0 65 C0 85 12 100 31 100 C38 100 44 98 50 94"},
    ['d'] = {54, BOWL "M54 0 L54 100"},
    ['e'] = {58, "M1 64 L58 64 C58 43 47 28 30 28 C12 28 0 44 0 65 C0 86 12 101 32 101 "
                 "C40 101 47 99 53 96"},
    ['f'] = {46, "M46 1 C28 -3 17 4 17 22 L17 100 M0 36 L43 36"},
    ['g'] = {54, BOWL "M54 30 L54 102 C54 130 24 134 6 124"},
    ['h'] = {50, ARCH "M0 0 L0 100"},
    ['i'] = {0, "M0 0 L0 1 M0 34 L0 100"},
    ['j'] = {20, "M20 0 L20 1 M20 34 L20 110 C20 124 12 129 0 128"},
    ['k'] = {48, "M0 0 L0 100 M44 32 L0 72 M18 58 L48 100"},
    ['l'] = {16, "M0 0 L0 84 C0 95 6 100 16 100"},
    ['m'] = {80, "M0 30 L0 100 M0 54 C0 22 40 22 40 54 L40 100 M40 54 C40 22 80 22 80 54 L80 100"},
    ['n'] = {50, ARCH "M0 30 L0 100"},
    ['o'] = {54, BOWL},
    ['p'] = {54, BOWL "M0 30 L0 128"},
    ['q'] = {54, BOWL "M54 30 L54 128"},
    ['r'] = {40, "M0 30 L0 100 M0 64 C0 42 16 28 40 31"},
    ['s'] = {48, "M44 33 C26 25 2 28 2 46 C2 68 48 60 48 83 C48 102 20 104 0 95"},
    ['t'] = {44, "M15 6 L15 80 C15 98 28 102 44 99 M0 33 L42 33"},
    ['u'] = {50, "M0 30 L0 75 C0 90 8 100 23 100 C38 100 50 88 50 68 M50 30 L50 100"},
    ['v'] = {56, "M0 30 L28 100 L56 30"},
    ['w'] = {88, "M0 30 L21 100 L44 38 L67 100 L88 30"},
    ['x'] = {54, "M0 30 L54 100 M54 30 L0 100"},
    ['y'] = {56, "M0 30 L29 98 M56 30 L24 114 C20 124 14 128 5 128"},
    ['z'] = {50, "M2 30 L50 30 L0 100 L50 100"},
};
/* clang-format on */

bool lettering_can_draw(const char *text) {
    for (; *text != '\0'; text++) {
        if ((uint8_t)*text >= COUNT_OF(letters) || letters[(uint8_t)*text].path == NULL) {
            return false;
        }
    }
    return true;
}

/* Returns the distance from the start of one letter to the start of the next. */
static float pitch_of(char letter, float height) {
    return (float)(letters[(uint8_t)letter].width + PEN_WIDTH + LETTER_GAP) * height / FULL_HEIGHT;
}

float lettering_width(const char *text, float height) {
    assert(lettering_can_draw(text));
    float width = -LETTER_GAP * height / FULL_HEIGHT;
    for (; *text != '\0'; text++) {
        width += pitch_of(*text, height);
    }
    return width;
}

float lettering_fit(const char *text, Point room) {
    return floorf(min_float(room.y, room.x / lettering_width(text, 1)));
}

enum { MAX_STROKES = 4, MAX_POINTS = 128, CURVE_STEPS = 10 };

/* A letter's path as straight lines, in pixels from the middle of its left side. */
typedef struct {
    float scale;
    Point points[MAX_POINTS];
    size_t point_count;
    Shape strokes[MAX_STROKES];
    size_t stroke_count;
} Pen;

static Point read_point(const char **path, float scale) {
    enum { DECIMAL = 10 };
    char *end;
    const float x = (float)strtol(*path, &end, DECIMAL);
    const float y = (float)strtol(end, &end, DECIMAL);
    *path = end;
    return (Point){(x + PEN_WIDTH / 2.0F) * scale, (y - PATH_HEIGHT / 2.0F) * scale};
}

static void add_point(Pen *pen, Point point) {
    assert(pen->stroke_count > 0 && pen->point_count < MAX_POINTS);
    pen->points[pen->point_count++] = point;
    pen->strokes[pen->stroke_count - 1].point_count++;
}

static void add_curve(Pen *pen, const char **path) {
    const Point from = pen->points[pen->point_count - 1];
    const Point first = read_point(path, pen->scale);
    const Point second = read_point(path, pen->scale);
    const Point to = read_point(path, pen->scale);
    for (int32_t step = 1; step <= CURVE_STEPS; step++) {
        const float t = (float)step / CURVE_STEPS;
        const float u = 1 - t;
        const float a = u * u * u;
        const float b = 3 * u * u * t;
        const float c = 3 * u * t * t;
        const float d = t * t * t;
        add_point(pen, (Point){a * from.x + b * first.x + c * second.x + d * to.x,
                               a * from.y + b * first.y + c * second.y + d * to.y});
    }
}

static void trace(Pen *pen, const char *path, Point origin, Colour colour) {
    while (*path != '\0') {
        const char command = *path++;
        if (command == 'M') {
            assert(pen->stroke_count < MAX_STROKES);
            Shape *stroke = &pen->strokes[pen->stroke_count++];
            *stroke = shape_line(&pen->points[pen->point_count], 0, PEN_WIDTH * pen->scale, colour);
            stroke->centre = origin;
        }
        if (command == 'M' || command == 'L') {
            add_point(pen, read_point(&path, pen->scale));
        } else if (command == 'C') {
            add_curve(pen, &path);
        }
    }
}

/* Letters start on whole pixels, so that each looks the same wherever it stands. */
void draw_lettering(Rect cells, Lettering lettering, const char *text) {
    const Point size = canvas_pixel_size(cells);
    const float top = round_float(size.y / 2 + lettering.centre.y - lettering.height / 2);
    float left = size.x / 2 + lettering.centre.x - lettering_width(text, lettering.height) / 2;
    for (int32_t i = 0; text[i] != '\0'; i++) {
        const Point origin = {round_float(left) - size.x / 2,
                              top + lettering.height / 2 - size.y / 2};
        Pen pen = {.scale = lettering.height / FULL_HEIGHT};
        trace(&pen, letters[(uint8_t)text[i]].path, origin,
              lettering.colour == COLOUR_RAINBOW ? rainbow_colour(i) : lettering.colour);
        canvas_add_sprite(cells, lettering.layer, pen.strokes, pen.stroke_count);
        left += pitch_of(text[i], lettering.height);
    }
}
