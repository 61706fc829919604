/* Parses, describes and stores the filter of a base. docs/files.md describes its file. */
#include "logica/archive/filter.h"

#include "base/unicode.h"
#include "game/ledger.h"

#include <string.h>

/* ---- Options ---- */

enum { MAX_YEAR = 9999 };

static bool parse_name_words(const char *text, void *field) {
    char words[RECORD_TEXT];
    if (strlen(text) >= sizeof words) {
        return false;
    }
    utf8_sanitize(words, sizeof words, text);
    string_copy(field, RECORD_TEXT, trim(words));
    return true;
}

const OptionType option_name_words = {RECORD_TEXT, parse_name_words, option_format_text,
                                      N_("some words of a name, in up to 127 bytes"), false};

/* Takes one year, a span, or a span with no end. An empty text means any year. */
static bool parse_years(const char *text, void *field) {
    Text copy = {0};
    Years years = {0};
    text_add(&copy, text);
    char *rest = trim(text_string(&copy));
    bool is_valid = rest[0] == '\0';
    if (!is_valid && parse_int32(trim(next_field(&rest, '-')), 1, MAX_YEAR, &years.first)) {
        years.last = rest == NULL ? years.first : MAX_YEAR;
        is_valid = rest == NULL || rest[0] == '\0' ||
                   parse_int32(trim(rest), years.first, MAX_YEAR, &years.last);
    }
    if (is_valid) {
        *(Years *)field = years;
    }
    text_free(&copy);
    return is_valid;
}

static void format_years(const void *field, Text *out) {
    const Years *years = field;
    if (years->first > 0) {
        text_printf(out, "%d%s", years->first, years->last > years->first ? "-" : "");
    }
    if (years->last > years->first && years->last < MAX_YEAR) {
        text_printf(out, "%d", years->last);
    }
}

const OptionType option_years = {sizeof(Years), parse_years, format_years,
                                 N_("a year, or a span such as 2015-2025 or 2015-"), false};

const Option filter_options[] = {FILTER_OPTIONS(0), {0}};

bool filter_equal(const GameFilter *a, const GameFilter *b) {
    return a->uses_own_games == b->uses_own_games && strcmp(a->player, b->player) == 0 &&
           a->as == b->as && a->years.first == b->years.first && a->years.last == b->years.last &&
           strcmp(a->event, b->event) == 0 && a->skips_online == b->skips_online &&
           a->skips_programs == b->skips_programs;
}

/* ---- Describing ---- */

static void add_part(Text *parts, const char *part) {
    if (part[0] != '\0') {
        text_printf(parts, "%s%s", parts->length > 0 ? ", " : "", part);
    }
}

void filter_describe(const GameFilter *filter, Text *out) {
    Text parts = {0};
    Text years = {0};
    add_part(&parts, filter->uses_own_games ? _("your own games") : "");
    if (filter->as == AS_EITHER) {
        add_part(&parts, filter->player);
    } else {
        text_add(&parts, parts.length > 0 ? ", " : "");
        text_printf(&parts, filter->as == AS_BLACK ? _("%s as Black") : _("%s as White"),
                    filter->player);
    }
    format_years(&filter->years, &years);
    add_part(&parts, text_string(&years));
    add_part(&parts, filter->event);
    add_part(&parts, filter->skips_online ? _("not online") : "");
    add_part(&parts, filter->skips_programs ? _("no programs") : "");
    text_add(out, text_string(&parts));
    text_free(&parts);
    text_free(&years);
}

/* ---- The file ---- */

/* It is read as a ledger is, but it is replaced and never appended to. */
static const Ledger filter_format = {"tabuleiro-filter", FILTER_VERSION, N_("not a filter file")};

static const char *filter_path(const Store *store, Path *path) {
    return path_format(path, "%s/filter", store->folder.text);
}

/* A line has an option's name, and then its value if it takes one. */
static bool parse_line(char *line, void *filter) {
    const Option *option = option_find(filter_options, trim(next_field(&line, ' ')));
    if (option == NULL) {
        return false;
    }
    if (option_takes_value(option)) {
        return line != NULL && option_set(option, filter, option->name, trim(line), NULL);
    }
    *(bool *)option_field(option, filter) = true;
    return true;
}

bool filter_load(const Store *store, GameFilter *filter, Error *error) {
    Path path;
    *filter = (GameFilter){0};
    const bool is_intact =
        !store_has_home(store) || ledger_read_all(&filter_format, filter_path(store, &path),
                                                  &(LedgerReader){parse_line, filter, 0}, error);
    if (filter->player[0] == '\0') {
        filter->as = AS_EITHER;
    }
    return is_intact;
}

static void format_file(const GameFilter *filter, Text *out) {
    text_printf(out, "%s %d\n", filter_format.magic, filter_format.version);
    for (const Option *option = filter_options; option->name != NULL; option++) {
        if (option_differs(option, filter, &(GameFilter){0})) {
            text_printf(out, "%s%s", option->name, option_takes_value(option) ? " " : "");
            option_format_value(option, filter, out);
            text_char(out, '\n');
        }
    }
}

bool filter_store(const Store *store, const GameFilter *filter, Error *error) {
    Path path;
    Replacement replacement;
    GameFilter old = {0};
    if (!store_has_home(store)) {
        return fail(error, _("there is no home folder"));
    }
    if (!make_folders(store->folder.text, error) ||
        !replacement_begin(&replacement, filter_path(store, &path), REPLACEMENT_TIMEOUT, error)) {
        return false;
    }
    if (!ledger_read(&filter_format, path.text, &(LedgerReader){parse_line, &old, 0}, error)) {
        replacement_abandon(&replacement);
        return false;
    }
    Text text = {0};
    format_file(filter, &text);
    const bool is_stored = replacement_finish(&replacement, text.data, text.length, error);
    text_free(&text);
    return is_stored;
}
