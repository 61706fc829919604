/* The ladder: which games are rated, and how results are stored, voided and listed. */
#include "support/club.h"

static void enrol(int count) {
    for (int i = 1; i <= count; i++) {
        char code[VISITOR_CODE_SIZE];
        visitor_generate_code(code);
        const int fd = connect_raw(OWN "enrol 0 %d %s Player %d\n", i, code, i);
        read_until(fd, "ok\n");
    }
    run("mkdir " STATE "/kiosk");
}

typedef struct {
    int black;
    int white;
} Pair;

/* Seats two members, who both move. `settings` is the flag for a rated game, a tab, and the
 * options. */
static Pair start_game(int black, int white, const char *settings) {
    static int tables;
    Pair pair = {connect_raw("hello 3 own %d\nopen logica-chinesa t%d black 4294967295 0 %s\n",
                             black, ++tables, settings),
                 0};
    read_until(pair.black, "end\n");
    pair.white = connect_raw("hello 3 own %d\njoin t%d\n", white, tables);
    read_until(pair.black, "present present");
    dprintf(pair.black, "move 0 f5\n");
    read_until(pair.white, "moves f5");
    dprintf(pair.white, "move 1 d6\n");
    read_until(pair.black, "moves f5 d6");
    return pair;
}

static void black_wins(Pair pair) {
    dprintf(pair.white, "resign\n");
    read_until(pair.black, "resign-white");
}

#define RATED "1 \t--clock=5"

static const char *ladder(void) {
    return run(KIOSK "--ladder | grep Player | tr -s ' '").out;
}

TEST(thirty_games_that_end_at_once_are_each_rated_once) {
    Pair pairs[30];
    enrol(60);
    for (int i = 0; i < 30; i++) {
        pairs[i] = start_game(2 * i + 1, 2 * i + 2, RATED);
    }
    for (int i = 0; i < 30; i++) {
        dprintf(pairs[i].white, "resign\nresign\n");
    }
    for (int i = 0; i < 30; i++) {
        read_until(pairs[i].black, " 1662 162\t");
        read_until(pairs[i].white, " 1338 -162\t");
    }
    ck_assert_int_eq(count_of(ladder(), "1662? 1 0 0"), 30);
    ck_assert_str_eq(sql("SELECT count(*) FROM results; SELECT count(*) FROM scores"), "30\n60\n");
}

TEST(only_a_game_with_both_clocks_between_two_members_is_rated_and_only_if_the_host_wants) {
    enrol(2);
    black_wins(start_game(1, 2, "1 \t"));
    black_wins(start_game(1, 2, "1 \t--clock=5,0"));
    black_wins(start_game(1, 2, "0 \t--clock=5"));
    black_wins(start_game(1, 1, RATED));
    black_wins(start_game(1, 0, RATED));
    ck_assert_str_eq(ladder(), "");
    ck_assert_int_eq(count_of(run(KIOSK "--results").out, "\t1-0\tunrated\tPlayer 1\t"), 5);
}

/* The slow game starts before the others, and ends after them. */
TEST(five_games_a_day_are_rated_for_a_pair) {
    enrol(3);
    const Pair slow = start_game(1, 2, RATED);
    for (int game = 0; game < 6; game++) {
        black_wins(start_game(1 + game % 2, 2 - game % 2, RATED));
    }
    black_wins(slow);
    ck_assert_str_eq(sql("SELECT count(ladder), count(*) FROM results"), "5|7\n");
    black_wins(start_game(1, 3, RATED));
    run(KIOSK "--void=1");
    black_wins(start_game(1, 2, RATED));
    sql("UPDATE results SET ended = ended - 86400000");
    black_wins(start_game(1, 2, RATED));
    ck_assert_str_eq(sql("SELECT count(ladder) FROM results"), "7\n");
}

TEST(a_rematch_is_rated_and_scored) {
    enrol(2);
    const Pair pair = start_game(1, 2, RATED);
    black_wins(pair);
    dprintf(pair.black, "ask rematch\n");
    read_until(pair.white, " rematch ");
    dprintf(pair.white, "yes 3 rematch\nmove 0 d3\n");
    read_until(pair.black, "moves d3");
    dprintf(pair.black, "move 1 c3\nresign\n");
    read_until(pair.white, "c3 resign-white");
    ck_assert_str_eq(sql("SELECT black, ladder FROM results; SELECT count(*) FROM scores"),
                     "1|standard\n2|standard\n4\n");
}

TEST(only_the_pair_see_how_they_stand_against_each_other) {
    enrol(3);
    black_wins(start_game(1, 2, RATED));
    ASSERT_HAS(read_until(connect_raw("hello 3 own 1\nscores 0 all \n"), "ok\n"), "against");
    ASSERT_LACKS(read_until(connect_raw("hello 3 own 3\nscores 0 all \n"), "ok\n"), "against");
}

TEST(a_game_against_a_player_who_was_removed_can_be_claimed_at_once) {
    enrol(2);
    const Pair pair = start_game(1, 2, RATED);
    dprintf(pair.black, "ask adjourn\n");
    read_until(pair.white, " adjourn ");
    dprintf(pair.white, "yes 2 adjourn\n");
    read_until(pair.white, NULL);
    sql("UPDATE members SET name = NULL, code = NULL WHERE id = 2");
    sql("UPDATE games SET save = replace(save, ' 0\nplayer', ' 60000\nplayer')");
    read_until(
        connect_raw("hello 3 own 1\nreturn %s 1 black\nclaim\n", trim(sql("SELECT id FROM games"))),
        "away-white");
}

TEST(a_void_result_leaves_the_ratings_and_scores_as_if_it_had_never_been) {
    enrol(4);
    black_wins(start_game(1, 2, RATED));
    black_wins(start_game(3, 1, RATED));
    black_wins(start_game(3, 4, RATED));
    ck_assert_str_eq(run(KIOSK "--void=2 | cut -f1,3-").out,
                     "Result 2 is void.\n2\t1-0\tvoid\tPlayer 3\tPlayer 1\n");
    ck_assert_str_eq(ladder(), " 1. Player 1 1662? 1 0 0\n 1. Player 3 1662? 1 0 0\n"
                               " 3. Player 2 1338? 0 1 0\n 3. Player 4 1338? 0 1 0\n");
    ck_assert_str_eq(run(KIOSK "--results | cut -f1,3-").out,
                     "1\t1-0\tstandard\tPlayer 1\tPlayer 2\n2\t1-0\tvoid\tPlayer 3\tPlayer 1\n"
                     "3\t1-0\tstandard\tPlayer 3\tPlayer 4\n");
    ck_assert_str_eq(sql("SELECT count(*) FROM scores"), "4\n");
    ASSERT_HAS(run(KIOSK "--void=4").err, "no result has the number 4");
}

TEST(a_rating_grows_less_sure_with_each_day_of_inactivity) {
    enrol(2);
    black_wins(start_game(1, 2, RATED));
    ASSERT_HAS(read_until(connect_raw(OWN "ladder standard 9\n"), "ok\n"), "\t1 1662 290 1 0 0\n");
    sql("UPDATE ratings SET day = day - 100");
    ASSERT_HAS(read_until(connect_raw(OWN "ladder standard 9\n"), "ok\n"), "\t1 1662 308 1 0 0\n");
}

TEST(a_result_its_rating_and_its_scores_are_written_together_or_not_at_all) {
    enrol(2);
    const Pair pair = start_game(1, 2, RATED);
    sql("CREATE TRIGGER refuse BEFORE INSERT ON ratings BEGIN SELECT RAISE(ABORT, 'no'); END");
    dprintf(pair.white, "resign\n");
    ASSERT_LACKS(read_until(pair.black, "notice disk"), "resign");
    ck_assert_str_eq(sql("SELECT count(*) FROM results; SELECT count(*) FROM scores; SELECT "
                         "instr(save, 'resign') FROM games; DROP TRIGGER refuse"),
                     "0\n0\n0\n");
    read_until(pair.black, " 1662 162\t");
}

#define MEMBERS "INSERT INTO members (id, name, name_key, code, folder, last_seen) "

TEST(a_long_list_comes_whole_through_its_pages) {
    enrol(1);
    sql("WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 2000) " MEMBERS
        "SELECT i, 'P' || i, i, 'C' || i, i, 0 FROM n");
    ck_assert_str_eq(run(KIOSK "--visitors | cut -f4 | sort -u | wc -l").out, "2000\n");
}

TEST(a_long_ladder_shows_the_visitors_own_place_and_scrolls_to_its_foot) {
    Terminal *ana = start_new_visitor("Ana");
    sql("WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 500) " MEMBERS
        "SELECT i, 'P' || i, i, iif(i > 2, 'C' || i, NULL), i, 0 FROM n; "
        "INSERT INTO ratings SELECT 'standard', id, iif(id = 1, 1599.7, 2000 - id), 50, 0.06, 0, "
        "1, 1, 1 FROM members");
    TYPE(ana, ":ladder\r", " 398  Ana");
    ASSERT_HAS(terminal_screen(ana), " 1  P3 ");
    TYPE(ana, "\033[F", " 499  P500");
    ASSERT_HAS(terminal_screen(ana), " 398  Ana");
}
