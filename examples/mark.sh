#!/bin/sh
# Runs every file in a folder of submissions, and writes one CSV row for each:
#
#     sh mark.sh submissions expected.txt [input.txt] > marks.csv
#
# A submission is right if it ends normally and prints the words of expected.txt. The white space between the
# words does not matter. The variable ALGOL60 can name the interpreter.
set -eu

if [ $# -lt 2 ] || [ $# -gt 3 ] || [ ! -d "$1" ] || [ ! -r "$2" ] || [ ! -r "${3:-/dev/null}" ]; then
    echo "Usage: sh mark.sh FOLDER EXPECTED_OUTPUT [INPUT] > marks.csv" >&2
    exit 2
fi
folder=$1 expected=$2 input=${3:-/dev/null} algol60=${ALGOL60:-algol60}
if ! command -v "$algol60" >/dev/null; then
    echo "mark.sh: cannot find $algol60; set ALGOL60 to its path" >&2
    exit 2
fi

# The tools below must accept any bytes.
LC_ALL=C
export LC_ALL
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
trap 'exit 130' INT TERM

# Copies its input with one blank between words, and no byte-order mark.
words() {
    sed "1s/^$(printf '\357\273\277')//" | tr -s '[:space:]' ' ' | sed 's/^ //; s/ $//'
}

# Copies the start of its input as one field of valid UTF-8 on one line. A spreadsheet would run "=1+1" as a
# formula, and would turn "1/2" into a date. So an apostrophe goes before a text that starts with anything but a
# letter. Some spreadsheets split at semicolons, so a formula after a semicolon gets one too.
field() {
    text=$(head -c 200 | tr '[:cntrl:]' ' ' | { iconv -c -f UTF-8 -t UTF-8 2>/dev/null || true; } |
        sed "s/^[^A-Za-z]/'&/; s/;\([ \"]*[-=+@]\)/;'\1/g; s/\"/\"\"/g")
    printf '"%s"' "$text"
}

words <"$expected" >"$scratch/expected"
# The byte-order mark tells Excel that the file is UTF-8.
printf '\357\273\277file,result,status,output,message\r\n'
for path in "$folder"/*; do
    # A link could lead to any of the teacher's files.
    if [ ! -f "$path" ] || [ -L "$path" ]; then
        continue
    fi
    status=0
    "$algol60" --no-files --max-time=5 --max-output=1M --max-memory=64M --color=never -- "$path" \
        <"$input" >"$scratch/printed" 2>"$scratch/messages" || status=$?
    words <"$scratch/printed" >"$scratch/words"
    case $status in
    0) if cmp -s "$scratch/words" "$scratch/expected"; then result=right; else result=wrong; fi ;;
    1) result=fault ;;
    2) result=rejected ;;
    3) result=limit ;;
    130) exit 130 ;;
    *) result=failed ;;
    esac
    printf '%s,%s,%s,%s,%s\r\n' "$(printf '%s' "${path##*/}" | field)" "$result" "$status" \
        "$(field <"$scratch/words")" \
        "$(grep -a -e ': error: ' -e ': fault: ' "$scratch/messages" | sed 's/.*\/\([^/]*:[0-9]*:[0-9]*: \)/\1/; q' | tr -d '\n' | field)"
done
