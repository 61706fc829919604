/* tools/layers.sh, which `make check` also runs on the real tree, must be able to fail. */
#include "support/support.h"

#define LAYERS "sh \"$SOURCE/tools/layers.sh\" . "

static void make_tree(void) {
    run("mkdir -p src/app src/base src/referee src/logica/view src/logica/rules src/plusminus "
        "include/menu; "
        "cp \"$SOURCE/src/games.def\" src");
    write_file("src/logica/fine.c", "#include \"beside.h\"\n#include <sys/stat.h>\n");
    write_file("src/logica/view/fine.c",
               "#include \"app/app.h\"\n#include \"logica/game/game_type.h\"\n");
}

TEST(an_include_across_the_layers_is_refused) {
    static const char *const cases[][3] = {
        {"src/app/a.c", "\"logica/game/game_type.h\"", "belongs to a game"},
        {"include/menu/a.h", "<plusminus/rules/game.h>", "belongs to a game"},
        {"src/plusminus/a.c", "\"logica/view/words.h\"", "belongs to a game"},
        {"src/base/a.c", "\"term/say.h\"", "later layer"},
        {"src/logica/rules/a.c", "\"term/canvas.h\"", "part of the interface"},
        {"src/logica/rules/a.c", "\"logica/view/match.h\"", "part of the interface"},
        {"src/logica/view/a.c", "\"cli/usage.h\"", "later layer"},
        {"src/logica/a.c", "\"study/state.h\"", "private folder"},
        {"src/logica/view/a.c", "\"../table/link.h\"", "private folder"},
        {"src/referee/a.c", "\"app/app.h\"", "later layer"},
        {"src/app/a.c", "<sqlite3.h>", "referee alone"},
        {"src/app/a.c", "<curses.h>", "term alone"}};
    make_tree();
    ck_assert_int_eq(run(LAYERS).status, 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Run result = run("echo '#include %s' >%s; " LAYERS, cases[i][1], cases[i][0]);
        ck_assert_int_eq(result.status, 1);
        ASSERT_HAS(result.err, cases[i][0]);
        ASSERT_HAS(result.err, cases[i][2]);
        unlink(cases[i][0]);
    }
}

TEST(folders_that_include_each_other_are_refused) {
    make_tree();
    run("mkdir -p include/logica/screens");
    write_file("src/logica/view/a.c", "#include \"logica/screens/study.h\"\n");
    ck_assert_int_eq(run(LAYERS).status, 0);
    write_file("include/logica/screens/study.h", "#include \"logica/view/match.h\"\n");
    const Run result = run(LAYERS);
    ck_assert_int_ne(result.status, 0);
    ASSERT_HAS(result.err, "logica/screens");
}
