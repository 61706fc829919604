/* Puts positions, moves, results and reviews into words. Unless it says otherwise, a describe_
 * function appends whole sentences to `out`. */
#ifndef LOGICA_VIEW_DESCRIBE_H
#define LOGICA_VIEW_DESCRIBE_H

#include "app/app.h"
#include "logica/engine/review.h"
#include "logica/game/game_type.h"
#include "logica/view/layout.h"

/* The console's names for its two games. They are the same in every language. */
#define STANDARD_TITLE "Lógica Chinesa"
#define DIRECTIONAL_TITLE "Lógica Chinesa Direcional"

const char *rule_title(Rule rule);

/* With `squares`, it names each captured disc. */
void describe_ply(const LogicaGame *game, int32_t index, bool squares, Text *out);

/* Appends nothing unless the position after `plies` is a named opening. */
void describe_opening(const LogicaGame *game, int32_t plies, Text *out);

/* Lists the opening moves that --xot chose. */
void describe_balanced_opening(const LogicaGame *game, Text *out);
void describe_legal_moves(Position position, Rule rule, Text *out);

/* These say why the game ended, who won, and both together. */
void describe_ending_cause(const LogicaGame *game, Text *out);
void describe_outcome(const LogicaGame *game, Text *out);
void describe_ending(const LogicaGame *game, Text *out);

void describe_best_move(Board board, const SearchResult *values, Text *out);
void describe_values(Board board, const SearchResult *values, Text *out);
void describe_discs(Position position, Text *out);

/* Says what is on a square, in a row or in a column after `shown` plies. `name` is like `d4`, `4`
 * or `d`. */
bool describe_squares(const LogicaGame *game, int32_t shown, const char *name, Text *out,
                      Error *error);

/* The machine's level, or its time for each move. */
typedef struct {
    char text[32];
} StrengthText;

StrengthText strength_text(const LogicaSetup *setup);

/* Appends a few words that sum up a LogicaSetup, as "level 3, as White". */
void logica_name_setup(const void *logica_setup, Text *out);

/* Prints line mode's diagram of the position after `shown` plies. Scripts rely on its format. A
 * screen reader gets only the disc counts. */
void say_board(const App *app, const LogicaGame *game, int32_t shown);

/* The same, for a board that may be turned or have move numbers. */
void say_board_view(const App *app, const LogicaGame *game, int32_t shown, BoardView view);

/* A score as other programs read it: `+6` if it is exact, and `+1.5` if it is an estimate. */
typedef struct {
    char text[16];
} ScoreText;

ScoreText score_text(int32_t score, bool is_exact);

/* Appends up to `most` moves of a line that starts at `board`, with spaces between them. */
void describe_line(Board board, const Variation *line, int32_t most, Text *out);

/* How much is said about a mistake. Each includes those before it. */
typedef enum {
    MISTAKE_COST,
    MISTAKE_BETTER_MOVE,
    MISTAKE_REASON,
    MISTAKE_BETTER_LINE
} MistakeDetail;

/* The sentences speak to the player if the mistake `is_own`, and otherwise name its side. */
void describe_mistake(const Mistake *mistake, bool is_own, MistakeDetail detail, Text *out);

/* Gives the cost and the reason, for a comment that stands beside the move and its better line. */
void describe_mistake_in_place(const Mistake *mistake, Text *out);

/* Says what each side's moves cost in the opening, the midgame and the endgame. The review must be
 * done. */
void describe_losses(const Review *review, Text *out);

/* Appends a table row for each move reviewed so far, and then each side's mistakes, the worst
 * first. Leave the bars out for a screen reader, which would spell them. */
void describe_review(const Review *review, bool with_bars, Text *out);

#endif
