/* Parses options from a table, and formats them as values, command lines and help. */
#include "base/options.h"

#include "base/files.h"
#include "base/i18n.h"
#include "base/unicode.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SPELLING_SIZE = 64, MAX_WORDS = 64, MAX_OPTIONS = 64, HELP_COLUMN = 26 };

typedef struct {
    OptionGroup *groups;
    size_t group_count;
    char *const *words;
    size_t word_count;
    size_t next;
    Error *error;
} Parser;

typedef struct {
    const Option *option;
    void *target;
} Match;

const Option *option_find(const Option *table, const char *name) {
    for (; table->name != NULL; table++) {
        if (strcmp(table->name, name) == 0) {
            return table;
        }
    }
    return NULL;
}

static bool has_name(const Option *option, const char *name) {
    return strcmp(option->name, name) == 0 ||
           (option->alias != NULL && strcmp(option->alias, name) == 0);
}

/* Finds an option by `name`, or by `letter` if `name` is NULL, and records that it was given. */
static Match find_option(const Parser *parser, char letter, const char *name) {
    for (OptionGroup *group = parser->groups; group < parser->groups + parser->group_count;
         group++) {
        for (const Option *option = group->table; option->name != NULL; option++) {
            if (name == NULL ? option->letter == letter : has_name(option, name)) {
                assert(option - group->table < MAX_OPTIONS);
                group->given |= UINT64_C(1) << (option - group->table);
                return (Match){option, group->target};
            }
        }
    }
    return (Match){NULL, NULL};
}

static bool store_value(const Option *option, void *field, const char *value) {
    if (option->kind == OPTION_CUSTOM) {
        return (value != NULL || !option_needs_value(option)) && option->type->parse(value, field);
    }
    if (option->kind == OPTION_NUMBER) {
        return parse_int32(value, option->low, option->high, field);
    }
    if (option->kind == OPTION_CHOICE) {
        const int32_t index = word_index(option->choices, value);
        if (index >= 0) {
            *(int32_t *)field = option->low + index;
        }
        return index >= 0;
    }
    *(const char **)field = value;
    return value != NULL && value[0] != '\0';
}

bool option_set(const Option *option, void *target, const char *spelling, const char *value,
                Error *error) {
    if (store_value(option, option_field(option, target), value)) {
        return true;
    }
    Text allowed = {0};
    option_describe_values(option, &allowed);
    if (value == NULL) {
        fail(error, _("%s needs a value: %s"), spelling, text_string(&allowed));
    } else {
        fail(error, _("%s: '%s' is not allowed; give %s"), spelling, excerpt(value).text,
             text_string(&allowed));
    }
    text_free(&allowed);
    return false;
}

/* Turns an OPTION_SWITCH or an OPTION_CONSTANT on or off. */
static void set_switch(Match match, bool on) {
    void *field = option_field(match.option, match.target);
    if (match.option->kind == OPTION_SWITCH) {
        *(bool *)field = on;
    } else if (on || *(int32_t *)field == match.option->low) {
        *(int32_t *)field = on ? match.option->low : match.option->high;
    }
}

static const char *take_word(Parser *parser) {
    return parser->next < parser->word_count ? parser->words[parser->next++] : NULL;
}

static bool fail_unknown(const Parser *parser, const char *spelling) {
    return fail(parser->error, _("unknown option %s; --help lists those allowed"), spelling);
}

static bool parse_long(Parser *parser, const char *word) {
    const char *equals = strchr(word, '=');
    char spelling[SPELLING_SIZE];
    string_copy(spelling, sizeof spelling, word);
    spelling[strcspn(spelling, "=")] = '\0';
    Match match = find_option(parser, '\0', spelling + 2);
    const bool negated = match.option == NULL && strncmp(spelling, "--no-", 5) == 0;
    if (negated) {
        match = find_option(parser, '\0', spelling + 5);
    }
    if (match.option == NULL || (negated && option_takes_value(match.option))) {
        return fail_unknown(parser, spelling);
    }
    if (!option_takes_value(match.option)) {
        set_switch(match, !negated);
        return equals == NULL || fail(parser->error, _("%s takes no value, but got '%s'"), spelling,
                                      excerpt(equals + 1).text);
    }
    const char *value = equals != NULL ? equals + 1 : NULL;
    if (value == NULL && option_needs_value(match.option)) {
        value = take_word(parser);
    }
    return option_set(match.option, match.target, spelling, value, parser->error);
}

/* Parses a cluster of letters, such as -ab, +ab or -t5. */
static bool parse_short(Parser *parser, const char *word) {
    for (const char *letter = word + 1; *letter != '\0'; letter++) {
        const char spelling[] = {word[0], *letter, '\0'};
        const Match match = find_option(parser, *letter, NULL);
        if (match.option == NULL) {
            return fail_unknown(parser, (*letter & 0x80) != 0 ? word : spelling);
        }
        if (!option_takes_value(match.option)) {
            set_switch(match, word[0] == '-');
        } else if (word[0] == '+') {
            return fail(parser->error, _("%s is not a switch; write -%c and a value"), spelling,
                        *letter);
        } else {
            const char *value = letter[1] != '\0' ? letter + 1 : take_word(parser);
            return option_set(match.option, match.target, spelling, value, parser->error);
        }
    }
    return true;
}

bool options_parse(OptionGroup *groups, size_t group_count, char *const *words, size_t word_count,
                   Operands *operands, Error *error) {
    Parser parser = {groups, group_count, words, word_count, 0, error};
    bool ended = false;
    for (const char *word; (word = take_word(&parser)) != NULL;) {
        const bool is_operand = ended || (word[0] != '-' && word[0] != '+') || word[1] == '\0';
        if (is_operand && (operands == NULL || operands->count == MAX_OPERANDS)) {
            return fail(error, _("unexpected argument '%s'; --help lists what is allowed"),
                        excerpt(word).text);
        }
        if (is_operand) {
            operands->words[operands->count++] = word;
        } else if (strcmp(word, "--") == 0) {
            ended = true;
        } else if (!(strncmp(word, "--", 2) == 0 ? parse_long(&parser, word)
                                                 : parse_short(&parser, word))) {
            return false;
        }
    }
    return true;
}

bool options_parse_line(const Option *table, void *target, char *line, Error *error) {
    char *words[MAX_WORDS];
    size_t count = 0;
    for (char *word; (word = next_word(&line)) != NULL; words[count++] = word) {
        if (count == MAX_WORDS) {
            return fail(error, _("more than %d options"), MAX_WORDS);
        }
    }
    return options_parse(&(OptionGroup){.table = table, .target = target}, 1, words, count, NULL,
                         error);
}

bool fail_option_requires(Error *error, const char *option, const char *needed) {
    return fail(error, _("--%s is allowed only with --%s"), option, needed);
}

int32_t option_count_choices(const Option *option) {
    int32_t count = 0;
    while (option->choices[count] != NULL) {
        count++;
    }
    return count;
}

void option_describe_values(const Option *option, Text *out) {
    if (option->kind == OPTION_NUMBER) {
        text_printf(out, _("a number from %d to %d"), option->low, option->high);
    } else if (option->kind == OPTION_CHOICE) {
        for (const char *const *choice = option->choices; *choice != NULL; choice++) {
            const char *separator = choice[1] == NULL ? _(" or ") : ", ";
            text_printf(out, "%s%s", choice == option->choices ? "" : separator, *choice);
        }
    } else if (option->kind == OPTION_CUSTOM) {
        text_add(out, _(option->type->allowed));
    } else {
        text_add(out, option->kind == OPTION_FILE ? _("a file name, or - for standard input")
                                                  : _("a name"));
    }
}

void option_describe(const Option *option, Text *out) {
    text_add(out, _(option->help));
    if (option->kind == OPTION_CHOICE) {
        text_add(out, ": ");
        option_describe_values(option, out);
    }
}

void option_format_value(const Option *option, const void *target, Text *out) {
    const void *field = (const char *)target + option->offset;
    if (option->kind == OPTION_NUMBER) {
        text_printf(out, "%d", *(const int32_t *)field);
    } else if (option->kind == OPTION_CHOICE) {
        text_add(out, option->choices[*(const int32_t *)field - option->low]);
    } else if (option->kind == OPTION_CUSTOM) {
        option->type->format(field, out);
    } else if (option_takes_value(option)) {
        text_add(out, *(const char *const *)field);
    }
}

static size_t field_size(const Option *option) {
    switch (option->kind) {
    case OPTION_SWITCH:
        return sizeof(bool);
    case OPTION_TEXT:
    case OPTION_FILE:
        return sizeof(const char *);
    case OPTION_CUSTOM:
        return option->type->size;
    default:
        return sizeof(int32_t);
    }
}

bool option_differs(const Option *option, const void *target, const void *other) {
    return memcmp((const char *)target + option->offset, (const char *)other + option->offset,
                  field_size(option)) != 0;
}

void option_copy(const Option *option, void *target, const void *source) {
    memcpy((char *)target + option->offset, (const char *)source + option->offset,
           field_size(option));
}

void options_format(const Option *table, const void *target, const void *defaults, Text *out) {
    for (const Option *option = table; option->name != NULL; option++) {
        const void *field = (const char *)target + option->offset;
        if (!option_differs(option, target, defaults) ||
            (option->kind == OPTION_CONSTANT && *(const int32_t *)field != option->low)) {
            continue;
        }
        const bool off = option->kind == OPTION_SWITCH && !*(const bool *)field;
        if (option->letter != '\0') {
            text_printf(out, " %c%c", off ? '+' : '-', option->letter);
        } else {
            text_printf(out, " --%s%s%s", off ? "no-" : "", option->name,
                        option_takes_value(option) ? "=" : "");
        }
        option_format_value(option, target, out);
    }
}

void options_help(const Option *table, Text *out) {
    for (const Option *option = table; option->name != NULL; option++) {
        Text left = {0};
        text_printf(&left, option->letter != '\0' ? "  -%c, " : "      ", option->letter);
        text_printf(&left, "--%s", option->name);
        if (option->value != NULL) {
            text_printf(&left, option_needs_value(option) ? "=%s" : "[=%s]", _(option->value));
        }
        text_char(&left, ' ');
        text_padded(out, text_string(&left), HELP_COLUMN);
        option_describe(option, out);
        text_char(out, '\n');
        text_free(&left);
    }
}

static bool parse_seed(const char *text, void *field) {
    return parse_int64(text, 0, UINT32_MAX, field);
}

static void format_seed(const void *field, Text *out) {
    text_printf(out, "%" PRId64, *(const int64_t *)field);
}

const OptionType option_seed = {sizeof(int64_t), parse_seed, format_seed,
                                N_("a number from 0 to 4294967295"), false};

static bool parse_seconds(const char *text, void *field) {
    char *end;
    const double seconds = strtod(text, &end);
    if (text[strspn(text, DIGITS ".")] != '\0' || *end != '\0' || seconds < 0.001 ||
        seconds > 86400) {
        return false;
    }
    *(int32_t *)field = (int32_t)(seconds * 1000 + 0.25);
    return true;
}

static void format_seconds(const void *field, Text *out) {
    text_printf(out, "%.8g", *(const int32_t *)field / 1000.0);
}

const OptionType option_seconds = {sizeof(int32_t), parse_seconds, format_seconds,
                                   N_("seconds, from 0.001 to 86400"), false};

static bool parse_path(const char *text, void *field) {
    return path_expand_home(field, text)[0] != '\0' || text[0] == '\0';
}

void option_format_text(const void *field, Text *out) {
    text_add(out, field);
}

const OptionType option_path = {sizeof(Path), parse_path, option_format_text, N_("a name"), false};
