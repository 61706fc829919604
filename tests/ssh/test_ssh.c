/* Whole games, the kiosk and the manual's commands, through the real sshd that run.sh sets up. */
#include "users.h"

#include "logica/rules/notation.h"

static void drop(Terminal *terminal) {
    terminal_free(terminal);
}

TEST(a_dropped_or_frozen_connection_loses_nothing) {
    reset_users();
    Terminal *terminal = start("TERM=xterm-ghostty " ONE "mais-ou-menos -s1");
    TYPE(terminal, "\033[F", "Round: 2");
    drop(terminal);
    await_true("ls ~tabuleiro-one/.local/state/tabuleiro/games/*.save");
    Terminal *frozen = start(ONE "tabuleiro --resume");
    TYPE(frozen, "c", "Round: 3");
    kill(frozen->pid, SIGSTOP);
    terminal = start(ONE "tabuleiro --resume");
    TYPE(terminal, "u", "Round: 2");
    TYPE(terminal, "\022we", "Final score: -3 of 208");
    EXPECT(terminal, "no record"); /* shown once the game is scored */
    drop(frozen);
    drop(terminal);
    const Run result = run(ONE "mais-ou-menos --scores; " ONE "mais-ou-menos");
    ASSERT_HAS(result.out, "1 with undo or hints");
    ASSERT_HAS(result.err, "ssh -t");
}

TEST(two_users_play_a_whole_game_and_each_is_killed_in_turn) {
    static LogicaGame game;
    static const char *const users[] = {ONE, TWO};
    char text[128];
    reset_users();
    log_in(HOST, "logica-chinesa --host=club --invite=tabuleiro-two --clock=30 --no-animation");
    ASSERT_HAS(run(ONE "logica-chinesa --join=club").err, "kept for another user");
    log_in(GUEST, "logica-chinesa --join=tabuleiro-one/club --no-animation");
    EXPECT(seats[SIDE_BLACK], "tabuleiro-two is here");
    random_game(&game, RULE_STANDARD, &(Rng){1}, 0);
    for (int ply = 0; ply < game.count; ply++) {
        const Side mover = game.plies[ply].before.side;
        if (ply == 20 || ply == 40) {
            const Party victim = ply == 20 ? GUEST : HOST;
            kill_programs_of(victim);
            EXPECT(seats[other_than(victim)], "is away");
            log_in(victim, "tabuleiro --resume --no-animation");
            EXPECT(seats[other_than(victim)], "is here");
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
        EXPECT(seats[side], " lost, "); /* the head-to-head record, shown once the game is saved */
        ASSERT_HAS(run("%s cat .local/state/tabuleiro/finished/'*'", users[side]).out,
                   side == SIDE_BLACK ? "seat black \n" : "seat white tabuleiro-one\n");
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
    ASSERT_LACKS(run(KIOSK " id").out, "uid=");
    Terminal *host = start(KIOSK " sh");
    TYPE(host, ":new here\rAna\r:tables\r:open a table\r:open it\r", "Waiting for a second player");
    Terminal *guest = start(KIOSK);
    TYPE(guest, ":new here\rRui\r", "code is ");
    char *code = strndup(strstr(terminal_screen(guest), "code is ") + strlen("code is "), 10);
    TYPE(guest, ":tables\r", "Enter sit down");
    terminal_pair(host, guest);
    terminal_send(guest, "\r");
    EXPECT(host, "Rui is here");
    TYPE(host, " ", "Black plays d3");
    EXPECT(guest, "Black plays d3");
    TYPE(guest, ":c3\r", "White plays c3");
    TYPE(host, ":c4\r", "Black plays c4");
    drop(guest);
    EXPECT(host, "Rui is away");
    guest = start(KIOSK);
    TYPE(guest, ":new here\rrui\r", "already called");
    TYPE(guest, "\r:tables\r", "Enter watch");
    drop(guest);
    guest = start(KIOSK);
    terminal_send(guest, ":have a code\r");
    terminal_send(guest, code);
    terminal_pair(host, guest);
    TYPE(guest, "\r\r", "t talk");
    TYPE(guest, ":e3\r", "White plays e3");
    TYPE(guest, ":resign\r", "Your rating: 1338");
    EXPECT(host, "Your rating: 1662");
    drop(guest);
    drop(host);
}

TEST(a_visitor_and_a_unix_user_play_unrated_and_know_each_other_by_login) {
    reset_users();
    log_in(HOST, "logica-chinesa --host=outside --clock=5");
    Terminal *visitor = start(KIOSK);
    TYPE(visitor, ":new here\rBia\r:tables\r", "~tabuleiro-one waits");
    seats[GUEST] = visitor;
    terminal_pair(seats[HOST], visitor);
    terminal_send(visitor, "\r");
    EXPECT(seats[HOST], "tabuleiro-play is here");
    play_move(HOST, "f5");
    play_move(GUEST, "d6");
    TYPE(visitor, ":resign\r", "Against ~tabuleiro-one");
    ASSERT_NOT_SHOWN(visitor, "rating");
    ASSERT_LACKS(seats[HOST]->output.data, "Bia");
    TYPE(visitor, "qn:open it\r", "under Tables");
    const long number =
        strtol(strstr(terminal_screen(visitor), "table club") + strlen("table club"), NULL, 10);
    log_in(HOST, run("printf 'logica-chinesa --join=club%ld'", number).out);
    EXPECT(visitor, "~tabuleiro-one is here");
    ASSERT_LACKS(seats[HOST]->output.data, "Bia");
    ASSERT_LACKS(seats[HOST]->output.data, "bia");
    drop(visitor);
}

TEST(a_wrong_code_is_logged_with_its_address) {
    run("printf 'have a code\\nAAAAAAAAAA\\n' | " KIOSK);
    ASSERT_HAS(run("cat ~tabuleiro-play/.local/state/tabuleiro/referee.log").out,
               "wrong code from 127.0.0.1\n");
}

TEST(an_open_kiosk_knows_a_member_by_key_and_admits_those_who_have_none) {
    run("ssh-keygen -q -t ed25519 -N '' -f first; ssh-keygen -q -t rsa -N '' -f second");
    const char *out = run("printf 'new here\\nAna\\n' | visit -i first").out;
    ASSERT_HAS(out, "code is ");
    const char *code = strndup(strstr(out, "code is ") + strlen("code is "), 10);
    ASSERT_HAS(run("visit -i first").out, "You are here as Ana");
    ASSERT_HAS(run("visit -i second").out, "I am new here");
    run("printf 'have a code\\n%s\\n' | visit -i second", code);
    ASSERT_HAS(run("visit -i second").out, "You are here as Ana");
    ASSERT_HAS(run("printf 'have a code\\n%s\\n' | visit -o PubkeyAuthentication=no", code).out,
               "You are here as Ana");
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
    run(KIOSK " -M -S $PWD/shared -f -N");
    Terminal *first = start(KIOSK " -S shared");
    ASSERT_HAS(run(KIOSK " -S shared -v -o ProxyCommand=false").err, "Session open refused");
    run(KIOSK " -S shared -O exit");
    drop(first);
}
