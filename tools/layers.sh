#!/bin/sh
# Holds the source to docs/architecture.md: what each folder may include, and, given the objects
# too, that no files call each other in a circle.
# Usage: layers.sh SOURCE-TREE [OBJECT...]
set -eu
tree=$1
shift
games=$(sed -n 's/^GAME(\(.*\))$/\1/p' "$tree/src/games.def" | tr '\n' ' ')

# Prints each include that is not allowed, with the reason.
forbidden_includes() {
    (cd "$tree" && grep -rn '^ *# *include' src include --include='*.[ch]') | awk -v games="$games" '
        BEGIN {
            shared = split("base game club term app menu table cli", order, " ")
            for (i = 1; i <= shared; i++) rank[order[i]] = i
            rank["referee"] = rank["club"]
            split(games, list, " ")
            for (i in list) is_game[list[i]] = 1
            split("rules engine records solver history archive openings", list, " ")
            for (i in list) is_headless[list[i]] = 1
        }
        function refuse(why) { print place[1] ":" place[2] ": " header " " why }
        {
            split($0, place, ":")
            split(place[1], path, "/")
            from = path[2]
            if (!match($0, /["<][^">]*[">]/)) next
            header = substr($0, RSTART + 1, RLENGTH - 2)
            split(header, part, "/")
            to = part[1]
        }
        header ~ /\.\.\/.*\// { refuse("reaches into a private folder") }
        { names_subfolder = $0 ~ /include *"[^"]*\// && !(to in rank) && !(to in is_game) }
        from in is_game && path[4] == "" && names_subfolder {
            refuse("reaches into a private folder")
        }
        header ~ /curses/ && from != "term" { refuse("is for term alone") }
        header ~ /sqlite/ && from != "referee" { refuse("is for the referee alone") }
        to in is_game && to != from { refuse("belongs to a game") }
        to in rank && from in rank && rank[to] > rank[from] { refuse("is in a later layer") }
        to == "cli" && from in is_game { refuse("is in a later layer") }
        from in is_game && path[3] in is_headless && to in rank && rank[to] >= rank["term"] {
            refuse("is part of the interface")
        }
        from in is_game && path[3] in is_headless && to == from && !(part[2] in is_headless) {
            refuse("is part of the interface")
        }'
}

# Prints "CALLER CALLEE" for each pair of objects of which the first uses the second.
calls() {
    nm -A -P -g "$@" | awk '
        { sub(/:$/, "", $1) }
        $3 == "U" { users[NR] = $1; wanted[NR] = $2; next }
        { owner[$2] = $1 }
        END { for (i in users) if (wanted[i] in owner) print users[i], owner[wanted[i]] }'
}

faults=$(forbidden_includes)
if [ -n "$faults" ]; then
    echo "$faults" >&2
    exit 1
fi
if [ $# -gt 0 ]; then
    pairs=$(calls "$@")
    test -n "$pairs"
    echo "$pairs" | tsort >/dev/null
fi
