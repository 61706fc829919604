/* libFuzzer's entry. FUZZ_TARGET in the environment names the reader. */
#include "targets.h"

#include "app/settings.h"

#include <stdlib.h>
#include <string.h>

extern const Game logica_game, plusminus_game;

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count);

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    static const Game *const games[] = {&logica_game, &plusminus_game, NULL};
    (void)argc;
    (void)argv;
    settings_add_games(games);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    const char *name = getenv("FUZZ_TARGET");
    for (const FuzzTarget *target = fuzz_targets; name != NULL && target->name != NULL; target++) {
        if (strcmp(target->name, name) == 0) {
            target->run(bytes, count);
            return 0;
        }
    }
    abort();
}
