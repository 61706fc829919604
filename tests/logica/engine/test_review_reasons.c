/* The reasons that a review gives for a mistake, and their sentences. */
#include "support/support.h"

#include "logica/engine/review.h"
#include "logica/rules/notation.h"
#include "logica/view/describe.h"

static LogicaGame game;

typedef struct {
    const char *position;
    const char *played;
    const char *better;
} Lines;

static Variation line_of(Position start, const char *moves) {
    Variation line = {.length = 0};
    logica_begin(&game, start, RULE_STANDARD, false);
    logica_play_moves(&game, moves);
    for (int ply = 0; ply < game.count; ply++) {
        line.moves[line.length++] = game.plies[ply].move;
        if (ply + 1 < game.count && logica_passed_after(&game, ply)) {
            line.moves[line.length++] = MOVE_PASS;
        }
    }
    return line;
}

static Mistake mistake_of(Lines lines) {
    Position start;
    ck_assert(position_scan(&lines.position, &start, NULL));
    Verdict verdict = {.played.line = line_of(start, lines.played),
                       .best.line = line_of(start, lines.better)};
    verdict.reason = find_reason(start.board, &verdict.played.line, &verdict.best.line);
    return (Mistake){.ply = {start, verdict.played.line.moves[0]}, .verdict = verdict};
}

static bool holds(ReasonKind kind, Lines lines) {
    const Mistake mistake = mistake_of(lines);
    return find_reason_of_kind(kind, mistake.ply.before.board, &mistake.verdict.played.line,
                               &mistake.verdict.best.line)
               .kind == kind;
}

#define RING "-------- -------- --O----- ---OO--- ----X--- -----O-- -------- -------- X"

static const struct {
    ReasonKind kind;
    Lines lines;
    const char *sentence;
} examples[] = {
    {REASON_GIVES_CORNER, {RING, "b2 a1", "e3 f2 c4 c5"}, "It gives up the corner a1."},
    {REASON_GIVES_CORNER,
     {"--OOOO-- --OOOO-- OOOOXOXX OOOOOXO- XXXXXXXO OXXXX-X- --X-X--X -------- X",
      "h4 h6 g2 g7 f7 h8", "b2 f8 d7 e8"},
     "It gives up the corner h8, after h4 h6 g2 g7 f7 h8."},
    {REASON_MISSES_CORNER,
     {"-------- -----O-- ----OO-- ---OOO-- ---OOO-- --XOOXXX ---X---O ----X--- X", "g4", "h8"},
     "It misses the chance to take a corner."},
    {REASON_MUST_PASS,
     {"--XXXXXX X-XXXXXO XXXOXXOO XXXOXOOO XOXXOXOO XOOOXOO- X-OOOO-X --XOXXX- X",
      "g7 h6 b7 h8 b2 b1 b8 a8 a1", "h6 h8 b7 g7 b8 a8 a1 b2 b1"},
     "It soon leaves no move to play"},
    {REASON_ALLOWS_WEDGE,
     {"---O---- --OOOX-O --XXXOOO ---XXXOO --XXXOOO --OOOXOO --OOXX-O -----X-- X", "d8 e8 f1 b5",
      "f1 e1 c1 b4"},
     "wedge into the edge at e8, after d8 e8."},
    {REASON_LOSES_REGION,
     {"XOOOOO-O XXOOOOO- XOXXXOXX XOOXOXXX XXOOXXOX XXOXXOO- XOXXOO-- OOOOOO-- X",
      "g1 h2 h7 h6 g8 h8 g7", "h7 h6 g8 h8 g7 h2 g1"},
     "play last in the gap at g1 h2, after g1 h2."},
    {REASON_LOSES_PARITY,
     {"XXXXXXXX XOOOOOXX XOXXXXOX XXOXXXOX XOXXXOOX XOXOOOOX XXO----X XXXO---- X",
      "d7 e8 e7 f7 f8 g8 h8 g7", "e8 d7 g7 f7 f8 h8 g8 e7"},
     "it gets 4 of the last 8 moves, not 5."},
    {REASON_LOSES_EDGE,
     {"--OOOOO- XOOOXO-- XOOOOOOO XOXOOOXO XOXXOOOO XXOOXOOO X-XOOXOO --XXXXX- X",
      "h2 h1 g2 b8 a8 b7 b1 a1", "g2 b8 a8 b7 b1 a1 h1 h2 h8"},
     "on the edge h1-h8: 0 at the end, instead of 7."},
    {REASON_LOSES_MOBILITY,
     {"---XXO-- --XXOO-- -XXOOO-- -XXOOX-- --OXXXX- --OOX-O- -------- -------- X",
      "g4 b5 d7 h4 h3 h2", "b5 b6 g1 f6 c7 a4"},
     "mobility: 11 against 17 after g4 b5 d7 h4 h3 h2, not 14 against 16."},
    {REASON_LOSES_SAFE_MOVES,
     {"-------- -------- -O-XOO-- --OXXO-- --OOOX-- --OOOXX- ----O--- -------- X",
      "b5 g4 f8 f7 c7 h6", "g4 g3 f2 h3 h5 f7"},
     "safe moves: 9 against 12 after b5 g4 f8 f7, not 9 against 9."},
    {REASON_GROWS_FRONTIER,
     {"---OOX-- --OOOX-- -OOXXO-- -OOXXOO- --XOOOO- --XXO-X- -------- -------- X",
      "c1 d7 h6 g3 h3 b6", "b5 d7 h4 h3 h2 g1"},
     "The frontier after c1 d7 has 9 armies, not 6."},
    {REASON_LOSES_POTENTIAL,
     {"-------- -------- ---OO--- ---OOX-- --OXXO-- --XX---- -------- -------- X",
      "f3 e6 f6 g4 g3 g5 h5 h4", "f6 e6 d7 g3 c4 b4 b3 g5"},
     "potential mobility: 14 against 15 after f3 e6 f6 g4 g3 g5, not 17 against 13."},
};

TEST_LOOP(a_reason_is_given_where_it_holds_and_not_the_other_way_round, COUNT_OF(examples)) {
    const Lines lines = examples[_i].lines;
    const Mistake mistake = mistake_of(lines);
    Text words = {0};
    ck_assert_int_eq(mistake.verdict.reason.kind, examples[_i].kind);
    describe_mistake(&mistake, true, MISTAKE_REASON, &words);
    ASSERT_HAS(words.data, examples[_i].sentence);
    ck_assert(!holds(examples[_i].kind, (Lines){lines.position, lines.better, lines.played}));
    text_free(&words);
}

static const struct {
    ReasonKind kind;
    const char *why_not;
    Lines lines;
} near_misses[] = {
    {REASON_GIVES_CORNER, "the better line is too short to tell", {RING, "b2 a1", "e3"}},
    {REASON_GIVES_CORNER, "the better line loses it too", {RING, "b2 a1", "e3 f2 b2 a1"}},
    {REASON_GIVES_CORNER,
     "it is a fair exchange",
     {"OXOOOO-O OOOOOOOO OOOXXOXO OOOXOXOO XOXOXOOO XOOXXXOO -OOOXO-O --OXXX-- X",
      "g1 a7 a8 b8 g7 h8 g8", "b8 a8 a7 g8 g1 g7 h8"}},
    {REASON_GIVES_CORNER,
     "the better line gives up as many",
     {"O-XXXXX- OOOOOX-O OOOXXOXO OXOOXXOO OOOOOOXO OXXOXXOO --OXXO-O --OOOO-- X",
      "g2 a7 b7 g7 b1 b8 h8 h1 g8 a8", "g7 a7 b7 h8 g8 a8 b8 g2 h1 b1"}},
    {REASON_LOSES_REGION,
     "the region is filled too late to be sure",
     {"OOOOOO-- XXXOOOO- OXOXXOXX OOXOXOOO OOOXXXOO OOOOXOXX O-OOXX-- --OOOOO- X",
      "a8 h2 b8 b7 h8 h7 g7 h1 g1", "h1 g1 h2 h7 a8 g7 h8 b8 b7"}},
    {REASON_LOSES_SAFE_MOVES,
     "plenty are left",
     {"-------- ---OX--- -OOOXO-- -OOOXO-- OOOOOOO- --OOXXX- --XOX--- ----X--- X",
      "b6 c8 h4 h5 g3 g4 c1 f2", "h4 h5 h6 g3 h3 g2 g4 f1"}},
    {REASON_MISSES_CORNER,
     "the mover takes it later",
     {"--XOOX-- OOOOO--- OOOXXX-X OOOXOXXX OOXXOXXX OXOXOOOX O-OOOOOX OXXXXX-- X",
      "a1 b1 h8 g8 b7 f2 g3 h2 h1 g1 g2", "h8 g8 b7 b1 a1 f2 g3 h2 h1 g2 g1"}},
    {REASON_MUST_PASS,
     "the better line has a pass too",
     {"--XOOOOO --XXOOOX -XXXOOOO XXXOXXOO XXOXOXOO XXXXXOOO -XXXXX-- --XXXXX- X",
      "h7 a3 b2 a1 b1 a2 h8 b8 a8 g7 a7", "g7 b1 b2 a2 h7 h8 a8 b8 a7 a3"}},
    {REASON_ALLOWS_WEDGE,
     "the better line has a wedge too",
     {"XOXXXXX- -XOXXX-O XXXOXOOO XXXXOOXO XXOXXOOO XXOXXXXO --OOOXXO --OOOOXO X",
      "b8 a8 g2 a2 b7 a7 h1", "g2 a2 b7 b8 a8 a7 h1"}},
    {REASON_LOSES_REGION,
     "the move wins the other region",
     {"O-OOOOXX -OOOOX-X OOOXXXXX OOOOOOXX OOOOOXOX OOXOOO-O O-XXOOO- --XXXXXO X",
      "a2 b1 a8 g6 h7 g2 b8 b7", "h7 g6 b1 g2 a2 b8 a8 b7"}},
    {REASON_LOSES_REGION,
     "the move wins the parity",
     {"XXXXXX-- OOOXXXX- XOXOOXOO XXOXOXXX XXXOOOXX XXXXOXOO X-XXOO-- --XXOO-- X",
      "g8 h1 g1 h2 h7 a8 g7 h8 b8 b7", "h2 h1 g1 g7 h7 b8 b7 a8 g8 h8"}},
    {REASON_LOSES_PARITY,
     "the pass costs no move",
     {"--OOOOOO XOOOXO-O XOOOOOXO XOXOOXXO XOXXXOOO XXOXXOOO X-XOOXOO --XXXXX- X",
      "h8 g2 a1 b8 b7 a8 b1", "g2 b8 a8 b7 b1 a1"}},
    {REASON_LOSES_EDGE,
     "another edge makes up for it",
     {"XOXXXX-- XXXXXXXO XXXOOXOX XXXOXOXX OXOXOXXX OXXOOOXX -XXXOX-X --XOOO-- X",
      "h1 b8 a8 a7 g8 g1 g7 h8", "g8 h8 g7 a7 a8 b8 h1 g1"}},
    {REASON_LOSES_MOBILITY,
     "the loss does not last",
     {"-------- -------- --XO---- --XXXO-- ---OOOO- ---O-X-- -------- -------- X",
      "g6 e3 h5 c5 c6 b5", "e6 d7 e3 c5 f3 e7"}},
    {REASON_LOSES_SAFE_MOVES,
     "the loss does not last",
     {"--O--X-- --OOXX-X -OOXXOXX --XXXXOX -XXOOOO- --XOOO-- ---OO--- -------- X",
      "c7 b6 d1 b4 e8 f7", "d1 b4 b6 c7 a3 b2"}},
    {REASON_GROWS_FRONTIER,
     "the loss does not last",
     {"--XOOOOO --XXXXX- -XOOXXOO XXXXXXO- -OXXX--- -------- -------- -------- X",
      "h5 a3 c6 a5 h2 b1", "b2 f5 e6 h2 d6 a3"}},
};

TEST_LOOP(a_reason_is_not_given_where_the_lines_only_seem_to_show_it, COUNT_OF(near_misses)) {
    ck_assert_msg(!holds(near_misses[_i].kind, near_misses[_i].lines), "%s",
                  near_misses[_i].why_not);
}

static Board board_after(Board board, const Variation *line, int32_t plies) {
    for (int32_t ply = 0; ply < plies; ply++) {
        board = board_play(board, line->moves[ply]);
    }
    return plies % 2 == 0 ? board : board_pass(board);
}

static bool touches(int32_t square, Squares squares) {
    for (Line line = 0; line < LINE_ALL; line++) {
        const int32_t next = square_step(square, line);
        if (next != NO_SQUARE && squares_contain(squares, next)) {
            return true;
        }
    }
    return false;
}

static int32_t count_touching(Squares squares, Squares others) {
    int32_t count = 0;
    for (; squares != 0; squares &= squares - 1) {
        count += touches(squares_first(squares), others);
    }
    return count;
}

/* Counts what a reason speaks of in one line, square by square. */
static SideCounts recount(const Reason *reason, Board start, const Variation *line) {
    const Board board = board_after(start, line, reason->plies);
    const Squares own = board_legal(board);
    const Squares other = board_legal(board_pass(board));
    const Squares corners = CORNERS & board_empty(board);
    int32_t turns[2] = {0};
    switch (reason->kind) {
    case REASON_LOSES_POTENTIAL:
        return (SideCounts){count_touching(board_empty(board), board.other),
                            count_touching(board_empty(board), board.own)};
    case REASON_LOSES_PARITY:
        for (int32_t ply = 0; ply < line->length; ply++) {
            turns[ply % 2] += line->moves[ply].square != SQUARE_PASS;
        }
        return (SideCounts){turns[0], turns[1]};
    case REASON_LOSES_EDGE:
        return (SideCounts){
            .own = squares_count(board_after(start, line, line->length).own & reason->squares)};
    case REASON_LOSES_MOBILITY:
        return (SideCounts){squares_count(own), squares_count(other)};
    case REASON_LOSES_SAFE_MOVES:
        return (SideCounts){squares_count(own) - count_touching(own, corners),
                            squares_count(other) - count_touching(other, corners)};
    case REASON_GROWS_FRONTIER:
        return (SideCounts){.own = count_touching(board.own, board_empty(board))};
    default:
        return (SideCounts){0};
    }
}

static bool mover_is_last_in(const Variation *line, Squares region) {
    int32_t last = line->length - 1;
    while (line->moves[last].square == SQUARE_PASS ||
           !squares_contain(region, line->moves[last].square)) {
        last--;
    }
    return last % 2 == 0;
}

static void check_reason(const Reason *reason, Board board, const Variation *played,
                         const Variation *better) {
    const SideCounts after_played = recount(reason, board, played);
    const SideCounts after_better = recount(reason, board, better);
    ck_assert_mem_eq(&reason->played, &after_played, sizeof after_played);
    ck_assert_mem_eq(&reason->better, &after_better, sizeof after_better);
    if (reason->kind == REASON_LOSES_REGION) {
        ck_assert(!mover_is_last_in(played, reason->squares));
        ck_assert(mover_is_last_in(better, reason->squares));
        ck_assert(reason->squares != board_empty(board));
    } else if (reason->kind == REASON_GIVES_CORNER || reason->kind == REASON_ALLOWS_WEDGE) {
        ck_assert(!mover_is_last_in(played, reason->squares));
    }
}

/* Every move of some middle games and endgames is compared with the best one. */
TEST_LOOP(the_reasons_for_searched_lines_are_true_and_all_are_met, RULE_COUNT) {
    static Variation lines[MAX_MOVES];
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    Rng rng = {1};
    int met[REASON_COUNT] = {0};
    for (int round = 0; round < 200; round++) {
        SearchResult result;
        random_game(&game, _i, &rng, round % 20 == 0 ? 40 : 10);
        const Board board = game.now.board;
        engine_search(engine,
                      &(SearchQuery){.board = board,
                                     .rule = _i,
                                     .depth = 6,
                                     .solve_empties = 10,
                                     .multi_pv = EVERY_MOVE,
                                     .lines = lines},
                      &result);
        for (int i = 1; i < result.count; i++) {
            for (ReasonKind kind = REASON_NONE + 1; kind < REASON_COUNT; kind++) {
                const Reason reason = find_reason_of_kind(kind, board, &lines[i], &lines[0]);
                if (reason.kind == kind) {
                    met[kind]++;
                    check_reason(&reason, board, &lines[i], &lines[0]);
                }
            }
        }
    }
    for (ReasonKind kind = REASON_NONE + 1; kind < REASON_COUNT; kind++) {
        ck_assert_msg(met[kind] > 0, "no reason of kind %d", kind);
    }
    engine_destroy(engine);
}
