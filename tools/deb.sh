#!/bin/sh
# deb.sh SOURCE ROOT VERSION OUTPUT: turns an installed tree into a Debian package, dated
# SOURCE_DATE_EPOCH.
set -eu
export LC_ALL=C
source=$1 root=$(cd "$2" && pwd) version=$3 output=$4
maintainer=${DEB_MAINTAINER:-"Tabuleiro <tabuleiro@example.org>"}
docs=$root/usr/share/doc/tabuleiro
umask 022

strip --remove-section=.comment --remove-section=.note "$root/usr/games/tabuleiro" \
    "$root/usr/games/tabuleiro-referee" "$root/usr/games/tabuleiro-server"
find "$root/usr/share/man" -type f -exec gzip -9n {} +
find "$root/usr/share/man" -type l -name '*.6' | while read -r link; do
    ln -s "$(readlink "$link").gz" "$link.gz"
    rm "$link"
done

mkdir -p "$docs" "$root/DEBIAN" "$root/../debian"
install -m 644 "$source/README" "$source"/docs/*.md "$docs"
gzip -9n <"$source/NEWS" >"$docs/NEWS.gz"
printf 'tabuleiro (%s) unstable; urgency=medium\n\n  * Version %s.\n\n -- %s  %s\n' \
    "$version" "$version" "$maintainer" "$(date -Ru -d "@$SOURCE_DATE_EPOCH")" |
    gzip -9n >"$docs/changelog.gz"
cat >"$docs/copyright" <<END
Format: https://www.debian.org/doc/packaging-manuals/copyright-format/1.0/
Upstream-Name: Tabuleiro

Files: *
Copyright: 2026 The authors of Tabuleiro
License: GPL-3+
 Tabuleiro is free software, under version 3 or any later version of the GNU
 General Public License, which is in /usr/share/common-licenses/GPL-3.
END

# dpkg-shlibdeps wants to find a control file beside it.
touch "$root/../debian/control"
depends=$(cd "$root/.." && dpkg-shlibdeps -O "$root"/usr/games/tabuleiro* | sed 's/^shlibs:Depends=//')
# Counted as dpkg-gencontrol does, since du depends on the file system.
size=$(find "$root/usr" -type f -printf '%s\n' -o -printf '1\n' |
    awk '{ kib += int(($1 + 1023) / 1024) } END { print kib }')
cat >"$root/DEBIAN/control" <<END
Package: tabuleiro
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: $maintainer
Installed-Size: $size
Depends: $depends
Section: games
Priority: optional
Description: two Brazilian board games for the terminal
 Lógica Chinesa is the Reversi of the Odyssey² console, standard or
 directional, against the machine or a friend. +- (Mais ou Menos) is Hudson
 Lacerda's arithmetic walk over a grid. Both are made for play over SSH.
END
(cd "$root" && find usr -type f -exec md5sum {} + | sort -k 2 >DEBIAN/md5sums)
chmod -R u=rwX,go=rX,a-s "$root"
find "$root" -exec touch -h -d "@$SOURCE_DATE_EPOCH" {} +
dpkg-deb --root-owner-group --build "$root" "$output"
