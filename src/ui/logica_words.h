/* Lógica Chinesa in words, for both of its views. Each adds whole sentences to `out`. */
#ifndef UI_LOGICA_WORDS_H
#define UI_LOGICA_WORDS_H

#include "logica/engine/study.h"
#include "logica/records/records.h"
#include "logica/rules/game.h"

/* With `squares`, names each army captured. */
void describe_ply(const Logica *game, int32_t index, bool squares, Text *out);
void describe_ending(const Logica *game, Text *out);
void describe_hint(Board board, const Answer *answer, bool every_move, Text *out);
void describe_mistake(const Review *review, int32_t ply, Text *out);
void describe_review(const Review *review, Text *out);

/* m:ss, rounded up. */
MoveText clock_text(Millis left);

void logica_rules(Text *out);
void logica_help(Text *out);

static inline const char *rule_title(Rule rule) {
    return rule == RULE_DIRECTIONAL ? "Lógica Chinesa Direcional" : "Lógica Chinesa";
}

/* The keys that both games share. */
void help_directions(Text *out);
void help_key(Text *out, const char *key, const char *meaning);

#endif
