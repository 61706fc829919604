/* Reads and writes the lines of the repertoire's file. */
#include "logica/history/repertoire.h"

#include "base/clock.h"
#include "base/i18n.h"
#include "base/unicode.h"
#include "game/session.h"
#include "logica/game/game_type.h"
#include "logica/rules/notation.h"

#include <string.h>

const Ledger repertoire_ledger = {"tabuleiro-repertoire", REPERTOIRE_VERSION,
                                  N_("not a repertoire")};

/* The event comes last, so that a line which was cut short is never taken for a whole one. */
typedef enum {
    COLUMN_DATE,
    COLUMN_SUBJECT,
    COLUMN_RULE,
    COLUMN_WHERE, /* a side, or a position */
    COLUMN_WHICH, /* a name, or a move */
    COLUMN_EVENT,
    COLUMN_COUNT
} Column;

static const char move_subject[] = "move";
static const char *const kind_names[] = {"opening", "study", NULL};
static const char *const event_names[] = {"added", "removed", "remembered", "forgotten", NULL};

EntryKey entry_key_of_study(Rule rule, const char *id, Side side) {
    EntryKey key = {.kind = ENTRY_STUDY, .rule = rule, .side = side};
    string_copy(key.name, sizeof key.name, id);
    return key;
}

const char *repertoire_path(const Store *store, Path *path) {
    return path_format(path, "%s/repertoire", store->folder.text);
}

void repertoire_event_format(const RepertoireEvent *event, Text *out) {
    const EntryKey *entry = &event->entry;
    char date[DATE_SIZE];
    text_printf(out, "%s\t", date_format(event->date, date));
    if (event_is_about_move(event->kind)) {
        text_printf(out, "%s\t%s\t", move_subject, rule_names[entry->rule]);
        position_format(event->ply.before, out);
        text_printf(out, "\t%s", ply_text(&event->ply).text);
    } else {
        char name[SAVE_ID_SIZE];
        utf8_sanitize(name, sizeof name, entry->name);
        text_printf(out, "%s\t%s\t%s\t%s", kind_names[entry->kind], rule_names[entry->rule],
                    side_names[entry->side], name);
    }
    text_printf(out, "\t%s\n", event_names[event->kind]);
}

static bool parse_ply(char *const columns[COLUMN_COUNT], Rule rule, Ply *ply) {
    const char *position = columns[COLUMN_WHERE];
    ParsedMove parsed;
    return strcmp(columns[COLUMN_SUBJECT], move_subject) == 0 &&
           position_scan(&position, &ply->before, NULL) &&
           move_parse(columns[COLUMN_WHICH], &parsed) > 0 &&
           move_resolve(parsed, ply->before.board, rule, &ply->move, NULL);
}

static bool parse_entry(char *const columns[COLUMN_COUNT], EntryKey *entry) {
    const int32_t kind = word_index(kind_names, columns[COLUMN_SUBJECT]);
    const int32_t side = word_index(side_names, columns[COLUMN_WHERE]);
    if (kind < 0 || side < 0) {
        return false;
    }
    entry->kind = (EntryKind)kind;
    entry->side = (Side)side;
    utf8_sanitize(entry->name, sizeof entry->name, columns[COLUMN_WHICH]);
    return entry->kind == ENTRY_STUDY ||
           (entry->rule == RULE_STANDARD && named_opening_find(entry->name) != NULL);
}

bool repertoire_event_parse(char *text, RepertoireEvent *event) {
    char *columns[COLUMN_COUNT];
    if (!ledger_split(text, columns, COLUMN_COUNT)) {
        return false;
    }
    const int32_t rule = word_index(rule_names, columns[COLUMN_RULE]);
    const int32_t kind = word_index(event_names, columns[COLUMN_EVENT]);
    if (rule < 0 || kind < 0) {
        return false;
    }
    *event = (RepertoireEvent){.kind = (RepertoireEventKind)kind, .entry.rule = (Rule)rule};
    return date_parse(columns[COLUMN_DATE], &event->date) &&
           (event_is_about_move(event->kind) ? parse_ply(columns, (Rule)rule, &event->ply)
                                             : parse_entry(columns, &event->entry));
}
