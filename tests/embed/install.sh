#!/bin/sh
# Installs into a scratch folder and uses only what is there. Run by `make check-install`.
set -eu

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
name='/opt/R&D algol'
prefix=$folder/root$name

# shellcheck source=tests/embed/expect.sh
. tests/embed/expect.sh

run_make() {
    $MAKE --silent "$1" DESTDIR="$folder/root" PREFIX="$name"
}

build_and_run() {
    # pkg-config writes its flags for a shell to read, as they are read in a Makefile.
    eval "$COMPILE \"\$1\" $flags -o \"\$folder/program\""
    "$folder/program" 2>"$folder/messages"
}

# The completions of a command line, given as bash splits it.
completions() {
    PATH=$prefix/bin:$PATH bash -c '. "$0"; COMP_WORDS=(algol60 "$@"); COMP_CWORD=$#; _algol60; echo "${COMPREPLY[*]}"' \
        "$prefix/share/bash-completion/completions/algol60" "$@"
}

long_options() {
    grep -o -e '--[a-z][a-z-]*' | sort -u
}

dead_links() {
    find "$prefix/share/doc" -name '*.md' | while read -r file; do
        grep -o '\]([^):#]*[)#]' "$file" | sed 's/^..//; s/.$//' | while read -r link; do
            [ -e "${file%/*}/$link" ] || echo "$file: $link"
        done
    done
}

run_make install
export PKG_CONFIG_SYSROOT_DIR="$folder/root" PKG_CONFIG_LIBDIR="$prefix/lib/pkgconfig"
flags=$(pkg-config --cflags --libs algol60)

expect 'the program' '3 ' "$(echo 'begin outinteger(1, 3) end' | "$prefix/bin/algol60" -)"
expect 'the version' "algol60 $(pkg-config --modversion algol60)" "$("$prefix/bin/algol60" --version | head -n 1)"
expect 'the exported names' "$(grep -o 'algol60_[a-z_]*(algol60 \*\|algol60_new(' include/algol60.h | sed 's/(.*//' | sort)" \
    "$(nm --extern-only --defined-only --format=just-symbols "$prefix/lib/libalgol60.a" | grep -v -e : -e '^$' | sort)"
expect 'libraries of the command' '' "$(echo "$flags" | grep -e readline -e jansson)"

expect embed.c 'right.alg: passed
wrong.alg: failed
endless.alg: did not finish' "$(build_and_run "$prefix/share/doc/algol60/examples/embed.c")"
expect 'its message' 1 "$(grep -c '^endless.alg:1:.* limit of 100000 steps' "$folder/messages")"
sed -n '/^#include/,/^\.Ed/p' "$prefix/share/man/man3/algol60.3" | sed '$d' >"$folder/manual.c"
expect "the manual's example" '1024 ' "$(build_and_run "$folder/manual.c")"

expect 'completed options' "$("$prefix/bin/algol60" --help | long_options)" "$(completions -- | long_options)"
expect 'completed modes' 'value value-result' "$(completions --pass = va)"
expect 'completed lists' 'name,record name,reference name,result' "$(completions --compare = name,re)"
expect 'a value as a word of its own' 'static' "$(completions --scope st)"
expect 'completed files' '' "$(completions --compare na)"

expect 'dead links' '' "$(dead_links)"
grep -q '](examples/passing/README.md)' "$prefix/share/doc/algol60/README.md"

# It is there if the playground has been built.
touch "$prefix/share/doc/algol60/algol60.html"
expect 'messages of uninstall' '' "$(run_make uninstall 2>&1)"
expect 'folders of documents' '' "$(ls "$prefix/share/doc")"
expect 'files left by uninstall' '' "$(find "$folder/root" -type f)"
echo 'The installed copy works.'
