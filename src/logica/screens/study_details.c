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

static void describe_result(const Record *record, Text *out) {
    const StatedResult result = record_result(record);
    const Side loser = result.winner == WINNER_BLACK ? SIDE_WHITE : SIDE_BLACK;
    if (result.forfeit == ENDING_RESIGNED) {
        text_printf(out, _("%s resigns."), side_noun(loser));
    } else if (result.forfeit == ENDING_TIME) {
        text_printf(out, _("%s ran out of time."), side_noun(loser));
    } else if (result.winner != WINNER_UNKNOWN) {
        record_describe_score(record, out);
    }
}

static void describe_value(const Record *record, int32_t id, Text *out) {
    if (id == ROW_RESULT) {
        describe_result(record, out);
    } else if (id == TAG_DATE) {
        record_local_date_time(record, out);
    } else {
        text_add(out, record_tag(record, (Tag)id));
    }
}

static void fill_list(const Record *record, List *list) {
    list_empty(list);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Text value = {0};
        describe_value(record, rows[i].id, &value);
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

/* A result belongs to the main line, which so becomes the study's original game. */
static bool set_result(Study *study, const char *text, Error *error) {
    if (!record_set_result(study->record, text, error)) {
        return false;
    }
    study->slot.original = original_game_of(study->record);
    return true;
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

/* A name is edited in place. A date or a result is typed afresh, and stays if nothing is typed. */
static void edit_row(Study *study, const Item *item) {
    const bool is_name = item->id != ROW_RESULT && item->id != TAG_DATE;
    Text question = {0};
    Text answer = {0};
    Error error = {""};
    text_add(&answer, is_name ? record_tag(study->record, (Tag)item->id) : "");
    for (bool asks = true; asks;) {
        text_truncate(&question, 0);
        text_add(&question, error.text);
        text_sentence(&question, "%s %s", item->note, _("Type - for none."));
        asks = dialog_edit(study->screen.app, item->label, question.data, RECORD_TEXT - 1, &answer);
        const char *text = trim(text_string(&answer));
        if (!asks || (text[0] == '\0' && !is_name)) {
            break;
        }
        asks = !set_value(study, item->id, strcmp(text, "-") == 0 ? "" : text, &error);
        if (!asks) {
            study_update_id(&study->slot);
            study_edited(study);
        }
        text_truncate(&answer, 0);
    }
    text_free(&question);
    text_free(&answer);
}

void study_edit_details(Screen *screen) {
    Study *study = study_of(screen);
    List list = {.title = _("Details of the game")};
    fill_list(study->record, &list);
    while (dialog_choose(screen->app, &list) != CHOICE_BACK) {
        edit_row(study, &list.items[list.selected]);
        fill_list(study->record, &list);
    }
    list_empty(&list);
    screen_changed(screen);
}
