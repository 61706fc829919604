/* The options of `logica-chinesa` that are no part of a game's setup. */
#ifndef LOGICA_CLI_FLAGS_H
#define LOGICA_CLI_FLAGS_H

#include "app/descriptor.h"
#include "logica/game/game_type.h"
#include "table/table.h"

enum { NOT_GIVEN = -1 };

typedef struct {
    TableFlags table;
    int32_t threads;
    const char *load;
    const char *review;
    bool study;
    bool lessons;
    int32_t practice;
    bool mistakes;
    const char *explore;
    const char *replay;
    int32_t export; /* an ExportFormat, or NOT_GIVEN */
    const char *solve;
    const char *analyse;
    int32_t lines; /* 0 if not given */
    int64_t nodes; /* likewise */
    bool gtp;
    int32_t perft;
} LogicaFlags;

extern const Option logica_options[];
extern const LogicaFlags logica_default_flags;

/* Whether --openings was given as a flag, which implies --xot where the setting does not. */
bool launch_has_openings(const Launch *launch);

/* The setup that a command line asks for, with what --odyssey and --openings imply. */
LogicaSetup launch_setup(const Launch *launch);

#endif
