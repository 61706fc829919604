#include "game/table_game.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MOST_REMATCHES = 1000000000 };

const char *const side_words[] = {[SIDE_BLACK] = N_("black"), [SIDE_WHITE] = N_("white"), NULL};

bool table_name_valid(const char *name, Error *error) {
    const size_t length = strspn(name, LETTERS DIGITS "-_");
    if (length == 0 || length >= TABLE_NAME || name[length] != '\0') {
        return fail(error, _("'%s' cannot name a table; give up to 24 letters, digits, - or _"),
                    excerpt(name).text);
    }
    return true;
}

GameKey table_game_key(const TableGame *game) {
    GameKey key;
    snprintf(key.text, sizeof key.text, "%012" PRIx64 "-%d", (uint64_t)game->id, game->number);
    return key;
}

GameKey table_score_key(const TableGame *game, Side side) {
    GameKey key;
    snprintf(key.text, sizeof key.text, "%.32s-%d", table_game_key(game).text, (int)side);
    return key;
}

void table_game_format(const TableGame *game, Text *out) {
    text_printf(out, "\ntable %" PRId64 " %d %s %s %" PRId64 " %" PRId64, game->id, game->number,
                game->name, side_words[game->host_side], game->began, game->allowance);
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        text_printf(out, "\nplayer%d %" PRId64 " %s", (int)side + 1, game->players[side].away,
                    game->players[side].name);
    }
    text_printf(out, "\nseat %s %s", side_words[game->side], game->host);
}

/* Each of these takes the next word of `*rest`. */

static bool take_millis(char **rest, Millis *value) {
    return parse_int64(next_word(rest), 0, MOST_MILLIS, value);
}

static bool take_side(char **rest, Side *side) {
    const int32_t index = word_index(side_words, next_word(rest));
    *side = index == SIDE_WHITE ? SIDE_WHITE : SIDE_BLACK;
    return index >= 0;
}

static bool take_table_name(char **rest, char name[TABLE_NAME]) {
    const char *word = next_word(rest);
    string_copy(name, TABLE_NAME, word != NULL ? word : "");
    return table_name_valid(name, NULL);
}

static bool take_id(char **rest, TableGame *game) {
    return parse_int64(next_word(rest), 1, INT64_MAX, &game->id) &&
           parse_int32(next_word(rest), 0, MOST_REMATCHES, &game->number);
}

/* Cleaning a name, and cutting it short, may each leave a space at an end. */
static void copy_name(char *out, size_t size, char *name) {
    char clean[PLAYER_NAME];
    utf8_clean(clean, size, trim(name));
    string_copy(out, size, trim(clean));
}

static bool parse_player(char *line, TablePlayer *player) {
    if (line == NULL || !take_millis(&line, &player->away)) {
        return false;
    }
    copy_name(player->name, sizeof player->name, line);
    return true;
}

bool table_game_parse(TableLines lines, TableGame *game) {
    if (lines.table == NULL || lines.seat == NULL || !take_side(&lines.seat, &game->side)) {
        return false;
    }
    copy_name(game->host, sizeof game->host, lines.seat);
    return take_id(&lines.table, game) && take_table_name(&lines.table, game->name) &&
           take_side(&lines.table, &game->host_side) && take_millis(&lines.table, &game->began) &&
           take_millis(&lines.table, &game->allowance) &&
           parse_player(lines.players[SIDE_BLACK], &game->players[SIDE_BLACK]) &&
           parse_player(lines.players[SIDE_WHITE], &game->players[SIDE_WHITE]);
}

/* Version 2's `table` and `player` lines. An allowance of -1 was none. */
static bool parse_old_table(TableLines lines, TableGame *game) {
    int32_t player;
    if (!take_id(&lines.table, game) || !parse_int32(next_word(&lines.table), 1, 2, &player) ||
        !take_millis(&lines.table, &game->began) ||
        !take_millis(&lines.table, &game->old.guest_seen) ||
        !parse_int64(next_word(&lines.table), -1, MOST_MILLIS, &game->allowance)) {
        return false;
    }
    game->side = (Side)(player - 1);
    game->allowance = game->allowance < 0 ? USUAL_ALLOWANCE : game->allowance;
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        char *line = lines.players[side];
        if (line == NULL ||
            !parse_int64(next_word(&line), 0, INT64_MAX, &game->old.members[side]) ||
            !parse_player(line, &game->players[side])) {
            return false;
        }
    }
    return true;
}

/* `host NAME SIDE TOKEN GUEST-UID INVITED-UID`, or `guest USER NAME SIDE TOKEN`. A last word tells
 * that the other player counted rematches too. The id of all the games at a table came from its
 * token. */
static bool parse_old_seat(char *line, TableGame *game) {
    enum { HOST, GUEST, TOKEN_BITS_DROPPED = 16 };
    const int32_t role = word_index((const char *const[]){"host", "guest", NULL}, next_word(&line));
    char *host = role == GUEST ? next_word(&line) : NULL;
    int64_t guest = NO_USER;
    if (role < 0 || !take_table_name(&line, game->name) || !take_side(&line, &game->side)) {
        return false;
    }
    const char *token = next_word(&line);
    if (token == NULL || (role == HOST && !parse_int64(next_word(&line), -1, UINT32_MAX, &guest))) {
        return false;
    }
    game->id = max64((int64_t)(string_hash(token) >> TOKEN_BITS_DROPPED), 1);
    game->old.is_host = role == HOST;
    game->old.guest = (uid_t)guest;
    game->host_side = role == HOST ? game->side : side_other(game->side);
    if (host != NULL) {
        copy_name(game->host, sizeof game->host, host);
        game->number = next_word(&line) != NULL ? game->number : 0;
    }
    return true;
}

/* Version 1 has only the seat, which names the opponent's login. A note has no seat. */
bool table_game_parse_old(TableLines lines, TableGame *game) {
    game->is_old = true;
    game->allowance = USUAL_ALLOWANCE;
    string_copy(game->name, sizeof game->name, "club");
    if ((lines.table != NULL && !parse_old_table(lines, game)) ||
        (lines.seat != NULL && !parse_old_seat(lines.seat, game))) {
        return false;
    }
    char *opponent = game->players[side_other(game->side)].name;
    if (lines.table == NULL && game->old.is_host) {
        user_name(game->old.guest, opponent);
    } else if (lines.table == NULL) {
        string_copy(opponent, PLAYER_NAME, game->host);
    }
    return true;
}
