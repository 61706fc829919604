#!/bin/sh
# libs.sh CC [FLAG...]: prints the libraries that this system needs for functions that most have in
# libc, and the linker's flags that save memory here.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# needs LIBRARY CC [FLAG...]: prints it if the program on standard input links only with it.
needs() {
    library=$1
    shift
    cat >"$work/probe.c"
    if ! "$@" -o "$work/probe" "$work/probe.c" 2>/dev/null &&
        "$@" -o "$work/probe" "$work/probe.c" "$library" 2>/dev/null; then
        printf '%s ' "$library"
    fi
}

# armel, mipsel and 32-bit powerpc have no instruction for these.
needs -latomic "$@" <<'END'
#include <stdatomic.h>
atomic_ullong count;
int main(void) { return (int)(atomic_fetch_add(&count, 1) + atomic_load(&count)); }
END

needs -liconv "$@" <<'END'
#include <iconv.h>
int main(void) { return iconv_close(iconv_open("UTF-8", "UTF-8")); }
END

# These leave out an unused libm, and shrink the relocations. Each saves a process over 0.2 MB. The
# probe is run, since a linker may take a flag that the system's loader does not understand.
echo 'static int one = 1, *at = &one; int main(void) { return *at - 1; }' >"$work/probe.c"
for flag in -Wl,--as-needed -Wl,-z,pack-relative-relocs; do
    if "$@" -Wl,--fatal-warnings "$flag" -o "$work/probe" "$work/probe.c" 2>/dev/null &&
        "$work/probe" 2>/dev/null; then
        printf '%s ' "$flag"
    fi
done
