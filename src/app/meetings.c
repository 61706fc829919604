#include "app/meetings.h"

#include "app/score_text.h"
#include "base/date.h"
#include "base/i18n.h"
#include "game/ladder.h"
#include "game/roster.h"

#include <math.h>

static Result result_of(const Session *finished) {
    Result result = {0};
    finished->type->result_of_side(finished->state, finished->meeting.side, &result);
    return result;
}

/* A visitor may have been renamed or removed since the game began. */
static void set_opponent(const App *app, const Contestant *opponent, Score *score) {
    Roster roster;
    score_set_opponent(score, opponent->name);
    if (!app->limits.shared_account || opponent->member == NO_MEMBER) {
        return;
    }
    if (roster_read(&roster, &app->club, NULL) && roster.count > 0) {
        const Member *member = roster_with_number(&roster, opponent->member);
        score_set_opponent(score, member != NULL ? member->name : "");
    }
    roster_close(&roster);
}

/* A move taken back by consent spoils no record. */
static Score score_of(const App *app, const Session *finished) {
    Score score = score_for(app, finished->type);
    score.date = date_today();
    score.result = result_of(finished);
    set_opponent(app, meeting_opponent(&finished->meeting), &score);
    return score;
}

static bool is_rated(const App *app, const Session *finished) {
    return app->limits.shared_account && meeting_is_rated(&finished->meeting);
}

bool meeting_count(const App *app, const Session *finished, Error *error) {
    const Meeting *meeting = &finished->meeting;
    const Result result = result_of(finished);
    const Score score = score_of(app, finished);
    bool is_new;
    if (!store_has_home(&app->store)) {
        return true;
    }
    /* Trouble with one file must not keep the game out of the other. */
    const bool is_scored =
        make_folders(app->store.folder.text, error) &&
        scores_add(app->scores.text, &score, meeting_own_name(meeting).text, &is_new, error);
    const bool is_on_ladder =
        !is_rated(app, finished) || ladder_add((LadderPlace){app->club.folder.text, result.variant},
                                               meeting, result.outcome, error);
    return is_scored && is_on_ladder;
}

static void describe_rating(const App *app, const Session *finished, Text *out) {
    const Result result = result_of(finished);
    const int64_t member = meeting_self(&finished->meeting)->member;
    Ladder ladder;
    ladder_load((LadderPlace){app->club.folder.text, result.variant}, &finished->meeting, &ladder,
                NULL);
    for (size_t i = 0; i < ladder.count; i++) {
        const Rung *rung = &ladder.rungs[i];
        if (rung->member == member) {
            text_sentence(out, _("Your rating: %ld (%+ld)."), lround(rung->glicko.rating),
                          lround(rung->glicko.rating) - lround(rung->glicko.rating - rung->change));
        }
    }
    ladder_free(&ladder);
}

void meeting_standing(const App *app, const Session *finished, Text *out) {
    const Score score = score_of(app, finished);
    Scores scores;
    if (is_rated(app, finished)) {
        describe_rating(app, finished, out);
    }
    const Tally *tally =
        scores_load(app->scores.text, &score, &scores, NULL) ? scores_find(&scores, &score) : NULL;
    if (tally != NULL) {
        tally_describe(tally, out);
    }
    scores_free(&scores);
}
