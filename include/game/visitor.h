/* One visitor of a kiosk: a folder that is named by their code, and holds their name. */
#ifndef GAME_VISITOR_H
#define GAME_VISITOR_H

#include "base/clock.h"
#include "base/files.h"

enum { VISITOR_CODE = 7, VISITOR_NAME = 25 };

void visitor_invent_code(const char *club, char code[VISITOR_CODE]);

/* In either case, and with any spaces. False for what cannot be a code, which must never reach a
 * path. */
bool visitor_parse_code(const char *typed, char code[VISITOR_CODE]);

/* What the ladder and the other tables know a visitor by. */
int64_t visitor_member(const char *code);

/* Makes what was typed a name. False, with the reason, if it cannot be one. */
bool visitor_clean_name(const char *typed, char name[VISITOR_NAME], Error *error);

/* The same for any two names that could be taken for each other. */
uint64_t visitor_name_key(const char *name);

const char *visitor_folder(const char *club, const char *code, Path *path);

/* `since` is when they first came, in nanoseconds since 1970; it may be NULL. */
bool visitor_read(const char *club, const char *code, char name[VISITOR_NAME], int64_t *since);
bool visitor_write(const char *club, const char *code, const char *name, Error *error);
bool visitor_erase(const char *club, const char *code, Error *error);

/* Marks the visitor as here until this process ends. */
void visitor_arrive(const char *club, const char *code);
bool visitor_is_here(const char *club, const char *code);

/* Has each of their programs save and leave. False if one does not. */
bool visitor_show_out(const char *club, const char *code);

/* For such a program: whether that is why it is leaving. */
bool visitor_is_shown_out(const char *club, const char *code);

/* In nanoseconds since 1970. */
int64_t visitor_last_seen(const char *club, const char *code);

#endif
