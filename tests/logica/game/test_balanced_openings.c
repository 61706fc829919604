/* Balanced openings: the built-in lists, a player's own list, and games that start with one. */
#include "support/support.h"

#include "logica/engine/engine.h"
#include "logica/game/game_type.h"
#include "logica/rules/notation.h"

#define VERSUS "logica-chinesa -0 --black=human --white=machine --level=1 "

TEST_LOOP(our_balanced_openings_are_legal_distinct_and_balanced, RULE_COUNT) {
    static LogicaGame game;
    static Board boards[1000];
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    size_t count = 0;
    for (const char *const *opening = balanced_openings(_i); *opening != NULL; opening++) {
        logica_begin(&game, POSITION_START, _i, false);
        logica_play_moves(&game, *opening);
        ck_assert(game.count == OPENING_PLIES && game.now.side == SIDE_BLACK && count < 1000);
        boards[count] = board_canonical(game.now.board);
        bool is_new = true;
        for (size_t i = 0; i < count; i++) {
            is_new &= !board_equal(boards[i], boards[count]);
        }
        ck_assert(is_new);
        if (count++ % 100 == 0) {
            SearchResult answer;
            engine_search(engine, &(SearchQuery){.board = game.now.board, .rule = _i, .depth = 7},
                          &answer);
            ck_assert_int_le(abs(answer.score), 6 * SCORE_UNIT);
        }
    }
    ck_assert_int_eq(count, 1000);
}

static const char *opening_of(const char *options) {
    const char *out = run("logica-chinesa %s | grep 'by lot'", options).out;
    ASSERT_HAS(out, "by lot");
    return out;
}

TEST(a_seed_draws_an_opening_from_our_list_or_the_players) {
    ck_assert_str_eq(opening_of("--xot -s1"), opening_of("--xot -s1"));
    ck_assert_str_ne(opening_of("--xot -s1"), opening_of("--xot -s2"));
    write_file("mine", "f5d6\nF5D6c3d3c4f4f6f3e6e7\n");
    ASSERT_HAS(opening_of("--openings=mine"), "f5 d6 c3 d3 c4 f4 f6 f3.");
    run("mkdir -p .config/tabuleiro; echo 'openings = ~/mine' >.config/tabuleiro/settings");
    ASSERT_HAS(opening_of("--xot"), "f5 d6 c3 d3 c4 f4 f6 f3.");
    ASSERT_LACKS(run("logica-chinesa").out, "by lot");
    write_file("mine", "f5d6\n");
    const Run refused = run("logica-chinesa --openings=mine");
    ck_assert(refused.status == 1 && refused.out[0] == '\0');
    ASSERT_HAS(refused.err, "mine: no game has 8 moves");
    ASSERT_HAS(run("logica-chinesa --xot").out, "Not using your openings");
}

TEST(a_drawn_opening_is_saved_cannot_be_undone_and_has_its_own_scores) {
    Terminal *terminal = start(VERSUS "--xot -s1");
    EXPECT(terminal, "by lot");
    TYPE(terminal, "u", "nothing to undo");
    const char *board = strdup(shown_board(terminal));
    await_save("--xot\nmoves ");
    terminal_free(terminal);
    terminal = start("logica-chinesa --resume");
    TYPE(terminal, "u", "nothing to undo");
    ck_assert_str_eq(shown_board(terminal), board);
    TYPE(terminal, ":resign\r", "Rematch");
    TYPE(terminal, "n", "by lot");
    ASSERT_HAS(read_file(".local/state/tabuleiro/scores"), "--level=1 --xot\t");
}
