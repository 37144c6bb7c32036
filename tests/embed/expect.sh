# shellcheck shell=sh
# expect WHAT WANTED FOUND ends the script if the two differ.
expect() {
    [ "$2" = "$3" ] && return
    printf '%s: expected\n%s\nbut found\n%s\n' "$1" "$2" "$3" >&2
    exit 1
}
