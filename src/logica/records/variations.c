#include "variations.h"

#include "tokens.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static Tree *tree_of(const Variations *variations) {
    return &variations->builder->record->tree;
}

static void go_to(Variations *variations, Place place) {
    const Logica *main_line = &variations->builder->record->game;
    Logica *game = variations->game;
    variations->place = place;
    logica_begin(game, main_line->start, main_line->rule, main_line->strict);
    tree_replay(tree_of(variations), place.node, game);
    variations->pass_due =
        game->count > 0 ? logica_just_passed(game) : game->now.side != game->start.side;
}

static Place end_of_main_line(const Variations *variations) {
    const NodeId node = record_last_node(variations->builder->record);
    return (Place){.node = node, .said = node};
}

static void add_comment(Variations *variations, NodeId node, Text *text) {
    if (text->length > 0) {
        record_comment_on(variations->builder->record, node, text->data);
        text_cut(text, 0);
    }
}

static void end_words(Variations *variations) {
    if (variations->place.said != NO_NODE) {
        add_comment(variations, variations->place.said, &variations->words);
    } else if (variations->words.length > 0) {
        text_printf(&variations->preface, "%s\n", variations->words.data);
        text_cut(&variations->words, 0);
    }
}

/* What was said in a variation that has no move goes with the place where it began. */
static void end_talk(Variations *variations) {
    end_words(variations);
    if (variations->preface.length > 0) {
        const Place *from = &variations->outer[variations->depth - 1];
        add_comment(variations, from->said != NO_NODE ? from->said : from->node,
                    &variations->preface);
    }
}

void variations_open(Variations *variations, Branching branching) {
    assert(variations->depth < RECORD_DEPTH_LIMIT);
    if (variations->outer == NULL) {
        variations->outer = allocate(RECORD_DEPTH_LIMIT, sizeof(Place));
    }
    end_talk(variations);
    const Place from =
        variations->is_off_main_line ? variations->place : end_of_main_line(variations);
    Place start = {.node = from.node, .said = NO_NODE, .stuck = from.stuck};
    variations->outer[variations->depth++] = from;
    if (branching == IN_PLACE_OF_LAST_MOVE) {
        variations->is_off_main_line = true;
        if (from.said == NO_NODE || from.node == ROOT) {
            start.stuck = true;
        } else {
            start.node = tree_of(variations)->nodes[from.node].parent;
        }
    }
    if (variations->is_off_main_line) {
        go_to(variations, start);
    }
}

void variations_close(Variations *variations) {
    assert(variations->depth > 0);
    end_talk(variations);
    if (!variations->is_off_main_line) {
        record_last_node(variations->builder->record); /* brings the tree up to the game */
    }
    variations->depth--;
    variations->is_off_main_line = variations->depth > 0;
    if (variations->is_off_main_line) {
        go_to(variations, variations->outer[variations->depth]);
    }
}

void variations_free(Variations *variations) {
    free(variations->outer);
    text_free(&variations->words);
    text_free(&variations->preface);
}

/* A first child of the main line's last node would make the game longer than it was. */
static bool has_room(const Variations *variations) {
    const Tree *tree = tree_of(variations);
    const NodeId node = variations->place.node;
    const int32_t children = tree_count_children(tree, node);
    return children <= MAX_MOVES && (children > 0 || tree_variation_start(tree, node) != NO_NODE);
}

/* False if the move is not taken. */
static bool play(Variations *variations, Written written) {
    Logica *game = variations->game;
    if (written.square == SQUARE_PASS && (variations->pass_due || game->ending != ENDING_NONE)) {
        variations->pass_due = false;
        return true;
    }
    if (!has_room(variations) || !logica_play_written(game, written, NULL)) {
        return false;
    }
    end_words(variations);
    const NodeId node =
        tree_add(tree_of(variations), variations->place.node, game->plies[game->count - 1].move);
    variations->place = (Place){.node = node, .said = node};
    variations->pass_due = logica_just_passed(game);
    add_comment(variations, node, &variations->preface);
    return true;
}

static void get_stuck(Variations *variations, const char *rest) {
    variations->place.stuck = true;
    text_sentence(&variations->words, "%s", rest);
}

/* Words take with them all since the last move, since a number before them is no move's. */
void variations_read_text(Variations *variations, const char *text) {
    const char *since_move = text;
    while (!variations->place.stuck && *text != '\0') {
        const Token token = next_token(&text);
        if (token.kind == TOKEN_MOVE && play(variations, token.written)) {
            variations_rate(variations, rating_scan(text));
            since_move = text + strspn(text, "!?");
        } else if (token.kind != TOKEN_NUMBER && token.kind != TOKEN_END) {
            variations->place.stuck = true;
            text = token.kind == TOKEN_MOVE ? token.start : since_move;
        }
    }
    if (*text != '\0') {
        get_stuck(variations, text);
    }
}

void variations_move_by(Variations *variations, Side side, const char *text) {
    Written written;
    const bool is_move = written_scan(text, &written) == strlen(text);
    const bool is_on_turn = side == variations->game->now.side;
    if (is_move && !is_on_turn && written.square == SQUARE_PASS) {
        return; /* a forced pass, which the rules have made already */
    }
    variations->pass_due = false;
    if (variations->place.stuck || !is_move || !is_on_turn || !play(variations, written)) {
        get_stuck(variations, text);
    }
}

void variations_comment(Variations *variations, const char *text) {
    end_words(variations);
    text_add(&variations->words, text);
    end_words(variations);
}

void variations_rate(Variations *variations, Rating rating) {
    const Place *place = &variations->place;
    if (rating != RATING_NONE && place->said != NO_NODE && place->said != ROOT && !place->stuck) {
        tree_of(variations)->nodes[place->said].rating = rating;
    }
}
