/* Writing a results file. */
#include "base/clock.h"
#include "base/unicode.h"
#include "results_text.h"

#include <stdlib.h>
#include <string.h>

/* A game's sign, by the half-points of the player who is written first. */
#define RESULT_SIGNS "<=>"

const Note results_notes[NOTE_COUNT] = {
    [NOTE_ROUND_ROBIN] = {.word = "round-robin"},
    [NOTE_WITHDRAWN] = {.word = "withdrawn"},
    [NOTE_MISSED] = {.word = "missed"},
    [NOTE_BYE] = {"bye", PAIRING_BYE},
    [NOTE_PENDING] = {"pending", PAIRING_PENDING},
    [NOTE_BLACK_ABSENT] = {"black-absent", PAIRING_BLACK_ABSENT},
    [NOTE_WHITE_ABSENT] = {"white-absent", PAIRING_WHITE_ABSENT},
    [NOTE_BOTH_ABSENT] = {"both-absent", PAIRING_BOTH_ABSENT},
};

static void write_header_line(const char *label, const char *value, const char *if_empty,
                              Text *out) {
    char clean[TITLE_SIZE];
    utf8_sanitize(clean, sizeof clean, value);
    const char *shown = trim(clean);
    text_printf(out, "%%%%%s: %s\n", label, shown[0] != '\0' ? shown : if_empty);
}

static void write_header(const Tournament *tournament, Text *out) {
    const int32_t date = tournament->date;
    write_header_line("Tournament", tournament->title, "", out);
    write_header_line("Country", tournament->country, UNKNOWN_FIELD, out);
    if (date > 0) {
        text_printf(out, "%%%%Date: %02d/%02d/%04d\n", date_day(date), date_month(date),
                    date_year(date));
    } else {
        write_header_line("Date", "", UNKNOWN_FIELD, out);
    }
    write_header_line("Sender", tournament->sender, UNKNOWN_FIELD, out);
    text_add(out, "\n%%Creator: Tabuleiro " VERSION "\n\n");
}

/* A comma would end the field, and to other programs a percent sign starts a comment. */
static void write_field(const char *value, Text *out) {
    char clean[ENTRANT_NAME_SIZE];
    utf8_sanitize(clean, sizeof clean, value);
    for (char *mark = clean; (mark = strpbrk(mark, ",%")) != NULL;) {
        *mark = ' ';
    }
    text_add(out, ", ");
    const char *separator = "";
    for (char *rest = clean, *word; (word = next_word(&rest)) != NULL; separator = " ") {
        text_printf(out, "%s%s", separator, word);
    }
}

/* The family name is what comes before a comma, or else the last word. */
static void write_name(const char *name, Text *out) {
    char clean[ENTRANT_NAME_SIZE];
    utf8_sanitize(clean, sizeof clean, name);
    char *whole = trim(clean);
    char *comma = strchr(whole, ',');
    char *space = strrchr(whole, ' ');
    if (comma != NULL) {
        *comma = '\0';
        write_field(whole, out);
        write_field(comma + 1, out);
    } else if (space != NULL) {
        *space = '\0';
        write_field(space + 1, out);
        write_field(whole, out);
    } else {
        write_field(whole, out);
        write_field("", out);
    }
}

static int compare_entrants(const void *a, const void *b) {
    return compare64(((const Standing *)a)->entrant, ((const Standing *)b)->entrant);
}

/* They stay in order of entry, on which ties and a round robin's seats depend. */
static void write_players(const Tournament *tournament, Text *out) {
    Standing *standings = tournament_standings(tournament);
    qsort(standings, (size_t)tournament->entrant_count, sizeof *standings, compare_entrants);
    text_add(out, "%        ID, NAME, Firstname, COUNTRY, score, disc-count, rating\n");
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        const Entrant *entrant = &tournament->entrants[i];
        const int32_t half_points = standings[i].half_points;
        text_printf(out, "%%_%% %c%6d", entrant->is_new_number ? '+' : ' ', entrant->number);
        write_name(entrant->name, out);
        write_field(entrant->country, out);
        text_printf(out, ", %d%s, %d, %d\n", half_points / 2, half_points % 2 == 1 ? ".5" : "",
                    standings[i].discs, entrant->rating);
    }
    free(standings);
}

static void write_note(NoteKind kind, const char *numbers, Text *out) {
    text_printf(out, "%s %s%s\n", NOTE_PREFIX, results_notes[kind].word, numbers);
}

/* Writes a note that names the chosen entrants, if there are any. */
static void write_list(const Tournament *tournament, NoteKind kind, const bool *is_chosen,
                       Text *out) {
    Text numbers = {0};
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        if (is_chosen[i]) {
            text_printf(&numbers, " %d", tournament->entrants[i].number);
        }
    }
    if (numbers.length > 0) {
        write_note(kind, numbers.data, out);
    }
    text_free(&numbers);
}

static void write_pairing(const Tournament *tournament, const Pairing *pairing, Text *out) {
    const int32_t black = tournament->entrants[pairing->players[SIDE_BLACK]].number;
    if (pairing->state == PAIRING_PLAYED) {
        const char sign = RESULT_SIGNS[pairing_half_points(pairing, SIDE_BLACK)];
        text_printf(out, "%6d (%02d)%c(%02d) %6d B\n", black, pairing->discs[SIDE_BLACK], sign,
                    pairing->discs[SIDE_WHITE],
                    tournament->entrants[pairing->players[SIDE_WHITE]].number);
        return;
    }
    Text numbers = {0};
    text_printf(&numbers, " %d", black);
    if (pairing->state != PAIRING_BYE) {
        text_printf(&numbers, " %d", tournament->entrants[pairing->players[SIDE_WHITE]].number);
    }
    for (NoteKind kind = NOTE_BYE; kind < NOTE_COUNT; kind++) {
        if (results_notes[kind].state == pairing->state) {
            write_note(kind, numbers.data, out);
        }
    }
    text_free(&numbers);
}

static void write_round(const Tournament *tournament, int32_t round, Text *out) {
    bool is_missing[MAX_ENTRANTS] = {false};
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        is_missing[i] = tournament_pairing_of(tournament, i, round) == NULL;
    }
    text_printf(out, "\n%%Round: %d\n\n", round);
    for (int32_t i = 0; i < tournament->pairing_count; i++) {
        if (tournament->pairings[i].round == round) {
            write_pairing(tournament, &tournament->pairings[i], out);
        }
    }
    write_list(tournament, NOTE_MISSED, is_missing, out);
}

void results_file_write(const Tournament *tournament, Text *out) {
    write_header(tournament, out);
    write_players(tournament, out);
    if (tournament->system == SYSTEM_ROUND_ROBIN) {
        write_note(NOTE_ROUND_ROBIN, "", out);
    }
    bool has_withdrawn[MAX_ENTRANTS] = {false};
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        has_withdrawn[i] = tournament->entrants[i].has_withdrawn;
    }
    write_list(tournament, NOTE_WITHDRAWN, has_withdrawn, out);
    for (int32_t round = 1; round <= tournament_round(tournament); round++) {
        write_round(tournament, round, out);
    }
}
