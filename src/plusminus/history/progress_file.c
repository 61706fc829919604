#include "plusminus/history/progress_file.h"

#include "base/date.h"
#include "base/i18n.h"
#include "base/utf8.h"
#include "plusminus/rules/game.h"

#include <assert.h>
#include <string.h>

static const Ledger ledger = {"tabuleiro-progress", PROGRESS_VERSION, N_("not a progress file")};

/* The happening comes last, so that a line which was cut short is never taken for a whole one. */
typedef enum {
    COLUMN_DATE,
    COLUMN_BOARD,
    COLUMN_GAME,
    COLUMN_POINTS,
    COLUMN_TARGET,
    COLUMN_HAPPENING,
    COLUMN_COUNT
} Column;

static const char *const happenings[] = {
    [HAPPENED_BEGAN] = "began",
    [HAPPENED_SHOWN] = "shown",
    [HAPPENED_ENDED_CLEAN] = "clean",
    [HAPPENED_ENDED_HELPED] = "helped",
    NULL,
};

BoardId board_id_of(const PlusSetup *setup) {
    if (setup->daily != 0) {
        return (BoardId){TRACK_DAILY, setup->daily};
    }
    if (setup->puzzle != 0) {
        return (BoardId){TRACK_PUZZLE, setup->puzzle};
    }
    return (BoardId){setup->sums > 0 ? TRACK_SUMS : TRACK_NONE, setup->sums};
}

PlusSetup board_setup(BoardId board) {
    PlusSetup setup = plus_defaults;
    setup.daily = board.track == TRACK_DAILY ? board.number : 0;
    setup.puzzle = board.track == TRACK_PUZZLE ? board.number : 0;
    setup.sums = board.track == TRACK_SUMS ? board.number : 0;
    return setup;
}

static const char *path_in(const Store *store, Path *path) {
    return path_format(path, "%s/progress", store->folder.text);
}

bool progress_add(const Store *store, const ProgressLine *line, Error *error) {
    assert(line->board.track != TRACK_NONE);
    if (!store_has_home(store)) {
        return fail(error, _("there is no home folder"));
    }
    const PlusSetup setup = board_setup(line->board);
    char date[DATE_TEXT];
    char game[SAVE_ID];
    Text option = {0};
    Text text = {0};
    Path path;
    utf8_clean(game, sizeof game, line->game);
    options_format(plusminus_type.options, &setup, &plus_defaults, &option);
    text_printf(&text, "%s\t%s\t%s\t%d\t%d\t%s\n", date_format(line->date, date), trim(option.data),
                game, line->points, line->target, happenings[line->happening]);
    const bool added = make_folders(store->folder.text, error) &&
                       ledger_add(&ledger, path_in(store, &path), text.data, error);
    text_free(&option);
    text_free(&text);
    return added;
}

/* It is written as the option that plays it. With no value, that would name no board for good. */
static bool parse_board(char *option, BoardId *board) {
    PlusSetup setup = plus_defaults;
    if (strchr(option, '=') == NULL ||
        !options_parse_line(plusminus_type.options, &setup, option, NULL)) {
        return false;
    }
    *board = board_id_of(&setup);
    return board->track != TRACK_NONE;
}

bool progress_line_parse(char *text, ProgressLine *line) {
    char *columns[COLUMN_COUNT];
    if (!ledger_split(text, columns, COLUMN_COUNT)) {
        return false;
    }
    const int32_t happening = word_index(happenings, columns[COLUMN_HAPPENING]);
    if (happening < 0 || !date_parse(columns[COLUMN_DATE], &line->date) ||
        !parse_board(columns[COLUMN_BOARD], &line->board) ||
        !parse_int32(columns[COLUMN_TARGET], 1, INT32_MAX, &line->target) ||
        !parse_int32(columns[COLUMN_POINTS], -INT32_MAX, line->target, &line->points)) {
        return false;
    }
    line->happening = (Happening)happening;
    utf8_clean(line->game, sizeof line->game, columns[COLUMN_GAME]);
    return true;
}

typedef struct {
    ProgressVisit *visit;
    void *context;
} ProgressReading;

static bool take_line(char *text, void *context) {
    const ProgressReading *reading = context;
    ProgressLine line;
    if (!progress_line_parse(text, &line)) {
        return false;
    }
    reading->visit(&line, reading->context);
    return true;
}

bool progress_visit(const Store *store, ProgressVisit *visit, void *context, Error *error) {
    if (!store_has_home(store)) {
        return true;
    }
    LedgerReader reader = {take_line, &(ProgressReading){visit, context}, 0};
    Path path;
    return ledger_read_all(&ledger, path_in(store, &path), &reader, error);
}
