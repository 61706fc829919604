/* The state of the study board, shared by study.c and the study_*.c files. */
#ifndef LOGICA_SCREENS_STUDY_STATE_H
#define LOGICA_SCREENS_STUDY_STATE_H

#include "logica/engine/analysis.h"
#include "logica/engine/review_team.h"
#include "logica/history/studies.h"
#include "logica/screens/base.h"
#include "logica/screens/study.h"
#include "logica/view/cursor.h"

/* A place in the tree of variations: `ply` moves along the line that ends at the node
 * `line_end`. */
typedef struct {
    NodeId line_end;
    int32_t ply;
} TreePosition;

/* An area beside the board that can be clicked. The click plays `move`, or if that is "", goes to
 * `position`. */
typedef struct {
    Rect area;
    TreePosition position;
    MoveText move;
    bool explains_mistake; /* the biggest mistake that is made from `position` */
} ClickTarget;

enum { MAX_CLICK_TARGETS = 256 };

/* What is needed to undo the pruning of a node. */
typedef struct {
    NodeId node; /* or NO_NODE */
    NodeId previous_sibling;
} PrunedNode;

/* The search of the position that is shown. */
typedef struct {
    Analyst *analyst;
    Analysis latest;
    bool needs_start; /* the position has changed, or the search was paused */
    bool is_running;
    bool is_solving;
    bool yields_to_review; /* it runs on one thread, since the review has the cores */
    Millis started;
} LiveAnalysis;

enum { MAX_BIGGEST_MISTAKES = 3 };

/* The biggest mistakes of the game, the worst first. They are copied from the review, so that they
 * stay listed while it follows a variation. */
typedef struct {
    Mistake mistakes[MAX_BIGGEST_MISTAKES];
    NodeId nodes[MAX_BIGGEST_MISTAKES];
    int32_t count;
    NodeId line_end;       /* of the game that they were found in */
    NodeId last_explained; /* or ROOT */
    bool is_explaining;    /* see study_is_explaining() */
} BiggestMistakes;

/* Where the player has asked to go, as soon as the review has found it. */
typedef enum { SEEK_NOTHING, SEEK_MISTAKE, SEEK_BIGGEST_MISTAKE } Seek;

/* How a move that was made with the values hidden compares with the best one. */
typedef struct {
    bool is_known;
    ScoredMove played;
    ScoredMove best;
} Guess;

typedef struct {
    BoardControl control;
    Screen screen;
    Record *record;
    StudyOptions options;
    /* The current line. `path` has its nodes, and `review.game` has its moves. */
    NodeId path[MAX_PLIES + 1];
    Review review;
    int32_t shown; /* the board shows the position after this many plies */
    /* The direction keys step through the game, except while the player is trying moves. Then they
     * move the cursor. */
    bool is_trying;
    TreePosition trying_from;
    PrunedNode pruned; /* set only if the latest command pruned a node */
    LiveAnalysis analysis;
    ReviewTeam *review_team; /* while the current line is reviewed in the background; or NULL */
    bool is_deepening;       /* the review is being made again, with `deeper_effort` */
    Effort deeper_effort;
    Guess guess;      /* the move that led to the position that is shown */
    bool is_revealed; /* the player has asked for this position's hidden values */
    BiggestMistakes biggest_mistakes;
    Seek seeking;
    Archive *archive;         /* the base, or NULL */
    bool has_own_games;       /* which can be searched even with no base */
    PositionStats base_stats; /* what the base's games played in the position that is shown */
    GameFilter filter;        /* which games `base_stats` counts */
    StudySlot slot;
    bool needs_save; /* the study has changed since the last attempt to save it */
    bool save_failed;
    Millis next_save_try;                         /* after a failure */
    bool has_listed_commands;                     /* in line mode, which lists them once */
    ClickTarget click_targets[MAX_CLICK_TARGETS]; /* as last drawn */
    int32_t click_target_count;
} Study;

static inline Study *study_of(const Screen *screen) {
    return screen->state;
}

static inline Tree *study_tree(const Study *study) {
    return &study->record->tree;
}

static inline const LogicaGame *study_line(const Study *study) {
    return &study->review.game;
}

static inline NodeId study_node(const Study *study) {
    return study->path[study->shown];
}

static inline Position study_position(const Study *study) {
    return logica_position(study_line(study), study->shown);
}

static inline TreePosition study_at_ply(const Study *study, int32_t ply) {
    return (TreePosition){study->path[study_line(study)->count], ply};
}

static inline bool study_hides_values(const Study *study) {
    return study->options.view.hides_values && !study->is_revealed;
}

/* ---- study.c ---- */

/* Returns the end of the game that was opened, or of the main line if that game has been cut. */
NodeId study_game_end(const Study *study);

/* Returns the verdict on the move after `ply` plies, or NULL if there is no such move or it has not
 * been reviewed. */
const Verdict *study_verdict(const Study *study, int32_t ply);

/* Copies the current line, up to the position that is shown. */
void study_game_so_far(const Study *study, LogicaGame *game);

void study_go_to(Study *study, TreePosition position);
void study_go_to_ply(Study *study, int32_t ply);

/* Makes the line that ends at `line_end` the current one, at the same ply, unless it is already. */
void study_switch_line(Study *study, NodeId line_end);

/* Brings the analysis back, in place of a mistake that is explained or sought. */
void study_leave_mistake(Study *study);

/* The node may be on any line. The current line then continues from it by first children. */
void study_go_to_node(Study *study, NodeId node);

/* Plays a move from the position that is shown. It becomes a variation if the line has another move
 * there. */
void study_play_move(Screen *screen, const char *move);

/* Returns the node where the original game ends, if that game has a result and the study still has
 * its moves. Otherwise it returns NO_NODE. */
NodeId study_result_node(const Study *study);

/* Adds whichever of the game's moves the tree lacks, and returns the game's last node. */
NodeId study_add_game(Study *study, const LogicaGame *game);

/* Call this after any change to the record. */
void study_edited(Study *study);

/* Stops both searches and frees their memory. Call it before opening a screen that searches too. */
void study_release_engines(Study *study);

/* In line mode, these analyse the position and wait for the result. The quick one does nothing if
 * the position has been analysed already. */
void study_analyse_quick(Study *study);
void study_analyse_deep(Study *study);

bool study_can_solve(const Study *study, Error *why);

/* Starts to solve the position, or stops a solve that is running. */
void study_toggle_solving(Study *study);

/* ---- study_review.c ---- */

/* Takes up the stored review of the game that was opened. */
void study_load_review(Study *study);

/* Stores what is known about that game. A failure raises an alert. */
void study_save_review(Study *study);

/* On the full screen, keeps the review going in the background while the board is in view. */
void study_update_review(Study *study, bool in_view);
void study_stop_review(Study *study);

/* Reviews the rest of the line, with a progress bar. Returns false if the player cancels. */
bool study_finish_review(Study *study);

/* Reviews the game again with more effort, or stops doing so. */
void study_toggle_deepening(Screen *screen);

/* ---- study_details.c ---- */

/* Lets the player edit the game's players, event, round, date and result. */
void study_edit_details(Screen *screen);

/* ---- study_mistakes.c. In a player's own game, these pass over the opponent's mistakes. ---- */

/* Returns the ply of the mistake that is about to be made, or else of the one just made, or
 * NO_PLY. */
int32_t study_mistake_here(const Study *study);

/* The same, except that hidden values do not give the move to come away. */
int32_t study_mistake_in_view(const Study *study);

/* Returns the first mistake from `ply` on, or NO_PLY. */
int32_t study_next_mistake(const Study *study, int32_t ply);

/* Whether the move after `ply` plies is one of the few biggest mistakes, which the panel lists. */
bool study_is_biggest_mistake(const Study *study, int32_t ply);

/* Whether the board shows the biggest mistake that is about to be made, and the better move, in
 * place of the analysis. The analysis waits meanwhile, or it would reorder the list as it is read.
 */
bool study_is_explaining(const Study *study);

/* Goes to the position before one of the biggest mistakes, and explains it. */
void study_explain_mistake(Study *study, TreePosition position);

/* Line mode waits for the review. The full screen goes there once the review has got far enough. */
void study_seek(Study *study, Seek seek);

/* Catches up with the review: lists the biggest mistakes, and goes to any mistake that is sought.
 */
void study_update_mistakes(Study *study);

/* ---- study_commands.c ---- */

extern const Command study_commands[];

void study_show_review(Screen *screen);

/* ---- study_graph.c ---- */

/* The last row of `area` is for marks. The number of rows above it must be even. */
void study_draw_graph(Study *study, Rect area);

/* ---- study_view.c ---- */

void study_add_click_target(Study *study, ClickTarget target);

void study_draw(Screen *screen, Rect area);
void study_say(Screen *screen);

/* Prints what each side lost, and the list of biggest mistakes, once the review is done. */
void study_say_review_summary(const Study *study);

/* Appends who leads, every move's score and the best line. */
void study_describe_analysis(const Study *study, Text *out);

#endif
