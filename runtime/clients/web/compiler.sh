#!/bin/sh
# Writes a script that compiles C as the given emcc would. Starting emcc takes longer than compiling
# most of our files, so the script calls emcc's own clang, with emcc's own flags.
set -eu

if ! command -v "$1" >/dev/null; then
    echo "The playground needs Emscripten's $1: run 'make web-deps'" >&2
    exit 1
fi

clang=$("$1" -v -E -x c /dev/null 2>&1 | sed -n 's/clang++/clang/; s/^ *"\([^"]*\)" -target .*/\1/p')
if [ -x "$clang" ]; then
    echo "exec '$clang' $("$1" --cflags) \"\$@\""
else
    echo "exec '$1' \"\$@\""
fi
