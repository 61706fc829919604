/* The queries that ask a terminal what it can do, and the parsing of its replies. */
#include "queries.h"

#include "base/text.h"
#include "control.h"

#include <stdlib.h>
#include <string.h>

#define ASK_NAME "\033[>0q"     /* XTVERSION */
#define ASK_ATTRIBUTES "\033[c" /* DA1 */
#define ASK_BACKGROUND "\033]11;?\033\\"
#define ASK_CELL_SIZE "\033[16t"
#define ASK_SYNCHRONIZED_OUTPUT "\033[?2026$p"
#define ASK_SIXEL_COLOURS "\033[?1;1;0S"
#define ASK_KITTY_GRAPHICS "\033_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\033\\"

Features terminal_features;

/* A few terminals print part of a query that they do not know, so the line is erased afterwards. */
void features_ask(void) {
    terminal_features.rounds_asked++;
    control_printf(
        "\0337" ASK_BACKGROUND ASK_NAME ASK_CELL_SIZE ASK_SYNCHRONIZED_OUTPUT ASK_ATTRIBUTES
        "\0338\033[K");
}

static bool starts_with_any(const char *text, const char *const *prefixes) {
    for (; text != NULL && *prefixes != NULL; prefixes++) {
        if (prefix_length(text, *prefixes) > 0) {
            return true;
        }
    }
    return false;
}

/* A terminal that was started from inside one inherits its variables, so they count only until the
 * terminal's answers say otherwise. */
bool features_is_multiplexer(void) {
    static const char *const names[] = {"tmux", "screen", NULL};
    const bool is_unknown = terminal_features.name[0] == '\0' && !terminal_features.has_sixel;
    return starts_with_any(terminal_features.name, names) ||
           starts_with_any(getenv("TERM"), names) ||
           (is_unknown && (getenv("TMUX") != NULL || getenv("STY") != NULL));
}

/* XTVERSION dates from 2020. */
bool features_is_modern(void) {
    enum { MANY_COLOURS = 256 };
    return terminal_features.name[0] != '\0' || terminal_features.sixel_colours >= MANY_COLOURS;
}

/* An old terminal would print kitty's query, so only one that answered XTVERSION is asked. Those
 * that have only a part of the protocol are better served by their sixel. */
static bool may_have_kitty_graphics(void) {
    static const char *const partial[] = {"WezTerm", "Konsole", "iTerm2", NULL};
    const char *name = terminal_features.name;
    return name[0] != '\0' && !(terminal_features.has_sixel && starts_with_any(name, partial));
}

/* A multiplexer would take kitty's query for a title. A terminal without sixel may take the query
 * about its colours for a command to scroll. */
bool features_ask_about_graphics(void) {
    const bool has_sixel = terminal_features.has_sixel;
    if (features_is_multiplexer() || (!may_have_kitty_graphics() && !has_sixel)) {
        return false;
    }
    terminal_features.rounds_asked++;
    control_printf("%s%s" ASK_ATTRIBUTES, may_have_kitty_graphics() ? ASK_KITTY_GRAPHICS : "",
                   has_sixel ? ASK_SIXEL_COLOURS : "");
    return true;
}

void features_ask_cell_size(void) {
    if (terminal_features.cell.width > 0) {
        control_printf(ASK_CELL_SIZE);
    }
}

bool features_awaits_replies(void) {
    const int32_t answered = terminal_features.rounds_answered;
    return answered > 0 && answered < terminal_features.rounds_asked;
}

/* The colour is RRRR/GGGG/BBBB, with from one to four hexadecimal digits in each part. */
static void take_background(Features *features, const char *text) {
    enum { HEXADECIMAL = 16, DIGIT_BITS = 4, MAX_DIGITS = 4, CHANNELS = 3 };
    uint8_t channels[CHANNELS];
    for (size_t i = 0; i < CHANNELS; i++) {
        const size_t digits = strspn(text, DIGITS "abcdefABCDEF");
        if (digits == 0 || digits > MAX_DIGITS || (i + 1 < CHANNELS && text[digits] != '/')) {
            return;
        }
        const uint64_t largest = (UINT64_C(1) << digits * DIGIT_BITS) - 1;
        channels[i] = (uint8_t)(strtoul(text, NULL, HEXADECIMAL) * UINT8_MAX / largest);
        text += digits + 1;
    }
    features->background = rgb_of(channels[0], channels[1], channels[2]);
    features->has_background = true;
}

enum { MAX_NUMBERS = 32 };

/* The numbers of a reply. Any that is missing is 0. */
typedef struct {
    int32_t at[MAX_NUMBERS];
} Numbers;

static Numbers parse_numbers(const char *text) {
    enum { DECIMAL = 10 };
    Numbers numbers = {{0}};
    for (size_t i = 0; i < MAX_NUMBERS; i++, text++) {
        for (; *text >= '0' && *text <= '9'; text++) {
            numbers.at[i] = min32(numbers.at[i] * DECIMAL + (*text - '0'), INT16_MAX);
        }
        if (*text != ';') {
            break;
        }
    }
    return numbers;
}

/* The first number is the terminal's class, and the rest are its extensions. */
static void take_attributes(Features *features, const char *text) {
    enum { SIXEL = 4 };
    const Numbers numbers = parse_numbers(text);
    for (size_t i = 1; i < MAX_NUMBERS; i++) {
        features->has_sixel |= numbers.at[i] == SIXEL;
    }
    features->rounds_answered = min32(features->rounds_answered + 1, features->rounds_asked);
}

static void take_cell_size(Features *features, const char *text) {
    const Numbers numbers = parse_numbers(text);
    features->cell = (Size){.height = numbers.at[0], .width = numbers.at[1]};
}

static void take_synchronized_output(Features *features, const char *text) {
    enum { MODE_SET = 1, MODE_RESET = 2 };
    const int32_t state = parse_numbers(text).at[0];
    features->has_synchronized_output = state == MODE_SET || state == MODE_RESET;
}

static void take_sixel_colours(Features *features, const char *text) {
    features->sixel_colours = parse_numbers(text).at[0];
}

static void take_name(Features *features, const char *text) {
    string_copy(features->name, sizeof features->name, text);
}

static void take_kitty_answer(Features *features, const char *text) {
    features->has_kitty_graphics = strcmp(text, "OK") == 0;
}

static void take_focus_out(Features *features, const char *text) {
    (void)text;
    features->has_lost_focus = true;
}

/* Some terminals report that they have the focus as soon as they are asked to report it. */
static void take_focus_in(Features *features, const char *text) {
    (void)text;
    features->has_regained_focus |= features->has_lost_focus;
    features->has_lost_focus = false;
}

bool features_take_reply(Features *features, const char *reply) {
    static const struct {
        const char *prefix;
        void (*take)(Features *features, const char *rest);
        char final; /* the last character, or 0 for any */
        bool changes_look;
    } replies[] = {
        {"]11;rgb:", take_background, 0, true},
        {"]11;rgba:", take_background, 0, true},
        {"P>|", take_name, 0, true},
        {"_Gi=31;", take_kitty_answer, 0, false},
        {"[6;", take_cell_size, 't', true},
        {"[?2026;", take_synchronized_output, 'y', false},
        {"[?1;0;", take_sixel_colours, 'S', true},
        {"[O", take_focus_out, 'O', false},
        {"[I", take_focus_in, 'I', true},
        {"[?", take_attributes, 'c', false},
    };
    for (size_t i = 0; i < COUNT_OF(replies); i++) {
        const size_t length = prefix_length(reply, replies[i].prefix);
        if (length > 0 && (replies[i].final == 0 || replies[i].final == reply[strlen(reply) - 1])) {
            replies[i].take(features, reply + length);
            return replies[i].changes_look;
        }
    }
    return false;
}
