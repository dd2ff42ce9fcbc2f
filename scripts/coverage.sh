#!/usr/bin/env bash
# Reads Go coverage profiles, and fails unless more than 95% of the statements
# are covered in each of their packages.
set -euo pipefail

awk -v floor=95 '
	# A block is listed once for each package whose tests could reach it.
	$1 != "mode:" {
		size[$1] = $2
		runs[$1] += $3
	}
	END {
		for (block in size) {
			package = block
			sub(/^.*\/parlor\//, "", package)
			sub(/\/[^\/]*$/, "", package)
			statements[package] += size[block]
			if (runs[block] > 0) covered[package] += size[block]
		}
		if (!("games" in statements && "rooms" in statements)) {
			print "the profiles lack games or rooms"
			exit 1
		}
		for (package in statements) {
			percent = 100 * covered[package] / statements[package]
			low = percent <= floor
			printf "%-22s %5.1f%%%s\n", package, percent, low ? "  must be above " floor "%" : ""
			failures += low
		}
		exit failures > 0
	}
' "$@" | sort
