/* Solves the positions on standard input with the engine alone, and prints all but the times. It
 * needs no curses, so it can be built for another processor and compared. */
#include "logica/engine/engine.h"
#include "logica/rules/notation.h"

#include <inttypes.h>
#include <stdio.h>

int main(void) {
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    char line[256];
    while (fgets(line, sizeof line, stdin) != NULL) {
        const char *text = line;
        Position position;
        for (Rule rule = RULE_STANDARD; rule < RULE_COUNT && position_scan(&text, &position, NULL);
             rule++, text = line) {
            Answer answer;
            engine_search(engine, &(Query){.board = position.board, .rule = rule}, &answer);
            printf("%d %" PRIu64 "\n", answer.score, answer.nodes);
        }
    }
    engine_destroy(engine);
    return STATUS_OK;
}
