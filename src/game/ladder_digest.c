/* After the header come a line for each rung, and last one with the count and hash of the ladder's
 * lines, and the hash of the digest's own. Fractions are in hexadecimal, which is exact. */
#include "ladder_digest.h"

#include "base/files.h"
#include "base/rng.h"
#include "game/ledger.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { DIGEST_VERSION = 1, FIRST_CAPACITY = 1024 };

/* Nobody is ever told of trouble with it. */
static const Ledger ledger = {"tabuleiro-digest", DIGEST_VERSION, "not a digest"};

static const char *path_of(LadderPlace place, Path *path) {
    return path_format(path, "%s/digest-%s", place.club, place.name);
}

/* Eight bytes at a time, since every line of the ladder passes through here. */
void lines_add(Lines *lines, const char *line) {
    const size_t length = strlen(line);
    uint64_t hash = (uint64_t)lines->hash;
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= length; at += sizeof word) {
        memcpy(&word, line + at, sizeof word);
        hash = rng_mix(hash ^ word);
    }
    lines->hash = (int64_t)(rng_mix(hash ^ string_hash(line + at)) >> 1);
    lines->count++;
}

typedef struct {
    Ladder *ladder;
    size_t capacity;
    Lines own;
    Lines covered;
    bool is_whole;
} Reading;

static bool parse_fraction(const char *text, double *value) {
    char *end = NULL;
    *value = text != NULL ? strtod(text, &end) : 0;
    return text != NULL && *end == '\0';
}

static bool parse_rung(char *line, Rung *rung) {
    *rung = (Rung){0};
    bool parsed = parse_int64(next_word(&line), 1, INT64_MAX, &rung->member) &&
                  parse_fraction(next_word(&line), &rung->glicko.rating) &&
                  parse_fraction(next_word(&line), &rung->glicko.deviation) &&
                  parse_fraction(next_word(&line), &rung->glicko.volatility) &&
                  parse_int32(next_word(&line), 0, INT32_MAX, &rung->last_day);
    for (Outcome outcome = OUTCOME_WIN; outcome <= OUTCOME_DRAW && parsed; outcome++) {
        parsed = parse_int32(next_word(&line), 0, INT32_MAX, &rung->outcomes[outcome]);
    }
    return parsed;
}

static bool take_end(Reading *reading, char *line) {
    int64_t own_hash;
    next_word(&line);
    reading->is_whole = parse_int64(next_word(&line), 1, INT64_MAX, &reading->covered.count) &&
                        parse_int64(next_word(&line), 0, INT64_MAX, &reading->covered.hash) &&
                        parse_int64(next_word(&line), 0, INT64_MAX, &own_hash) &&
                        own_hash == reading->own.hash;
    return reading->is_whole;
}

static bool take_line(char *line, void *context) {
    Reading *reading = context;
    Ladder *ladder = reading->ladder;
    if (reading->is_whole) {
        return false;
    }
    if (strncmp(line, "end ", strlen("end ")) == 0) {
        return take_end(reading, line);
    }
    if (ladder->count == reading->capacity) {
        reading->capacity = 2 * reading->capacity + FIRST_CAPACITY;
        ladder->rungs = reallocate(ladder->rungs, reading->capacity, sizeof(Rung));
    }
    lines_add(&reading->own, line);
    return parse_rung(line, &ladder->rungs[ladder->count++]);
}

void digest_read(LadderPlace place, Lines *covered, Ladder *ladder) {
    Reading reading = {.ladder = ladder};
    Path path;
    *ladder = (Ladder){0};
    *covered = (Lines){0};
    if (ledger_read_all(&ledger, path_of(place, &path), &(LedgerReader){take_line, &reading, 0},
                        NULL) &&
        reading.is_whole) {
        *covered = reading.covered;
    } else {
        ladder->count = 0;
    }
}

/* Two who write at once may spoil it, which its own hash then shows. */
void digest_write(LadderPlace place, Lines covered, const Ladder *ladder) {
    Text text = {0};
    Lines own = {0};
    Path path;
    text_printf(&text, "%s %d\n", ledger.magic, ledger.version);
    for (const Rung *rung = ladder->rungs; rung < ladder->rungs + ladder->count; rung++) {
        const size_t start = text.length;
        text_printf(&text, "%" PRId64 " %a %a %a %d %d %d %d", rung->member, rung->glicko.rating,
                    rung->glicko.deviation, rung->glicko.volatility, rung->last_day,
                    rung->outcomes[OUTCOME_WIN], rung->outcomes[OUTCOME_LOSS],
                    rung->outcomes[OUTCOME_DRAW]);
        lines_add(&own, text.data + start);
        text_char(&text, '\n');
    }
    text_printf(&text, "end %" PRId64 " %" PRId64 " %" PRId64 "\n", covered.count, covered.hash,
                own.hash);
    file_replace(path_of(place, &path), text.data, text.length, NULL);
    text_free(&text);
}
