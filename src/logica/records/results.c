#include "results.h"

#include "sides.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* PGN has these from chess. The first player is Black here. */
static const char *const points[] = {[WINNER_UNKNOWN] = "*",
                                     [WINNER_BLACK] = "1-0",
                                     [WINNER_WHITE] = "0-1",
                                     [WINNER_NEITHER] = "1/2-1/2",
                                     NULL};

Winner winner_of(Side side) {
    return side == SIDE_BLACK ? WINNER_BLACK : WINNER_WHITE;
}

static bool has_winner(StatedResult result) {
    return result.winner == WINNER_BLACK || result.winner == WINNER_WHITE;
}

static int32_t black_lead(StatedResult result) {
    return result.score[SIDE_BLACK] - result.score[SIDE_WHITE];
}

StatedResult result_of_score(int32_t black, int32_t white) {
    StatedResult result = {.winner = WINNER_NEITHER, .has_score = true, .score = {black, white}};
    if (black != white) {
        result.winner = black > white ? WINNER_BLACK : WINNER_WHITE;
    }
    return result;
}

static StatedResult result_of_lead(int32_t lead) {
    const int32_t black = (SQUARE_COUNT + lead) / 2;
    return result_of_score(black, black - lead);
}

bool result_scan_score(const char *text, StatedResult *result) {
    const Ending forfeit = result->forfeit;
    const int32_t winner = word_index(points, text);
    if (winner >= 0) {
        if (winner != WINNER_UNKNOWN) {
            *result = (StatedResult){.winner = (Winner)winner, .forfeit = forfeit};
        }
        return true;
    }
    char copy[sizeof "64 - 64 "];
    if (strlen(text) >= sizeof copy) {
        return false;
    }
    string_copy(copy, sizeof copy, text);
    char *second = copy;
    char *first = next_field(&second, strchr(copy, 'x') != NULL ? 'x' : '-');
    int32_t score[2];
    if (second == NULL || !parse_int32(trim(first), 0, SQUARE_COUNT, &score[SIDE_BLACK]) ||
        !parse_int32(trim(second), 0, SQUARE_COUNT, &score[SIDE_WHITE])) {
        return false;
    }
    *result = result_of_score(score[SIDE_BLACK], score[SIDE_WHITE]);
    result->forfeit = forfeit;
    return true;
}

static Ending forfeit_of(char letter) {
    switch (tolower((unsigned char)letter)) {
    case 'r':
        return ENDING_RESIGNED;
    case 't':
        return ENDING_TIME;
    default:
        return ENDING_NONE;
    }
}

/* A fraction, which only a game with komi has, is dropped. */
static bool scan_lead(const char *text, int32_t *lead) {
    char *end;
    const long number = strtol(text, &end, 10);
    end += *end == '.' ? 1 + strspn(end + 1, DIGITS) : 0;
    const bool is_whole = *end == '\0' || (*end == ':' && isalpha((unsigned char)end[1]));
    if (end == text || !is_whole || number < -SQUARE_COUNT || number > SQUARE_COUNT) {
        return false;
    }
    *lead = (int32_t)number;
    return true;
}

bool result_scan(const char *text, StatedResult *result) {
    static const char *const draws[] = {"draw", "empate", "½-½", NULL};
    const int first = toupper((unsigned char)text[0]);
    int32_t lead;
    if ((first == 'B' || first == 'W') && text[1] == '+') {
        const Side winner = first == 'B' ? SIDE_BLACK : SIDE_WHITE;
        *result = (StatedResult){.winner = winner_of(winner), .forfeit = forfeit_of(text[2])};
        if (scan_lead(text + 2, &lead) && lead > 0) {
            *result = result_of_lead(winner == SIDE_BLACK ? lead : -lead);
        }
        return true;
    }
    if (word_index(draws, text) >= 0) {
        *result = (StatedResult){.winner = WINNER_NEITHER};
        return true;
    }
    return result_scan_score(text, result) || result_scan_words(text, result);
}

bool result_scan_lead(const char *text, StatedResult *result) {
    int32_t lead;
    if (!scan_lead(text, &lead)) {
        return false;
    }
    const char *colon = strchr(text, ':');
    *result =
        strcmp(text, "0") == 0 ? (StatedResult){.winner = WINNER_NEITHER} : result_of_lead(lead);
    result->forfeit = colon != NULL ? forfeit_of(colon[1]) : ENDING_NONE;
    if (result->forfeit != ENDING_NONE && abs(lead) == SQUARE_COUNT) {
        *result = (StatedResult){.winner = result->winner,
                                 .forfeit = result->forfeit}; /* no real score */
    }
    return true;
}

/* `White resigned` and the like, at the start of `text`. */
static bool scan_forfeit(const char *text, StatedResult *result) {
    static const struct {
        const char *words;
        Ending forfeit;
        bool of_winner;
    } phrases[] = {{"resigned", ENDING_RESIGNED, false},
                   {"resigns", ENDING_RESIGNED, false},
                   {"lost on time", ENDING_TIME, false},
                   {"loses on time", ENDING_TIME, false},
                   {"timed out", ENDING_TIME, false},
                   {"won on time", ENDING_TIME, true},
                   {"wins on time", ENDING_TIME, true},
                   {"won by resignation", ENDING_RESIGNED, true},
                   {"wins by resignation", ENDING_RESIGNED, true},
                   {"abandonaram", ENDING_RESIGNED, false},
                   {"desistiram", ENDING_RESIGNED, false},
                   {"perderam por tempo", ENDING_TIME, false}};
    Side side;
    text += prefix_length(text, "as "); /* Portuguese has its article */
    const size_t subject = side_scan(text, &side);
    text += subject + strspn(text + subject, " ");
    for (size_t i = 0; subject > 0 && i < COUNT_OF(phrases); i++) {
        const size_t length = prefix_length(text, phrases[i].words);
        if (length > 0 && text[length] != '?') {
            result->winner = winner_of(phrases[i].of_winner ? side : side_other(side));
            result->forfeit = phrases[i].forfeit;
            return true;
        }
    }
    return false;
}

bool result_scan_words(const char *text, StatedResult *result) {
    bool after_word = false;
    for (; *text != '\0'; text++) {
        const bool is_letter = isalpha((unsigned char)*text) != 0;
        if (is_letter && !after_word && scan_forfeit(text, result)) {
            return true;
        }
        after_word = is_letter || (after_word && *text == ' ');
    }
    return false;
}

bool result_scan_status(const char *text, Side mover, StatedResult *result) {
    const size_t loses = prefix_length(text, "LOSE:");
    const bool is_code = text[strspn(text, CAPITALS ":_")] == '\0';
    const size_t length = is_code ? loses + prefix_length(text, "WIN:") : 0;
    if (length > 0) {
        *result = (StatedResult){.winner = winner_of(loses > 0 ? side_other(mover) : mover),
                                 .forfeit = forfeit_of(text[length])};
    }
    return length > 0;
}

StatedResult record_result(const Record *record) {
    const Logica *game = &record->game;
    if (game->ending == ENDING_RESIGNED || game->ending == ENDING_TIME) {
        return (StatedResult){.winner = winner_of(side_other(game->loser)),
                              .forfeit = game->ending};
    }
    if (game->ending == ENDING_NONE ||
        (record->stated.forfeit != ENDING_NONE && has_winner(record->stated))) {
        return record->stated;
    }
    return result_of_lead(board_final_score(
        (Board){position_armies(game->now, SIDE_BLACK), position_armies(game->now, SIDE_WHITE)}));
}

/* A score from the board may go against the side that then won on time. */
static bool score_shows_winner(StatedResult result) {
    return result.has_score &&
           result_of_score(result.score[SIDE_BLACK], result.score[SIDE_WHITE]).winner ==
               result.winner;
}

void result_write_pgn(StatedResult result, Text *out) {
    if (score_shows_winner(result)) {
        text_printf(out, "%d-%d", result.score[SIDE_BLACK], result.score[SIDE_WHITE]);
    } else {
        text_add(out, points[result.winner]);
    }
}

void result_write_sgf(StatedResult result, Text *out) {
    if (!has_winner(result)) {
        text_add(out, result.winner == WINNER_NEITHER ? "0" : "");
        return;
    }
    text_add(out, result.winner == WINNER_BLACK ? "B+" : "W+");
    if (result.forfeit != ENDING_NONE) {
        text_add(out, result.forfeit == ENDING_RESIGNED ? "R" : "T");
    } else if (score_shows_winner(result)) {
        text_printf(out, "%d", abs(black_lead(result)));
    }
}

/* GGF has only leads, and the servers give a forfeit as the greatest. */
void result_write_ggf(StatedResult result, Text *out) {
    const bool forfeited = has_winner(result) && result.forfeit != ENDING_NONE;
    if (score_shows_winner(result)) {
        text_printf(out, "%+d.000", black_lead(result));
    } else if (forfeited) {
        text_printf(out, "%+d.000", result.winner == WINNER_BLACK ? SQUARE_COUNT : -SQUARE_COUNT);
    } else if (result.winner == WINNER_NEITHER) {
        text_add(out, "+0.000");
    }
    if (forfeited) {
        text_add(out, result.forfeit == ENDING_RESIGNED ? ":r" : ":t");
    }
}

void record_describe_score(const Record *record, Text *out) {
    const Position end = record->game.now;
    const StatedResult result = record_result(record);
    if (record->game.ending != ENDING_PLAYED_OUT && result.winner != WINNER_UNKNOWN) {
        result_write_pgn(result, out);
        return;
    }
    text_printf(out, "%d-%d", position_count(end, SIDE_BLACK), position_count(end, SIDE_WHITE));
    if (result.winner != WINNER_UNKNOWN && (board_empty(end.board) != 0 || !result.has_score)) {
        text_add(out, " (");
        result_write_pgn(result, out);
        text_char(out, ')');
    }
}
