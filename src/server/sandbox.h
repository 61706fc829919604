/* Confining a process, and every program that it then runs, for good. */
#ifndef SERVER_SANDBOX_H
#define SERVER_SANDBOX_H

#include "base/common.h"

/* What a confined process may use besides the descriptors that it has, and the system's libraries,
 * locales, time zones and terminal descriptions. Each field may be NULL. */
typedef struct {
    const char *program;         /* which it may run */
    const char *folder;          /* where it may read and write */
    const char *const *readable; /* files and folders; ends with NULL */
} Sandbox;

/* After a failure the process may be partly confined, and must exit. */
bool sandbox_enter(const Sandbox *sandbox, Error *error);

#endif
