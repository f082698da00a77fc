#!/bin/sh
# Removes what install.sh put under $DESTDIR$PREFIX.
set -eu
. runtime/install/record.sh

if [ -f "$root/$record" ]; then
    remove_recorded
    echo "Removed grundy from $root"
else
    echo "Nothing to remove: 'make install' has left no record under $root"
fi
