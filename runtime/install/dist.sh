#!/bin/sh
# dist.sh TARBALL EPOCH: packs the sources, with the lexer and the parser already generated.
# The same sources, flex and bison give the same bytes. It needs GNU tar.
set -eu
tarball=$1
epoch=$2
name=$(basename "$tarball" .tar.gz)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tree=$work/$name

list_sources() {
    if [ -e .git ]; then
        git ls-files -z
    else
        find .ci .clang-* .flake8 .gitignore LICENSE Makefile README.md pyproject.toml docs \
            examples lang runtime tests -name __pycache__ -prune -o ! -type d -print0
    fi
}

list_sources >"$work/list"
tar -cf "$work/sources.tar" --null -T "$work/list"
mkdir "$tree"
tar -xf "$work/sources.tar" -C "$tree"

# They are generated afresh, because they mention the folder that they were generated in.
"${MAKE:-make}" -s -C "$tree" BUILD=build build/generated/parser.c build/generated/lexer.c
rm -rf "$tree/lang/generated"
mv "$tree/build/generated" "$tree/lang/generated"
rmdir "$tree/build"
for source in parser.y lexer.l; do
    cksum <"lang/syntax/$source" >"$tree/lang/generated/$source.cksum"
done

tar -cf "$work/$name.tar" -C "$work" --format=ustar --sort=name --mtime="@$epoch" \
    --owner=0 --group=0 --numeric-owner --mode=u+rw,go=rX,a-s "$name"
gzip -9n "$work/$name.tar"
mkdir -p "$(dirname "$tarball")"
mv "$work/$name.tar.gz" "$tarball"
echo "$tarball"
