#!/bin/sh
# Packs what `make install` leaves into a .deb file in the folder $1. Run by `make deb`; it needs no root.
set -eu
umask 022

output=$(cd "$1" && pwd)
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
# dpkg-shlibdeps expects the folders of a Debian source package.
root=$folder/debian/algol60
mkdir -p "$root/DEBIAN"
echo 'Source: algol60' >"$folder/debian/control"

$MAKE --silent install DESTDIR="$root" PREFIX=/usr
cd "$folder"
strip "$root/usr/bin/algol60"
strip --strip-debug "$root/usr/lib/libalgol60.a"
find "$root/usr/share/man" -type f -exec gzip -9 --no-name {} +

architecture=$(dpkg --print-architecture)
depends=$(dpkg-shlibdeps -O "$root/usr/bin/algol60")
cat >"$root/DEBIAN/control" <<END
Package: algol60
Version: $VERSION
Architecture: $architecture
Maintainer: $MAINTAINER
Installed-Size: $(du -sk --apparent-size "$root/usr" | cut -f 1)
Depends: ${depends#shlibs:Depends=}
Suggests: bash-completion, graphviz, libutf8proc-dev, vim
Section: interpreters
Priority: optional
Description: ALGOL 60 interpreter that shows its stack and heap
 It runs programs on the stack and the heap that compiler textbooks draw, and
 draws them. It also runs PL/0, Pascal and C on the same machine.
 .
 The package has the manuals, the examples, the library for embedding, and
 colours for Vim and VS Code.
END
(cd "$root" && find usr -type f -exec md5sum {} + | sort -k 2 >DEBIAN/md5sums)

package=$output/algol60_${VERSION}_$architecture.deb
dpkg-deb --root-owner-group --build "$root" "$package" >/dev/null
echo "The package is $package"
