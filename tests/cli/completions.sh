#!/bin/sh
# completions.sh BUILD: asks each shell to complete an option and a value.
set -eu
PATH=$(cd "$1" && pwd):$PATH
expect() {
    case $2 in
    *"$1"*) ;;
    *) echo "completion gave no $1, but: $2" >&2 && exit 1 ;;
    esac
}
in_bash() {
    bash -c 'eval "$(tabuleiro --completion=bash)"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _tabuleiro "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[*]}"' bash "$@"
}
in_fish() { fish -c "tabuleiro --completion=fish | source; complete -C '$1'"; }
# zsh completes only at a prompt, so it gets a terminal of its own.
in_zsh() {
    folder=$(mktemp -d)
    tabuleiro --completion=zsh >"$folder/_tabuleiro"
    timeout 20 zsh -fc 'zmodload zsh/zpty; zpty shell zsh -f
        zpty -w shell "fpath=($1 \$fpath); autoload compinit; compinit -u -D"
        zpty -w -n shell "$2$(printf "\t")"; zpty -r -m shell line "*$3*"; echo "$line"' zsh "$folder" "$1" "$2" || true
    rm -r "$folder"
}

expect --solvable "$(in_bash tabuleiro +- --solva)"
expect machine "$(in_bash logica-chinesa --black = ma)"
expect --solvable "$(in_fish 'mais-ou-menos --solva')"
expect machine "$(in_fish 'tabuleiro logica-chinesa --black=ma')"
expect ternate "$(in_zsh 'tabuleiro mais-ou-menos --al' ternate)"
expect yssey "$(in_zsh 'logica-chinesa --theme=od' yssey)"
echo "completions work in bash, fish and zsh"
