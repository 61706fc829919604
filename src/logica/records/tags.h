/* What each format calls a record's tags. Indexed by Tag; each list ends with NULL. */
#ifndef LOGICA_RECORDS_TAGS_H
#define LOGICA_RECORDS_TAGS_H

#include "logica/records/record.h"

extern const char *const pgn_tag_names[TAG_COUNT + 1];
extern const char *const sgf_tag_names[TAG_COUNT + 1];
extern const char *const ggf_tag_names[TAG_COUNT + 1];

#endif
