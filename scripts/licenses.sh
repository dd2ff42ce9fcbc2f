#!/usr/bin/env bash
# Writes the licences of all that a released binary holds to the file that is named.
set -euo pipefail
cd "$(dirname "$0")/.."

modules() {
	for system in linux darwin windows; do
		CGO_ENABLED=0 GOOS=$system go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/parlor
	done | sort -u
}

section() {
	printf '\n======== %s ========\n\n' "$1"
	cat "${@:2}"
}

mkdir -p "$(dirname "$1")"
{
	section "The page's libraries" static/lib/LICENSES.txt
	# Go's own licence is that of its x modules, and some systems' packages of Go leave it out.
	section "Go" "$(go list -m -f '{{.Dir}}' golang.org/x/sys)/LICENSE"
	modules | while read -r module dir; do
		files=()
		while read -r file; do
			files+=("$file")
		done < <(find "$dir" -maxdepth 2 -type f ! -name '*.go' | grep -Ei '/(licen[sc]e|copying|notice)[^/]*$|/licenses/' | sort)
		if [ ${#files[@]} = 0 ]; then
			echo "$module has no licence file" >&2
			exit 1
		fi
		section "$module" "${files[@]}"
	done
} >"$1"
