#include "menu/form.h"

#include "app/dialog.h"

#include <assert.h>

/* An item's id is ID_VERB, or ID_FIRST_OPTION plus an index into the option table. */
enum { ID_VERB, ID_FIRST_OPTION };

static int32_t *number_in(const Form *form, const Option *option) {
    return option_field(option, form->setup);
}

static bool *switch_in(const Form *form, const Option *option) {
    return option_field(option, form->setup);
}

static bool is_unset(const Form *form, const Option *option) {
    return option->unset != NULL && !option_differs(option, form->setup, form->type->defaults);
}

/* Constants that follow one another in the table share the first one's row, and count from 0. */
static int32_t count_values(const Option *option) {
    if (option->kind == OPTION_CHOICE) {
        return option_count_choices(option);
    }
    int32_t count = 1;
    while (option[count].kind == OPTION_CONSTANT) {
        count++;
    }
    return count;
}

static const Option *option_in_force(const Form *form, const Option *row) {
    if (row->kind != OPTION_CONSTANT) {
        return row;
    }
    const int32_t index = *number_in(form, row);
    assert(index >= 0 && index < count_values(row));
    return row + index;
}

static const char *unset_text(const App *app, const Form *form, const Option *option) {
    return form->describe_unset != NULL ? form->describe_unset(app, form->setup, option)
                                        : _(option->unset);
}

static void describe_value(const App *app, const Form *form, const Option *option, Text *out) {
    if (is_unset(form, option)) {
        text_add(out, unset_text(app, form, option));
    } else if (option->kind == OPTION_SWITCH) {
        text_add(out, *switch_in(form, option) ? _("yes") : _("no"));
    } else if (option->kind == OPTION_CONSTANT) {
        const Option *constant = option_in_force(form, option);
        text_printf(out, "%c: %s", constant->letter, _(constant->help));
    } else if (option->kind == OPTION_CHOICE) {
        text_add(out, _(option->choices[*number_in(form, option) - option->low]));
    } else {
        option_value(option, form->setup, out);
    }
}

static void add_row(const App *app, const Form *form, List *list, const Option *option) {
    const int32_t id = ID_FIRST_OPTION + (int32_t)(option - form->type->options);
    Item *item = list_add(list, id, _(option->label), _(option_in_force(form, option)->help));
    Text value = {0};
    describe_value(app, form, option, &value);
    string_copy(item->value, sizeof item->value, value.data);
    text_free(&value);
}

static void nudge(const Form *form, const Option *option, int32_t by) {
    if (option->kind == OPTION_SWITCH) {
        *switch_in(form, option) = !*switch_in(form, option);
        return;
    }
    int32_t *number = number_in(form, option);
    if (option->kind == OPTION_NUMBER) {
        *number = clamp32(*number + by, option->low, option->high);
        return;
    }
    /* The values go round. "Not given" is one more of them, just below the first. */
    const int32_t lowest = option->unset != NULL ? -1 : 0;
    const int32_t count = count_values(option) - lowest;
    *number = (*number - lowest + by + count) % count + lowest;
}

static bool take_answer(const Form *form, const Option *option, const char *answer, Error *error) {
    if (answer[0] != '\0') {
        return option_set(option, form->setup, _(option->label), answer, error);
    }
    if (option->unset != NULL) {
        option_copy(option, form->setup, form->type->defaults);
    }
    return true;
}

/* A wrong answer is asked for again, with the mistake in place of the question. */
static void type_in(App *app, const Form *form, const Option *option) {
    Text question = {0};
    Text answer = {0};
    Error error;
    text_printf(&question, "%s: ", _(option->label));
    option_allowed(option, &question);
    if (option->unset != NULL) {
        text_printf(&question, _(" (nothing: %s)"), unset_text(app, form, option));
    }
    for (const char *asked = question.data;
         dialog_ask(app, form->title, asked, &answer) &&
         !take_answer(form, option, trim(text_string(&answer)), &error);
         asked = error.text) {
        text_cut(&answer, 0);
    }
    text_free(&question);
    text_free(&answer);
}

static void change(App *app, const Form *form, const Option *option, Choice choice) {
    if (option->kind == OPTION_CUSTOM ||
        (option->kind == OPTION_NUMBER && choice == CHOICE_TAKEN)) {
        type_in(app, form, option);
    } else {
        nudge(form, option, choice == CHOICE_LESS ? -1 : 1);
    }
    if (form->constrain != NULL) {
        form->constrain(&app->limits, form->setup);
    }
}

static void fill(const App *app, const Form *form, List *list) {
    list_empty(list);
    list_add(list, ID_VERB, form->verb, NULL);
    for (const Option *option = form->type->options; option->name != NULL; option++) {
        const bool omitted = form->omitted != NULL && word_index(form->omitted, option->name) >= 0;
        if (option->label != NULL && !omitted) {
            add_row(app, form, list, option);
        }
    }
}

static const char *command_line(const Form *form, Text *out) {
    text_cut(out, 0);
    text_printf(out, "$ %s", form->type->name);
    options_format(form->type->options, form->setup, form->type->defaults, out);
    if (form->flags != NULL) {
        text_add(out, form->flags);
    }
    return out->data;
}

bool form_run(App *app, Form *form) {
    List list = {.title = form->title, .selected = form->selected};
    Text command = {0};
    bool accepted = false;
    for (;;) {
        fill(app, form, &list);
        list.footer = form->trouble;
        if (form->trouble == NULL && app->limits.has_shell) {
            list.footer = command_line(form, &command);
        }
        const Choice choice = dialog_choose(app, &list);
        const int32_t id = list_id(&list);
        if (choice == CHOICE_BACK || id == ID_VERB) {
            accepted = choice != CHOICE_BACK;
            break;
        }
        form->trouble = NULL;
        change(app, form, &form->type->options[id - ID_FIRST_OPTION], choice);
    }
    form->selected = list.selected;
    list_empty(&list);
    text_free(&command);
    return accepted;
}
