#!/bin/sh
# Installs what the opt-in checks need (about 25 GB) into a folder, leaving what is there already.
# Usage: install.sh FOLDER [NAME...]    Needs micromamba, and python3 with venv.
set -eu
[ $# -ge 1 ] || { echo "Usage: $0 FOLDER [tf115 tf20 tf21 tf221 torch jax jupyter tools]" >&2; exit 2; }
mkdir -p "$1"
folder=$(cd "$1" && pwd)
shift
[ $# -ge 1 ] || set -- tf115 tf20 tf21 tf221 torch jax jupyter tools

conda_packages() { micromamba create --quiet --yes --prefix "$target" --channel conda-forge "$@"; }
pip_packages() { "$target/bin/python" -m pip install --quiet --no-compile "$@"; }

old_tensorflow() {
    conda_packages python=3.7 pip "cudatoolkit=$1" cudnn=7
    pip_packages "$2" 'protobuf<3.21'
}

venv_with() {
    python3 -m venv "$target"
    pip_packages "$@"
}

for name; do
    target=$folder/$name
    # The mark outlives an interrupted install, so that the next run starts that one again.
    [ ! -e "$target.unfinished" ] || rm -rf "$target"
    [ ! -d "$target" ] || continue
    echo "Installing $name" >&2
    : > "$target.unfinished"
    case $name in
    tf115) old_tensorflow 10.0 tensorflow-gpu==1.15.5 ;;
    tf20) old_tensorflow 10.0 tensorflow-gpu==2.0.4 ;;
    tf21) old_tensorflow 10.1 tensorflow==2.1.4 ;;
    tf221) venv_with 'tensorflow[and-cuda]==2.21.*' ;;
    torch) venv_with torch numpy ;;
    jax) venv_with 'jax[cuda12]' ;;
    jupyter) venv_with ipykernel 'python-dotenv[cli]' ;;
    tools) conda_packages docker-compose apptainer lmod ;;
    *) rm "$target.unfinished"; echo "There is nothing called $name to install." >&2; exit 2 ;;
    esac
    rm "$target.unfinished"
done
