/* Transcripts and positions: one game a line, unless a line can continue the game above it. */
#include "formats.h"
#include "move_text.h"
#include "unwrap.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Far fewer than 64 cells will do, so that a position cut short is refused as a position. */
static bool looks_like_position(const char *text) {
    enum { ENOUGH_CELLS = 24 };
    const size_t length = strspn(text, "XxOoBbWw*.- ");
    if (length < ENOUGH_CELLS) {
        return false;
    }
    const bool has_black = strcspn(text, "XxBb*") < length;
    const bool has_white = strcspn(text, "OoWw") < length;
    return has_black && (has_white || text[length] == '\0');
}

/* The part of a line that is a game, past any label such as `Game 3:`. NULL for a title or a
 * comment. */
static const char *game_text_in(const char *line) {
    if (line[0] == '%' || line[0] == '#') {
        return NULL;
    }
    if (looks_like_position(line) || looks_like_moves(line)) {
        return line;
    }
    const char *colon = strchr(line, ':');
    if (colon != NULL && looks_like_moves(colon + 1)) {
        return colon + 1;
    }
    return NULL;
}

/* An unfinished game as --replay prints it, or a problem with its `;`: neither goes on below. */
static bool is_whole_game(const char *text) {
    return strstr(text, "unfinished") != NULL ||
           (looks_like_position(text) && strchr(text, ';') != NULL);
}

/* The side to move may be spelt out, as `Black to move`, of which only the `B` has been read. */
static bool is_rest_of_phrase(const char *text) {
    return strspn(text, "abcdefghijklmnopqrstuvwxyz") > 2 && !looks_like_moves(text);
}

/* `text` points into `line`, which loses the remark after a position. */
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
        if (is_rest_of_phrase(text)) {
            return;
        }
    }
    read_move_text(builder, text);
}

/* Whether `text` is legal as a game of its own, or at least for its first `plies` plies. */
static bool opens_game(RecordHints hints, const char *text, int32_t plies) {
    Record *record = allocate(1, sizeof *record);
    Builder trial;
    builder_begin(&trial, record, hints);
    read_move_text(&trial, text);
    const bool opens = !trial.failed || record->game.count >= plies;
    free(record);
    return opens;
}

/* Rather than with a score or a pass, which may trail a finished game. */
static bool starts_with_square(const char *text) {
    const int first = tolower((unsigned char)text[0]);
    return isalpha(first) && first != 'p' && strpbrk(text, "12345678") != NULL;
}

/* Goes back to the first `count` plies, and to the rule that they were read under. */
static void take_back(Logica *game, int32_t count, Rule rule) {
    logica_rewind(game, count);
    if (game->rule != rule) {
        assert(rule == RULE_STANDARD); /* the rule of a game that has not yet shown its own */
        game->rule = rule;
        for (int32_t i = 0; i < count; i++) {
            game->plies[i].move.line = LINE_ALL;
        }
    }
}

/* Plays `text` as more of the present game. False, with the game as it was, when it is another
 * game's. A line that fits neither goes where it gets further. */
static bool continue_game(RecordReader *reader, const char *text) {
    enum { CONVINCING_PLIES = 4 }; /* more than the middle of a game would fit by chance */
    Builder *builder = &reader->builder;
    Logica *game = &builder->record->game;
    const bool labelled = text != reader->line.data;
    if (labelled || looks_like_position(text) || strstr(text, "finished") != NULL) {
        return false;
    }
    if (builder->failed) {
        /* The rest of a bad game, unless it opens like a game. */
        return !opens_game(reader->hints, text, CONVINCING_PLIES);
    }

    const Builder before = *builder;
    const Rule rule = game->rule;
    const int32_t count = game->count;
    const bool was_over = builder_game_over(builder);
    read_move_text(builder, text);

    bool belongs = true;
    if (was_over) {
        belongs = !builder->failed && !starts_with_square(text);
    } else if (builder->failed) {
        const int32_t played = game->count - count;
        belongs = !opens_game(reader->hints, text, played + 1);
    }
    if (!belongs) {
        take_back(game, count, rule);
        *builder = before;
    }
    return belongs;
}

/* Passes over titles, of which the last names the event. NULL when no game follows. */
static const char *find_game(RecordReader *reader) {
    while (unwrap_line(reader)) {
        const char *line = text_string(&reader->line);
        const char *text = game_text_in(line);
        if (text != NULL) {
            return text;
        }
        if (isalpha((unsigned char)line[0])) {
            builder_tag(&reader->builder, TAG_EVENT, line);
        }
    }
    return NULL;
}

/* Nothing marks the end of a game, so this reads one line too many and holds it for the next. */
static void read_later_lines(RecordReader *reader) {
    while (!reader->line_held && unwrap_line(reader)) {
        const char *text = game_text_in(text_string(&reader->line));
        if (text != NULL) {
            reader->line_held = !continue_game(reader, text);
        } else {
            /* A title after a finished game belongs to the next. */
            reader->line_held = builder_game_over(&reader->builder);
        }
    }
}

bool read_transcript(RecordReader *reader) {
    const char *text = find_game(reader);
    if (text == NULL) {
        return false;
    }
    const bool whole = is_whole_game(text);
    read_first_line(&reader->builder, reader->line.data, text);
    if (!whole) {
        read_later_lines(reader);
    }
    return true;
}
