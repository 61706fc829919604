#include "find_moves.h"

#include "results.h"

#include "trial.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* So many squares are meant as moves even where they cannot be played: as a word of their own, with
 * spaces between them, and inside a longer word, where a hexadecimal code may have a few. */
enum { MEANT_UNSPACED = 3, MEANT_SPACED = 5, MEANT_IN_WORD = 8 };

/* One square alone may be a table, a group or a size of paper. */
enum { FEWEST_FOR_A_GAME = 2 };

/* A row of dashes drawn between games, and too long to be taken for two passes. */
static bool is_divider(const char *line) {
    return strstr(line, "---") != NULL && strlen(line) > strlen("----");
}

static bool token_is(Token token, const char *word) {
    return token.length == strlen(word) && strncasecmp(token.start, word, token.length) == 0;
}

/* `1 3-3 unfinished f5d6`. Returns where the moves start, or NULL. */
static const char *after_replay_status(const char *line) {
    enum { NUMBERS_BEFORE_STATUS = 3 }; /* the game's number, and each side's score */
    for (int32_t i = 0; i < NUMBERS_BEFORE_STATUS; i++) {
        if (next_token(&line).kind != TOKEN_NUMBER) {
            return NULL;
        }
    }
    const Token status = next_token(&line);
    return token_is(status, "finished") || token_is(status, "unfinished") ? line : NULL;
}

static bool follows_label(const char *line, const MoveRun *run) {
    const char *at = run->start;
    while (at > line && strchr(" \t\"", at[-1]) != NULL) {
        at--;
    }
    return run->number > 0 || (at > line && (at[-1] == ':' || at[-1] == '='));
}

static Found judge_after_words(RecordReader *reader, const char *line, bool under_way,
                               const MoveRun *run) {
    const int32_t legal = try_as_new_game(reader, run).squares;
    if (run->in_word) {
        const bool meant = legal >= CONVINCING_PLIES || run->squares >= MEANT_IN_WORD ||
                           (legal >= FEWEST_FOR_A_GAME && follows_label(line, run));
        return meant ? FOUND_AFTER_WORDS : FOUND_NOTHING;
    }
    if (legal >= FEWEST_FOR_A_GAME ||
        run->squares >= (run->unspaced ? MEANT_UNSPACED : MEANT_SPACED) ||
        (follows_label(line, run) &&
         (run->squares >= FEWEST_FOR_A_GAME || run->stop.kind == TOKEN_END))) {
        return FOUND_AFTER_WORDS;
    }
    if (under_way && run->squares >= FEWEST_FOR_A_GAME && try_as_sequel(reader, run).whole) {
        return FOUND_IN_DOUBT;
    }
    return FOUND_NOTHING;
}

static Found find_after_words(RecordReader *reader, const char *line, const char *from,
                              bool under_way, MoveRun *run) {
    Found found = FOUND_NOTHING;
    for (; found == FOUND_NOTHING && next_run(line, from, run); from = run->end) {
        found = judge_after_words(reader, line, under_way, run);
    }
    return found;
}

/* One square and then words: `h8 takes the corner` and `f5 Tiger`, but `C4 Cup` and `A4 paper`. */
static Found judge_lone_square(RecordReader *reader, bool under_way, const MoveRun *run) {
    const bool small_square = islower((unsigned char)run->end[-2]) != 0;
    const bool small_word = islower((unsigned char)run->stop.start[0]) != 0;
    if (run->number > 0) {
        return FOUND_AT_START;
    }
    if (run->in_word || (!small_square && !small_word)) {
        return FOUND_NOTHING;
    }
    const Trial sequel = under_way ? try_as_sequel(reader, run) : (Trial){0};
    if (sequel.whole) {
        /* `c5 was better` is no move. */
        const bool plain = !small_word || sequel.ends_game ||
                           result_scan_words(run->stop.start, &(StatedResult){0});
        return plain ? FOUND_AT_START : FOUND_IN_DOUBT;
    }
    return try_as_new_game(reader, run).whole || (under_way && small_square) ? FOUND_AT_START
                                                                             : FOUND_NOTHING;
}

/* `opening` is the run that the line opens with. */
static Found judge_opening(RecordReader *reader, const char *line, bool under_way,
                           const MoveRun *opening) {
    if (opening->stop.kind == TOKEN_END) {
        const bool any = opening->squares > 0 || (opening->passes > 0 && !is_divider(line));
        return any ? FOUND_AT_START : FOUND_NOTHING;
    }
    return opening->squares > 0 ? judge_lone_square(reader, under_way, opening) : FOUND_NOTHING;
}

/* A line of a game under way that a slip has spoilt: it has the next move's number, or it has a
 * square and no real word. */
static bool is_garbled(const RecordReader *reader, const char *line, const MoveRun *opening) {
    enum { SHORTEST_WORD = 3 };
    if (opening->stop.kind == TOKEN_WORD && islower((unsigned char)opening->stop.start[0]) &&
        builder_expects_number(&reader->builder, move_number_before(line, opening->stop.start))) {
        return true;
    }
    bool has_square = false;
    for (const char *at = line; *at != '\0';) {
        const Token token = next_token(&at);
        if (token.kind == TOKEN_WORD && strcspn(token.start, "0123456789") >= SHORTEST_WORD &&
            token.length >= SHORTEST_WORD) {
            return false;
        }
        has_square |= token_is_square(token);
    }
    return has_square;
}

Found find_moves(RecordReader *reader, const char *line, bool under_way, MoveRun *run) {
    const char *replayed = after_replay_status(line);
    if (replayed != NULL) {
        *run = opening_run(replayed);
        return FOUND_REPLAY_LINE;
    }
    const MoveRun opening = opening_run(line);
    *run = opening;
    if (opening.squares >= FEWEST_FOR_A_GAME) {
        return FOUND_AT_START;
    }
    MoveRun later_run;
    const Found later = find_after_words(reader, line, opening.end, under_way, &later_run);
    /* One square at the start gives way to a plain game, as a table's name in the first column. */
    if (later != FOUND_NOTHING &&
        (opening.squares == 0 || try_as_new_game(reader, &later_run).squares >= CONVINCING_PLIES)) {
        *run = later_run;
        return later;
    }
    if (later != FOUND_NOTHING) {
        return FOUND_AT_START;
    }
    const Found found = judge_opening(reader, line, under_way, &opening);
    return found == FOUND_NOTHING && under_way && is_garbled(reader, line, &opening) ? FOUND_GARBLED
                                                                                     : found;
}
