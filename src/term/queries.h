/* What the terminal has said about itself. Its replies arrive among the keys, at any time after the
 * query, so nothing waits for them. */
#ifndef TERM_QUERIES_H
#define TERM_QUERIES_H

#include "term/rect.h"
#include "term/theme.h"

enum { TERMINAL_NAME_SIZE = 32 };

/* Initialise with {0}. Each field keeps that value until the terminal replies. */
typedef struct {
    char name[TERMINAL_NAME_SIZE]; /* such as "kitty(0.26.5)" */
    bool has_background;
    Rgb background;
    Size cell; /* in pixels */
    bool has_synchronized_output;
    bool has_kitty_graphics;
    bool has_sixel;
    int32_t sixel_colours;
    bool has_lost_focus;
    bool has_regained_focus; /* show_sixel() clears it */
    /* Every round of queries ends with DA1, which all terminals answer, so that a query that is
     * still unanswered by then is known to be unsupported. */
    int32_t rounds_asked;
    int32_t rounds_answered;
} Features;

extern Features terminal_features;

/* Sends the first round of queries. */
void features_ask(void);

/* Sends the second round, which only some terminals can take. Returns false if it has nothing to
 * ask. Call it once the first round has been answered. */
bool features_ask_about_graphics(void);

/* Asks for the size of a cell again, if the terminal has ever told it. */
void features_ask_cell_size(void);

/* Returns whether a terminal that is known to answer has a round of queries still to answer. */
bool features_awaits_replies(void);

/* Takes a reply, as Decoder.reply has it. Returns whether the next frame may look different. */
bool features_take_reply(Features *features, const char *reply);

/* Returns whether the terminal is of a kind that is sure to have 256 colours. */
bool features_is_modern(void);

/* Returns whether the terminal is tmux or GNU screen, which get no pictures. tmux claims sixel
 * even when the terminal that it runs in has none, and then shows a placeholder of text. */
bool features_is_multiplexer(void);

#endif
