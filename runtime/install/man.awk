# Reads the overview and then each command's help, and fills the @PARTS@ of the template that follows.

function replace(text, old, new,    at, done) {
    while ((at = index(text, old)) > 0) {
        done = done substr(text, 1, at - 1) new
        text = substr(text, at + length(old))
    }
    return done text
}

# Signs stay as typed, so that a command can be copied from the page.
function escape(text) {
    text = replace(replace(text, "\\", "\\e"), "-", "\\-")
    text = replace(replace(text, "'", "\\(aq"), "^", "\\(ha")
    return replace(replace(text, "~", "\\(ti"), "\"", "\\(dq")
}

function prose(text,    pieces, count, i, done) {
    count = split(escape(text), pieces, "`")
    for (i = 1; i <= count; i++)
        done = done (i % 2 ? pieces[i] : "\\fB" pieces[i] "\\fP")
    return (done ~ /^\./ ? "\\&" : "") done
}

function add(part, line) {
    parts[part] = parts[part] line "\n"
}

function add_option(part,    help, has_value) {
    has_value = $2 ~ /^[A-Z][A-Z\/]*$/
    help = $0
    sub(has_value ? "^ *[^ ]+ +[^ ]+ +" : "^ *[^ ]+ +", "", help)
    add(part, ".TP\n\\fB" escape($1) "\\fP" (has_value ? " \\fI" $2 "\\fP" : "") "\n" prose(help))
}

function end_block() {
    if (is_verbatim)
        add(part, ".EE\n.RE")
    is_verbatim = in_paragraph = 0
    heading = ""
}

function add_text() {
    if (!in_paragraph)
        add(part, ".PP")
    if (/^  / && !is_verbatim)
        add(part, ".RS 2\n.EX")
    in_paragraph = 1
    is_verbatim = is_verbatim || /^  /
    add(part, is_verbatim ? "\\&" escape(substr($0, 3)) : prose($0))
}

FILENAME ~ /\.in$/ {
    end_block()
    if ($0 in parts)
        printf "%s", parts[$0]
    else
        print replace(replace($0, "@VERSION@", ENVIRON["VERSION"]), "@PREFIX@", escape(ENVIRON["PREFIX"]))
    next
}

/^Usage: / && part == "" { part = "@DESCRIPTION@"; next }
/^Usage: / {
    end_block()
    part = "@COMMANDS@"
    add(part, ".SS \"" escape(substr($0, 8)) "\"")
    in_paragraph = is_new = 1 # a heading opens a paragraph, despite the blank line after it
    next
}
part == "" { next }
/^$/ { if (!is_new) end_block(); is_new = 0; next }
/^(Commands|Options.*):$/ { heading = $0; next }
/^Examples:$/ && part == "@DESCRIPTION@" { part = "@EXAMPLES@"; in_paragraph = 1; next }
heading == "Options:" { add_option(part) }
heading == "Options of every command:" && part == "@DESCRIPTION@" { add_option("@OPTIONS@") }
heading == "" { add_text() }
