# Turns .po files into the C tables of catalogs.h. A .po file already writes its strings and its rule for
# plurals as C does. An entry that is empty or fuzzy is left out, so that its text stays in English.

# gettext writes the format macro PRId64 as <PRId64>.
function with_macros(quoted) {
    while (match(quoted, /<PRI[a-zA-Z0-9]+>/))
        quoted = substr(quoted, 1, RSTART - 1) "\" " substr(quoted, RSTART + 1, RLENGTH - 2) " \"" \
            substr(quoted, RSTART + RLENGTH)
    return "\"" quoted "\""
}

function end_field() {
    if (field == "msgid")
        english = text
    else if (field ~ /^msgstr/ && english == "" && match(text, /plural=[^;]*/))
        rule = substr(text, RSTART + 7, RLENGTH - 7)
    else if (field ~ /^msgstr/ && english != "" && text != "" && !is_fuzzy)
        printf "    {%s, %d, %s},\n", with_macros(english), substr(field, 8), with_macros(text)
    field = ""
}

function end_file() {
    end_field()
    print "    {\"\", 0, \"\"},\n};"
    print "static size_t form_" files "(size_t n) { (void)n; return (size_t)(" rule "); }"
    list = list "&(const Language){\"" code "\", form_" files ", texts_" files ", COUNT_OF(texts_" files ")}, "
}

BEGIN { print "#include <inttypes.h>\n#include \"translations/catalogs.h\"" }

FNR == 1 {
    if (files)
        end_file()
    code = FILENAME
    gsub(/^.*\/|\.po$/, "", code)
    rule = "n != 1"
    print "static Translation texts_" ++files "[] = {"
}

{ sub(/[ \t\r]+$/, "") }
/^#,.*fuzzy/ { next_is_fuzzy = 1 }
/^#~/ { next_is_fuzzy = 0 }
/^msg/ { end_field(); field = $1; text = "" }
/^msgid / { is_fuzzy = next_is_fuzzy; next_is_fuzzy = 0 }
/^(msg|")/ { start = index($0, "\""); text = text substr($0, start + 1, length($0) - start - 1) }

END {
    end_file()
    print "const Language *const catalogs[] = {" list "NULL};"
}
