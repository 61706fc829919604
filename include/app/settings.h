/* The player's settings, and the file that stores them. No setting changes a game's rules. */
#ifndef APP_SETTINGS_H
#define APP_SETTINGS_H

#include "base/files.h"
#include "base/options.h"
#include "base/source.h"
#include "game/game.h"
#include "term/canvas.h"

enum { SETTINGS_VERSION = 1, SETTINGS_LIMIT = 64 * 1024, GAME_SETTINGS_SIZE = 3 * PATH_SIZE };

typedef struct Game Game;

/* The look of the machine that a game first ran on. Its name is a theme, and also a flag of every
 * command, which chooses that theme and sets App.retro. At most one game has one. */
typedef struct {
    const char *name;
    const char *title; /* on the settings page */
    const char *help;  /* for the flag */
    RetroColours colours;
} RetroMode;

typedef struct {
    int32_t theme;    /* a Theme */
    int32_t color;    /* a ColorChoice */
    int32_t graphics; /* a GraphicsChoice */
    int32_t language; /* an index into language_choices */
    int32_t keys;     /* a KeySet */
    bool ascii;
    bool bell;
    bool mouse;
    bool animation;
    bool screen_reader;
    EncodingName encoding; /* the encoding of game records and other files that the player opens */
    Keymap keymap;
    /* The structures that the games keep their own settings in, one after another. */
    _Alignas(max_align_t) char game_data[GAME_SETTINGS_SIZE];
} Settings;

/* The shell's settings. Each is a name in the settings file, and a flag of every command. */
extern const Option settings_options[];

/* Takes in what the games add: their own settings, and any RetroMode. Call it once, at start-up. */
void settings_add_games(const Game *const *games);

/* The settings of all the games, with offsets into Settings. */
const Option *settings_game_options(void);

/* Where a game's own structure starts in `game_data`. */
size_t settings_game_offset(const GameType *type);

/* A game's own structure of settings. */
static inline const void *settings_of_game(const Settings *settings, const GameType *type) {
    return settings->game_data + settings_game_offset(type);
}

/* NULL if no game has one. */
const RetroMode *settings_retro_mode(void);

/* The setting of this name, be it the shell's or a game's; or NULL. */
const Option *settings_find(const char *name);

/* Sets every setting to its default. */
void settings_init(Settings *settings);

/* Parses the text of a settings file, which it cuts up in place. An error starts with the line's
 * number. */
bool settings_parse(char *text, Settings *settings, Error *error);

/* Reads the settings file into `settings`. A missing file is not an error. */
bool settings_load(Settings *settings, Error *error);

/* Writes a file of commented defaults, if there is none. */
void settings_offer(void);

/* Stores one option's value from `settings`. Every other line and comment is kept. If the result
 * would not load, the file is left as it is. */
bool settings_store(const Option *option, const Settings *settings, Error *error);

#endif
