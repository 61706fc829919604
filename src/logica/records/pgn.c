/* PGN: lines of `[Name "value"]`, then moves, among which may be comments and variations. */
#include "foreign.h"
#include "formats.h"
#include "move_text.h"
#include "pgn_tags.h"
#include "results.h"
#include "tokens.h"
#include "variations.h"

#include "base/i18n.h"

#include <string.h>
#include <strings.h>

/* How far the reading of one game has come. Its result may be missing, and the next game's tags
 * too, so all of these help to tell where it ends. Comments and variations may span lines. */
typedef struct {
    RecordReader *reader;
    bool has_event;
    bool past_tags;
    bool has_result; /* the one after its moves */
    bool in_comment;
    int32_t depth; /* of variations */
    size_t size;
    Text gathered; /* moves, or a comment on them, since the last bracket */
    Variations variations;
} Pgn;

/* Notes whether `moves` end with a result, which stands if the tags gave none. */
static void look_for_result(Pgn *pgn, const char *moves) {
    const char *last = strrchr(moves, ' ');
    StatedResult *stated = &pgn->reader->builder.record->stated;
    StatedResult result = *stated;
    pgn->has_result = result_scan_score(last != NULL ? last + 1 : moves, &result);
    if (stated->winner == WINNER_UNKNOWN) {
        *stated = result;
    }
}

static void take_moves(Pgn *pgn) {
    foreign_fold(&pgn->gathered);
    const char *moves = trim(pgn->gathered.data);
    if (pgn->depth > 0) {
        if (!pgn->reader->builder.failed) {
            variations_read_text(&pgn->variations, moves);
        }
    } else if (moves[0] != '\0') {
        if (read_move_text(pgn->reader, moves, moves) != NULL) {
            builder_fail_at_move(&pgn->reader->builder,
                                 _("another game starts on this line; give it a line of its own"));
        }
        look_for_result(pgn, moves);
    }
    text_cut(&pgn->gathered, 0);
}

static void take_comment(Pgn *pgn) {
    if (pgn->gathered.length > 0 && pgn->depth == 0) {
        record_add_note(pgn->reader->builder.record, pgn->gathered.data);
    } else if (pgn->gathered.length > 0 && !pgn->reader->builder.failed) {
        variations_comment(&pgn->variations, pgn->gathered.data);
    }
    text_cut(&pgn->gathered, 0);
    pgn->in_comment = false;
}

static void open_variation(Pgn *pgn) {
    Builder *builder = &pgn->reader->builder;
    if (++pgn->depth > RECORD_DEPTH_LIMIT) {
        builder_fail(builder, _("variations nest deeper than the limit of %d"), RECORD_DEPTH_LIMIT);
    }
    if (!builder->failed) {
        variations_open(&pgn->variations, IN_PLACE_OF_LAST_MOVE);
    }
}

static void close_variation(Pgn *pgn) {
    pgn->depth--;
    if (!pgn->reader->builder.failed) {
        variations_close(&pgn->variations);
    }
}

/* Each of these two reads up to a bracket or the line's end, and returns what follows. */
static const char *read_in_comment(Pgn *pgn, const char *text) {
    const size_t length = strcspn(text, "}");
    text_append(&pgn->gathered, text, length);
    if (text[length] == '\0') {
        text_append(&pgn->gathered, " ", 1);
        return text + length;
    }
    take_comment(pgn);
    return text + length + 1;
}

static const char *read_in_moves(Pgn *pgn, const char *text) {
    const size_t length = strcspn(text, pgn->depth > 0 ? "{;()" : "{;(");
    text_append(&pgn->gathered, text, length);
    take_moves(pgn);
    text += length;
    switch (*text) {
    case '\0':
        return text;
    case ';':
        text_append(&pgn->gathered, text + 1, strlen(text + 1));
        take_comment(pgn);
        return text + strlen(text);
    case '{':
        pgn->in_comment = true;
        break;
    case '(':
        open_variation(pgn);
        break;
    default:
        close_variation(pgn);
    }
    return text + 1;
}

static bool is_event_line(const char *line) {
    static const char opening[] = "[Event ";
    return is_pgn_tag_line(line) && strncasecmp(line, opening, strlen(opening)) == 0;
}

static bool is_complete(const Pgn *pgn) {
    return !pgn->in_comment && pgn->depth == 0 &&
           (pgn->has_result || builder_game_over(&pgn->reader->builder));
}

static bool opens_next_game(const Pgn *pgn, const char *line) {
    /* An Event tag does so even inside a comment, so that a missing brace costs only one game. */
    if (is_event_line(line)) {
        return pgn->has_event || pgn->past_tags;
    }
    if (pgn->in_comment || is_pgn_tag_line(line)) {
        return !pgn->in_comment && pgn->past_tags;
    }
    const bool is_aside = strchr("{;%(", line[0]) != NULL && strncmp(line, "(;", 2) != 0 &&
                          strncmp(line, "{\"", 2) != 0;
    if (line[0] == '\0' || is_aside || pgn->depth > 0) {
        return false;
    }
    if (is_complete(pgn)) {
        const MoveRun run = opening_run(line);
        return pgn->has_result || run.squares > 0 || run.stop.kind != TOKEN_END;
    }
    return strncmp(line, "1.", strlen("1.")) == 0 && pgn->reader->builder.record->game.count > 1;
}

static void read_line(Pgn *pgn, char *line) {
    if (is_event_line(line)) {
        pgn->has_event = true;
    }
    if (line[0] == '%') {
        return; /* PGN keeps these lines for other programs */
    }
    const char *text = line;
    if (!pgn->in_comment && !pgn->past_tags) {
        text = pgn_read_tags(&pgn->reader->builder, line);
    }
    /* A spreadsheet adds its empty cells to each line. */
    if (text[strspn(text, ",; ")] != '\0') {
        pgn->past_tags = true;
    }
    while (*text != '\0') {
        text = pgn->in_comment ? read_in_comment(pgn, text) : read_in_moves(pgn, text);
    }
}

/* False when the game has ended. */
static bool take_next_line(Pgn *pgn) {
    RecordReader *reader = pgn->reader;
    window_forget(&reader->window);
    const size_t start = reader->window.at;
    const LineKind kind = reader_raw_line(reader);
    if (kind != LINE_IS_TEXT) {
        if (kind == LINE_IS_END || (pgn->size > 0 && is_complete(pgn))) {
            return false;
        }
        reader_refuse_line(reader, kind);
        return true;
    }
    char *line = trim(reader->line.data);
    if (opens_next_game(pgn, line)) {
        reader->window.at = start;
        return false;
    }
    pgn->size += reader->line.length + 1;
    if (pgn->size > RECORD_GAME_LIMIT) {
        reader_fail_too_long(reader);
    }
    read_line(pgn, line);
    return true;
}

void read_pgn(RecordReader *reader) {
    Pgn pgn = {.reader = reader,
               .variations = {.builder = &reader->builder, .game = &reader->scratch->game}};
    while (take_next_line(&pgn)) {
    }
    if (pgn.in_comment || pgn.depth > 0) {
        builder_fail_at_move(&reader->builder, _("a comment or a variation is never closed"));
    }
    text_free(&pgn.gathered);
    variations_free(&pgn.variations);
}
