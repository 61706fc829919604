/* The progress file of +-, and the tries and stars that are read from it. */
#include "plusminus/histories.h"

#include <sys/wait.h>

static const Store store = {.folder = {STATE}};

TEST(the_stored_sample_opens_whole) {
    run("mkdir -p " STATE "; cp data/stored/1.progress " STATE "/progress");
    const History history = stored_history(false);
    const BoardRecord day = history_record(&history, (BoardId){BOARD_DAILY, 20261225});
    ck_assert(day.tries == 3 && day.best.try_number == 3 && day.best.helped);
    Text words = {0};
    daily_describe_day(&history, 20261225, 0, &words);
    ASSERT_LACKS(words.data, "Not on its own day.");
    ck_assert(history_stars(&history, 1) == 3 && history_stars(&history, 2) == 2 &&
              history_stars(&history, 3) == 1 && history_stars(&history, 4) == 0);
    ck_assert(history_next_puzzle(&history) == 3 && history_next_range(&history) == 10);
    ck_assert(daily_streak(&history, (ZonedDate){.date = 20261225}) == 2 &&
              daily_streak(&history, (ZonedDate){.date = 20261226}) == 2 &&
              daily_streak(&history, (ZonedDate){.date = 20261227}) == 0);
}

static History history_of(const char *progress, const char *scores, const char *player) {
    run("mkdir -p " STATE "; printf 'tabuleiro-progress 1\n%s' >" STATE "/progress", progress);
    run("printf 'tabuleiro-scores 1\n%s' >" STATE "/scores", scores);
    return stored_history(player[0] != '\0');
}

#define THAT_DAY ((BoardId){BOARD_DAILY, 20261220})
#define LINE(date, rest) date "\t--daily=2026-12-20\t" rest "\n"
#define SCORE(player, id)                                                                          \
    "2026-12-20\tmais-ou-menos\t--daily\tpoints\t9\t9\t20261220\tclean\t" player "\t" id "\n"

TEST(a_board_played_late_is_no_part_of_a_streak_and_the_earliest_best_stands) {
    const History history = history_of(
        LINE("2026-12-21", "a\t9\t9\tclean") LINE("2026-12-21", "b\t9\t9\tclean"), "", "");
    ck_assert_int_eq(daily_streak(&history, (ZonedDate){.date = 20261221}), 0);
    ck_assert_int_eq(history_record(&history, THAT_DAY).best.try_number, 1);
}

TEST(a_score_ends_a_try_that_the_file_only_saw_begin) {
    const History history =
        history_of(LINE("2026-12-20", "a\t1\t9\tclean") LINE("2026-12-20", "b\t1\t9\tbegan"),
                   SCORE("", "b"), "");
    const BoardRecord record = history_record(&history, THAT_DAY);
    ck_assert(record.tries == 2 && record.best.try_number == 2 && try_cleared(record.best));
}

TEST(a_visitors_old_score_counts_as_a_try) {
    const History history = history_of("", SCORE("Ana", ""), "Ana");
    ck_assert_int_eq(history_record(&history, THAT_DAY).tries, 1);
}

TEST(many_logins_at_once_lose_no_line) {
    enum { LOGINS = 6 };
    for (int login = 0; login < LOGINS; login++) {
        if (fork() == 0) {
            for (int puzzle = 1 + login; puzzle <= 60; puzzle += LOGINS) {
                progress_add(&store,
                             &(ProgressLine){
                                 20261225, {BOARD_PUZZLE, puzzle}, "", 9, 9, PROGRESS_ENDED_CLEAN},
                             NULL);
            }
            _exit(0);
        }
    }
    while (wait(NULL) > 0) {
    }
    const History history = stored_history(false);
    ck_assert_int_eq(history_total_stars(&history), 180);
}

TEST(a_line_that_was_cut_short_is_named_and_the_rest_count) {
    run("mkdir -p " STATE);
    write_file(STATE "/progress",
               "tabuleiro-progress 1\r\n2026-12-20\t--puzzle=2\ta\t9\t9\tclean \r\n"
               "2026-12-20\t--puzzle=3\tb\t9\t9\tcle");
    Terminal *terminal = start(PUZZLE);
    TYPE(terminal, CLEARS_PUZZLE, "Board cleared!");
    ck_assert(terminal_await_idle(terminal));
    const char *out = run("echo mais ou menos | tabuleiro").out;
    ASSERT_HAS(out, "progress:3: a damaged line was passed over");
    ASSERT_HAS(out, "6 of 180 stars. Next: puzzle 3.");
}

TEST(a_line_must_name_a_board_and_a_possible_score) {
    static const char *const bad[] = {"--puzzle=61\ta\t9\t9", "--daily\ta\t9\t9",
                                      "--size=3\ta\t9\t9", "--puzzle=1\ta\t10\t9",
                                      "--puzzle=1\ta\t0\t0"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        Text text = {0};
        text_printf(&text, "2026-12-20\t%s\tclean", bad[i]);
        ck_assert_msg(!progress_line_parse(text.data, &(ProgressLine){0}), "%s", bad[i]);
    }
}

TEST(a_newer_file_is_left_alone_and_the_stars_wait_for_the_disk) {
    run("mkdir -p " STATE);
    write_file(STATE "/progress", "tabuleiro-progress 2\n");
    Terminal *terminal = start("tabuleiro");
    TYPE(terminal, ":mais ou menos\r:puzzle 1\r" CLEARS_PUZZLE, "Board cleared!");
    EXPECT(terminal, "Not saving your progress: written by a newer Tabuleiro");
    TYPE(terminal, "q", "0 of 180");
    ck_assert_str_eq(read_file(STATE "/progress"), "tabuleiro-progress 2\n");
    run("rm " STATE "/progress");
    TYPE(terminal, "q", "★ 3/180");
}

TEST(the_stored_sample_with_zones_opens_whole) {
    run("mkdir -p " STATE "; cp data/stored/1-zoned.progress " STATE "/progress");
    const History history = stored_history(false);
    ck_assert_int_eq(daily_streak(&history, (ZonedDate){.date = 20261224}), 2);
    ck_assert_int_eq(history_record(&history, (BoardId){BOARD_DAILY, 20261224}).tries, 1);
    ck_assert_int_eq(history_record(&history, (BoardId){BOARD_PUZZLE, 2}).help_date, 20261224);
}

TEST_LOOP(a_damaged_file_is_reported_wherever_it_is_first_read, 4) {
    static const char *const commands[] = {"tabuleiro", DAILY, PUZZLE, "mais-ou-menos --sums"};
    run("mkdir -p " STATE "; sed '1s/.*/junk/' data/stored/1.progress >" STATE "/progress");
    EXPECT(start(commands[_i]), "Some progress cannot be read");
}

TEST(a_new_player_with_no_file_is_told_nothing) {
    ASSERT_LACKS(run("echo calendar | tabuleiro").out, "cannot be read");
}

TEST(a_damaged_file_is_reported_only_once) {
    run("mkdir -p " STATE "; sed '1s/.*/junk/' data/stored/1.progress >" STATE "/progress");
    ASSERT_HAS(run("tabuleiro </dev/null").out, "progress: not a progress file");
    const char *out = run("printf 'calendar\\nback\\nmais ou menos\\n' | tabuleiro").out;
    ASSERT_HAS(out, "Next: puzzle 1.");
    ck_assert_int_eq(count_of(out, "Some progress cannot be read"), 1);
}
