/* The dialogs that take typed text, the `:` line, and the screen that waits for a worker thread. */
#include "app/dialog.h"
#include "app/common_commands.h"
#include "base/unicode.h"
#include "dispatch.h"
#include "term/output.h"

enum { QUESTION_WIDTH = 64, HEAD_ROWS = 2, FIELD_ROWS = 2, MAX_BYTES_SHOWN = 4096 };

/* Without bracketed paste, a paste is recognised by lines that arrive less than PASTED_LINE_GAP
 * apart. After that, the connection may stall for PASTED_LINE_STALL between lines. */
enum { PASTED_LINE_GAP = 50, PASTED_LINE_STALL = 700 };

typedef struct {
    const char *title;
    const char *question;
    Text *answer;
    size_t limit; /* in bytes */
    int32_t most; /* in characters, or 0 for no limit but `limit` */
    bool many_lines;
    bool is_secret;
    bool in_paste;       /* in a paste that is not bracketed */
    bool edited;         /* until it is, the answer is only a suggestion */
    Error truncation;    /* why text was lost, which makes the rest unusable; or "" */
    Error refused_paste; /* why the last input, a paste, was left out; or "" */
    bool accepted;
} Field;

static bool has_text(const Screen *screen, Error *why) {
    (void)why;
    return ((const Field *)screen->state)->answer->length > 0;
}

Error paste_too_long(void) {
    Error why;
    fail(&why, _("%s: larger than the limit of %zu KiB"), _("pasted text"),
         (size_t)MAX_PASTE_SIZE / 1024);
    return why;
}

static bool has_too_many_characters(const Field *field) {
    return field->most > 0 && utf8_length(text_string(field->answer)) > field->most;
}

static Error field_too_long(const Field *field) {
    if (field->most > 0) {
        Error why;
        fail(&why, _("That is too long: the limit is %d characters."), field->most);
        return why;
    }
    return field->many_lines ? paste_too_long() : text_too_long(field->limit);
}

/* A paste that does not fit is refused at once. Typed text may pass the limit, and is refused at
 * Enter: it could be an unbracketed paste, whose own Enter would otherwise accept a truncated
 * text. */
static void edit(Screen *screen, const Input *input) {
    Field *field = screen->state;
    if (!field->edited) {
        text_truncate(field->answer, 0);
        field->edited = true;
    }
    const size_t before = field->answer->length;
    const bool is_paste = input->key.code == CODE_PASTE;
    const size_t limit = is_paste ? field->limit : MAX_PASTE_SIZE;
    Error why = {""};
    if (!(field->many_lines ? text_edit : line_edit)(field->answer, input->key, limit)) {
        why = field_too_long(field);
        if (!is_paste) {
            field->truncation = why;
        }
    } else if (is_paste && has_too_many_characters(field)) {
        why = field_too_long(field);
        text_truncate(field->answer, before);
    }
    if (why.text[0] != '\0' && field->truncation.text[0] == '\0') {
        screen_refuse(screen, why.text);
    }
    field->refused_paste = is_paste ? why : (Error){""};
}

static bool is_usable(const Field *field) {
    return field->truncation.text[0] == '\0' && field->answer->length <= field->limit &&
           !has_too_many_characters(field);
}

/* On the full screen a text that is too long stays, so that it can be shortened. Line mode cannot
 * edit a line that has ended, so there the question is cancelled. */
static void refuse_answer(Screen *screen) {
    Field *field = screen->state;
    const bool is_whole = field->truncation.text[0] == '\0';
    screen_refuse(screen, is_whole ? field_too_long(field).text : field->truncation.text);
    if (!screen->app->full_screen) {
        screen_close(screen);
    } else if (!is_whole) {
        field->truncation.text[0] = '\0';
        text_truncate(field->answer, 0);
    }
}

static void accept(Screen *screen) {
    Field *field = screen->state;
    const Millis timeout = field->in_paste ? PASTED_LINE_STALL : PASTED_LINE_GAP;
    if (input_line_was_truncated()) {
        field->truncation = line_cut_by_terminal();
    }
    if (field->refused_paste.text[0] != '\0') {
        /* This Enter may have been typed before the refusal was seen. */
        screen_refuse(screen, field->refused_paste.text);
        field->refused_paste.text[0] = '\0';
    } else if (field->many_lines && screen->app->at_terminal && input_key_pending(timeout)) {
        field->in_paste = true;
        edit(screen, &(Input){.key = input_event_for(CODE_ENTER)});
    } else if (is_usable(field)) {
        field->accepted = true;
        screen_close(screen);
    } else {
        refuse_answer(screen);
    }
}

static const Command field_commands[] = {
    {.group = GROUP_TYPING, .help = N_("type"), .run_with = edit},
    {.group = GROUP_PASTE, .help = N_("paste"), .run_with = edit},
    {.keys = "\177", .help = N_("erase"), .available = has_text, .run_with = edit},
    {.keys = "\n",
     .label = N_("accept"),
     .priority = PRIORITY_HIGH,
     .help = N_("accept"),
     .run = accept},
    {.action = ACTION_BACK,
     .label = N_("back"),
     .priority = PRIORITY_HIGH,
     .help = N_("go back"),
     .modes = FULL_SCREEN_ONLY,
     .run = screen_close},
    {0},
};

/* Only the end of a long text is visible, so the rest is not measured for each frame. */
static const char *shown_part(Text *answer) {
    const char *text = text_string(answer);
    return answer->length > MAX_BYTES_SHOWN
               ? text + utf8_fit(text, answer->length - MAX_BYTES_SHOWN)
               : text;
}

/* From the top: the title, a gap, the question, a gap, and the field. */
static void draw_question(Screen *screen, Rect area) {
    const Field *field = screen->state;
    const Rect column = centre_column(area, QUESTION_WIDTH);
    const int32_t lines = min32(paragraph_height(field->question, column.width),
                                area.height - HEAD_ROWS - FIELD_ROWS);
    const int32_t top = (area.height - HEAD_ROWS - lines - FIELD_ROWS) / 2;
    const Rect question = {column.x, top + HEAD_ROWS, column.width, lines};
    const int32_t field_y = question.y + lines + FIELD_ROWS - 1;
    draw_heading(column, top, field->title);
    draw_paragraph(question, ON_PAGE(COLOUR_TEXT), field->question, false);
    canvas_text(column.x, field_y, 1, BOLD_ON_PAGE(COLOUR_ACCENT), glyph(GLYPH_TRIANGLE_RIGHT));
    const char *typed = shown_part(field->answer);
    Text stars = {0};
    for (int32_t left = field->is_secret ? utf8_length(typed) : 0; left > 0; left--) {
        text_char(&stars, '*');
    }
    draw_field((Rect){column.x + 1, field_y, column.width - 1, 1}, " ",
               field->is_secret ? text_string(&stars) : typed, !field->edited);
    text_free(&stars);
}

static void say_question(Screen *screen) {
    const Field *field = screen->state;
    if (field->answer->length > 0) {
        say("%s [%s]\n", field->question, field->answer->data);
    } else {
        say("%s\n", field->question);
    }
}

const ScreenType question_screen = {
    .commands = field_commands,
    .draw = draw_question,
    .min_width = DIALOG_MIN_WIDTH,
    .min_height = DIALOG_MIN_HEIGHT,
    .say = say_question,
    .reading = READ_TEXT,
};

/* Until something is typed, the `:` line lists the words that are available. */
static void draw_prompt(Screen *screen, Rect area) {
    enum { HINT_INDENT = 3 };
    const Field *field = screen->state;
    const Rect row = {area.x, area.y + area.height - 1, area.width, 1};
    canvas_fill(row, ON_PAGE(COLOUR_TEXT), " ");
    if (field->question != NULL) {
        draw_field(row, field->question, shown_part(field->answer), false);
        return;
    }
    draw_field(row, ":", shown_part(field->answer), false);
    int32_t x = row.x + HINT_INDENT;
    for (const Command *command = screen->below->type->commands;
         command->help != NULL && field->answer->length == 0; command++) {
        const KeyName word = command_word(command);
        const int32_t width = canvas_text_width(word.text);
        if (width > 0 && x + width <= row.width &&
            command_is_available(screen->below, command, NULL)) {
            x += canvas_text(x, row.y, width, ON_PAGE(COLOUR_DIM), word.text) + 2;
        }
    }
}

static void say_prompt(Screen *screen) {
    const Field *field = screen->state;
    if (field->question != NULL && screen->app->at_terminal && !input_key_pending(0)) {
        say("%s\n", field->question);
    } else if (field->question == NULL && screen->app->at_terminal) {
        say(":");
    }
}

const ScreenType prompt_screen = {
    .commands = field_commands,
    .draw = draw_prompt,
    .overlay = true,
    .say = say_prompt,
    .reading = READ_TEXT,
};

/* Returns whether there is an answer. A last line with no newline counts as one. */
static bool run_field(App *app, const ScreenType *type, Field *field) {
    text_string(field->answer);
    if (field->limit == 0) {
        field->limit = LINE_LIMIT;
    }
    screen_run(&(Screen){.type = type, .app = app, .state = field});
    if (field->accepted || !field->edited || app->full_screen ||
        input_quit_cause() != QUIT_END_OF_INPUT) {
        return field->accepted;
    }
    if (!is_usable(field)) {
        say("%s\n", field_too_long(field).text);
    }
    return is_usable(field);
}

void command_prompt(Screen *screen) {
    Text words = {0};
    if (run_field(screen->app, &prompt_screen, &(Field){.answer = &words})) {
        screen_type_words(screen, words.data);
    }
    text_free(&words);
}

/* `most` is enforced only on the full screen. In line mode the caller must check the length. */
bool dialog_prompt(App *app, const char *prompt, int32_t most, Text *answer) {
    Text spaced = {0};
    text_printf(&spaced, "%s ", prompt);
    const bool answered = run_field(app, &prompt_screen,
                                    &(Field){.question = spaced.data,
                                             .answer = answer,
                                             .most = app->full_screen ? most : 0,
                                             .edited = app->full_screen && answer->length > 0});
    text_free(&spaced);
    return answered;
}

bool dialog_ask(App *app, const char *title, const char *question, Text *answer) {
    return run_field(app, &question_screen,
                     &(Field){.title = title, .question = question, .answer = answer});
}

bool dialog_ask_secret(App *app, const char *title, const char *question, Text *answer) {
    Field field = {.title = title, .question = question, .answer = answer, .is_secret = true};
    input_hide_typing(!app->full_screen);
    const bool answered = run_field(app, &question_screen, &field);
    input_hide_typing(false);
    return answered;
}

/* In line mode the terminal cannot edit an existing text, so the text is typed again in full. */
bool dialog_edit(App *app, const char *title, const char *question, size_t limit, Text *answer) {
    Field field = {.title = title,
                   .question = question,
                   .answer = answer,
                   .limit = limit,
                   .edited = app->full_screen};
    return run_field(app, &question_screen, &field);
}

bool dialog_ask_text(App *app, const char *title, const char *question, Text *answer) {
    Field field = {.title = title,
                   .question = question,
                   .answer = answer,
                   .limit = MAX_PASTE_SIZE,
                   .many_lines = true};
    return run_field(app, &question_screen, &field);
}

bool dialog_number(App *app, const char *title, const char *question, int32_t low, int32_t high,
                   int32_t *number) {
    Text prompt = {0};
    Text answer = {0};
    bool answered;
    text_printf(&prompt, _("%s (%d to %d)"), question, low, high);
    do {
        text_truncate(&answer, 0);
        if (*number >= low && *number <= high) {
            text_printf(&answer, "%d", *number);
        }
        answered = dialog_ask(app, title, prompt.data, &answer);
    } while (answered && !parse_int32(trim(text_string(&answer)), low, high, number));
    text_free(&prompt);
    text_free(&answer);
    return answered;
}

/* ---- Waiting for a worker ---- */

enum {
    BAR_WIDTH = 40,
    SHOW_DELAY = 100,   /* a shorter wait is not shown */
    REACTION_TIME = 400 /* a key that comes sooner was not meant for this screen */
};

typedef struct {
    Worker *worker;
    const char *text;
    Millis started;
    bool done;
} Wait;

static const Command wait_commands[] = {PROMPT_ROW, BACK_ROW, ESCAPE_ROW, {0}};

/* In line mode all input is held back, since it is meant for the screen that follows. */
static void update_wait(Screen *screen, bool in_view, Wakeup *wakeup) {
    Wait *wait = screen->state;
    (void)in_view;
    const bool takes_keys =
        screen->app->full_screen && !wakeup_if_future(wakeup, wait->started + REACTION_TIME);
    screen->hold = takes_keys ? HOLD_NOTHING : HOLD_EVERYTHING;
    screen->about_to_change = wakeup_if_future(wakeup, wait->started + SHOW_DELAY);
    if (!screen->closed && worker_collect(wait->worker, false)) {
        wait->done = true;
        screen_close(screen);
    }
}

static void draw_bar(Rect area, int32_t y, int32_t percent) {
    const Rect column = centre_column(area, BAR_WIDTH);
    Text figure = {0};
    text_printf(&figure, "%d%%", percent);
    draw_progress_bar((Rect){column.x, y, column.width, 1}, percent);
    draw_centred(area, y + 1, ON_PAGE(COLOUR_DIM), figure.data);
    text_free(&figure);
}

static void draw_wait(Screen *screen, Rect area) {
    const Wait *wait = screen->state;
    const int32_t middle = area.height / 2;
    if (screen->percent == NULL) {
        draw_centred(area, middle, BOLD_ON_PAGE(COLOUR_ACCENT), wait->text);
    } else {
        draw_centred(area, middle - 2, BOLD_ON_PAGE(COLOUR_ACCENT), wait->text);
        draw_bar(area, middle, atomic_load(screen->percent));
    }
}

static void say_wait(Screen *screen) {
    say("%s\n", ((const Wait *)screen->state)->text);
}

const ScreenType wait_screen = {
    .commands = wait_commands,
    .draw = draw_wait,
    .min_width = DIALOG_MIN_WIDTH,
    .min_height = DIALOG_MIN_HEIGHT,
    .say = say_wait,
    .update = update_wait,
};

bool dialog_progress(App *app, Worker *worker, const char *text, const atomic_int *percent) {
    Wait wait = {.worker = worker, .text = text, .started = clock_now()};
    screen_run(&(Screen){.type = &wait_screen, .app = app, .state = &wait, .percent = percent});
    worker_cancel(worker);
    return wait.done;
}

bool dialog_wait(App *app, Worker *worker, const char *text) {
    return dialog_progress(app, worker, text, NULL);
}
