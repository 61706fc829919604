/* The study board's state, and the way from one position to another. */
#ifndef LOGICA_STUDY_STATE_H
#define LOGICA_STUDY_STATE_H

#include "logica/archive/archive.h"
#include "logica/engine/analyst.h"
#include "logica/engine/review.h"
#include "logica/history/studies.h"
#include "logica/play/cursor.h"
#include "logica/play/layout.h"
#include "logica/study/study.h"

/* A position, on the line that ends at a node. */
typedef struct {
    NodeId line_end;
    int32_t ply;
} Spot;

/* What a click beside the board does: it goes to a spot, or else plays a move. */
typedef struct {
    Rect area;
    Spot spot;
    MoveText move;
} ClickTarget;

enum { MOST_LINKS = 256 };

/* What it takes to put a node back. */
typedef struct {
    NodeId node; /* or NO_NODE */
    NodeId elder;
} Pruned;

typedef struct {
    Analyst *analyst;
    Analysis analysis; /* of the position on show */
    bool is_due;       /* it must be started, or started again */
    bool is_running;
    bool is_solving;
    Millis started;
} Analysing;

typedef struct {
    Judge judge;
    Worker worker;
    Rule rule;
    /* These two are the worker's, while it is busy. */
    Ply ply;
    Verdict verdict;
    bool seeks_mistake; /* the player has asked for one that is not found yet */
} Reviewing;

typedef struct {
    Screen screen;
    Record *record;
    StudyOptions options;
    /* It opens itself, through these, so that no files call each other in a circle. */
    OpenStudy *open_study;
    OpenReview *open_review;
    /* The line on show. Its moves are the review's game. */
    NodeId path[MAX_PLIES + 1];
    Review review;
    int32_t shown; /* plies */
    /* While moves are being tried, the direction keys move the white square. */
    bool is_trying;
    Spot trial_start;
    Cursor cursor;
    Pruned pruned; /* by the very last command */
    Analysing analysing;
    Reviewing reviewing;
    Archive *archive;  /* or NULL */
    Explored explored; /* the position on show */
    StudySlot slot;
    bool is_save_due; /* it has changed since the last try */
    bool save_failed;
    Millis next_save_try; /* after a failure */
    bool has_said_choices;
    /* As last drawn. */
    Layout layout;
    ClickTarget links[MOST_LINKS];
    int32_t link_count;
} Study;

static inline Study *study_of(const Screen *screen) {
    return screen->state;
}

static inline Tree *study_tree(const Study *study) {
    return &study->record->tree;
}

static inline const Logica *study_line(const Study *study) {
    return &study->review.game;
}

static inline NodeId study_node(const Study *study) {
    return study->path[study->shown];
}

static inline Position study_position(const Study *study) {
    return logica_position(study_line(study), study->shown);
}

static inline Spot study_spot_at(const Study *study, int32_t ply) {
    return (Spot){study->path[study_line(study)->count], ply};
}

/* Of the move after `ply` plies; NULL if there is none, or it has not been judged. */
const Verdict *study_verdict(const Study *study, int32_t ply);

/* The mistake that is about to be made, or else the one just made; or NO_PLY. */
int32_t study_mistake_in_view(const Study *study);

/* The line up to the position on show. */
void study_game_so_far(const Study *study, Logica *game);

void study_go_to(Study *study, Spot spot);

/* To a node of any line, which then goes on by first children. */
void study_go_to_node(Study *study, NodeId node);

/* The node that a move or a whole game leads to, which is added if it is new. A game with a result
 * is never made longer: what follows its end is a variation on its last move. */
NodeId study_reach(Study *study, NodeId from, Move move);
NodeId study_reach_end_of(Study *study, const Logica *game);

/* Puts back any moves of `asked` that the study has lost, and returns its last node. */
NodeId study_restore_game(Study *study, const Record *asked);

/* Makes the record's game and result agree with its tree. */
void study_follow_tree(Study *study);

/* After any change to the record. */
void study_edited(Study *study);

void study_add_link(Study *study, ClickTarget link);

#endif
