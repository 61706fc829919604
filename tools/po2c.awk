# Turns the .po files into the tables that src/base/i18n.c searches. A file's name is its
# language's code. The two formats quote strings alike, so they are copied as they stand.

function end_entry() {
    if (id != "\"\"" && id != "" && text != "\"\"" && !fuzzy)
        print "    {" context id ", " text "},"
    context = id = text = ""
    fuzzy = 0
}

function end_language() {
    end_entry()
    print "    {NULL, NULL},\n};\n"
}

function begin_language(code) {
    codes[count] = code
    print "static const Translation texts_" count++ "[] = {"
}

BEGIN { print "#include \"base/i18n.h\"\n"; count = 0; begin_language("en") }
FNR == 1 {
    end_language()
    code = FILENAME
    sub(/^.*\//, "", code)
    sub(/\.po$/, "", code)
    begin_language(code)
}
{ sub(/\r$/, "") }
/^#,.*fuzzy/ { fuzzy = 1 }
/^msgctxt / { context = substr($0, 9) " \"\\004\" " }
/^msgid / { id = substr($0, 7); in_text = 0 }
/^msgstr / { text = substr($0, 8); in_text = 1 }
/^"/ { if (in_text) text = text " " $0; else id = id " " $0 }
/^$/ { end_entry() }
END {
    end_language()
    print "const Language languages[] = {"
    for (i = 0; i < count; i++)
        print "    {\"" codes[i] "\", texts_" i "},"
    print "    {NULL, NULL},\n};\n\nconst char *const language_choices[] = {\n    \"auto\","
    for (i = 0; i < count; i++)
        print "    \"" codes[i] "\","
    print "    NULL,\n};"
}
