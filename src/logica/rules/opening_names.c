/* The table of named openings, and the look-up of a position in it. The names and moves are from
 * Robert Gatliff's catalogue of openings, turned to start with f5, as tournament records do. */
#include "logica/rules/opening_names.h"

#include "base/i18n.h"
#include "logica/rules/notation.h"

#include <pthread.h>
#include <stdlib.h>

const NamedOpening named_openings[] = {
    {"Aircraft", "f5f6e6f4e3c5c4e7g4"},
    {"Aubrey", "f5d6c3d3c4b3"},
    {"Aubrey (Feldborg)", "f5d6c3d3c4b3d2f4"},
    {"Bat", "f5f6e6f4e3c5g5"},
    {"Bat (Kling Alternative)", "f5f6e6f4e3c5g5d6g6"},
    {"Bat (Kling)", "f5f6e6f4e3c5g5f3g4g6g3d6f7h5h4h3e7"},
    {"Bat (Piau 2)", "f5f6e6f4e3c5g5g3g4f3g6"},
    {"Bent Ganglion", "f5d6c3g5"},
    {"Berner", "f5d6c4d3c5f4e3f3c2b4b3"},
    {"Bhagat", "f5d6c5f4e3c6d7"},
    {"Brightstein", "f5d6c5f4e3c6d3f6e6d7g3c4g5c3b4e2"},
    {"Brightwell", "f5d6c3d3c4f4e3"},
    {"Buffalo", "f5f6e6f4c3"},
    {"Cat", "f5d6c4d3c5"},
    {"Central Rose-Bill", "f5d6c3d3c4f4c5b3c2b4"},
    {"Chimney", "f5f6e6f4e3d6"},
    {"Comp'Oth", "f5d6c3d3c4f4f6f3"},
    {"Cow", "f5f6e6f4e3"},
    {N_("Diagonal opening"), "f5f6"},
    {"F.A.T. Draw", "f5d6c3d3c4f4f6f3e6e7d7g6f8f7g5h6h4g4h3h5h7"},
    {"Flat", "f5d6c5f4e3c6d3f6e6d7g4"},
    {"Greenberg", "f5d6c5f4e3c6d3f6e6d7e7"},
    {"Hamilton", "f5f6e6f4g3f3g4"},
    {"Heath", "f5f6e6f4g5"},
    {"Heath-Bat", "f5f6e6f4g5e7e3"},
    {"Heath-Chimney", "f5f6e6f4g5d6"},
    {"Hokuriku Buffalo", "f5f6e6f4c3c4"},
    {"Horse", "f5d6c5f4d3"},
    {"Iago", "f5d6c5f4e3c6e6f6"},
    {"Inoue", "f5d6c5f4e3c6e6"},
    {"Ishii", "f5d6c3d3c4f4c5b4b5c6f3e6e3"},
    {"Italian", "f5d6c4d3e6"},
    {"Iwasaki", "f5f6e6f4g5e7d7"},
    {"Kung", "f5d6c3d3c4f4f6b4"},
    {"Landau", "f5f6e6f4e3c5c4d3c3"},
    {"Leader's Tiger", "f5d6c3d3c4f4e6"},
    {"Lightning Bolt", "f5d6c3d3c4f4f6f3e3"},
    {"Lollipop", "f5f6e6f4g3d6"},
    {"Lysons", "f5f6e6f4g6c6"},
    {"Mainline Tiger", "f5d6c3d3c4f4c5b4b5c6f3e6e3g6f6g5d7g3"},
    {"Maruoka", "f5f6e6f4e3c5c4d3f3e2"},
    {"Maruoka Buffalo", "f5f6e6f4c3d7f3"},
    {"Melnikov", "f5f6e6f4e3c5g5g3g4f3c4"},
    {"Mimura", "f5d6c5f4e3d3"},
    {"Mimura II", "f5f6e6f4g5e7f7c5e3f3c4d3c2"},
    {"Murakami", "f5d6c5f4e3c6d3f6e6d7g4c4g6"},
    {"No-Cat", "f5d6c4g5"},
    {"No-Cat (Continuation)", "f5d6c4g5c6c5d7d3b4c3e3f3"},
    {"No-Kung", "f5d6c3d3c4f4f6g5"},
    {"No-Kung (Continuation)", "f5d6c3d3c4f4f6g5e3f3g4h3g3f2"},
    {N_("Parallel opening"), "f5f4"},
    {N_("Perpendicular opening"), "f5d6"},
    {"Pyramid", "f5f6e6f4g6c5g4g5f3e3c4"},
    {"Raccoon Dog", "f5f6e6f4g4"},
    {"Ralle", "f5d6c5f4e3c6d3f3"},
    {"Rocket", "f5f6e6f4g3"},
    {"Rose", "f5d6c5f4e3c6d3f6e6d7"},
    {"Rose-Bill", "f5d6c3d3c4f4c5b3c2"},
    {"Rose-Birdie", "f5d6c5f4e3c6d3f6e6d7g3c4b4"},
    {"Rose-Birth", "f5d6c5f4e3c6d3f6e6d7g3c4"},
    {"Rose-Tamenori-Kling", "f5d6c5f4e3c6d3f6e6d7g3c4b4c3"},
    {"Rose-v-Toth", "f5f6e6f4e3c5c4"},
    {"Rotating Flat", "f5d6c5f4e3c6d3f6e6d7g4c4"},
    {"Rotating Flat (Kling)", "f5d6c5f4e3c6d3f6e6d7g4c4g5c3f7d2e7f2"},
    {"Sailboat", "f5f6e6f4e3c5c4e7b5e2"},
    {"Sakaguchi", "f5d6c4d3c5f4e3f3c2c6"},
    {"Semi-Wing", "f5f6c4f4"},
    {"Shaman", "f5d6c5f4e3c6f3"},
    {"Snake", "f5f6e6f4g6"},
    {"Stephenson", "f5d6c3d3c4f4f6"},
    {"Swallow", "f5d6c4g5c6"},
    {"Tamenori", "f5d6c3d3c4f4c5b3c2e6"},
    {"Tanida", "f5f6e6f4e3c5c4e7"},
    {"Tanida Buffalo", "f5f6e6f4c3d6f3c4c5b4"},
    {"Tiger", "f5d6c3d3c4"},
    {"Wing", "f5f6d3f4"},
    {"X-square", "f5f6e6f4g7"},
    {0},
};

enum { NAMED_COUNT = COUNT_OF(named_openings) - 1 };

static Position positions[NAMED_COUNT]; /* of each opening, in canonical form */
static int32_t max_plies;               /* of the longest opening */

static void find_positions(void) {
    LogicaGame *game = allocate(1, sizeof *game);
    for (size_t i = 0; i < NAMED_COUNT; i++) {
        logica_begin(game, POSITION_START, RULE_STANDARD, false);
        logica_play_moves(game, named_openings[i].moves);
        positions[i] = (Position){board_canonical(game->now.board), game->now.side};
        max_plies = max32(max_plies, game->count);
    }
    free(game);
}

const char *opening_name_at(const LogicaGame *game, int32_t plies) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (game->rule != RULE_STANDARD || position_is_start(logica_position(game, plies))) {
        return "";
    }
    pthread_once(&once, find_positions);
    if (plies > max_plies) {
        return "";
    }
    const Position position = logica_position(game, plies);
    const Board board = board_canonical(position.board);
    for (size_t i = 0; i < NAMED_COUNT; i++) {
        if (positions[i].side == position.side && board_equal(positions[i].board, board)) {
            return _(named_openings[i].name);
        }
    }
    return "";
}

const char *opening_name_latest(const LogicaGame *game, int32_t plies) {
    const char *name = "";
    for (; plies >= 0 && name[0] == '\0'; plies--) {
        name = opening_name_at(game, plies);
    }
    return name;
}
