#include "cli/cli.h"

/* The menu, then the games. */
static const Command *const commands[] = {&menu_command, &logica_command, &plus_command, NULL};

int main(int argc, char **argv) {
    return (int)cli_run(commands, argc, argv);
}
