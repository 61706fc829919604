#include "panel.h"

#include "graph.h"
#include "logica/play/scene.h"
#include "logica/rules/notation.h"
#include "logica/study/review_words.h"
#include "words.h"

enum {
    LEAST_GRAPH_ROWS = 6,
    MOST_GRAPH_ROWS = 12,
    LEAST_TABLE_ROWS = 4, /* with its heading */
    MOST_PLAYED_ROWS = 9,
    HEIGHT_FOR_GAPS = 20,
    MOVE_WIDTH = 6,
    GAMES_WIDTH = 8,
    PERCENT_WIDTH = 5,
    RESULT_WIDTH = 14
};

static void draw_lead(const Study *study, Rect row) {
    Text lead = {0};
    Text certainty = {0};
    name_lead(study, &lead);
    name_certainty(study, &certainty);
    const int32_t used =
        canvas_text(row.x, row.y, row.width, BOLD_ON_PAGE(INK_TEXT), text_string(&lead));
    if (used + 1 + canvas_measure(text_string(&certainty)) <= row.width) {
        draw_at_right(row, used, ON_PAGE(study->analysing.is_running ? INK_ACCENT : INK_DIM),
                      certainty.data);
    }
    text_free(&lead);
    text_free(&certainty);
}

/* The row of the analysis for the move under the white square, or else the best. */
static int32_t row_in_view(const Study *study) {
    const Answer *answer = &study->analysing.analysis.answer;
    const Cursor cursor = study->cursor;
    for (int32_t i = 0; i < answer->count && (study->is_trying || cursor_is_choosing(cursor));
         i++) {
        const Move move = answer->moves[i].move;
        if (move.square == cursor.square &&
            (!cursor_is_choosing(cursor) || move.line == cursor.line)) {
            return i;
        }
    }
    return 0;
}

static void draw_line(Study *study, Rect area) {
    const Analysis *analysis = &study->analysing.analysis;
    if (analysis->answer.count == 0) {
        return;
    }
    const int32_t row = row_in_view(study);
    const Board board = study_position(study).board;
    const ScoredMove *move = &analysis->answer.moves[row];
    Text text = {0};
    if (row == 0) {
        text_add(&text, C_("line", "Best"));
    } else {
        text_printf(&text, "%+d", score_armies(move->score));
    }
    area =
        rect_after(area, canvas_text(area.x, area.y, area.width, ON_PAGE(INK_DIM), text.data) + 1);
    text_cut(&text, 0);
    describe_line(board, &analysis->lines[row], LONGEST_VARIATION, &text);
    draw_paragraph(area, ON_PAGE(INK_TEXT), text_string(&text), false);
    study_add_link(study, (ClickTarget){.area = area, .move = move_text(board, move->move)});
    text_free(&text);
}

static void draw_played_move(Study *study, Rect row, const PlayedMove *played) {
    const MoveText move = move_text(study_position(study).board, played->move);
    const int32_t decided = played->wins + played->draws + played->losses;
    const Rect result = rect_after(row, row.width - RESULT_WIDTH);
    canvas_text(row.x, row.y, MOVE_WIDTH, ON_PAGE(INK_TEXT), move.text);
    draw_format(result.x - GAMES_WIDTH - 1, row.y, GAMES_WIDTH, ON_PAGE(INK_TEXT), "%*d",
                GAMES_WIDTH, played->games);
    if (decided > 0) {
        const int32_t percent = percent_of(played->wins, decided);
        draw_meter((Rect){result.x + 1, row.y, result.width - PERCENT_WIDTH - 1, 1}, percent);
        draw_format(rect_right(row) - PERCENT_WIDTH, row.y, PERCENT_WIDTH, ON_PAGE(INK_TEXT),
                    "%4d%%", percent);
    }
    study_add_link(study, (ClickTarget){.area = row, .move = move});
}

/* Returns the rows that it took. */
static int32_t draw_played(Study *study, Rect area) {
    const Explored *explored = &study->explored;
    const int32_t rows = min32(explored->count, min32(area.height, MOST_PLAYED_ROWS) - 1);
    const Rect before_result = {area.x, area.y, area.width - RESULT_WIDTH - 1, 1};
    Text heading = {0};
    text_printf(&heading, _("%s wins"), side_name(study_position(study).side));
    draw_at_right(area, 0, ON_PAGE(INK_DIM), heading.data);
    draw_at_right(before_result, 0, ON_PAGE(INK_DIM), _("games"));
    if (canvas_measure(_("Played here")) + canvas_measure(_("games")) < before_result.width) {
        canvas_text(area.x, area.y, area.width, ON_PAGE(INK_DIM), _("Played here"));
    }
    for (int32_t i = 0; i < rows; i++) {
        draw_played_move(study, rect_row(area, 1 + i), &explored->moves[i]);
    }
    text_free(&heading);
    return 1 + rows;
}

static void draw_mistake(Study *study, Rect row, int32_t ply) {
    const Ply *played = &study_line(study)->plies[ply];
    const Verdict *verdict = study_verdict(study, ply);
    const Rect words = rect_after(row, ARMY_WIDTH + 1);
    draw_army(row.x, row.y, played->before.side);
    draw_format(words.x, words.y, words.width,
                ON_PAGE(study_mistake_in_view(study) == ply ? INK_ACCENT : INK_TEXT),
                verdict_is_exact(verdict) ? _("%2d %s -%d, better %s")
                                          : _("%2d %s -%d~, better %s"),
                ply + 1, ply_text(played).text, verdict_cost(verdict),
                move_text(played->before.board, verdict_best_move(verdict)).text);
    study_add_link(study, (ClickTarget){.area = row, .spot = study_spot_at(study, ply)});
}

static void draw_worst(Study *study, Rect area) {
    const Review *review = &study->review;
    int32_t plies[MAX_PLIES];
    const int32_t count =
        review_worst(review, EITHER_SIDE, plies, min32(area.height - 1, MAX_PLIES));
    if (!review_is_done(review)) {
        draw_format(area.x, area.y, area.width, ON_PAGE(INK_ACCENT), _("Reviewing: %d%%"),
                    percent_of(review_progress(review), review->game.count));
    } else if (review->game.count > 0) {
        canvas_text(area.x, area.y, area.width, ON_PAGE(INK_DIM),
                    count > 0 ? _("Worst moves") : _("No mistakes in this line"));
    }
    for (int32_t i = 0; i < count; i++) {
        draw_mistake(study, rect_row(area, 1 + i), plies[i]);
    }
}

static void draw_tables(Study *study, Rect area) {
    if (study->explored.count > 0) {
        area = rect_below(area, draw_played(study, area));
        area = rect_below(area, area.height > LEAST_TABLE_ROWS ? 1 : 0);
    }
    if (area.height >= 2) {
        draw_worst(study, area);
    }
}

void panel_draw(Study *study, Rect area) {
    const int32_t gap = area.height >= HEIGHT_FOR_GAPS ? 1 : 0;
    const int32_t line_rows = 1 + gap;
    draw_lead(study, rect_row(area, 1));
    area = rect_below(area, 2);
    draw_line(study, rect_top(area, line_rows));
    area = rect_below(area, line_rows + 1);
    const int32_t halves = (area.height - LEAST_TABLE_ROWS) / 4;
    const int32_t graph_rows = clamp32(2 * halves, LEAST_GRAPH_ROWS, MOST_GRAPH_ROWS) + 1;
    graph_draw(study, rect_top(area, graph_rows));
    draw_tables(study, rect_below(area, graph_rows + gap));
}
