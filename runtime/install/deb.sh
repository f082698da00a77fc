#!/bin/sh
# deb.sh PROGRAM VERSION EPOCH: builds a Debian package beside the program. It needs no root.
set -eu
umask 022
program=$1
version=$2
export SOURCE_DATE_EPOCH="$3"

if ! command -v dpkg-shlibdeps >/dev/null; then
    echo "'make deb' needs Debian's package dpkg-dev" >&2
    exit 1
fi
architecture=$(dpkg --print-architecture)
libdir=lib/$(dpkg-architecture -qDEB_HOST_MULTIARCH)
package=$(dirname "$program")/grundy_${version}_$architecture.deb
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tree=$work/debian/grundy

# Where Debian differs from `make install`.
follow_policy() {
    strip --remove-section=.comment --remove-section=.note usr/bin/grundy
    strip --strip-unneeded --remove-section=.comment "usr/$libdir"/libgrundy.so.*."$version"
    rm usr/share/grundy/installed
    mv usr/share/zsh/site-functions usr/share/zsh/vendor-completions
    mv usr/share/doc/grundy/LICENSE usr/share/doc/grundy/copyright
    sed -i 's/](LICENSE)/](copyright)/' usr/share/doc/grundy/README.md
    cat >usr/share/doc/grundy/changelog <<END
grundy ($version) unstable; urgency=medium

  * Version $version.

 -- $MAINTAINER  $(date -u -R -d "@$SOURCE_DATE_EPOCH")
END
    gzip -9n usr/share/doc/grundy/changelog usr/share/man/man1/grundy.1
}

# dpkg-shlibdeps insists on running in a source package.
find_dependencies() (
    cd "$work"
    echo 'Source: grundy' >debian/control
    dpkg-shlibdeps -O debian/grundy/usr/bin/grundy
)

describe() {
    mkdir DEBIAN
    dependencies=$(find_dependencies)
    echo 'activate-noawait ldconfig' >DEBIAN/triggers
    echo "libgrundy $(readlink "usr/$libdir/libgrundy.so" | sed 's/.*\.//') grundy (>= $version)" >DEBIAN/shlibs
    find usr -type f -exec md5sum {} + | LC_ALL=C sort -k 2 >DEBIAN/md5sums
    cat >DEBIAN/control <<END
Package: grundy
Version: $version
Architecture: $architecture
Maintainer: $MAINTAINER
Installed-Size: $(find usr -type f -printf '%s\n' | awk '{ k += int($1 / 1024) + 1 } END { print k }')
Depends: ${dependencies#shlibs:Depends=}
Recommends: gcc | c-compiler, graphviz
Section: math
Priority: optional
Description: language and solver for impartial games
 You write the positions and the moves of a game; grundy computes its
 Sprague-Grundy values, adds games, finds winning moves and proves periods.
 .
 The package includes the C library and its header, example games, the manual,
 completion for bash and zsh, and highlighting for Vim and for editors that read
 TextMate grammars.
END
}

DESTDIR=$tree PREFIX=/usr LIBDIR=$libdir sh runtime/install/install.sh "$program" "$version" >/dev/null
(
    cd "$tree"
    follow_policy
    describe
    find . -exec touch -d "@$SOURCE_DATE_EPOCH" {} +
)
dpkg-deb --root-owner-group -Zxz --build "$tree" "$package" >/dev/null
echo "$package"
