/* Reads plain text, a line at a time. docs/records.md has the grammar.
 *
 * Nothing in plain text marks where a game ends, so each line is classified and then given to the
 * current game or to the next. A line is the first of these that fits: a row of a diagram, a
 * comment, a position, a field, moves, or a remark. */
#include "formats.h"

#include "base/i18n.h"
#include "base/unicode.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    REMARKS_LIMIT = 64 * 1024,
    MAX_SQUARES = SQUARE_COUNT - 2, /* in one game, allowing for a slip or two */
};

/* How the current game is written, which helps to classify the lines that follow. */
typedef struct {
    bool has_begun;
    bool has_ended;         /* its form, or a line with its result, shows that it is complete */
    bool is_labelled;       /* words came before its first moves */
    bool one_move_per_line; /* its latest line had one move, as in a list or a chat */
    bool names_sides;       /* its moves are written as `Black: f5` */
    bool ended_in_words;    /* its latest moves had no numbers, and a name or a remark after them */
    bool has_fields_above;  /* if so, the fields below it may belong to the next game */
    bool after_blank_line;  /* a blank line has come since its latest line */
    int32_t squares;        /* how many have been written, playable or not */
    int32_t lines_left_for_mover; /* how many lines of words may still give the side to move */
    size_t own_remarks_length;    /* the length of the remarks that came before the blank line */
    int64_t line;                 /* the line of its position, or of its latest moves */
} TextGame;

struct TranscriptParser {
    Builder *builder;
    TextGame game;
    Text remarks;        /* lines with no moves: comments on this game, or the title of the next */
    Text fields;         /* `Label: value` lines that may belong to this game or to the next */
    bool lost_remarks;   /* some remarks were dropped, because of REMARKS_LIMIT */
    Diagram rows;        /* the rows that are being gathered */
    int64_t rows_line;   /* the line of the first of those rows */
    Diagram board;       /* the game's start, which has no rows if it was given on one line */
    Text after_position; /* the rest of the line that gave the start */
};

TranscriptParser *transcript_create(Builder *builder) {
    TranscriptParser *parser = allocate(1, sizeof *parser);
    parser->builder = builder;
    return parser;
}

void transcript_destroy(TranscriptParser *parser) {
    text_free(&parser->remarks);
    text_free(&parser->fields);
    text_free(&parser->after_position);
    free(parser);
}

static bool has_one_of(const char *line, const char *characters) {
    return line[0] != '\0' && strpbrk(line, characters) != NULL;
}

static bool is_stuck(const TranscriptParser *parser) {
    return parser->builder->branch.is_stuck;
}

static bool is_in_progress(const TranscriptParser *parser) {
    return parser->game.has_begun && !parser->game.has_ended && !builder_game_over(parser->builder);
}

/* ---- Remarks and titles ---- */

static void warn_of_lost_remarks(TranscriptParser *parser) {
    if (parser->lost_remarks) {
        builder_warn(parser->builder,
                     _("text with no moves is longer than %d KiB, and is not all kept"),
                     REMARKS_LIMIT / 1024);
    }
    parser->lost_remarks = false;
}

/* Makes the first `length` bytes of the waiting remarks a comment on the current game. */
static void attach_remarks(TranscriptParser *parser, size_t length) {
    if (length > 0) {
        warn_of_lost_remarks(parser);
        builder_remark(parser->builder, parser->remarks.data, length);
        text_drop_front(&parser->remarks, length);
    }
    parser->game.after_blank_line = false;
    parser->game.own_remarks_length = 0;
}

/* Applies the waiting fields to the current game. Returns whether there were any. */
static bool attach_fields(TranscriptParser *parser) {
    if (parser->fields.length == 0) {
        return false;
    }
    char *rest = parser->fields.data;
    Label label;
    for (const char *line; (line = next_field(&rest, '\n')) != NULL && label_scan(line, &label);) {
        label_apply(parser->builder, label, line + strlen(line));
    }
    text_truncate(&parser->fields, 0);
    return true;
}

/* The title becomes the event, or a comment if the game has one. A word such as `Moves` is not a
 * title. */
static void attach_title(Builder *builder, const char *title) {
    if (field_named(title).kind == FIELD_MOVES) {
        return;
    }
    builder_tag(builder, builder->record->tags[TAG_EVENT].length > 0 ? TAG_COMMENT : TAG_EVENT,
                title);
}

/* The last remark above a game is its title, and any others are a comment on it. */
static void begin_game(TranscriptParser *parser) {
    Builder *builder = parser->builder;
    warn_of_lost_remarks(parser);
    const bool has_fields_above = attach_fields(parser) || parser->game.has_fields_above;
    char *titles = trim(text_string(&parser->remarks));
    char *last = strrchr(titles, '\n');
    if (last != NULL) {
        *last = '\0';
        builder_tag(builder, TAG_COMMENT, titles);
    }
    attach_title(builder, last != NULL ? last + 1 : titles);
    text_truncate(&parser->remarks, 0);
    parser->game =
        (TextGame){.has_begun = true, .has_fields_above = has_fields_above, .line = builder->line};
}

/* The remarks between a game and a blank line belong to that game. Later ones are left for the next
 * game. */
static void end_game(TranscriptParser *parser) {
    parser->builder->line = parser->game.has_begun ? parser->game.line : parser->builder->line;
    attach_remarks(parser, parser->game.own_remarks_length);
    parser->game = (TextGame){0};
}

static bool has_words(const char *line) {
    return has_letter(line) && !diagram_is_border(line);
}

static void add_remark(TranscriptParser *parser, const char *line) {
    TextGame *game = &parser->game;
    if (line[0] == '\0') {
        attach_fields(parser);
    }
    if (line[0] == '\0' && !game->after_blank_line) {
        game->after_blank_line = true;
        game->own_remarks_length = parser->remarks.length;
    }
    if (!has_words(line)) {
        return;
    }
    if (parser->remarks.length > REMARKS_LIMIT) {
        text_truncate(&parser->remarks, 0);
        parser->lost_remarks = true;
        game->own_remarks_length = 0;
    }
    size_t length = strlen(line);
    while (line[length - 1] == ',' || line[length - 1] == ';') {
        length--; /* a spreadsheet's empty cells */
    }
    text_append(&parser->remarks, line, length);
    text_char(&parser->remarks, '\n');
    if (game->has_begun && !game->after_blank_line &&
        result_find_forfeit(line, &(StatedResult){0})) {
        attach_remarks(parser, parser->remarks.length);
        game->has_ended = true;
    }
}

/* ---- Fields ---- */

/* Returns `line` if the field belongs to the next game, and otherwise NULL. */
static const char *read_field(TranscriptParser *parser, const char *line, const Label *label) {
    Builder *builder = parser->builder;
    TextGame *game = &parser->game;
    const Field field = label->field;
    const bool is_repeated = field.kind == FIELD_TAG && !field_is_notes(field) &&
                             builder->record->tags[field.tag].length > 0;
    if (game->has_begun && game->has_fields_above && (game->after_blank_line || is_repeated)) {
        return line;
    }
    const bool is_player = field.tag == TAG_BLACK || field.tag == TAG_WHITE;
    if (!game->has_begun && is_repeated && (is_player || game->after_blank_line)) {
        /* The fields so far, and the remarks after them, belonged to a game with no moves. */
        builder_begin(builder, builder->record);
        text_truncate(&parser->remarks, 0);
    }
    /* Fields after a blank line must wait. They belong to the next game if its moves directly
     * follow them. */
    if (game->has_begun && game->after_blank_line && parser->fields.length <= REMARKS_LIMIT) {
        text_printf(&parser->fields, "%s\n", line);
        return NULL;
    }
    game->has_fields_above |= !game->has_begun;
    attach_fields(parser);
    attach_remarks(parser, game->has_begun ? parser->remarks.length : 0);
    label_apply(builder, *label, line + strlen(line));
    return NULL;
}

/* The text before the moves names the game, or is a link to where it came from. */
static void attach_label(Builder *builder, const char *line, const char *moves) {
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
        attach_title(builder, copy.data);
    }
    if (link == NULL && longest_run(copy.data) > 1) {
        movetext_warn_of_moves(builder, line);
    }
    text_free(&copy);
}

/* ---- Positions ---- */

static void apply_position(TranscriptParser *parser) {
    Builder *builder = parser->builder;
    PositionText *position = &parser->board.position;
    const int64_t line = builder->line;
    builder->line = parser->game.line;
    parser->game.lines_left_for_mover = 0;
    if (parser->board.count > 0) {
        diagram_apply(&parser->board, builder);
    } else {
        position->rest = text_string(&parser->after_position);
        position_apply(position, builder);
        position_read_rest(position, builder);
        /* A line of OBF with scored moves is complete, so no later line continues it. */
        parser->game.has_ended =
            builder->record->game.count == 0 && strchr(position->rest, ';') != NULL;
    }
    builder->line = line;
}

/* If the position does not give its side to move, the next two lines of words may. */
static void begin_with_position(TranscriptParser *parser, int64_t line) {
    begin_game(parser);
    parser->game.line = line;
    parser->game.lines_left_for_mover = 2;
    if (parser->board.position.has_mover) {
        apply_position(parser);
    }
}

static bool title_gives_mover(TranscriptParser *parser) {
    PositionText *position = &parser->board.position;
    const Record *record = parser->builder->record;
    position->has_mover = mover_find(record_tag(record, TAG_EVENT), &position->mover) ||
                          mover_find(record_tag(record, TAG_COMMENT), &position->mover);
    return position->has_mover;
}

/* The line that gives the side to move may go on with moves, as in `Black to move: c1 b1`. Returns
 * those moves, or NULL. Any other words on the line become a comment. */
static const char *read_after_mover(TranscriptParser *parser, const char *line) {
    Side side;
    MoveRun run;
    const char *rest = line + mover_scan(line, &side);
    const bool has_moves = run_find(rest, &run);
    if (has_moves && (run.starts_text || run.unspaced)) {
        return rest;
    }
    if (has_words(rest)) {
        builder_comment(parser->builder, line);
    }
    if (has_moves && run_playable(parser->builder, &run, parser->builder->branch.now) > 1) {
        movetext_warn_of_moves(parser->builder, line);
    }
    return NULL;
}

/* Looks for the side to move on a line below a position. A side alone on that line is trusted
 * first. The title comes next, since a phrase below may be the title of the next problem. Returns
 * what is left of the line to read, or NULL. */
static const char *look_for_mover(TranscriptParser *parser, const char *line) {
    PositionText *position = &parser->board.position;
    if (diagram_is_border(line)) {
        return NULL;
    }
    const size_t length = side_scan(line, &position->mover);
    const bool is_only_a_side = length > 0 && line[length + strspn(line + length, ",;.")] == '\0';
    const bool may_give_mover =
        !is_only_a_side && !title_gives_mover(parser) && !position_find(line, &(PositionText){0});
    const bool gives_mover =
        is_only_a_side || (may_give_mover && mover_find(line, &position->mover));
    if (may_give_mover && !gives_mover && !has_square(line) &&
        --parser->game.lines_left_for_mover > 0) {
        add_remark(parser, line); /* such as the count of the discs */
        return NULL;
    }
    position->has_mover |= gives_mover;
    apply_position(parser);
    return gives_mover ? read_after_mover(parser, line) : line;
}

/* Starts a game from the gathered rows, if they make a board. Returns false if they must wait until
 * the current game has been returned. */
static bool end_rows(TranscriptParser *parser) {
    if (parser->rows.count > 0 && diagram_finish(&parser->rows)) {
        if (parser->game.has_begun) {
            return false;
        }
        parser->board = parser->rows;
        begin_with_position(parser, parser->rows_line);
    }
    if (parser->rows.count > 0) {
        parser->rows = (Diagram){0};
    }
    return true;
}

/* ---- Moves ---- */

/* Counts the run's moves that can be played from the usual start. */
static int32_t playable_as_new(const TranscriptParser *parser, const MoveRun *run) {
    return run_playable(parser->builder, run, CURSOR_START);
}

/* Counts the run's moves that can be played at the end of the current game. */
static int32_t playable_here(const TranscriptParser *parser, const MoveRun *run) {
    return is_in_progress(parser) && !is_stuck(parser)
               ? run_playable(parser->builder, run, parser->builder->branch.now)
               : 0;
}

/* A single square is a move if it has a number or a side, or stands alone. After a label or before
 * a remark it must also fit the game, since `Table: B2` and `C4 Cup` are not moves. */
static bool is_lone_move(const TranscriptParser *parser, const char *line, const MoveRun *run) {
    const bool ends_line = run->next_word.kind == TOKEN_END;
    if (run->first.number > 0 || run->first.has_side || (run->starts_text && ends_line)) {
        return true;
    }
    const bool is_in_list = is_in_progress(parser) && parser->game.one_move_per_line;
    if (run->starts_text) {
        return islower((unsigned char)*run->first.start)
                   ? is_in_progress(parser) || playable_as_new(parser, run) > 0
                   : is_in_list && (islower((unsigned char)*run->next_word.start) ||
                                    playable_here(parser, run) > 0);
    }
    return ends_line && run_has_label(run, line) &&
           (is_in_list || playable_as_new(parser, run) > 0);
}

/* Whether a run is meant as moves, and not merely named in a sentence or part of a code. */
static bool is_meant_as_moves(const TranscriptParser *parser, const char *line,
                              const MoveRun *run) {
    if (run->touches_letters) {
        const int32_t needed = run->starts_text           ? 1
                               : run_has_label(run, line) ? 2
                                                          : CONVINCING_PLIES;
        return run->squares >= 2 * CONVINCING_PLIES || playable_as_new(parser, run) >= needed ||
               (run->starts_text && playable_here(parser, run) > 0);
    }
    if (run->squares == 0) {
        return is_in_progress(parser) && run->next_word.kind == TOKEN_END && strspn(line, "-") <= 4;
    }
    if (run->squares == 1) {
        return is_lone_move(parser, line, run);
    }
    return run->starts_text || run->first.number > 0 || run_has_label(run, line) ||
           run->squares >= (run->unspaced ? 3 : 5) || playable_as_new(parser, run) > 1 ||
           playable_here(parser, run) == run->squares;
}

/* Finds the first run that is meant as moves. A run that cannot be played anywhere may be an id, so
 * a real game after it is preferred. `mentions_squares` is set if any moves were skipped as mere
 * text. */
static bool find_moves(const TranscriptParser *parser, const char *line, MoveRun *run,
                       bool *mentions_squares) {
    bool found = (has_square(line) || (is_in_progress(parser) && has_one_of(line, "-pP"))) &&
                 run_find(line, run);
    while (found && !is_meant_as_moves(parser, line, run)) {
        *mentions_squares |=
            !run->touches_letters &&
            (run->squares > 1 || (run->starts_text && playable_here(parser, run) > 0));
        found = run_next(run);
    }
    if (!found || run->next_word.kind == TOKEN_END || playable_as_new(parser, run) > 1 ||
        playable_here(parser, run) > 0) {
        return found;
    }
    for (MoveRun later = *run; run_next(&later);) {
        if (playable_as_new(parser, &later) >= min32(CONVINCING_PLIES, max32(later.squares, 3))) {
            *run = later;
            break;
        }
    }
    return true;
}

/* After a slip, moves cannot be tried in the game. They are taken to continue it unless they look
 * like the start of a new game. */
static bool continues_stuck_game(const TranscriptParser *parser, const MoveRun *run) {
    const Board board = parser->builder->record->game.now.board;
    const int32_t as_new = playable_as_new(parser, run);
    return as_new == 0 || (as_new == 1 && token_is_square(run->first) &&
                           squares_contain(board_empty(board), run->first.parsed.square));
}

/* Whether a run continues the current game. Moves that fit neither this game nor a new one go to
 * the game in which more of them are legal, and are reported there. */
static bool continues_game(const TranscriptParser *parser, const MoveRun *run) {
    const TextGame *game = &parser->game;
    if (!is_in_progress(parser) || game->squares + run->squares > MAX_SQUARES) {
        return false;
    }
    const bool is_list_item = game->one_move_per_line && run->squares == 1;
    if (is_stuck(parser)) {
        return (run->starts_text || is_list_item) && run->first.number != 1 &&
               continues_stuck_game(parser, run);
    }
    const int32_t as_new = playable_as_new(parser, run);
    const int32_t here = playable_here(parser, run);
    const bool opens_game = as_new == run->squares && as_new > 0;
    if (here == run->squares) {
        const bool is_named = !run->starts_text || game->ended_in_words;
        const bool restarts = run->first.number == 1 && game->squares > 1;
        return !opens_game || (!restarts && (is_list_item || !is_named));
    }
    return (run->starts_text || is_list_item) && !opens_game && as_new <= here &&
           run_playable(parser->builder, run, CURSOR_MIRRORED_START) < CONVINCING_PLIES;
}

/* Whether the line could be a remark, like `c5 was better` or `then c3 d3`, even though its squares
 * are the next legal moves. */
static bool may_be_remark(const TranscriptParser *parser, const char *line, const MoveRun *run) {
    if (run->first.number > 0 || run->first.has_side || is_stuck(parser)) {
        return false;
    }
    if (!run->starts_text) {
        return !run_has_label(run, line);
    }
    TreeCursor cursor = parser->builder->branch.now;
    return run->squares == 1 && !run->touches_letters && !parser->game.one_move_per_line &&
           run->next_word.kind == TOKEN_WORD && islower((unsigned char)*run->next_word.start) &&
           builder_try_move(parser->builder, &cursor, run->first.parsed) &&
           board_legal(cursor.position.board) != 0 &&
           !result_find_forfeit(run->next_word.start, &(StatedResult){0});
}

static const char *play_run(TranscriptParser *parser, const char *line, const MoveRun *run) {
    TextGame *game = &parser->game;
    game->line = parser->builder->line;
    game->squares += run->squares;
    game->one_move_per_line = run->squares == 0 ? game->one_move_per_line : run->squares == 1;
    game->names_sides = run->first.has_side;
    game->ended_in_words = run->next_word.kind == TOKEN_WORD && run->first.number == 0;
    attach_fields(parser);
    attach_remarks(parser, parser->remarks.length);
    return movetext_read(parser->builder, run->starts_text ? line : run->first.start);
}

static const char *read_moves(TranscriptParser *parser, const char *line, const MoveRun *run) {
    Builder *builder = parser->builder;
    if (!parser->game.has_begun) {
        begin_game(parser);
        parser->game.is_labelled = !run->starts_text;
        attach_label(builder, line, run->starts_text ? line : run->first.start);
        return play_run(parser, line, run);
    }
    if (!continues_game(parser, run)) {
        return line;
    }
    if (may_be_remark(parser, line, run)) {
        builder_slip(
            builder,
            _("'%s' may be a move or a remark; give the move its number, or put the remark "
              "in brackets"),
            excerpt(line).text);
    } else if (run->squares >= CONVINCING_PLIES && playable_as_new(parser, run) == run->squares) {
        builder_warn(builder, _("'%s' is taken as more of the game above, but could be a new one"),
                     excerpt(line).text);
    }
    return play_run(parser, line, run);
}

/* ---- Classifying a line ---- */

/* Whether a `Label: text` line with moves in it is a game, or more of one, rather than a field. */
static bool label_introduces_moves(const TranscriptParser *parser, const Label *label,
                                   const MoveRun *run) {
    const TextGame *game = &parser->game;
    const bool expects_game = game->has_begun ? game->is_labelled : !game->has_fields_above;
    if (run->first.has_side && run->starts_text) {
        const Side mover =
            is_in_progress(parser) ? parser->builder->branch.now.position.side : SIDE_BLACK;
        return game->names_sides || (run->first.side == mover &&
                                     playable_here(parser, run) + playable_as_new(parser, run) > 0);
    }
    if (field_is_notes(label->field) && game->has_begun) {
        return false;
    }
    if (run->squares > MAX_OPENING_MOVES) {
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
           playable_as_new(parser, run) > 1 || prefix_length(label->text, "black ") > 0 ||
           prefix_length(label->text, "white ") > 0;
}

/* Finds the mistyped move in a line of a game in progress. Such a line has the number of the next
 * move, or has something like a square and no real word. */
static bool find_slip(const TranscriptParser *parser, const char *line, Token *slip) {
    Lexer lexer = {.at = line};
    bool has_move = false;
    slip->kind = TOKEN_END;
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        const bool is_bad = token.kind == TOKEN_BAD_SQUARE;
        if (slip->kind == TOKEN_END && (token.kind == TOKEN_WORD || is_bad)) {
            *slip = token;
            if ((is_bad || islower((unsigned char)*token.start)) && token.number > 0 &&
                movetext_expects_number(parser->builder, token.number)) {
                return true;
            }
        }
        if (token.kind == TOKEN_WORD && token_length(token) > 2 &&
            !isdigit((unsigned char)token.start[2])) {
            return false;
        }
        has_move |=
            token_is_square(token) ||
            (is_bad && (parser->game.one_move_per_line || islower((unsigned char)*token.start)));
    }
    return has_move && slip->kind != TOKEN_END;
}

/* Returns where the moves start in a line that --replay printed, such as `1 3-3 unfinished f5d6`.
 * Returns NULL for any other line. */
static const char *after_replay_status(const char *line) {
    const char *status =
        isdigit((unsigned char)line[0]) ? line + strspn(line, "0123456789- \t") : line;
    const size_t length = prefix_length(status, "finished") + prefix_length(status, "unfinished");
    return length > 0 && memchr(line, '-', (size_t)(status - line)) != NULL ? status + length
                                                                            : NULL;
}

/* A comment starts with `%` or `#`, or is a Markdown code fence. But `#2` and `#othello` are
 * labels, and a position may start with `#` for Black. */
static bool is_comment_line(const char *line) {
    if (line[0] != '#') {
        return line[0] == '%' || (prefix_length(line, "```") > 0 && !has_square(line));
    }
    PositionText position;
    return (!isalnum((unsigned char)line[1]) || move_parse(line + 1, &(ParsedMove){0}) > 0) &&
           !(position_find(line, &position) && position.start == line &&
             position.cells == SQUARE_COUNT);
}

static const char *read_words_and_moves(TranscriptParser *parser, const char *line) {
    Builder *builder = parser->builder;
    MoveRun run;
    Label label;
    Token slip = {0};
    bool mentions_squares = false;
    const bool has_moves = find_moves(parser, line, &run, &mentions_squares);
    if (label_scan(line, &label) && (has_moves ? !label_introduces_moves(parser, &label, &run)
                                               : field_describes_game(label.field))) {
        const char *next_game = read_field(parser, line, &label);
        if (next_game == NULL && has_moves && !field_describes_game(label.field)) {
            movetext_warn_of_moves(builder, line);
        }
        return next_game;
    }
    if (is_in_progress(parser) && has_one_of(line, DIGITS) &&
        !(has_moves && (run.starts_text || playable_as_new(parser, &run) > 1)) &&
        find_slip(parser, line, &slip)) {
        builder_refuse_word(builder, slip.start, token_length(slip));
        builder_keep_unplayed(builder, line, strlen(line));
        return NULL;
    }
    if (has_moves) {
        return read_moves(parser, line, &run);
    }
    if (mentions_squares) {
        movetext_warn_of_moves(builder, line);
    }
    add_remark(parser, line);
    return NULL;
}

static const char *read_line(TranscriptParser *parser, const char *line) {
    if (diagram_add(&parser->rows, line)) {
        parser->rows_line = parser->rows.count == 1 && parser->rows.borders == 0
                                ? parser->builder->line
                                : parser->rows_line;
        return NULL;
    }
    const bool had_rows = parser->rows.count > 0;
    if (!end_rows(parser)) {
        return line;
    }
    if (had_rows) {
        return read_line(parser, line); /* it may start another board */
    }
    if (is_comment_line(line) ||
        (parser->game.lines_left_for_mover > 0 && (line = look_for_mover(parser, line)) == NULL)) {
        return NULL;
    }
    PositionText position;
    const char *replayed = after_replay_status(line);
    if (replayed == NULL && !position_find(line, &position)) {
        return read_words_and_moves(parser, line);
    }
    if (parser->game.has_begun) {
        return line;
    }
    if (replayed != NULL) {
        begin_game(parser);
        /* --replay prints a game on one line, so no later line continues an unfinished one. A
         * finished game may have been wrapped since, and its board shows when it is complete. */
        parser->game.has_ended = strstr(line, "unfinished") != NULL;
        return movetext_read(parser->builder, replayed);
    }
    parser->board = (Diagram){.position = position};
    text_truncate(&parser->after_position, 0);
    text_add(&parser->after_position, position.rest);
    begin_with_position(parser, parser->builder->line);
    attach_label(parser->builder, line, position.start);
    return NULL;
}

static void finish_position(TranscriptParser *parser) {
    if (parser->game.lines_left_for_mover > 0) {
        title_gives_mover(parser);
        apply_position(parser);
    }
}

const char *transcript_read_line(TranscriptParser *parser, const char *line) {
    const char *next_game = read_line(parser, line);
    if (next_game != NULL) {
        finish_position(parser);
        end_game(parser);
    }
    return next_game;
}

bool transcript_end(TranscriptParser *parser) {
    const bool is_last_game = end_rows(parser);
    const bool has_game = parser->game.has_begun;
    finish_position(parser);
    if (is_last_game) {
        /* The other formats have tags of their own, so the text above one is not its title. */
        attach_fields(parser);
        attach_remarks(parser, has_game ? parser->remarks.length : 0);
        text_truncate(&parser->remarks, 0);
        parser->lost_remarks = false;
    }
    end_game(parser);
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
    enum { MAX_MOVE_LENGTH = sizeof "d3xd4" - 1 };
    /* The number in `5. d6` is a move number, and not the row of a split square. */
    if (next[0] == '\0' || strchr("12345678abcdefghpsx-", ascii_lower(next[0])) == NULL ||
        next[1] == '.' || is_comment_line(line->data)) {
        return false;
    }
    for (size_t length = 1; length < MAX_MOVE_LENGTH && length <= line->length; length++) {
        const char *tail = line->data + line->length - length;
        char joined[2 * MAX_MOVE_LENGTH] = "";
        memcpy(joined, tail, length);
        memcpy(joined + length, next, strnlen(next, MAX_MOVE_LENGTH - 1));
        if (move_parse(joined, &(ParsedMove){0}) > length && ends_in_moves(line->data, tail)) {
            return true;
        }
    }
    return false;
}
