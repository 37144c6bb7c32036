#!/bin/sh
# Usage: fetch-source.sh FOLDER PACKAGE...
# Unpacks the upstream sources of Debian's packages, each into FOLDER/PACKAGE. They come from the Debian archives that
# this system already uses. apt gets lists of its own in FOLDER, so nothing in the system changes and root is not needed.
set -eu

mkdir -p "$1/lists/partial" "$1/empty"
cd "$1"
shift

# shellcheck disable=SC2016 # apt replaces these names
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Created-By: Packages' 'Label: Debian' | sort -u >sources.list
if [ ! -s sources.list ]; then
    echo "apt knows no Debian archive; run apt-get update first" >&2
    exit 1
fi

private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts="$PWD/empty" \
        -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD/lists" -o APT::Sandbox::User="$(id -un)" "$@"
}

private_apt update
private_apt source --download-only "$@"
for package; do
    rm -rf "$package"
    mkdir "$package"
    tar --extract --touch --no-same-owner --strip-components=1 --directory="$package" --file="$(ls "$package"_*.orig.tar.?z)"
done
rm -rf lists empty ./*_*
