/* An ending is an event: a card with the result, the player's record, and what to do next. */
#ifndef APP_RESULT_CARD_H
#define APP_RESULT_CARD_H

#include "app/screen.h"
#include "term/stars.h"

typedef enum { MOOD_WON, MOOD_LOST, MOOD_EVEN, MOOD_DANGER } Mood;

/* Texts arrive translated. The record is that of the screen's game, and what to do next is each
 * row of its table that has an offer. */
typedef struct {
    Mood mood;
    const char *headline;
    const char *figure; /* a score, in characters that big text has; or NULL */
    const char *reason;
    Stars stars; /* in place of a figure, if there are any to earn */
} ResultCard;

/* At the top of `panel`. Returns what is left of that. */
Rect result_card_in_panel(const Screen *screen, const ResultCard *card, Rect panel);

/* Only its headline, for where nothing may be covered. */
void result_card_band(const ResultCard *card, Rect band);

/* With no panel: as small as it can be, over the middle of `area`. */
void result_card_over(const Screen *screen, const ResultCard *card, Rect area);

#endif
