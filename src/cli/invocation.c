#include "invocation.h"

#include "app/settings_file.h"
#include "term/say.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const Game *game_named(const Game *const *games, const char *name) {
    while (*games != NULL && word_index((*games)->program.names, name) < 0) {
        games++;
    }
    return *games;
}

static const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

/* Options may come before the game's name too. They move up over it. */
static const Game *take_game_word(const Game *const *games, char ***words, size_t *count) {
    for (size_t i = 0; i < *count; i++) {
        const Game *game = game_named(games, (*words)[i]);
        if (game != NULL) {
            memmove(*words + 1, *words, i * sizeof **words);
            (*words)++;
            (*count)--;
            return game;
        }
    }
    return NULL;
}

void invocation_init(Invocation *call, const Program *menu, const Game *const *games, int argc,
                     char **argv) {
    char **words = argv + 1;
    size_t count = argc > 0 ? (size_t)argc - 1 : 0;
    const Game *game = argc > 0 ? game_named(games, base_name(argv[0])) : NULL;
    if (game == NULL) {
        game = take_game_word(games, &words, &count);
    }
    *call = (Invocation){.usage = game != NULL ? usage_of_game(game) : usage_of_program(menu),
                         .command = argc > 0 ? argv[0] : "",
                         .words = words,
                         .word_count = count};
    const Program *program = call->usage.program;
    if (program->defaults != NULL) {
        call->flags = duplicate(program->defaults, program->flags_size);
    }
    if (game != NULL) {
        call->setup = duplicate(game->type->defaults, game->type->setup_size);
    }
    settings_init(&call->settings);
    /* The menu's table has offsets into Settings, and a game's has them into its own structure. */
    void *game_settings = &call->settings;
    if (game != NULL) {
        game_settings = call->settings.game_data + settings_game_offset(game->type);
    }
    void *const targets[TABLE_COUNT] = {[TABLE_SETUP] = call->setup,
                                        [TABLE_PROGRAM] = call->flags,
                                        [TABLE_GAME_SETTINGS] = game_settings,
                                        [TABLE_SETTINGS] = &call->settings,
                                        [TABLE_COMMON] = &call->common};
    for (OptionTable table = TABLE_SETUP; table < TABLE_COUNT; table++) {
        call->groups[table] =
            (OptionGroup){.table = call->usage.tables[table], .target = targets[table]};
    }
}

void invocation_free(Invocation *call) {
    free(call->setup);
    free(call->flags);
}

static bool parse_flags(Invocation *call, Error *error) {
    const bool parsed =
        options_parse(call->groups, TABLE_COUNT, call->words, call->word_count, error);
    i18n_select(call->settings.language);
    say_in_ascii(call->settings.ascii || !i18n_utf8_locale());
    return parsed;
}

/* An error is worded on a second reading, when the first has found the language. */
bool invocation_parse(Invocation *call, Error *error) {
    return parse_flags(call, NULL) || parse_flags(call, error);
}

static bool has_flag_for_setting(const Invocation *call, const char *name) {
    return option_was_given(&call->groups[TABLE_SETTINGS], option_find(settings_options, name));
}

bool invocation_load_settings(Invocation *call, Error *error) {
    const bool keys_given = has_flag_for_setting(call, "keys");
    settings_init(&call->settings);
    const bool loaded = settings_load(&call->settings, error);
    if (!isatty(STDIN_FILENO)) {
        call->settings.screen_reader = false; /* a script relies on the boards */
    }
    parse_flags(call, NULL);
    if (keys_given) {
        keymap_init(&call->settings.keymap, (KeySet)call->settings.keys);
    } else if (!isatty(STDIN_FILENO)) {
        /* Keys from a script mean the same for everyone. */
        keymap_init(&call->settings.keymap, KEYS_STANDARD);
    }
    return loaded;
}

bool invocation_has(const Invocation *call, OptionTable table, const Option *option) {
    static const CommonFlags no_flags = {0};
    const OptionGroup *group = &call->groups[table];
    if (!option_was_given(group, option)) {
        return false;
    }
    if (option_takes_value(option) || table == TABLE_SETTINGS || table == TABLE_GAME_SETTINGS) {
        return true;
    }
    const void *defaults = &no_flags;
    if (table == TABLE_SETUP) {
        defaults = call->usage.game->type->defaults;
    } else if (table == TABLE_PROGRAM) {
        defaults = call->usage.program->defaults;
    }
    return option_differs(option, group->target, defaults);
}

void invocation_select_encoding(const Invocation *call, bool has_loaded_settings) {
    const bool has_flag = has_flag_for_setting(call, "encoding");
    Settings settings = call->settings;
    if (!has_flag && !has_loaded_settings) {
        settings_load(&settings, NULL);
    }
    encoding_select(settings.encoding, has_flag);
}
