/* The requests that a guest's confined process makes of its broker. */
#include "club/guest.h"

#include "base/i18n.h"
#include "club/ipc.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

GuestStage guest_stage(void) {
    int32_t stage = STAGE_NOT_A_GUEST;
    parse_int32(getenv(GUEST_STAGE_VARIABLE), STAGE_LOGIN, STAGE_MEMBER, &stage);
    return (GuestStage)stage;
}

int guest_connect(const char *codes, Error *error) {
    IpcMessage answer;
    int fd = NO_FD;
    if (ipc_send(GUEST_BROKER_FD, NO_FD, "connect %s", codes)) {
        ipc_receive(GUEST_BROKER_FD, &answer, &fd);
    }
    if (fd == NO_FD) {
        fail(error, _("The referee does not answer."));
    }
    return fd;
}

void guest_evict(const char *id) {
    IpcMessage answer;
    if (ipc_send(GUEST_BROKER_FD, NO_FD, "evict %s", id)) {
        ipc_receive(GUEST_BROKER_FD, &answer, NULL);
    }
}

bool guest_report_login(int64_t member, const char *code, bool is_new) {
    IpcMessage answer;
    return ipc_send(GUEST_BROKER_FD, NO_FD, "login %" PRId64 " %s %d", member, code, is_new) &&
           ipc_receive(GUEST_BROKER_FD, &answer, NULL) && strcmp(answer.text, "yes") == 0;
}
