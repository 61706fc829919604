/* The table-driven option parser. The tables also generate --help, the shell completions, the
 * menu's forms, the settings file, and the options line of a save. */
#ifndef BASE_OPTIONS_H
#define BASE_OPTIONS_H

#include "base/text.h"

/* How an option is parsed, and the type of the field that it sets. */
typedef enum {
    OPTION_SWITCH,   /* bool: -x or --name sets it, +x or --no-name clears it */
    OPTION_CONSTANT, /* int32_t: becomes `low`, or returns to `high` when turned off */
    OPTION_NUMBER,   /* int32_t from `low` to `high` */
    OPTION_CHOICE,   /* int32_t: `low` plus an index into `choices` */
    OPTION_TEXT,     /* const char * */
    OPTION_FILE,     /* const char * */
    OPTION_CUSTOM    /* any type, which `type` parses and formats */
} OptionKind;

/* The type of an OPTION_CUSTOM. */
typedef struct {
    size_t size;
    bool (*parse)(const char *text, void *field); /* `text` is NULL for an omitted value */
    void (*format)(const void *field, Text *out);
    const char *allowed; /* describes the valid values, for errors */
    bool optional;       /* the value may be omitted, so it must follow `=` */
} OptionType;

/* One row of an option table, which ends with a row that has no name. The texts are marked with
 * N_(). */
typedef struct {
    char letter;
    const char *name;
    const char *value; /* the value's name in the help */
    const char *help;
    OptionKind kind;
    size_t offset; /* of the field in the target structure */
    int32_t low;
    int32_t high;
    const char *const *choices;
    const OptionType *type;
    const char *label; /* the option's row in a form, or NULL for none */
    const char *unset; /* what that row shows while the option is not given */
    const char *alias; /* another long name, which the help leaves out */
} Option;

/* An option table, and the structure that its offsets point into. */
typedef struct {
    const Option *table;
    void *target;
    uint64_t given; /* the parser sets bit n when it meets option n */
} OptionGroup;

/* The `format` of any type whose field is an array of characters, or starts with one. */
void option_format_text(const void *field, Text *out);

/* A seed: an int64_t from 0 to 2^32 - 1. */
extern const OptionType option_seed;
enum { SEED_UNSET = -1 };

/* A duration: an int32_t of milliseconds, written as seconds. */
extern const OptionType option_seconds;

/* A Path, with a leading `~/` expanded. An empty value names no file. */
extern const OptionType option_path;

/* The words of a command line that are neither options nor their values. */
enum { MAX_OPERANDS = 4 };
typedef struct {
    const char *words[MAX_OPERANDS];
    size_t count;
} Operands;

/* Parses a command line. If `operands` is NULL, every word must be an option or its value. Texts
 * point into `words`. */
bool options_parse(OptionGroup *groups, size_t group_count, char *const *words, size_t word_count,
                   Operands *operands, Error *error);

/* Splits `line` into words in place, and parses them as options of one table. */
bool options_parse_line(const Option *table, void *target, char *line, Error *error);

/* Returns the option with the long name `name`, or NULL. */
const Option *option_find(const Option *table, const char *name);

/* Returns the address of the option's field in `target`. */
static inline void *option_field(const Option *option, void *target) {
    return (char *)target + option->offset;
}

/* Returns the value of an OPTION_SWITCH. */
static inline bool option_is_on(const Option *option, const void *target) {
    return *(const bool *)((const char *)target + option->offset);
}

static inline bool option_takes_value(const Option *option) {
    return option->kind != OPTION_SWITCH && option->kind != OPTION_CONSTANT;
}

static inline bool option_names_file(const Option *option) {
    return option->kind == OPTION_FILE || option->type == &option_path;
}

static inline bool option_needs_value(const Option *option) {
    return option_takes_value(option) && (option->type == NULL || !option->type->optional);
}

static inline bool option_was_given(const OptionGroup *group, const Option *option) {
    return (group->given >> (option - group->table) & 1) != 0;
}

/* Parses `value` into the option's field. An error calls the option `spelling`. */
bool option_set(const Option *option, void *target, const char *spelling, const char *value,
                Error *error);

bool option_differs(const Option *option, const void *target, const void *other);
void option_copy(const Option *option, void *target, const void *source);
int32_t option_count_choices(const Option *option);

/* Reports that `option` was given without `needed`, and returns false. Both are long names. */
bool fail_option_requires(Error *error, const char *option, const char *needed);

/* Appends a description of the valid values, such as "a number from 1 to 8". */
void option_describe_values(const Option *option, Text *out);

/* Appends the option's help text, and its choices if it has any. */
void option_describe(const Option *option, Text *out);

/* Appends the option's value in `target`, or nothing if it takes no value. */
void option_format_value(const Option *option, const void *target, Text *out);

/* Appends the options that turn `defaults` into `target`, each after a space. */
void options_format(const Option *table, const void *target, const void *defaults, Text *out);

/* Appends a line of --help for each option. */
void options_help(const Option *table, Text *out);

#endif
