/* Loads the stored history of +- for the tests. */
#ifndef TESTS_PLUSMINUS_HISTORIES_H
#define TESTS_PLUSMINUS_HISTORIES_H

#include "support/support.h"

#include "plusminus/play/daily.h"
#include "plusminus/rules/game.h"

#define STATE ".local/state/tabuleiro"
#define DAILY "mais-ou-menos --daily"
#define CLEARS_DAILY "rvrsrevefddxvdssefrwxxdsexerwefrdws"
#define PUZZLE "mais-ou-menos --puzzle=1"
#define CLEARS_PUZZLE "fxwddffe"

static void add_daily_score(const Score *score, const char *game, void *history) {
    history_add_score(history, score, game);
}

/* Reads the scores and the progress file in the test's home. */
static inline History stored_history(bool is_visitor) {
    static const Store home = {.folder = {".local/state/tabuleiro"}};
    History history = {0};
    Path path;
    scores_read(scores_path(home.folder.text, &path),
                &(ScoreReader){DAILY_VARIANT, add_daily_score, &history, 0}, NULL);
    ck_assert(history_add_progress(&history, &home, is_visitor, NULL));
    return history;
}

static inline Terminal *start_today(const char *command) {
    set_time(TODAY);
    return start(command);
}

#endif
