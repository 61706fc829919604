#include "browser.h"

#include "base/i18n.h"
#include "base/signals.h"
#include "dialog.h"
#include "logica/rules/notation.h"

#include <stdlib.h>

enum { WORST_VISITED = 3 };

static void run_review(void *data, const atomic_bool *stop) {
    Browser *browser = data;
    Engine *engine = player_engine(&browser->app->player, ENGINE_MEMORY_PLAY);
    while (review_step(&browser->review, engine, browser->deadline, stop)) {
        signals_raise(SIGNALLED_WAKE);
    }
}

void browser_review(Browser *browser) {
    const int32_t left = atomic_load(&browser->review.first);
    browser->reviewing = true;
    if (!browser->worker.busy && left > 0) {
        /* With players in it, the setup is a game's, and its time is the machine's. */
        const Millis time =
            browser->setup.time > 0 && browser->setup.players[SIDE_BLACK] == UNANSWERED
                ? browser->setup.time
                : REVIEW_TIME;
        browser->deadline = clock_now() + time * left / browser->review.game.count;
        worker_start(&browser->worker, run_review, browser);
    }
}

static void play_from(Browser *browser, int32_t plies, bool against_machine, const Move *answer) {
    const Logica *game = &browser->record->game;
    const Position position = logica_position(game, plies);
    LogicaSetup setup = browser->setup;
    Session session;
    setup.players[position.side] = PLAYER_HUMAN;
    setup.players[side_other(position.side)] = against_machine ? PLAYER_MACHINE : PLAYER_HUMAN;
    setup.minutes[SIDE_BLACK] = setup.minutes[SIDE_WHITE] = UNANSWERED;
    setup.level = answer != NULL ? LEVEL_MAX : setup.level;
    if (board_finished(position.board)) {
        text_add(&browser->message, _("The game is over here: go back a move first."));
        return;
    }
    /* There is one engine, and the game may need it. */
    worker_cancel(&browser->worker);
    if (logica_session_from(&session, setup, game, plies, NULL)) {
        session.scored = true; /* someone else's opening earns no record */
        Play play = play_new(browser->app, session);
        play.kept = play.kept && against_machine && answer == NULL;
        play.answer_at = plies;
        if (answer != NULL) {
            play.answer = move_text(position.board, *answer);
        }
        play_run(browser->app, &play);
        text_add(&browser->message, _("Back on the game's line."));
    }
    if (browser->reviewing) {
        browser_review(browser);
    }
}

void browser_play_on(Browser *browser, bool against_machine) {
    play_from(browser, browser->shown, against_machine, NULL);
}

static bool is_mistake(const Browser *browser, int32_t ply) {
    return ply >= atomic_load(&browser->review.first) && ply < browser->review.game.count &&
           review_cost(&browser->review, ply) > 0;
}

void browser_retry(Browser *browser) {
    const Review *review = &browser->review;
    int32_t choice = is_mistake(browser, browser->shown) ? browser->shown : -1;
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE && !is_mistake(browser, browser->shown);
         side++) {
        int32_t worst;
        if (browser->setup.players[side] != PLAYER_MACHINE &&
            review_worst(review, side, &worst, 1) > 0 &&
            (choice < 0 || review_cost(review, worst) > review_cost(review, choice))) {
            choice = worst;
        }
    }
    if (choice < 0) {
        text_add(&browser->message, _("The review has found no mistake to try again."));
    } else {
        browser->shown = choice;
        play_from(browser, choice, true, &review->verdicts[choice].best);
    }
}

void browser_next_mistake(Browser *browser) {
    const int32_t places = browser->review.game.count + 1;
    int32_t plies[2 * WORST_VISITED];
    int32_t count = review_worst(&browser->review, SIDE_BLACK, plies, WORST_VISITED);
    count += review_worst(&browser->review, SIDE_WHITE, plies + count, WORST_VISITED);
    int32_t nearest = places;
    for (int32_t i = 0; i < count; i++) {
        nearest = min32(nearest, (plies[i] - browser->shown - 1 + places) % places + 1);
    }
    browser->shown = (browser->shown + nearest) % places;
}

static void say_review(Browser *browser) {
    Text table = {0};
    browser_review(browser);
    while (browser->worker.busy && !worker_collect(&browser->worker, false) &&
           input_wait_keyless(NEVER, -1).kind != EVENT_QUIT) {
    }
    describe_review(&browser->review, &table);
    say("%s", table.data);
    text_free(&table);
}

/* False to leave. */
static bool obey(Browser *browser, const char *word) {
    enum { NEXT, BACK, TRY, PLAY, REVIEW, RETRY, EXPORT, QUIT, WORDS };
    static const char *const words[] = {
        "next",     "back",   "try",   "play",  "review",  "retry",    "export", "quit", "seguinte",
        "anterior", "testar", "jogar", "rever", "repetir", "exportar", "sair",   "",     NULL};
    const int32_t count = browser->record->game.count;
    const int32_t index = word_index(words, word);
    switch (index < 0 ? index : index % WORDS) {
    case NEXT:
        browser->shown = min32(browser->shown + 1, count);
        break;
    case BACK:
        browser->shown = max32(browser->shown - 1, 0);
        break;
    case TRY:
    case PLAY:
        browser_play_on(browser, index % WORDS == PLAY);
        break;
    case REVIEW:
        say_review(browser);
        break;
    case RETRY:
        browser_retry(browser);
        break;
    case EXPORT:
        share_export(browser->app, browser->record);
        break;
    case QUIT:
        return false;
    default:
        if (!parse_int32(word, 0, count, &browser->shown)) {
            text_add(
                &browser->message,
                _("Type next, back, a move's number, try, play, review, retry, export or quit."));
        }
    }
    return word[0] != 'q';
}

static void browser_plain(Browser *browser) {
    Text line = {0};
    if (browser->reviewing) {
        say_review(browser);
    }
    text_add(&browser->message,
             _("Type next, back, a move's number, try, play, review, retry, export or quit."));
    do {
        text_cut(&line, 0);
        text_sentence(&line, _("Move %d of %d."), browser->shown, browser->record->game.count);
        if (browser->shown > 0) {
            describe_ply(&browser->record->game, browser->shown - 1, true, &line);
        }
        say("%s\n", line.data);
        say_board(&browser->record->game, browser->shown);
        say_line(&browser->message);
    } while (read_line(&line) && obey(browser, trim(line.data)));
    text_free(&line);
}

void browse_record(App *app, const Record *record, LogicaSetup setup, bool review) {
    Browser *browser = allocate(1, sizeof *browser);
    browser->app = app;
    browser->record = record;
    browser->setup = setup;
    browser->shown = record->game.count;
    review_begin(&browser->review, &record->game);
    if (review) {
        browser_review(browser);
    }
    (app->full_screen ? browser_screen : browser_plain)(browser);
    worker_cancel(&browser->worker);
    text_free(&browser->message);
    free(browser);
}
