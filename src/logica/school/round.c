#include "round.h"

#include "logica/play/words.h"
#include "logica/rules/symmetry.h"

#include <assert.h>

static const Tree *tree_of(const Round *round) {
    return &round->quiz->record->tree;
}

static bool has_line_to_play(const Round *round, NodeId node) {
    const Node *nodes = tree_of(round)->nodes;
    if (nodes[node].child == NO_NODE) {
        return round->quiz->is_played == NULL || !round->quiz->is_played[node];
    }
    for (node = nodes[node].child; node != NO_NODE; node = nodes[node].sibling) {
        if (has_line_to_play(round, node)) {
            return true;
        }
    }
    return false;
}

static bool is_view(const Round *round, Symmetry symmetry) {
    return board_equal(board_mirror(round->stored.board, symmetry), round->game.now.board);
}

static Move move_on_board(const Round *round, NodeId node) {
    Symmetry symmetry = IDENTITY;
    while (!is_view(round, symmetry)) {
        symmetry++;
        assert(symmetry < SYMMETRY_COUNT);
    }
    return move_mirror(tree_of(round)->nodes[node].move, symmetry);
}

static bool stands_for(const Round *round, NodeId node, Move move) {
    for (Symmetry symmetry = IDENTITY; symmetry < SYMMETRY_COUNT; symmetry++) {
        if (is_view(round, symmetry) &&
            move_equal(move_mirror(tree_of(round)->nodes[node].move, symmetry), move)) {
            return true;
        }
    }
    return false;
}

/* Of the children that stand for `move`, or of all for NULL: the first that has a line to play, or
 * else the first. NO_NODE if there is none. */
static NodeId choose_child(const Round *round, const Move *move) {
    const Node *nodes = tree_of(round)->nodes;
    NodeId first = NO_NODE;
    for (NodeId node = nodes[round->node].child; node != NO_NODE; node = nodes[node].sibling) {
        if (move != NULL && !stands_for(round, node, *move)) {
            continue;
        }
        if (has_line_to_play(round, node)) {
            return node;
        }
        if (first == NO_NODE) {
            first = node;
        }
    }
    return first;
}

static void enter(Round *round, NodeId node) {
    const Tree *tree = tree_of(round);
    round->node = node;
    round->result.finished = tree->nodes[node].child == NO_NODE;
    if (tree_comment(tree, node)[0] != '\0') {
        round->comment = tree_comment(tree, node);
    }
    if (round->result.finished && round->result.slips == 0 && round->quiz->is_played != NULL) {
        round->quiz->is_played[node] = true;
    }
    if (round->result.finished && round->quiz->on_finished != NULL) {
        round->quiz->on_finished(round->quiz->context);
    }
}

static void advance(Round *round, NodeId node, Move move, Text *news, bool in_full) {
    round->stored = position_after(round->stored, tree_of(round)->nodes[node].move);
    round->shows_hint = false;
    logica_play(&round->game, move);
    describe_ply(&round->game, round->game.count - 1, in_full, news);
    if (in_full) {
        describe_opening(&round->game, round->game.count, news);
    }
    enter(round, node);
}

static void reply(Round *round, Text *news, bool in_full) {
    while (!round->result.finished && round->game.now.side != round->quiz->side) {
        const NodeId node = choose_child(round, NULL);
        advance(round, node, move_on_board(round, node), news, in_full);
    }
}

void round_begin(Round *round, const Quiz *quiz, Text *news, bool in_full) {
    const Logica *game = &quiz->record->game;
    *round = (Round){.quiz = quiz, .comment = "", .cursor = FIRST_CURSOR};
    logica_begin(&round->game, game->start, game->rule, game->strict);
    round->stored = round->game.now;
    enter(round, ROOT);
    reply(round, news, in_full);
}

bool round_answer(Round *round, Move move, Text *news, bool in_full) {
    const NodeId node = choose_child(round, &move);
    if (node == NO_NODE) {
        return false;
    }
    advance(round, node, move, news, in_full);
    reply(round, news, in_full);
    return true;
}

Move round_hint(const Round *round) {
    assert(!round->result.finished);
    return move_on_board(round, choose_child(round, NULL));
}
