#include "map.h"

#include "base/i18n.h"
#include "map_view.h"
#include "menu/menu.h"
#include "plusminus/play/chapters.h"
#include "plusminus/play/lessons.h"
#include "plusminus/play/memory.h"
#include "plusminus/play/presets.h"
#include "plusminus/rules/game.h"

#include <stdio.h>

enum { ALL_STARS = PUZZLE_COUNT * MOST_STARS };

static void add_puzzle(List *list, int32_t number, int32_t stars) {
    const Puzzle *puzzle = journey_puzzle(number);
    const Chapter chapter = journey_chapter(number);
    Text label = {0};
    text_printf(&label, _("%s, %d×%d, grade %d"), chapter_title(chapter), puzzle->size,
                puzzle->size, puzzle->grade);
    Item *item = list_add(list, number, label.data, chapter_idea(chapter));
    if (stars > 0) {
        snprintf(item->aside, sizeof item->aside, _("%d of %d stars"), stars, MOST_STARS);
    }
    text_free(&label);
}

/* Returns the puzzle to play next. */
static int32_t fill(App *app, List *list, Map *map, Text *footer) {
    History history;
    plus_recall_or_alert(app, TRACK_PUZZLE, &history);
    const int32_t next = history_next_puzzle(&history);
    list_empty(list);
    for (int32_t number = 1; number <= PUZZLE_COUNT; number++) {
        map->stars[number - 1] = history_stars(&history, number);
        add_puzzle(list, number, map->stars[number - 1]);
    }
    snprintf(map->total, sizeof map->total, _("%d of %d stars"), history_all_stars(&history),
             ALL_STARS);
    text_cut(footer, 0);
    text_printf(footer, _("%s. Next: puzzle %d."), map->total, next);
    list->footer = footer->data;
    history_free(&history);
    return next;
}

/* A player may have gone on from the puzzle that they chose, so the selection goes to the first one
 * from there that is still to be cleared. */
static int32_t puzzle_to_select(const Map *map, int32_t chosen, int32_t next) {
    for (int32_t number = chosen; number >= 1 && number <= PUZZLE_COUNT; number++) {
        if (map->stars[number - 1] < STAR_FOR_CLEARING) {
            return number;
        }
    }
    return next;
}

void map_run(App *app) {
    Map map = {0};
    Text footer = {0};
    List list = {
        .title = _("The journey"), .primer = &plus_primer, .view = map_draw, .context = &map};
    for (int32_t chosen = 0;;) {
        const int32_t next = fill(app, &list, &map, &footer);
        list.selected = puzzle_to_select(&map, chosen, next) - 1;
        if (dialog_choose(app, &list) != CHOICE_TAKEN) {
            break;
        }
        chosen = list_id(&list);
        PlusSetup setup = board_setup((BoardId){TRACK_PUZZLE, chosen});
        menu_start_game(app, &plusminus_type, &setup);
    }
    list_empty(&list);
    text_free(&footer);
}

Millis map_describe_stars(const App *app, Text *out) {
    History history;
    plus_recall(app, TRACK_PUZZLE, &history, NULL);
    const int32_t stars = history_all_stars(&history);
    if (stars == 0) {
        text_printf(out, _("%d puzzles"), PUZZLE_COUNT);
    } else if (app->full_screen) {
        text_printf(out, "%s %d/%d", glyph(GLYPH_STAR), stars, ALL_STARS);
    } else {
        text_printf(out, _("%d of %d stars"), stars, ALL_STARS);
    }
    history_free(&history);
    return NEVER;
}
