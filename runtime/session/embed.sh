#!/bin/sh
# embed.sh ARRAY FILE...: prints C that holds the files, so that they travel inside the program.
set -eu
array=$1
shift

echo '#include "runtime/session/sources.h"'
index=0
for file in "$@"; do
    index=$((index + 1))
    echo "static const unsigned char ${array}_${index}[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
done

echo "const Example ${array}[] = {"
index=0
for file in "$@"; do
    index=$((index + 1))
    name=${file##*/}
    case $file in */parts/*) listed=false ;; *) listed=true ;; esac
    bytes=${array}_$index
    echo "{\"${name%.*}\", {\"$name\", (const char *)$bytes, sizeof $bytes - 1}, $listed},"
done
echo '{NULL, {NULL, NULL, 0}, false}};'
