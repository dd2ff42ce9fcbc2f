#!/usr/bin/env bash
# Reads a Go coverage profile, and fails unless more than 95% of the statements
# are covered in rooms and in each package under games.
set -euo pipefail

awk -v floor=95 '
	/\/parlor\/(games|rooms)\// {
		package = $1
		sub(/^.*\/parlor\//, "", package)
		sub(/\/[^\/]*$/, "", package)
		statements[package] += $2
		if ($3 > 0) covered[package] += $2
	}
	END {
		if (!("games" in statements && "rooms" in statements)) {
			print "the profile lacks games or rooms"
			exit 1
		}
		for (package in statements) {
			percent = 100 * covered[package] / statements[package]
			low = percent <= floor
			printf "%-16s %5.1f%%%s\n", package, percent, low ? "  must be above " floor "%" : ""
			failures += low
		}
		exit failures > 0
	}
' "$1" | sort
