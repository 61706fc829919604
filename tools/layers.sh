#!/bin/sh
# Holds the source to docs/architecture.md: what each folder may include, and that no folders
# include each other in a circle.
# Usage: layers.sh SOURCE-TREE
set -eu
tree=$1
games=$(sed -n 's/^GAME(\(.*\))$/\1/p' "$tree/src/games.def" | tr '\n' ' ')

# Prints FILE:LINE:#include ... for every include in the tree.
includes() {
    (cd "$tree" && grep -rn '^ *# *include' src include --include='*.[ch]')
}

# Prints each include that is not allowed, with the reason.
forbidden_includes() {
    includes | awk -v games="$games" '
        BEGIN {
            shared = split("base game tournament club term app menu table cli", order, " ")
            for (i = 1; i <= shared; i++) rank[order[i]] = i
            rank["referee"] = rank["club"]
            rank["server"] = rank["app"]
            split(games, list, " ")
            for (i in list) is_game[list[i]] = 1
            split("rules game engine records solver history archive", list, " ")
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
        header ~ /libssh|seccomp/ && from != "server" { refuse("is for the SSH server alone") }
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

# Prints "USER USED" for each include of a header by its folder. src/X and include/X are one folder.
folder_uses() {
    includes | sed -En 's,^(src|include)/([^:]*)/[^/:]*:[0-9]*: *# *include *"([^"]*)/[^/"]*".*,\2 \3,p'
}

faults=$(forbidden_includes)
if [ -n "$faults" ]; then
    echo "$faults" >&2
    exit 1
fi
uses=$(folder_uses)
test -n "$uses"
echo "$uses" | tsort >/dev/null
