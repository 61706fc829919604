/* The page on which a game's players, event, round, date and result are edited. */
#include "study_state.h"

#include "app/dialog.h"

#include <string.h>

/* A row's id is its Tag, or this. */
enum { ROW_RESULT = TAG_COUNT };

typedef struct {
    int32_t id;
    const char *label;
    const char *note;
} DetailRow;

static const DetailRow rows[] = {
    {TAG_BLACK, N_("Black"), N_("Who played the black armies?")},
    {TAG_WHITE, N_("White"), N_("Who played the white armies?")},
    {TAG_EVENT, N_("Event"), N_("The tournament or the match, which also names the study.")},
    {TAG_ROUND, N_("Round"), N_("The round, or the game's number in a match.")},
    {TAG_DATE, N_("Date"), N_("A day such as 2026-12-25, or just a year.")},
    {ROW_RESULT, N_("Result"),
     N_("Black's score first, as 33-31; or 1-0, 0-1, draw, White resigned, Black lost on time.")},
};

/* Returns the game that the result belongs to, which the caller destroys. That is the main line,
 * unless a variation has been promoted over a game that has a result. */
static Record *game_with_result(const Study *study) {
    const OriginalGame original = study_result_node(study) != NO_NODE
                                      ? study->slot.original
                                      : original_game_of(study->record);
    Record *game = record_of_game(&original.game);
    record_set_result(game, original.result);
    return game;
}

static void describe_result(const Study *study, Text *out) {
    Record *record = game_with_result(study);
    const StatedResult result = record_result(record);
    const Side loser = result.winner == WINNER_BLACK ? SIDE_WHITE : SIDE_BLACK;
    if (result.forfeit == ENDING_RESIGNED) {
        text_printf(out, _("%s resigns."), side_noun(loser));
    } else if (result.forfeit == ENDING_TIME) {
        text_printf(out, _("%s ran out of time."), side_noun(loser));
    } else if (result.winner != WINNER_UNKNOWN) {
        record_describe_score(record, out);
    }
    record_destroy(record);
}

static void describe_value(const Study *study, int32_t id, Text *out) {
    const Record *record = study->record;
    if (id == ROW_RESULT) {
        describe_result(study, out);
    } else if (id == TAG_DATE) {
        record_local_date_time(record, out);
    } else {
        text_add(out, record_tag(record, (Tag)id));
    }
}

static void fill_list(const Study *study, List *list) {
    list_empty(list);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Text value = {0};
        describe_value(study, rows[i].id, &value);
        Item *item = list_add(list, rows[i].id, _(rows[i].label), _(rows[i].note));
        string_copy(item->value, sizeof item->value,
                    value.length > 0 ? excerpt(value.data).text : "-");
        text_free(&value);
    }
}

static bool set_date(Record *record, const char *text, Error *error) {
    enum { FIRST_YEAR = 1000, LAST_YEAR = 9999 };
    char written[DATE_SIZE];
    int32_t number;
    if (text[0] == '\0' || parse_int32(text, FIRST_YEAR, LAST_YEAR, &number)) {
        record_set_tag(record, TAG_DATE, text);
    } else if (date_parse_typed(text, &number)) {
        record_set_tag(record, TAG_DATE, date_format(number, written));
    } else {
        return fail(error, _("'%s' is not a date."), excerpt(text).text);
    }
    return true;
}

static bool set_result(Study *study, const char *text, Error *error) {
    const NodeId end = study_result_node(study);
    Record *game = game_with_result(study);
    StatedResult result;
    const bool is_set = (game->game.count > 0 || fail(error, _("Enter the game's moves first."))) &&
                        result_parse_typed(text, game->game.now, &result, error);
    if (is_set) {
        record_set_result(game, result);
        study->slot.original = original_game_of(game);
    }
    if (is_set && (end == NO_NODE || end == tree_line_end(study_tree(study), ROOT))) {
        record_set_result(study->record, result);
        record_remove_other_tag(study->record, "Termination"); /* it explained the old result */
    }
    record_destroy(game);
    return is_set;
}

static bool set_value(Study *study, int32_t id, const char *text, Error *error) {
    if (id == ROW_RESULT) {
        return set_result(study, text, error);
    }
    if (id == TAG_DATE) {
        return set_date(study->record, text, error);
    }
    record_set_tag(study->record, (Tag)id, text);
    return true;
}

static bool fits(const char *text, Error *error) {
    return strlen(text) < RECORD_TEXT || fail(error, "%s", text_too_long(RECORD_TEXT - 1).text);
}

/* The present value is suggested, and typing replaces it. */
static void edit_row(Study *study, const Item *item) {
    Text old = {0};
    Text question = {0};
    Text answer = {0};
    Error error = {""};
    describe_value(study, item->id, &old);
    for (bool asks = true; asks;) {
        text_truncate(&question, 0);
        text_add(&question, error.text);
        text_sentence(&question, "%s %s", item->note, _("Type - for none."));
        text_truncate(&answer, 0);
        text_add(&answer, text_string(&old));
        asks = dialog_ask(study->screen.app, item->label, question.data, &answer);
        const char *text = trim(text_string(&answer));
        if (!asks || strcmp(text, text_string(&old)) == 0) {
            break;
        }
        asks = !fits(text, &error) ||
               !set_value(study, item->id, strcmp(text, "-") == 0 ? "" : text, &error);
        if (!asks) {
            study_edited(study);
        }
    }
    text_free(&old);
    text_free(&question);
    text_free(&answer);
}

void study_edit_details(Screen *screen) {
    Study *study = study_of(screen);
    List list = {.title = _("Details of the game")};
    fill_list(study, &list);
    while (dialog_choose(screen->app, &list) != CHOICE_BACK) {
        edit_row(study, &list.items[list.selected]);
        fill_list(study, &list);
    }
    list_empty(&list);
    screen_changed(screen);
}
