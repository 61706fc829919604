/* Looking back on a game: the best score that there was, and the round where it was lost. */
#include "plusminus/solver/solver.h"

#include "plusminus/rules/game.h"

#include <stdlib.h>
#include <string.h>

/* The search from the start gets half of the time, and each probe of the bisection a twelfth. */
enum { MAIN_SHARE = 2, PROBE_SHARE = 12 };

/* Rounds up, because a time of zero would mean no limit. */
static SolveLimits share_of_time(SolveLimits limits, Millis parts) {
    limits.time = (limits.time + parts - 1) / parts;
    return limits;
}

/* The game after the first `count` keys. The caller frees it. */
static PlusMinus *game_after(const PlusMinus *start, const char *keys, size_t count) {
    PlusMinus *game = duplicate(start, sizeof *game);
    for (size_t i = 0; i < count; i++) {
        plus_step(game, step_from_key(keys[i]), NULL);
    }
    return game;
}

/* Whether the best score is still within reach after the player's first `count` steps. If so, the
 * best path becomes one that starts as the player did. */
static bool still_in_reach(const PlusMinus *start, const char *keys, size_t count,
                           SolveLimits limits, Solution *best) {
    PlusMinus *game = game_after(start, keys, count);
    Solution rest;
    plus_solve(game, limits, &rest);
    const bool reached = rest.score >= best->score;
    if (reached) {
        text_cut(&best->keys, 0);
        text_append(&best->keys, keys, count);
        text_add(&best->keys, rest.keys.data);
        best->score = rest.score;
    }
    text_free(&rest.keys);
    free(game);
    return reached;
}

/* How many of the player's steps kept the best score within reach. What is within reach only
 * shrinks as the game goes on, so the answer can be bisected. */
static size_t count_sound_steps(const PlusMinus *start, const char *keys, SolveLimits limits,
                                Solution *best) {
    const size_t count = strlen(keys);
    size_t sound = 0;
    while (sound < count && keys[sound] == best->keys.data[sound]) {
        sound++;
    }
    size_t lost = count + 1;
    size_t probe = count; /* the whole game first, which settles one with no slip */
    while (lost - sound > 1) {
        if (still_in_reach(start, keys, probe, limits, best)) {
            sound = probe;
        } else {
            lost = probe;
        }
        probe = (sound + lost) / 2;
    }
    return sound;
}

void plus_review(const PlusMinus *start, const char *keys, SolveLimits limits, PlusReview *review) {
    PlusMinus *played = game_after(start, keys, strlen(keys));
    *review = (PlusReview){.score = played->points,
                           .hindsight = !start->setup.alternate || start->setup.hide};
    free(played);

    Solution *best = &review->best;
    plus_solve(start, share_of_time(limits, MAIN_SHARE), best);
    const size_t sound = count_sound_steps(start, keys, share_of_time(limits, PROBE_SHARE), best);
    if (review->score < best->score) {
        review->first_slip = (int32_t)sound + 1;
    } else if (review->score > best->score) { /* stopping early beat every way to finish */
        text_cut(&best->keys, 0);
        text_add(&best->keys, keys);
        best->score = review->score;
    }
}
