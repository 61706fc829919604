/* Translation from tables built into the program, so that it needs no locale on the host. A
 * language is one file in po/: nothing in the source names one. */
#ifndef BASE_I18N_H
#define BASE_I18N_H

#include "base/common.h"

typedef struct {
    const char *english;
    const char *translated;
} Translation;

typedef struct {
    const char *code;         /* as in pt_BR */
    const Translation *texts; /* ends with NULLs */
} Language;

/* Made from po/ by tools/po2c.awk. English comes first, and both lists end with NULL. */
extern const Language languages[];
extern const char *const language_choices[]; /* "auto", then each language's code */

enum { LANGUAGE_AUTO = 0 };

/* `choice` is an index into language_choices. LANGUAGE_AUTO follows the environment. */
void i18n_select(int32_t choice);

const char *translate(const char *english) __attribute__((format_arg(1)));
const char *translate_into(const Language *language, const char *english);

/* The English text that was translated into `shown`, or else `shown` itself. */
const char *untranslate(const char *shown);

/* Whether the environment names a UTF-8 locale, installed or not. */
bool i18n_utf8_locale(void);

/* The names that xgettext looks for. N_ marks a text that is translated where it is used. */
#define _(english) translate(english) /* NOLINT: gettext's customary name */
#define N_(english) english

/* The same for a text whose translation depends on where it stands. */
#define C_(context, english) translate(NC_(context, english))
#define NC_(context, english) context "\004" english

/* strerror(), but translated where players are likely to meet it. */
const char *error_words(int number);

#endif
