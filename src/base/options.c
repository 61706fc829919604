#include "base/options.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

enum { SPELLING_SIZE = 64, MOST_WORDS = 64, MOST_OPTIONS = 64 };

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
} Found;

const Option *option_find(const Option *table, const char *name) {
    for (; table->name != NULL; table++) {
        if (strcmp(table->name, name) == 0) {
            return table;
        }
    }
    return NULL;
}

static bool is_named(const Option *option, const char *name) {
    return strcmp(option->name, name) == 0 ||
           (option->also_spelt != NULL && strcmp(option->also_spelt, name) == 0);
}

/* By name if there is one, else by letter. Notes that the option was given. */
static Found find(const Parser *parser, char letter, const char *name) {
    for (OptionGroup *group = parser->groups; group < parser->groups + parser->group_count;
         group++) {
        for (const Option *option = group->table; option->name != NULL; option++) {
            if (name == NULL ? option->letter == letter : is_named(option, name)) {
                assert(option - group->table < MOST_OPTIONS);
                group->given |= UINT64_C(1) << (option - group->table);
                return (Found){option, group->target};
            }
        }
    }
    return (Found){NULL, NULL};
}

static bool store(const Option *option, void *field, const char *value) {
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
    if (store(option, option_field(option, target), value)) {
        return true;
    }
    Text allowed = {0};
    option_allowed(option, &allowed);
    if (value == NULL) {
        fail(error, _("%s needs a value: %s"), spelling, text_string(&allowed));
    } else {
        fail(error, _("%s: '%s' is not allowed; give %s"), spelling, excerpt(value).text,
             text_string(&allowed));
    }
    text_free(&allowed);
    return false;
}

static void turn(Found found, bool on) {
    void *field = option_field(found.option, found.target);
    if (found.option->kind == OPTION_SWITCH) {
        *(bool *)field = on;
    } else if (on || *(int32_t *)field == found.option->low) {
        *(int32_t *)field = on ? found.option->low : found.option->high;
    }
}

static const char *take_word(Parser *parser) {
    return parser->next < parser->word_count ? parser->words[parser->next++] : NULL;
}

static bool unknown(const Parser *parser, const char *spelling) {
    return fail(parser->error, _("unknown option %s; --help lists those allowed"), spelling);
}

static bool parse_long(Parser *parser, const char *word) {
    const char *equals = strchr(word, '=');
    char spelling[SPELLING_SIZE];
    string_copy(spelling, sizeof spelling, word);
    spelling[strcspn(spelling, "=")] = '\0';
    Found found = find(parser, '\0', spelling + 2);
    const bool negated = found.option == NULL && strncmp(spelling, "--no-", 5) == 0;
    if (negated) {
        found = find(parser, '\0', spelling + 5);
    }
    if (found.option == NULL || (negated && option_takes_value(found.option))) {
        return unknown(parser, spelling);
    }
    if (!option_takes_value(found.option)) {
        turn(found, !negated);
        return equals == NULL || fail(parser->error, _("%s takes no value, but got '%s'"), spelling,
                                      excerpt(equals + 1).text);
    }
    const char *value = equals != NULL ? equals + 1 : NULL;
    if (value == NULL && option_needs_value(found.option)) {
        value = take_word(parser);
    }
    return option_set(found.option, found.target, spelling, value, parser->error);
}

static bool parse_cluster(Parser *parser, const char *word) {
    for (const char *letter = word + 1; *letter != '\0'; letter++) {
        const char spelling[] = {word[0], *letter, '\0'};
        const Found found = find(parser, *letter, NULL);
        if (found.option == NULL) {
            return unknown(parser, (*letter & 0x80) != 0 ? word : spelling);
        }
        if (!option_takes_value(found.option)) {
            turn(found, word[0] == '-');
        } else if (word[0] == '+') {
            return fail(parser->error, _("%s is not a switch; write -%c and a value"), spelling,
                        *letter);
        } else {
            const char *value = letter[1] != '\0' ? letter + 1 : take_word(parser);
            return option_set(found.option, found.target, spelling, value, parser->error);
        }
    }
    return true;
}

bool options_parse(OptionGroup *groups, size_t group_count, char *const *words, size_t word_count,
                   Error *error) {
    Parser parser = {groups, group_count, words, word_count, 0, error};
    bool ended = false;
    for (const char *word; (word = take_word(&parser)) != NULL;) {
        if (ended || (word[0] != '-' && word[0] != '+') || word[1] == '\0') {
            return fail(error, _("unexpected argument '%s'; --help lists what is allowed"),
                        excerpt(word).text);
        }
        if (strcmp(word, "--") == 0) {
            ended = true;
        } else if (!(strncmp(word, "--", 2) == 0 ? parse_long(&parser, word)
                                                 : parse_cluster(&parser, word))) {
            return false;
        }
    }
    return true;
}

bool options_parse_line(const Option *table, void *target, char *line, Error *error) {
    char *words[MOST_WORDS];
    size_t count = 0;
    for (char *word; (word = next_word(&line)) != NULL; words[count++] = word) {
        if (count == MOST_WORDS) {
            return fail(error, _("more than %d options"), MOST_WORDS);
        }
    }
    return options_parse(&(OptionGroup){.table = table, .target = target}, 1, words, count, error);
}

bool refuse_without(Error *error, const char *option, const char *needed) {
    return fail(error, _("--%s is allowed only with --%s"), option, needed);
}
