# Copies an HTML file, with the style sheets and scripts that it names in place of the references to them.

function include(element, name,    line, status) {
    print "<" element " id=\"" name "\">"
    while ((status = (getline line < (folder "/" name))) > 0)
        print line
    if (status < 0) {
        print "cannot read " folder "/" name | "cat >&2"
        exit 1
    }
    print "</" element ">"
}

{ split($0, quoted, "\"") }
/<link rel="stylesheet" href="/ { include("style", quoted[4]); next }
/<script src="/ { include("script", quoted[2]); next }
{ print }
