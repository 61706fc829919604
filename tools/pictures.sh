#!/bin/bash
# Takes pictures of the screens that tests/data/screens/list describes, in real terminals under Xvfb.
# Usage: pictures.sh SOURCE-TREE BUILD-FOLDER OUTPUT-FOLDER
# SCREENS, SIZES and LOOKS narrow the choice. Each picture is OUTPUT/LOOK-SIZE/SCREEN.png, and each
# such folder gets a sheet of all of them beside it.
set -euo pipefail
samples=$(realpath "$1")/tests/data
programs=$(realpath "$2")
mkdir -p "$3"
output=$(realpath "$3")
list=$samples/screens/list
screens=${SCREENS:-$(awk '$1 ~ /^(screen|picture)$/ { print $2 }' "$list")}
sizes=${SIZES:-40x20 80x24 120x40 200x60}
looks=${LOOKS:-kitty kitty-light kitty-characters sixel sixel-light mlterm dark light direct tmux eight none none-light
    ascii console portuguese colour-blind}
moment=$(date -u -d '2026-12-25 17:30' +%s) # as in the tests
font='DejaVu Sans Mono'
# Deuteranopia at full strength, after Machado, Oliveira and Fernandes (2009).
without_green='0.367 0.861 -0.228 0.280 0.673 0.047 -0.012 0.043 0.969'

for tool in Xvfb xterm xdotool import montage sqlite3; do
    command -v "$tool" >/dev/null || { echo "pictures: $tool is missing" >&2; exit 1; }
done
work=$(mktemp -d)
Xvfb -noreset -displayfd 3 -screen 0 2000x1300x24 3>"$work/display" 2>/dev/null &
server=$!
trap 'kill $server; rm -rf "$work"' EXIT
until [ -s "$work/display" ]; do sleep 0.05; done
DISPLAY=:$(cat "$work/display")
export DISPLAY
printf 'set -g status off\nset -g exit-unattached on\n' >"$work/tmux.conf"

# Prints the lines of one screen: its command, and then its steps.
steps_of() {
    awk -v name="$1" \
        '$1 ~ /^(screen|picture)$/ { wanted = $2 == name; sub(/^[a-z]* [^ ]*/, "run") } wanted' "$list"
}

# Starts a terminal in the background. Arguments: the look, the size and the command.
open_terminal() {
    local look=$1 size=$2 ink='#d0d0d0' paper='#121212' settings=(TERM=xterm-256color) model=vt420 words
    read -ra words <<<"$3"
    case $look in *light) ink='#1c1c1c' paper='#ffffff' ;; esac
    case $look in
    kitty-characters) words+=(--graphics=never) ;;
    sixel*) model=vt340 settings=(TERM=xterm) ;;
    mlterm*) settings=(TERM=mlterm) ;;
    direct*) settings=(TERM=xterm-direct) ;;
    eight*) settings=(TERM=xterm-color) ;;
    tmux*) model=vt340 words=(tmux -S "$work/tmux" -f "$work/tmux.conf" new-session "${words[@]}") ;;
    none*) settings+=(NO_COLOR=1) ;;
    ascii) settings+=(LANG=C) ;;
    console) settings=(TERM=linux) ;;
    portuguese) settings+=(LANGUAGE=pt_BR) ;;
    esac
    local command=(env -i -C "$work/home" HOME="$work/home" TABULEIRO_TABLES="$work/home"
        PATH="$programs:$PATH" LANG=C.UTF-8 TZ=UTC0 TABULEIRO_TIME_SHIFT=$((moment - $(date +%s)))
        "${settings[@]}" "${words[@]}")
    if [[ $look = kitty* ]]; then
        LIBGL_ALWAYS_SOFTWARE=1 kitty --config NONE --title picture -o font_family="$font" \
            -o font_size=11 -o foreground="$ink" -o background="$paper" -o remember_window_size=no \
            -o initial_window_width="${size%x*}c" -o initial_window_height="${size#*x}c" \
            "${command[@]}" 2>/dev/null &
    elif [[ $look = mlterm* ]]; then
        HOME=$work LANG=C.UTF-8 mlterm -T picture --type=xft --deffont="$font" --fontsize=15 --aa \
            --fg="$ink" --bg="$paper" --sb=false --border=0 --geometry="$size+0+0" \
            -e "${command[@]}" 2>/dev/null &
    else
        LANG=C.UTF-8 xterm -ti "$model" -T picture -fa "$font" -fs 11 -fg "$ink" -bg "$paper" -b 0 \
            -geometry "$size+0+0" -e "${command[@]}" 2>/dev/null &
    fi
}

take() {
    local look=$1 size=$2 screen=$3 file=$4 step text terminal window others=()
    mkdir -p "$work/home/.local/state/tabuleiro"
    ln -s "$samples" "$work/home/data"
    while read -r step text; do
        case $step in
        run)
            open_terminal "$look" "$size" "$text"
            terminal=$!
            until window=$(xdotool search --onlyvisible --name '^picture$' 2>/dev/null); do
                kill -0 "$terminal" # which fails, and so ends the script, if it did not start
                sleep 0.05
            done
            xdotool windowfocus "$window" mousemove 1999 1299
            case $look in kitty* | mlterm*) sleep 1 ;; sixel*) sleep 0.3 ;; esac
            ;;
        stored) cp "$samples/screens/$text" "$work/home/.local/state/tabuleiro" ;;
        club) cp -R "$samples/stored/1-club" "$work/home/.local/state/tabuleiro/kiosk" ;;
        race)
            mkdir "$work/home/.local/state/tabuleiro/kiosk"
            cat "$samples/stored/1-club.sql" "$samples/screens/race.sql" - <<<"$text" |
                sqlite3 "$work/home/.local/state/tabuleiro/club.db"
            ;;
        other)
            HOME=$work/home TABULEIRO_TABLES=$work/home "$programs/tabuleiro" --kiosk >/dev/null \
                < <(printf %b "$text" | tr '\r' '\n' && sleep 10) &
            others+=($!)
            ;;
        keys) sleep 0.15 && xdotool type --delay 2 -- "$(printf %b "$text")" ;;
        shows) sleep 0.15 ;;
        slowly-shows) sleep 0.6 ;;
        thinking-shows) sleep 6 ;;
        esac
    done < <(steps_of "$screen")
    case $look in kitty* | mlterm* | sixel*) sleep 0.3 ;; esac
    import -window "$window" "$file"
    kill "$terminal" "${others[@]}"
    wait "$terminal" "${others[@]}" 2>/dev/null || true
    # A referee may still be closing its database.
    until rm -rf "$work/home" 2>/dev/null; do sleep 0.1; done
    if [ "$look" = colour-blind ]; then
        mogrify -colorspace RGB -color-matrix "$without_green" -colorspace sRGB "$file"
    fi
}

for look in $looks; do
    for size in $sizes; do
        folder=$output/$look-$size
        pictures=()
        mkdir -p "$folder"
        for screen in $screens; do
            take "$look" "$size" "$screen" "$folder/$screen.png"
            pictures+=("$folder/$screen.png")
        done
        montage "${pictures[@]}" -background '#808080' -geometry +4+4 -tile "${ACROSS:-3}x" "$folder.png"
        echo "$folder.png"
    done
done
