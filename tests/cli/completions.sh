#!/bin/sh
# completions.sh BUILD: presses Tab at the prompts of bash, zsh and fish.
set -eu
PATH=$(cd "$1" && pwd):$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export HOME="$work" TERM=xterm LC_ALL=C.UTF-8
unset XDG_CONFIG_HOME XDG_DATA_HOME XDG_CACHE_HOME
touch partida.pgn
# Without this folder, fish starts a job that reads every man page.
mkdir -p .local/share/fish/generated_completions

# Tab is pressed where the brackets are, and must add what they hold.
cat >cases <<'END'
tabuleiro log[ica-chinesa]
tabuleiro --kio[sk]
tabuleiro cl[ub]
tabuleiro club new-i[nvitation]
tabuleiro club restore par[tida.pgn]
tabuleiro +- --solva[ble]
tabuleiro mais-ou-menos --al[ternate]
tabuleiro logica-chinesa --black=ma[chine]
mais-ou-menos --solva[ble]
logica-chinesa --theme=od[yssey]
logica-chinesa --black ma[chine]
tabuleiro --ascii log[ica-chinesa]
tabuleiro --theme dark log[ica-chinesa]
tabuleiro --theme=dark mai[s-ou-menos]
tabuleiro -s 1 --no-bell log[ica-chinesa]
tabuleiro -1 --level 6 log[ica-chinesa]
tabuleiro -at3 +n --solve mai[s-ou-menos]
tabuleiro --ascii logica-chinesa --lev[el]
tabuleiro --theme dark logica-chinesa --black ma[chine]
tabuleiro --theme=dark -s 1 +- --solva[ble]
tabuleiro -at3 +n --no-bell mais-ou-menos --solva[ble]
tabuleiro --practice=10 logica-chinesa --lev[el]
tabuleiro -1 logica-chinesa --review par[tida.pgn]
tabuleiro --lang en --theme od[yssey]
tabuleiro --black ma[chine]
tabuleiro --white=ma[chine]
tabuleiro --replay par[tida.pgn]
tabuleiro --ascii --lev[el] logica-chinesa
tabuleiro --base=logica-chinesa --kio[sk]
tabuleiro --ascii logica-chinesa --kiosx[]
tabuleiro --ascii logica-chinesa mais-o[]
END

# The line is then made into an echo, with Ctrl-A and Ctrl-E. Ctrl-B moves back.
keys() {
    echo "$1"
    while IFS='[]' read -r before _ after; do
        printf '%s%s' "$before" "$after"
        printf '%s' "$after" | tr -c '\n' '\002'
        printf '\t\001echo \005 >>got\n'
    done <cases
    echo exit
}

# try SHELL SETUP. Some shells add the = that comes before a value.
try() {
    : >got
    tr -d '[]' <cases >expected
    keys "$2" | timeout 60 script -qec "$1" /dev/null >screen
    sed -E 's/=( |$)/\1/' got | diff -u --label expected --label "$1" expected - || status=1
}

status=0
tabuleiro --completion=zsh >_tabuleiro
try 'bash --norc' 'eval "$(tabuleiro --completion=bash)"'
try 'zsh -f' 'bindkey -e; fpath=($PWD $fpath); autoload compinit; compinit -u -D'
# fish shows its completions nothing of the line past the cursor.
sed -i '/] /d' cases
try fish 'tabuleiro --completion=fish | source'
[ $status = 0 ] && echo "completions work in bash, zsh and fish"
