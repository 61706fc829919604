/* The lists of finished games and of stored studies. */
#include "support/support.h"

#define STUDIES ".local/state/tabuleiro/studies"

static void click_on(Terminal *terminal, const char *text) {
    int x;
    int y;
    EXPECT(terminal, text);
    ck_assert(terminal_await_idle(terminal));
    terminal_find(terminal, text, &x, &y);
    terminal_click(terminal, x + 1, y);
}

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
