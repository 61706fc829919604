/* One function for each reader. Each aborts when a promise is broken. */
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include "logica/records/records.h"

typedef struct {
    const char *name;
    void (*run)(const uint8_t *bytes, size_t count);
} FuzzTarget;

/* Ends with no name. */
extern const FuzzTarget fuzz_targets[];

/* Whether a game, once written, is read back the same. */
bool reads_back(const Record *record, ExportFormat format);

#endif
