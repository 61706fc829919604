/* Compares a build for another processor with the native one. run.sh puts the emulated programs on
 * PATH, and the native ones in $NATIVE. */
#include "support/support.h"

TEST(every_mode_prints_what_the_native_build_does) {
    static const char *const commands[] = {
        "head -n 8 data/directional-endgames.obf | logica-chinesa -1 --solve - | cut -d' ' -f1-4",
        "logica-chinesa --solve data/directional-endgames.obf | cut -d' ' -f1-4",
        "echo f5d6c3 | logica-chinesa --analyse - --lines=3 --nodes=30000",
        "printf 'hint\\nhint\\n' | logica-chinesa -1 --black=human --white=human -s1",
        "logica-chinesa --black=machine --white=machine --level=6 -s1",
        "logica-chinesa -0 --practice=10 -s1 </dev/null | grep '^[1-8] '",
        "logica-chinesa -1 --black=machine --white=machine --level=2 -s1",
        "logica-chinesa --threads=2 --solve data/forms/diagram.txt | cut -d' ' -f3",
        "cat data/records/* | logica-chinesa --replay - --export ggf 2>&1",
        "logica-chinesa --replay data/more-forms/tags-quest-resign.json --export pgn",
        "mais-ou-menos --daily=2026-12-25 --solve",
        "for grade in 1 2 3 4 5; do mais-ou-menos --grade=$grade -s7; done",
        "mais-ou-menos -t9 -m49 -a --solvable -s4294967295"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const Run native = run("PATH=$NATIVE:$PATH; %s", commands[i]);
        const Run emulated = run("%s", commands[i]);
        ck_assert_msg(native.out[0] != '\0' && native.err[0] == '\0', "%s: %s", commands[i],
                      native.err);
        ck_assert_str_eq(emulated.err, "");
        ck_assert_str_eq(emulated.out, native.out);
    }
}

TEST(a_game_on_the_full_screen_is_resized_saved_and_scored) {
    Terminal *terminal = start("mais-ou-menos -s1");
    TYPE(terminal, "xc", "Round: 3");
    terminal_resize(terminal, 12, 4);
    EXPECT(terminal, "small");
    terminal_resize(terminal, 80, 24);
    EXPECT(terminal, "Round: 3");
    terminal_send(terminal, "qy");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    terminal = start("tabuleiro");
    TYPE(terminal, "\rwe", "Final score: -3");
    ck_assert(terminal_await_idle(terminal)); /* the frame is sent before the score is written */
    ASSERT_HAS(run("\"$NATIVE\"/tabuleiro --scores").out, "best -3/208");
}

TEST(the_machine_answers_and_a_table_seats_a_native_guest) {
    Terminal *terminal = start("logica-chinesa -0 --black=human --white=machine --level=8");
    TYPE(terminal, " ", "White plays");
    write_file("host", "exec \"$NATIVE\"/logica-chinesa --host=club");
    Terminal *host = start("sh host");
    Terminal *guest = start("logica-chinesa --join=club");
    EXPECT(host, "is here");
    TYPE(host, " ", "Black plays d3");
    EXPECT(guest, "Black plays d3");
}
