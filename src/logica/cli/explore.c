/* The --explore mode, which prints what the base's games played in positions. */
#include "tools.h"

#include "logica/archive/archive.h"
#include "logica/rules/notation.h"
#include "logica/screens/base.h"
#include "logica/screens/own_base.h"
#include "logica/screens/setup.h"
#include "term/output.h"

static void report_skipped_files(const Archive *archive) {
    Text faults = {0};
    text_add(&faults, archive_faults(archive));
    char *rest = text_string(&faults);
    for (const char *fault; (fault = next_field(&rest, '\n')) != NULL && fault[0] != '\0';) {
        print_error(_("passed over: %s"), fault);
    }
    text_free(&faults);
}

typedef struct {
    const Archive *archive;
    const GameFilter *filter; /* from the flags, and never the one that the player left on */
} Explorer;

static bool explore_game(const Record *record, void *context, Error *error) {
    const Explorer *explorer = context;
    const LogicaGame *game = &record->game;
    PositionStats stats;
    archive_explore(explorer->archive, game->now, game->rule, explorer->filter, &stats);
    for (int32_t i = 0; i < stats.count; i++) {
        const PlayedMove *played = &stats.moves[i];
        output_printf("%lld %s %d %d %d %d\n", (long long)record->number,
                      move_text(game->now.board, played->move).text, played->games, played->wins,
                      played->draws, played->losses);
    }
    return archive_has_games(explorer->archive, error);
}

ExitStatus tool_explore(const Launch *launch, Error *error) {
    const LogicaFlags *flags = launch->flags;
    Archive *archive = flags->filter.uses_own_games
                           ? own_base_open(launch->app, error)
                           : archive_open(logica_settings(launch->app)->base.text, error);
    if (archive == NULL) {
        return STATUS_FAILED;
    }
    archive_set_reindexer(archive, base_index_with_bar, NULL);
    const bool indexed = base_index_with_bar(archive, NULL, error);
    report_skipped_files(archive);
    const ExitStatus status = indexed && archive_has_games(archive, error)
                                  ? for_each_game(launch, flags->explore, explore_game,
                                                  &(Explorer){archive, &flags->filter}, error)
                                  : STATUS_FAILED;
    archive_close(archive);
    return status;
}
