/* The ten lessons for a beginner, and the list from which they are played.
 * tests/logica/screens/test_lessons.c checks each answer against the engine, and each text against
 * its board. */
#include "logica/screens/quiz.h"

#include "app/dialog.h"
#include "base/i18n.h"
#include "logica/rules/notation.h"
#include "logica/screens/setup.h"
#include "logica/screens/trainer.h"
#include "logica/view/tutorial.h"
#include "menu/menu.h"

#include <assert.h>
#include <stdio.h>

/* clang-format off */
const BoardLesson board_lessons[] = {
    {.name = "capture", .title = N_("The capture"),
     .board = "--------"
              "--------"
              "--------"
              "--XOO---"
              "--------"
              "--------"
              "--------"
              "--------",
     .moves = "f4",
     .task = N_("You capture by enclosing. Place a black army so that the two white ones lie in a "
                "straight line between it and your other army."),
     .wrong_move_text = N_("Look at the far end of the white line."),
     .conclusion =
         N_("Both have turned over, and are yours. Every move must capture something: the dots "
            "show where you can.")},

    {.name = "lines", .title = N_("Several lines at once"),
     .board = "--------"
              "--X-----"
              "---O----"
              "--XO----"
              "----OO--"
              "----X-X-"
              "--------"
              "--------",
     .moves = "e4",
     .task = N_("Lines run across, down and along the diagonals, and one army captures every line "
                "that it encloses. Take all four white armies with one move."),
     .wrong_move_text = N_("That takes only one. Which square encloses all four at once?"),
     .conclusion =
         N_("Four lines at once. When neither side can move, the game is over, and most armies "
            "wins.")},

    {.name = "corners", .title = N_("Take corners"),
     .board = "--------"
              "-----O--"
              "----OO--"
              "---OOO--"
              "---OOO--"
              "--XOOXXX"
              "---X---O"
              "----X---",
     .moves = "h8",
     .task = N_("Any army can be captured back, unless nothing can get behind it. One move here "
                "captures five. Another wins a square for good. Play that one."),
     .wrong_move_text = N_("An army there could be enclosed later. Where could it not?"),
     .conclusion =
         N_("A corner can never be captured, and it commands three lines: two edges and the "
            "long diagonal.")},

    {.name = "edges", .title = N_("Hold the edges"),
     .board = "--------"
              "--XOOO--"
              "---OOO--"
              "---OXO--"
              "---OOO--"
              "---OOO--"
              "--------"
              "--------",
     .moves = "e1",
     .task = N_("An army in the middle can be attacked from all eight sides. Find the move that "
                "puts yours where it can be attacked from two only."),
     .wrong_move_text = N_("That square is open on every side. Look along the rim of the board."),
     .conclusion =
         N_("An army on an edge can be enclosed only along that edge, and it commands five "
            "lines.")},

    {.name = "ring", .title = N_("Shun the second ring"),
     .board = "--------"
              "--------"
              "--O-----"
              "---OO---"
              "----X---"
              "-----O--"
              "--------"
              "--------",
     .moves = "e3",
     .task = N_("An army just inside the edge is a stepping stone for your opponent. Two of your "
                "three moves would hand White a corner. Play the third."),
     .wrong_move_text = N_("White would enclose that army from the corner behind it."),
     .conclusion =
         N_("After b2 or g7, White takes the corner at once. Let your opponent be the first to "
            "enter that ring.")},

    {.name = "mobility", .title = N_("Leave few moves"),
     .board = "-----O--"
              "----O---"
              "--OOO---"
              "XOOOO---"
              "XXOOO---"
              "X-------"
              "--------"
              "--------",
     .moves = "b3",
     .task = N_("Early on, moves matter more than armies. Each army of yours on the outside gives "
                "White something to enclose. Find the quiet move that leaves White only two."),
     .wrong_move_text =
         N_("That breaks through White's wall, and leaves White six moves. Capture less."),
     .conclusion =
         N_("One army captured, and White is down to two moves. The number of moves that a side "
            "has is its mobility.")},

    {.name = "no-moves", .title = N_("Run them out of moves"),
     .board = "--------"
              "--------"
              "--------"
              "---OOO--"
              "--OXXO--"
              "-OOOXO--"
              "--OOOX--"
              "--XOOO--",
     .moves = "g8 g7 h8",
     .task = N_("A side that can move must move, however bad the move is. Find the one that leaves "
                "White a single move, in the second ring."),
     .wrong_move_text = N_("Not there. Look along the bottom edge, to the right."),
     .follow_up =
         N_("White had to play g7, next to the corner. Now collect."),
     .conclusion =
         N_("That is how corners are won: your opponent runs out of safe moves, and has to give "
            "you one.")},

    {.name = "stable", .title = N_("Stable armies"),
     .board = "XXOOO---"
              "-XXOO---"
              "--XOO---"
              "-OOOX---"
              "---OXX--"
              "---O----"
              "--------"
              "--------",
     .moves = "f1",
     .task = N_("An army that can never be captured is stable. Your corner is, and so is the army "
                "beside it on the edge. Make that two into six."),
     .wrong_move_text = N_("Stable armies grow outwards from a corner, along its edge."),
     .conclusion =
         N_("From a1 to f1, all six are yours until the end. Stable armies are the only ones "
            "that you can count on.")},

    {.name = "parity", .title = N_("Parity"),
     .board = "O-XXXXXX"
              "-OXXOOXX"
              "OXOXOXOX"
              "OXOOXXOX"
              "OXOXOOOX"
              "OOOOO-OX"
              "OOOOO-X-"
              "OOOOOXXX",
     .moves = "h7",
     .task = N_("The empty squares now lie in three regions. Whoever moves last in a region keeps "
                "what they capture there. Play where White cannot answer."),
     .wrong_move_text = N_("That region has two squares, so White would have the last word there."),
     .conclusion =
         N_("It is the only move that wins. Play into regions with an odd number of squares, and "
            "leave the even ones to your opponent.")},

    {.name = "one-line", .title = N_("Choose your line"), .rule = RULE_DIRECTIONAL,
     .board = "-XO-----"
              "--OO----"
              "--OO--X-"
              "--OOXX--"
              "-O-XXX--"
              "----XXX-"
              "--------"
              "--------",
     .moves = "d1xc1",
     .task = N_("In the directional game a move captures one line only, and you choose which. "
                "White is about to take the corner a1. Play d1, and choose the line that "
                "stops it."),
     .wrong_move_text =
         N_("White could still enclose b1 from the corner, thanks to the army on c1."),
     .conclusion =
         N_("The longer line would have won three armies and lost the corner. Weigh position as "
            "well as count.")},
    {0},
};
/* clang-format on */

Record *lesson_record(const BoardLesson *lesson) {
    Text text = {0};
    Position start;
    text_printf(&text, "%s X", lesson->board);
    const char *cells = text.data;
    const bool is_position = position_scan(&cells, &start, NULL);
    assert(is_position);
    (void)is_position;
    text_free(&text);
    Record *record = record_from_start(start, lesson->rule);
    record_comment_on_last_move(record, _(lesson->task));
    logica_play_moves(&record->game, lesson->moves);
    const NodeId last = record_last_node(record);
    record_comment_on(record, last, _(lesson->conclusion));
    if (lesson->follow_up != NULL) {
        record_comment_on(record, record->tree.nodes[last].parent, _(lesson->follow_up));
    }
    return record;
}

typedef struct {
    TrainingLog *log;
    const BoardLesson *lesson;
    const Record *record;
    Quiz quiz;
} LessonInPlay;

static bool find_next_move(void *context, const LogicaGame *game, Move *next) {
    LessonInPlay *in_play = context;
    const Tree *tree = &in_play->record->tree;
    NodeId path[MAX_PLIES + 1];
    const int32_t plies = tree_path(tree, tree_line_end(tree, ROOT), path);
    if (tree_comment(tree, path[game->count])[0] != '\0') {
        in_play->quiz.comment = tree_comment(tree, path[game->count]);
    }
    if (game->count == plies) {
        training_log_add_done(in_play->log, SUBJECT_LESSON, in_play->lesson->name);
        return false;
    }
    *next = in_play->record->game.plies[game->count].move;
    return true;
}

static bool check_move(void *context, const LogicaGame *game, Move move, Error *why) {
    const LessonInPlay *in_play = context;
    return move_equal(move, in_play->record->game.plies[game->count].move) ||
           fail(why, "%s", _(in_play->lesson->wrong_move_text));
}

/* Returns whether the player goes on: to the next lesson or, after the last, to a game. */
static bool run_lesson(TrainingLog *log, int32_t index, int32_t count) {
    const BoardLesson *lesson = &board_lessons[index];
    Record *record = lesson_record(lesson);
    LessonInPlay in_play = {.log = log, .lesson = lesson, .record = record};
    Text corner = {0};
    text_printf(&corner, _("%d of %d"), index + 1, count);
    const char *end_text =
        index + 1 < count ? _("Well done!")
                          : _("Well done! That was the last lesson. Next comes your first game.");
    in_play.quiz = (Quiz){.title = _("Lesson"),
                          .corner = corner.data,
                          .heading = _(lesson->title),
                          .end_text = end_text,
                          .start = record->game.start,
                          .rule = lesson->rule,
                          .side = SIDE_BLACK,
                          .find_next_move = find_next_move,
                          .check_move = check_move,
                          .context = &in_play,
                          .is_lesson = true,
                          .cursor_avoids = square_bit(record->game.plies[0].move.square)};
    const bool wants_next = quiz_run(log->app, &in_play.quiz);
    text_free(&corner);
    record_destroy(record);
    return wants_next;
}

/* Returns whether the player went on from the last lesson. */
static bool run_lessons_from(TrainingLog *log, int32_t index, int32_t count) {
    while (index < count && run_lesson(log, index, count)) {
        index++;
    }
    return index == count;
}

static void play_first_game(App *app) {
    LogicaSetup setup = setup_for_menu(app, RULE_STANDARD);
    setup.players[SIDE_BLACK] = PLAYER_HUMAN;
    setup.players[SIDE_WHITE] = PLAYER_MACHINE;
    setup.level = 1;
    setup.strict = false; /* the lessons teach the player to look for the dots */
    menu_start_game(app, &logica_type, &setup);
}

/* Selects the first lesson that is not done. */
static void fill_list(List *list, const Training *training) {
    list_empty(list);
    list->selected = NOTHING_CHOSEN;
    list->lead[0] = '\0';
    for (int32_t i = 0; board_lessons[i].name != NULL; i++) {
        Item *item = list_add(list, i, _(board_lessons[i].title), NULL);
        if (training_has_done(training, board_lessons[i].name)) {
            string_copy(item->detail, sizeof item->detail, C_("lesson", "done"));
        } else if (list->selected == NOTHING_CHOSEN) {
            list->selected = i;
            snprintf(list->lead, sizeof list->lead, _("Next: lesson %d."), i + 1);
        }
    }
}

void lessons_run(App *app) {
    TrainingLog log = training_log_open(app);
    List list = {.title = _("Lessons for a beginner"), .tutorial = &logica_tutorial};
    fill_list(&list, &log.training);
    while (dialog_choose(app, &list) == CHOICE_TAKEN) {
        if (run_lessons_from(&log, list_id(&list), list.count)) {
            play_first_game(app);
        }
        fill_list(&list, &log.training);
    }
    list_empty(&list);
    training_log_close(&log);
}
