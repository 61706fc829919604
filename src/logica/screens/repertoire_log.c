/* Opens the player's stored repertoire, adds to its file, and compares a game with it. */
#include "logica/screens/drill.h"

#include "progress_log.h"

#include "base/clock.h"
#include "base/i18n.h"
#include "logica/rules/notation.h"

static void alert_unread(App *app, const Error *error) {
    app_alert(app, _("Some of your repertoire could not be read: %s."),
              app_error_reason(app, error));
}

Repertoire repertoire_open(App *app) {
    Repertoire repertoire = {0};
    LedgerReader reader = {repertoire_apply_line, &repertoire, 0};
    Path path;
    Error error;
    if (app_may_save(app) && store_has_home(&app->store) &&
        !ledger_read_all(&repertoire_ledger, repertoire_path(&app->store, &path), &reader,
                         &error)) {
        alert_unread(app, &error);
    }
    progress_log_read_unwritten(app, &repertoire_ledger, reader);
    if (!repertoire_build(&repertoire, &app->store, &error)) {
        alert_unread(app, &error);
    }
    return repertoire;
}

static void log_event(App *app, const RepertoireEvent *event) {
    Text line = {0};
    Path path;
    repertoire_event_format(event, &line);
    progress_log_add(app, &repertoire_ledger, repertoire_path(&app->store, &path), line.data);
    text_free(&line);
}

void repertoire_log_entry(App *app, RepertoireEventKind kind, const EntryKey *key) {
    log_event(app, &(RepertoireEvent){.date = date_today(), .kind = kind, .entry = *key});
}

void repertoire_log_try(App *app, Repertoire *repertoire, RepertoireEventKind kind,
                        const RepertoireMove *move) {
    const RepertoireEvent event = {
        .date = date_today(), .kind = kind, .entry.rule = move->from.rule, .ply = move->ply};
    repertoire_apply(repertoire, &event);
    log_event(app, &event);
}

uint32_t repertoire_sides_of_study(App *app, Rule rule, const char *id) {
    Repertoire repertoire = repertoire_open(app);
    uint32_t sides = 0;
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        const EntryKey key = entry_key_of_study(rule, id, side);
        sides |= repertoire_find_entry(&repertoire, &key) != NULL ? 1U << side : 0;
    }
    repertoire_free(&repertoire);
    return sides;
}

void repertoire_log_study(App *app, RepertoireEventKind kind, Rule rule, const char *id,
                          uint32_t sides) {
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        const EntryKey key = entry_key_of_study(rule, id, side);
        if ((sides & 1U << side) != 0) {
            repertoire_log_entry(app, kind, &key);
        }
    }
}

/* ---- After a game ---- */

/* Lists the repertoire's moves as the game's board has them. */
static void list_moves(const Repertoire *repertoire, RepertoirePlace place, Text *out) {
    const Board board = place.position.board;
    Move moves[MAX_MOVES];
    const int32_t count = board_moves(board, place.rule, moves);
    for (int32_t i = 0; i < count; i++) {
        if (repertoire_find_move(repertoire, place, moves[i]) != NULL) {
            text_printf(out, "%s%s", out->length > 0 ? ", " : "", move_text(board, moves[i]).text);
        }
    }
}

static void check_departure(App *app, Repertoire *repertoire, const LogicaGame *game, Side player,
                            int32_t ply, Text *out) {
    const RepertoirePlace place = {game->rule, player, logica_position(game, ply)};
    const MoveRange known = repertoire_moves_at(repertoire, place);
    if (known.first == known.end) {
        text_sentence(out, _("You followed your repertoire to its end, at move %d."), ply);
        return;
    }
    if (ply == game->count) {
        text_sentence(out, _("The game never left your repertoire."));
        return;
    }
    Text moves = {0};
    list_moves(repertoire, place, &moves);
    text_sentence(
        out,
        place.position.side == player
            ? _("You left your repertoire at move %d with %s; it plays %s.")
            : _("Your opponent left your repertoire first, at move %d with %s; it expects %s."),
        ply + 1, ply_text(&game->plies[ply]).text, text_string(&moves));
    text_free(&moves);
    for (size_t i = known.first; i < known.end; i++) {
        if (repertoire_asks_for(&repertoire->moves[i])) {
            repertoire_log_try(app, repertoire, EVENT_FORGOTTEN, &repertoire->moves[i]);
        }
    }
}

void repertoire_check_game(App *app, const LogicaGame *game, Side player, Text *out) {
    Repertoire repertoire = repertoire_open(app);
    const int32_t ply = repertoire_last_ply(&repertoire, game, player);
    if (ply >= 0 && !is_start_in_any_orientation(logica_position(game, ply))) {
        check_departure(app, &repertoire, game, player, ply, out);
    }
    repertoire_free(&repertoire);
}
