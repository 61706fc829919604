#!/bin/sh
# deps.sh build|check: installs what is missing to build, or to build and test.
set -eu
cc=${CC:-cc}

has_header() {
    # shellcheck disable=SC2046 # the flags are meant to be split
    echo "#include <$1>" | $cc $(pkg-config --cflags "${2:-}" 2>/dev/null) -E - >/dev/null 2>&1
}

missing=
has_header stdio.h || missing="$missing compiler"
command -v awk >/dev/null || missing="$missing awk"
has_header curses.h ncursesw || missing="$missing ncurses"
# The games themselves can be built without the rest.
required=$missing
has_header sqlite3.h sqlite3 || missing="$missing sqlite"
has_header libssh/server.h libssh || missing="$missing libssh"
[ "$(uname)" != Linux ] || has_header seccomp.h libseccomp || missing="$missing libseccomp"
if [ "$1" = check ]; then
    command -v pkg-config >/dev/null || missing="$missing pkg-config"
    has_header check.h check || missing="$missing check"
    has_header vterm.h vterm || missing="$missing libvterm"
    has_header zlib.h zlib || missing="$missing zlib"
    command -v ssh >/dev/null || missing="$missing ssh"
    command -v dbclient >/dev/null || missing="$missing dropbear"
    infocmp putty >/dev/null 2>&1 || missing="$missing terminfo"
fi
[ -n "$missing" ] || exit 0

manager=
for candidate in apt-get dnf zypper pacman apk brew; do
    if [ -z "$manager" ] && command -v $candidate >/dev/null; then manager=$candidate; fi
done

packages=
for need in $missing; do
    case $manager:$need in
    apt-get:compiler) name="gcc libc6-dev" ;;
    apk:compiler) name=build-base ;;
    *:compiler) name=gcc ;;
    *:awk) name=gawk ;;
    apt-get:ncurses) name=libncurses-dev ;;
    apt-get:sqlite) name=libsqlite3-dev ;;
    apt-get:libssh | apt-get:libseccomp) name=$need-dev ;;
    apt-get:ssh | apk:ssh) name=openssh-client ;;
    dnf:ssh | zypper:ssh) name=openssh-clients ;;
    *:ssh) name=openssh ;;
    apt-get:dropbear) name=dropbear-bin ;;
    apk:dropbear) name=dropbear-dbclient ;;
    *:dropbear) name=dropbear ;;
    zypper:sqlite) name=sqlite3-devel ;;
    apt-get:libvterm) name=libvterm-dev ;;
    apt-get:zlib) name=zlib1g-dev ;;
    apt-get:terminfo) name="ncurses-bin ncurses-term" ;;
    dnf:terminfo) name="ncurses ncurses-term" ;;
    zypper:terminfo) name=terminfo ;;
    apk:terminfo) name="ncurses ncurses-terminfo" ;;
    *:terminfo) name=ncurses ;;
    apk:pkg-config | pacman:pkg-config) name=pkgconf ;;
    *:pkg-config) name=pkg-config ;;
    dnf:* | zypper:*) name=$need-devel ;;
    apk:*) name=$need-dev ;;
    *) name=$need ;;
    esac
    packages="$packages $name"
done

case $manager in
apt-get) command="apt-get update && apt-get install -y --no-install-recommends$packages" ;;
dnf | zypper) command="$manager install -y$packages" ;;
pacman) command="pacman -S --needed --noconfirm$packages" ;;
apk) command="apk add$packages" ;;
brew) command="brew install$packages" ;;
*)
    echo "Please install, with their development files:$missing" >&2
    [ "$1$required" = build ]
    exit
    ;;
esac

echo "Installing:$packages"
if [ "$(id -u)" = 0 ] || [ "$manager" = brew ]; then
    DEBIAN_FRONTEND=noninteractive sh -c "$command"
elif ! command -v sudo >/dev/null || ! sudo sh -c "$command"; then
    echo "Please ask the host's administrator to run: $command" >&2
    [ "$1$required" = build ]
fi
