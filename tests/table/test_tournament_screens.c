/* Tournaments, as their organisers and players see them. */
#include "support/club.h"

#define NEW_OVER_THE_BOARD "tables\\ntournaments\\nnew over the board\\n"
#define AGAIN "tables\\ntournaments\\nclub evening\\n"

static char *organise(const char *lines) {
    return run("printf '%s' | tabuleiro", lines).out;
}

static void play_first_round(void) {
    organise(NEW_OVER_THE_BOARD "number of rounds\\n2\\nopen it\\nadd Ana Souza\\nadd Rui Sá\\n"
                                "add Lima, \"Eva\"\\nstart\\nresult 1 33-31\\n");
}

TEST(one_laptop_runs_an_evening_over_the_board_and_exports_it) {
    play_first_round();
    await_no_referee();
    const char *out =
        organise(AGAIN "start\\nresult 1 20\\nresult 1.1 30-20\\nexport\\nresults\\na.elo\\n"
                       "export\\npgn\\na.pgn\\n");
    ASSERT_HAS(out, "The tournament is over");
    ASSERT_HAS(out, ": 44-20.");
    ck_assert_str_eq(run("tabuleiro club export 1 results").out, read_file("a.elo"));
    ck_assert_str_eq(run("tabuleiro club export 1 games").out, read_file("a.pgn"));
    ck_assert_str_eq(run("tabuleiro club tournaments").out, "1\tover\t2\t3\tClub evening\n");
    ASSERT_HAS(read_file("a.elo"), "(44)>(20)");
    ASSERT_HAS(read_file("a.elo"), "(20)<(44)");
    ASSERT_HAS(read_file("a.pgn"), "\"Lima, \\\"Eva\\\"\"]");
    ck_assert_int_eq(count_of(read_file("a.pgn"), "[Event \"Club evening\"]"), 2);
    ASSERT_HAS(read_file("a.pgn"), "[Result \"44-20\"]");
    const Run replayed = run("logica-chinesa --replay a.pgn");
    ck_assert_msg(replayed.status == 0, "%s", replayed.err);
    char *winner = run("tabuleiro --standings a.elo | head -1 | cut -d' ' -f4-").out;
    const char *points = next_word(&winner);
    const char *quotient = next_word(&winner);
    char line[80];
    snprintf(line, sizeof line, "place 1, points %s, quotient %s, discs %s", points, quotient,
             next_word(&winner));
    ASSERT_HAS(organise(AGAIN), line);
}

static const struct {
    const char *typed;
    const char *said;
} typed_results[] = {
    {"1 40", ": 40-24."},        {"1 20 x 30", ": 20-44."},   {"1 31-31", ": 32-32."},
    {"1 1-0", "not a result"},   {"1 40-25", "not a result"}, {"1 -40", "not a result"},
    {"1 1-2-3", "not a result"}, {"1 65", "not a result"},    {"2 40-24", "Give a board"},
    {"3.1 40", "Give a board"},  {"", "Give a board"},
};

TEST(a_typed_result_gives_the_empty_squares_to_the_winner_or_is_refused) {
    Text lines = {0};
    play_first_round();
    text_add(&lines, AGAIN);
    for (size_t i = 0; i < COUNT_OF(typed_results); i++) {
        text_printf(&lines, "result %s\\n", typed_results[i].typed);
    }
    const char *out = organise(lines.data);
    for (size_t i = 0; i < COUNT_OF(typed_results); i++) {
        ASSERT_HAS(out, typed_results[i].said);
        out = strchr(strstr(out, typed_results[i].said), '\n');
    }
}

TEST(the_organiser_takes_a_round_back_ends_early_and_goes_on_after_all) {
    play_first_round();
    ASSERT_HAS(organise(AGAIN "organise\\ntake this\\n"), "cannot be taken back");
    ASSERT_HAS(organise(AGAIN "start\\nadd Bia\\norganise\\ntake this\\nstart\\n"),
               "Games still to finish: 2");
    ASSERT_HAS(organise(AGAIN "organise\\ntake this\\norganise\\nend it\\n"),
               "The tournament is over");
    ASSERT_HAS(organise(AGAIN "organise\\nplay the\\n"), "Round 2 of 2 starts when");
    ASSERT_HAS(organise(AGAIN "bia\\ncorrect\\n\\177\\177\\177Beatriz\\nstandings\\n"), "Beatriz");
}

static Terminal *enter(const char *name) {
    Terminal *terminal = start_new_visitor(name);
    EXPECT(terminal, "a tournament is on");
    TYPE(terminal, ":tables\r", "A tournament run by Ana");
    TYPE(terminal, "\r", "take part");
    TYPE(terminal, ":enter\r", "You are in.");
    return terminal;
}

TEST(players_are_taken_from_the_page_to_each_game_and_called_from_elsewhere) {
    Terminal *ana = start_new_visitor("Ana");
    TYPE(ana, ":tables\r:tournaments\r:new at tables\r:clocks\r0\r:open it\r",
         "Both sides need a clock");
    TYPE(ana, ":clocks\r5\r:between\r0\r:number of rounds\r2\r:open it\r", "Entries are open");
    Terminal *rui = enter("Rui");
    Terminal *eva = enter("Eva");
    terminal_pair(rui, eva);
    TYPE(eva, "qq", "The daily board");
    TYPE(ana, "np", "Games still to finish: 1");
    EXPECT(rui, "Eva has been called");
    EXPECT(eva, "Club evening: your game is waiting");
    TYPE(eva, ":tables\r", "you are called");
    TYPE(eva, "\r", "round 1, rated");
    TYPE(eva, ":undo\r", "not allowed in a tournament");
    EXPECT(rui, "Eva is here");
    await_true("test $(grep -rl '^tournament 1 1' " STATE "/kiosk | wc -l) = 2");
    kill(eva->pid, SIGKILL);
    terminal_unpair(rui);
    EXPECT(rui, "You win in");
    eva = start_returning_visitor(code_of_member("Eva"));
    terminal_pair(rui, eva);
    TYPE(eva, ":resume\r", "round 1, rated");
    TYPE(eva, ":resign\r", "round 2, rated");
    EXPECT(rui, "round 2, rated");
    EXPECT(ana, "playing");
    TYPE(eva, ":resign\r", "Leave this table to follow");
    EXPECT(ana, "Rui wins it");
    TYPE(eva, "q", "Your place: 2 of 2");
    TYPE(eva, "o:pgn\r", "[Round \"1\"]");
    ASSERT_HAS(run("tabuleiro club export 1 games").out, "[TimeControl \"300\"]");
}

TEST(a_round_robin_says_who_sits_out) {
    ASSERT_HAS(
        organise(NEW_OVER_THE_BOARD "system\\nopen it\\nadd Ana\\nadd Rui\\nadd Eva\\nstart\\n"),
        "Ana sits out.");
}

TEST(a_player_who_missed_a_game_is_told_on_the_front_page) {
    run("printf 'new here\\nAna\\n' | " KIOSK);
    organise("tables\\ntournaments\\nnew at\\nopen it\\nadd Rui\\n");
    Terminal *ana = start_returning_visitor(code_of_member("Ana"));
    TYPE(ana, ":tables\r:club evening\r:enter\r", "You are in.");
    TYPE(ana, "qq", "The daily board");
    organise(AGAIN "start\\nresult 1\\n\\nana did not\\n");
    EXPECT(ana, "Club evening: you missed your game");
}

TEST(a_page_follows_its_tournament_through_a_restart_and_closes_if_it_is_cancelled) {
    organise(NEW_OVER_THE_BOARD "open it\\n");
    Terminal *viewer = start("tabuleiro");
    TYPE(viewer, ":tables\r:tournaments\r:club evening\r", "Nobody yet");
    kill(referee_pid(), SIGKILL);
    organise(AGAIN "add Ana\\n");
    EXPECT(viewer, "Ana");
    organise(AGAIN "organise\\ncancel\\nyes\\n");
    EXPECT(viewer, "has been cancelled");
}

TEST(a_refused_name_or_result_is_asked_for_again) {
    organise(NEW_OVER_THE_BOARD "sender\\nClube Sul\\nversion\\nopen it\\n");
    Terminal *organiser = start("tabuleiro");
    TYPE(organiser, ":tables\r:tournaments\r:club evening\r+Ana\rana\r", "has already entered");
    TYPE(organiser, "Nina\r\r", "Players so far: 2");
    ASSERT_LACKS(terminal_screen(organiser), "has already entered");
    TYPE(organiser, "n\r50-20\r", "is not a result");
    TYPE(organiser, "44-20\r", "Round 2 of 5 starts");
    const char *file = run("tabuleiro club export 1 results").out;
    ASSERT_HAS(file, "%%Sender: Clube Sul\n");
    ASSERT_HAS(file, "%Rules: directional\n");
}

TEST(a_member_who_exports_the_owners_tournament_is_not_told_their_login) {
    run("printf 'new here\\nAna\\n' | " KIOSK);
    organise("tables\\ntournaments\\nnew at\\nopen it\\nadd Rui\\nadd Eva\\nstart\\n");
    const char *out = run("printf 'new here\\nBia\\n" AGAIN "export\\nresults\\n' | " KIOSK).out;
    ASSERT_HAS(out, "%%Sender:");
    ASSERT_LACKS(out, trim(run("id -un").out));
}
