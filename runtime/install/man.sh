#!/bin/sh
# man.sh PROGRAM VERSION PREFIX: prints the man page. Its commands and options are the program's help.
set -eu
program=$1
export VERSION="$2" PREFIX="$3"

overview=$("$program" --help)
commands=$(printf '%s\n' "$overview" | sed -n '/^Commands:/,/^$/s/^  \([a-z][^ ]*\).*/\1/p')
pages=$(
    "$program" 0.77 --help # any game stands for the first look
    for command in $commands; do
        "$program" help "$command" || exit
    done
)
printf '%s\n' "$overview" "$pages" | awk -f runtime/install/man.awk - runtime/install/grundy.1.in
