#!/bin/sh
# The opt-in suite: real frameworks and tools against the stand-in driver.
# Usage: run.sh BUILD-FOLDER INSTALL-FOLDER
set -eu
[ $# -eq 2 ] || { echo "Usage: $0 BUILD-FOLDER INSTALL-FOLDER" >&2; exit 2; }
here=$(dirname "$0")
"$here/install.sh" "$2"
export PYTHONDONTWRITEBYTECODE=1
status=0
"$here/check_snippets.py" "$1" "$2" || status=1
"$here/check_tools.py" "$1" "$2" || status=1
"$here/check_grid.py" "$1" "$2/tf115" "$2/tf20" "$2/tf21" "$2/tf221" "$2/torch" "$2/jax" || status=1
exit $status
