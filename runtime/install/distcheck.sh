#!/bin/sh
# distcheck.sh TARBALL FOLDER: tries the tarball and the package as someone without our tools would,
# and leaves the program that it built in FOLDER. CC, CFLAGS and -j arrive through MAKEFLAGS.
# shellcheck disable=SC2317  # the steps are called by name
set -eu
tarball=$(realpath "$1")
mkdir -p "$2"
kept=$(realpath "$2")/grundy
name=$(basename "$tarball" .tar.gz)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tree="$work/the sources/$name"
prefix="$work/a prefix"

hide_tools() {
    mkdir "$work/hidden"
    for tool in flex lex bison yacc m4 git python python3; do
        printf '#!/bin/sh\necho "%s: not found" >&2\nexit 127\n' "$tool" >"$work/hidden/$tool"
        chmod +x "$work/hidden/$tool"
    done
    PATH=$work/hidden:$PATH
}

make_there() {
    "${MAKE:-make}" -s -C "$tree" BUILD=build BISON=bison FLEX=flex DESTDIR= PREFIX="$prefix" "$@"
}

# Guy and Smith found this period in 1956.
knows_kayles() {
    cd "$(mktemp -d "$work/empty.XXXXXX")"
    "$1" period kayles | grep -F 'Period 12, preperiod 71: proved.'
}

the_tarball_builds_whatever_its_timestamps() {
    mkdir "$work/the sources"
    tar -xzf "$tarball" -C "$work/the sources"
    touch "$tree/lang/syntax/parser.y" "$tree/lang/syntax/lexer.l"
    make_there clean
    make_there all
    cp "$tree/build/grundy" "$kept"
}

the_tarball_packs_itself_to_the_same_bytes() {
    make_there dist
    cmp "$tarball" "$tree/build/$name.tar.gz"
}

it_installs() {
    make_there install
    test "$("$prefix/bin/grundy" --version | tr ' ' -)" = "$name"
}

the_package_builds() {
    make_there deb
    mv "$tree"/build/grundy_*.deb "$work/grundy.deb"
    dpkg-deb --field "$work/grundy.deb" Depends | grep libedit | grep libjansson
    dpkg-deb --field "$work/grundy.deb" Recommends | grep -x 'gcc | c-compiler, graphviz'
}

an_edited_grammar_asks_for_its_tool() {
    echo >>"$tree/lang/syntax/parser.y"
    echo >>"$tree/lang/syntax/lexer.l"
    make_there build/generated/parser.c 2>&1 | grep 'needs bison.*parser.y has been edited'
    make_there build/generated/lexer.c 2>&1 | grep 'needs flex.*lexer.l has been edited'
}

the_program_runs_without_its_sources() {
    rm -r "$work/the sources"
    knows_kayles "$prefix/bin/grundy"
}

the_package_runs() {
    dpkg-deb --raw-extract "$work/grundy.deb" "$work/package"
    cd "$work/package"
    md5sum --quiet -c DEBIAN/md5sums
    ls usr/share/man/man1/grundy.1.gz usr/share/zsh/vendor-completions/_grundy \
        usr/share/doc/grundy/copyright usr/share/doc/grundy/examples/kayles.game
    knows_kayles "$work/package/usr/bin/grundy"
}

# Not `if (step)`, which would turn off -e inside the step.
check() {
    set +e
    (
        set -e
        "$1"
    ) >"$work/log" 2>&1
    status=$?
    set -e
    if [ "$status" -eq 0 ]; then
        passed=$((passed + 1))
        echo "ok    $1" | tr _ ' '
    else
        failed=$((failed + 1))
        echo "FAIL  $1" | tr _ ' '
        cat "$work/log"
    fi
}

passed=0
failed=0
rm -f "$kept"
hide_tools
check the_tarball_builds_whatever_its_timestamps
if [ "$failed" -eq 0 ]; then
    check the_tarball_packs_itself_to_the_same_bytes
    check it_installs
    check the_package_builds
    check an_edited_grammar_asks_for_its_tool
    check the_program_runs_without_its_sources
    check the_package_runs
fi
echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ]
