/* Joins a repertoire's openings and studies into one graph, and schedules the player's moves in it.
 * The graph is a sorted array of moves between canonical positions. */
#include "logica/history/repertoire.h"

#include "base/i18n.h"
#include "logica/history/studies.h"
#include "logica/rules/notation.h"

#include <stdlib.h>
#include <string.h>

/* ---- Finding moves ---- */

static Position canonical(Position position) {
    return (Position){board_canonical(position.board), position.side};
}

static int compare_numbers(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

/* Fewer discs come first, so a position comes before any that it can lead to. */
static int compare_positions(Position a, Position b) {
    int order = squares_count(board_empty(b.board)) - squares_count(board_empty(a.board));
    order = order != 0 ? order : compare_numbers(a.board.own, b.board.own);
    order = order != 0 ? order : compare_numbers(a.board.other, b.board.other);
    return order != 0 ? order : compare_numbers(a.side, b.side);
}

static int compare_places(RepertoirePlace a, RepertoirePlace b) {
    int order = compare_numbers(a.rule, b.rule);
    order = order != 0 ? order : compare_numbers(a.player, b.player);
    return order != 0 ? order : compare_positions(a.position, b.position);
}

static int compare_moves(const void *first, const void *second) {
    const RepertoireMove *a = first;
    const RepertoireMove *b = second;
    const int order = compare_places(a->from, b->from);
    return order != 0 ? order : compare_positions(a->to, b->to);
}

static RepertoireMove move_from(RepertoirePlace place, Move move) {
    return (RepertoireMove){.from = {place.rule, place.player, canonical(place.position)},
                            .to = canonical(position_after(place.position, move)),
                            .ply = {place.position, move},
                            .comment = ""};
}

MoveRange repertoire_moves_at(const Repertoire *repertoire, RepertoirePlace place) {
    MoveRange range = {0, repertoire->move_count};
    place.position = canonical(place.position);
    while (range.first < range.end) {
        const size_t middle = range.first + (range.end - range.first) / 2;
        if (compare_places(repertoire->moves[middle].from, place) < 0) {
            range.first = middle + 1;
        } else {
            range.end = middle;
        }
    }
    while (range.end < repertoire->move_count &&
           compare_places(repertoire->moves[range.end].from, place) == 0) {
        range.end++;
    }
    return range;
}

RepertoireMove *repertoire_find_move(const Repertoire *repertoire, RepertoirePlace place,
                                     Move move) {
    if (repertoire->move_count == 0) {
        return NULL;
    }
    const RepertoireMove wanted = move_from(place, move);
    return bsearch(&wanted, repertoire->moves, repertoire->move_count, sizeof wanted,
                   compare_moves);
}

bool is_start_in_any_orientation(Position position) {
    return board_equal(board_canonical(position.board), board_canonical(BOARD_START));
}

bool repertoire_asks_for(const RepertoireMove *move) {
    const Position position = move->from.position;
    return position.side == move->from.player && !is_start_in_any_orientation(position);
}

static bool has_position(const Repertoire *repertoire, RepertoirePlace place) {
    place.position = canonical(place.position);
    for (size_t i = 0; i < repertoire->move_count; i++) {
        const RepertoireMove *move = &repertoire->moves[i];
        const RepertoirePlace to = {move->from.rule, move->from.player, move->to};
        if (compare_places(move->from, place) == 0 || compare_places(to, place) == 0) {
            return true;
        }
    }
    return false;
}

int32_t repertoire_last_ply(const Repertoire *repertoire, const LogicaGame *game, Side player) {
    int32_t ply = game->count;
    while (ply >= 0 && !has_position(repertoire, (RepertoirePlace){game->rule, player,
                                                                   logica_position(game, ply)})) {
        ply--;
    }
    return ply;
}

/* ---- The memory ---- */

/* A success counts only when the move is due, so repeating a line does not lengthen its wait. */
static void schedule_try(const Repertoire *repertoire, const RepertoireEvent *event) {
    const Ply *ply = &event->ply;
    RepertoireMove *move = repertoire_find_move(
        repertoire, (RepertoirePlace){event->entry.rule, ply->before.side, ply->before}, ply->move);
    if (move == NULL) {
        return;
    }
    if (event->kind == EVENT_FORGOTTEN) {
        move->schedule = schedule_restart(event->date);
    } else if (schedule_is_due(move->schedule, event->date)) {
        move->schedule = schedule_after_success(move->schedule, event->date);
    }
}

static void add_try(Repertoire *repertoire, const RepertoireEvent *event) {
    repertoire->tries = grow_array(repertoire->tries, repertoire->try_count + 1,
                                   &repertoire->try_capacity, sizeof *event);
    repertoire->tries[repertoire->try_count++] = *event;
    schedule_try(repertoire, event);
}

RepertoireTally repertoire_tally(const Repertoire *repertoire, int32_t today) {
    RepertoireTally tally = {0};
    for (size_t i = 0; i < repertoire->move_count; i++) {
        const RepertoireMove *move = &repertoire->moves[i];
        if (move->is_selected && repertoire_asks_for(move)) {
            const int32_t date = max32(move->schedule.due_date, today);
            tally.next_date = tally.count++ == 0 ? date : min32(tally.next_date, date);
            tally.due += schedule_is_due(move->schedule, today) ? 1 : 0;
        }
    }
    return tally;
}

/* ---- Building the graph ---- */

typedef void MoveVisitor(Repertoire *repertoire, RepertoirePlace place, Move move,
                         const char *comment);

/* A line stops where a turn was lost under the strict rule, since that is no move to learn. */
static void visit_tree(Repertoire *repertoire, const Tree *tree, NodeId parent,
                       RepertoirePlace place, MoveVisitor *visit) {
    for (NodeId id = tree->nodes[parent].child; id != NO_NODE; id = tree->nodes[id].sibling) {
        const Move move = tree->nodes[id].move;
        if (move.square != SQUARE_PASS) {
            RepertoirePlace next = place;
            next.position = position_after(place.position, move);
            visit(repertoire, place, move, tree_comment(tree, id));
            visit_tree(repertoire, tree, id, next, visit);
        }
    }
}

RepertoirePlace repertoire_entry_start(const RepertoireEntry *entry) {
    const LogicaGame *game = &entry->record->game;
    return (RepertoirePlace){game->rule, entry->key.side, logica_position(game, 0)};
}

/* NULL visits every entry. */
static void visit_moves(Repertoire *repertoire, const RepertoireEntry *only, MoveVisitor *visit) {
    for (size_t i = 0; i < repertoire->entry_count; i++) {
        const RepertoireEntry *entry = &repertoire->entries[i];
        if (entry->record != NULL && (only == NULL || entry == only)) {
            visit_tree(repertoire, &entry->record->tree, ROOT, repertoire_entry_start(entry),
                       visit);
        }
    }
}

static void add_move(Repertoire *repertoire, RepertoirePlace place, Move move,
                     const char *comment) {
    (void)comment;
    repertoire->moves[repertoire->move_count++] = move_from(place, move);
}

/* Where several lines have the move, the first with a comment gives it. */
static void select_move(Repertoire *repertoire, RepertoirePlace place, Move move,
                        const char *comment) {
    RepertoireMove *known = repertoire_find_move(repertoire, place, move);
    if (!known->is_selected || (known->comment[0] == '\0' && comment[0] != '\0')) {
        known->ply = (Ply){place.position, move};
        known->comment = comment;
        known->is_selected = true;
    }
}

void repertoire_select(Repertoire *repertoire, const RepertoireEntry *entry) {
    for (size_t i = 0; i < repertoire->move_count; i++) {
        repertoire->moves[i].is_selected = false;
    }
    visit_moves(repertoire, entry, select_move);
}

static void join_equal_moves(Repertoire *repertoire) {
    RepertoireMove *moves = repertoire->moves;
    size_t kept = 0;
    qsort(moves, repertoire->move_count, sizeof *moves, compare_moves);
    for (size_t i = 0; i < repertoire->move_count; i++) {
        if (kept == 0 || compare_moves(&moves[kept - 1], &moves[i]) != 0) {
            moves[kept++] = moves[i];
        }
    }
    repertoire->move_count = kept;
}

static void build_moves(Repertoire *repertoire) {
    size_t nodes = 1;
    for (size_t i = 0; i < repertoire->entry_count; i++) {
        const Record *record = repertoire->entries[i].record;
        nodes += record != NULL ? (size_t)record->tree.count : 0;
    }
    repertoire->moves = reallocate(repertoire->moves, nodes, sizeof(RepertoireMove));
    repertoire->move_count = 0;
    visit_moves(repertoire, NULL, add_move);
    join_equal_moves(repertoire);
    repertoire_select(repertoire, NULL);
    for (size_t i = 0; i < repertoire->try_count; i++) {
        schedule_try(repertoire, &repertoire->tries[i]);
    }
}

/* ---- The entries ---- */

const NamedOpening *named_opening_find(const char *name) {
    const NamedOpening *opening = named_openings;
    while (opening->name != NULL && strcmp(opening->name, name) != 0) {
        opening++;
    }
    return opening->name != NULL ? opening : NULL;
}

Record *named_opening_record(const NamedOpening *opening) {
    Record *record = record_from_start(POSITION_START, RULE_STANDARD);
    logica_play_moves(&record->game, opening->moves);
    record_last_node(record);
    record_set_tag(record, TAG_EVENT, _(opening->name));
    return record;
}

RepertoireEntry *repertoire_find_entry(const Repertoire *repertoire, const EntryKey *key) {
    for (size_t i = 0; i < repertoire->entry_count; i++) {
        const EntryKey *other = &repertoire->entries[i].key;
        if (other->kind == key->kind && other->rule == key->rule && other->side == key->side &&
            strcmp(other->name, key->name) == 0) {
            return &repertoire->entries[i];
        }
    }
    return NULL;
}

static RepertoireEntry *find_or_add_entry(Repertoire *repertoire, const EntryKey *key) {
    RepertoireEntry *entry = repertoire_find_entry(repertoire, key);
    if (entry == NULL) {
        repertoire->entries =
            reallocate(repertoire->entries, repertoire->entry_count + 1, sizeof *entry);
        entry = &repertoire->entries[repertoire->entry_count++];
        *entry = (RepertoireEntry){.key = *key};
    }
    return entry;
}

static void release_record(RepertoireEntry *entry) {
    if (entry->owned != NULL) {
        record_destroy(entry->owned);
    }
}

static void remove_entry(Repertoire *repertoire, RepertoireEntry *entry) {
    const RepertoireEntry *last = &repertoire->entries[--repertoire->entry_count];
    release_record(entry);
    memmove(entry, entry + 1, (size_t)(last - entry) * sizeof *entry);
}

void repertoire_apply(Repertoire *repertoire, const RepertoireEvent *event) {
    if (event_is_about_move(event->kind)) {
        add_try(repertoire, event);
        return;
    }
    RepertoireEntry *entry = find_or_add_entry(repertoire, &event->entry);
    if (event->kind == EVENT_REMOVED) {
        remove_entry(repertoire, entry);
    }
}

bool repertoire_apply_line(char *text, void *repertoire) {
    RepertoireEvent event;
    if (!repertoire_event_parse(text, &event)) {
        return false;
    }
    repertoire_apply(repertoire, &event);
    return true;
}

static void drop_deleted_studies(Repertoire *repertoire, const Store *store) {
    for (size_t i = repertoire->entry_count; i-- > 0;) {
        RepertoireEntry *entry = &repertoire->entries[i];
        if (entry->key.kind == ENTRY_STUDY && study_is_gone(store, entry->key.name)) {
            remove_entry(repertoire, entry);
        }
    }
}

/* Returns NULL on a failure. */
static Record *read_lines(const EntryKey *key, const Store *store, Error *error) {
    if (key->kind == ENTRY_OPENING) {
        return named_opening_record(named_opening_find(key->name));
    }
    StudySlot slot = study_slot_named(store, key->name);
    Record *record = record_create();
    if (!study_read(&slot, record, error)) {
        record_destroy(record);
        return NULL;
    }
    return record;
}

bool repertoire_build(Repertoire *repertoire, const Store *store, Error *error) {
    bool has_read_all = true;
    drop_deleted_studies(repertoire, store);
    for (size_t i = 0; i < repertoire->entry_count; i++) {
        RepertoireEntry *entry = &repertoire->entries[i];
        release_record(entry);
        entry->owned = read_lines(&entry->key, store, error);
        entry->record = entry->owned;
        has_read_all = has_read_all && entry->record != NULL;
    }
    build_moves(repertoire);
    return has_read_all;
}

const RepertoireEntry *repertoire_use_record(Repertoire *repertoire, const EntryKey *key,
                                             const Record *record) {
    RepertoireEntry *entry = find_or_add_entry(repertoire, key);
    entry->record = record;
    build_moves(repertoire);
    return entry;
}

void repertoire_free(Repertoire *repertoire) {
    for (size_t i = 0; i < repertoire->entry_count; i++) {
        release_record(&repertoire->entries[i]);
    }
    free(repertoire->entries);
    free(repertoire->moves);
    free(repertoire->tries);
    *repertoire = (Repertoire){0};
}
