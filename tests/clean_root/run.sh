#!/usr/bin/env bash
# Uses gpuvet as a new user would, in clean Debian 12 roots. Opt-in: it needs root, debootstrap and the network.
#
#   tests/clean_root/run.sh ROOTS tarball|deb [BUILD]   after ./run.sh test and ./run.sh package
#   tests/clean_root/run.sh ROOTS source                the README's two commands, on a clone of what is committed
#   tests/clean_root/run.sh ROOTS shell COMMAND         a command in the source root, to look into a failure
#
# ROOTS is a folder for the roots. The bare one is kept; each trial starts from a fresh copy, unless KEEP=1.
set -euo pipefail

source_folder=$(readlink -f "$(dirname "$0")/../..")
if (($# < 2)); then
    sed -n '2,8s/^# \?//p' "$0" >&2
    exit 2
fi
roots=$(readlink -m "$1")
trial=$2
build=$(readlink -m "${3:-$source_folder/build}")
root=$roots/${trial/shell/source}

make_root() {
    if [[ ! -e $roots/bare.done ]]; then
        debootstrap --variant=minbase bookworm "$roots/bare" ${MIRROR:+"$MIRROR"}
        touch "$roots/bare.done"
    fi
    if [[ ${KEEP:-} == 1 && -d $root ]]; then return; fi
    rm -rf --one-file-system "$root"
    cp -a "$roots/bare" "$root"
    cp /etc/resolv.conf /etc/hosts "$root/etc/"
    if [[ -n ${PIP_CERT:-} ]]; then
        cp "$PIP_CERT" "$root/etc/pip-cert.pem"
        printf '[global]\ncert = /etc/pip-cert.pem\n' >"$root/etc/pip.conf"
    fi
}

# Runs a shell command in the root. Its mounts are private, and end with it.
inside() {
    # shellcheck disable=SC2016
    unshare --mount sh -ec 'mount -t proc proc "$0/proc"; mount --rbind /dev "$0/dev"; exec chroot "$0" "$@"' "$root" \
        env -i HOME=/root LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin:/sbin:/bin DEBIAN_FRONTEND=noninteractive \
        bash -euo pipefail -c "$1"
}

# Puts a simulated machine, with its stand-in driver, in the root, and its variables in /machine.sh.
add_machine() {
    # shellcheck disable=SC2016
    "$build/tests/simulate" rtx-4090 '{"cudnn": ["9.19.0"]}' -- bash -ec '
        cp -L "$1"/tests/standin/libgpuvet-standin.so.1 "${LD_LIBRARY_PATH%%:*}"
        chmod a+rx "$GPUVET_SYSROOT"
        cp -a --parents "$GPUVET_SYSROOT" "$0"
        LD_LIBRARY_PATH=${LD_LIBRARY_PATH%%:*}
        declare -p GPUVET_SYSROOT STANDIN_MACHINE LD_LIBRARY_PATH >"$0/machine.sh"' "$root" "$build"
    inside 'useradd --create-home student'
}

as_student() {
    inside "runuser -u student -- bash -euo pipefail -c $(printf %q ". /machine.sh; cd; PATH=~/bin:\$PATH; $1")"
}

main_job() {
    as_student 'gpuvet; gpuvet bench | tee bench.txt; gpuvet check; gpuvet export sh | grep CUDA_VISIBLE_DEVICES=GPU-
                grep "cuDNN 9.19" bench.txt; gpuvet render last -o report.html'
}

# The window has started if it is still running when its time is up.
picture_and_window() {
    as_student 'gpuvet render last -o report.png; head -c 4 report.png | grep -a PNG; gpuvet render last -o report.pdf
                QT_QPA_PLATFORM=offscreen timeout 5 gpuvet-gui && exit 1 || test $? = 124'
}

case $trial in
tarball)
    make_root
    add_machine
    tar -xf "$build"/dist/gpuvet-*.tar.xz -C "$root/home/student"
    as_student 'mkdir bin; ln -s ~/gpuvet-*/bin/gpuvet* bin/'
    main_job
    picture_and_window
    ;;
deb)
    make_root
    add_machine
    cp "$build"/dist/*.deb "$root/tmp/"
    inside 'apt-get update -qq; apt-get install -qq --no-install-recommends /tmp/gpuvet_*.deb >/dev/null
            ! dpkg -s libqt6gui6 &>/dev/null'
    main_job
    inside 'apt-get install -qq --no-install-recommends /tmp/gpuvet-gui_*.deb >/dev/null'
    picture_and_window
    ;;
source)
    make_root
    rm -rf "$root/srv/gpuvet.git"
    git clone --quiet --bare --no-hardlinks "$source_folder" "$root/srv/gpuvet.git"
    inside 'apt-get update -qq; apt-get install -qq --no-install-recommends git >/dev/null
            cd; if [[ -d gpuvet ]]; then git -C gpuvet pull --quiet; else git clone file:///srv/gpuvet.git; fi'
    inside 'cd ~/gpuvet; ./run.sh; ./run.sh test'
    ;;
shell)
    inside "$3"
    exit
    ;;
*)
    echo "There is no trial \"$trial\"." >&2
    exit 2
    ;;
esac
echo "The $trial trial passed."
