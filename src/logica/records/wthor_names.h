/* WTHOR's lists of players (.JOU) and of tournaments (.TRN), to which its games refer by number. */
#ifndef LOGICA_RECORDS_WTHOR_NAMES_H
#define LOGICA_RECORDS_WTHOR_NAMES_H

#include "base/common.h"

enum { WTHOR_HEADER_SIZE = 16 };

typedef enum { NAMES_OF_PLAYERS, NAMES_OF_TOURNAMENTS } NameKind;

/* Starts as {0}, which has no names. */
typedef struct {
    char *bytes;
    size_t width; /* of one name */
    size_t count;
} NameList;

/* From the folder of `games_path`: the list that is named as that file is, or else the only one. */
NameList names_load(const char *games_path, NameKind kind);
void names_free(NameList *list);

/* "" for a number that the list does not have. */
const char *names_get(const NameList *list, size_t number);

#endif
