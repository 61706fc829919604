/* The card that is shown when a game ends: the result, the player's record, and what to do next. */
#ifndef APP_RESULT_CARD_H
#define APP_RESULT_CARD_H

#include "app/screen.h"
#include "term/widgets.h"

typedef enum { MOOD_WON, MOOD_LOST, MOOD_EVEN, MOOD_DANGER } Mood;

/* Texts are already translated. The card adds the record from the screen's Play, and lists each of
 * the screen's commands that has an `offer`. */
typedef struct {
    Mood mood;
    const char *headline;
    const char *figure; /* a score, in characters that big text has; or NULL */
    const char *reason;
    Stars stars; /* in place of a figure, if there are any to earn */
} ResultCard;

/* Draws the card at the top of `panel`, and returns the rest of the panel. */
Rect result_card_in_panel(const Screen *screen, const ResultCard *card, Rect panel);

/* Draws only the headline, for a window in which the card would cover the board. */
void result_card_band(const ResultCard *card, Rect band);

/* Draws the card as small as possible, over the middle of `area`. */
void result_card_over(const Screen *screen, const ResultCard *card, Rect area);

#endif
