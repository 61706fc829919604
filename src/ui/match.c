#include "match.h"

#include "base/i18n.h"
#include "logica/rules/notation.h"

#include <stdio.h>
#include <string.h>

enum { MACHINES_PACE = 350 };

static const LogicaSetup *setup_of(const Match *match) {
    return &match_state(match)->setup;
}

static void pose_puzzle(Match *match) {
    text_sentence(&match->message, _("%s to move: find the best move."),
                  side_noun(match_game(match)->now.side));
}

void match_open(Match *match, App *app, Play *play) {
    *match = (Match){.app = app, .play = play};
    match->told = max32(match_game(match)->count - 1, 0);
    const bool changed = play->changed;
    match_changed(match);
    play->changed = changed;
    if (play->answer.text[0] != '\0') {
        pose_puzzle(match);
    }
    if (play->table != NULL) {
        match->told_presence[SIDE_BLACK] = match->told_presence[SIDE_WHITE] = SEAT_PRESENT;
        match_hear_table(match);
    }
}

void match_close(Match *match) {
    worker_cancel(&match->worker);
    match->play->changed |=
        match->play->session.spent[match_game(match)->now.side] > 0 || match->clocks.running;
    if (match->play->table == NULL) {
        clocks_update(&match->clocks, &match->play->session, false, clock_now());
    }
    text_free(&match->message);
}

bool match_machine_turn(const Match *match) {
    return !match_over(match) &&
           setup_of(match)->players[match_game(match)->now.side] == PLAYER_MACHINE;
}

bool match_our_turn(const Match *match) {
    const Table *table = match->play->table;
    if (match_over(match) || match_machine_turn(match)) {
        return false;
    }
    return table == NULL || (table->role != ROLE_WATCHER && table_running(table) &&
                             table->side == match_game(match)->now.side && !match->awaiting);
}

void match_tell(Match *match, const char *text) {
    if (match->app->full_screen) {
        text_cut(&match->message, 0);
    }
    match->warning = false;
    if (text[0] != '\0') {
        text_sentence(&match->message, "%s", text);
    }
}

void match_refuse(Match *match, const char *why) {
    match_tell(match, why);
    match->warning = true;
    app_bell(match->app);
}

void match_changed(Match *match) {
    const Logica *game = match_game(match);
    worker_cancel(&match->worker);
    match->hint = HINT_NONE;
    match->play->changed = true;
    match->changes++;
    match->machine_due = setup_machines(setup_of(match)) == 2 && match->app->full_screen
                             ? clock_now() + MACHINES_PACE
                             : 0;
    for (match->told = min32(match->told, game->count); match->told < game->count; match->told++) {
        describe_ply(game, match->told, !match->app->full_screen, &match->message);
        if (game->plies[match->told].move.square == SQUARE_PASS ||
            logica_passed_after(game, match->told)) {
            match->warning = true;
            app_bell(match->app);
        }
    }
    if (match_over(match) && !match->told_end) {
        match_tell(match, "");
        describe_ending(game, &match->message);
    }
    match->told_end = match_over(match);
}

static void think(void *data, const atomic_bool *stop) {
    Thought *thought = data;
    if (thought->is_hint) {
        player_hint(thought->player, thought->board, thought->rule, stop, &thought->answer);
    } else {
        thought->move =
            player_choose(thought->player, thought->board, thought->rule, thought->skill, stop);
    }
}

static void start_thinking(Match *match, bool is_hint) {
    const LogicaSetup *setup = setup_of(match);
    const Logica *game = match_game(match);
    Skill skill = {setup->level, setup->time, (uint32_t)setup->seed};
    if (match->app->kiosk) {
        skill =
            (Skill){skill.time > 0 ? KIOSK_LEVEL : min32(skill.level, KIOSK_LEVEL), 0, skill.seed};
    }
    match->thought = (Thought){.player = &match->app->player,
                               .board = game->now.board,
                               .rule = game->rule,
                               .skill = skill,
                               .is_hint = is_hint};
    worker_start(&match->worker, think, &match->thought);
}

static void show_hint(Match *match, HintLevel level) {
    match->hint = level;
    match_tell(match, "");
    describe_hint(match->thought.board, &match->thought.answer, level == HINT_ALL, &match->message);
}

/* The machine's move goes the same checked way as a player's. */
static void use_thought(Match *match) {
    if (match->thought.is_hint) {
        show_hint(match, match->hint_wanted);
        return;
    }
    session_play(&match->play->session, move_text(match->thought.board, match->thought.move).text,
                 NULL);
    /* Against a person the message stays, so that an instant reply hides nothing. */
    if (setup_machines(setup_of(match)) == 2) {
        match_tell(match, "");
    }
    match_changed(match);
}

void match_update(Match *match, bool visible) {
    Session *session = &match->play->session;
    if (match->play->table != NULL) {
        match_hear_table(match);
        return;
    }
    match->play->changed |= match->clocks.running && !visible;
    if (clocks_update(&match->clocks, session, visible, clock_now())) {
        match_changed(match);
        app_bell(match->app);
    }
    if (worker_collect(&match->worker, false)) {
        use_thought(match);
    } else if (match_machine_turn(match) && !match->worker.busy && visible &&
               clock_now() >= match->machine_due) {
        start_thinking(match, false);
    }
}

void match_settle(Match *match, Millis deadline) {
    while ((match->worker.busy || match->awaiting) && clock_now() < deadline) {
        if (match->awaiting) {
            match_hear_table(match);
        } else if (worker_collect(&match->worker, false)) {
            use_thought(match);
        }
        if ((match->worker.busy || match->awaiting) &&
            input_wait_keyless(deadline, match_fd(match)).kind != EVENT_TICK) {
            return;
        }
    }
}

Millis match_deadline(const Match *match) {
    const Table *table = match->play->table;
    Millis deadline = table != NULL ? table_deadline(table) : NEVER;
    if (match->clocks.running) {
        /* On the screen, when the seconds next change. */
        const Millis left = clocks_left(&match->play->session, match->clocks.side);
        const Millis wait = match->app->full_screen ? (left + 999) % 1000 + 1 : left;
        deadline = left > 0 ? min64(deadline, match->clocks.since + wait) : deadline;
    }
    return match_machine_turn(match) && !match->worker.busy ? min64(deadline, match->machine_due)
                                                            : deadline;
}

int match_fd(const Match *match) {
    return match->play->table != NULL ? table_fd(match->play->table) : -1;
}

static bool check_turn(Match *match) {
    const Table *table = match->play->table;
    if (match_over(match)) {
        match_refuse(match, _("The game is over."));
    } else if (table != NULL && table->role == ROLE_WATCHER) {
        match_refuse(match, _("You are only watching."));
    } else if (!match_our_turn(match)) {
        match_refuse(match, table != NULL && !table_running(table)
                                ? _("The other player is not here.")
                                : _("It is not your turn."));
    }
    return match_our_turn(match);
}

static void judge_puzzle(Match *match) {
    const Play *play = match->play;
    if (play->answer.text[0] != '\0' && play->session.cursor == play->answer_at + 1) {
        const bool right =
            strcmp(play->session.moves[play->answer_at].text, play->answer.text) == 0;
        text_sentence(&match->message, "%s",
                      right ? _("That is the move!")
                            : _("There was a better move: undo to try again."));
    }
}

void match_play(Match *match, const char *move) {
    Session *session = &match->play->session;
    const Logica *game = match_game(match);
    Written written;
    Error error;
    if (match->play->table == NULL) {
        match_update(match, true);
    }
    if (!check_turn(match)) {
        return;
    }
    const bool square = written_scan(move, &written) > 0 && written.square != SQUARE_PASS;
    if (game->strict && square &&
        (board_empty(game->now.board) & ~board_legal(game->now.board) &
         square_bit(written.square)) != 0) {
        move = "--";
    }
    Table *table = match->play->table;
    if (table != NULL ? !table_move(table, session, move, &error)
                      : !session_play(session, move, &error)) {
        match_refuse(match, error.text);
        return;
    }
    match_tell(match, "");
    if (table != NULL) {
        match->awaiting = true;
        return;
    }
    judge_puzzle(match);
    match_changed(match);
}

static void after_seek(Match *match, const char *what) {
    match->told = match_game(match)->count;
    match_tell(match, what);
    match_changed(match);
}

static void ask_undo(Table *table) {
    table_ask(table, REQUEST_UNDO);
}

static void ask_rematch(Table *table) {
    table_ask(table, REQUEST_REMATCH);
}

static void say_yes(Table *table) {
    table_answer(table, true);
}

static void say_no(Table *table) {
    table_answer(table, false);
}

static bool send_to_table(Match *match, void (*send)(Table *)) {
    Table *table = match->play->table;
    if (table != NULL && (table->role == ROLE_WATCHER || table_fd(table) < 0)) {
        match_refuse(match, table->role == ROLE_WATCHER ? _("You are only watching.")
                                                        : _("The other player is not here."));
    } else if (table != NULL) {
        send(table);
        match->awaiting = true;
    }
    return table != NULL;
}

void match_undo(Match *match) {
    if (send_to_table(match, ask_undo)) {
        return;
    }
    if (match_game(match)->ending == ENDING_TIME) {
        match_refuse(match, _("A loss on time cannot be undone."));
    } else if (session_undo(&match->play->session)) {
        after_seek(match, _("Move undone."));
    } else {
        match_refuse(match, _("There is nothing to undo."));
    }
}

void match_redo(Match *match) {
    if (session_redo(&match->play->session)) {
        after_seek(match, _("Move redone."));
    } else {
        match_refuse(match, _("There is nothing to redo."));
    }
}

void match_hint(Match *match) {
    if (match->play->table != NULL) {
        match_refuse(match, _("There are no hints at a table."));
    } else if (match->hint != HINT_NONE) {
        show_hint(match, HINT_ALL);
    } else if (check_turn(match) && match->worker.busy) {
        match->hint_wanted = HINT_ALL;
    } else if (match_our_turn(match)) {
        match->hint_wanted = HINT_BEST;
        match->play->session.marks |= MARK_HINT;
        match->play->changed = true;
        start_thinking(match, true);
    }
}

bool match_can_resign(const Match *match) {
    const Table *table = match->play->table;
    const bool seated = table == NULL || (table->role != ROLE_WATCHER && table_fd(table) >= 0 &&
                                          table->presence[side_other(table->side)] != SEAT_FREE);
    return seated && !match_over(match) && setup_machines(setup_of(match)) < 2;
}

void match_resign(Match *match) {
    const Side mover = match_game(match)->now.side;
    if (send_to_table(match, table_resign)) {
        return;
    }
    if (logica_forfeit(&match->play->session, ENDING_RESIGNED,
                       match_machine_turn(match) ? side_other(mover) : mover)) {
        match_changed(match);
    } else {
        match_refuse(match, _("The game is over."));
    }
}

void match_again(Match *match) {
    if (send_to_table(match, ask_rematch)) {
        return;
    }
    if (match->play->answer.text[0] != '\0') { /* a puzzle is set again */
        session_seek(&match->play->session, match->play->answer_at);
        after_seek(match, "");
        pose_puzzle(match);
        return;
    }
    LogicaSetup setup = *setup_of(match);
    setup.seed = SEED_UNSET;
    worker_cancel(&match->worker);
    play_restart(match->app, match->play, &setup);
    match->clocks.running = false;
    after_seek(match, "");
}

void match_answer(Match *match, bool yes) {
    if (match_is_asked(match)) {
        send_to_table(match, yes ? say_yes : say_no);
    } else {
        match_refuse(match, _("Nobody has asked anything."));
    }
}

void match_label(const Match *match, Text *out) {
    const Table *table = match->play->table;
    if (table != NULL) {
        text_printf(out, _("table %s/%s"), table->address.user, table->address.name);
    } else {
        text_printf(out, _("seed %lu"), (unsigned long)setup_of(match)->seed);
    }
}

void match_player_name(const Match *match, Side side, char out[RECORD_TEXT]) {
    const LogicaSetup *setup = setup_of(match);
    out[0] = '\0';
    if (match->play->table != NULL) {
        string_copy(out, RECORD_TEXT, match->play->table->names[side]);
    } else if (setup->players[side] == PLAYER_MACHINE) {
        snprintf(out, RECORD_TEXT, setup->time > 0 ? _("machine") : _("level %d"), setup->level);
    }
}

void match_record(const Match *match, Record *record) {
    *record = (Record){.game = *match_game(match), .number = 1, .stored_score = -1};
    date_format(date_today(), record->tags[TAG_DATE]);
    match_player_name(match, SIDE_BLACK, record->tags[TAG_BLACK]);
    match_player_name(match, SIDE_WHITE, record->tags[TAG_WHITE]);
}
