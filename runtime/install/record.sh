# shellcheck shell=sh
# Shared by install.sh and uninstall.sh. An installation keeps a record of the files and folders
# that it made, so that it can be undone exactly, even from the sources of another version.

# Not every shell expands the tilde in PREFIX=~/.local.
case $PREFIX in
\~ | \~/*) PREFIX=$HOME${PREFIX#?} ;;
esac
root=${DESTDIR:-}$PREFIX
record=share/grundy/installed

# Goes through the record backwards. A folder stays if someone has put other things in it.
remove_recorded() {
    sed '1!G;h;$!d' "$root/$record" | while IFS= read -r path; do
        case $path in
        */) rmdir -- "$root/$path" 2>/dev/null || true ;;
        *) rm -f -- "$root/$path" ;;
        esac
    done
}
