/* Reading a results file. The players are read first, wherever they stand, and then the rounds. */
#include "absences.h"
#include "base/clock.h"
#include "base/i18n.h"
#include "base/source.h"
#include "base/unicode.h"
#include "results_text.h"

#include <stdio.h>
#include <string.h>

enum { RESULTS_FILE_LIMIT = 2 * 1024 * 1024, NO_DISCS = -1 };

#define PLAYER_PREFIX "%_%"

typedef struct {
    Tournament *tournament;
    ListedTotals totals[MAX_ENTRANTS];
    bool has_player_list; /* without one, the games name the players */
    bool is_from_papp;    /* whose totals are known to count byes */
    int32_t line;
    int32_t round;
    bool is_round_labelled; /* or else a round ends where someone plays again */
    bool is_in_added_games; /* such as a final, which is rated but is not in the standings */
    int32_t discless_line;  /* the first game that has no discs, or 0 */
} Reader;

/* ---- Scanning ---- */

/* Each of these skips spaces, and moves `*at` past what it wants only if that is there. */
static bool take_text(const char **at, const char *wanted) {
    const char *start = *at + strspn(*at, " ");
    const size_t length = prefix_length(start, wanted);
    *at = length > 0 ? start + length : *at;
    return length > 0;
}

static bool take_number(const char **at, int32_t *number) {
    const char *start = *at + strspn(*at, " ");
    const char *end = start;
    int64_t value = 0;
    for (; *end >= '0' && *end <= '9' && value <= INT32_MAX; end++) {
        value = value * 10 + (*end - '0');
    }
    if (end == start || value > INT32_MAX) {
        return false;
    }
    *number = (int32_t)value;
    *at = end;
    return true;
}

static bool is_blank(const char *text) {
    return text[strspn(text, " ")] == '\0';
}

/* Copies the next line, with plain spaces and without what does not show. Returns what follows. */
static const char *copy_line(const char *text, Text *line) {
    text_truncate(line, 0);
    while (*text != '\0' && *text != '\n') {
        const uint32_t code = utf8_next(&text);
        if (!unicode_is_invisible(code)) {
            text_utf8(line, unicode_class(code) == CHARACTER_VISIBLE ? code : ' ');
        }
    }
    return *text == '\n' ? text + 1 : text;
}

/* ---- The header and the players ---- */

/* The date decides nothing in the standings, so one that cannot be read is left out. */
static void read_date(const char *at, int32_t *date) {
    int32_t parts[3];
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (!take_number(&at, &parts[i])) {
            return;
        }
        at += strspn(at, "/.-");
    }
    char text[3 * DATE_SIZE];
    const bool is_year_first = parts[0] > 31;
    snprintf(text, sizeof text, "%04d-%02d-%02d", parts[is_year_first ? 0 : 2], parts[1],
             parts[is_year_first ? 2 : 0]);
    date_parse(text, date);
}

static void read_header_value(const char *at, char *out, size_t size) {
    at += strspn(at, " ");
    string_copy(out, size, strcmp(at, UNKNOWN_FIELD) == 0 ? "" : at);
}

static void read_header(Reader *reader, const char *at) {
    Tournament *tournament = reader->tournament;
    if (take_text(&at, "Tournament:")) {
        string_copy(tournament->title, sizeof tournament->title, at + strspn(at, " "));
    } else if (take_text(&at, "Country:")) {
        read_header_value(at, tournament->country, sizeof tournament->country);
    } else if (take_text(&at, "Sender:")) {
        read_header_value(at, tournament->sender, sizeof tournament->sender);
    } else if (take_text(&at, "Date:")) {
        read_date(at, &tournament->date);
    } else if (take_text(&at, "Creator:")) {
        reader->is_from_papp = take_text(&at, "PAPP");
    }
}

static int32_t find_entrant(const Tournament *tournament, int32_t number) {
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        if (tournament->entrants[i].number == number) {
            return i;
        }
    }
    return NO_ENTRANT;
}

static bool add_entrant(Reader *reader, const Entrant *entrant, ListedTotals listed, Error *error) {
    if (reader->tournament->entrant_count == MAX_ENTRANTS) {
        return fail(error, _("more than the limit of %d players"), MAX_ENTRANTS);
    }
    reader->totals[reader->tournament->entrant_count] = listed;
    tournament_add_entrant(reader->tournament, entrant);
    return true;
}

/* A field that the line lacks is empty. */
static const char *take_field(char **rest) {
    char *field = next_field(rest, ',');
    return field != NULL ? trim(field) : "";
}

static int32_t listed_half_points(const char *at) {
    int32_t points;
    if (!take_number(&at, &points) || points > MAX_ROUNDS) {
        return NOT_LISTED;
    }
    const bool has_half = take_text(&at, ".5");
    return at[strspn(at, ".0")] == '\0' ? 2 * points + has_half : NOT_LISTED;
}

/* Only the number is needed. The totals serve to find byes, and everything else is worked out. */
static bool read_player(Reader *reader, char *line, Error *error) {
    const char *at = line + strlen(PLAYER_PREFIX);
    Entrant entrant = {.is_new_number = take_text(&at, "+")};
    if (!take_number(&at, &entrant.number) || strchr(" ,", *at) == NULL) {
        return fail(error, _("a player's line starts with a number and a comma, not '%s'"),
                    excerpt(trim(line + strlen(PLAYER_PREFIX))).text);
    }
    if (find_entrant(reader->tournament, entrant.number) != NO_ENTRANT) {
        return fail(error, _("player %d is listed twice"), entrant.number);
    }
    take_text(&at, ",");
    char *rest = line + (at - line);
    const char *family_name = take_field(&rest);
    const char *first_name = take_field(&rest);
    Text name = {0};
    text_printf(&name, "%s%s%s", family_name, first_name[0] != '\0' ? ", " : "", first_name);
    string_copy(entrant.name, sizeof entrant.name, text_string(&name));
    text_free(&name);
    string_copy(entrant.country, sizeof entrant.country, take_field(&rest));
    ListedTotals listed = {.half_points = listed_half_points(take_field(&rest)),
                           .discs = NOT_LISTED};
    parse_int32(take_field(&rest), 0, INT32_MAX, &listed.discs);
    parse_int32(take_field(&rest), INT32_MIN, INT32_MAX, &entrant.rating);
    reader->has_player_list = true;
    return add_entrant(reader, &entrant, listed, error);
}

static bool read_header_or_player(Reader *reader, char *line, Error *error) {
    if (prefix_length(line, "%%") > 0) {
        read_header(reader, line + 2);
    }
    /* The system may be named anywhere, and it decides how the rounds are read. */
    const char *at = line;
    if (take_text(&at, NOTE_PREFIX) && take_text(&at, results_notes[NOTE_ROUND_ROBIN].word)) {
        reader->tournament->system = SYSTEM_ROUND_ROBIN;
    }
    return prefix_length(line, PLAYER_PREFIX) == 0 || read_player(reader, line, error);
}

/* ---- The rounds ---- */

static bool find_player(Reader *reader, int32_t number, int32_t *index, Error *error) {
    *index = find_entrant(reader->tournament, number);
    if (*index != NO_ENTRANT) {
        return true;
    }
    if (reader->has_player_list) {
        return fail(error, _("player %d is not in the list of players"), number);
    }
    *index = reader->tournament->entrant_count;
    const ListedTotals listed = {.half_points = NOT_LISTED, .discs = NOT_LISTED};
    return add_entrant(reader, &(Entrant){.number = number}, listed, error);
}

static bool start_round(Reader *reader, int32_t round, Error *error) {
    if (round > MAX_ROUNDS) {
        return fail(error, _("more than the limit of %d rounds"), MAX_ROUNDS);
    }
    if (round < reader->round) {
        return fail(error, _("round %d cannot follow round %d"), round, reader->round);
    }
    reader->round = round;
    return true;
}

/* Finds one or two players, and notes that the present round accounts for them. */
static bool seat_players(Reader *reader, const int32_t *numbers, int32_t count, int32_t *players,
                         Error *error) {
    if (count == 2 && numbers[0] == numbers[1]) {
        return fail(error, _("player %d is on both sides of a game"), numbers[0]);
    }
    for (int32_t i = 0; i < count; i++) {
        if (!find_player(reader, numbers[i], &players[i], error)) {
            return false;
        }
        if ((reader->totals[players[i]].accounted_for & round_bit(reader->round)) == 0) {
            continue;
        }
        if (reader->is_round_labelled) {
            return fail(error, _("player %d is in round %d twice"), numbers[i], reader->round);
        }
        if (!start_round(reader, reader->round + 1, error)) {
            return false;
        }
    }
    for (int32_t i = 0; i < count; i++) {
        reader->totals[players[i]].accounted_for |= round_bit(reader->round);
    }
    return true;
}

static bool add_pairing(Reader *reader, const int32_t numbers[2], Pairing pairing, Error *error) {
    pairing.players[SIDE_WHITE] = NO_ENTRANT;
    const int32_t count = pairing.state == PAIRING_BYE ? 1 : 2;
    if (!seat_players(reader, numbers, count, pairing.players, error)) {
        return false;
    }
    pairing.round = reader->round;
    tournament_add_pairing(reader->tournament, &pairing);
    return true;
}

/* A game as it is written, with the first player's figures first. */
typedef struct {
    int32_t numbers[2];
    int32_t discs[2]; /* or NO_DISCS */
    int32_t order;    /* 1 if the first player won, -1 if they lost, and 0 for a draw */
    bool is_first_white;
} GameLine;

static bool take_discs(const char **at, int32_t *discs) {
    *discs = NO_DISCS;
    if (!take_text(at, "(")) {
        return true;
    }
    take_number(at, discs);
    return take_text(at, ")");
}

static bool take_sign(const char **at, int32_t *order) {
    *order = take_text(at, ">") ? 1 : take_text(at, "<") ? -1 : 0;
    return *order != 0 || take_text(at, "=");
}

static bool parse_game(const char *at, GameLine *game) {
    if (!take_number(&at, &game->numbers[0]) || !take_discs(&at, &game->discs[0]) ||
        !take_sign(&at, &game->order) || !take_discs(&at, &game->discs[1]) ||
        !take_number(&at, &game->numbers[1])) {
        return false;
    }
    game->is_first_white = !take_text(&at, "B") && take_text(&at, "W");
    return is_blank(at) || take_text(&at, "%");
}

/* Makes the discs add up. Empty squares go to the winner, and a win with no figures is the
 * narrowest. */
static bool settle_discs(Reader *reader, GameLine *game, Error *error) {
    int32_t *discs = game->discs;
    if (discs[0] == NO_DISCS && discs[1] == NO_DISCS) {
        discs[0] = TOTAL_DISCS / 2 + game->order;
        if (reader->discless_line == 0 && game->order != 0) {
            reader->discless_line = reader->line;
        }
    }
    if ((int64_t)max32(discs[0], 0) + max32(discs[1], 0) > TOTAL_DISCS) {
        return fail(error, _("the discs add up to more than %d"), TOTAL_DISCS);
    }
    for (int32_t i = 0; i < 2; i++) {
        discs[i] = discs[i] == NO_DISCS ? TOTAL_DISCS - discs[1 - i] : discs[i];
    }
    if (compare64(discs[0], discs[1]) != game->order) {
        const int sign = game->order > 0 ? '>' : game->order < 0 ? '<' : '=';
        return fail(error, _("the sign %c does not fit %d discs against %d"), sign, discs[0],
                    discs[1]);
    }
    discs[0] += (TOTAL_DISCS - discs[0] - discs[1]) * (game->order + 1) / 2;
    discs[1] = TOTAL_DISCS - discs[0];
    return true;
}

static bool read_game(Reader *reader, const char *line, Error *error) {
    GameLine game;
    if (!parse_game(line, &game)) {
        return fail(error, _("'%s' is not a game like '%s', or a comment that starts with %%"),
                    excerpt(line).text, "290001 (37)>(27) 290002 B");
    }
    if (reader->is_in_added_games) {
        return true;
    }
    if (!settle_discs(reader, &game, error)) {
        return false;
    }
    const int32_t black = game.is_first_white ? 1 : 0;
    const int32_t numbers[2] = {game.numbers[black], game.numbers[1 - black]};
    const Pairing pairing = {.state = PAIRING_PLAYED,
                             .discs = {game.discs[black], game.discs[1 - black]}};
    return add_pairing(reader, numbers, pairing, error);
}

/* Reads the players whom a note says to have withdrawn, or to have missed the round. */
static bool read_list(Reader *reader, NoteKind kind, const char **at, Error *error) {
    for (int32_t number, index; take_number(at, &number);) {
        if (kind == NOTE_MISSED && reader->is_in_added_games) {
            continue;
        }
        if (kind == NOTE_MISSED ? !seat_players(reader, &number, 1, &index, error)
                                : !find_player(reader, number, &index, error)) {
            return false;
        }
        reader->tournament->entrants[index].has_withdrawn |= kind == NOTE_WITHDRAWN;
    }
    return true;
}

static bool read_note(Reader *reader, const char *line, Error *error) {
    const char *at = line + strlen(NOTE_PREFIX);
    NoteKind kind = NOTE_ROUND_ROBIN;
    while (kind < NOTE_COUNT && !take_text(&at, results_notes[kind].word)) {
        kind++;
    }
    int32_t numbers[2] = {0};
    bool is_understood = true;
    if (kind == NOTE_WITHDRAWN || kind == NOTE_MISSED) {
        if (!read_list(reader, kind, &at, error)) {
            return false;
        }
    } else if (kind != NOTE_ROUND_ROBIN) {
        is_understood = kind < NOTE_COUNT && take_number(&at, &numbers[SIDE_BLACK]) &&
                        (kind == NOTE_BYE || take_number(&at, &numbers[SIDE_WHITE]));
    }
    if (!is_understood || !is_blank(at)) {
        return fail(error, _("the comment '%s' is not understood"), excerpt(line).text);
    }
    if (kind < NOTE_BYE || reader->is_in_added_games) {
        return true;
    }
    /* Sitting out a round robin scores nothing, even where it is called a bye. */
    if (kind == NOTE_BYE && reader->tournament->system == SYSTEM_ROUND_ROBIN) {
        int32_t player;
        return seat_players(reader, numbers, 1, &player, error);
    }
    return add_pairing(reader, numbers, (Pairing){.state = results_notes[kind].state}, error);
}

static bool read_comment(Reader *reader, const char *at, Error *error) {
    int32_t round;
    at += strspn(at, "%");
    if (take_text(&at, "Added results")) {
        reader->is_in_added_games |= is_blank(at);
    } else if (take_text(&at, "Round")) {
        take_text(&at, ":");
        if (take_number(&at, &round) && is_blank(at)) {
            reader->is_round_labelled = true;
            reader->is_in_added_games = false;
            return start_round(reader, round, error);
        }
    }
    return true;
}

static bool read_round_line(Reader *reader, char *line, Error *error) {
    if (prefix_length(line, NOTE_PREFIX) > 0) {
        return read_note(reader, line, error);
    }
    if (line[0] == '%') {
        return read_comment(reader, line, error);
    }
    return line[0] == '\0' || read_game(reader, line, error);
}

/* ---- The file ---- */

static bool read_lines(Reader *reader, const char *text,
                       bool (*read_line)(Reader *reader, char *line, Error *error), Error *error) {
    Text line = {0};
    bool is_read = true;
    for (reader->line = 0; is_read && *text != '\0';) {
        reader->line++;
        text = copy_line(text, &line);
        is_read = read_line(reader, trim(text_string(&line)), error);
    }
    text_free(&line);
    return is_read;
}

bool results_parse(const char *path, const char *text, Tournament *tournament, Error *warning,
                   Error *error) {
    *tournament = (Tournament){0};
    Reader reader = {.tournament = tournament, .round = 1};
    Error fault = {""};
    if (!read_lines(&reader, text, read_header_or_player, &fault) ||
        !read_lines(&reader, text, read_round_line, &fault)) {
        tournament_free(tournament);
        return fail(error, "%s:%d: %s", path, reader.line, fault.text);
    }
    if (tournament->entrant_count == 0) {
        tournament_free(tournament);
        return fail(error, _("%s: no players or games were found"), path);
    }
    Error doubts = {""};
    absences_explain(tournament, reader.totals, reader.is_from_papp, &doubts);
    if (reader.discless_line > 0) {
        fail(&fault, _("a win with no discs, as at line %d, counts as 33 to 31"),
             reader.discless_line);
        warning_add(&doubts, &fault);
    }
    if (doubts.text[0] != '\0') {
        fail(warning, "%s", doubts.text);
    }
    return true;
}

bool results_file_read(const char *path, Tournament *tournament, Error *warning, Error *error) {
    *tournament = (Tournament){0};
    Text text = {0};
    Error warnings = {""};
    Error doubts = {""};
    const bool is_read = decode_file(path, RESULTS_FILE_LIMIT, &text, &warnings, error) &&
                         results_parse(path, text_string(&text), tournament, &doubts, error);
    text_free(&text);
    warning_add(&warnings, &doubts);
    if (is_read && warnings.text[0] != '\0') {
        fail(warning, "%s", warnings.text);
    }
    return is_read;
}
