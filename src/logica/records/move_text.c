/* A word after moves opens a remark, or else is a move mistyped. Taking the second for the first
 * would lose moves in silence, so whatever could be either is refused. */
#include "move_text.h"

#include "results.h"
#include "trial.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

/* A remark may quote a short line of play. This many squares are a game. */
enum { LONG_RUN = 8, SHORTEST_OTHER_GAME = 3 };

/* How far the reading of a line has come. */
typedef struct {
    RecordReader *reader;
    const char *line;
    const char *at;
    Token last;         /* the latest token, or TOKEN_END before the first */
    const char *moved;  /* the end of the latest move, or where reading began */
    bool move_numbered; /* that move had a number of its own, and not a pair's */
    bool move_touched;  /* or touched the one before */
    bool after_score;
} Cursor;

void keep_remark(Builder *builder, const char *text, size_t length) {
    Text remark = {0};
    text_append(&remark, text, length);
    record_add_note(builder->record, remark.data);
    StatedResult result = builder->record->stated;
    /* A flag may fall on the last move, but nobody resigns a game that is over. */
    if (result_scan_words(remark.data, &result) &&
        (result.forfeit == ENDING_TIME || !builder_game_over(builder))) {
        builder->record->stated = result;
        builder->result_in_remark = true;
    }
    text_free(&remark);
}

static bool follows_move_number(const Cursor *cursor) {
    return cursor->last.kind == TOKEN_NUMBER && cursor->last.start[cursor->last.length] == '.';
}

/* After the result, or a mark that ends a column or opens a comment, no more moves are expected. */
static bool is_set_apart(const Cursor *cursor, Token word) {
    const size_t gap = (size_t)(word.start - cursor->moved);
    return cursor->after_score || strcspn(cursor->moved, ";\t|#%&") < gap;
}

/* `cc3d3` and `fl7`. */
static bool has_stray_letter(Token word) {
    Written written;
    const bool before_square =
        written_scan(word.start + 1, &written) > 0 && written.square != SQUARE_PASS;
    return before_square || (word.length == strlen("fl7") && isdigit((unsigned char)word.start[2]));
}

/* `c` or `cl`, with no word after it. */
static bool is_spoilt_square(Token word) {
    const char *rest = word.start + word.length;
    const int column = tolower((unsigned char)word.start[0]);
    return word.length <= strlen("f5") && column >= 'a' && column <= 'h' &&
           next_token(&rest).kind != TOKEN_WORD;
}

static bool is_mistyped_move(const Cursor *cursor, Token word) {
    if (cursor->last.kind == TOKEN_MOVE && word.start == cursor->moved &&
        islower((unsigned char)word.start[0])) {
        return true;
    }
    if (follows_move_number(cursor)) {
        return !result_scan_words(word.start, &(StatedResult){0});
    }
    return has_stray_letter(word) || is_spoilt_square(word);
}

/* What a remark may quote without putting the game in doubt. */
typedef enum {
    QUOTES_NOTHING,
    QUOTES_SQUARES, /* one at a time: a slip in unspaced moves would have no space either */
    QUOTES_LINES    /* of play: no more moves are expected on this line */
} Quoting;

static Quoting quoting_for(const Cursor *cursor, Token word) {
    const char *rest = word.start + word.length;
    const bool is_phrase = word.length > strlen("slip") || next_token(&rest).kind == TOKEN_WORD;
    if (builder_game_over(&cursor->reader->builder) || is_set_apart(cursor, word) ||
        (cursor->move_numbered && is_phrase)) {
        return QUOTES_LINES;
    }
    return cursor->move_touched ? QUOTES_SQUARES : QUOTES_NOTHING;
}

static bool is_mere_quote(const MoveRun *run, Quoting quoting) {
    if (run->in_word && run->squares < CONVINCING_PLIES) {
        return true;
    }
    return quoting == QUOTES_LINES ? run->squares < LONG_RUN
                                   : quoting == QUOTES_SQUARES && run->squares == 1;
}

static bool is_other_game(RecordReader *reader, const MoveRun *run) {
    const int32_t least = run->in_word ? CONVINCING_PLIES : SHORTEST_OTHER_GAME;
    return try_as_new_game(reader, run).squares >= least;
}

typedef enum {
    REMARK_ENDS_LINE,
    REMARK_BEFORE_MOVE,
    REMARK_BEFORE_GAME,
    REMARK_IN_DOUBT
} RemarkEnd;

/* `run` is what follows the remark, unless that ends the line. */
static RemarkEnd find_remark_end(const Cursor *cursor, Token word, MoveRun *run) {
    RecordReader *reader = cursor->reader;
    const Quoting quoting = quoting_for(cursor, word);
    for (const char *from = word.start; next_run(cursor->line, from, run); from = run->end) {
        if (builder_expects_number(&reader->builder, run->number)) {
            return REMARK_BEFORE_MOVE;
        }
        if (is_other_game(reader, run) &&
            (quoting != QUOTES_NOTHING || !try_as_sequel(reader, run).whole)) {
            return REMARK_BEFORE_GAME;
        }
        if (run->numbered_later && !builder_game_over(&reader->builder)) {
            return REMARK_IN_DOUBT;
        }
        if (!is_mere_quote(run, quoting)) {
            return quoting == QUOTES_LINES ? REMARK_BEFORE_GAME : REMARK_IN_DOUBT;
        }
    }
    return REMARK_ENDS_LINE;
}

/* Without the number of the move at `end`. */
static size_t remark_length(const char *start, const char *end, bool numbered) {
    while (numbered && end > start && strchr(" \t.)", end[-1]) != NULL) {
        end--;
    }
    while (numbered && end > start && isdigit((unsigned char)end[-1])) {
        end--;
    }
    return (size_t)(end - start);
}

/* Returns the start of another game, or NULL. */
static const char *read_remark(Cursor *cursor, Token word) {
    Builder *builder = &cursor->reader->builder;
    const bool expects_move = !builder_game_over(builder) && !is_set_apart(cursor, word);
    MoveRun run;
    const RemarkEnd end = find_remark_end(cursor, word, &run);
    if (end == REMARK_IN_DOUBT && !is_mistyped_move(cursor, word)) {
        builder_fail_at_move(builder,
                             _("'%s' is not a move; put a remark that names squares in brackets"),
                             excerpt_of(word.start, word.length).text);
        return NULL;
    }
    if (end == REMARK_IN_DOUBT || (expects_move && is_mistyped_move(cursor, word))) {
        builder_refuse_word(builder, word.start, word.length);
        return NULL;
    }
    if (end == REMARK_ENDS_LINE) {
        run = opening_run(word.start + strlen(word.start));
    }
    cursor->at = run.start;
    /* The rest of a link is no remark. */
    if (word.start == cursor->line || word.start[-1] != '&') {
        keep_remark(builder, word.start, remark_length(word.start, cursor->at, run.number > 0));
    }
    return end == REMARK_BEFORE_GAME ? run.start : NULL;
}

static void read_move(Cursor *cursor, Token token) {
    /* The first move's number does not show whether they go singly or in pairs. */
    const int32_t ply = cursor->reader->builder.record->game.count + 1;
    cursor->move_numbered = ply > 1 && move_number_before(cursor->line, token.start) == ply;
    cursor->move_touched = cursor->last.kind == TOKEN_MOVE && token.start == cursor->moved;
    cursor->moved = cursor->at;
    cursor->after_score = false;
    builder_move(&cursor->reader->builder, token.written);
    builder_rate(&cursor->reader->builder, rating_scan(cursor->at));
}

const char *read_move_text(RecordReader *reader, const char *line, const char *from) {
    Builder *builder = &reader->builder;
    Cursor cursor = {.reader = reader, .line = line, .at = from, .moved = from};
    const char *other_game = NULL;
    assert(from != NULL && from >= line);
    while (!builder->failed && other_game == NULL && *cursor.at != '\0') {
        const Token token = next_token(&cursor.at);
        if (token.kind == TOKEN_MOVE) {
            read_move(&cursor, token);
        } else if (token.kind == TOKEN_NUMBER) {
            cursor.after_score |= cursor.at[0] == '-' && isdigit((unsigned char)cursor.at[1]);
        } else if (token.kind == TOKEN_ASIDE) {
            keep_remark(builder, token.start + 1, token.length - 2);
        } else if (token.kind == TOKEN_BAD_SQUARE && !builder_game_over(builder)) {
            builder_refuse_word(builder, token.start, token.length);
        } else if (token.kind != TOKEN_END) {
            other_game = read_remark(&cursor, token);
        }
        cursor.last = token;
    }
    return other_game;
}
