/* Shows the study board: as text in line mode, and on the full screen as the board, a panel beside
 * it, and a row of moves and a message below it. */
#include "study_state.h"

#include "base/unicode.h"
#include "logica/rules/notation.h"
#include "logica/view/describe.h"
#include "logica/view/scene.h"
#include "term/output.h"
#include "term/widgets.h"

#include <stdlib.h>
#include <string.h>

void study_add_click_target(Study *study, ClickTarget target) {
    if (study->click_target_count < MAX_CLICK_TARGETS) {
        study->click_targets[study->click_target_count++] = target;
    }
}

/* ---- Descriptions, and line mode ---- */

enum { BEST_LINE_LENGTH = 12, BASE_MOVES_LISTED = 5 };

static void add_result(int32_t black_lead, Text *out) {
    if (black_lead == 0) {
        text_add(out, _("A draw"));
    } else {
        text_printf(out, _("%s wins by %d"), side_name(black_lead > 0 ? SIDE_BLACK : SIDE_WHITE),
                    abs(black_lead));
    }
}

/* Appends a short phrase that says who leads, or nothing until there are scores. */
static void add_lead(const Study *study, Text *out) {
    const Position position = study_position(study);
    const SearchResult *values = &study->analysis.latest.result;
    const int32_t for_black = position.side == SIDE_BLACK ? 1 : -1;
    if (board_finished(position.board)) {
        add_result(for_black * board_final_score(position.board), out);
        return;
    }
    if (values->count == 0) {
        return;
    }
    const int32_t lead = for_black * score_discs(values->score);
    if (study->analysis.latest.is_solved) {
        add_result(lead, out);
    } else if (lead == 0) {
        text_add(out, _("About even"));
    } else {
        text_printf(out, _("%s leads by about %d"), side_name(lead > 0 ? SIDE_BLACK : SIDE_WHITE),
                    abs(lead));
    }
}

/* Appends a word or two on how certain the lead is, or nothing until there are scores. */
static void add_certainty(const Study *study, Text *out) {
    const SearchResult *values = &study->analysis.latest.result;
    if (values->count == 0) {
        return;
    }
    if (study->analysis.is_solving) {
        text_add(out, _("solving"));
    } else if (study->analysis.latest.is_solved) {
        text_add(out, C_("value", "exact"));
    } else if (values->from_book) {
        text_add(out, C_("value", "book"));
    } else {
        text_printf(out, _("depth %d"), values->depth);
    }
}

void study_describe_analysis(const Study *study, Text *out) {
    const Analysis *analysis = &study->analysis.latest;
    const Board board = study_position(study).board;
    if (analysis->result.count == 0) {
        return;
    }
    Text lead = {0};
    Text line = {0};
    add_lead(study, &lead);
    text_add(&lead, " (");
    add_certainty(study, &lead);
    text_sentence(out, "%s).", lead.data);
    describe_values(board, &analysis->result, out);
    describe_line(board, &analysis->lines[0], BEST_LINE_LENGTH, &line);
    text_sentence(out, _("Best line: %s."), text_string(&line));
    text_free(&lead);
    text_free(&line);
}

/* A study stores only the text of the moves that could not be played, so they are tried again to
 * find the reason. */
static void describe_slip(const Study *study, Text *out) {
    const Record *record = study->record;
    const char *unplayed = record_tag(record, TAG_UNPLAYED);
    Record *copy = record_of_game(&record->game);
    Error cause;
    record_set_tag(copy, TAG_UNPLAYED, unplayed);
    if (!record_repair(copy, NULL, &cause) && copy->game.count == record->game.count) {
        text_sentence(out, "%s%s", cause.text,
                      cause.text[strlen(cause.text) - 1] == '.' ? "" : ".");
    }
    text_sentence(out, _("Kept for you to repair: %s"),
                  study->screen.app->full_screen ? excerpt(unplayed).text : unplayed);
    record_destroy(copy);
}

/* Appends nothing unless the game ends at the position that is shown. */
static void describe_end_of_line(const Study *study, Text *out) {
    const StatedResult result = record_result(study->record);
    if (study->shown < study_line(study)->count) {
        return;
    }
    LogicaGame game = *study_line(study);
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

/* Returns the comment on the position that is shown. At the start, the game's own comment is used
 * if the position has none. */
static const char *comment_in_view(const Study *study) {
    const char *comment = tree_comment(study_tree(study), study_node(study));
    return study->shown == 0 && comment[0] == '\0' ? record_tag(study->record, TAG_COMMENT)
                                                   : comment;
}

static void describe_place(const Study *study, Text *out) {
    const LogicaGame *line = study_line(study);
    const Tree *tree = study_tree(study);
    const MoveMark mark = tree->nodes[study_node(study)].mark;
    text_sentence(out, _("Move %d of %d."), study->shown, line->count);
    if (study->shown > 0) {
        describe_ply(line, study->shown - 1, true, out);
    }
    if (mark != MOVE_MARK_NONE) {
        text_sentence(out, _("It is marked %s"), move_mark_texts[mark]);
    }
    describe_opening(line, study->shown, out);
    if (tree_variation_start(tree, study_node(study)) != NO_NODE) {
        text_sentence(out, _("This is a variation."));
    }
}

static void describe_branches(const Study *study, Text *out) {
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

/* Appends nothing unless a filter is on. */
static void describe_filter(const Study *study, Text *out) {
    if (study->archive != NULL && filter_is_on(&study->filter)) {
        Text filter = {0};
        filter_describe(&study->filter, &filter);
        text_sentence(out, _("Filter: %s."), filter.data);
        text_free(&filter);
        if (study->base_stats.games == 0) {
            text_sentence(out, _("No game got here."));
        }
    }
}

static void describe_base_moves(const Study *study, Text *out) {
    const PositionStats *base_stats = &study->base_stats;
    describe_filter(study, out);
    if (base_stats->count > 0) {
        text_sentence(out, _("Played here, with games won, drawn and lost:"));
    }
    for (int32_t i = 0; i < min32(base_stats->count, BASE_MOVES_LISTED); i++) {
        const PlayedMove *played = &base_stats->moves[i];
        text_sentence(out, "%s %d (%d, %d, %d).",
                      move_text(study_position(study).board, played->move).text, played->games,
                      played->wins, played->draws, played->losses);
    }
}

static const char *biggest_mistakes_title(const Study *study) {
    return study->options.own.is_one_side ? _("Your biggest mistakes") : _("The biggest mistakes");
}

static bool has_whole_review(const Study *study) {
    return study_line(study)->count > 0 && review_is_done(&study->review);
}

void study_say_review_summary(const Study *study) {
    Text line = {0};
    if (has_whole_review(study)) {
        describe_losses(&study->review, &line);
        say_line(&line);
    }
    if (study->biggest_mistakes.count > 0) {
        say("%s:\n", biggest_mistakes_title(study));
    }
    for (int32_t rank = 0; rank < study->biggest_mistakes.count; rank++) {
        describe_mistake(&study->biggest_mistakes.mistakes[rank], study->options.own.is_one_side,
                         MISTAKE_COST, &line);
        say_line(&line);
    }
    text_free(&line);
}

/* The better line is analysis, so it is left out of an explanation. */
static MistakeDetail fullest_detail(const Study *study) {
    return study_is_explaining(study) ? MISTAKE_REASON : MISTAKE_BETTER_LINE;
}

/* A mistake that does not fit loses its details rather than its first sentence, which says whose it
 * is. */
static void describe_to_fit(const Study *study, const Mistake *mistake, MistakeDetail detail,
                            Size room, Text *out) {
    Text words = {0};
    for (;; detail--) {
        describe_mistake(mistake, study->options.own.is_one_side, detail, &words);
        if (detail == MISTAKE_COST || paragraph_height(words.data, room.width) <= room.height) {
            break;
        }
        text_truncate(&words, 0);
    }
    text_sentence(out, "%s", words.data);
    text_free(&words);
}

/* Appends nothing unless the move that led here was made with the values hidden. */
static void describe_guess(const Study *study, Text *out) {
    const Guess *guess = &study->guess;
    if (!guess->is_known) {
        return;
    }
    const Ply *ply = &study_line(study)->plies[study->shown - 1];
    const Board board = ply->before.board;
    const int32_t played = score_discs(guess->played.score);
    const int32_t best = score_discs(guess->best.score);
    if (played >= best) {
        text_sentence(out, _("Yes: %s is worth %+d, and no move is better."),
                      move_text(board, guess->played.move).text, played);
    } else {
        text_sentence(out, _("Your %s is worth %+d. The best move was %s, worth %+d."),
                      move_text(board, guess->played.move).text, played,
                      move_text(board, guess->best.move).text, best);
    }
    if (!move_equal(ply->move, guess->played.move)) {
        text_sentence(out, _("The game went on with %s."), ply_text(ply).text);
    }
}

static void say_analysis(Study *study) {
    Text line = {0};
    study_analyse_quick(study);
    if (!study_hides_values(study)) {
        study_describe_analysis(study, &line);
        say_line(&line);
        describe_branches(study, &line);
        describe_base_moves(study, &line);
    } else if (!board_finished(study_position(study).board)) {
        describe_legal_moves(study_position(study), study_line(study)->rule, &line);
    }
    say_line(&line);
    text_free(&line);
}

void study_say(Screen *screen) {
    Study *study = study_of(screen);
    Text line = {0};
    describe_place(study, &line);
    describe_guess(study, &line);
    say_line(&line);
    say_board_view(screen->app, study_line(study), study->shown, study->options.view.board);
    if (comment_in_view(study)[0] != '\0') {
        say(_("Comment: %s\n"), comment_in_view(study));
    }
    describe_end_of_line(study, &line);
    if (study_mistake_in_view(study) == study->shown) {
        const Mistake mistake = review_mistake(&study->review, study->shown);
        describe_mistake(&mistake, study->options.own.is_one_side, fullest_detail(study), &line);
    }
    say_line(&line);
    if (!study_is_explaining(study)) {
        say_analysis(study);
    } else if (study->biggest_mistakes.count > 1) {
        say("%s\n", _("Press Enter for the next mistake."));
    }
    if (!study->has_listed_commands) {
        study->has_listed_commands = true;
        screen_list_choices(screen, &line);
        say_line(&line);
    }
    text_free(&line);
}

/* ---- The panel ---- */

enum {
    MIN_GRAPH_ROWS = 4,
    MAX_GRAPH_ROWS = 12,
    MIN_TABLE_ROWS = 4, /* including its heading */
    MISTAKE_ROWS = 2,
    MISTAKE_LIST_ROWS = 1 + MAX_BIGGEST_MISTAKES * MISTAKE_ROWS,
    MISTAKE_INDENT = 2,
    MAX_BASE_ROWS = 9,
    HEIGHT_FOR_GAPS = 20,
    MOVE_WIDTH = 6,
    GAMES_WIDTH = 8,
    PERCENT_WIDTH = 5,
    RESULT_WIDTH = 14
};

static void draw_lead(const Study *study, Rect row) {
    Text lead = {0};
    Text certainty = {0};
    add_lead(study, &lead);
    add_certainty(study, &certainty);
    const int32_t used =
        canvas_text(row.x, row.y, row.width, BOLD_ON_PAGE(COLOUR_TEXT), text_string(&lead));
    if (used + 1 + canvas_text_width(text_string(&certainty)) <= row.width) {
        draw_right_aligned(row, used,
                           ON_PAGE(study->analysis.is_running ? COLOUR_ACCENT : COLOUR_DIM),
                           certainty.data);
    }
    text_free(&lead);
    text_free(&certainty);
}

/* Returns the index, in the analysis, of the move under the cursor, or else of the best move. */
static int32_t row_in_view(const Study *study) {
    const SearchResult *values = &study->analysis.latest.result;
    const Cursor cursor = study->control.cursor;
    for (int32_t i = 0; i < values->count && (study->is_trying || cursor_is_choosing_line(cursor));
         i++) {
        const Move move = values->moves[i].move;
        if (move.square == cursor.square &&
            (!cursor_is_choosing_line(cursor) || move.line == cursor.line)) {
            return i;
        }
    }
    return 0;
}

static void draw_best_line(Study *study, Rect area) {
    const Analysis *analysis = &study->analysis.latest;
    if (analysis->result.count == 0) {
        return;
    }
    const int32_t row = row_in_view(study);
    const Board board = study_position(study).board;
    const ScoredMove *move = &analysis->result.moves[row];
    Text text = {0};
    if (row == 0) {
        text_add(&text, C_("line", "Best"));
    } else {
        text_printf(&text, "%+d", score_discs(move->score));
    }
    area = rect_skip_columns(
        area, canvas_text(area.x, area.y, area.width, ON_PAGE(COLOUR_DIM), text.data) + 1);
    text_truncate(&text, 0);
    describe_line(board, &analysis->lines[row], MAX_VARIATION_LENGTH, &text);
    draw_paragraph(area, ON_PAGE(COLOUR_TEXT), text_string(&text), false);
    study_add_click_target(study,
                           (ClickTarget){.area = area, .move = move_text(board, move->move)});
    text_free(&text);
}

static void draw_base_move(Study *study, Rect row, const PlayedMove *played) {
    const MoveText move = move_text(study_position(study).board, played->move);
    const int32_t decided = played->wins + played->draws + played->losses;
    const Rect result = rect_skip_columns(row, row.width - RESULT_WIDTH);
    canvas_text(row.x, row.y, MOVE_WIDTH, ON_PAGE(COLOUR_TEXT), move.text);
    draw_format(result.x - GAMES_WIDTH - 1, row.y, GAMES_WIDTH, ON_PAGE(COLOUR_TEXT), "%*d",
                GAMES_WIDTH, played->games);
    if (decided > 0) {
        const int32_t percent = percent_of(played->wins, decided);
        draw_progress_bar((Rect){result.x + 1, row.y, result.width - PERCENT_WIDTH - 1, 1},
                          percent);
        draw_format(rect_right(row) - PERCENT_WIDTH, row.y, PERCENT_WIDTH, ON_PAGE(COLOUR_TEXT),
                    "%4d%%", percent);
    }
    study_add_click_target(study, (ClickTarget){.area = row, .move = move});
}

/* Lists what the base's games played here, and returns how many rows that took. */
static int32_t draw_base_moves(Study *study, Rect area) {
    const PositionStats *base_stats = &study->base_stats;
    const int32_t rows = min32(base_stats->count, min32(area.height, MAX_BASE_ROWS) - 1);
    const Rect before_result = {area.x, area.y, area.width - RESULT_WIDTH - 1, 1};
    Text heading = {0};
    text_printf(&heading, _("%s wins"), side_name(study_position(study).side));
    draw_right_aligned(area, 0, ON_PAGE(COLOUR_DIM), heading.data);
    draw_right_aligned(before_result, 0, ON_PAGE(COLOUR_DIM), _("games"));
    if (canvas_text_width(_("Played here")) + canvas_text_width(_("games")) < before_result.width) {
        canvas_text(area.x, area.y, area.width, ON_PAGE(COLOUR_DIM), _("Played here"));
    }
    for (int32_t i = 0; i < rows; i++) {
        draw_base_move(study, rect_row(area, 1 + i), &base_stats->moves[i]);
    }
    text_free(&heading);
    return 1 + rows;
}

/* Returns how many rows it takes. It is drawn only if the whole sentence fits. */
static int32_t draw_biggest_mistake(Study *study, Rect area, int32_t rank) {
    const BiggestMistakes *biggest = &study->biggest_mistakes;
    const int32_t ply = biggest->mistakes[rank].index;
    const bool is_in_view =
        study_mistake_in_view(study) == ply && study_is_biggest_mistake(study, ply);
    const Rect words = rect_skip_columns(area, MISTAKE_INDENT);
    Text sentence = {0};
    describe_to_fit(study, &biggest->mistakes[rank], MISTAKE_BETTER_MOVE,
                    (Size){words.width, MISTAKE_ROWS}, &sentence);
    const int32_t rows = paragraph_height(sentence.data, words.width);
    if (rows <= area.height) {
        const Style style = ON_PAGE(is_in_view ? COLOUR_ACCENT : COLOUR_TEXT);
        canvas_text(area.x, area.y, 1, style, glyph(is_in_view ? GLYPH_TRIANGLE_RIGHT : GLYPH_DOT));
        draw_paragraph(words, style, sentence.data, false);
        study_add_click_target(study, (ClickTarget){.area = rect_top(area, rows),
                                                    .position = {biggest->line_end, ply},
                                                    .explains_mistake = true});
    }
    text_free(&sentence);
    return rows;
}

static void draw_biggest_mistakes(Study *study, Rect area) {
    const Review *review = &study->review;
    if (!review_is_done(review)) {
        draw_format(area.x, area.y, area.width, ON_PAGE(COLOUR_ACCENT),
                    study->is_deepening ? _("Reviewing more deeply: %d%%") : _("Reviewing: %d%%"),
                    review_percent(review));
    } else if (study->biggest_mistakes.count > 0) {
        canvas_text(area.x, area.y, area.width, ON_PAGE(COLOUR_DIM), biggest_mistakes_title(study));
    } else if (review->game.count > 0) {
        canvas_text(area.x, area.y, area.width, ON_PAGE(COLOUR_DIM),
                    study->options.own.is_one_side ? _("No mistakes of yours in the game")
                                                   : _("No mistakes in the game"));
    }
    area = rect_skip_rows(area, 1);
    /* A list that is being waited for is not shown until it is in its final order. */
    for (int32_t rank = 0;
         rank < study->biggest_mistakes.count && study->seeking != SEEK_BIGGEST_MISTAKE; rank++) {
        area = rect_skip_rows(area, draw_biggest_mistake(study, area, rank));
    }
}

/* Returns how many rows it takes. */
static int32_t draw_filter(const Study *study, Rect area) {
    Text filter = {0};
    describe_filter(study, &filter);
    const int32_t rows = min32(paragraph_height(text_string(&filter), area.width), area.height);
    draw_paragraph(rect_top(area, rows), ON_PAGE(COLOUR_ACCENT), filter.data, false);
    text_free(&filter);
    return rows;
}

static void draw_tables(Study *study, Rect area) {
    /* In a review, a filter that finds nothing leaves its rows to the mistakes. */
    if (!study_is_explaining(study) && (study->base_stats.games > 0 || !study->options.review)) {
        area = rect_skip_rows(area, draw_filter(study, area));
    }
    if (study->base_stats.count > 0 && !study_is_explaining(study)) {
        area = rect_skip_rows(area, draw_base_moves(study, area));
        area = rect_skip_rows(area, area.height > MIN_TABLE_ROWS ? 1 : 0);
    }
    if (area.height >= 2) {
        draw_biggest_mistakes(study, area);
    }
}

/* Names the two moves that are marked on the board. */
static void draw_legend(const Study *study, Rect area) {
    const Ply *ply = &study_line(study)->plies[study->shown];
    const Move better = verdict_best_move(study_verdict(study, study->shown));
    canvas_text(area.x, area.y, 1, ON_PAGE(COLOUR_WARNING),
                canvas_has_colour() ? glyph(GLYPH_DISC) : "?");
    canvas_text(area.x, area.y + 1, 1, ON_PAGE(COLOUR_STAR),
                canvas_has_colour() ? glyph(GLYPH_DISC) : "!");
    area = rect_skip_columns(area, 2);
    draw_format(area.x, area.y, area.width, ON_PAGE(COLOUR_TEXT), _("Move played: %s"),
                ply_text(ply).text);
    draw_format(area.x, area.y + 1, area.width, BOLD_ON_PAGE(COLOUR_TEXT), _("Better move: %s"),
                move_text(ply->before.board, better).text);
}

static void draw_invitation_to_guess(Rect area) {
    canvas_text(area.x, area.y, area.width, BOLD_ON_PAGE(COLOUR_TEXT), _("The values are hidden"));
    Text words = {0};
    text_printf(&words,
                _("Try a move to learn what it is worth. Press %s to see this position's values, "
                  "or * to see them all again."),
                action_key(ACTION_HINT).text);
    draw_paragraph(rect_skip_rows(area, 2), ON_PAGE(COLOUR_DIM), words.data, false);
    text_free(&words);
}

/* From the top: who leads and the best line, or a mistake's two moves; the graph; what others
 * played; and the biggest mistakes. */
static void draw_panel(Study *study, Rect area) {
    const int32_t gap = area.height >= HEIGHT_FOR_GAPS ? 1 : 0;
    const int32_t line_rows = 1 + gap;
    area = rect_skip_rows(area, 1);
    if (study_hides_values(study)) {
        draw_invitation_to_guess(area);
        return;
    }
    if (study_is_explaining(study)) {
        draw_legend(study, area);
    } else {
        draw_lead(study, rect_row(area, 0));
        draw_best_line(study, rect_top(rect_skip_rows(area, 1), line_rows));
    }
    area = rect_skip_rows(area, 1 + line_rows + gap);
    const int32_t halves = (area.height - MISTAKE_LIST_ROWS) / 4;
    const int32_t graph_rows = clamp32(2 * halves, MIN_GRAPH_ROWS, MAX_GRAPH_ROWS) + 1;
    study_draw_graph(study, rect_top(area, graph_rows));
    draw_tables(study, rect_skip_rows(area, graph_rows + gap));
}

/* ---- The row of moves ---- */

enum { GAP = 2, USUAL_ENTRY_WIDTH = 7, SCROLL_STEP = 4 };

/* Writes pieces of text from left to right. With `study` NULL it only measures them. */
typedef struct {
    Study *study;
    Rect rest;
    int32_t width; /* of all that has been written */
} RowWriter;

static Rect put(RowWriter *writer, Style style, const char *text) {
    const int32_t width = canvas_text_width(text);
    const Rect place = {writer->rest.x, writer->rest.y, min32(width, writer->rest.width), 1};
    if (writer->study != NULL) {
        canvas_text(place.x, place.y, place.width, style, text);
    }
    writer->rest = rect_skip_columns(writer->rest, width);
    writer->width += width;
    return place;
}

static void put_clickable(RowWriter *writer, Style style, const char *text, TreePosition position) {
    const Rect place = put(writer, style, text);
    if (writer->study != NULL) {
        study_add_click_target(writer->study, (ClickTarget){.area = place, .position = position});
    }
}

/* Writes, in brackets, the other moves that the tree has in place of this ply. */
static void put_alternatives(RowWriter *writer, const Study *study, int32_t ply) {
    const Tree *tree = study_tree(study);
    const Board board = study_line(study)->plies[ply - 1].before.board;
    const char *before = " (";
    for (NodeId node = tree->nodes[study->path[ply - 1]].child; node != NO_NODE;
         node = tree->nodes[node].sibling) {
        if (node != study->path[ply]) {
            put(writer, ON_PAGE(COLOUR_DIM), before);
            put_clickable(writer, ON_PAGE(COLOUR_DIM),
                          move_text(board, tree->nodes[node].move).text,
                          (TreePosition){tree_line_end(tree, node), ply});
            before = " ";
        }
    }
    if (tree_count_children(tree, study->path[ply - 1]) > 1) {
        put(writer, ON_PAGE(COLOUR_DIM), ")");
    }
}

/* Writes one ply. A move of a variation has the accent colour, and a star marks a comment. */
static void put_entry(RowWriter *writer, const Study *study, int32_t ply) {
    const Tree *tree = study_tree(study);
    const NodeId node = study->path[ply];
    const bool is_main = tree_variation_start(tree, node) == NO_NODE;
    const bool is_current = ply == study->shown;
    Text text = {0};
    text_printf(&text, "%d ", ply);
    put_clickable(writer, is_current ? SELECTED_STYLE : ON_PAGE(COLOUR_DIM), text.data,
                  study_at_ply(study, ply));
    text_truncate(&text, 0);
    text_printf(&text, "%s%s%s", ply_text(&study_line(study)->plies[ply - 1]).text,
                move_mark_texts[tree->nodes[node].mark],
                tree_comment(tree, node)[0] != '\0' ? "*" : "");
    put_clickable(writer,
                  is_current ? SELECTED_STYLE : ON_PAGE(is_main ? COLOUR_TEXT : COLOUR_ACCENT),
                  text.data, study_at_ply(study, ply));
    if (tree->nodes[node].mark == MOVE_MARK_NONE && study_is_biggest_mistake(study, ply - 1)) {
        put(writer, ON_PAGE(COLOUR_WARNING), "?");
    }
    put_alternatives(writer, study, ply);
    text_free(&text);
}

static int32_t width_of(const Study *study, int32_t first, int32_t last) {
    RowWriter writer = {0};
    for (int32_t ply = first; ply <= last; ply++) {
        put_entry(&writer, study, ply);
    }
    return writer.width + GAP * (last - first);
}

/* The moves to come would give a guess away. */
static int32_t last_ply_listed(const Study *study) {
    return study_hides_values(study) ? study->shown : study_line(study)->count;
}

/* The row scrolls by several plies at a time, so that most steps redraw only the highlight. */
static int32_t first_ply_shown(const Study *study, int32_t width) {
    const int32_t count = last_ply_listed(study);
    const int32_t must_show = min32(study->shown + 1, count);
    const int32_t before = max32(width / USUAL_ENTRY_WIDTH / 2 - SCROLL_STEP / 2, 0);
    int32_t first = 1 + max32(study->shown - 1 - before, 0) / SCROLL_STEP * SCROLL_STEP;
    while (first > 1 && width_of(study, first - 1, count) <= width) {
        first--;
    }
    while (first < study->shown && width_of(study, first, must_show) > width) {
        first++;
    }
    return first;
}

static void draw_move_row(Study *study, Rect row) {
    const int32_t first = first_ply_shown(study, row.width);
    RowWriter writer = {.study = study, .rest = row};
    for (int32_t ply = first; ply <= last_ply_listed(study); ply++) {
        if (ply > first && width_of(study, ply, ply) > writer.rest.width) {
            break;
        }
        put_entry(&writer, study, ply);
        writer.rest = rect_skip_columns(writer.rest, GAP);
    }
}

/* ---- The full screen ---- */

enum { USUAL_TEXT_ROWS = 3, TITLE_WITHOUT_EVENT = 52 };

static void name_player(Scene *scene, Side side, const char *name) {
    if (name[0] != '\0') {
        string_copy(scene->players[side].name, RECORD_TEXT, name);
    }
}

static void mark_mistake(const Study *study, Scene *scene) {
    scene->mistake = &study_line(study)->plies[study->shown].move;
    scene->suggestion = &study_verdict(study, study->shown)->best.line.moves[0];
}

static void mark_analysis(const Study *study, Scene *scene) {
    const SearchResult *values = &study->analysis.latest.result;
    scene->mark_legal = true;
    if (values->count > 0 && !study_hides_values(study)) {
        scene->values = values;
        scene->suggestion = &values->moves[0].move;
    }
    if (study->is_trying || cursor_is_choosing_line(study->control.cursor)) {
        scene->cursor = study->control.cursor.square;
        scene->line = study->control.cursor.line;
    }
}

static Scene scene_for(const Study *study) {
    Scene scene = scene_of(study_line(study));
    scene.shown = study->shown;
    scene.view = study->options.view.board;
    scene.title = study_line(study)->rule == RULE_STANDARD ? _("Study") : _("Study, directional");
    scene.monochrome = setup_is_monochrome(&study->options.setup);
    if (study->options.own.is_one_side) {
        name_player(&scene, study->options.own.side, _("You"));
    }
    name_player(&scene, SIDE_BLACK, record_tag(study->record, TAG_BLACK));
    name_player(&scene, SIDE_WHITE, record_tag(study->record, TAG_WHITE));
    if (study_is_explaining(study)) {
        mark_mistake(study, &scene);
    } else {
        mark_analysis(study, &scene);
    }
    return scene;
}

/* Appends the move's number, after the event or else the date if there is room for that. */
static void describe_title_corner(const Study *study, Text *out) {
    Text event = {0};
    text_add(&event, record_tag(study->record, TAG_EVENT));
    if (event.length == 0) {
        record_local_date(study->record, &event);
    }
    if (event.length > 0 &&
        canvas_text_width(event.data) <= study->control.layout.title.width - TITLE_WITHOUT_EVENT) {
        text_printf(out, "%s %s ", event.data, glyph(GLYPH_DOT));
    }
    if (study_is_explaining(study)) {
        text_printf(out, _("Before move %d"), study->shown + 1);
    } else {
        text_printf(out, _("Move %d of %d"), study->shown, study_line(study)->count);
    }
    text_free(&event);
}

static void describe_first_steps(const Study *study, Text *out) {
    const Position position = study_position(study);
    text_sentence(out, _("%s to move."), side_noun(position.side));
    if (study_line(study)->count == 0) {
        text_sentence(out, _("Each number is the final lead that the move there promises."));
    }
}

/* What each side lost is summed up at both ends of a game that is over, unless it has only
 * an opening. */
static bool shows_losses(const Study *study) {
    const bool is_at_an_end = study->shown == 0 || study->shown == study_line(study)->count;
    return is_at_an_end && phase_of(study_line(study)->now.board) > PHASE_OPENING &&
           has_whole_review(study) && !study_hides_values(study) &&
           study_at_ply(study, 0).line_end == study_game_end(study) &&
           study->slot.original.result.winner != WINNER_UNKNOWN;
}

/* The most important sentence comes last, since a message that is too long loses its beginning. */
static void compose_message(const Study *study, Rect area, Text *out) {
    const int32_t ply = study_mistake_in_view(study);
    const bool has_comment = comment_in_view(study)[0] != '\0';
    if (study->screen.message.length > 0) {
        text_add(out, study->screen.message.data);
        return;
    }
    if (cursor_is_choosing_line(study->control.cursor)) {
        cursor_describe_choice(study->control.cursor, study_position(study).board, out);
        return;
    }
    if (study->screen.percent != NULL) {
        text_printf(out, _("Solving... %d%%. Press = to stop."),
                    atomic_load(study->screen.percent));
        return;
    }
    if (study->guess.is_known) {
        describe_guess(study, out);
    } else if (ply != NO_PLY) {
        const Mistake mistake = review_mistake(&study->review, ply);
        describe_to_fit(study, &mistake, fullest_detail(study),
                        (Size){area.width, area.height - (has_comment ? 1 : 0)}, out);
    }
    if (out->length == 0 && shows_losses(study)) {
        describe_losses(&study->review, out);
    }
    describe_end_of_line(study, out);
    if (out->length > 0 || has_comment) {
        return;
    }
    if (study->shown > 0) {
        describe_ply(study_line(study), study->shown - 1, false, out);
    } else {
        describe_first_steps(study, out);
    }
}

/* The comment gets the rows that the message leaves free, and at least one. */
static void draw_comment_and_message(const Study *study, Rect area, const char *message) {
    const char *comment = comment_in_view(study);
    const int32_t wanted = paragraph_height(comment, area.width);
    const int32_t spare = area.height - paragraph_height(message, area.width);
    const int32_t rows = min32(wanted, max32(spare, area.height > 1 ? 1 : 0));
    draw_paragraph(rect_top(area, rows), ON_PAGE(COLOUR_ACCENT), comment, false);
    if (rows > 0 && rows < wanted) {
        draw_right_aligned(rect_row(area, rows - 1), 0, ON_PAGE(COLOUR_DIM), " ...");
    }
    draw_message(rect_skip_rows(area, rows), message_style(study->screen.warning), message);
}

/* Moves the board up against the title to make room for the row of moves. Returns the area below
 * the board. */
static Rect make_room(Layout *layout, Rect area) {
    if (layout->panel.width > 0 && layout->board.y > rect_bottom(layout->title)) {
        layout->board.y--;
        layout->squares.y--;
        layout->panel.y--;
    }
    const int32_t top = rect_bottom(layout->board);
    const Rect under = {layout->message.x, top, layout->message.width, rect_bottom(area) - top};
    layout->message = (Rect){0};
    return under.height > USUAL_TEXT_ROWS + 1 ? rect_skip_rows(under, 1) : under;
}

/* With no panel, the message starts by saying who leads, unless a mistake needs the room. */
static void describe_briefly(const Study *study, Text *out) {
    add_lead(study, out);
    if (out->length > 0) {
        text_char(out, '.');
    }
}

void study_draw(Screen *screen, Rect area) {
    Study *study = study_of(screen);
    Scene scene = scene_for(study);
    Text corner = {0};
    Text message = {0};
    Text words = {0};
    study->control.layout = scene_begin(&scene, area);
    layout_grow_message(&study->control.layout,
                        study_mistake_in_view(study) != NO_PLY ? USUAL_TEXT_ROWS : 0);
    study->click_target_count = 0;
    Rect under = make_room(&study->control.layout, area);
    describe_title_corner(study, &corner);
    scene.corner = corner.data;
    scene_draw(&scene, &study->control.layout);
    if (study->control.layout.panel.width > 0) {
        draw_panel(study, scene_draw_players(&scene, &study->control.layout, true));
    } else if (study_mistake_in_view(study) == NO_PLY && !study_hides_values(study)) {
        describe_briefly(study, &words);
    }
    if (under.height > 1) {
        draw_move_row(study, rect_row(under, 0));
        under = rect_skip_rows(under, 1);
    }
    compose_message(study, under, &message);
    text_sentence(&words, "%s", text_string(&message));
    draw_comment_and_message(study, under, text_string(&words));
    text_free(&corner);
    text_free(&message);
    text_free(&words);
}
