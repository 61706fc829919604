#include "logica/play/setup.h"

LogicaSetup setup_for_menu(const App *app, Rule rule) {
    LogicaSetup setup = logica_defaults;
    setup.version = rule == RULE_DIRECTIONAL ? VERSION_DIRECTIONAL : 0;
    setup.strict = app->odyssey;
    setup.seed = app->seed;
    return setup;
}

void setup_constrain(const Limits *limits, void *logica_setup) {
    LogicaSetup *setup = logica_setup;
    if (limits->most_level > 0 && (setup->time > 0 || setup->level > limits->most_level)) {
        setup->level = limits->most_level;
        setup->time = 0;
    }
}
