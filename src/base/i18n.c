/* Chooses a language from the environment, and looks messages up in the built-in tables. */
#include "base/i18n.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { END_OF_CONTEXT = '\004' };

static const Language *const source_language = &languages[0];
static const Language *current = &languages[0];

/* Returns the locale for a category, from the first of POSIX's three variables that is set. */
static const char *locale_name(const char *category) {
    const char *const names[] = {"LC_ALL", category, "LANG"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *value = getenv(names[i]);
        if (value != NULL && value[0] != '\0') {
            return value;
        }
    }
    return "C";
}

/* Returns the language whose code equals `name` when both are cut at any of `ends`, or NULL. */
static const Language *match_up_to(const char *name, const char *ends) {
    const size_t length = strcspn(name, ends);
    for (const Language *language = languages; language->code != NULL; language++) {
        if (strcspn(language->code, ends) == length && strncmp(language->code, name, length) == 0) {
            return language;
        }
    }
    return NULL;
}

/* Prefers an exact match, then another country's form of the language. Returns NULL for neither. */
static const Language *language_named(const char *name) {
    const Language *same_country = match_up_to(name, ".@:");
    return same_country != NULL ? same_country : match_up_to(name, "_-.@:");
}

static const Language *language_of_environment(void) {
    const char *all = getenv("LC_ALL");
    /* As with gettext, scripts can rely on LC_ALL=C. */
    if (all != NULL && (strcmp(all, "C") == 0 || strcmp(all, "POSIX") == 0)) {
        return source_language;
    }
    const char *list = getenv("LANGUAGE");
    while (list != NULL && *list != '\0') {
        const Language *preferred = language_named(list);
        if (preferred != NULL) {
            return preferred;
        }
        list += strcspn(list, ":");
        list += strspn(list, ":");
    }
    const Language *of_locale = language_named(locale_name("LC_MESSAGES"));
    return of_locale != NULL ? of_locale : source_language;
}

const Language *i18n_language(void) {
    return current;
}

void i18n_select(int32_t choice) {
    current = choice == LANGUAGE_AUTO ? language_of_environment() : &languages[choice - 1];
}

const char *translate_into(const Language *language, const char *english) {
    for (const Translation *entry = language->texts; entry->english != NULL; entry++) {
        if (entry->english[0] == english[0] && strcmp(entry->english, english) == 0) {
            return entry->translated;
        }
    }
    const char *end_of_context = strchr(english, END_OF_CONTEXT);
    return end_of_context != NULL ? end_of_context + 1 : english;
}

const char *translate(const char *english) {
    return translate_into(current, english);
}

/* Whether `text` is `format` with something in the place of its one conversion, or is equal to a
 * format that has none. `*length` bytes from `*argument` are then that something. */
static bool matches_format(const char *text, const char *format, const char **argument,
                           size_t *length) {
    if (text[0] != format[0]) {
        return false;
    }
    const size_t before = strcspn(format, "%");
    const char *after = format + before + (format[before] != '\0' ? strlen("%s") : 0);
    if (before == 0 || strncmp(text, format, before) != 0 || strchr(after, '%') != NULL ||
        strlen(text + before) < strlen(after)) {
        return false;
    }
    *argument = text + before;
    *length = strlen(*argument) - strlen(after);
    return strcmp(*argument + *length, after) == 0 && (*length > 0) == (format[before] != '\0');
}

void retranslate(const char *shown, const Language *language, Text *out) {
    const bool is_english = current == source_language;
    for (const Translation *entry = (is_english ? language : current)->texts;
         entry->english != NULL; entry++) {
        const char *argument;
        size_t length;
        if (matches_format(shown, is_english ? entry->english : entry->translated, &argument,
                           &length)) {
            const char *format = translate_into(language, entry->english);
            const size_t before = strcspn(format, "%");
            text_append(out, format, before);
            text_append(out, argument, length);
            text_add(out, format + before + (length > 0 ? strlen("%s") : 0));
            return;
        }
    }
}

const char *error_string(int number) {
    switch (number) {
    case ENOENT:
        return _("No such file or directory");
    case EACCES:
        return _("Permission denied");
    case EEXIST:
        return _("File exists");
    case EISDIR:
        return _("Is a directory");
    case ENOSPC:
        return _("No space left on device");
    case EDQUOT:
        return _("Disk quota exceeded");
    case EROFS:
        return _("Read-only file system");
    default:
        return strerror(number);
    }
}

bool i18n_utf8_locale(void) {
    const char *name = locale_name("LC_CTYPE");
    const char *dot = strchr(name, '.');
    const char *charset = dot != NULL ? dot + 1 : name;
    return strncasecmp(charset, "utf-8", strlen("utf-8")) == 0 ||
           strncasecmp(charset, "utf8", strlen("utf8")) == 0;
}
