/* The base: --explore, the index and its cache, and the search. */
#include "support/support.h"

#include "base/files.h"
#include "base/i18n.h"
#include "logica/archive/archive.h"
#include "logica/records/records.h"
#include "logica/rules/notation.h"

#include <fcntl.h>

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

TEST(a_damaged_file_is_named_every_time_and_its_good_games_count) {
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

TEST(games_of_anti_reversi_are_replayed_but_left_out_of_the_base) {
    static const char *const files[] = {
        "[{\"type\": 1, \"moves\": \"f5f6\"}, {\"type\": 0, \"moves\": \"f5d6\"}]",
        "[Type \"1\"]\n1. f5 f6 *\n\n[Type \"Antique\"]\n1. f5 d6 *\n",
        "Variant,Moves\nAnti-Reversi,f5f6\n1,f5d6\n", "(;GM[2]RU[anti];B[f5];W[f6])(;B[f5];W[d6])"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        run("rm -rf .cache");
        write_file("base", files[i]);
        const Run replayed = run("logica-chinesa --replay base");
        ck_assert_int_eq(replayed.status, 0);
        ck_assert_str_eq(replayed.out, "1 3-3 unfinished f5f6\n2 3-3 unfinished f5d6\n");
        const Run explored = explore("f5");
        ck_assert_str_eq(explored.out, "1 d6 1 0 0 0\n");
        ASSERT_HAS(explored.err, "base: game 1: a game of 'anti-Reversi'");
    }
    write_file("base", "(;GM[Othello]TY[8a]B[f5]W[f6];)\n(;GM[Othello]TY[8]B[f5]W[d6];)\n");
    ck_assert_str_eq(explore("f5").out, "1 d6 1 0 0 0\n");
}

TEST(anti_reversi_survives_an_export_and_is_reported_once_for_a_file) {
    write_file("games", "Variant,Remark,Moves\nanti,,f5f6\nanti,,f5f4\n,anti,f5d6\n");
    run("logica-chinesa --replay games --export pgn >base");
    const Run explored = explore("f5");
    ck_assert_str_eq(explored.out, "1 d6 1 0 0 0\n");
    ck_assert_int_eq(count_of(explored.err, "anti-Reversi"), 1);
    write_file("base", "[Mood \"anti\"]\n1. f5 d6 *\n");
    ck_assert_str_eq(explore("f5").out, "1 d6 1 0 0 0\n");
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
    static const char *const changes[] = {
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
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        ck_assert(is_indexed());
        run("%s", changes[i]);
        ck_assert_msg(!is_indexed(), "%s", changes[i]);
        ck_assert_str_eq(explore("f5").out, expected);
    }
    ck_assert_int_eq(count_of(run("ls -A .cache/tabuleiro").out, "\n"), 1);
    run("rm -r .cache; touch .cache");
    ck_assert_str_eq(explore("f5").out, expected);
}

TEST(a_cancelled_index_is_not_kept) {
    static atomic_bool stop = true;
    write_base();
    Archive *archive = archive_open("base", NULL);
    ck_assert(!archive_index(archive, (IndexProgress){.stop = &stop}, NULL));
    ck_assert_str_eq(run("ls -A .cache/tabuleiro").out, "");
}

static Archive *open_base(void) {
    Archive *archive = archive_open("base", NULL);
    ck_assert(archive_index(archive, (IndexProgress){0}, NULL));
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
    static LogicaGame game;
    write_base();
    const Archive *archive = open_base();
    logica_begin(&game, POSITION_START, RULE_STANDARD, false);
    logica_play_moves(&game, "f5d6c3");
    ck_assert_str_eq(years_found(archive, (GameSearch){0}), "2010 2005 2001 0");
    ck_assert_str_eq(years_found(archive, (GameSearch){.filter.player = "ANA"}), "2005 2001");
    ck_assert_str_eq(years_found(archive, (GameSearch){.filter.player = "conceicao ana"}), "2001");
    ck_assert_str_eq(years_found(archive, (GameSearch){.filter.player = "rui"}), "2010 2005 2001");
    ck_assert_str_eq(years_found(archive, (GameSearch){.filter.player = "ana rui"}), "");
    ck_assert_str_eq(years_found(archive, (GameSearch){.filter.event = "n 201"}), "2010");
    ck_assert_str_eq(years_found(archive, (GameSearch){.filter.years = {2002, 2005}}), "2005");
    ck_assert_str_eq(years_found(archive, (GameSearch){.position = &game.now}), "2005 2001");
}

/* Compares the index with a plain count, for more games than one block holds, under both rules. */
TEST(the_index_agrees_with_a_plain_count) {
    enum { GAMES = 4300, PLIES = 5 };
    static LogicaGame game;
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
        PositionStats explored;
        const Board board = last_plies[i].before.board;
        archive_explore(archive, last_plies[i].before, i % RULE_COUNT, &(GameFilter){0}, &explored);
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

static int open_index(void) {
    return open(trim(run("ls .cache/tabuleiro/base-*").out), O_RDWR);
}

/* Asks every kind of question, starting with the kind `first`, and returns all the answers. */
static char *all_answers(const Archive *archive, const GameLabel *games, int32_t count,
                         int32_t first) {
    Text answers[3] = {0};
    Record *record = record_create();
    static LogicaGame game;
    Rng rng = {1};
    random_game(&game, RULE_STANDARD, &rng, 0);
    for (int32_t turn = 0; turn < 3; turn++) {
        const int32_t kind = (first + turn) % 3;
        Text *out = &answers[kind];
        for (int32_t i = 0; kind == 0 && i < count; i++) {
            ck_assert(archive_read_game(archive, games[i].number, record));
            record_write_compact(record, out);
        }
        for (int32_t ply = 0; kind > 0 && ply <= game.count; ply++) {
            const Position position = logica_position(&game, ply);
            GameLabel found = {0};
            PositionStats explored = {0};
            int64_t seen = 0;
            if (kind == 1) {
                archive_explore(archive, position, RULE_STANDARD, &(GameFilter){0}, &explored);
            } else {
                seen = archive_search(archive, &(GameSearch){.position = &position}, &found, 1);
            }
            text_printf(out, "%d %d %d, %d %d %s %s %s %s\n", explored.games, explored.count,
                        explored.moves[0].wins, (int)seen, found.year, found.players[0],
                        found.players[1], found.event, found.score);
        }
    }
    text_printf(&answers[0], "%s%s%s", answers[1].data, answers[2].data, archive_faults(archive));
    record_destroy(record);
    return answers[0].data;
}

typedef enum { FLIP_A_BIT, TRUNCATE, ZERO_A_RUN, SWAP_TWO_RUNS, DAMAGE_KINDS } Damage;

static void damage(char *bytes, int32_t *size, Damage kind, Rng *rng) {
    enum { LONGEST_RUN = 512 };
    char held[LONGEST_RUN];
    const int32_t length = 1 << rng_below(rng, 10);
    char *here = bytes + rng_below(rng, *size - length + 1);
    char *there = bytes + rng_below(rng, *size - length + 1);
    if (kind == FLIP_A_BIT) {
        bytes[rng_below(rng, *size)] ^= 1 << rng_below(rng, 8);
    } else if (kind == TRUNCATE) {
        *size = rng_below(rng, *size);
    } else if (kind == ZERO_A_RUN) {
        memset(here, 0, length);
    } else {
        memcpy(held, here, length);
        memmove(here, there, length);
        memcpy(there, held, length);
    }
}

/* Every game is the one that all_answers() asks about, so each entry of the index counts. */
static void write_one_game_three_times(void) {
    static LogicaGame game;
    Text text = {0};
    Rng rng = {1};
    random_game(&game, RULE_STANDARD, &rng, 0);
    for (int i = 0; i < 3; i++) {
        text_printf(&text, "[Date \"200%d\"]\n[Black \"Ana %d\"]\n", i, i);
        for (int ply = 0; ply < game.count; ply++) {
            text_printf(&text, "%s ", ply_text(&game.plies[ply]).text);
        }
        text_add(&text, "\n\n");
    }
    run("mkdir base; ln -s nowhere base/link");
    write_file("base/games.pgn", text.data);
}

TEST_LOOP(no_damage_before_or_after_opening_changes_an_answer, DAMAGE_KINDS) {
    enum { TRIES = 60, ROOM = 8192 };
    static char intact[ROOM];
    static char bytes[ROOM];
    GameLabel games[3];
    Rng rng = {_i};
    write_one_game_three_times();
    Archive *archive = open_base();
    ck_assert_int_eq(archive_search(archive, &(GameSearch){0}, games, 3), 3);
    const char *expected = all_answers(archive, games, 3, 0);
    const char *path = trim(run("ls .cache/tabuleiro/base-*").out);
    const int32_t intact_size = (int32_t)read(open_index(), intact, ROOM);
    ck_assert_int_lt(intact_size, ROOM);
    for (int32_t i = 0; i < TRIES; i++) {
        int32_t size = intact_size;
        memcpy(bytes, intact, ROOM);
        damage(bytes, &size, _i, &rng);
        archive_close(archive);
        archive = i % 2 == 0 ? open_base() : NULL;
        const int fd = open(path, O_WRONLY | O_TRUNC);
        ck_assert(write_all(fd, bytes, size) && close(fd) == 0);
        archive = archive != NULL ? archive : open_base();
        ck_assert_msg(strcmp(all_answers(archive, games, 3, i), expected) == 0, "try %d", i);
    }
}

static bool count_and_index(const Archive *archive, void *context, Error *error) {
    (*(int *)context)++;
    return archive_index(archive, (IndexProgress){0}, error);
}

static int32_t games_at_start(const Archive *archive) {
    PositionStats explored;
    archive_explore(archive, POSITION_START, RULE_STANDARD, &(GameFilter){0}, &explored);
    return explored.games;
}

/* With four games, a column is four entries and a checksum. */
enum { COLUMN_SIZE = 5 * sizeof(uint64_t), START_COLUMN = 60 * COLUMN_SIZE };

static void zero_start_column(void) {
    ck_assert(pwrite(open_index(), (char[COLUMN_SIZE]){0}, COLUMN_SIZE, START_COLUMN) > 0);
}

TEST(only_what_is_read_is_checked_and_an_intact_part_in_the_wrong_place_is_damage) {
    char column[COLUMN_SIZE];
    int times = 0;
    write_base();
    Archive *archive = open_base();
    archive_set_reindexer(archive, count_and_index, &times);
    const int fd = open_index();
    ck_assert(pread(fd, column, COLUMN_SIZE, START_COLUMN - COLUMN_SIZE) > 0);
    ck_assert(pwrite(fd, column, COLUMN_SIZE, 0) > 0);
    ck_assert(games_at_start(archive) == 4 && times == 0);
    ck_assert(pwrite(fd, column, COLUMN_SIZE, START_COLUMN) > 0);
    ck_assert(games_at_start(archive) == 4 && times == 1);
    archive = archive_open("base", NULL);
    archive_set_reindexer(archive, count_and_index, &times);
    ck_assert(games_at_start(archive) == 4 && times == 1);
}

TEST(exploring_does_not_index_again_at_every_step) {
    int times = 0;
    write_base();
    Archive *archive = open_base();
    archive_set_reindexer(archive, count_and_index, &times);
    zero_start_column();
    run("rm -r base");
    ck_assert(games_at_start(archive) == 0 && games_at_start(archive) == 0 && times == 1);
}

TEST(a_game_that_was_listed_is_never_taken_for_another_after_the_files_change) {
    GameLabel found;
    Record *record = record_create();
    write_base();
    const Archive *archive = open_base();
    archive_search(archive, &(GameSearch){.filter.player = "Bia"}, &found, 1);
    write_file("base/0.pgn", GAME("Caio", "1999", "1-0", "f5 f4"));
    ck_assert(ftruncate(open_index(), 0) == 0);
    ck_assert(!archive_read_game(archive, found.number, record));
    ck_assert_int_eq(archive_search(archive, &(GameSearch){0}, &found, 0), 5);
    archive_search(archive, &(GameSearch){.filter.player = "Bia"}, &found, 1);
    ck_assert(archive_read_game(archive, found.number, record));
    ck_assert_str_eq(record_tag(record, TAG_BLACK), "Bia");
}

TEST(explore_rebuilds_a_damaged_index_or_says_why_it_cannot) {
    write_base();
    explore("f5");
    zero_start_column();
    const char *start = "---------------------------OX------XO--------------------------- X";
    Run result = explore(start);
    ck_assert(result.status == 0 && result.err[0] == '\0');
    ck_assert_str_eq(result.out, "1 f5 4 1 1 1\n");
    zero_start_column();
    /* The program opens the pipe after the base, so the base is removed while it is open. */
    result = run("mkfifo pipe; { rm -r base; echo '%s'; } >pipe & "
                 "logica-chinesa --base base --explore pipe",
                 start);
    ck_assert(result.status == 1 && result.out[0] == '\0');
    ASSERT_HAS(result.err, "base: No such file");
}

TEST(the_study_board_rebuilds_an_index_that_is_damaged_while_it_is_open) {
    write_base();
    Terminal *terminal = start("logica-chinesa --study --base=base");
    EXPECT(terminal, "Played here");
    ck_assert(ftruncate(open_index(), 0) == 0);
    TYPE(terminal, ":f5\r", "Move 1 of");
    EXPECT(terminal, "Played here");
    ck_assert(ftruncate(open_index(), 0) == 0);
    TYPE(terminal, "/", "Games found: 4.");
    ck_assert(ftruncate(open_index(), 0) == 0);
    TYPE(terminal, ":7\r", "Move 1 of 6");
    ck_assert(ftruncate(open_index(), 0) == 0);
    run("rm -r base");
    TYPE(terminal, "\033[C", "Not using the base: No such file");
    ASSERT_NOT_SHOWN(terminal, "Played here");
}

TEST(a_base_that_is_indexed_in_portuguese_keeps_its_years) {
    run("mkdir base");
    write_file("base/a.pgn", GAME("Bia", "2010.03.09", "0-1", "f5 d6"));
    i18n_select(word_index(language_choices, "pt_BR"));
    ck_assert_str_eq(years_found(open_base(), (GameSearch){0}), "2010");
}
