#include "words.h"

#include "base/utf8.h"
#include "logica/play/words.h"
#include "logica/rules/notation.h"
#include "logica/study/review_words.h"
#include "term/say.h"
#include "thinking.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_SAID = 12, PLAYED_SAID = 5 };

static void name_result(int32_t black_lead, Text *out) {
    if (black_lead == 0) {
        text_add(out, _("A draw"));
    } else {
        text_printf(out, _("%s wins by %d"), side_name(black_lead > 0 ? SIDE_BLACK : SIDE_WHITE),
                    abs(black_lead));
    }
}

void name_lead(const Study *study, Text *out) {
    const Position position = study_position(study);
    const Answer *answer = &study->analysing.analysis.answer;
    const int32_t for_black = position.side == SIDE_BLACK ? 1 : -1;
    if (board_finished(position.board)) {
        name_result(for_black * board_final_score(position.board), out);
        return;
    }
    if (answer->count == 0) {
        return;
    }
    const int32_t lead = for_black * score_armies(answer->score);
    if (study->analysing.analysis.is_solved) {
        name_result(lead, out);
    } else if (lead == 0) {
        text_add(out, _("About even"));
    } else {
        text_printf(out, _("%s leads by about %d"), side_name(lead > 0 ? SIDE_BLACK : SIDE_WHITE),
                    abs(lead));
    }
}

void name_certainty(const Study *study, Text *out) {
    const Answer *answer = &study->analysing.analysis.answer;
    if (answer->count == 0) {
        return;
    }
    if (study->analysing.analysis.is_solved) {
        text_add(out, C_("value", "exact"));
    } else if (study->analysing.is_solving) {
        text_add(out, _("solving"));
    } else if (answer->from_book) {
        text_add(out, C_("value", "book"));
    } else {
        text_printf(out, _("depth %d"), answer->depth);
    }
}

void describe_analysis(const Study *study, Text *out) {
    const Analysis *analysis = &study->analysing.analysis;
    const Board board = study_position(study).board;
    if (analysis->answer.count == 0) {
        return;
    }
    Text lead = {0};
    Text line = {0};
    name_lead(study, &lead);
    text_add(&lead, " (");
    name_certainty(study, &lead);
    text_sentence(out, "%s).", lead.data);
    describe_values(board, &analysis->answer, out);
    describe_line(board, &analysis->lines[0], LINE_SAID, &line);
    text_sentence(out, _("Best line: %s."), text_string(&line));
    text_free(&lead);
    text_free(&line);
}

/* The cause is found by trying the moves again, since a study keeps only their text. */
static void describe_slip(const Study *study, Text *out) {
    const Record *record = study->record;
    const char *unplayed = record_tag(record, TAG_UNPLAYED);
    Record *trial = record_of_game(&record->game);
    Error cause;
    record_set_tag(trial, TAG_UNPLAYED, unplayed);
    if (!record_repair(trial, NULL, &cause) && trial->game.count == record->game.count) {
        text_sentence(out, "%s%s", cause.text,
                      cause.text[strlen(cause.text) - 1] == '.' ? "" : ".");
    }
    text_sentence(out, _("Kept for you to repair: %s"),
                  study->screen.app->full_screen ? excerpt(unplayed).text : unplayed);
    record_destroy(trial);
}

void describe_end_of_line(const Study *study, Text *out) {
    const StatedResult result = record_result(study->record);
    if (study->shown < study_line(study)->count) {
        return;
    }
    Logica game = *study_line(study);
    const bool is_main = tree_variation_start(study_tree(study), study_node(study)) == NO_NODE;
    if (is_main && record_has_slip(study->record)) {
        describe_slip(study, out);
        return;
    }
    if (is_main && result.forfeit != ENDING_NONE &&
        (result.winner == WINNER_BLACK || result.winner == WINNER_WHITE)) {
        game.ending = result.forfeit;
        game.loser = result.winner == WINNER_BLACK ? SIDE_WHITE : SIDE_BLACK;
    }
    if (game.ending != ENDING_NONE) {
        describe_ending(&game, out);
    }
}

const char *comment_in_view(const Study *study) {
    const char *comment = tree_comment(study_tree(study), study_node(study));
    return study->shown == 0 && comment[0] == '\0' ? record_tag(study->record, TAG_COMMENT)
                                                   : comment;
}

static void describe_place(const Study *study, Text *out) {
    const Logica *line = study_line(study);
    const Tree *tree = study_tree(study);
    const Rating rating = tree->nodes[study_node(study)].rating;
    text_sentence(out, _("Move %d of %d."), study->shown, line->count);
    if (study->shown > 0) {
        describe_ply(line, study->shown - 1, true, out);
    }
    if (rating != RATING_NONE) {
        text_sentence(out, _("It is marked %s"), rating_signs[rating]);
    }
    describe_opening(line, study->shown, out);
    if (tree_variation_start(tree, study_node(study)) != NO_NODE) {
        text_sentence(out, _("This is a variation."));
    }
}

static void describe_forks(const Study *study, Text *out) {
    const Tree *tree = study_tree(study);
    if (tree_count_children(tree, study_node(study)) < 2) {
        return;
    }
    text_sentence(out, _("Lines from here:"));
    for (NodeId node = tree->nodes[study_node(study)].child; node != NO_NODE;
         node = tree->nodes[node].sibling) {
        text_printf(out, " %s%c",
                    move_text(study_position(study).board, tree->nodes[node].move).text,
                    tree->nodes[node].sibling != NO_NODE ? ',' : '.');
    }
}

static void describe_played(const Study *study, Text *out) {
    const Explored *explored = &study->explored;
    if (explored->count > 0) {
        text_sentence(out, _("Played here, with games won, drawn and lost:"));
    }
    for (int32_t i = 0; i < min32(explored->count, PLAYED_SAID); i++) {
        const PlayedMove *played = &explored->moves[i];
        text_sentence(out, "%s %d (%d, %d, %d).",
                      move_text(study_position(study).board, played->move).text, played->games,
                      played->wins, played->draws, played->losses);
    }
}

void say_study(Screen *screen) {
    Study *study = study_of(screen);
    Text line = {0};
    describe_place(study, &line);
    say_line(&line);
    say_board(screen->app, study_line(study), study->shown);
    if (comment_in_view(study)[0] != '\0') {
        say(_("Comment: %s\n"), comment_in_view(study));
    }
    describe_end_of_line(study, &line);
    if (study_mistake_in_view(study) == study->shown) {
        describe_mistake(&study->review, study->shown, &line);
    }
    say_line(&line);
    thinking_glance(study);
    describe_analysis(study, &line);
    say_line(&line);
    describe_forks(study, &line);
    describe_played(study, &line);
    say_line(&line);
    if (!study->has_said_choices) {
        study->has_said_choices = true;
        screen_list_choices(screen, &line);
        say_line(&line);
    }
    text_free(&line);
}
