/* Through a real sshd, which run.sh sets up. `login USER COMMAND...` logs in. */
#include "support/support.h"

#include "logica/rules/notation.h"

#define ONE "login tabuleiro-one "
#define TWO "login tabuleiro-two "

static void drop(Terminal *terminal) {
    terminal_free(terminal);
}

TEST(a_dropped_or_frozen_connection_loses_nothing) {
    Terminal *terminal = start("TERM=xterm-ghostty " ONE "mais-ou-menos -s1");
    TYPE(terminal, "\033[F", "Round: 2");
    drop(terminal);
    Terminal *frozen = start(ONE "tabuleiro --resume");
    TYPE(frozen, "c", "Round: 3");
    kill(frozen->pid, SIGSTOP);
    terminal = start(ONE "tabuleiro --resume");
    TYPE(terminal, "u", "Round: 2");
    TYPE(terminal, "\022we", "Final score: -3 of 208");
    drop(frozen);
    drop(terminal);
    const Run result = run(ONE "mais-ou-menos --scores; " ONE "mais-ou-menos");
    ASSERT_HAS(result.out, "1 with undo or hints");
    ASSERT_HAS(result.err, "ssh -t");
}

TEST(two_users_play_a_whole_game_and_each_is_killed_in_turn) {
    static Logica game;
    static const char *const users[] = {ONE, TWO};
    char text[128];
    Terminal *seats[2] = {
        start(ONE "logica-chinesa --no-animation --host=club --invite=tabuleiro-two --clock=30")};
    ASSERT_HAS(run(ONE "logica-chinesa --join=club").err, "kept for another user");
    seats[SIDE_WHITE] = start(TWO "logica-chinesa --no-animation --join=tabuleiro-one/club");
    EXPECT(seats[SIDE_BLACK], "tabuleiro-two is here");
    random_game(&game, RULE_STANDARD, &(Rng){1}, 0);
    for (int ply = 0; ply < game.count; ply++) {
        const Side mover = game.plies[ply].before.side;
        if (ply == 20 || ply == 40) {
            const Side victim = ply == 20 ? SIDE_WHITE : SIDE_BLACK;
            run("%s pkill -KILL -u %s -x 'logica-chinesa|tabuleiro'", users[victim],
                users[victim] + strlen("login "));
            EXPECT(seats[side_other(victim)], "is away");
            drop(seats[victim]);
            snprintf(text, sizeof text, "%s tabuleiro --resume --no-animation", users[victim]);
            seats[victim] = start(text);
            EXPECT(seats[side_other(victim)], "is here");
        }
        terminal_send(seats[mover], keys_to(game.plies[ply].move.square));
        terminal_send(seats[mover], " ");
        snprintf(text, sizeof text, "›%s", ply_text(&game.plies[ply]).text);
        for (Side side = SIDE_BLACK; side <= SIDE_WHITE && ply + 1 < game.count; side++) {
            EXPECT(seats[side], text);
        }
    }
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        EXPECT(seats[side], "wins, with");
        ASSERT_HAS(run("%s cat .local/state/tabuleiro/finished/'*'", users[side]).out,
                   side == SIDE_BLACK ? "seat host club" : "seat guest tabuleiro-one club");
        drop(seats[side]);
    }
}

TEST(two_users_may_use_one_table_name) {
    Terminal *first = start(ONE "logica-chinesa --host=same");
    Terminal *second = start(TWO "logica-chinesa --host=same");
    ASSERT_HAS(run(ONE "logica-chinesa --watch=same").err,
               "tabuleiro-one/same or tabuleiro-two/same");
    drop(first);
    drop(second);
}

TEST(kiosk_visitors_get_no_shell_and_reclaim_a_seat_by_code) {
    ASSERT_LACKS(run("login tabuleiro-play id").out, "uid=");
    Terminal *host = start("login tabuleiro-play sh");
    TYPE(host, "\rAna\rcc\r\r\rclub\r\r", "Waiting for a second player");
    Terminal *guest = start("login tabuleiro-play");
    TYPE(guest, "\rRui\r", "code is ");
    char *code = strndup(strstr(terminal_screen(guest), "code is ") + strlen("code is "), 6);
    TYPE(guest, "cc\r\r\r", "Ana");
    EXPECT(host, "Rui is here");
    TYPE(host, "e ", "Black plays d3");
    drop(guest);
    EXPECT(host, "Rui is away");
    guest = start("login tabuleiro-play");
    TYPE(guest, "\rEva\rcc\r\r\r", "is taken");
    drop(guest);
    guest = start("login tabuleiro-play");
    terminal_send(guest, "c\r");
    terminal_send(guest, code);
    TYPE(guest, "\r\rw ", "White plays c3");
    drop(guest);
    drop(host);
}

TEST(the_manuals_commands_work_as_written) {
    char *rest = run("cd $SOURCE; sed -n 's/\\\\-/-/g; s/-t servidor/-t host/; "
                     "s/^\\( *\\|.Dl \\)ssh -t host \\([^#]*\\).*/\\2/p' "
                     "README man/*.6 man/*/*.6 | sort -u")
                     .out;
    int commands = 0;
    for (const char *line; (line = next_field(&rest, '\n')) != NULL && line[0] != '\0';
         commands++) {
        char command[256];
        snprintf(command, sizeof command, "%s%s", line[0] == '.' ? "login tabuleiro-home " : ONE,
                 line);
        drop(start(command));
    }
    ck_assert_int_ge(commands, 4);
    ASSERT_LACKS(run("grep 'ssh -t host' $SOURCE/README | grep -v .local/bin").out, "ssh");
}

TEST(one_connection_to_the_kiosk_gets_one_game) {
    run("login tabuleiro-play -M -S $PWD/shared -f -N");
    Terminal *first = start("login tabuleiro-play -S shared");
    ASSERT_HAS(run("login tabuleiro-play -S shared -v -o ProxyCommand=false").err,
               "Session open refused");
    run("login tabuleiro-play -S shared -O exit");
    drop(first);
}
