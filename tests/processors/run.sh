#!/bin/sh
# run.sh BUILD TARGET: builds the whole program for another processor, and has the native tests drive
# it under qemu. TARGET is a Debian architecture, or no-avx2 for the native build on an older x86-64.
# It needs Debian's cross compiler for the target, and takes that target's curses from apt.
set -eu
build=$(cd "$1" && pwd)
target=$2
work=$build/processors/$target
mkdir -p "$work/bin"

# With apt's lists in a folder of their own, so that the host gains no architecture.
fetch_curses() {
    mkdir -p "$work/apt/lists/partial"
    set -- -qq -o APT::Architecture="$target" -o APT::Architectures="$target" \
        -o Dir::State::Lists="$work/apt/lists" -o Dir::State::status=/dev/null \
        -o Dir::Cache="$work/apt" -o APT::Sandbox::User="$(id -un)"
    apt-get "$@" update 2>/dev/null || true # a source that lacks the architecture does not matter
    (cd "$work/apt" && apt-get "$@" download libncurses-dev)
    dpkg-deb -x "$work"/apt/libncurses-dev_*.deb "$work/curses"
    rm -rf "$work/apt"
}

cross_build() {
    [ -d "$work/curses" ] || fetch_curses
    libraries=$work/curses/usr/lib/$1
    "${MAKE:-make}" BUILD="$work/build" CC="$1-gcc" AR="$1-ar" CFLAGS='-O0 -Werror' \
        CURSES_CFLAGS="-I$work/curses/usr/include" \
        CURSES_LIBS="$libraries/libncursesw.a $libraries/libtinfo.a" "$work/build/tabuleiro"
    program=$work/build/tabuleiro
    emulator="$2 -L /usr/$1"
}

case $target in
arm64) cross_build aarch64-linux-gnu qemu-aarch64 ;;
armel) cross_build arm-linux-gnueabi qemu-arm ;;
s390x) cross_build s390x-linux-gnu qemu-s390x ;;
no-avx2) program=$build/tabuleiro emulator="qemu-x86_64 -cpu qemu64" ;;
*) echo "run.sh: unknown target $target" >&2 && exit 2 ;;
esac

for name in tabuleiro logica-chinesa mais-ou-menos +-; do
    printf '#!/bin/sh\nexec %s -0 %s %s "$@"\n' "$emulator" "$name" "$program" >"$work/bin/$name"
    chmod +x "$work/bin/$name"
done
echo "On $target:"
NATIVE=$build PATH="$work/bin:$PATH" "$build/check-processors"
