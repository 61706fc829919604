/* Values that the options of both games share. */
#include "base/files.h"
#include "base/i18n.h"
#include "base/options.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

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
    if (text[strspn(text, "0123456789.")] != '\0' || *end != '\0' || seconds < 0.001 ||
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
    return path_from_typed(field, text)[0] != '\0' || text[0] == '\0';
}

static void format_path(const void *field, Text *out) {
    text_add(out, ((const Path *)field)->text);
}

const OptionType option_path = {sizeof(Path), parse_path, format_path, N_("a name"), false};
