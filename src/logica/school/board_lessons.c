/* tests/logica/test_school.c holds each answer to the engine, and each text to its board. */
#include "logica/school/course.h"

#include "base/i18n.h"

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
     .nudge = N_("Look at the far end of the white line."),
     .moral = N_("Both have turned over, and are yours. Every move must capture something: the dots "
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
     .nudge = N_("That takes only one. Which square encloses all four at once?"),
     .moral = N_("Four lines at once. When neither side can move, the game is over, and most armies "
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
     .nudge = N_("An army there could be enclosed later. Where could it not?"),
     .moral = N_("A corner can never be captured, and it commands three lines: two edges and the "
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
     .task = N_("An army in the middle can be attacked from all eight sides. Find the move that puts "
                "yours where it can be attacked from two only."),
     .nudge = N_("That square is open on every side. Look along the rim of the board."),
     .moral = N_("An army on an edge can be enclosed only along that edge, and it commands five "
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
     .nudge = N_("White would enclose that army from the corner behind it."),
     .moral = N_("After b2 or g7, White takes the corner at once. Let your opponent be the first to "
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
     .nudge = N_("That breaks through White's wall, and leaves White six moves. Capture less."),
     .moral = N_("One army captured, and White is down to two moves. The number of moves that a side "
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
     .nudge = N_("Not there. Look along the bottom edge, to the right."),
     .then = N_("White had to play g7, next to the corner. Now collect."),
     .moral = N_("That is how corners are won: your opponent runs out of safe moves, and has to give "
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
     .nudge = N_("Stable armies grow outwards from a corner, along its edge."),
     .moral = N_("From a1 to f1, all six are yours until the end. Stable armies are the only ones "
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
     .nudge = N_("That region has two squares, so White would have the last word there."),
     .moral = N_("It is the only move that wins. Play into regions with an odd number of squares, and "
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
     .task = N_("In the directional game a move captures one line only, and you choose which. White "
                "is about to take the corner a1. Play d1, and choose the line that stops it."),
     .nudge = N_("White could still enclose b1 from the corner, thanks to the army on c1."),
     .moral = N_("The longer line would have won three armies and lost the corner. Weigh position as "
                 "well as count.")},
    {0},
};
/* clang-format on */
