#!/bin/sh
# Unpacks the tarball $1 away from the checkout, builds it and runs it. Run by `make check-dist`.
set -eu

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
tar -xzf "$1" -C "$folder" --strip-components=1

# The tests pass on the checkout, so they pass on a copy that has all its files.
if [ -e .git ]; then
    git ls-files -z | xargs -0 -I FILE cmp FILE "$folder/FILE"
fi
# Any build would do here, so it is one that is needed anyway.
$MAKE --silent -C "$folder" BUILD=build check-threads >"$folder/output" || { cat "$folder/output" && false; }
grep -q '^reference  *8$' "$folder/output"
echo 'The tarball works.'
