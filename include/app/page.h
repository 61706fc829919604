/* A page that scrolls, made of sections. Line mode prints it, and goes straight on. */
#ifndef APP_PAGE_H
#define APP_PAGE_H

#include "app/screen.h"

/* One line of a table of keys. */
typedef struct {
    KeyName key;
    KeyName word;
    const char *help;
} KeyLine;

/* Its parts come in this order, and any may be left out. Texts other than lessons arrive
 * translated. */
typedef struct {
    const char *heading;
    const char *text;
    const Primer *primer; /* whose lessons these are */
    const Lesson *lessons;
    const KeyLine *keys;
    size_t key_count;
} Section;

void page_run(App *app, const char *title, const Section *sections, size_t count);

#endif
