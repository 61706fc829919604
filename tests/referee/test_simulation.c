/* Many members play through the real referee and the real client, while any process is killed or
 * frozen and the disk fills. `make simulate` runs it for longer. A seed fixes what is done to whom,
 * but not the timing. */
#include "support/club.h"

#include "club/directory.h"
#include "club/table_client.h"
#include "game/store.h"
#include "logica/game/game_type.h"
#include "logica/rules/notation.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>

enum { MEMBERS = 10, QUICK_SECONDS = 9, ALLOWANCE = 100, IDLE_TIMEOUT = 400 };

static const GameType *const types[] = {&logica_type, NULL};

typedef struct {
    Club *club;
    Store store;
    Rng rng;
    bool is_finishing; /* the bot only resigns its unfinished games */
    int log;
    TableClient *table;
    Session session;
    SaveSlot slot;
} Bot;

static bool one_in(Bot *bot, int chances) {
    return rng_below(&bot->rng, chances) == 0;
}

/* Logs a state that the referee has acknowledged, as GAME MEMBER OUTCOME MOVE... */
static void log_state(const Bot *bot) {
    const Session *session = &bot->session;
    Text line = {0};
    Result result = {.outcome = OUTCOME_POINTS};
    if (session_finished(session)) {
        logica_type.table->result(session->state, session->table.side, &result);
    }
    text_printf(&line, "%lld\t%lld\t%d\tmoves", (long long)session->table.id,
                (long long)bot->club->member, (int)result.outcome);
    for (int i = 0; i < session->cursor; i++) {
        text_printf(&line, " %s", session->moves[i].text);
    }
    text_char(&line, '\n');
    write_all(bot->log, line.data, line.length);
    text_free(&line);
}

static void make_move(Bot *bot) {
    const Board board = session_logica(&bot->session)->now.board;
    Move moves[MAX_MOVES];
    const Move move = moves[rng_below(&bot->rng, board_moves(board, RULE_STANDARD, moves))];
    if (bot->slot.id[0] == '\0' && !slot_write(&bot->slot, &bot->session, NULL)) {
        _exit(EXIT_FAILURE);
    }
    table_move(bot->table, bot->session.cursor, square_text(move.square).text);
}

static void act(Bot *bot) {
    TableClient *table = bot->table;
    const TableGame *game = &bot->session.table;
    if (bot->is_finishing || (game->started && one_in(bot, 150))) {
        table_resign(table);
    } else if (table->state.request != REQUEST_NONE && table->state.requester != game->side) {
        table_answer(table, bot->session.cursor, one_in(bot, 2));
    } else if (table->absence.running && allowance_left(game, side_other(game->side)) == 0) {
        table_send_command(table, "claim");
    } else if (table_is_running(table) && session_to_move(&bot->session) == game->side) {
        if (game->started && one_in(bot, 40)) {
            table_ask(table, one_in(bot, 2) ? REQUEST_DRAW : REQUEST_ADJOURN);
        } else {
            make_move(bot);
        }
    }
}

static void play_until_done(Bot *bot) {
    TableClient *table = bot->table;
    const TableGame *game = &bot->session.table;
    for (Millis last_state = clock_now();
         clock_now() < last_state + IDLE_TIMEOUT + 2000 * bot->is_finishing;) {
        if ((table_update(table, &bot->session) & TABLE_NEW_STATE) != 0) {
            last_state = clock_now();
        }
        if (table->connected && game->started) {
            log_state(bot);
            if (bot->slot.id[0] == '\0') {
                _exit(EXIT_FAILURE); /* a game has started, and this member has no way back to it */
            }
        }
        const bool is_alone = table->connected && table_has_no_game(table, &bot->session);
        if (is_alone || (table->disconnect_reason != REFUSAL_NONE && !game->started)) {
            slot_delete(&bot->slot, NULL);
            slot_release(&bot->slot);
            bot->slot = slot_new(&bot->store);
        }
        if (table->connected && session_finished(&bot->session)) {
            bot->session.table.unseen = false;
            slot_write(&bot->slot, &bot->session, NULL);
            return;
        }
        if (table->disconnect_reason != REFUSAL_NONE || (!bot->is_finishing && one_in(bot, 200))) {
            return;
        }
        if (table->connected && !table->awaiting_reply && !table->is_stalled && !is_alone) {
            act(bot);
        }
        poll(&(struct pollfd){table->connection.fd, POLLIN, 0}, 1, 50);
    }
}

static bool join_or_open(Bot *bot) {
    TableDirectory *directory = directory_open(bot->club, types);
    Listing free_table = {0};
    for (size_t i = 0; i < directory->count; i++) {
        free_table =
            directory->listings[i].access == ACCESS_FREE ? directory->listings[i] : free_table;
    }
    directory_close(directory);
    if (free_table.type != NULL) {
        return table_enter(bot->table, &free_table.referee, free_table.name, true, &bot->session,
                           NULL);
    }
    TableSettings settings = {.side = one_in(bot, 2), .allowance = ALLOWANCE, .rated = true};
    LogicaSetup setup = logica_defaults;
    setup.clock = (TimeControl){{5, 5}, 0};
    snprintf(settings.name, sizeof settings.name, "t%d", (int)bot->club->member);
    session_start(&bot->session, &logica_type, &setup, "", NULL);
    return table_open(bot->table, &settings, "", &bot->session, NULL);
}

static _Noreturn void run_bot(int member, uint64_t seed, bool is_finishing) {
    Bot bot = {.club = club_create(STATE),
               .store = {.types = types},
               .rng = {seed},
               .is_finishing = is_finishing,
               .log = open("acknowledged", O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, S_IRWXU)};
    const pid_t test = getppid();
    bot.club->member = member;
    path_format(&bot.store.folder, "member%d", member);
    while (getppid() == test) {
        SaveEntry *saves;
        const size_t count = store_list(&bot.store, SAVE_DIR_UNFINISHED, &saves);
        if (is_finishing && count == 0) {
            _exit(EXIT_SUCCESS);
        }
        bot.table = table_client_create(bot.club, types);
        bot.slot = slot_new(&bot.store);
        if (count > 0 && (is_finishing || count > 8 || one_in(&bot, 2))) {
            string_copy(bot.slot.id, SAVE_ID_SIZE, saves[rng_below(&bot.rng, (int)count)].id);
            store_read(&bot.store, SAVE_DIR_UNFINISHED, bot.slot.id, &bot.session, NULL);
            table_return(bot.table, &bot.session);
            bot.is_finishing = is_finishing || count > 8;
            play_until_done(&bot);
            bot.is_finishing = is_finishing;
        } else if (join_or_open(&bot)) {
            play_until_done(&bot);
        }
        slot_release(&bot.slot);
        session_free(&bot.session);
        table_client_destroy(bot.table);
        free(saves);
    }
    _exit(EXIT_FAILURE);
}

static pid_t start_member(int member, Rng *rng, bool is_finishing) {
    const uint64_t seed = rng_next(rng);
    const pid_t pid = fork();
    if (pid == 0) {
        run_bot(member, seed, is_finishing);
    }
    return pid;
}

static void end_member(pid_t pid) {
    int status;
    kill(pid, SIGKILL);
    waitpid(pid, &status, 0);
    ck_assert_msg(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL, "a member crashed");
}

static void signal_referee(int signal_number) {
    const pid_t referee = referee_pid();
    if (referee > 0) {
        kill(referee, signal_number);
    }
}

/* The first member stays suspended for long enough to be counted as away. */
static void inject_faults(Rng *rng, int seconds, pid_t members[MEMBERS]) {
    const Millis end = clock_now() + (Millis)seconds * SECOND;
    for (int step = 0; clock_now() < end; step++) {
        const int victim = 1 + rng_below(rng, MEMBERS - 1);
        const int fault = rng_below(rng, 12);
        if (step % 50 == 3 || step % 50 == 45) {
            kill(members[0], step % 50 == 3 ? SIGSTOP : SIGCONT);
        }
        if (fault == 0) {
            signal_referee(SIGKILL);
        } else if (fault == 1) {
            signal_referee(SIGSTOP);
        } else if (fault == 2) {
            fill_disk(referee_pid(), true);
        } else if (fault < 6) {
            kill(members[victim], SIGSTOP);
        } else if (fault < 9) {
            end_member(members[victim]);
            members[victim] = start_member(victim + 1, rng, false);
        }
        clock_sleep(50 + rng_below(rng, 250));
        signal_referee(SIGCONT);
        fill_disk(referee_pid(), false);
        kill(members[victim], SIGCONT);
    }
}

#define EXPECT_NONE(query) ck_assert_str_eq(sql(query), "")

/* Loads the log into the table `told`, now that the referee has exited, and compares the two. */
static void check_invariants(void) {
    Text rows = {0};
    char *rest = run("sort -u acknowledged").out;
    text_add(&rows,
             "BEGIN; CREATE TABLE told (game INTEGER, member INTEGER, outcome INTEGER, moves);");
    for (char *line; (line = next_field(&rest, '\n')) != NULL && line[0] != '\0';) {
        const char *game = next_field(&line, '\t');
        const char *member = next_field(&line, '\t');
        const char *outcome = next_field(&line, '\t');
        text_printf(&rows, "INSERT INTO told VALUES (%s, %s, %s, '%s');", game, member, outcome,
                    line);
    }
    text_add(&rows,
             "CREATE INDEX told_games ON told (game, member); CREATE VIEW seats AS SELECT id, "
             "printf('%012x-1', id) AS name, black_member AS member, 0 AS side FROM games "
             "WHERE started UNION ALL SELECT id, printf('%012x-1', id), white_member, 1 FROM "
             "games WHERE started; COMMIT");
    sql(rows.data);
    /* Every acknowledged move is stored, and no move follows an acknowledged result. */
    EXPECT_NONE("SELECT told.* FROM told LEFT JOIN games ON id = game WHERE save IS NULL OR NOT "
                "instr(save, moves || iif(outcome < 3, char(10), '')) LIMIT 3");
    /* Each game has one result, which both players were told, and which is in their scores. */
    EXPECT_NONE("SELECT * FROM seats WHERE (SELECT count(*) FROM results WHERE game = name) != 1");
    EXPECT_NONE(
        "SELECT seats.* FROM seats JOIN results ON results.game = seats.name WHERE NOT "
        "EXISTS (SELECT 1 FROM told JOIN scores ON scores.member = told.member AND "
        "scores.name = seats.name || '-' || side WHERE told.game = seats.id AND "
        "told.member = seats.member AND told.outcome = CASE scores.outcome WHEN 'win' THEN 0 "
        "WHEN 'loss' THEN 1 ELSE 2 END AND (results.outcome = scores.outcome) = (side = 0 OR "
        "scores.outcome = 'draw'))");
    /* The ladder counts exactly the rated games. */
    EXPECT_NONE("SELECT * FROM ratings WHERE (won, lost, drawn) != (SELECT sum(outcome = iif(black "
                "= member, 'win', 'loss')), sum(outcome = iif(black = member, 'loss', 'win')), "
                "sum(outcome = 'draw') FROM results WHERE results.ladder IS NOT NULL AND member IN "
                "(black, white))");
    ck_assert_str_eq(sql("SELECT count(ladder) > 0 FROM results; PRAGMA integrity_check"),
                     "1\nok\n");
}

TEST(every_acknowledged_move_is_kept_and_each_game_has_one_result) {
    int32_t seconds = QUICK_SECONDS;
    int32_t seed = 1;
    const bool is_manual_run = parse_int32(getenv("SIMULATE_SECONDS"), 1, INT32_MAX, &seconds);
    parse_int32(getenv("SIMULATE_SEED"), 0, INT32_MAX, &seed);
    Rng rng = {seed};
    pid_t members[MEMBERS];
    for (int i = 0; i < MEMBERS; i++) {
        ck_assert_int_eq(run("printf 'new here\\nMember %d\\n' | " KIOSK, i).status, 0);
    }
    for (int i = 0; i < MEMBERS; i++) {
        members[i] = start_member(i + 1, &rng, false);
    }
    inject_faults(&rng, seconds, members);
    for (int i = 0; i < MEMBERS; i++) {
        end_member(members[i]);
    }
    for (int i = 0; i < MEMBERS; i++) {
        start_member(i + 1, &rng, true);
    }
    for (int status; wait(&status) > 0;) {
        ck_assert_int_eq(status, 0);
    }
    await_no_referee();
    check_invariants();
    if (is_manual_run) {
        printf("games|rated|states told: %s",
               sql("SELECT count(*), count(ladder), (SELECT count(*) FROM told) FROM results"));
        fflush(stdout);
    }
}
