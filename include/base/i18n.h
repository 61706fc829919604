/* Translation from a table built into the program, so that it needs no locale on the host. */
#ifndef BASE_I18N_H
#define BASE_I18N_H

#include "base/common.h"

typedef enum { LANGUAGE_AUTO, LANGUAGE_ENGLISH, LANGUAGE_PORTUGUESE } Language;

typedef struct {
    const char *english;
    const char *translated;
} Translation;

/* Made from po/pt_BR.po; ends with NULLs. */
extern const Translation catalog_pt_br[];

/* LANGUAGE_AUTO follows the environment. */
void i18n_select(Language language);
const char *translate(const char *english) __attribute__((format_arg(1)));

/* Whether the environment names a UTF-8 locale, installed or not. */
bool i18n_utf8_locale(void);

/* The names that xgettext looks for. N_ marks a text that is translated where it is used. */
#define _(english) translate(english) /* NOLINT: gettext's customary name */
#define N_(english) english

/* The same for a text whose translation depends on where it stands. */
#define C_(context, english) translate(NC_(context, english))
#define NC_(context, english) context "\004" english

#endif
