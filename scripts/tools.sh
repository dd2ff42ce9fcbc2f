#!/usr/bin/env bash
# Makes sure that everything `make test` runs is there. On Debian and Ubuntu it
# installs what is missing; elsewhere it says what to install.
set -euo pipefail
cd "$(dirname "$0")/.."

linter_version=2.12.2
pebble_version=2.10.3
oldest_node=18

has() {
	for program; do
		command -v "$program" >/dev/null && return
	done
	return 1
}

fail() {
	echo "$*" >&2
	exit 1
}

as_root() {
	if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Debian starts a server as it installs it, but the tests start their own.
stop_service() {
	if [ -d /run/systemd/system ]; then
		as_root systemctl disable --now "$1"
	elif [ -x "/etc/init.d/$1" ]; then
		as_root service "$1" stop
	fi
}

install_packages() {
	has apt-get || fail "The tests need these; install them and try again: $*"
	as_root apt-get update -qq
	local packages=("$@")
	# Ubuntu has no firefox-esr.
	[ -n "$(apt-cache madison firefox-esr)" ] || packages=("${packages[@]/#firefox-esr/firefox}")
	as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
	for package; do
		case $package in redis-server | nginx | caddy) stop_service "$package" ;; esac
	done
}

missing=()
has gcc || missing+=(gcc libc6-dev)
has redis-server || missing+=(redis-server) # It is Sentinel too.
has nginx || missing+=(nginx)
has caddy || missing+=(caddy)
has pgn-extract /usr/games/pgn-extract || missing+=(pgn-extract)
has stockfish /usr/games/stockfish || missing+=(stockfish)
has node || missing+=(nodejs)
has npm || missing+=(npm)
has chromium chromium-browser google-chrome || missing+=(chromium)
# The headless shell halves the time of the browser tests, but cannot show notifications. Debian has it, and Ubuntu doesn't.
if grep -qsx ID=debian /etc/os-release; then
	has chromium-headless-shell || missing+=(chromium-headless-shell)
fi
has firefox-esr firefox || missing+=(firefox-esr)
if [ "$(uname)" = Linux ] && [ -z "$(fc-list 'Noto Color Emoji' 2>/dev/null)" ]; then
	missing+=(fontconfig fonts-noto-color-emoji)
fi
# The layout tests need real glyphs for other scripts, some of which are far wider than a box.
if [ "$(uname)" = Linux ] && [ -z "$(fc-list 'Noto Naskh Arabic' 2>/dev/null)" ]; then
	missing+=(fontconfig fonts-noto-core)
fi
[ "$(uname)" != Linux ] || has faketime || missing+=(faketime)
[ ${#missing[@]} = 0 ] || install_packages "${missing[@]}"

[ "$(node -p 'parseInt(process.versions.node)')" -ge $oldest_node ] ||
	fail "The tests need Node $oldest_node or later, and this is $(node --version)."

[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund

if [ "$(golangci-lint version --short 2>/dev/null)" != $linter_version ]; then
	GOBIN=$PWD/bin go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$linter_version"
fi

# Let's Encrypt's ACME server for tests, and the DNS server that leads it to loopback.
for program in pebble pebble-challtestsrv; do
	if [[ "$(go version -m "bin/$program" 2>/dev/null)" != *"v$pebble_version"* ]]; then
		GOBIN=$PWD/bin go install "github.com/letsencrypt/pebble/v2/cmd/$program@v$pebble_version"
	fi
done
