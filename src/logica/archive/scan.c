/* Finds the games that fit a search, a block at a time: first by position, and then by label. */
#include "scan.h"

#include "base/unicode.h"

#include <stdlib.h>
#include <string.h>

/* ---- Names ---- */

/* What a filter asks of a name. */
typedef struct {
    Text words; /* folded */
    bool is_whole;
} NamePattern;

static NamePattern pattern_of(const char *text) {
    const size_t length = strlen(text);
    NamePattern pattern = {.is_whole = length > 2 && text[0] == '"' && text[length - 1] == '"'};
    fold_name(text, &pattern.words);
    text_string(&pattern.words);
    if (pattern.is_whole) {
        text_truncate(&pattern.words, pattern.words.length - 1);
        text_drop_front(&pattern.words, 1);
    }
    return pattern;
}

static bool name_fits(const char *name, const NamePattern *pattern) {
    if (!pattern->is_whole) {
        return name_has_words(name, pattern->words.data);
    }
    Text folded = {0};
    fold_name(name, &folded);
    const bool is_same = strcmp(text_string(&folded), pattern->words.data) == 0;
    text_free(&folded);
    return is_same;
}

/* ---- Labels ---- */

typedef enum { FIT_UNKNOWN, FIT_NO, FIT_YES } Fit;

/* Tests the names of one block against a pattern, each at most once. */
typedef struct {
    NamePattern pattern;
    uint8_t fits[MAX_BLOCK_NAMES]; /* a Fit for each name */
} NameTest;

static bool passes(NameTest *test, const Labels *labels, uint16_t name) {
    if (test->fits[name] == FIT_UNKNOWN) {
        test->fits[name] = name_fits(labels_name(labels, name), &test->pattern) ? FIT_YES : FIT_NO;
    }
    return test->fits[name] == FIT_YES;
}

/* Finds which of a search's words each name of a block has, at most once. */
enum { MAX_WORDS = RECORD_TEXT / 2 };
typedef struct {
    Text folded;
    const char *words[MAX_WORDS]; /* in `folded` */
    uint32_t count;
    uint64_t all; /* a bit for each word */
    bool is_known[MAX_BLOCK_NAMES];
    uint64_t found[MAX_BLOCK_NAMES];
} WordTest;

static void split_words(WordTest *test, const char *words) {
    fold_name(words, &test->folded);
    char *rest = text_string(&test->folded);
    for (const char *word; test->count < MAX_WORDS && (word = next_word(&rest)) != NULL;) {
        test->all |= UINT64_C(1) << test->count;
        test->words[test->count++] = word;
    }
}

static uint64_t words_in(WordTest *test, const Labels *labels, uint16_t name) {
    if (!test->is_known[name]) {
        test->is_known[name] = true;
        test->found[name] = 0;
        for (uint32_t i = 0; i < test->count; i++) {
            test->found[name] |= (uint64_t)name_has_words(labels_name(labels, name), test->words[i])
                                 << i;
        }
    }
    return test->found[name];
}

static bool has_all_words(WordTest *test, const Labels *labels, const Label *label) {
    uint64_t found = 0;
    for (LabelField field = LABEL_YEAR; field < LABEL_FIELDS && found != test->all; field++) {
        found |= words_in(test, labels, label->names[field]);
    }
    return found == test->all;
}

typedef struct {
    Scan scan;
    NameTest player;
    NameTest event;
    WordTest words;
    Matches matches;
} Scanner;

static bool fits_years_and_kind(const GameFilter *filter, const Label *label) {
    const Years years = filter->years;
    return (years.last == 0 || (label->year >= years.first && label->year <= years.last)) &&
           !(filter->skips_online && label->is_online) &&
           !(filter->skips_programs && label->has_program);
}

static uint8_t sides_of_player(Scanner *scanner, const Label *label) {
    const int32_t as = scanner->scan.search->filter.as;
    const Labels *labels = &scanner->matches.labels;
    const bool is_black =
        as != AS_WHITE && passes(&scanner->player, labels, label->names[LABEL_BLACK]);
    const bool is_white =
        as != AS_BLACK && passes(&scanner->player, labels, label->names[LABEL_WHITE]);
    return (uint8_t)(is_black << SIDE_BLACK | is_white << SIDE_WHITE);
}

static void keep_filtered(Scanner *scanner) {
    Matches *matches = &scanner->matches;
    const Labels *labels = &matches->labels;
    uint32_t kept = 0;
    memset(scanner->player.fits, FIT_UNKNOWN, labels->name_count);
    memset(scanner->event.fits, FIT_UNKNOWN, labels->name_count);
    memset(scanner->words.is_known, false, labels->name_count);
    for (uint32_t i = 0; i < matches->count; i++) {
        const uint16_t game = matches->games[i];
        const Label *label = &labels->games[game];
        if (fits_years_and_kind(&scanner->scan.search->filter, label) &&
            passes(&scanner->event, labels, label->names[LABEL_EVENT]) &&
            has_all_words(&scanner->words, labels, label)) {
            matches->sides[game] = sides_of_player(scanner, label);
            matches->games[kept] = game;
            kept += matches->sides[game] != 0;
        }
    }
    matches->count = kept;
}

/* ---- Blocks ---- */

static bool find_position(const Index *index, const GameSearch *search, Matches *matches) {
    const Block *block = &index->blocks[matches->block];
    const Position *position = search->position;
    if (position != NULL &&
        !index_read_column(index, block, column_of(*position), matches->entries)) {
        return false;
    }
    const Entry key = position != NULL ? entry_key(*position, search->rule) : 0;
    uint32_t count = 0;
    for (uint32_t game = 0; game < block->games; game++) {
        if (position == NULL || entry_has_key(matches->entries[game], key)) {
            matches->games[count++] = (uint16_t)game;
        }
    }
    matches->count = count;
    return true;
}

static bool scan_block(const Index *index, Scanner *scanner) {
    const Scan *scan = &scanner->scan;
    Matches *matches = &scanner->matches;
    if (!find_position(index, scan->search, matches)) {
        return false;
    }
    if (matches->count > 0 &&
        (scan->wants_labels || scanner->words.count > 0 || filter_is_on(&scan->search->filter))) {
        if (!index_read_labels(index, &index->blocks[matches->block], &matches->labels)) {
            return false;
        }
        keep_filtered(scanner);
    }
    return matches->count == 0 || scan->visit(index, matches, scan->context);
}

static bool scan_blocks(const Index *index, void *context) {
    Scanner *scanner = context;
    scanner->scan.begin(scanner->scan.context);
    for (uint32_t block = index->block_count; block-- > 0;) {
        scanner->matches.block = block;
        if (!scan_block(index, scanner)) {
            return false;
        }
    }
    return true;
}

bool archive_scan(const Archive *archive, Scan scan) {
    Scanner *scanner = allocate(1, sizeof *scanner);
    scanner->scan = scan;
    scanner->player.pattern = pattern_of(scan.search->filter.player);
    scanner->event.pattern = pattern_of(scan.search->filter.event);
    split_words(&scanner->words, scan.search->words);
    const bool is_done = archive_look_up(archive, scan_blocks, scanner);
    text_free(&scanner->player.pattern.words);
    text_free(&scanner->event.pattern.words);
    text_free(&scanner->words.folded);
    text_free(&scanner->matches.labels.names);
    free(scanner);
    return is_done;
}
