#include "omissions.h"

#include "base/i18n.h"

#include <stdio.h>
#include <string.h>

static const char more[] = ", ...";

static bool is_listed(const char *names, const char *name) {
    const size_t length = strlen(name);
    for (const char *at = names; (at = strstr(at, name)) != NULL; at += length) {
        if (at[-1] == ' ' && (at[length] == ',' || at[length] == '\0')) {
            return true;
        }
    }
    return false;
}

static bool is_clock(const char *name) {
    return strcmp(name, PROPERTY_VALUE) == 0 || strcmp(name, PROPERTY_SECONDS) == 0;
}

void omit_named(Omissions *omissions, const char *name) {
    char *names = omissions->names;
    const size_t length = strlen(names);
    if (strcmp(name, PROPERTY_NAG) == 0) {
        omit(omissions, OMITTED_MARKS);
    } else if (strcmp(name, PROPERTY_SGF) == 0) {
        omit(omissions, OMITTED_VARIATIONS);
    } else if (is_clock(name)) {
        omit(omissions, OMITTED_CLOCKS);
    } else if (!is_listed(names, name) && strstr(names, more) == NULL) {
        const bool fits =
            length + strlen(", ") + strlen(name) + sizeof more <= sizeof omissions->names;
        snprintf(names + length, sizeof omissions->names - length, ", %s", fits ? name : "...");
    }
}

void omit_annotations(Omissions *omissions, const Node *node, bool keeps_clocks) {
    if (node->sibling != NO_NODE) {
        omit(omissions, OMITTED_VARIATIONS);
    }
    if (node->rating != RATING_NONE) {
        omit(omissions, OMITTED_MARKS);
    }
    for (Property property = {0}; property_next(&node->properties, &property);) {
        if (!keeps_clocks || !is_clock(property.name)) {
            omit_named(omissions, property.name);
        }
    }
}

void omissions_describe(const Omissions *omissions, Text *out) {
    static const char *const kinds[OMITTED_COUNT] = {
        [OMITTED_VARIATIONS] = N_("variations"),
        [OMITTED_COMMENTS] = N_("comments"),
        [OMITTED_MARKS] = N_("marks such as !? and $14"),
        [OMITTED_CLOCKS] = N_("the moves' times and values"),
        [OMITTED_RESULT] = N_("a stated result"),
        [OMITTED_BRACKETS] = N_("square brackets in the text, which became round ones")};
    Text list = {0};
    for (Omitted kind = 0; kind < OMITTED_COUNT; kind++) {
        if ((omissions->kinds & 1U << kind) != 0) {
            text_printf(&list, "%s%s", list.length > 0 ? "; " : "", _(kinds[kind]));
        }
    }
    if (omissions->names[0] != '\0') {
        text_add(&list, list.length > 0 ? "; " : "");
        text_printf(&list, _("the tags %s"), omissions->names + strlen(", "));
    }
    if (list.length > 0) {
        text_sentence(out, _("Left out of the export: %s."), list.data);
    }
    text_free(&list);
}
