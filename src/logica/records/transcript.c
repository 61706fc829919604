/* Nothing in plain text marks where a game ends, so each line is given an owner. It is the first of
 * these that fits: a row of a board, a comment line, a position, a field, moves, or a remark. */
#include "transcript.h"

#include "fields.h"
#include "movetext.h"
#include "results.h"
#include "sides.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <ctype.h>
#include <string.h>

enum {
    REMARKS_LIMIT = 64 * 1024,
    MOST_SQUARES = SQUARE_COUNT - 2, /* that one game may have, with a slip or two */
};

void transcript_free(Transcript *text) {
    text_free(&text->remarks);
    text_free(&text->fields);
    text_free(&text->after_position);
}

static bool has_one_of(const char *line, const char *characters) {
    return line[0] != '\0' && strpbrk(line, characters) != NULL;
}

static bool is_stuck(const Transcript *text) {
    return text->builder->branch.is_stuck;
}

static bool is_under_way(const Transcript *text) {
    return text->game.has_begun && !text->game.has_ended && !builder_game_over(text->builder);
}

/* ---- Remarks and titles ---- */

static void warn_of_lost_remarks(Transcript *text) {
    if (text->lost_remarks) {
        builder_warn(text->builder,
                     _("text with no moves is longer than %d KiB, and is not all kept"),
                     REMARKS_LIMIT / 1024);
    }
    text->lost_remarks = false;
}

/* The first `length` bytes of the remarks turn out to be about the present game. */
static void keep_remarks(Transcript *text, size_t length) {
    if (length > 0) {
        warn_of_lost_remarks(text);
        builder_remark(text->builder, text->remarks.data, length);
        text_drop_front(&text->remarks, length);
    }
    text->game.after_gap = false;
    text->game.own_remarks = 0;
}

/* Gives the fields that were waiting to the present game. Returns whether there were any. */
static bool keep_fields(Transcript *text) {
    if (text->fields.length == 0) {
        return false;
    }
    char *rest = text->fields.data;
    Label label;
    for (const char *line; (line = next_field(&rest, '\n')) != NULL && label_scan(line, &label);) {
        label_apply(text->builder, label, line + strlen(line));
    }
    text_cut(&text->fields, 0);
    return true;
}

/* A word such as `Moves` is no title. */
static void keep_title(Builder *builder, const char *title) {
    if (field_named(title).kind == FIELD_MOVES) {
        return;
    }
    builder_tag(builder, builder->record->tags[TAG_EVENT].length > 0 ? TAG_COMMENT : TAG_EVENT,
                title);
}

/* The last remark above a game is its title, and any others are a comment on it. */
static void begin_game(Transcript *text) {
    Builder *builder = text->builder;
    warn_of_lost_remarks(text);
    const bool has_fields_above = keep_fields(text) || text->game.has_fields_above;
    char *titles = trim(text_string(&text->remarks));
    char *last = strrchr(titles, '\n');
    if (last != NULL) {
        *last = '\0';
        builder_tag(builder, TAG_COMMENT, titles);
    }
    keep_title(builder, last != NULL ? last + 1 : titles);
    text_cut(&text->remarks, 0);
    text->game =
        (TextGame){.has_begun = true, .has_fields_above = has_fields_above, .line = builder->line};
}

/* Remarks between a game and a blank line go to that game. Any others are left for the next one. */
static void end_game(Transcript *text) {
    text->builder->line = text->game.has_begun ? text->game.line : text->builder->line;
    keep_remarks(text, text->game.own_remarks);
    text->game = (TextGame){0};
}

static bool has_words(const char *line) {
    return has_letter(line) && !diagram_is_border(line);
}

static void add_remark(Transcript *text, const char *line) {
    TextGame *game = &text->game;
    if (line[0] == '\0') {
        keep_fields(text);
    }
    if (line[0] == '\0' && !game->after_gap) {
        game->after_gap = true;
        game->own_remarks = text->remarks.length;
    }
    if (!has_words(line)) {
        return;
    }
    if (text->remarks.length > REMARKS_LIMIT) {
        text_cut(&text->remarks, 0);
        text->lost_remarks = true;
        game->own_remarks = 0;
    }
    size_t length = strlen(line);
    while (line[length - 1] == ',' || line[length - 1] == ';') {
        length--; /* a spreadsheet's empty cells */
    }
    text_append(&text->remarks, line, length);
    text_char(&text->remarks, '\n');
    if (game->has_begun && !game->after_gap && result_scan_words(line, &(StatedResult){0})) {
        keep_remarks(text, text->remarks.length);
        game->has_ended = true;
    }
}

/* ---- Fields ---- */

/* Returns as transcript_read_line() does. */
static const char *read_field(Transcript *text, const char *line, const Label *label) {
    Builder *builder = text->builder;
    TextGame *game = &text->game;
    const Field field = label->field;
    const bool is_repeated = field.kind == FIELD_TAG && !field_is_notes(field) &&
                             builder->record->tags[field.tag].length > 0;
    if (game->has_begun && game->has_fields_above && (game->after_gap || is_repeated)) {
        return line;
    }
    const bool is_player = field.tag == TAG_BLACK || field.tag == TAG_WHITE;
    if (!game->has_begun && is_repeated && (is_player || game->after_gap)) {
        /* The fields so far, and the remarks after them, were of a game with no moves. */
        builder_begin(builder, builder->record);
        text_cut(&text->remarks, 0);
    }
    /* After a blank line they wait, for they are the next game's if its moves directly follow. */
    if (game->has_begun && game->after_gap && text->fields.length <= REMARKS_LIMIT) {
        text_printf(&text->fields, "%s\n", line);
        return NULL;
    }
    game->has_fields_above |= !game->has_begun;
    keep_fields(text);
    keep_remarks(text, game->has_begun ? text->remarks.length : 0);
    label_apply(builder, *label, line + strlen(line));
    return NULL;
}

/* What stands before the moves names the game, or says where it was found. */
static void keep_label(Builder *builder, const char *line, const char *moves) {
    Text copy = {0};
    Label label;
    while (moves > line && strchr(" \t:=,;|\"'([{-.", moves[-1]) != NULL) {
        moves--;
    }
    text_append(&copy, line, (size_t)(moves - line));
    char *link = strstr(copy.data, "://") != NULL ? strstr(copy.data, "http") : NULL;
    if (link != NULL) {
        link[strcspn(link, "?# ")] = '\0';
        builder_tag(builder, TAG_SITE, link);
    } else if (label_scan(copy.data, &label) && field_describes_game(label.field)) {
        label_apply(builder, label, copy.data + copy.length);
    } else if (has_words(copy.data)) {
        keep_title(builder, copy.data);
    }
    if (link == NULL && longest_run(copy.data) > 1) {
        movetext_warn_of_moves(builder, line);
    }
    text_free(&copy);
}

/* ---- Positions ---- */

static void apply_position(Transcript *text) {
    Builder *builder = text->builder;
    PositionText *position = &text->board.position;
    const int64_t line = builder->line;
    builder->line = text->game.line;
    text->game.lines_left_for_mover = 0;
    if (text->board.count > 0) {
        diagram_apply(&text->board, builder);
    } else {
        position->rest = text_string(&text->after_position);
        position_apply(position, builder);
        movetext_refuse_game(builder, position_read_rest(position, builder));
        /* Scored moves make a line of OBF complete. */
        text->game.has_ended =
            builder->record->game.count == 0 && strchr(position->rest, ';') != NULL;
    }
    builder->line = line;
}

/* Where the position does not give its side to move, the lines below may. */
static void begin_with_position(Transcript *text, int64_t line) {
    begin_game(text);
    text->game.line = line;
    text->game.lines_left_for_mover = 2;
    if (text->board.position.has_mover) {
        apply_position(text);
    }
}

static bool title_gives_mover(Transcript *text) {
    PositionText *position = &text->board.position;
    const Record *record = text->builder->record;
    position->has_mover = mover_find(record_tag(record, TAG_EVENT), &position->mover) ||
                          mover_find(record_tag(record, TAG_COMMENT), &position->mover);
    return position->has_mover;
}

/* The line that gives the side to move may go on with the game, as `Black to move: c1 b1` does. Any
 * other words on it are a comment. Returns those moves, or NULL. */
static const char *read_after_mover(Transcript *text, const char *line) {
    Side side;
    Run run;
    const char *rest = line + mover_scan(line, &side);
    const bool has_moves = run_find(rest, &run);
    if (has_moves && (run.is_first || run.unspaced)) {
        return rest;
    }
    if (has_words(rest)) {
        builder_comment(text->builder, line);
    }
    if (has_moves && run_playable(text->builder, &run, text->builder->branch.now) > 1) {
        movetext_warn_of_moves(text->builder, line);
    }
    return NULL;
}

/* A side alone on the line below comes first, and then the title, since a phrase below may be the
 * next problem's title. Returns what is left of the line to read, or NULL. */
static const char *seek_mover(Transcript *text, const char *line) {
    PositionText *position = &text->board.position;
    if (diagram_is_border(line)) {
        return NULL;
    }
    const size_t length = side_scan(line, &position->mover);
    const bool is_only_a_side = length > 0 && line[length + strspn(line + length, ",;.")] == '\0';
    const bool may_give_mover =
        !is_only_a_side && !title_gives_mover(text) && !position_find(line, &(PositionText){0});
    const bool gives_mover =
        is_only_a_side || (may_give_mover && mover_find(line, &position->mover));
    if (may_give_mover && !gives_mover && !has_square(line) &&
        --text->game.lines_left_for_mover > 0) {
        add_remark(text, line); /* such as the count of the discs */
        return NULL;
    }
    position->has_mover |= gives_mover;
    apply_position(text);
    return gives_mover ? read_after_mover(text, line) : line;
}

/* Rows become a game once a line shows that they have ended. False if they must wait for the
 * present game to be handed out. */
static bool end_rows(Transcript *text) {
    if (text->rows.count > 0 && diagram_finish(&text->rows)) {
        if (text->game.has_begun) {
            return false;
        }
        text->board = text->rows;
        begin_with_position(text, text->rows_line);
    }
    if (text->rows.count > 0) {
        text->rows = (Diagram){0};
    }
    return true;
}

/* ---- Moves ---- */

static int32_t playable_as_new(const Transcript *text, const Run *run) {
    return run_playable(text->builder, run, PLACE_START);
}

static int32_t playable_here(const Transcript *text, const Run *run) {
    return is_under_way(text) && !is_stuck(text)
               ? run_playable(text->builder, run, text->builder->branch.now)
               : 0;
}

/* One square is a move if it has a number or a side, or stands alone. After a label or before a
 * remark it must be in its place, for `Table: B2` and `C4 Cup` are no moves. */
static bool is_lone_move(const Transcript *text, const char *line, const Run *run) {
    const bool ends_line = run->next_word.kind == TOKEN_END;
    if (run->first.number > 0 || run->first.has_side || (run->is_first && ends_line)) {
        return true;
    }
    const bool is_in_list = is_under_way(text) && text->game.is_one_by_one;
    if (run->is_first) {
        return islower((unsigned char)*run->first.start)
                   ? is_under_way(text) || playable_as_new(text, run) > 0
                   : is_in_list && (islower((unsigned char)*run->next_word.start) ||
                                    playable_here(text, run) > 0);
    }
    return ends_line && run_has_label(run, line) && (is_in_list || playable_as_new(text, run) > 0);
}

/* Whether a run is meant as moves, and not merely named in a sentence or part of a code. */
static bool is_meant_as_moves(const Transcript *text, const char *line, const Run *run) {
    if (run->touches_letters) {
        const int32_t least = run->is_first ? 1 : run_has_label(run, line) ? 2 : CONVINCING_PLIES;
        return run->squares >= 2 * CONVINCING_PLIES || playable_as_new(text, run) >= least ||
               (run->is_first && playable_here(text, run) > 0);
    }
    if (run->squares == 0) {
        return is_under_way(text) && run->next_word.kind == TOKEN_END && strspn(line, "-") <= 4;
    }
    if (run->squares == 1) {
        return is_lone_move(text, line, run);
    }
    return run->is_first || run->first.number > 0 || run_has_label(run, line) ||
           run->squares >= (run->unspaced ? 3 : 5) || playable_as_new(text, run) > 1 ||
           playable_here(text, run) == run->squares;
}

/* The first run that is meant as moves. One that fits nowhere gives way to a game after it, since
 * it may be an id. `mentions_squares` is set if some moves are passed over as mere text. */
static bool find_moves(const Transcript *text, const char *line, Run *run, bool *mentions_squares) {
    bool found = (has_square(line) || (is_under_way(text) && has_one_of(line, "-pP"))) &&
                 run_find(line, run);
    while (found && !is_meant_as_moves(text, line, run)) {
        *mentions_squares |= !run->touches_letters &&
                             (run->squares > 1 || (run->is_first && playable_here(text, run) > 0));
        found = run_next(run);
    }
    if (!found || run->next_word.kind == TOKEN_END || playable_as_new(text, run) > 1 ||
        playable_here(text, run) > 0) {
        return found;
    }
    for (Run later = *run; run_next(&later);) {
        if (playable_as_new(text, &later) >= min32(CONVINCING_PLIES, max32(later.squares, 3))) {
            *run = later;
            break;
        }
    }
    return true;
}

/* After a slip, nothing can be tried. Moves are the game's own unless they look like a beginning.
 */
static bool continues_stuck_game(const Transcript *text, const Run *run) {
    const Board board = text->builder->record->game.now.board;
    const int32_t as_new = playable_as_new(text, run);
    return as_new == 0 || (as_new == 1 && token_is_square(run->first) &&
                           squares_have(board_empty(board), run->first.written.square));
}

/* Moves that fit neither this game nor a new one go where they get further, and are refused there.
 */
static bool continues_game(const Transcript *text, const Run *run) {
    const TextGame *game = &text->game;
    if (!is_under_way(text) || game->squares + run->squares > MOST_SQUARES) {
        return false;
    }
    const bool is_list_item = game->is_one_by_one && run->squares == 1;
    if (is_stuck(text)) {
        return (run->is_first || is_list_item) && run->first.number != 1 &&
               continues_stuck_game(text, run);
    }
    const int32_t as_new = playable_as_new(text, run);
    const int32_t here = playable_here(text, run);
    const bool opens_game = as_new == run->squares && as_new > 0;
    if (here == run->squares) {
        const bool is_named = !run->is_first || game->ended_in_words;
        const bool restarts = run->first.number == 1 && game->squares > 1;
        return !opens_game || (!restarts && (is_list_item || !is_named));
    }
    return (run->is_first || is_list_item) && !opens_game && as_new <= here &&
           run_playable(text->builder, run, PLACE_MIRRORED_START) < CONVINCING_PLIES;
}

/* `c5 was better` and `then c3 d3`, where those are the next moves. */
static bool may_be_remark(const Transcript *text, const char *line, const Run *run) {
    if (run->first.number > 0 || run->first.has_side || is_stuck(text)) {
        return false;
    }
    if (!run->is_first) {
        return !run_has_label(run, line);
    }
    Place place = text->builder->branch.now;
    return run->squares == 1 && !run->touches_letters && !text->game.is_one_by_one &&
           run->next_word.kind == TOKEN_WORD && islower((unsigned char)*run->next_word.start) &&
           builder_try(text->builder, &place, run->first.written) &&
           board_legal(place.position.board) != 0 &&
           !result_scan_words(run->next_word.start, &(StatedResult){0});
}

static const char *play(Transcript *text, const char *line, const Run *run) {
    TextGame *game = &text->game;
    game->line = text->builder->line;
    game->squares += run->squares;
    game->is_one_by_one = run->squares == 0 ? game->is_one_by_one : run->squares == 1;
    game->names_sides = run->first.has_side;
    game->ended_in_words = run->next_word.kind == TOKEN_WORD && run->first.number == 0;
    keep_fields(text);
    keep_remarks(text, text->remarks.length);
    return movetext_read(text->builder, run->is_first ? line : run->first.start);
}

static const char *read_moves(Transcript *text, const char *line, const Run *run) {
    Builder *builder = text->builder;
    if (!text->game.has_begun) {
        begin_game(text);
        text->game.is_labelled = !run->is_first;
        keep_label(builder, line, run->is_first ? line : run->first.start);
        return play(text, line, run);
    }
    if (!continues_game(text, run)) {
        return line;
    }
    if (may_be_remark(text, line, run)) {
        builder_slip(
            builder,
            _("'%s' may be a move or a remark; give the move its number, or put the remark "
              "in brackets"),
            excerpt(line).text);
    } else if (run->squares >= CONVINCING_PLIES && playable_as_new(text, run) == run->squares) {
        builder_warn(builder, _("'%s' is taken as more of the game above, but could be a new one"),
                     excerpt(line).text);
    }
    return play(text, line, run);
}

/* Whether a `Label: text` line with moves in it is a game, or more of one, rather than a field. */
static bool label_heads_moves(const Transcript *text, const Label *label, const Run *run) {
    const TextGame *game = &text->game;
    const bool expects_game = game->has_begun ? game->is_labelled : !game->has_fields_above;
    if (run->first.has_side && run->is_first) {
        const Side mover =
            is_under_way(text) ? text->builder->branch.now.position.side : SIDE_BLACK;
        return game->names_sides || (run->first.side == mover &&
                                     playable_here(text, run) + playable_as_new(text, run) > 0);
    }
    if (field_is_notes(label->field) && game->has_begun) {
        return false;
    }
    if (run->squares > LONGEST_OPENING) {
        return true;
    }
    if (label->field.kind == FIELD_OPENING) {
        return expects_game;
    }
    if (field_describes_game(label->field)) {
        return (expects_game || !game->has_begun) && !field_is_notes(label->field) &&
               run->squares >= CONVINCING_PLIES;
    }
    return label->field.kind != FIELD_UNKNOWN || !game->has_begun || game->is_labelled ||
           playable_as_new(text, run) > 1 || prefix_length(label->text, "black ") > 0 ||
           prefix_length(label->text, "white ") > 0;
}

/* A line of a game under way that a slip has spoilt. It has the next move's number, or it has
 * something like a square and no real word. */
static bool find_slip(const Transcript *text, const char *line, Token *slip) {
    Lexer lexer = {.at = line};
    bool has_move = false;
    slip->kind = TOKEN_END;
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        const bool is_bad = token.kind == TOKEN_BAD_SQUARE;
        if (slip->kind == TOKEN_END && (token.kind == TOKEN_WORD || is_bad)) {
            *slip = token;
            if ((is_bad || islower((unsigned char)*token.start)) && token.number > 0 &&
                movetext_expects_number(text->builder, token.number)) {
                return true;
            }
        }
        if (token.kind == TOKEN_WORD && token_length(token) > 2 &&
            !isdigit((unsigned char)token.start[2])) {
            return false;
        }
        has_move |= token_is_square(token) ||
                    (is_bad && (text->game.is_one_by_one || islower((unsigned char)*token.start)));
    }
    return has_move && slip->kind != TOKEN_END;
}

/* `1 3-3 unfinished f5d6`, as --replay prints it. Returns where the moves start, or NULL. */
static const char *after_replay_status(const char *line) {
    const char *status =
        isdigit((unsigned char)line[0]) ? line + strspn(line, "0123456789- \t") : line;
    const size_t length = prefix_length(status, "finished") + prefix_length(status, "unfinished");
    return length > 0 && memchr(line, '-', (size_t)(status - line)) != NULL ? status + length
                                                                            : NULL;
}

/* A fence of Markdown is one too. `#2` and `#othello` are labels, and a position may have `#` for
 * Black. */
static bool is_comment_line(const char *line) {
    if (line[0] != '#') {
        return line[0] == '%' || (prefix_length(line, "```") > 0 && !has_square(line));
    }
    PositionText position;
    return (!isalnum((unsigned char)line[1]) || written_scan(line + 1, &(Written){0}) > 0) &&
           !(position_find(line, &position) && position.start == line &&
             position.cells == SQUARE_COUNT);
}

static const char *read_words_and_moves(Transcript *text, const char *line) {
    Builder *builder = text->builder;
    Run run;
    Label label;
    Token slip;
    bool mentions_squares = false;
    const bool has_moves = find_moves(text, line, &run, &mentions_squares);
    if (label_scan(line, &label) &&
        (has_moves ? !label_heads_moves(text, &label, &run) : field_describes_game(label.field))) {
        const char *next_game = read_field(text, line, &label);
        if (next_game == NULL && has_moves && !field_describes_game(label.field)) {
            movetext_warn_of_moves(builder, line);
        }
        return next_game;
    }
    if (is_under_way(text) && has_one_of(line, DIGITS) &&
        !(has_moves && (run.is_first || playable_as_new(text, &run) > 1)) &&
        find_slip(text, line, &slip)) {
        builder_refuse_word(builder, slip.start, token_length(slip));
        builder_keep(builder, line, strlen(line));
        return NULL;
    }
    if (has_moves) {
        return read_moves(text, line, &run);
    }
    if (mentions_squares) {
        movetext_warn_of_moves(builder, line);
    }
    add_remark(text, line);
    return NULL;
}

static const char *read_line(Transcript *text, const char *line) {
    if (diagram_add(&text->rows, line)) {
        text->rows_line = text->rows.count == 1 && text->rows.borders == 0 ? text->builder->line
                                                                           : text->rows_line;
        return NULL;
    }
    const bool had_rows = text->rows.count > 0;
    if (!end_rows(text)) {
        return line;
    }
    if (had_rows) {
        return read_line(text, line); /* it may start another board */
    }
    if (is_comment_line(line) ||
        (text->game.lines_left_for_mover > 0 && (line = seek_mover(text, line)) == NULL)) {
        return NULL;
    }
    PositionText position;
    const char *replayed = after_replay_status(line);
    if (replayed == NULL && !position_find(line, &position)) {
        return read_words_and_moves(text, line);
    }
    if (text->game.has_begun) {
        return line;
    }
    if (replayed != NULL) {
        begin_game(text);
        /* --replay does not wrap, but a finished game shows by itself whether more is to come. */
        text->game.has_ended = strstr(line, "unfinished") != NULL;
        return movetext_read(text->builder, replayed);
    }
    text->board = (Diagram){.position = position};
    text_cut(&text->after_position, 0);
    text_add(&text->after_position, position.rest);
    begin_with_position(text, text->builder->line);
    keep_label(text->builder, line, position.start);
    return NULL;
}

static void finish_position(Transcript *text) {
    if (text->game.lines_left_for_mover > 0) {
        title_gives_mover(text);
        apply_position(text);
    }
}

const char *transcript_read_line(Transcript *text, const char *line) {
    const char *next_game = read_line(text, line);
    if (next_game != NULL) {
        finish_position(text);
        end_game(text);
    }
    return next_game;
}

bool transcript_end(Transcript *text) {
    const bool is_last_game = end_rows(text);
    const bool has_game = text->game.has_begun;
    finish_position(text);
    if (is_last_game) {
        /* The other formats have tags of their own, so what stands above one is no title. */
        keep_fields(text);
        keep_remarks(text, has_game ? text->remarks.length : 0);
        text_cut(&text->remarks, 0);
        text->lost_remarks = false;
    }
    end_game(text);
    return has_game;
}

/* ---- Wrapped lines ---- */

/* Whether `line` ends in moves before `tail`, or has only a move's number there. */
static bool ends_in_moves(const char *line, const char *tail) {
    char start[128] = "";
    const size_t length = (size_t)min64(tail - line, sizeof start - 1);
    memcpy(start, tail - length, length);
    bool is_in_moves = start[strspn(start, "0123456789.) ")] == '\0';
    Lexer lexer = {.at = start};
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        is_in_moves = token.kind != TOKEN_WORD && (is_in_moves || token_is_square(token));
    }
    return is_in_moves;
}

bool transcript_may_wrap(const Text *line, char next) {
    if (line->length == 0) {
        return false;
    }
    const char *last = line->data + line->length - 1;
    return isdigit((unsigned char)*last) ? ascii_lower(next) == 'x'
           : *last == '-'                ? line->length == 1 || last[-1] != '-'
                                         : isalpha((unsigned char)*last) != 0;
}

bool transcript_is_wrapped(const Text *line, const char *next) {
    enum { LONGEST_MOVE = sizeof "d3xd4" - 1 };
    /* The number in `5. d6` is not a square's row. */
    if (next[0] == '\0' || strchr("12345678abcdefghpsx-", ascii_lower(next[0])) == NULL ||
        next[1] == '.' || is_comment_line(line->data)) {
        return false;
    }
    for (size_t length = 1; length < LONGEST_MOVE && length <= line->length; length++) {
        const char *tail = line->data + line->length - length;
        char joined[2 * LONGEST_MOVE] = "";
        memcpy(joined, tail, length);
        memcpy(joined + length, next, strnlen(next, LONGEST_MOVE - 1));
        if (written_scan(joined, &(Written){0}) > length && ends_in_moves(line->data, tail)) {
            return true;
        }
    }
    return false;
}
