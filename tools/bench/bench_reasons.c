/* Counts how often each kind of reason holds for mistakes, and for moves that are none. A kind that
 * cannot tell them apart is no reason. */
#include "bench_reasons.h"

#include <stdio.h>

enum { DEEP_NODES = 8000000, CONTROL_NODES = 800000, CONTROL_INTERVAL = 3 /* plies */ };

static const char *const kind_names[REASON_COUNT] = {[REASON_NONE] = "any reason",
                                                     [REASON_GIVES_CORNER] = "gives a corner",
                                                     [REASON_MISSES_CORNER] = "misses a corner",
                                                     [REASON_MUST_PASS] = "must pass",
                                                     [REASON_ALLOWS_WEDGE] = "wedge",
                                                     [REASON_LOSES_REGION] = "region",
                                                     [REASON_LOSES_PARITY] = "parity",
                                                     [REASON_LOSES_EDGE] = "stable edge",
                                                     [REASON_LOSES_MOBILITY] = "mobility",
                                                     [REASON_LOSES_SAFE_MOVES] = "safe moves",
                                                     [REASON_GROWS_FRONTIER] = "frontier",
                                                     [REASON_LOSES_POTENTIAL] = "potential"};

static bool holds(ReasonKind kind, Board board, const Variation *played, const Variation *better) {
    const Reason reason = kind == REASON_NONE ? find_reason(board, played, better)
                                              : find_reason_of_kind(kind, board, played, better);
    return reason.kind != REASON_NONE;
}

static void count_pair(ReasonCounts *counts, Board board, const Variation *first,
                       const Variation *second) {
    counts->pairs++;
    for (ReasonKind kind = REASON_NONE; kind < REASON_COUNT; kind++) {
        counts->holds[kind] += holds(kind, board, first, second);
    }
}

static Variation deep_line(Engine *engine, Rule rule, Board board, Move move) {
    Variation rest = {.length = 0};
    SearchResult result;
    engine_clear(engine);
    engine_search(
        engine,
        &(SearchQuery){
            .board = board_play(board, move), .rule = rule, .nodes = DEEP_NODES, .lines = &rest},
        &result);
    Variation line = variation_of(move);
    for (int32_t i = 0; i < rest.length; i++) {
        line.moves[line.length++] = rest.moves[i];
    }
    return line;
}

static void count_given(int32_t counts[REASON_COUNT], ReasonKind kind) {
    counts[kind]++;
    counts[REASON_NONE]++;
}

static void add_mistake(ReasonCheck *check, Engine *engine, Rule rule, Board board,
                        const Verdict *verdict) {
    const ReasonKind kind = verdict->reason.kind;
    count_pair(&check->mistakes, board, &verdict->played.line, &verdict->best.line);
    count_pair(&check->swapped, board, &verdict->best.line, &verdict->played.line);
    if (kind == REASON_NONE) {
        return;
    }
    count_given(check->given, kind);
    if (!verdict_is_exact(verdict)) {
        const Variation played = deep_line(engine, rule, board, verdict->played.line.moves[0]);
        const Variation better = deep_line(engine, rule, board, verdict_best_move(verdict));
        count_given(check->estimated, kind);
        if (holds(kind, board, &played, &better)) {
            count_given(check->upheld, kind);
        }
    }
}

static void add_good_move(ReasonCheck *check, Engine *engine, Rule rule, Board board) {
    Variation lines[2];
    SearchResult result;
    engine_clear(engine);
    engine_search(engine,
                  &(SearchQuery){.board = board,
                                 .rule = rule,
                                 .nodes = CONTROL_NODES,
                                 .multi_pv = COUNT_OF(lines),
                                 .lines = lines},
                  &result);
    if (result.count > 1 && result.score - result.moves[1].score <= SCORE_UNIT) {
        count_pair(&check->good_moves, board, &lines[1], &lines[0]);
    }
}

void reason_check_add(ReasonCheck *check, const Review *review, Engine *engine) {
    const LogicaGame *game = &review->game;
    for (int32_t ply = 0; ply < game->count; ply++) {
        const Board board = game->plies[ply].before.board;
        if (review->verdicts[ply].is_mistake) {
            add_mistake(check, engine, game->rule, board, &review->verdicts[ply]);
        }
        /* On the first moves, the second best is often a mirror image of the best. */
        if (ply > CONTROL_INTERVAL && ply % CONTROL_INTERVAL == 0) {
            add_good_move(check, engine, game->rule, board);
        }
    }
}

static double percentage(int32_t part, int32_t whole) {
    return 100.0 * part / max32(whole, 1);
}

void reason_check_print(const ReasonCheck *check) {
    printf("  %d mistakes and %d good moves\n  %-16s%8s%8s%8s%8s  upheld\n", check->mistakes.pairs,
           check->good_moves.pairs, "", "given", "holds", "swapped", "good");
    for (ReasonKind kind = REASON_NONE; kind < REASON_COUNT; kind++) {
        const double mistakes = percentage(check->mistakes.holds[kind], check->mistakes.pairs);
        const double swapped = percentage(check->swapped.holds[kind], check->swapped.pairs);
        const double good = percentage(check->good_moves.holds[kind], check->good_moves.pairs);
        printf("  %-16s%7.1f%%%7.1f%%%7.1f%%%7.1f%%  %d of %d%s\n", kind_names[kind],
               percentage(check->given[kind], check->mistakes.pairs), mistakes, swapped, good,
               check->upheld[kind], check->estimated[kind],
               mistakes > swapped && mistakes > good ? "" : "; FAILS: no better than a control");
    }
}
