/* The lists of finished games and of stored studies. */
#include "support/support.h"

#define STUDIES ".local/state/tabuleiro/studies"

TEST(no_list_stops_short) {
    run("mkdir -p " STUDIES " " STUDIES "/../games " STUDIES "/../finished; "
        "copy() { tee $(seq -f " STUDIES "/../$2 501) <data/stored/$1 >/dev/null; }; "
        "copy 1.study studies/%%g.pgn; copy 1-logica.save games/%%g.save; "
        "copy 1-finished.save finished/%%g.save");
    Terminal *terminal = start("tabuleiro");
    click_on(terminal, "Unfinished");
    EXPECT(terminal, "1/501");
    terminal_send(terminal, "q");
    click_on(terminal, "Study");
    TYPE(terminal, ":your studies\r", "Your studies");
    EXPECT(terminal, "1/501");
    TYPE(terminal, "q:your finished games\r", "Your finished games");
    EXPECT(terminal, "1/501");
}

#define FINISHED ".local/state/tabuleiro/finished"

/* Each sed script spoils a save. */
static const struct {
    const char *script;
    const char *reason;
} spoilt_saves[] = {{"s/^moves /moves zz /", "zz"}, {"1s/ 1/ 99/", "newer"}};

TEST_LOOP(a_finished_game_that_cannot_be_read_is_listed_and_says_why, COUNT_OF(spoilt_saves)) {
    run("mkdir -p " FINISHED "; sed '%s' data/stored/1-finished.save >" FINISHED "/bad.save",
        spoilt_saves[_i].script);
    Terminal *terminal = start("tabuleiro");
    TYPE(terminal, ":study\r:your finished games\r", "bad: cannot be read");
    TYPE(terminal, ":cannot be read\r", "bad.save");
    EXPECT(terminal, spoilt_saves[_i].reason);
    run("cp data/stored/1-finished.save " FINISHED "/good.save");
    TYPE(terminal, "qq:your finished games\r", "bad: cannot be read");
    TYPE(terminal, ":level 3\r", "Move ");
}
