/* The modes in which another program uses the engine, through standard input and output. */
#include "tools.h"

#include "base/rng.h"
#include "logica/engine/gtp.h"
#include "logica/engine/nboard.h"
#include "logica/game/game_type.h"
#include "term/output.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* ---- Reading commands ---- */

/* The commands that have arrived. Control characters are dropped, as GTP requires. */
typedef struct {
    size_t limit; /* one more byte of a line is kept, so that the protocol can refuse it */
    Text partial; /* the line that is still arriving */
    Text lines;   /* whole lines, each with its line end */
    size_t next;  /* where the first unread line starts */
    bool has_ended;
} Inbox;

static void end_line(Inbox *inbox) {
    text_printf(&inbox->lines, "%s\n", text_string(&inbox->partial));
    text_truncate(&inbox->partial, 0);
}

/* Takes in what has arrived, and waits if nothing has. */
static void inbox_receive(Inbox *inbox) {
    uint8_t bytes[4096];
    const ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);
    if (inbox->next > 0) {
        text_drop_front(&inbox->lines, inbox->next);
        inbox->next = 0;
    }
    for (ssize_t i = 0; i < count; i++) {
        if (bytes[i] == '\n') {
            end_line(inbox);
        } else if (inbox->partial.length <= inbox->limit && (bytes[i] >= ' ' || bytes[i] == '\t')) {
            text_char(&inbox->partial, (char)bytes[i]);
        }
    }
    if (count == 0 || (count < 0 && errno != EINTR)) {
        end_line(inbox);
        inbox->has_ended = true;
    }
}

/* Returns false at the end of the input. */
static bool inbox_take(Inbox *inbox, Text *line) {
    while (inbox->next == inbox->lines.length) {
        if (inbox->has_ended) {
            return false;
        }
        inbox_receive(inbox);
    }
    const char *start = inbox->lines.data + inbox->next;
    text_truncate(line, 0);
    text_append(line, start, strcspn(start, "\n"));
    inbox->next += line->length + 1;
    return true;
}

static void inbox_free(Inbox *inbox) {
    text_free(&inbox->partial);
    text_free(&inbox->lines);
}

/* ---- GTP ---- */

ExitStatus tool_gtp(const Launch *launch, Error *error) {
    const LogicaFlags *flags = launch->flags;
    const LogicaSetup *setup = launch->setup;
    const uint32_t seed =
        setup->seed != SEED_UNSET ? (uint32_t)setup->seed : (uint32_t)rng_entropy();
    Gtp *gtp = allocate(1, sizeof *gtp);
    Inbox inbox = {.limit = GTP_LINE_LIMIT};
    Text line = {0};
    Text reply = {0};
    (void)error;
    gtp_start(gtp, setup_rule(setup),
              (Skill){.level = setup->level, .time = setup->time, .seed = seed}, flags->threads);
    while (!gtp->quit && output_failure() == 0 && inbox_take(&inbox, &line)) {
        text_truncate(&reply, 0);
        gtp_command(gtp, text_string(&line), &reply);
        output_add(text_string(&reply));
        output_flush();
    }
    player_free(&gtp->player);
    inbox_free(&inbox);
    text_free(&line);
    text_free(&reply);
    free(gtp);
    return STATUS_OK;
}

/* ---- NBoard ---- */

enum {
    READ_AHEAD_LIMIT = 4 * NBOARD_LINE_LIMIT,
    QUIT_DELAY = SECOND / 2 /* so that a script's quick searches are answered before its `quit` */
};

typedef struct {
    Inbox inbox;
    Millis quit_time; /* NEVER until `quit` has arrived */
} BoardConnection;

static void send_to_board(const char *lines, void *context) {
    (void)context;
    output_add(lines);
    output_flush();
}

/* Returns the events that `fd` has now. An error or a hang-up is always among them. */
static int events_of(int fd, short wanted) {
    struct pollfd watched = {.fd = fd, .events = wanted};
    return poll(&watched, 1, 0) > 0 ? watched.revents : 0;
}

static bool is_waiting(const Inbox *inbox, const char *command) {
    for (size_t at = inbox->next; at < inbox->lines.length;) {
        const char *line = inbox->lines.data + at;
        if (nboard_match(line, command) > 0) {
            return true;
        }
        at += strcspn(line, "\n") + 1;
    }
    return false;
}

/* NBoard sends a new position first and its `ping` after that, so every waiting line is looked at.
 * The end of the input stops nothing, since a script still wants its answers, but a board that has
 * died no longer reads them. */
static bool is_interrupted(void *context) {
    BoardConnection *connection = context;
    Inbox *inbox = &connection->inbox;
    while (!inbox->has_ended && inbox->lines.length - inbox->next < READ_AHEAD_LIMIT &&
           events_of(STDIN_FILENO, POLLIN) != 0) {
        inbox_receive(inbox);
    }
    if (connection->quit_time == NEVER && is_waiting(inbox, "quit")) {
        connection->quit_time = clock_now() + QUIT_DELAY;
    }
    return is_waiting(inbox, "ping") || clock_now() >= connection->quit_time ||
           output_failure() != 0 || events_of(STDOUT_FILENO, 0) != 0;
}

ExitStatus tool_nboard(const Launch *launch, Error *error) {
    const LogicaFlags *flags = launch->flags;
    BoardConnection connection = {.inbox = {.limit = NBOARD_LINE_LIMIT}, .quit_time = NEVER};
    Nboard nboard;
    Text line = {0};
    bool can_continue = true;
    nboard_start(&nboard, (NboardLink){send_to_board, is_interrupted, &connection}, flags->threads);
    while (can_continue && !nboard.quit && output_failure() == 0 &&
           inbox_take(&connection.inbox, &line)) {
        can_continue = nboard_command(&nboard, text_string(&line), error);
    }
    player_free(&nboard.player);
    inbox_free(&connection.inbox);
    text_free(&line);
    return status_of(can_continue);
}
