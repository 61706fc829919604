/* The command line of `logica-chinesa`: its flags, and the modes that they select. */
#ifndef LOGICA_CLI_MODES_H
#define LOGICA_CLI_MODES_H

#include "app/descriptor.h"
#include "logica/archive/filter.h"
#include "logica/game/game_type.h"
#include "table/table.h"

enum { NOT_GIVEN = -1 };

/* The options that are not part of a game's setup. */
typedef struct {
    TableFlags table;
    int32_t threads; /* 0 if not given */
    const char *load;
    const char *review;
    bool study;
    bool lessons;
    int32_t practice;
    bool mistakes;
    const char *explore;
    GameFilter filter;
    const char *replay;
    int32_t export; /* an ExportFormat, or NOT_GIVEN */
    const char *solve;
    const char *analyse;
    int32_t lines; /* 0 if not given */
    int64_t nodes; /* 0 if not given */
    bool gtp;
    bool nboard;
    int32_t perft;
} LogicaFlags;

/* Returns the setup that a command line asks for, including what --odyssey and --openings imply. */
LogicaSetup launch_setup(const Launch *launch);

/* The parts of the game's Program. */
extern const Option logica_options[];
extern const LogicaFlags logica_default_flags;
extern const Mode logica_modes[];
bool logica_check(const Launch *launch, Error *error);
bool logica_prepare(const Launch *launch, Error *error);
void logica_why_unused(const Launch *launch, const char *option, Text *out);

#endif
