/* Works out the player's rating from their scores, and their losses from their stored reviews. */
#include "logica/screens/strength.h"

#include "app/score_table.h"
#include "logica/history/rating.h"
#include "logica/history/reviews.h"
#include "logica/screens/machine.h"
#include "logica/screens/own_games.h"
#include "logica/screens/setup.h"

#include <stdlib.h>
#include <string.h>

static bool is_clean_logica(const Score *score) {
    return score->marks == 0 && strcmp(score->game, logica_type.name) == 0;
}

static void read_scores(App *app, ScoreCallback *visit, void *context) {
    Error error;
    if (app_may_save(app) &&
        !score_store_read(app, SCORES_OWN, &(ScoreReader){.visit = visit, .context = context},
                          &error)) {
        app_alert(app, _("Your scores could not be read: %s."), app_error_reason(app, &error));
    }
}

/* ---- The rating ---- */

/* Older games have no effect that shows, and leaving them out keeps a menu quick to open. */
enum { RATED_GAMES = 500 };

typedef struct {
    int32_t level;
    Outcome outcome;
} LevelResult;

typedef struct {
    Rule rule;
    LevelResult latest[RATED_GAMES]; /* a ring buffer */
    int32_t count;
} LevelResults;

/* A score's variant is the options of its game. A machine with a time has no level. */
static void add_if_against_level(const Score *score, const char *id, void *context) {
    LevelResults *results = context;
    LogicaSetup setup = logica_defaults;
    char variant[VARIANT_SIZE];
    (void)id;
    string_copy(variant, sizeof variant, score->result.variant);
    if (is_clean_logica(score) && score_opponent(score) == NULL &&
        options_parse_line(logica_type.options, &setup, variant, NULL) && setup.level > 0 &&
        setup_rule(&setup) == results->rule) {
        results->latest[results->count++ % RATED_GAMES] =
            (LevelResult){setup.level, score->result.outcome};
    }
}

PlayerRating player_rating(App *app, Rule rule) {
    LevelResults results = {.rule = rule};
    read_scores(app, add_if_against_level, &results);
    PlayerRating rating = {.games = min32(results.count, RATED_GAMES)};
    RatingEstimate estimate = rating_initial();
    for (int32_t i = max32(results.count - RATED_GAMES, 0); i < results.count; i++) {
        const LevelResult result = results.latest[i % RATED_GAMES];
        rating_add_result(&estimate, level_rating(rule, result.level), result.outcome);
        if (i >= results.count - CHARTED_GAMES) {
            rating.history[rating.history_count++] = rating_value(&estimate);
        }
    }
    rating.rating = rating_value(&estimate);
    rating.margin = rating_margin(&estimate);
    return rating;
}

int32_t even_level(const App *app, Rule rule, const PlayerRating *rating) {
    if (rating->games == 0) {
        return LEVEL_DEFAULT;
    }
    int32_t nearest = 1;
    for (int32_t level = 2; level <= max_level(&app->limits); level++) {
        if (abs(level_rating(rule, level) - rating->rating) <
            abs(level_rating(rule, nearest) - rating->rating)) {
            nearest = level;
        }
    }
    return nearest;
}

/* ---- The losses ---- */

typedef struct {
    const App *app;
    Rule rule;
    Text scored_ids; /* each between two line ends */
    LatestGames *latest;
} GameCollector;

static void note_id(const Score *score, const char *id, void *scored_ids) {
    if (is_clean_logica(score)) {
        text_printf(scored_ids, "\n%s\n", id);
    }
}

/* Against the machine, a game has a score only if the player made all of one side's moves, and did
 * not take over from a position on the study board. */
static bool is_charted(GameCollector *collector, const Session *session, const char *id) {
    Text line = {0};
    text_printf(&line, "\n%s\n", id);
    const bool has_score = strstr(text_string(&collector->scored_ids), line.data) != NULL;
    text_free(&line);
    return session_logica(session)->rule == collector->rule && session->marks == 0 &&
           (has_score || session_is_at_table(session)) &&
           logica_last_ply_of(session_logica(session), own_moves(session).side) >=
               own_moves(session).first_ply;
}

/* The caller frees the review. */
static Review *load_review(const App *app, const LogicaGame *game) {
    Review *review = allocate(1, sizeof *review);
    review->game = *game;
    stored_review_load(&app->store, game, &review->cache);
    review_forget_below(review, reviewer_for(app).effort);
    return review;
}

static void take_losses_and_free(ChartedGame *charted, Review *review) {
    charted->is_reviewed = review_is_done(review);
    charted->losses = review_losses(review, charted->own);
    review_free(review);
    free(review);
}

static bool collect_game(const Session *session, const SaveEntry *entry, void *context) {
    GameCollector *collector = context;
    LatestGames *latest = collector->latest;
    if (is_charted(collector, session, entry->id)) {
        ChartedGame *charted = &latest->games[latest->count++];
        charted->game = *session_logica(session);
        charted->own = own_moves(session);
        take_losses_and_free(charted, load_review(collector->app, &charted->game));
    }
    return latest->count < CHARTED_GAMES;
}

void latest_games_load(App *app, Rule rule, LatestGames *latest) {
    GameCollector collector = {.app = app, .rule = rule, .latest = latest};
    latest->count = 0;
    if (app_may_save(app)) {
        read_scores(app, note_id, &collector.scored_ids);
        own_games_for_each(app, collect_game, &collector);
    }
    text_free(&collector.scored_ids);
}

int32_t latest_games_unreviewed(const LatestGames *latest) {
    int32_t count = 0;
    for (int32_t i = 0; i < latest->count; i++) {
        if (!latest->games[i].is_reviewed) {
            count++;
        }
    }
    return count;
}

void latest_games_review(App *app, LatestGames *latest) {
    const int32_t total = latest_games_unreviewed(latest);
    bool goes_on = true;
    for (int32_t i = 0; i < latest->count && goes_on; i++) {
        ChartedGame *charted = &latest->games[i];
        if (charted->is_reviewed) {
            continue;
        }
        Text text = {0};
        Review *review = load_review(app, &charted->game);
        text_printf(&text, _("Reviewing game %d of %d..."),
                    total - latest_games_unreviewed(latest) + 1, total);
        goes_on = review_with_progress(app, review, team_reviewer_for(app, 0), text.data);
        save_review(app, &review->game, &review->cache);
        take_losses_and_free(charted, review);
        text_free(&text);
    }
}
