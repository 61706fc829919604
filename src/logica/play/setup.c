#include "logica/play/setup.h"

#include "base/i18n.h"

#define AT(field) .offset = offsetof(LogicaSettings, field)

const Option logica_setting_options[] = {
    {0, "base", N_("FOLDER"), N_("games that others played, for the study board"), OPTION_CUSTOM,
     AT(base), .type = &option_path},
    {0, "openings", N_("FILE"), N_("your own list of openings for --xot"), OPTION_CUSTOM,
     AT(openings), .type = &option_path},
    {0},
};

const LogicaSettings *logica_settings(const App *app) {
    return (const void *)(app->settings.game_data + settings_game_offset(&logica_type));
}

LogicaSetup setup_for_menu(const App *app, Rule rule) {
    LogicaSetup setup = logica_defaults;
    setup.version = rule == RULE_DIRECTIONAL ? VERSION_DIRECTIONAL : 0;
    setup.strict = app->retro;
    setup.seed = app->seed;
    return setup;
}

void setup_constrain(const Limits *limits, void *logica_setup) {
    LogicaSetup *setup = logica_setup;
    if (limits->short_searches && (setup->time > 0 || setup->level > KIOSK_MOST_LEVEL)) {
        setup->level = KIOSK_MOST_LEVEL;
        setup->time = 0;
    }
}
