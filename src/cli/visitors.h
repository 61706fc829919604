/* What a kiosk's administrator does from the command line. */
#ifndef CLI_VISITORS_H
#define CLI_VISITORS_H

#include "app/app.h"

/* `who` is a name or a code. */
bool visitors_list(const App *app, Error *error);
bool visitors_rename(const App *app, const char *who, const char *new_name, Error *error);
bool visitors_remove(const App *app, const char *who, Error *error);
bool visitors_prune(const App *app, int32_t days, Error *error);
bool visitors_print_ladder(const App *app, Error *error);
bool visitors_list_results(const App *app, Error *error);
bool visitors_void_result(const App *app, int32_t number, Error *error);

#endif
