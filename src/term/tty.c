#include "tty.h"

#include <termios.h>
#include <unistd.h>

static struct {
    bool taken;
    bool key_by_key;
    bool hides_typing;
    struct termios found;
} tty;

static void apply_ours(void) {
    struct termios ours = tty.found;
    ours.c_iflag &= ~(tcflag_t)IXON;
    if (tty.key_by_key) {
        ours.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
        ours.c_cc[VMIN] = 1;
        ours.c_cc[VTIME] = 0;
    } else if (tty.hides_typing) {
        ours.c_lflag = (ours.c_lflag & ~(tcflag_t)ECHO) | ECHONL;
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

static void change_setting(bool *setting, bool on) {
    const bool changed = *setting != on;
    *setting = on;
    if (tty.taken && changed) {
        apply_ours();
    }
}

void tty_key_by_key(bool on) {
    change_setting(&tty.key_by_key, on);
}

void tty_hide_typing(bool on) {
    change_setting(&tty.hides_typing, on);
}

bool tty_edits_lines(void) {
    struct termios now;
    return tcgetattr(STDIN_FILENO, &now) == 0 && (now.c_lflag & ICANON) != 0;
}
