/* Games in plain text. Nothing marks where one ends, so each later line is given an owner. The
 * first of these that it is decides:
 *
 * 1. A comment line, which is nobody's.
 * 2. A diagram, a spreadsheet's row or a position, which starts the next game.
 * 3. A field, which is this game's unless it holds a game or heads the next.
 * 4. Moves, which go on with this game if they legally can.
 * 5. A remark. It waits until the next moves show whether it was another game's title. */
#include "fields.h"
#include "find_moves.h"
#include "formats.h"
#include "move_text.h"
#include "mover.h"
#include "results.h"
#include "set_up.h"
#include "trial.h"
#include "unwrap.h"

#include "base/i18n.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    RecordReader *reader;
    bool fields_above;   /* so those below it may be the next game's */
    bool labelled;       /* words came before its first moves */
    bool ended_in_words; /* its latest moves had no numbers, and a name or a remark after them */
    bool one_by_one;     /* its latest line had one move, as in a list or a chat */
    bool moves_ended;    /* by its form, or by a line that gives its result */
    bool after_gap;      /* a blank line has come since its latest line */
    size_t end;          /* in the window: after the latest line that is surely its own */
    Text remarks;        /* the lines since then */
} Transcript;

/* `#2` and `#othello` are labels. */
static bool is_comment_line(const char *line) {
    Written written;
    return line[0] == '%' || (line[0] == '#' && (!isalnum((unsigned char)line[1]) ||
                                                 written_scan(line + 1, &written) > 0));
}

static bool has_words(const char *line) {
    for (const char *at = line; *at != '\0';) {
        const TokenKind kind = next_token(&at).kind;
        if (kind == TOKEN_WORD || kind == TOKEN_ASIDE) {
            return !is_decoration(line);
        }
    }
    return false;
}

/* What stands before the moves names the game, or where it was found. */
static void keep_label(Record *record, const char *line, const char *moves) {
    static const char *const mean_nothing[] = {"moves",  "transcript", "kifu",
                                               "lances", "jogadas",    NULL};
    Text label = {0};
    while (moves > line && strchr(" \t:=,;|\"'([{-.", moves[-1]) != NULL) {
        moves--;
    }
    text_append(&label, line, (size_t)(moves - line));
    char *link = strstr(label.data, "http");
    if (word_index(mean_nothing, label.data + strspn(label.data, "{(\"")) >= 0) {
        text_free(&label);
        return;
    }
    if (link != NULL && strstr(link, "://") != NULL) {
        link[strcspn(link, "?# ")] = '\0';
        record_set_tag(record, TAG_SITE, link);
    } else if (record->tags[TAG_EVENT].length == 0) {
        record_set_tag(record, TAG_EVENT, label.data);
    } else {
        record_add_comment(record, label.data);
    }
    text_free(&label);
}

/* Returns false where another game follows on the line, which is then put back. */
static bool play_line(Transcript *game, const char *from) {
    RecordReader *reader = game->reader;
    const int32_t before = reader->builder.record->game.count;
    const MoveRun run = opening_run(from);
    const char *other_game = read_move_text(reader, reader->line.data, from);
    game->ended_in_words = run.stop.kind == TOKEN_WORD && run.number == 0;
    game->one_by_one = reader->builder.record->game.count - before == 1;
    if (other_game != NULL) {
        window_put_back(&reader->window, other_game);
    }
    return other_game == NULL;
}

/* After a position's `;`, OBF has scored moves or a remark, and Edax's text save has the game. */
static bool is_game_after_semicolon(const char *text) {
    const MoveRun run = opening_run(text);
    const bool spaced = text[0] == ' ';
    if (run.squares < (spaced ? 2 : 1)) {
        return false;
    }
    const char *at = text;
    if (next_token(&at).kind != TOKEN_MOVE) {
        return run.number == 1;
    }
    at += strspn(at, " ");
    const bool signed_score = (*at == '+' || *at == '-') && isdigit((unsigned char)at[1]);
    return *at != ':' && *at != ';' && *at != '=' && !signed_score;
}

static bool read_position(Transcript *game) {
    RecordReader *reader = game->reader;
    const char *rest = read_position_line(reader);
    const char *mark = rest + strcspn(rest, ";%");
    const bool is_remark = *mark == '%' || (*mark == ';' && !is_game_after_semicolon(mark + 1));
    if (!is_remark) {
        return play_line(game, rest);
    }
    Text remark = {0};
    text_add(&remark, mark + 1);
    game->moves_ended = *mark == ';';
    text_cut(&reader->line, (size_t)(mark - reader->line.data));
    const bool alone = play_line(game, rest);
    record_add_note(reader->builder.record, remark.data);
    text_free(&remark);
    return alone;
}

typedef enum { START_NO_GAME, START_GOES_ON, START_IS_ALL } Start;

static bool has_fields(const Record *record) {
    for (Tag tag = TAG_SITE; tag < TAG_COUNT; tag++) {
        if (record->tags[tag].length > 0) {
            return true;
        }
    }
    return false;
}

/* A field that comes again opens another game's, and the game before had no moves. */
static void take_field_above(Record *record, Field field) {
    if (field.kind == FIELD_TAG && field.tag != TAG_COMMENT && record->tags[field.tag].length > 0) {
        if (has_fields(record) && (field.tag != TAG_EVENT || record->tags[TAG_BLACK].length > 0)) {
            record_clear(record);
        }
        record_set_tag(record, field.tag, ""); /* a mere title gives way too */
    }
    field_apply(field, record);
}

/* `Round: 1 f5d6c3...` is a game with a label. Short moves are a name or an opening, unless a game
 * is expected there; in notes they always are. */
static bool field_holds_game(Field field, Found found, const MoveRun *run, bool game_expected) {
    const bool is_note = field.kind == FIELD_TAG && field.tag == TAG_COMMENT;
    if (found == FOUND_NOTHING || (is_note && !game_expected)) {
        return false;
    }
    if (!game_expected || is_note) {
        return run->squares > LONGEST_OPENING;
    }
    return field.kind == FIELD_UNKNOWN || run->squares >= CONVINCING_PLIES;
}

static Start read_first_moves(Transcript *game) {
    RecordReader *reader = game->reader;
    Record *record = reader->builder.record;
    const char *line = reader->line.data;
    const Field field = field_scan(line);
    MoveRun run;
    const Found found = find_moves(reader, line, false, &run);
    const bool is_field = field.kind == FIELD_TAG || field.kind == FIELD_RESULT;
    if (is_field && !field_holds_game(field, found, &run, true)) {
        take_field_above(record, field);
        return START_NO_GAME;
    }
    if (found == FOUND_NOTHING) {
        if (has_words(line)) {
            record_set_tag(record, TAG_EVENT, line);
        }
        return START_NO_GAME;
    }
    if (found == FOUND_AFTER_WORDS) {
        game->labelled = true;
        keep_label(record, line, run.start);
    }
    /* --replay never wraps, though a finished game shows by itself that it has not ended yet. */
    game->moves_ended = found == FOUND_REPLAY_LINE && strstr(line, "unfinished") != NULL;
    return play_line(game, run.start) ? START_GOES_ON : START_IS_ALL;
}

static Start read_one_line_game(Transcript *game) {
    if (is_position_line(game->reader->line.data)) {
        return read_position(game) ? START_GOES_ON : START_IS_ALL;
    }
    return read_first_moves(game);
}

static Start read_spreadsheet_row(Transcript *game) {
    RecordReader *reader = game->reader;
    columns_take_fields(&reader->columns, &reader->line, reader->builder.record);
    if (read_one_line_game(game) != START_NO_GAME) {
        return START_IS_ALL;
    }
    record_clear(reader->builder.record);
    return START_NO_GAME;
}

static Start read_first_line(Transcript *game) {
    RecordReader *reader = game->reader;
    if (columns_scan_header(reader->line.data, &reader->columns) ||
        is_comment_line(reader->line.data)) {
        return START_NO_GAME;
    }
    if (columns_have_row(&reader->columns, reader->line.data)) {
        return read_spreadsheet_row(game);
    }
    if (is_diagram(reader)) {
        read_diagram(reader);
        return START_GOES_ON;
    }
    unwrap_line(reader);
    return read_one_line_game(game);
}

static bool is_under_way(const Transcript *game) {
    const Builder *builder = &game->reader->builder;
    return !game->moves_ended && !builder->failed && !builder_game_over(builder);
}

/* Whether moves that open a line are more of this game. Those that fit no game go where they get
 * further, and are refused there. */
static bool is_sequel(const Transcript *game, const MoveRun *run) {
    RecordReader *reader = game->reader;
    if (game->moves_ended) {
        return false;
    }
    if (!reader->builder.failed && builder_game_over(&reader->builder)) {
        return run->squares == 0; /* a last pass */
    }
    const Trial as_new = try_as_new_game(reader, run);
    const bool opens_game = as_new.whole && run->squares > 0;
    if (reader->builder.failed) {
        return !opens_game && as_new.squares < CONVINCING_PLIES;
    }
    if (opens_game && game->ended_in_words && !game->one_by_one) {
        return false;
    }
    const Trial as_sequel = try_as_sequel(reader, run);
    return as_sequel.whole || (!opens_game && as_new.squares <= as_sequel.squares &&
                               !fits_mirrored_start(reader, run));
}

static bool is_own_field(const Transcript *game, Field field, Found found, const MoveRun *run) {
    if (field_holds_game(field, found, run, game->labelled)) {
        return false;
    }
    if (!game->fields_above) {
        return true;
    }
    const Record *record = game->reader->builder.record;
    const bool repeated = field.kind == FIELD_TAG && record->tags[field.tag].length > 0;
    return field.kind != FIELD_UNKNOWN && !game->after_gap && !repeated;
}

typedef enum { LINE_OWN, LINE_REMARK, LINE_OF_NEXT_GAME, LINE_OWN_AND_LAST } Owner;

static void keep_remarks(Transcript *game) {
    if (game->remarks.length > 0) {
        keep_remark(&game->reader->builder, game->remarks.data, game->remarks.length);
        text_cut(&game->remarks, 0);
    }
}

static Owner read_remark_line(Transcript *game, const char *line) {
    game->after_gap |= line[0] == '\0';
    if (!has_words(line)) {
        return LINE_REMARK;
    }
    text_printf(&game->remarks, "%s\n", line);
    if (game->after_gap || !result_scan_words(line, &(StatedResult){0})) {
        return LINE_REMARK;
    }
    game->moves_ended = true;
    return LINE_OWN;
}

static Owner read_later_moves(Transcript *game, Found found, const MoveRun *run) {
    RecordReader *reader = game->reader;
    if (found == FOUND_GARBLED) {
        builder_refuse_word(&reader->builder, run->stop.start, run->stop.length);
        return LINE_OWN;
    }
    if (found == FOUND_IN_DOUBT && !(game->one_by_one && run->squares == 1)) {
        builder_fail_at_move(&reader->builder,
                             _("'%s' may be a move or a remark; give the move its number, or put "
                               "the remark in brackets"),
                             excerpt(reader->line.data).text);
        return LINE_OWN;
    }
    const bool after_words =
        found == FOUND_AFTER_WORDS && is_under_way(game) && try_as_sequel(reader, run).whole &&
        ((game->one_by_one && run->squares == 1) || !try_as_new_game(reader, run).whole);
    const bool at_start = found == FOUND_AT_START || found == FOUND_IN_DOUBT;
    if (!after_words && !(at_start && is_sequel(game, run))) {
        return LINE_OF_NEXT_GAME;
    }
    keep_remarks(game);
    return play_line(game, run->start) ? LINE_OWN : LINE_OWN_AND_LAST;
}

static Owner read_later_line(Transcript *game) {
    RecordReader *reader = game->reader;
    if (is_comment_line(reader->line.data)) {
        return LINE_REMARK;
    }
    if (is_diagram(reader) || columns_scan_header(reader->line.data, &(Columns){0}) ||
        columns_have_row(&reader->columns, reader->line.data)) {
        return LINE_OF_NEXT_GAME;
    }
    unwrap_line(reader);
    const char *line = reader->line.data;
    if (is_position_line(line)) {
        return LINE_OF_NEXT_GAME;
    }
    MoveRun run;
    const Found found = find_moves(reader, line, is_under_way(game), &run);
    const Field field = field_scan(line);
    if (field.kind != FIELD_NONE && (field.kind != FIELD_UNKNOWN || found != FOUND_NOTHING)) {
        if (is_own_field(game, field, found, &run)) {
            field_apply(field, reader->builder.record);
            return LINE_OWN;
        }
        if (field.kind != FIELD_UNKNOWN) {
            return LINE_OF_NEXT_GAME;
        }
    }
    return found == FOUND_NOTHING ? read_remark_line(game, line)
                                  : read_later_moves(game, found, &run);
}

static void read_later_lines(Transcript *game) {
    Window *window = &game->reader->window;
    Owner owner = LINE_OWN;
    LineKind kind = LINE_IS_TEXT;
    while (owner == LINE_OWN || owner == LINE_REMARK) {
        if (owner == LINE_OWN || window->at - game->end > RECORD_LINE_LIMIT) {
            keep_remarks(game);
            window_forget(window);
            game->end = window->at;
            game->after_gap = false;
        }
        kind = reader_line(game->reader);
        owner = kind == LINE_IS_TEXT ? read_later_line(game) : LINE_OF_NEXT_GAME;
    }
    if (kind == LINE_IS_END) {
        keep_remarks(game);
    } else if (owner == LINE_OF_NEXT_GAME) {
        window->at = game->end;
    }
}

bool read_transcript(RecordReader *reader) {
    Transcript game = {.reader = reader, .fields_above = has_fields(reader->builder.record)};
    const Start start = read_first_line(&game);
    if (start == START_GOES_ON) {
        read_later_lines(&game);
    }
    text_free(&game.remarks);
    return start != START_NO_GAME;
}
