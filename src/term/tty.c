#include "tty.h"

#include <termios.h>
#include <unistd.h>

static struct {
    bool taken;
    bool key_by_key;
    struct termios found;
} tty;

static void apply_ours(void) {
    struct termios ours = tty.found;
    ours.c_iflag &= ~(tcflag_t)IXON;
    if (tty.key_by_key) {
        ours.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
        ours.c_cc[VMIN] = 1;
        ours.c_cc[VTIME] = 0;
    }
    tcsetattr(STDIN_FILENO, TCSANOW, &ours);
}

void tty_take(void) {
    if (!tty.taken) {
        tty.taken = tcgetattr(STDIN_FILENO, &tty.found) == 0;
    }
    if (tty.taken) {
        apply_ours();
    }
}

void tty_give_back(void) {
    if (tty.taken) {
        tcsetattr(STDIN_FILENO, TCSANOW, &tty.found);
        tty.taken = false;
    }
}

void tty_key_by_key(bool on) {
    const bool changed = tty.key_by_key != on;
    tty.key_by_key = on;
    if (tty.taken && changed) {
        apply_ours();
    }
}

bool tty_edits_lines(void) {
    struct termios now;
    return tcgetattr(STDIN_FILENO, &now) == 0 && (now.c_lflag & ICANON) != 0;
}
