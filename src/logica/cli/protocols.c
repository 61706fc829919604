/* The modes in which another program uses the engine, through standard input and output. */
#include "tools.h"

#include "base/rng.h"
#include "logica/engine/gtp.h"
#include "logica/game/game_type.h"
#include "term/output.h"

#include <stdio.h>
#include <stdlib.h>

/* Reads one line, without control characters, as GTP requires. Returns false at the end of the
 * input. */
static bool read_command(Text *line) {
    int byte;
    text_truncate(line, 0);
    while ((byte = getchar()) != EOF && byte != '\n') {
        if (line->length <= GTP_LINE_LIMIT && (byte >= ' ' || byte == '\t')) {
            text_char(line, (char)byte);
        }
    }
    return byte != EOF || line->length > 0;
}

ExitStatus tool_gtp(const Launch *launch, Error *error) {
    const LogicaFlags *flags = launch->flags;
    const LogicaSetup *setup = launch->setup;
    const uint32_t seed =
        setup->seed != SEED_UNSET ? (uint32_t)setup->seed : (uint32_t)rng_entropy();
    Gtp *gtp = allocate(1, sizeof *gtp);
    Text line = {0};
    Text reply = {0};
    (void)error;
    gtp_start(gtp, setup_rule(setup),
              (Skill){.level = setup->level, .time = setup->time, .seed = seed}, flags->threads);
    while (!gtp->quit && output_failure() == 0 && read_command(&line)) {
        text_truncate(&reply, 0);
        gtp_command(gtp, text_string(&line), &reply);
        output_add(text_string(&reply));
        output_flush();
    }
    player_free(&gtp->player);
    text_free(&line);
    text_free(&reply);
    free(gtp);
    return STATUS_OK;
}
