#!/bin/sh
# Makes the tarball and the package, and from that tarball makes both again, with all else changed
# that can be. They must be the same bytes. Needs the program built, and root to be another user.
set -eu
export SOURCE_DATE_EPOCH=1700000000
first=$PWD/build/reproducible
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

rm -rf "$first"/tabuleiro*
TZ=UTC LC_ALL=C make -s BUILD=build/reproducible dist deb

second="$work/another folder"
mkdir "$second"
tar -xzf "$first"/tabuleiro-*.tar.gz -C "$second" --strip-components=1
find "$second" -exec touch -h -d 2001-02-03 {} +
chown -hR nobody:nogroup "$work"
chmod -R go= "$work"
chmod g+s "$second"
cd "$second"
umask 077
HOME=$work TZ=BRT3 LC_ALL=C.UTF-8 LANGUAGE=pt_BR \
    setpriv --reuid=nobody --regid=nogroup --clear-groups make -s dist deb

for package in "$first"/tabuleiro-*.tar.gz "$first"/tabuleiro_*.deb; do
    cmp "$package" "build/${package##*/}"
done

dpkg-deb -x "$first"/tabuleiro_*.deb unpacked
zcat unpacked/usr/share/doc/tabuleiro/NEWS.gz | cmp - NEWS
# The packaged program must find the weights in it, and value a position as the usual build does.
analyse() { echo f5d6c3d3c4f4 | "$1/logica-chinesa" --analyse - --nodes 100000; }
analyse unpacked/usr/games >analysis
analyse "$first/.." | cmp - analysis
echo "the tarball and the package are reproducible"
