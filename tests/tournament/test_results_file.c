/* The results file: what is written, what is read, and what --standings prints from it. */
#include "support/support.h"
#include "support/tournament_model.h"
#include "tournament/results_text.h"

#define STANDINGS "tabuleiro --standings "
#define SAMPLE "data/tournament.elo"
#define THREE "%_% 1, A\n%_% 2, B\n%_% 3, C\n"
/* Player 5 misses rounds 2 and 3, player 1 the first, and player 2 the last. */
#define FOUR_ROUNDS                                                                                \
    "%Round: 1\n2 = 3\n4 = 5\n%Round: 2\n1 = 2\n3 = 4\n"                                           \
    "%Round: 3\n1 = 3\n2 = 4\n%Round: 4\n1 = 4\n3 = 5\n"
#define TOTALS_OF_FOUR "%_% 1,A,,,2.5\n%_% 2,B,,,2.5\n%_% 3,C,,,2\n"
#define TOTALS_WITHOUT_BYE "%_% 1,A,,,0.5,32\n%_% 2,B,,,0.5,32\n%_% 3,C,,,0,0\n1 = 2"

static Error warning;

static Tournament parse(const char *text) {
    Tournament tournament;
    Error error = {""};
    warning = (Error){""};
    ck_assert_msg(results_parse("file", text, &tournament, &warning, &error), "%s", error.text);
    return tournament;
}

static char *written(const Tournament *tournament) {
    static Text text;
    text_truncate(&text, 0);
    results_file_write(tournament, &text);
    return text.data;
}

/* Returns the file as it would be written, from its first note or round on. */
static const char *rounds_of(const char *text) {
    Tournament tournament = parse(text);
    const char *file = written(&tournament);
    tournament_free(&tournament);
    const char *note = strstr(file, "%Tabuleiro");
    const char *round = strstr(file, "%Round");
    return note != NULL && note < round ? note : round;
}

static void check_round_trip(const Tournament *tournament) {
    Tournament read = parse(written(tournament));
    ck_assert_str_eq(warning.text, "");
    ck_assert(read.entrant_count == tournament->entrant_count &&
              read.pairing_count == tournament->pairing_count);
    Standing *before = tournament_standings(tournament);
    Standing *after = tournament_standings(&read);
    ck_assert_mem_eq(before, after, read.entrant_count * sizeof *before);
    free(before);
    free(after);
    tournament_free(&read);
}

static void pair_as_its_file_does(Tournament *tournament) {
    Tournament read = parse(written(tournament));
    ck_assert(tournament_pair_round(&read) == tournament_pair_round(tournament));
    char *expected = strdup(written(tournament));
    ck_assert_str_eq(written(&read), expected);
    free(expected);
    tournament_free(&read);
}

TEST(an_export_gives_the_same_standings_and_the_same_next_round) {
    for (uint32_t seed = 0; seed < 120; seed++) {
        Rng rng = rng_stream(seed, 0);
        Tournament tournament =
            model_tournament(seed % 3 == 0 ? SYSTEM_ROUND_ROBIN : SYSTEM_SWISS, 2 + seed % 11);
        for (int round = 0; round < 5; round++) {
            pair_as_its_file_does(&tournament);
            check_round_trip(&tournament);
            model_play_round(&tournament, &rng, true);
            model_change_field(&tournament, &rng, MAX_ENTRANTS);
            check_round_trip(&tournament);
        }
        tournament_free(&tournament);
    }
}

TEST(the_samples_games_and_players_are_written_as_they_were_read) {
    char *sample = read_file(SAMPLE);
    Tournament tournament = parse(sample);
    const char *file = written(&tournament);
    for (char *line; (line = next_field(&sample, '\n')) != NULL;) {
        ASSERT_HAS(file, line);
    }
    tournament_free(&tournament);
}

TEST(no_name_breaks_the_file) {
    static const char *const names[][2] = {
        {"Ana Maria Souza", "1, Souza, Ana Maria, , 0"},
        {"da Silva, João", "2, da Silva, João, , 0"},
        {"Pelé", "3, Pelé, , , 0"},
        {"a,b,c, 9, 9", "4, a, b c 9 9, , 0"},
        {"x\n%_% 1, y\r", "5, x _ 1, y, , 0"},
        {"", "6, , , , 0"},
    };
    Tournament tournament = model_tournament(SYSTEM_SWISS, COUNT_OF(names));
    strcpy(tournament.title, "One\n1 > 2");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        string_copy(tournament.entrants[i].name, ENTRANT_NAME_SIZE, names[i][0]);
        ASSERT_HAS(written(&tournament), names[i][1]);
    }
    check_round_trip(&tournament);
    tournament_free(&tournament);
}

TEST(games_are_read_in_every_spelling) {
    static const char *const games[][2] = {
        {"1(40)>(24)2b", "1 (40)>(24)      2 B"},
        {"\t1 ( 40 ) > ( 24 )\u00a02 % by resigning", "1 (40)>(24)      2 B"},
        {"1 (40)>(24) 2 W", "2 (24)<(40)      1 B"},
        {"1 (13)>(00) 2 B", "1 (64)>(00)      2 B"},
        {"1 (20)<(40) 2 B", "1 (20)<(44)      2 B"},
        {"1 (31)=(31) 2 B", "1 (32)=(32)      2 B"},
        {"1 (50)> 2 B", "1 (50)>(14)      2 B"},
        {"1 = 2", "1 (32)=(32)      2 B"},
        {"1 ()<() 2", "1 (31)<(33)      2 B"},
    };
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        ASSERT_HAS(rounds_of(games[i][0]), games[i][1]);
        ck_assert_int_eq(strstr(warning.text, "33 to 31") != NULL, i == COUNT_OF(games) - 1);
    }
}

TEST(the_only_player_missing_had_the_bye) {
    const char *rounds = rounds_of(THREE "1 = 2\n3 = 1\n");
    ASSERT_HAS(rounds, "2 B\n%Tabuleiro: bye 3\n\n%Round: 2");
    ASSERT_HAS(rounds, "1 B\n%Tabuleiro: bye 2\n");
    ck_assert_str_eq(warning.text, "");
    ASSERT_HAS(rounds_of(TOTALS_WITHOUT_BYE), "bye 3");
    ASSERT_HAS(warning.text, "listed points are not those of their games and byes: 3");
}

TEST(listed_totals_tell_a_bye_from_a_withdrawal) {
    const char *rounds =
        rounds_of("%_% 1,A,,,1,64\n%_% 2,B,,,0.5,32\n%_% 3,C,,,1.5,72\n1 = 2\n3 = 1\n");
    ASSERT_HAS(rounds, "withdrawn 2\n");
    ASSERT_HAS(rounds, "bye 3\n");
    ASSERT_LACKS(rounds, "bye 2");
    ASSERT_HAS(warning.text, "taken to have withdrawn: 2");
    ASSERT_LACKS(rounds_of("%%Creator: PAPP 1.37.1\n" TOTALS_WITHOUT_BYE), "bye");
}

TEST(two_rounds_missed_at_either_end_are_no_byes) {
    ASSERT_HAS(rounds_of(THREE "3 = 1\n1 = 2\n2 = 1\n"), "withdrawn 3\n");
    const char *rounds = rounds_of(THREE "1 = 2\n2 = 1\n3 = 1\n");
    ASSERT_LACKS(rounds, "bye 3");
    ASSERT_HAS(rounds, "bye 2");
    ASSERT_HAS(warning.text, "given no bye for it: 3");
    ASSERT_LACKS(rounds_of(THREE "%_% 4, D\n1 = 2\n"), "bye");
}

TEST(a_second_bye_is_given_only_by_the_listed_totals) {
    ck_assert_int_eq(count_of(rounds_of(FOUR_ROUNDS), "bye 5"), 1);
    ck_assert_str_eq(warning.text,
                     "players who may have had a second bye, which is not counted: 5");
    ck_assert_int_eq(
        count_of(rounds_of(TOTALS_OF_FOUR "%_% 4,D,,,2\n%_% 5,E,,,3\n" FOUR_ROUNDS), "bye 5"), 2);
    ck_assert_str_eq(warning.text, "");
    ck_assert_int_eq(count_of(rounds_of(THREE "1 = 2\n%Tabuleiro: bye 3\n3 = 1\n1 = 2\n"), "bye 3"),
                     1);
    ASSERT_HAS(warning.text, "second bye, which is not counted: 3");
}

TEST(one_wrong_total_does_not_discredit_the_others) {
    ASSERT_LACKS(rounds_of(TOTALS_OF_FOUR "%_% 4,D,,,0\n%_% 5,E,,,1\n" FOUR_ROUNDS), "bye 5");
    ck_assert_str_eq(warning.text,
                     "players whose listed points are not those of their games and byes: 4");
}

TEST(a_point_without_its_discs_is_no_proof_of_a_bye) {
    ASSERT_HAS(rounds_of("%_% 1\n%_% 2\n%_% 3,C,,,1,40\n%_% 4\n%_% 5,E,,,0,0\n1 = 2\n"), "bye 3");
    ASSERT_LACKS(rounds_of("%_% 1\n%_% 2\n%_% 3,C,,,1,0\n%_% 4\n%_% 5,E,,,0,0\n1 = 2\n"), "bye 3");
}

TEST(a_bye_against_the_listed_points_names_its_player) {
    ASSERT_HAS(rounds_of("%_% 1,A,,,0\n%_% 2,B,,,0\n%_% 3,C,,,0\n%_% 4,D,,,0\n%_% 5,E,,,0\n"
                         "1 (64)>(0) 2\n3 (64)>(0) 4\n"),
               "bye 5");
    ASSERT_HAS(warning.text, "games and byes: 1, 3, 5");
}

TEST(every_doubt_is_told) {
    rounds_of("%_% 1,A,,,9\n%_% 2\n%_% 3\n%_% 4\n%_% 5\n%_% 6\n%_% 7\n"
              "1 = 2\n3 = 4\n5 > 6\n1 = 2\n");
    ASSERT_HAS(warning.text, "games and byes: 1;");
    ASSERT_HAS(warning.text, "withdrawn: 3, 4, 5, 6;");
    ASSERT_HAS(warning.text, "no bye for it: 7;");
    ASSERT_HAS(warning.text, "33 to 31");
    Text many = {0};
    for (int i = 1; i < 40; i += 2) {
        text_printf(&many, "%d = %d\n", i, i + 1);
    }
    text_add(&many, "1 = 2\n");
    rounds_of(many.data);
    ASSERT_HAS(warning.text, " 16, 17 and 23 more");
    text_free(&many);
}

TEST(someone_who_is_in_no_round_has_just_entered) {
    ASSERT_LACKS(rounds_of(THREE "1 = 2\n2 = 1\n"), "withdrawn");
}

TEST(a_round_robin_has_no_byes) {
    ASSERT_LACKS(rounds_of(THREE "%Tabuleiro: round-robin\n1 = 2\n"), "bye");
    const char *rounds = rounds_of(THREE "1 = 2\n%Tabuleiro: bye 3\n%Tabuleiro: round-robin\n");
    ASSERT_LACKS(rounds, "bye");
    ASSERT_HAS(rounds, "missed 3");
}

TEST(a_note_settles_a_doubt) {
    ASSERT_LACKS(rounds_of(THREE "1 = 2\n%Tabuleiro: missed 3\n"), "bye");
    ASSERT_LACKS(rounds_of(THREE "1 = 2\n%Tabuleiro: withdrawn 3\n"), "bye");
    ASSERT_HAS(rounds_of(THREE "%_% 4, D\n%Tabuleiro: bye 4\n1 = 2\n%Tabuleiro: missed 3\n"),
               "2 B\n%Tabuleiro: bye 4\n%Tabuleiro: missed 3\n");
    ck_assert_str_eq(warning.text, "");
}

TEST(added_results_are_not_in_the_standings) {
    ck_assert_str_eq(
        rounds_of("%Round: 1\n1 = 2\n\n%%Added results\n2 (40)>(24) 1 B\n"
                  "%Tabuleiro: bye 3\n%Tabuleiro: missed 1\n%Tabuleiro: white-absent 1 2\n"),
        "%Round: 1\n\n     1 (32)=(32)      2 B\n");
}

static void check_refused(const char *text, const char *message) {
    Tournament tournament;
    Error error = {""};
    ck_assert_msg(!results_parse("file", text, &tournament, NULL, &error), "read: %s", text);
    ASSERT_HAS(error.text, message);
    ck_assert_ptr_null(tournament.entrants);
}

TEST(a_fault_is_named_by_its_line) {
    static const char *const faults[][2] = {
        {"% nothing\n", "file: no players or games"},
        {THREE "1 beat 2", "file:4: '1 beat 2' is not a game like"},
        {THREE "1 > 2 X", "file:4: '1 > 2 X' is not a game"},
        {"1 > 99999999999", "file:1: '1 > 99999999999' is not a game"},
        {THREE "%_% 2, B", "file:4: player 2 is listed twice"},
        {"%_% Souza, Ana", "file:1: a player's line starts with a number"},
        {THREE "1 > 4", "file:4: player 4 is not in the list"},
        {"1 > 1", "file:1: player 1 is on both sides"},
        {"%Round: 1\n1 > 2\n3 > 2", "file:3: player 2 is in round 1 twice"},
        {"%Round: 2\n%Round: 1", "file:2: round 1 cannot follow round 2"},
        {"%Round: 65", "file:1: more than the limit of 64 rounds"},
        {"1 (40)>(25) 2", "file:1: the discs add up to more than 64"},
        {"1 (24)>(40) 2", "file:1: the sign > does not fit 24 discs against 40"},
        {THREE "%Tabuleiro: bye 1 2", "file:4: the comment '%Tabuleiro: bye 1 2' is not"},
        {THREE "%Tabuleiro: hello", "file:4: the comment"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        check_refused(faults[i][0], faults[i][1]);
    }
    Text players = {0};
    Text rounds = {0};
    for (int i = 0; i <= MAX_ENTRANTS; i++) {
        text_printf(&players, "%%_%% %d\n", i);
        text_add(&rounds, "1 > 2\n");
    }
    check_refused(players.data, "file:501: more than the limit of 500 players");
    check_refused(rounds.data, "file:65: more than the limit of 64 rounds");
    text_free(&players);
    text_free(&rounds);
}

TEST(the_sample_gives_its_standings_and_next_round_however_it_is_saved) {
    static const char *const savers[] = {
        "cat",
        "sed 's/$/\\r/; 1s/^/\\xef\\xbb\\xbf/'",
        "iconv -f UTF-8 -t UTF-16",
        "grep -v Round",
    };
    Text expected = {0};
    text_printf(&expected, "%spair 290001 290006\npair 290003 290002\npair 290005 290004\n",
                read_file("data/tournament.expected"));
    for (size_t i = 0; i < COUNT_OF(savers); i++) {
        const Run printed = run("%s <" SAMPLE " | " STANDINGS "- 2>&1", savers[i]);
        ck_assert_int_eq(printed.status, 0);
        ck_assert_str_eq(printed.out, expected.data);
    }
    text_free(&expected);
}

TEST(the_tool_prints_byes_and_warnings) {
    write_file("odd", "%_% 1, Concei\xe7\xe3o\n%_% 2\n%_% 3\n1 (33)>(31) 2 B\n");
    const Run odd = run(STANDINGS "odd");
    ck_assert_str_eq(odd.out, "standing 1 3 1 38 40\nstanding 2 1 1 33 33\nstanding 3 2 0 37 31\n"
                              "pair 3 1\nbye 2\n");
    ASSERT_HAS(odd.err, "odd: some bytes are not valid UTF-8");
    ck_assert_str_eq(run(STANDINGS "odd --encoding latin1").err, "");
    write_file("pending", "%Tabuleiro: pending 1 2\n");
    const Run pending = run(STANDINGS "pending");
    ASSERT_LACKS(pending.out, "pair");
    ASSERT_HAS(pending.err, "until every game has a result");
    write_file("all", THREE "%Tabuleiro: round-robin\n");
    ASSERT_HAS(run(STANDINGS "all").out, "pair 2 3\nbye 1\n");
}

TEST(the_tool_refuses_a_missing_file_and_a_kiosk) {
    const Run missing = run(STANDINGS "missing");
    ck_assert_int_eq(missing.status, 1);
    ASSERT_HAS(missing.err, "missing: No such file");
    const Run kiosk = run(STANDINGS SAMPLE " --kiosk");
    ck_assert_int_eq(kiosk.status, 2);
    ck_assert_str_eq(kiosk.out, "");
}
