#!/usr/bin/env bash
# Makes an installation self-contained: adds Qt's plug-ins, every library but glibc, and their licences.
# Usage: bundle.sh INSTALLATION QT_PLUGIN_FOLDER
set -euo pipefail
unset LD_LIBRARY_PATH LD_PRELOAD
export LC_ALL=C
umask 022

top=$1
qt_plugins=$2
libraries=$top/lib/gpuvet
notices=$top/share/doc/gpuvet/third-party
programs=("$top"/bin/* "$top"/libexec/gpuvet/*)

# The window uses no OpenGL, but on Wayland Qt draws no title bar without the EGL plug-in.
plugins=(
    platforms/libqoffscreen.so platforms/libqxcb.so platforms/libqwayland-generic.so
    wayland-shell-integration/libxdg-shell.so wayland-decoration-client/libbradient.so
    wayland-graphics-integration-client/libqt-plugin-wayland-egl.so
    platforminputcontexts/libcomposeplatforminputcontextplugin.so
    platforminputcontexts/libibusplatforminputcontextplugin.so
)

fail() {
    echo "bundle.sh: $*" >&2
    exit 1
}

# With a merged /usr, dpkg may know a file by either of two paths.
package_of() {
    local file
    file=$(readlink -f "$1")
    { dpkg-query --search "$file" "${file#/usr}" 2>/dev/null || true; } | sed -n '1s/: .*//p'
}

# bundle FILE DESTINATION
bundle() {
    local package
    package=$(package_of "$1")
    [[ -n $package ]] || fail "$1 belongs to no package, so its licence is unknown."
    [[ ! $package =~ nvidia|cuda|cudnn ]] || fail "$1 is NVIDIA's, and may not be bundled."
    if [[ $package == libc6:* ]]; then return; fi
    install -D -m 644 "$1" "$2"
    install -D -m 644 "/usr/share/doc/${package%:*}/copyright" "$notices/${package%:*}.txt"
    packages+=("$package")
}

packages=()
for plugin in "${plugins[@]}"; do
    bundle "$qt_plugins/$plugin" "$libraries/plugins/$plugin"
done
while read -r name _ file _; do
    [[ -f $file ]] || fail "$name is not installed."
    bundle "$file" "$libraries/$name"
done < <(ldd "${programs[@]}" "$libraries"/plugins/*/*.so | awk '$2 == "=>" {print $1, $2, $3}' | sort -u)

# The machine's own copies of these come first: its graphics driver may need newer ones, and ours ask for a newer glibc
# than the rest do. The loader passes over a link that leads nowhere.
from_system=(libstdc++.so.6 libexpat.so.1 libwayland-client.so.0)
mkdir "$libraries/debian" "$libraries/lib64"
for name in "${from_system[@]}"; do
    ln -s "/lib/$(dpkg-architecture --query DEB_HOST_MULTIARCH)/$name" "$libraries/debian/"
    ln -s "/usr/lib64/$name" "$libraries/lib64/"
done

# RPATH, not RUNPATH: it comes before a conda environment's LD_LIBRARY_PATH and serves the libraries' own needs too.
# Unlike a variable, neither it nor qt.conf reaches the programs that gpuvet starts.
for program in "${programs[@]}"; do
    folder=$(dirname "$program")
    relative=$(realpath --relative-to="$folder" "$libraries")
    patchelf --force-rpath --set-rpath "\$ORIGIN/$relative/debian:\$ORIGIN/$relative/lib64:\$ORIGIN/$relative" "$program"
    printf '[Paths]\nPrefix = %s\nPlugins = plugins\n' "$relative" >"$folder/qt.conf"
done

binaries=("${programs[@]}" "$libraries"/*.so* "$libraries"/plugins/*/*.so)
# A library's own RUNPATH would switch the program's RPATH off.
for library in "${binaries[@]:${#programs[@]}}"; do
    if [[ -n $(patchelf --print-rpath "$library") ]]; then patchelf --remove-rpath "$library"; fi
done

glibc_for() { xargs -d '\n' objdump -p | grep -oP '\bGLIBC_\K[0-9.]+' | sort -V | tail -n 1; }
anywhere=$(printf '%s\n' "${binaries[@]}" | glibc_for)
on_debian=$(printf '%s\n' "${binaries[@]}" | grep -vF "${from_system[@]/#/-e/}" | glibc_for)
needs="The tarball needs glibc $on_debian or newer on Debian and Ubuntu, and $anywhere or newer elsewhere."

cp -rL /usr/share/common-licenses "$notices/"
{
    echo "lib/gpuvet holds files from these packages of $(sed -n 's/^PRETTY_NAME=//p' /etc/os-release)."
    echo "Each one's licence is in PACKAGE.txt here, and the texts that those refer to are in common-licenses."
    echo "That distribution publishes their source: apt-get source SOURCE."
    echo "$needs"
    echo
    printf '%-32s%s\n' PACKAGE SOURCE
    dpkg-query --show -f '${Package;-32}${source:Package}=${source:Version}\n' "${packages[@]}" | sort -u
} >"$notices/README"
echo "$needs"
