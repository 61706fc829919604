/* libFuzzer's entry. FUZZ_TARGET in the environment names the reader. */
#include "targets.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count);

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
