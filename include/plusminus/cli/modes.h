/* What `+-` can be asked to do, and the flags that ask for it. */
#ifndef PLUSMINUS_CLI_MODES_H
#define PLUSMINUS_CLI_MODES_H

#include "app/descriptor.h"

typedef struct {
    const char *board;
    bool solve;
    int32_t time;
    int32_t grade;
    bool puzzles;
} PlusFlags;

extern const Option plus_options[];
extern const PlusFlags plus_default_flags;
extern const Mode plus_modes[];

/* The rest of its Program. */
bool plus_check(const Launch *launch, Error *error);
void plus_why_unused(const Launch *launch, const char *option, Text *out);

#endif
