#!/bin/sh
# run.sh BUILD: starts an sshd on loopback with throw-away users, and runs this folder's
# tests against it. It needs root, to make the users.
set -eu
build=$(cd "$1" && pwd)
users="tabuleiro-one tabuleiro-two tabuleiro-play tabuleiro-open tabuleiro-home"
[ "$(id -u)" = 0 ] || { echo "make check-ssh needs root, to make its users" >&2; exit 1; }

work=$(mktemp -d /tmp/tabuleiro-ssh-XXXXXX)
made=
clean_up() {
    [ ! -f "$work/pid" ] || kill "$(cat "$work/pid")"
    for user in $made; do
        pkill -KILL -u "$user" || true
        userdel -f "$user" 2>/dev/null || true
    done
    rm -rf "$work"
}
trap clean_up EXIT
trap 'exit 1' HUP INT TERM

chmod 755 "$work"
mkdir -p /run/sshd "$work/bin"
mkdir -m 1777 "$work/tables"
cp -P "$build/tabuleiro" "$build/tabuleiro-referee" "$build/logica-chinesa" "$build/mais-ou-menos" "$work/bin"
suites="test_ssh.c test_failures.c"
for user in $users; do
    useradd --create-home --home-dir "$work/$user" --shell /bin/sh --password '*' "$user"
    made="$made $user"
done
passwd --quiet --delete tabuleiro-open
ssh-keygen -q -t ed25519 -N '' -f "$work/host"
ssh-keygen -q -t ed25519 -N '' -f "$work/key"
chmod 644 "$work/key.pub"

# One user installs as the README says, and has sshd's own PATH. The kiosks' blocks are the
# manual's.
"${MAKE:-make}" -s install PREFIX="$work/tabuleiro-home/.local"
cat >"$work/sshd_config" <<END
ListenAddress 127.0.0.1
HostKey $work/host
PidFile $work/pid
AuthorizedKeysFile $work/key.pub
StrictModes no
PasswordAuthentication no
KbdInteractiveAuthentication no
UsePAM yes
AllowUsers $users
SetEnv PATH=$work/bin:/usr/bin:/bin TABULEIRO_TABLES=$work/tables LANG=C.UTF-8
Match User tabuleiro-home
    SetEnv TABULEIRO_TABLES=$work/tables LANG=C.UTF-8
END
for user in tabuleiro-play tabuleiro-open; do
    sed -n '/^    Match User play$/,/^$/p' "$SOURCE/docs/kiosk.md" | sed "s/User play/User $user/"
done >>"$work/sshd_config"
sed -n '/^        ExposeAuthInfo yes$/,/^$/p' "$SOURCE/docs/kiosk.md" >>"$work/sshd_config"
port=$((20000 + $$ % 10000))
/usr/sbin/sshd -f "$work/sshd_config" -p "$port"
tries=0
until [ -f "$work/pid" ]; do
    [ $((tries += 1)) -lt 100 ] || { echo "sshd did not start on port $port" >&2; exit 1; }
    sleep 0.05
done

echo "[127.0.0.1]:$port $(cat "$work/host.pub")" >"$work/known_hosts"
cat >"$work/bin/login" <<END
#!/bin/sh
user=\$1
shift
exec ssh -F none -q -t -e none -p $port -i $work/key -o BatchMode=yes \\
    -o UserKnownHostsFile=$work/known_hosts "\$user@127.0.0.1" "\$@"
END
cat >"$work/bin/visit" <<END
#!/bin/sh
exec ssh -F none -q -T -p $port -o IdentitiesOnly=yes -o IdentityAgent=none \\
    -o UserKnownHostsFile=$work/known_hosts "\$@" tabuleiro-open@127.0.0.1
END
chmod +x "$work/bin/login" "$work/bin/visit"
status=0
for suite in $suites; do
    PATH="$work/bin:$PATH" TABLES="$work/tables" CK_RUN_SUITE=$suite "$build/check-ssh" || status=1
done
CK_RUN_SUITE=test_evening.c "$build/check-ssh" || status=1
exit $status
