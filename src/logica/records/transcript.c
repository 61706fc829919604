/* Transcripts and positions: one game a line, unless a line can continue the game above it. */
#include "formats.h"
#include "move_text.h"

#include "base/i18n.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Whether the start of a line is moves, or nothing. */
static bool holds_moves(const char *line, size_t length) {
    Text start = {0};
    text_append(&start, line, length);
    const bool moves = length == 0 || looks_like_moves(start.data);
    text_free(&start);
    return moves;
}

/* Whether a wrapped line was broken inside a move. */
static bool broken_inside_move(const Text *line, const char *next) {
    enum { LONGEST_MOVE = 5 };
    char joint[2 * LONGEST_MOVE];
    for (size_t kept = 1; kept < LONGEST_MOVE && kept <= line->length && next[0] != '\0'; kept++) {
        const char *tail = line->data + line->length - kept;
        Written written;
        memcpy(joint, tail, kept);
        string_copy(joint + kept, LONGEST_MOVE, next);
        const bool in_word =
            tail > line->data && isalpha((unsigned char)tail[-1]) && !strchr("aAsS", tail[-1]);
        const bool whole_pass = tail > line->data && tail[-1] == '-' && tail[0] == '-';
        if (!in_word && !whole_pass && written_scan(joint, &written) > kept &&
            (next[1] != '.' || kept > 1)) {
            return holds_moves(line->data, line->length - kept);
        }
    }
    return false;
}

static bool next_line(RecordReader *reader) {
    if (reader->line_held) {
        reader->line_held = false;
        return true;
    }
    if (!reader->ahead_held && !reader_line(reader, &reader->ahead)) {
        return false;
    }
    text_cut(&reader->line, 0);
    do {
        text_add(&reader->line, trim(reader->ahead.data));
        reader->ahead_held = reader_line(reader, &reader->ahead);
    } while (reader->ahead_held && reader->line.length < RECORD_LINE_LIMIT &&
             broken_inside_move(&reader->line, reader->ahead.data));
    return true;
}

static bool looks_like_position(const char *text) {
    enum { ENOUGH_CELLS = 24 };
    const size_t length = strspn(text, "XxOoBbWw*.- ");
    return length >= ENOUGH_CELLS && strcspn(text, "XxBb*") < length &&
           strcspn(text, "OoWw") < length + 1;
}

/* Passes over a label such as `Game 3:`. */
static const char *moves_in(const char *line) {
    const char *colon = strchr(line, ':');
    if (line[0] == '%' || line[0] == '#') {
        return NULL;
    }
    if (looks_like_position(line) || looks_like_moves(line)) {
        return line;
    }
    return colon != NULL && looks_like_moves(colon + 1) ? colon + 1 : NULL;
}

static void read_first_line(Builder *builder, char *line, const char *text) {
    if (looks_like_position(text)) {
        Position start;
        Error cause;
        line[strcspn(line, ";%")] = '\0';
        if (!position_scan(&text, &start, &cause)) {
            builder_fail(builder, "%s", cause.text);
            return;
        }
        builder_set_start(builder, start);
        text += strspn(text, "abcdefghijklmnopqrstuvwxyz") > 2 && !looks_like_moves(text)
                    ? strlen(text)
                    : 0;
    }
    read_move_text(builder, text);
}

/* How many plies `text` plays as a game of its own, or -1 if it is not all legal. */
static int32_t as_new_game(const RecordReader *reader, const char *text, int32_t *plies) {
    Record *record = allocate(1, sizeof *record);
    Builder trial = {.record = record, .rule_known = reader->hints.directional};
    record->game.rule = reader->hints.directional ? RULE_DIRECTIONAL : RULE_STANDARD;
    record->game.strict = reader->hints.strict;
    builder_set_start(&trial, POSITION_START);
    read_move_text(&trial, text);
    *plies = record->game.count;
    free(record);
    return trial.failed ? -1 : *plies;
}

/* False when the line is another game's. A line that fits neither goes where it gets further. */
static bool continue_game(RecordReader *reader, const char *text) {
    Builder *builder = &reader->builder;
    Logica *game = &builder->record->game;
    int32_t plies;
    if (text != reader->line.data || looks_like_position(text) ||
        strstr(text, "finished") != NULL) {
        return false;
    }
    if (builder->failed) {
        /* The rest of a bad game, unless it opens like a game. */
        return as_new_game(reader, text, &plies) < 0 && plies < 4;
    }
    const Builder before = *builder;
    const Rule rule = game->rule;
    const int32_t count = game->count;
    const bool over = game->ending != ENDING_NONE;
    read_move_text(builder, text);
    if (!builder->failed &&
        !(over && strpbrk(text, "12345678") != NULL && isalpha((unsigned char)text[0]) &&
          tolower((unsigned char)text[0]) != 'p')) {
        return true;
    }
    if (!over && as_new_game(reader, text, &plies) < 0 && plies <= game->count - count) {
        return true;
    }
    logica_rewind(game, count);
    for (int32_t i = 0; i < count && rule != game->rule; i++) {
        game->plies[i].move.line = LINE_ALL;
    }
    game->rule = rule;
    *builder = before;
    return false;
}

bool read_transcript(RecordReader *reader) {
    bool started = false;
    while (next_line(reader)) {
        char *line = text_string(&reader->line);
        const char *text = moves_in(line);
        if (text == NULL) {
            if (!started && isalpha((unsigned char)line[0])) {
                builder_tag(&reader->builder, TAG_EVENT, line);
            }
            /* A title after a finished game belongs to the next. */
            reader->line_held = started && reader->builder.record->game.ending != ENDING_NONE;
        } else if (!started) {
            started = true;
            const bool whole = strstr(text, "unfinished") != NULL ||
                               (looks_like_position(text) && strchr(text, ';') != NULL);
            read_first_line(&reader->builder, line, text);
            if (whole) {
                break;
            }
        } else {
            reader->line_held = !continue_game(reader, text);
        }
        if (reader->line_held) {
            break;
        }
    }
    return started;
}
