#!/bin/bash
# Makes the simulated sample reports on the stand-in driver. Usage: make_simulated.sh BUILD-FOLDER
set -euo pipefail
build=$(realpath "$1")
cd "$(dirname "$0")"
home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT

# sample NAME MACHINE COMMAND
sample() {
    # Status 1 is a machine with a problem, which some of these are meant to be.
    env -i HOME="$home" PATH=/nonexistent "$build/tests/simulate" --inherit "$2" -- "$build/bin/gpuvet" "$3" --json \
        >"$home/report.json" || [ $? -eq 1 ]
    # The simulated machine's root and the way to its driver are no part of it. One line keeps the program small.
    sed -E 's|/[^ ":=]*/simulate-[A-Za-z0-9]{6}||g' "$home/report.json" |
        jq --compact-output 'del(.host.variables.LD_LIBRARY_PATH) | .host.user = "user" | .host.home = "/home/user"' \
            >"$1.json"
}

sample eight-cards i-nvswitch check
sample faulty-cards j check
sample broken-driver h-mismatch doctor
