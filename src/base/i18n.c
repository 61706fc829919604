#include "base/i18n.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool portuguese;

/* The first of POSIX's three variables for a category that is set. */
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

static bool names_language(const char *name, const char *code) {
    return strncmp(name, code, 2) == 0 && strchr("_-.@:", name[2]) != NULL;
}

static bool environment_is_portuguese(void) {
    const char *locale = locale_name("LC_MESSAGES");
    /* As with gettext, scripts can rely on LC_ALL=C. */
    if (getenv("LC_ALL") == locale && (strcmp(locale, "C") == 0 || strcmp(locale, "POSIX") == 0)) {
        return false;
    }
    for (const char *list = getenv("LANGUAGE"); list != NULL; list = strchr(list, ':')) {
        list += *list == ':';
        if (names_language(list, "pt") || names_language(list, "en")) {
            return names_language(list, "pt");
        }
    }
    return names_language(locale, "pt");
}

void i18n_select(Language language) {
    portuguese =
        language == LANGUAGE_AUTO ? environment_is_portuguese() : language == LANGUAGE_PORTUGUESE;
}

const char *translate(const char *english) {
    for (const Translation *entry = catalog_pt_br; portuguese && entry->english != NULL; entry++) {
        if (entry->english[0] == english[0] && strcmp(entry->english, english) == 0) {
            return entry->translated;
        }
    }
    const char *after_context = strchr(english, '\004');
    return after_context != NULL ? after_context + 1 : english;
}

bool i18n_utf8_locale(void) {
    const char *name = locale_name("LC_CTYPE");
    const char *dot = strchr(name, '.');
    const char *charset = dot != NULL ? dot + 1 : name;
    return strncasecmp(charset, "utf-8", 5) == 0 || strncasecmp(charset, "utf8", 4) == 0;
}
