#!/bin/sh
# install.sh PROGRAM VERSION: installs under $DESTDIR$PREFIX, in place of any earlier installation.
set -eu
umask 022
program=$1
version=$2
libdir=${LIBDIR:-lib}
library=$(dirname "$program")/libgrundy.so
soname=$(readlink "$library")
here=runtime/install
. runtime/install/record.sh

# Prints each folder that it has to make.
make_folders() {
    case $1 in
    */*) make_folders "${1%/*}" ;;
    esac
    if [ ! -d "$root/$1" ]; then
        mkdir -- "$root/$1"
        echo "$1/"
    fi
}

# put MODE FOLDER FILE...
put() {
    mode=$1
    folder=$2
    shift 2
    make_folders "$folder" >>"$root/$record"
    for file in "$@"; do
        echo "$folder/${file##*/}"
    done >>"$root/$record"
    install -m "$mode" -- "$@" "$root/$folder"
}

# link FOLDER NAME TARGET
link() {
    echo "$1/$2" >>"$root/$record"
    ln -sf -- "$3" "$root/$1/$2"
}

# In a .pc file, a space, a quote, a backslash or a # in a path needs a backslash.
describe_library() {
    printf 'prefix=%s\n' "$PREFIX" | sed "s/[ \"'\\\\#]/\\\\&/g"
    cat <<END
libdir=\${prefix}/$libdir
includedir=\${prefix}/include

Name: grundy
Description: Sprague-Grundy values, winning moves and proved periods of impartial games
Version: $version
Libs: -L\${libdir} -lgrundy
Cflags: -I\${includedir}
END
}

# What is generated stays out of the build folder, which `sudo make install` should leave as it is.
made=$(mktemp -d)
trap 'rm -rf "$made"' EXIT
cp "$here/completion.bash" "$made/grundy"
cp "$here/completion.zsh" "$made/_grundy"
sed "s/@VERSION@/$version/" "$here/vscode/package.json.in" >"$made/package.json"
sh "$here/man.sh" "$program" "$version" "$PREFIX" >"$made/grundy.1"
cp "$library" "$made/$soname.$version"
describe_library >"$made/grundy.pc"

if [ -f "$root/$record" ]; then
    remove_recorded
fi
if ! mkdir -p -- "$root/" || ! folders=$(make_folders "${record%/*}") ||
    ! touch -- "$root/$record"; then
    echo "Cannot install under $root: use sudo, or 'make install PREFIX=~/.local'" >&2
    exit 1
fi
printf '%s\n' "$folders" "$record" | grep . >"$root/$record"

put 755 bin "$program"
put 644 include runtime/include/grundy.h
put 644 "$libdir" "$made/$soname.$version"
link "$libdir" "$soname" "$soname.$version"
link "$libdir" libgrundy.so "$soname"
put 644 "$libdir/pkgconfig" "$made/grundy.pc"
put 644 share/man/man1 "$made/grundy.1"
put 644 share/doc/grundy README.md LICENSE
put 644 share/doc/grundy/docs docs/*.*
put 644 share/doc/grundy/examples examples/*.game
put 644 share/doc/grundy/examples/parts examples/parts/*.game
put 644 share/bash-completion/completions "$made/grundy"
put 644 share/zsh/site-functions "$made/_grundy"
for part in ftdetect ftplugin syntax; do
    put 644 "share/vim/vimfiles/$part" "$here/vim/$part/grundy.vim"
done
put 644 share/grundy/vscode "$made/package.json" "$here"/vscode/*.json
# The loader finds a library in /usr/local/lib only through its cache.
if [ -z "${DESTDIR:-}" ] && [ "$(id -u)" -eq 0 ] && [ "$PREFIX" = /usr/local ]; then
    ldconfig 2>/dev/null || true
fi
echo "Installed grundy $version under $root"
