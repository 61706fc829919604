/* The table-driven option parser. The same tables give --help, the completions, the menu's forms,
 * the settings file, and the options line of a save. */
#ifndef BASE_OPTIONS_H
#define BASE_OPTIONS_H

#include "base/text.h"

typedef enum {
    OPTION_SWITCH,   /* bool: -x or --name sets it, +x or --no-name clears it */
    OPTION_CONSTANT, /* int32_t: becomes `low`, or returns to `high` when turned off */
    OPTION_NUMBER,   /* int32_t from `low` to `high` */
    OPTION_CHOICE,   /* int32_t: `low` plus an index into `choices` */
    OPTION_TEXT,     /* const char * */
    OPTION_FILE,     /* const char * */
    OPTION_CUSTOM    /* whatever `type` says */
} OptionKind;

typedef struct {
    size_t size;
    bool (*parse)(const char *text, void *field); /* `text` is NULL for an omitted value */
    void (*format)(const void *field, Text *out);
    const char *allowed;
    bool optional; /* the value comes only after `=` */
} OptionType;

/* A table ends with an entry that has no name. Texts are translated where they are shown. */
typedef struct {
    char letter;
    const char *name;
    const char *value; /* the value's name in the help */
    const char *help;
    OptionKind kind;
    size_t offset;
    int32_t low;
    int32_t high;
    const char *const *choices;
    const OptionType *type;
    const char *label;      /* its row in the menu, if it has one */
    const char *unset;      /* what that row shows while the option is not given */
    const char *also_spelt; /* another name, which the help leaves out */
} Option;

/* A table, and the structure that its offsets point into. */
typedef struct {
    const Option *table;
    void *target;
    uint64_t given; /* the parser sets bit n when it meets option n */
} OptionGroup;

/* int64_t from 0 to 2^32 - 1, and int32_t milliseconds written as seconds. */
extern const OptionType option_seed;
extern const OptionType option_seconds;
enum { SEED_UNSET = -1 };

/* A Path, with a leading ~ expanded. An empty value names no file. */
extern const OptionType option_path;

/* Every word must be an option or a value. Text values point into `words`. */
bool options_parse(OptionGroup *groups, size_t group_count, char *const *words, size_t word_count,
                   Error *error);

/* The same, from one line, which is cut up in place. */
bool options_parse_line(const Option *table, void *target, char *line, Error *error);

const Option *option_find(const Option *table, const char *name);

/* Where an option's value lies in `target`. Its kind says what type that is. */
static inline void *option_field(const Option *option, void *target) {
    return (char *)target + option->offset;
}

/* Of an OPTION_SWITCH. */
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

/* `spelling` is what the error calls the option. */
bool option_set(const Option *option, void *target, const char *spelling, const char *value,
                Error *error);

/* Always false: `option` was given, and `needed` was not. Both are long names. */
bool refuse_without(Error *error, const char *option, const char *needed);

int32_t option_count_choices(const Option *option);
void option_allowed(const Option *option, Text *out);

/* Its help, and its choices if it has any. */
void option_describe(const Option *option, Text *out);
void option_value(const Option *option, const void *target, Text *out);
bool option_differs(const Option *option, const void *target, const void *other);
void option_copy(const Option *option, void *target, const void *source);

/* Adds, each after a space, the options that turn `defaults` into `target`. */
void options_format(const Option *table, const void *target, const void *defaults, Text *out);
void options_help(const Option *table, Text *out);

#endif
