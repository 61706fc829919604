/* The names and the codes of a kiosk's visitors. */
#ifndef CLUB_NAMES_H
#define CLUB_NAMES_H

#include "base/common.h"

#include <inttypes.h>

enum { VISITOR_CODE = 11, VISITOR_NAME = 25, VISITOR_FOLDER_SIZE = 32 };

/* Stands for the name of a visitor who was removed, or whom another account may not know. */
#define UNKNOWN_NAME "?"

/* A new visitor's folder is named by a random number. An older one's is their first code. */
#define VISITOR_FOLDER "visitor-%" PRId64

/* Ten letters and digits, which hold 50 random bits. */
void visitor_invent_code(char code[VISITOR_CODE]);

/* In either case, and with any spaces. Codes from before version 2.0.0 have six characters. */
bool visitor_parse_code(const char *typed, char code[VISITOR_CODE]);

/* Makes what was typed a name. False, with the reason, if it cannot be one. */
bool visitor_clean_name(const char *typed, char name[VISITOR_NAME], Error *error);

/* The same for any two names that could be taken for each other. The club's database stores it, so
 * a change to it needs a new version of that. */
int64_t visitor_name_key(const char *name);

#endif
