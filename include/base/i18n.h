/* Translation of messages. The tables are built into the program, so the host needs no locale. A
 * language is one file in po/, and nothing in the source names one. */
#ifndef BASE_I18N_H
#define BASE_I18N_H

#include "base/text.h"

typedef struct {
    const char *english;
    const char *translated;
} Translation;

typedef struct {
    const char *code;         /* such as "pt_BR" */
    const Translation *texts; /* ends with an entry of NULLs */
} Language;

/* tools/po2c.awk generates these lists from po/. English comes first, and both end with NULL. */
extern const Language languages[];
extern const char *const language_choices[]; /* "auto", then each language's code */

enum { LANGUAGE_AUTO = 0 };

/* Selects the language at index `choice` of language_choices. LANGUAGE_AUTO follows the
 * environment. */
void i18n_select(int32_t choice);
const Language *i18n_language(void);

/* These functions translate into the selected language, or into a given one. A text with no
 * translation stays English. */
const char *translate(const char *english) __attribute__((format_arg(1)));
const char *translate_into(const Language *language, const char *english);

/* Adds `shown`, a text in the current language, as it would be in `language`. It also recognises a
 * text that was formatted with one %s or %d. An unknown text adds nothing. */
void retranslate(const char *shown, const Language *language, Text *out);

/* Returns whether the environment names a UTF-8 locale, installed or not. */
bool i18n_utf8_locale(void);

/* The macros that xgettext looks for. N_ only marks a text, to be translated when it is shown. */
#define _(english) translate(english) /* NOLINT: gettext's customary name */
#define N_(english) english

/* Versions of _ and N_ with a context, like pgettext(), for a text with several translations. */
#define C_(context, english) translate(NC_(context, english))
#define NC_(context, english) context "\004" english

/* Returns the message of strerror(), translated for the errors that players are likely to meet. */
const char *error_string(int number);

#endif
