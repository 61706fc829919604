#include "plusminus/play/chapters.h"

#include "base/i18n.h"

static const struct {
    const char *title;
    const char *idea;
} chapters[CHAPTER_COUNT] = {
    [CHAPTER_FIRST_STEPS] = {N_("First steps"),
                             N_("Take every number, one step at a time. The signs take turns, and "
                                "each result must stay in range.")},
    [CHAPTER_MIDDLE] = {N_("Keep to the middle"),
                        N_("Of the safe steps, take the one that leaves your number nearest the "
                           "middle of the range.")},
    [CHAPTER_NO_CELL_BEHIND] = {N_("Leave no cell behind"),
                                N_("Of the safe cells, take the one with the fewest neighbours "
                                   "left. You may never get back to it later.")},
    [CHAPTER_SIGN_AHEAD] = {N_("Look one sign ahead"),
                            N_("After + comes -, and after - comes +. Before you step, see that "
                               "your new number has a way on.")},
    [CHAPTER_STRAIGHT] = {N_("No diagonals"),
                          N_("Only straight steps now, so each cell is always added or always "
                             "subtracted. Its mark says which.")},
    [CHAPTER_WALKING_BACK] = {N_("Walking back"),
                              N_("You may cross used cells. Such a step keeps your number, and "
                                 "turns the sign over.")},
    [CHAPTER_ONE_POINT] = {N_("A point a step"),
                           N_("Every cell is worth one point, so a 1 matters as much as a 9.")},
    [CHAPTER_HIDDEN] = {N_("Hide and seek"),
                        N_("Each round hides some numbers, but those you have seen stay. Never "
                           "step on a ?: there is always a sure way.")},
    [CHAPTER_LARGE_NUMBERS] = {N_("Large numbers"),
                               N_("The range is wider. Find the largest numbers first, and plan "
                                  "what must come before them.")},
    [CHAPTER_LARGE_BOARDS] = {N_("Large boards"),
                              N_("Clear one part of the board at a time, and keep the rest in one "
                                 "piece. The daily board is like these.")},
};

const char *chapter_title(Chapter chapter) {
    return _(chapters[chapter].title);
}

const char *chapter_idea(Chapter chapter) {
    return _(chapters[chapter].idea);
}
