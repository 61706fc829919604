#include "menu.h"

#include "base/i18n.h"

#include <stdlib.h>
#include <string.h>

static int32_t *number_in(const Form *form, const Option *option) {
    return (int32_t *)(void *)((char *)form->setup + option->offset);
}

static bool *switch_in(const Form *form, const Option *option) {
    return (bool *)form->setup + option->offset;
}

static bool is_unset(const Form *form, const Option *option) {
    return option->unset != NULL && !option_differs(option, form->setup, form->type->defaults);
}

static void unset(const Form *form, const Option *option) {
    memcpy((char *)form->setup + option->offset,
           (const char *)form->type->defaults + option->offset,
           option->type != NULL ? option->type->size : sizeof(int32_t));
}

/* Constants that follow one another in the table share one row. */
static int32_t count_values(const Option *option) {
    int32_t count = 1;
    while (option->kind == OPTION_CHOICE ? option->choices[count] != NULL
                                         : option[count].kind == OPTION_CONSTANT) {
        count++;
    }
    return count;
}

static void add_row(const Form *form, List *list, const Option *option) {
    const Option *meant =
        option->kind == OPTION_CONSTANT ? option + *number_in(form, option) : option;
    Item *item =
        list_add(list, (int32_t)(option - form->type->options), _(option->label), _(meant->help));
    Text value = {0};
    if (is_unset(form, option)) {
        text_add(&value, _(option->unset));
    } else if (option->kind == OPTION_SWITCH) {
        text_add(&value, *switch_in(form, option) ? _("yes") : _("no"));
    } else if (option->kind == OPTION_CONSTANT) {
        text_printf(&value, "%c: %s", meant->letter, _(meant->help));
    } else {
        option_value(option, form->setup, &value);
    }
    string_copy(item->value, sizeof item->value,
                option->kind == OPTION_CHOICE ? _(value.data) : value.data);
    text_free(&value);
}

static void nudge(const Form *form, const Option *option, int32_t by) {
    if (option->kind == OPTION_SWITCH) {
        *switch_in(form, option) = !*switch_in(form, option);
    } else if (option->kind == OPTION_NUMBER) {
        *number_in(form, option) =
            clamp32(*number_in(form, option) + by, option->low, option->high);
    } else {
        /* "Not given" is one more value, just below the first. */
        const int32_t lowest = option->unset != NULL ? -1 : 0;
        const int32_t count = count_values(option) - lowest;
        *number_in(form, option) =
            (*number_in(form, option) - lowest + by + count) % count + lowest;
    }
}

static void type_in(App *app, const Form *form, const Option *option) {
    Text question = {0};
    Text answer = {0};
    Error error;
    text_printf(&question, "%s: ", _(option->label));
    option_allowed(option, &question);
    if (option->unset != NULL) {
        text_printf(&question, _(" (nothing: %s)"), _(option->unset));
    }
    if (dialog_ask(app, form->title, question.data, &answer)) {
        const char *typed = trim(text_string(&answer));
        if (typed[0] == '\0' && option->unset != NULL) {
            unset(form, option);
        }
        if (typed[0] != '\0' && !option_set(option, form->setup, _(option->label), typed, &error)) {
            dialog_error(app, &error);
        }
    }
    text_free(&question);
    text_free(&answer);
}

static void fill(const Form *form, List *list, Text *command) {
    list_empty(list);
    list_add(list, FORM_PLAY, form->verb, NULL);
    if (form->extra != NULL) {
        list_add(list, FORM_EXTRA, form->extra, NULL);
    }
    for (const Option *option = form->type->options; option->name != NULL; option++) {
        if (option->label != NULL &&
            (form->omitted == NULL || word_index(form->omitted, option->name) < 0)) {
            add_row(form, list, option);
        }
    }
    text_cut(command, 0);
    text_printf(command, "$ %s", form->type->name);
    options_format(form->type->options, form->setup, form->type->defaults, command);
    text_add(command, form->flags != NULL ? form->flags : "");
    list->footer = command->data;
}

FormResult form_run(App *app, Form *form) {
    List list = {.title = form->title, .selected = form->selected};
    Text command = {0};
    int32_t id = 0;
    while (id >= 0) {
        fill(form, &list, &command);
        const Choice choice = dialog_choose(app, &list);
        id = choice == CHOICE_LEFT ? FORM_LEFT : list_id(&list);
        const Option *option = id >= 0 ? &form->type->options[id] : NULL;
        if (option != NULL && (option->kind == OPTION_CUSTOM ||
                               (option->kind == OPTION_NUMBER && choice == CHOICE_TAKEN))) {
            type_in(app, form, option);
        } else if (option != NULL) {
            nudge(form, option, choice == CHOICE_LESS ? -1 : 1);
        }
    }
    form->selected = list.selected;
    list_empty(&list);
    text_free(&command);
    return (FormResult)id;
}
