#!/bin/sh
# Adds tests/noughts to a copy of the tree, with one row, and runs it by its installed name.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$(dirname "$0")/.."
cp -RP Makefile configure.ac include man po src tools "$work"
mkdir "$work/src/noughts"
cp tests/noughts/*.[ch] "$work/src/noughts"
echo 'GAME(noughts)' >>"$work/src/games.def"
make -s -C "$work" -j"$(nproc)" CFLAGS=-O0 check-layers install PREFIX="$work/prefix"
echo b2 c1 a3 | HOME=$work LC_ALL=C "$work/prefix/bin/noughts" | grep -q 'X wins'
test -e "$work/prefix/share/bash-completion/completions/noughts"
