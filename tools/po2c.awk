# Turns a .po file into the C table that src/base/i18n.c searches.
# The two formats quote strings alike, so they are copied as they stand.

function flush() {
    if (id != "\"\"" && id != "" && text != "\"\"" && !fuzzy)
        print "    {" context id ", " text "},"
    context = id = text = ""
    fuzzy = 0
}

BEGIN { print "#include \"base/i18n.h\"\n\nconst Translation catalog_pt_br[] = {" }
{ sub(/\r$/, "") }
/^#,.*fuzzy/ { fuzzy = 1 }
/^msgctxt / { context = substr($0, 9) " \"\\004\" " }
/^msgid / { id = substr($0, 7); in_text = 0 }
/^msgstr / { text = substr($0, 8); in_text = 1 }
/^"/ { if (in_text) text = text " " $0; else id = id " " $0 }
/^$/ { flush() }
END { flush(); print "    {NULL, NULL},\n};" }
