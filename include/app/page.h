/* A page of sections that scrolls. Line mode prints it and returns at once. */
#ifndef APP_PAGE_H
#define APP_PAGE_H

#include "app/screen.h"

/* One line of a table of keys. */
typedef struct {
    KeyName key;
    KeyName word;
    const char *help;
} KeyLine;

/* One section of a page. Its parts are shown in this order, and any may be left out. All texts but
 * the lessons are already translated. */
typedef struct {
    const char *heading;
    const char *text;
    const Tutorial *tutorial; /* draws the boards of `lessons` */
    const Lesson *lessons;
    const KeyLine *keys;
    size_t key_count;
} Section;

void page_run(App *app, const char *title, const Section *sections, size_t count);

#endif
