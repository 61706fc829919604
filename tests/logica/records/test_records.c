/* The reader as a whole: encodings, wrapped lines, collections, round trips and size limits. */
#include "support/support.h"

#include "fuzz/targets.h"
#include "logica/records/records.h"
#include "logica/rules/notation.h"

#include <glob.h>

/* A macro, so that a failure names the caller's line. */
#define ASSERT_PRINTS(command, expected)                                                           \
    do {                                                                                           \
        const Run printed = (command);                                                             \
        ck_assert_str_eq(printed.err, "");                                                         \
        ck_assert_str_eq(printed.out, expected);                                                   \
        ck_assert_int_eq(printed.status, 0);                                                       \
    } while (0)

TEST(ten_spellings_give_one_game_in_any_encoding) {
    const char *expected = read_file("data/records.expected");
    glob_t files;
    ck_assert(glob("data/records/*", 0, NULL, &files) == 0 && files.gl_pathc == 10);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const char *path = files.gl_pathv[i];
        ASSERT_PRINTS(run("logica-chinesa --replay %s", path), expected);
        ASSERT_PRINTS(run("iconv -f UTF-8 -t UTF-16 %s | logica-chinesa --replay -", path),
                      expected);
        ASSERT_PRINTS(run("tr '\\n' '\\r' <%s | logica-chinesa --replay -", path), expected);
    }
}

TEST(a_transcript_may_be_wrapped_anywhere) {
    static const char *const files[] = {"records/plain.txt", "records/pa-in-run.txt",
                                        "records/dashes-in-run.txt", "records/commas.txt"};
    for (int width = 5; width < 30; width++) {
        for (size_t i = 0; i < COUNT_OF(files); i++) {
            const Run result =
                run("fold -w%d data/%s | logica-chinesa --replay -", width, files[i]);
            ck_assert_msg(strcmp(result.out, read_file("data/records.expected")) == 0 &&
                              result.err[0] == '\0',
                          "%s at %d: %s%s", files[i], width, result.out, result.err);
        }
        const Run directional =
            run("cut -d' ' -f4 data/directional-game.txt | fold -w%d | logica-chinesa --replay -",
                width);
        ASSERT_PRINTS(directional, read_file("data/directional-game.txt"));
    }
}

TEST(refused_files_get_their_cause) {
    static const struct {
        const char *file;
        const char *cause;
    } cases[] = {{"refused/game-of-go.sgf", "game 1: a game of 'Go'"},
                 {"refused/illegal-7th-move.txt", "game 1, move 7: a1"},
                 {"refused/mirrored-start.txt", "game 1: the moves fit only a mirrored start"},
                 {"refused/square-i9.txt", "game 1, move 5: 'i9'"},
                 {"refused/ten-by-ten.ggf", "size is 10"},
                 {"missing", "No such file"},
                 {"records", "Is a directory"},
                 {"stored/1.visitor", "no game found"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Run result = run("logica-chinesa --replay data/%s", cases[i].file);
        ck_assert_msg(result.status == 1 && result.out[0] == '\0' &&
                          count_of(result.err, "\n") == 1,
                      "%s", result.err);
        ASSERT_HAS(result.err, cases[i].file);
        ASSERT_HAS(result.err, cases[i].cause);
    }
}

TEST(collections_keep_their_numbers) {
    static const struct {
        const char *input;
        const char *out;
        const char *fault; /* NULL when every game is good */
    } cases[] = {
        {"f5d6\nc3d3\nf5f6\n", "1 4-4 unfinished f5d6c3d3\n2 3-3 unfinished f5f6\n", NULL},
        {"f5d6\nf5a1\nf5\n", "1 3-3 unfinished f5d6\n3 4-1 unfinished f5\n", "game 2, move 2"},
        {"1 3-3 unfinished f5d6\n2 4-1 unfinished c4\n3 2-2 unfinished\n",
         "1 3-3 unfinished f5d6\n2 4-1 unfinished c4\n3 2-2 unfinished\n", NULL},
        {"Paris open 2026\nGame 1: f5 d6 (3-3)\nGame 2: c4\n",
         "1 3-3 unfinished f5d6\n2 4-1 unfinished c4\n", NULL},
        {"e6f4e3f6g5d6e7f5c5 13-0 Black wins\n13-0\nd3\n",
         "1 13-0 finished e6f4e3f6g5d6e7f5c5\n2 4-1 unfinished d3\n", NULL},
        {"e6f4e3f6g5d6e7f5c5\n1. a1\n1. F5\n",
         "1 13-0 finished e6f4e3f6g5d6e7f5c5\n3 4-1 unfinished f5\n", "game 2, move 1"},
        {"f5 d6 (Tiger line) c3 ; resigned\n", "1 5-2 unfinished f5d6c3\n", NULL},
        {"1 13-0 finished e6f4e3f\n6g5d6\ne7f5c5\n", "1 13-0 finished e6f4e3f6g5d6e7f5c5\n", NULL},
        {"f5 d6 zz c3\n", "", "move 3: 'zz'"},
        {"f5--f6\n", "", "--strict"},
        {"[Event \"a\"]\n1. a1\n[Event \"b\"]\n1. f5 {c4 (} d6 (1... f6) ; c3\n*\n",
         "2 3-3 unfinished f5d6\n", "game 1, move 1"},
        {"[Strict \"yes\"]\n1. f5 -- 2. d3\n", "1 6-0 finished f5--d3\n", NULL},
        {"(;GM[2];B[fe](;W[df];B[cc])(;W[ff]))(;GM[2];W[fe])(;B[f5]C[a ) b];W[d6]",
         "1 5-2 unfinished f5d6c3\n", "game 3, move 3: the file ends"},
        {"(;GM[2]AB[e4][d5]AW[d4][e5]PL[W];W[e3];B[f5])", "1 3-3 unfinished e3f5\n", NULL}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("games", cases[i].input);
        const Run result = run("logica-chinesa --replay games");
        if (cases[i].fault == NULL) {
            ASSERT_PRINTS(result, cases[i].out);
        } else {
            ck_assert_str_eq(result.out, cases[i].out);
            ASSERT_HAS(result.err, cases[i].fault);
            ck_assert_int_eq(result.status, 1);
        }
    }
}

TEST(wthor_is_read_and_a_short_file_is_noticed) {
    const uint8_t bytes[16 + 68] = {20, 26, 1, 1, 2, 0, 0, 0, 0, 0, 0xea, 7, 8, [16 + 8] = 56,
                                    64, 33};
    FILE *file = fopen("games", "wb");
    fwrite(bytes, 1, sizeof bytes, file);
    fclose(file);
    const Run result = run("logica-chinesa --replay games");
    ck_assert_str_eq(result.out, "1 5-2 unfinished f5d6c3\n");
    ASSERT_HAS(result.err, "game 2: the file is cut short");
}

TEST_LOOP(what_is_written_reads_back_the_same, EXPORT_COUNT) {
    static Record record;
    static LogicaGame opening;
    Rng rng = {_i};
    for (int round = 0; round < 200; round++) {
        const bool any_game = _i < EXPORT_SGF; /* SGF and GGF hold only standard games */
        const Rule rule = any_game && round % 2 == 1 ? RULE_DIRECTIONAL : RULE_STANDARD;
        const bool strict = any_game && round % 3 == 0;
        Text text = {0};
        random_game(&opening, rule, &rng, round % 5 == 0 ? 40 : 60);
        logica_begin(&record.game, opening.now, rule, strict);
        for (int plies = rng_below(&rng, 90); plies > 0 && record.game.ending == ENDING_NONE;
             plies--) {
            Move moves[MAX_MOVES];
            const Move move =
                moves[rng_below(&rng, board_moves(record.game.now.board, rule, moves))];
            logica_play(&record.game, strict && rng_below(&rng, 6) == 0 ? MOVE_PASS : move);
        }
        record_clear(&record);
        record_last_node(&record);
        record_set_tag(&record, TAG_BLACK, "João \"] (;B[aa]) {\\");
        ck_assert(record_export(&record, _i, &text, NULL, NULL));
        ck_assert_msg(reads_back(&record, _i), "%s", text.data);
    }
}

TEST(names_never_carry_control_codes) {
    write_file("game", "(;GM[2]PB[Jo\xe3o\033[2J\n\xc2\x9bx]PW[\"\\]];B[fe])");
    const char *out = run("logica-chinesa --replay game --export pgn").out;
    ASSERT_HAS(out, "[White \"\\\"]\"]\n[Black \"Jo\ufffdo [2J  x\"]");
}

TEST(sgf_refuses_a_directional_game) {
    const Run result = run("logica-chinesa --replay data/directional-game.txt --export sgf");
    ASSERT_HAS(result.err, "SGF holds only standard games");
    ck_assert_int_eq(result.status, 1);
}

TEST(input_past_a_limit_is_refused) {
    ASSERT_HAS(run("yes f5 | tr -d '\\n' | logica-chinesa --replay -").err, "4 MiB");
    ASSERT_HAS(run("yes '(;B[fe]' | logica-chinesa --replay -").err,
               "game 1, move 2: Black plays f5 out of turn");
    ASSERT_HAS(run("(printf '(;C[a]'; yes '(;') | logica-chinesa --replay -").err, "1000");
    ASSERT_HAS(run("(printf '(;C['; yes) | logica-chinesa --replay -").err, "4 MiB");
    ASSERT_HAS(run("(echo '[Event \"a\"] {'; yes) | logica-chinesa --replay -").err, "4 MiB");
    ASSERT_HAS(run("(echo '[Event \"a\"]'; yes '{a}') | logica-chinesa --replay -").err, "4 MiB");
    ASSERT_HAS(run("(echo '{\"a\": ['; yes 1,) | logica-chinesa --replay -").err, "4 MiB");
    ASSERT_HAS(run("(echo '{\"a\":'; yes [) | logica-chinesa --replay -").err, "limit of 32");
    ASSERT_HAS(
        run("yes e6f4e3f6g5d6e7f5c5 | head -n 100000 | tr '\\n' ' ' | logica-chinesa --replay -")
            .err,
        "too many games on one line");
    ASSERT_HAS(run("(yes words | head -n 20000; echo f5) | logica-chinesa --replay -").err,
               "longer than 64 KiB, and is not all kept");
    ASSERT_HAS(run("logica-chinesa --replay /dev/zero").err, "binary");
    ASSERT_HAS(run("yes 1 | mais-ou-menos --board -").err, "256 KiB");
}

/* Each collection is longer than one game may be, and is all on one line. */
TEST(a_collection_has_no_limit) {
    static const char *const games[] = {"{\"moves\":\"f5d6\",\"pad\":\"%0200d\"},",
                                        "(;GM[2]AN[%0200d];B[fe];W[df])",
                                        "[Event \"%0200d\"] f5 d6 * "};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        FILE *file = fopen("games", "w");
        fputs(i == 0 ? "{\"games\":[" : "", file);
        for (int game = 0; game < 20000; game++) {
            fprintf(file, games[i], 0);
        }
        fputs(i == 0 ? "]}" : "", file);
        fclose(file);
        ck_assert_str_eq(run("logica-chinesa --replay games 2>&1 | tail -n 1").out,
                         "20000 3-3 unfinished f5d6\n");
    }
}

/* The targets abort on a fault, so each file here is an assertion. */
TEST(what_the_fuzzers_found_stays_fixed) {
    glob_t files;
    ck_assert(glob("data/fuzz/*", 0, NULL, &files) == 0 &&
              glob("data/stored/*", GLOB_APPEND, NULL, &files) == 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        uint8_t bytes[8192];
        FILE *file = fopen(files.gl_pathv[i], "rb");
        const size_t count = fread(bytes, 1, sizeof bytes, file);
        fclose(file);
        for (const FuzzTarget *target = fuzz_targets; target->name != NULL; target++) {
            target->run(bytes, count);
        }
    }
}
