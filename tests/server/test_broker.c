/* The broker's answers to requests that no ordinary SSH client leads a transport to make. The tests
 * put a transport of their own in the real one's place. */
#include "support/club.h"

#include "club/ipc.h"
#include "server/server.h"

#include <sys/wait.h>

#define START "start 0 24 80 0 0"

static const char *const *requests; /* ends with NULL */

/* Makes each request, and writes the first word of each answer to the file "answers". */
void transport_run(const Server *server, int socket, int broker, Millis timeout) {
    (void)server, (void)socket, (void)timeout;
    FILE *answers = fopen("answers", "w");
    setvbuf(answers, NULL, _IONBF, 0);
    IpcMessage answer;
    for (const char *const *request = requests;
         *request != NULL && ipc_send(broker, NO_FD, "%s", *request) &&
         ipc_receive(broker, &answer, NULL);
         request++) {
        fprintf(answers, "%s ", message_word(&answer.line));
    }
}

static const char *answers_to(const char *const *list) {
    const Server server = {.folder = run("printf %%s \"$PWD\"/" STATE).out,
                           .language = "en",
                           .readable = (const char *const[]){NULL},
                           .command = (const char *const[]){"tabuleiro", "--version", NULL}};
    Accepted accepted = {.socket = NO_FD, .address = "127.0.0.1"};
    accepted.settings = club_settings_defaults;
    string_copy(accepted.settings.invitation, INVITATION_SIZE, "aaaa-bbbb-cccc");
    int listener[2];
    ck_assert(ipc_open(listener, NULL));
    accepted.listener = listener[1];
    requests = list;
    const pid_t broker = fork();
    if (broker == 0) {
        broker_run(&server, &accepted);
        _exit(EXIT_SUCCESS);
    }
    waitpid(broker, NULL, 0);
    return read_file("answers");
}

#define ANSWERS_TO(...) answers_to((const char *const[]){__VA_ARGS__, NULL})

TEST(only_an_admitted_connection_gets_a_terminal) {
    ck_assert_str_eq(ANSWERS_TO(START), "");
    ck_assert_str_eq(ANSWERS_TO("user aaaa-bbbb-cccc", START), "yes yes ");
}

/* SSH lets a client sign with a key that it has not offered first. */
TEST(a_code_adds_the_first_unknown_key_that_signed) {
    const char *code = shown_code(start_new_visitor("Ana"));
    ck_assert_str_eq(
        ANSWERS_TO("key FIRST\tana", "key SECOND\tana", run("printf 'code %s'", code).out),
        "no no yes ");
    ck_assert_str_eq(sql("SELECT key FROM keys"), "FIRST\n");
}
