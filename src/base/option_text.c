/* Options written out: their values, a command line, and the help. */
#include "base/i18n.h"
#include "base/options.h"
#include "base/utf8.h"

#include <string.h>

enum { HELP_COLUMN = 26 };

int32_t option_count_choices(const Option *option) {
    int32_t count = 0;
    while (option->choices[count] != NULL) {
        count++;
    }
    return count;
}

void option_allowed(const Option *option, Text *out) {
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
        option_allowed(option, out);
    }
}

void option_value(const Option *option, const void *target, Text *out) {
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
        option_value(option, target, out);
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
