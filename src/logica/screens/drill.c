/* Runs a drill: a series of quizzes through the repertoire's graph. Each takes a random way, in a
 * random orientation, towards moves that the player has yet to get right. */
#include "logica/screens/drill.h"

#include "app/dialog.h"
#include "base/clock.h"
#include "base/rng.h"
#include "logica/records/comments.h"
#include "logica/screens/quiz.h"
#include "logica/screens/setup.h"

#include <assert.h>
#include <stdlib.h>

typedef struct {
    bool is_pending;       /* the player has yet to play it with no slip */
    bool leads_to_pending; /* it is pending, or a move that can follow it is */
} MoveState;

typedef struct {
    App *app;
    Repertoire *repertoire;
    const RepertoireEntry *entry; /* NULL in a drill of what is due */
    MoveState *states;            /* for each of the repertoire's moves */
    int32_t pending;
    Rng rng;
    /* The line that is being played. */
    Quiz quiz;
    Symmetry symmetry; /* maps the orientation of the latest move's study to the one shown */
    bool slipped_here;
    bool slipped;
    Text corner;
    Text comment;
    Text end_text;
} Drill;

/* ---- What is left to do ---- */

static MoveState *state_of(const Drill *drill, const RepertoireMove *move) {
    return &drill->states[move - drill->repertoire->moves];
}

static bool reaches_pending(const Drill *drill, RepertoirePlace place) {
    const MoveRange range = repertoire_moves_at(drill->repertoire, place);
    bool reaches = false;
    for (size_t i = range.first; i < range.end; i++) {
        reaches = reaches || drill->states[i].leads_to_pending;
    }
    return reaches;
}

/* Going backwards settles each move's continuations before the move itself. */
static void trace_pending(Drill *drill) {
    drill->pending = 0;
    for (size_t i = drill->repertoire->move_count; i-- > 0;) {
        const RepertoireMove *move = &drill->repertoire->moves[i];
        MoveState *state = &drill->states[i];
        state->leads_to_pending =
            state->is_pending ||
            reaches_pending(drill, (RepertoirePlace){move->from.rule, move->from.player, move->to});
        drill->pending += state->is_pending ? 1 : 0;
    }
    text_truncate(&drill->corner, 0);
    text_printf(&drill->corner, _("moves to go: %d"), drill->pending);
    drill->quiz.corner = drill->corner.data;
}

static void begin_round(Drill *drill) {
    const int32_t today = date_today();
    for (size_t i = 0; i < drill->repertoire->move_count; i++) {
        const RepertoireMove *move = &drill->repertoire->moves[i];
        drill->states[i].is_pending =
            move->is_selected && repertoire_asks_for(move) &&
            (drill->entry != NULL || schedule_is_due(move->schedule, today));
    }
    trace_pending(drill);
}

/* A line heads for what is pending, and otherwise keeps to the drill's own entry while it can. */
static int32_t priority_of(const Drill *drill, size_t move) {
    return (drill->states[move].leads_to_pending ? 2 : 0) +
           (drill->repertoire->moves[move].is_selected ? 1 : 0);
}

static int32_t top_priority(const Drill *drill, MoveRange range) {
    int32_t top = 0;
    for (size_t i = range.first; i < range.end; i++) {
        top = max32(top, priority_of(drill, i));
    }
    return top;
}

/* Returns NULL if the range is empty. */
static const RepertoireMove *choose_move(Drill *drill, MoveRange range) {
    const int32_t top = top_priority(drill, range);
    const RepertoireMove *chosen = NULL;
    int32_t candidates = 0;
    for (size_t i = range.first; i < range.end; i++) {
        if (priority_of(drill, i) == top && rng_below(&drill->rng, ++candidates) == 0) {
            chosen = &drill->repertoire->moves[i];
        }
    }
    return chosen;
}

/* ---- One line ---- */

static RepertoirePlace place_of(const Drill *drill, Position position) {
    return (RepertoirePlace){drill->quiz.rule, drill->quiz.side, position};
}

/* Returns a symmetry that takes `written` to `board`. The one in use is preferred, so that a
 * symmetric position does not turn the line again. */
static Symmetry find_symmetry(const Drill *drill, Board written, Board board) {
    Symmetry change = IDENTITY;
    while (!board_equal(board_transform(written, drill->symmetry ^ change), board)) {
        change++;
        assert(change < SYMMETRY_COUNT);
    }
    return drill->symmetry ^ change;
}

/* A comment stays in view until the next one. Only its squares can be renamed, and not words such
 * as "the top edge", so it says when the board is turned. */
static void show_comment(Drill *drill, const char *comment) {
    if (comment[0] == '\0') {
        return;
    }
    text_truncate(&drill->comment, 0);
    comment_transform(comment, drill->symmetry, &drill->comment);
    if (drill->symmetry != IDENTITY) {
        text_sentence(&drill->comment, _("(The study's board is turned here.)"));
    }
    drill->quiz.comment = drill->comment.data;
}

static void write_end_text(Drill *drill, bool is_whole) {
    Text *text = &drill->end_text;
    text_truncate(text, 0);
    text_add(text,
             is_whole ? _("That is the whole line.") : _("Nothing more is due on this line."));
    if (drill->slipped) {
        text_sentence(text, _("What you missed comes again."));
    } else if (drill->pending == 0) {
        const RepertoireTally tally = repertoire_tally(drill->repertoire, date_today());
        text_sentence(text, _("It was the last one!"));
        if (tally.count > 0) {
            text_sentence(text, _("Next due: %s."), date_text(tally.next_date).text);
        }
    }
    drill->quiz.end_text = text->data;
}

static bool find_next_move(void *context, const LogicaGame *game, Move *next) {
    Drill *drill = context;
    const RepertoirePlace place = place_of(drill, game->now);
    if (game->count > 0) {
        const Ply *last = &game->plies[game->count - 1];
        const RepertoireMove *played =
            repertoire_find_move(drill->repertoire, place_of(drill, last->before), last->move);
        const Position written = position_after(played->ply.before, played->ply.move);
        drill->symmetry = find_symmetry(drill, written.board, game->now.board);
        show_comment(drill, played->comment);
    }
    drill->slipped_here = false;
    const RepertoireMove *move = choose_move(drill, repertoire_moves_at(drill->repertoire, place));
    if (move == NULL || (drill->entry == NULL && !reaches_pending(drill, place))) {
        write_end_text(drill, move == NULL);
        return false;
    }
    *next = move_transform(move->ply.move,
                           find_symmetry(drill, move->ply.before.board, game->now.board));
    return true;
}

/* The player has recalled none of the moves that the drill was after. */
static void record_slip(void *context, const LogicaGame *game) {
    Drill *drill = context;
    if (drill->slipped_here) {
        return;
    }
    const MoveRange range = repertoire_moves_at(drill->repertoire, place_of(drill, game->now));
    const int32_t top = top_priority(drill, range);
    for (size_t i = range.first; i < range.end; i++) {
        if (priority_of(drill, i) == top) {
            drill->states[i].is_pending = true;
            repertoire_log_try(drill->app, drill->repertoire, EVENT_FORGOTTEN,
                               &drill->repertoire->moves[i]);
        }
    }
    drill->slipped_here = true;
    drill->slipped = true;
    trace_pending(drill);
}

/* Another move of the repertoire is never a slip. It is turned down only if it leads away from all
 * that is pending, since the drill could otherwise never end. */
static bool check_move(void *context, const LogicaGame *game, Move played, Error *why) {
    Drill *drill = context;
    const RepertoirePlace place = place_of(drill, game->now);
    const RepertoireMove *move = repertoire_find_move(drill->repertoire, place, played);
    if (move == NULL) {
        record_slip(drill, game);
        return fail(why, _("That move is not in these lines. Try another, or ask for a hint."));
    }
    if (!state_of(drill, move)->leads_to_pending && reaches_pending(drill, place)) {
        return fail(why, _("That is in your repertoire too. Now find your other move here."));
    }
    if (!drill->slipped_here) {
        state_of(drill, move)->is_pending = false;
        if (schedule_is_due(move->schedule, date_today())) {
            repertoire_log_try(drill->app, drill->repertoire, EVENT_REMEMBERED, move);
        }
        trace_pending(drill);
    }
    return true;
}

/* Of the usual start, only the four orientations that leave it as it is are used. */
static Position turn_at_random(Drill *drill, Position start) {
    Position turned = start;
    do {
        drill->symmetry = rng_below(&drill->rng, SYMMETRY_COUNT);
        turned.board = board_transform(start.board, drill->symmetry);
    } while (position_is_start(start) && !position_is_start(turned));
    return turned;
}

/* Returns whether the player wants another line. */
static bool run_line(Drill *drill, const RepertoireEntry *entry, LogicaSetup setup) {
    const RepertoirePlace start = repertoire_entry_start(entry);
    const Position turned = turn_at_random(drill, start.position);
    drill->quiz = (Quiz){
        .title = _("Drill"),
        .corner = drill->corner.data,
        .heading = drill->entry != NULL ? drill_title(entry->record) : _("Your repertoire"),
        .comment = "",
        .start = turned,
        .rule = start.rule,
        .side = start.player,
        .find_next_move = find_next_move,
        .check_move = check_move,
        .on_hint = record_slip,
        .context = drill,
        .plays_first_move = is_start_in_any_orientation(turned),
        .setup = &setup,
    };
    drill->slipped = false;
    if (drill->entry != NULL) {
        show_comment(drill, tree_comment(&entry->record->tree, ROOT));
    }
    return quiz_run(drill->app, &drill->quiz);
}

/* ---- Drills ---- */

static Drill begin_drill(App *app, Repertoire *repertoire, const RepertoireEntry *entry,
                         int64_t seed) {
    Drill drill = {.app = app,
                   .repertoire = repertoire,
                   .entry = entry,
                   .states = allocate(repertoire->move_count + 1, sizeof(MoveState)),
                   .rng = {seed != SEED_UNSET ? (uint64_t)seed : rng_entropy()}};
    repertoire_select(repertoire, entry);
    begin_round(&drill);
    return drill;
}

static void end_drill(Drill *drill) {
    free(drill->states);
    text_free(&drill->corner);
    text_free(&drill->comment);
    text_free(&drill->end_text);
}

/* Returns a random entry from whose start something pending can be reached, or NULL. */
static const RepertoireEntry *choose_entry(Drill *drill) {
    const RepertoireEntry *chosen = NULL;
    int32_t candidates = 0;
    for (size_t i = 0; i < drill->repertoire->entry_count; i++) {
        const RepertoireEntry *entry = &drill->repertoire->entries[i];
        if (entry->record != NULL && reaches_pending(drill, repertoire_entry_start(entry)) &&
            rng_below(&drill->rng, ++candidates) == 0) {
            chosen = entry;
        }
    }
    return chosen;
}

void drill_due(App *app, Repertoire *repertoire) {
    Drill drill = begin_drill(app, repertoire, NULL, app->seed);
    const RepertoireEntry *entry = choose_entry(&drill);
    while (entry != NULL && run_line(&drill, entry, setup_for_menu(app, entry->key.rule))) {
        entry = choose_entry(&drill);
    }
    end_drill(&drill);
}

/* When every move has been played with no slip, the drill starts over. Lines with no move to learn
 * do not join the repertoire. */
static void drill_entry(App *app, const EntryKey *key, const Record *record, bool can_be_kept,
                        LogicaSetup setup) {
    Repertoire repertoire = repertoire_open(app);
    const bool is_new = repertoire_find_entry(&repertoire, key) == NULL;
    const RepertoireEntry *entry = repertoire_use_record(&repertoire, key, record);
    Drill drill = begin_drill(app, &repertoire, entry, setup.seed);
    if (can_be_kept && is_new && drill.pending > 0) {
        repertoire_log_entry(app, EVENT_ADDED, key);
    }
    while (run_line(&drill, entry, setup)) {
        if (drill.pending == 0) {
            begin_round(&drill);
        }
    }
    end_drill(&drill);
    repertoire_free(&repertoire);
}

void drill_opening(App *app, const NamedOpening *opening, Side side) {
    Record *record = named_opening_record(opening);
    EntryKey key = {.kind = ENTRY_OPENING, .rule = RULE_STANDARD, .side = side};
    string_copy(key.name, sizeof key.name, opening->name);
    drill_entry(app, &key, record, true, setup_for_menu(app, RULE_STANDARD));
    record_destroy(record);
}

void drill_stored_study(App *app, const Record *record, const char *id, Side side) {
    const EntryKey key = entry_key_of_study(record->game.rule, id, side);
    drill_entry(app, &key, record, true, setup_for_menu(app, key.rule));
}

const char *drill_title(const Record *record) {
    const char *event = record_tag(record, TAG_EVENT);
    const char *opening = opening_name_latest(&record->game, record->game.count);
    if (event[0] != '\0') {
        return event;
    }
    return opening[0] != '\0' ? opening : _("Your lines");
}

void drill_list_sides(List *list) {
    const char *note = _("You make that side's moves from memory. They join your repertoire.");
    list_add(list, SIDE_BLACK, _("Drill as Black"), note);
    list_add(list, SIDE_WHITE, _("Drill as White"), note);
}

bool drill_ask_side(App *app, Side *side) {
    List list = {.title = _("Drill")};
    drill_list_sides(&list);
    const int32_t chosen = dialog_choose_once(app, &list);
    *side = chosen == SIDE_WHITE ? SIDE_WHITE : SIDE_BLACK;
    return chosen != NOTHING_CHOSEN;
}

/* The repertoire only names a study, so the study has to be stored. */
void drill_run(App *app, const Record *record, StudySlot *slot, LogicaSetup setup) {
    Side side;
    Error error;
    if (!drill_ask_side(app, &side)) {
        return;
    }
    if (app_may_save(app) && !slot->is_stored && !study_write(slot, record, &error)) {
        app_alert(app, _("Not adding this to your repertoire: %s."), app_error_reason(app, &error));
    }
    const EntryKey key = entry_key_of_study(record->game.rule, slot->id, side);
    drill_entry(app, &key, record, slot->is_stored, setup);
}
