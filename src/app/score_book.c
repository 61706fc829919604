#include "app/score_book.h"

#include "base/i18n.h"

#include <string.h>
#include <unistd.h>

bool score_book_add(const App *app, const Score *score, const char *name, bool *is_new,
                    Error *error) {
    Path path;
    if (!app->limits.shared_account) {
        return make_folders(app->store.folder.text, error) &&
               scores_add(scores_path(app->store.folder.text, &path), score, name, is_new, error);
    }
    if (app->club->member == NO_MEMBER) {
        return fail(error, _("you have no code yet"));
    }
    Text line = {0};
    score_format(score, name, &line);
    *is_new = club_ask(app->club, NULL, error, "score %s", trim(line.data));
    text_free(&line);
    return *is_new || app->club->refusal == REFUSAL_ALREADY_COUNTED;
}

static void take_row(int64_t id, Message *row, void *context) {
    const ScoreReader *reader = context;
    Score score;
    const char *name;
    (void)id;
    if (score_parse(row->rest, &score, &name)) {
        reader->visit(&score, name, reader->context);
    }
}

/* Where there has never been a kiosk, looking at its scores does not make one. */
bool score_book_read(const App *app, WhoseScores whose, ScoreReader *reader, Error *error) {
    Path path;
    if (!app->limits.shared_account) {
        return !store_has_home(&app->store) ||
               scores_read(scores_path(app->store.folder.text, &path), reader, error);
    }
    if (app->club->member == NO_MEMBER && access(app_kiosk_folder(app, NULL, &path), F_OK) != 0) {
        return true;
    }
    Text arguments = {0};
    text_printf(&arguments, "%s %s", whose == SCORES_OWN ? "own" : "all",
                reader->variant != NULL ? reader->variant : "");
    const bool is_read =
        club_ask_pages(app->club, "scores", arguments.data, take_row, reader, error);
    text_free(&arguments);
    return is_read;
}

typedef struct {
    const char *game;
    bool is_found;
} GameSearch;

static void seek_game(const Score *score, const char *name, void *context) {
    GameSearch *search = context;
    (void)name;
    search->is_found |= strcmp(score->game, search->game) == 0;
}

bool score_book_has_game(const App *app, const GameType *type) {
    GameSearch search = {.game = type->name};
    Path path;
    if (!app->limits.shared_account) {
        return scores_have_lately(scores_path(app->store.folder.text, &path), type->name);
    }
    score_book_read(app, SCORES_OWN, &(ScoreReader){.visit = seek_game, .context = &search}, NULL);
    return search.is_found;
}
