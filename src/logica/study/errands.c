#include "errands.h"

#include "app/dialog.h"
#include "editor.h"
#include "games_page.h"
#include "logica/play/branch.h"
#include "logica/play/setup.h"
#include "logica/play/share.h"
#include "logica/rules/notation.h"
#include "logica/school/drill.h"
#include "logica/school/retry.h"
#include "logica/study/review_words.h"
#include "thinking.h"

#include <string.h>

bool has_moves(const Screen *screen, Error *why) {
    return study_line(study_of(screen))->count > 0 || fail(why, _("There are no moves yet."));
}

bool has_base(const Screen *screen, Error *why) {
    if (study_of(screen)->archive != NULL) {
        return true;
    }
    return fail(why, screen->app->limits.may_name_files
                         ? _("There is no base of games: give one with --base.")
                         : _("There is no base of games."));
}

static void come_back(Study *study) {
    screen_tell(&study->screen, _("Back on the game's line."));
    screen_changed(&study->screen);
}

/* The player may have undone moves, or begun again, so the game is followed from its start. */
static void keep_as_variation(Study *study, const Logica *game) {
    Tree *tree = study_tree(study);
    const int32_t nodes_before = tree->count;
    study_reach_end_of(study, game);
    if (tree->count > nodes_before) {
        study_edited(study);
        study_go_to(study,
                    (Spot){tree_line_end(tree, study_spot_at(study, 0).line_end), study->shown});
    }
}

void errand_play_on(Screen *screen, const Input *input) {
    Study *study = study_of(screen);
    Logica game;
    if (input->text[0] == '\0' &&
        !branch_ask_level(screen->app, _("Play on"), &study->options.setup)) {
        return;
    }
    study_game_so_far(study, &game);
    thinking_rest(study);
    branch_play_on(screen->app, study->options.setup, &game, game.now.side, study->open_review);
    keep_as_variation(study, &game);
    come_back(study);
}

void errand_set_level(Screen *screen, const Input *input) {
    LogicaSetup *setup = &study_of(screen)->options.setup;
    const int32_t most = most_level(&screen->app->limits);
    if (parse_int32(input->text, 1, most, &setup->level)) {
        setup->time = 0;
        screen_tell(screen, _("The machine will play at level %d."), setup->level);
        return;
    }
    Error why;
    fail(&why, _("Type a number from 1 to %d."), most);
    screen_refuse(screen, why.text);
}

void errand_show_review(Screen *screen) {
    Study *study = study_of(screen);
    if (thinking_finish_review(study)) {
        Text table = {0};
        describe_review(&study->review, !app_is_read_aloud(screen->app), &table);
        dialog_page(screen->app, _("Review"), table.data);
        text_free(&table);
    }
    screen_changed(screen);
}

/* Of either side that a person played; or NO_PLY. */
static int32_t worst_mistake(const Study *study) {
    const Review *review = &study->review;
    int32_t choice = NO_PLY;
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        int32_t worst;
        if (study->options.setup.players[side] == PLAYER_MACHINE ||
            review_worst(review, (int32_t)side, &worst, 1) == 0) {
            continue;
        }
        if (choice == NO_PLY ||
            verdict_cost(&review->verdicts[worst]) > verdict_cost(&review->verdicts[choice])) {
            choice = worst;
        }
    }
    return choice;
}

void errand_retry(Screen *screen) {
    Study *study = study_of(screen);
    if (study_mistake_in_view(study) == NO_PLY && !thinking_finish_review(study)) {
        return;
    }
    const int32_t in_view = study_mistake_in_view(study);
    const int32_t ply = in_view != NO_PLY ? in_view : worst_mistake(study);
    if (ply == NO_PLY) {
        screen_refuse(screen, _("The review has found no mistake to try again."));
        return;
    }
    study_go_to(study, study_spot_at(study, ply));
    thinking_rest(study);
    if (retry_run(screen->app, study->options.setup, &study->review, ply, study->open_review)) {
        come_back(study);
    } else {
        screen_tell(screen, _("A deeper search finds that %s was no clear mistake."),
                    ply_text(&study_line(study)->plies[ply]).text);
    }
}

/* What a board that is opened from this one takes over. */
static StudyOptions options_to_pass_on(const Study *study) {
    StudyOptions options = {.setup = study->options.setup,
                            .review_time = study->options.review_time};
    memcpy(options.setup.players, logica_defaults.players, sizeof options.setup.players);
    return options;
}

static void open_another(Study *study, Record *record) {
    const StudyOptions options = options_to_pass_on(study);
    thinking_rest(study);
    study->open_study(study->screen.app, record, &options);
}

void errand_list_games(Screen *screen) {
    Study *study = study_of(screen);
    const Position position = study_position(study);
    thinking_rest(study);
    games_page_run(screen->app, study->archive,
                   (GameSearch){.position = &position, .rule = study_line(study)->rule},
                   study->open_study, options_to_pass_on(study));
    screen_changed(screen);
}

void errand_drill(Screen *screen) {
    Study *study = study_of(screen);
    thinking_rest(study);
    drill_run(screen->app, study->record, study->options.setup, study->open_review);
    screen_changed(screen);
}

void errand_set_up(Screen *screen) {
    Study *study = study_of(screen);
    Record *record = editor_run(screen->app, study_position(study), study_line(study)->rule);
    if (record != NULL) {
        open_another(study, record);
        record_destroy(record);
    }
    screen_changed(screen);
}

/* A game with a slip in it is read as far as it is good. */
static bool read_paste(App *app, const Text *paste, RecordHints hints, Record *record,
                       Error *error) {
    Source source;
    Error warning;
    source_from_memory(&source, paste->data, paste->length);
    RecordReader *reader = records_open(&source, hints);
    const bool is_read = records_next(reader, record, error) != RECORD_BAD;
    if (records_sum_up_warnings(reader, &warning)) {
        app_alert(app, "%s: %s", _("pasted text"), warning.text);
    }
    records_close(reader);
    return is_read;
}

void errand_open_paste(Screen *screen) {
    Study *study = study_of(screen);
    const Text *paste = input_paste();
    const RecordHints hints = {.directional = study_line(study)->rule == RULE_DIRECTIONAL};
    Record *record = record_create();
    Error error;
    if (paste == NULL) {
        screen_refuse(screen, paste_too_long().text);
    } else if (read_paste(screen->app, paste, hints, record, &error)) {
        open_another(study, record);
    } else {
        screen_refuse(screen, error.text);
    }
    record_destroy(record);
}

/* The line on show, which may be a variation. */
void errand_copy(Screen *screen) {
    Record *record = record_of_game(study_line(study_of(screen)));
    share_copy(screen->app, record);
    record_destroy(record);
}

void errand_export(Screen *screen) {
    share_export(screen->app, study_of(screen)->record);
    screen_changed(screen);
}
