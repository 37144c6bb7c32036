#!/bin/sh
# Installs the package $1 into a scratch root with dpkg, uses it, and removes it. Run by `make check-deb`.
set -eu

package=$1
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
documents=$root/usr/share/doc/algol60

# shellcheck source=tests/embed/expect.sh
. tests/embed/expect.sh

# The scratch root has no other packages, so the dependencies are checked against this system, below.
run_dpkg() {
    PATH=$PATH:/usr/sbin:/sbin dpkg --root="$root" --log="$root/var/log" --force-not-root --force-depends "$@" \
        >"$root/var/messages" 2>&1 || { cat "$root/var/messages" && false; }
}

mkdir -p "$root/var/lib/dpkg"
run_dpkg --install "$package"

expect 'the main job' 'reference 8' \
    "$("$root/usr/bin/algol60" --compare "$documents/examples/passing/1-sum-and-alias.alg" | grep ^reference | tr -s ' ')"
expect 'the manual' '.Dt ALGOL60 1' "$(zcat "$root/usr/share/man/man1/algol60.1.gz" | grep '^\.Dt')"
for file in man/zh_CN/man1/algol60.1.gz bash-completion/completions/algol60 vim/vimfiles/syntax/algol60.vim \
    vim/vimfiles/syntax/pl0.vim doc/algol60/algol60.vsix; do
    expect "$file" there "$([ -s "$root/usr/share/$file" ] && echo there)"
done
if [ -e "${package%/*}/algol60.html" ]; then
    cmp "${package%/*}/algol60.html" "$documents/algol60.html"
fi
expect 'files that root does not own' '' "$(dpkg-deb --contents "$package" | grep -v ' root/root ' || true)"

owners=$(objdump -p "$root/usr/bin/algol60" | awk '$1 == "NEEDED" { print "*/" $2 }' | xargs dpkg-query --search |
    cut -d : -f 1 | sort -u)
for dependency in $(dpkg-deb --field "$package" Depends | sed 's/([^)]*)//g; s/,//g'); do
    expect "a library from $dependency" "$dependency" "$(echo "$owners" | grep -x -F "$dependency")"
done
expect 'the number of dependencies' "$(objdump -p "$root/usr/bin/algol60" | grep NEEDED | grep -c -v -e libm.so -e ld-linux)" \
    "$(dpkg-deb --field "$package" Depends | tr , '\n' | wc -l)"

run_dpkg --purge algol60
expect 'what is left' var "$(ls "$root")"
echo 'The package works.'
