#!/bin/sh
# Tries the Makefile in ways that the usual build does not. Run by `make check-make`.
# The sources are four small files, so that each build takes a moment.
set -eu
unset MAKEFLAGS MFLAGS MAKELEVEL V BUILD CFLAGS LDFLAGS AR OBJCOPY DESTDIR PREFIX

# shellcheck source=tests/embed/expect.sh
. tests/embed/expect.sh

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
mkdir -p "$folder/src/api" "$folder/src/base" "$folder/src/cli" "$folder/src/platform"
mkdir "$folder/home" "$folder/host" "$folder/target"
cp -R Makefile include "$folder"
cp src/api/rules.mk src/api/completion.bash src/api/algol60.pc.in "$folder/src/api"
cd "$folder"
echo 'int inner(void); int inner(void) { return 7; }' >src/base/inner.c
echo 'int inner(void), algol60_outer(void); int algol60_outer(void) { return inner() - 7; }' >src/api/outer.c
echo 'int main(void) { return 0; }' >src/cli/main.c
echo 'int platform;' >src/platform/posix.c
echo 'int algol60_outer(void), inner = 1; int main(void) { return algol60_outer(); }' >user.c

# A program can use the library, and can have a name of its own that the library also has.
check_library() {
    library=$1/libalgol60.a
    make --silent BUILD="$1" "$2" "$library"
    expect "the names exported with $2" algol60_outer \
        "$(nm --extern-only --defined-only --format=just-symbols "$library" | grep -v -e : -e '^$')"
    $CC user.c "$library" -o user
    ./user
}

expect 'a short line' '  CC      src/base/inner.c' "$(make build/src/base/inner.o)"
expect 'make -s' '' "$(make -s build/src/cli/main.o)"
expect 'V=1' 1 "$(make V=1 build/src/api/outer.o | grep -c -e '-c src/api/outer.c -o build/src/api/outer.o$')"
expect 'make check' "$(make --dry-run test)" "$(make --dry-run check)"

# shellcheck disable=SC2088 # The ~ reaches make unchanged, as it does under zsh.
HOME=$folder/home make --silent install 'PREFIX=~/.local' 'COMPLETIONDIR=~/completions'
expect 'a folder called ~' '' "$(find . -name '~')"
home/.local/bin/algol60
test -f home/completions/algol60
expect 'the pkg-config file' 1 "$(grep -c "=$folder/home/.local/lib\$" home/.local/lib/pkgconfig/algol60.pc)"

check_library lto 'CFLAGS=-O2 -g -flto'

# A cross compiler has its own tools. The host's tools, which are on PATH, cannot read its objects.
for tool in as ld ar objcopy; do
    ln -s "$(command -v $tool)" target/$tool
    printf '#!/bin/sh\necho "The %s of the host was used." >&2\nexit 1\n' $tool >host/$tool
    chmod +x host/$tool
done
CC="$CC -B$folder/target/"
PATH=$folder/host:$PATH
check_library cross "CC=$CC"
echo 'The Makefile works.'
