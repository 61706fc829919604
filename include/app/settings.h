/* How the program looks and sounds, and where the player's own files are. Nothing here changes a
 * game's rules. */
#ifndef APP_SETTINGS_H
#define APP_SETTINGS_H

#include "base/encoding.h"
#include "base/files.h"
#include "base/options.h"
#include "term/canvas.h"

enum { SETTINGS_VERSION = 1, SETTINGS_LIMIT = 64 * 1024 };

typedef struct {
    int32_t theme;    /* a Theme */
    int32_t color;    /* a ColorChoice */
    int32_t language; /* an index into language_choices */
    int32_t keys;     /* a KeySet */
    bool ascii;
    bool bell;
    bool mouse;
    bool animation;
    bool screen_reader;
    EncodingName encoding; /* of other people's files */
    Keymap keymap;
    Path base;     /* of games that others played; "" for none */
    Path openings; /* to draw from in place of our own; likewise */
} Settings;

/* Each is both a flag and a name in the settings file. */
extern const Option settings_options[];

/* Each is only a name in the file. A program that uses one has a flag of its own for it. */
extern const Option settings_places[];

void settings_init(Settings *settings);

/* `text` is cut up in place. The error starts with the line's number. */
bool settings_parse(char *text, Settings *settings, Error *error);

/* Puts a flag in place of the setting, unless it is NULL. Fails if it names nothing. */
bool settings_override(Path *place, const char *flag, Error *error);

/* As the file has it. */
void settings_value(const Option *option, const Settings *settings, Text *out);

/* Where the value stands in a line of the file that sets `option`. False for any other line. */
bool settings_find_value(const char *line, const Option *option, size_t *start, size_t *end);

/* The file of commented defaults. */
void settings_write_defaults(Text *out);

#endif
