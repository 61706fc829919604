/* The base: --explore, the index and its cache, and the search. */
#include "support/support.h"

#include "logica/archive/archive.h"
#include "logica/records/records.h"
#include "logica/rules/notation.h"
#include "logica/rules/symmetry.h"

#define GAME(black, year, result, moves)                                                           \
    "[Event \"Open " year "\"]\n[Date \"" year "\"]\n[Black \"" black "\"]\n[White \"Rui\"]\n"     \
    "[Result \"" result "\"]\n" moves "\n\n"

static void write_base(void) {
    run("mkdir -p base/inner base/.hidden; echo f5f4 >base/.hidden/game");
    write_file("base/a.pgn", GAME("Ana Conceição", "2001", "1-0", "f5 d6 c3 d3 c4")
                                 GAME("Bia", "2010", "0-1", "f5 d6 c4 d3 c3 f4")
                                     GAME("Ana Lima", "2005", "1/2-1/2", "d3 c5 f6 f5 e6 e3"));
    write_file("base/inner/b.txt", "f5f6\n");
}

static Run explore(const char *moves) {
    return run("echo '%s' | logica-chinesa --base base --explore -", moves);
}

TEST(a_position_counts_however_it_was_reached_and_is_named_as_it_was_asked) {
    write_base();
    ck_assert_str_eq(explore("f5").out, "1 d6 3 1 1 1\n1 f6 1 0 0 0\n");
    ck_assert_str_eq(explore("c4").out, "1 e3 3 1 1 1\n1 c3 1 0 0 0\n");
    ck_assert_str_eq(explore("f5d6c3d3c4").out, "1 f4 2 1 1 0\n");
    ck_assert_str_eq(explore("e6f4c3c4d3").out, "1 d6 2 1 1 0\n");
    ck_assert_str_eq(
        explore("---------------------------OX------XO--------------------------- X").out,
        "1 f5 4 1 1 1\n");
    const Run unknown = explore("f5f4");
    ck_assert(unknown.status == 0 && unknown.out[0] == '\0' && unknown.err[0] == '\0');
    ck_assert_str_eq(run("echo f5 | logica-chinesa -1 --base base --explore -").out, "");
    ck_assert_str_eq(run("echo f5 | logica-chinesa --base base/inner/b.txt --explore -").out,
                     "1 f6 1 0 0 0\n");
}

TEST(a_damaged_file_is_named_every_time_and_its_sound_games_count) {
    write_base();
    run("echo 'f5f4 \nf5a1' | sed 's/^/Game: /' >base/bad.txt; head -c 99 /dev/zero | tr '\\0' "
        "'\\1' "
        ">base/noise; ln -s nowhere base/link; ln -s .. base/inner/loop; ln -s inner base/twice");
    for (int i = 0; i < 2; i++) {
        const Run result = explore("f5");
        ck_assert_int_eq(result.status, 0);
        ck_assert_str_eq(result.out, "1 d6 3 1 1 1\n1 f4 1 0 0 0\n1 f6 1 0 0 0\n");
        ASSERT_HAS(result.err, "bad.txt: game 2, move 2");
        ASSERT_HAS(result.err, "noise: ");
        ASSERT_HAS(result.err, "link: No such file");
        ck_assert_int_eq(count_of(result.err, "\n"), 3);
    }
}

TEST(a_base_that_is_missing_or_empty_is_one_error) {
    Run result = explore("f5");
    ck_assert(result.status == 1 && count_of(result.err, "\n") == 1);
    run("mkdir base");
    result = explore("f5");
    ck_assert_int_eq(result.status, 1);
    ASSERT_HAS(result.err, "no game could be read");
    ck_assert_int_eq(run("logica-chinesa --explore -").status, 2);
    ck_assert_int_eq(run("logica-chinesa --study --base nowhere").status, 1);
    ck_assert_int_eq(run("tabuleiro --base nowhere").status, 1);
}

static bool is_indexed(void) {
    Archive *archive = archive_open("base", NULL);
    const bool indexed = archive_is_indexed(archive);
    archive_close(archive);
    return indexed;
}

TEST(the_index_is_kept_until_a_file_changes_or_it_is_damaged) {
    static const char *const upsets[] = {
        "echo >>base/a.pgn",
        "touch -d 2020-01-01 base/a.pgn",
        "echo names >base/WTH.JOU",
        "truncate -s -1 .cache/tabuleiro/base-*",
        "f=$(ls .cache/tabuleiro/base-*); printf 9 | dd of=$f conv=notrunc bs=1 seek=$(($(wc -c "
        "<$f) - 24))",
        "truncate -s 3 .cache/tabuleiro/base-*",
        "f=$(ls .cache/tabuleiro/base-*); tail -c +9 $f >cut; mv cut $f"};
    write_base();
    ck_assert(!is_indexed());
    const char *expected = explore("f5").out;
    for (size_t i = 0; i < COUNT_OF(upsets); i++) {
        ck_assert(is_indexed());
        run("%s", upsets[i]);
        ck_assert_msg(!is_indexed(), "%s", upsets[i]);
        ck_assert_str_eq(explore("f5").out, expected);
    }
    ck_assert_int_eq(count_of(run("ls .cache/tabuleiro").out, "\n"), 1);
    run("rm -r .cache; touch .cache");
    ck_assert_str_eq(explore("f5").out, expected);
}

/* The sizes add up, so only the limit on a block's games is left to refuse it. */
TEST(an_index_with_too_large_a_block_is_made_again) {
    write_base();
    explore("f5");
    FILE *file = fopen(trim(run("ls .cache/tabuleiro/base-*").out), "r+");
    struct {
        int64_t offset;
        uint32_t games, columns, labels_size, texts_size;
    } block;
    const long from_end = -(long)sizeof block - 24;
    ck_assert(fseek(file, from_end, SEEK_END) == 0 && fread(&block, sizeof block, 1, file) == 1);
    ck_assert_int_eq(block.games, 4);
    block.texts_size += block.games * block.columns * sizeof(uint64_t);
    block.columns = 0;
    block.games = 4097;
    ck_assert(fseek(file, from_end, SEEK_END) == 0 && fwrite(&block, sizeof block, 1, file) == 1);
    fclose(file);
    ck_assert(!is_indexed());
}

TEST(no_control_code_comes_out_of_the_index) {
    write_base();
    run("ln -s nowhere base/link");
    explore("f5");
    run("LC_ALL=C sed -i \"s/No such/N$(printf '\\033') such/\" .cache/tabuleiro/base-*");
    ASSERT_HAS(explore("f5").err, "link: N  such file");
}

TEST(an_index_that_is_given_up_is_not_kept) {
    static atomic_bool stop = true;
    write_base();
    Archive *archive = archive_open("base", NULL);
    ck_assert(!archive_index(archive, (IndexWatcher){.stop = &stop}, NULL));
    ck_assert_str_eq(run("ls .cache/tabuleiro").out, "");
}

static Archive *open_base(void) {
    Archive *archive = archive_open("base", NULL);
    ck_assert(archive_index(archive, (IndexWatcher){0}, NULL));
    return archive;
}

static const char *years_found(const Archive *archive, GameSearch search) {
    GameLabel found[4];
    Text years = {0};
    const int64_t count = archive_search(archive, &search, found, COUNT_OF(found));
    for (int64_t i = 0; i < count; i++) {
        text_sentence(&years, "%d", found[i].year);
    }
    return text_string(&years);
}

TEST(games_are_found_by_player_event_year_and_position) {
    static Logica game;
    write_base();
    const Archive *archive = open_base();
    logica_begin(&game, POSITION_START, RULE_STANDARD, false);
    logica_play_all(&game, "f5d6c3");
    ck_assert_str_eq(years_found(archive, (GameSearch){0}), "2010 2005 2001 0");
    ck_assert_str_eq(years_found(archive, (GameSearch){.player = "ANA"}), "2005 2001");
    ck_assert_str_eq(years_found(archive, (GameSearch){.player = "conceicao ana"}), "2001");
    ck_assert_str_eq(years_found(archive, (GameSearch){.player = "rui"}), "2010 2005 2001");
    ck_assert_str_eq(years_found(archive, (GameSearch){.player = "ana rui"}), "");
    ck_assert_str_eq(years_found(archive, (GameSearch){.event = "n 201"}), "2010");
    ck_assert_str_eq(years_found(archive, (GameSearch){.first_year = 2002, .last_year = 2005}),
                     "2005");
    ck_assert_str_eq(years_found(archive, (GameSearch){.position = &game.now}), "2005 2001");
}

/* More games than a block holds, of both rules, against counting them one by one. */
TEST(the_index_agrees_with_a_plain_count) {
    enum { GAMES = 4300, PLIES = 5 };
    static Logica game;
    static Ply last_plies[GAMES];
    static GameLabel found[3];
    Text text = {0};
    Rng rng = {3};
    for (int i = 0; i < GAMES; i++) {
        random_game(&game, i % RULE_COUNT, &rng, 60 - PLIES);
        last_plies[i] = game.plies[PLIES - 1];
        text_printf(&text, "[Date \"%d\"]\n%s", 1000 + (i + 100) % GAMES,
                    i % RULE_COUNT ? "[Variant \"directional\"]\n" : "");
        for (int ply = 0; ply < PLIES; ply++) {
            text_printf(&text, "%s%c", ply_text(&game.plies[ply]).text,
                        ply + 1 < PLIES ? ' ' : '\n');
        }
    }
    write_file("base", text.data);
    const Archive *archive = open_base();
    for (int i = 0; i < GAMES; i += 215) {
        Explored explored;
        const Board board = last_plies[i].before.board;
        archive_explore(archive, last_plies[i].before, i % RULE_COUNT, &explored);
        int listed = 0;
        for (int m = 0; m < explored.count; m++) {
            const Board after = board_canonical(board_play(board, explored.moves[m].move));
            int games = 0;
            for (int j = i % RULE_COUNT; j < GAMES; j += RULE_COUNT) {
                const Ply *other = &last_plies[j];
                games +=
                    board_equal(board_canonical(other->before.board), board_canonical(board)) &&
                    board_equal(board_canonical(board_play(other->before.board, other->move)),
                                after);
            }
            ck_assert_int_eq(explored.moves[m].games, games);
            listed += games;
        }
        ck_assert(listed > 0 && listed == explored.games);
    }
    Record *record = record_create();
    ck_assert_int_eq(archive_search(archive, &(GameSearch){0}, found, COUNT_OF(found)), GAMES);
    ck_assert_int_eq(found[2].year, 1000 + GAMES - 3);
    ck_assert(archive_read_game(archive, found[0].number, record));
    ck_assert(move_equal(record->game.plies[PLIES - 1].move, last_plies[GAMES - 101].move));
}

TEST(a_game_of_the_base_keeps_its_variations_and_shows_both_scores) {
    GameLabel found[2];
    Record *record = record_create();
    run("mkdir base; cp data/annotated.pgn data/records/plain.txt base");
    const Archive *archive = open_base();
    ck_assert_int_eq(archive_search(archive, &(GameSearch){0}, found, COUNT_OF(found)), 2);
    ck_assert_str_eq(found[0].score, "58-5 (59-5)");
    ck_assert_str_eq(found[1].score, "31-33");
    ck_assert(archive_read_game(archive, found[1].number, record));
    ck_assert_int_eq(tree_count_lines(&record->tree, ROOT), 4);
}
