#!/bin/sh
# Runs every file in a folder of submissions, and writes one CSV row for each:
#
#     sh mark.sh submissions expected.txt [input.txt] > marks.csv
#
# A submission is right if it ends normally and prints the words of expected.txt. The white space between the
# words does not matter. The suffix of each file chooses its language: ALGOL 60, PL/0, Pascal or C.
# The variable ALGOL60 can name the interpreter.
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

# Each message is "PLACE: SEVERITY: TEXT". This copies the severity of the first one.
severity() {
    sed 's/^[^ ]* \([^:]*\): .*/\1/; q'
}

# Copies the message that tells why the program $1 ended with the status $2: the first error, or the last fault.
# A quoted line of the program does not start with the program's name, so it cannot pass for a message.
message() {
    program=$1 status=$2 error=$error fault=$fault awk '
        BEGIN { path = ENVIRON["program"]; name = path; sub(/.*\//, "", name); is_rejected = ENVIRON["status"] == 2 }
        { start = index($0, path ":") == 1 ? path : index($0, "algol60:") == 1 ? "algol60" : "" }
        start != "" {
            rest = text = substr($0, length(start) + 1)
            sub(/^[0-9:]* /, "", text)
            if (index(text, ENVIRON["error"] ": ") == 1 || index(text, ENVIRON["fault"] ": ") == 1) {
                found = (start == path ? name : start) rest
                if (is_rejected) exit
            }
        }
        END { printf "%s", found }'
}

row() {
    printf '%s,%s,%s,%s,%s\r\n' "$(printf '%s' "${1##*/}" | field)" "$2" "$3" "$4" "$(printf '%s' "$5" | field)"
}

mark() {
    status=0 reason=
    "$algol60" --no-files --max-time=5 --max-output=1M --max-memory=64M --color=never -- "$1" \
        <"$scratch/input" >"$scratch/printed" 2>"$scratch/messages" || status=$?
    words <"$scratch/printed" >"$scratch/words"
    [ $status = 0 ] || reason=$(message "$1" $status <"$scratch/messages")
    # A program can choose its own exit status. Then there is no message.
    case $status${reason:+:} in
    0) if cmp -s "$scratch/words" "$scratch/expected"; then result=right; else result=wrong; fi ;;
    1:) result=fault ;;
    2:) result=rejected ;;
    3:) result=limit ;;
    *) result=failed ;;
    esac
    row "$1" "$result" "$status" "$(field <"$scratch/words")" "$reason"
}

# Either file may be a pipe, which can be read only once.
words <"$expected" >"$scratch/expected"
cat <"$input" >"$scratch/input"
# The interpreter shows what it calls an error and a fault, in the language of its messages.
error=$("$algol60" --pass= 2>&1 | severity)
fault=$(echo 'begin l: goto l end' | "$algol60" --max-steps=1 - 2>&1 | severity)

# The byte-order mark tells Excel that the file is UTF-8.
printf '\357\273\277file,result,status,output,message\r\n'
for path in "$folder"/* "$folder"/.[!.]* "$folder"/..?*; do
    if [ -L "$path" ]; then
        # A link could lead to any of the teacher's files.
        row "$path" skipped '' '""' 'it is a link'
    elif [ -d "$path" ]; then
        row "$path" skipped '' '""' 'it is a folder'
    elif [ -f "$path" ]; then
        mark "$path"
    elif [ -e "$path" ]; then
        row "$path" skipped '' '""' 'it is not an ordinary file'
    fi
done
