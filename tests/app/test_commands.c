/* Every command of every screen, in both modes. A new row or screen fails here until it has a
 * check. */
#include "walk.h"

#include "app/dialog.h"
#include "logica/screens/match.h"
#include "logica/screens/quiz.h"
#include "logica/screens/setup.h"
#include "logica/screens/strength.h"
#include "logica/screens/study.h"
#include "logica/screens/trainer.h"
#include "menu/menu.h"
#include "plusminus/menu/menu.h"
#include "plusminus/play/screens.h"
#include "support/club.h"
#include "table/race.h"
#include "table/table.h"

#define UP "\033[A"
#define DOWN "\033[B"
#define RIGHT "\033[C"
#define LEFT "\033[D"
#define HOME "\033[H"
#define END "\033[F"
#define PAGE_UP "\033[5~"
#define PAGE_DOWN "\033[6~"
#define WHEEL_UP "\033[<64;1;1M"
#define WHEEL_DOWN "\033[<65;1;1M"
#define PASTE(text) "\033[200~" text "\033[201~"

/* Player 40 heads it, with 40 wins over visitors who have gone, and Player 01 has one. */
static void fill_ladder(const char *home) {
    Path club;
    Text results = {0};
    path_format(&club, "%s/.local/state/tabuleiro/kiosk", home);
    text_add(&results, "tabuleiro-ladder 1\n");
    for (int player = 1; player <= 40; player++) {
        char code[VISITOR_CODE_SIZE];
        char name[VISITOR_NAME_SIZE];
        snprintf(name, sizeof name, "Player %02d", player);
        visitor_generate_code(code);
        const long long number = write_old_visitor(club.text, code, name);
        for (int win = 0; win < player; win++) {
            text_printf(&results, "2026-12-25\t%lld\t%d\t1-0\t%d-%d\n", number, 100 * player + win,
                        player, win);
        }
    }
    write_file(path_format(&(Path){0}, "%s/ladder-standard", club.text), results.data);
}

/* Ana runs three tournaments. Autumn is between rounds, League is too wide for the window, and in
 * Blitz her table is waiting. They are made once, and copied to each home. */
static void fill_tournaments(const char *home) {
    if (access("model", F_OK) != 0) {
        Text lines = {0};
        const char *const titles[] = {"Autumn", "League"};
        text_add(&lines, "code\nAAAAAA\ntables\ntournaments\n");
        for (int i = 0; i < 2; i++) {
            text_printf(&lines, "new over\nname\n%s\nnumber of\n12\nopen it\n", titles[i]);
            for (int player = 1; player <= 10; player++) {
                text_printf(&lines, "add Player %02d\n", player);
            }
            for (int game = 0; game < (i == 0 ? 5 : 45); game++) {
                text_printf(&lines, "%sresult %d 40\n", game % 5 == 0 ? "start\n" : "",
                            game % 5 + 1);
            }
            text_add(&lines, "back\n");
        }
        text_add(&lines, "new at\nname\nBlitz\nopen it\nenter\n");
        write_file("lines", lines.data);
        run("mkdir -p model/" STATE " && cp -R data/stored/1-club model/" STATE "/kiosk && "
            "export HOME=model && " KIOSK "<lines && "
            "printf 'code\\nBBBBBB\\ntables\\nblitz\\nenter\\n' | " KIOSK " && "
            "printf 'code\\nAAAAAA\\ntables\\nblitz\\nstart\\n' | " KIOSK);
        await_true("test ! -e model/" STATE "/club.db-wal");
    }
    run("mkdir -p %s/" STATE " && cp -R model/" STATE "/kiosk model/" STATE "/club.db %s/" STATE,
        home, home);
}

/* clang-format off */
#define PROMPT(at) {"type a command by its name", at, .then = "oops\r", .shows = "'oops'"}
#define HELP(at) {"show this help", at, .shows = "↑↓ scroll", .says = "What you can do now"}
#define LOOK "say what is on a square, in row 4 or in column d"
#define CHOOSE "choose an entry by its number, or by any part of its name"
#define SEARCH "search the list by typing"
#define FIND "list only the entries that have some words"
#define ESCAPE "the same; so does Backspace"

static const Situation front_page = {"tabuleiro -s1", .ready = "Lógica Chinesa Direcional"};
static const Situation presets = {"tabuleiro -s1", .words = "free play", .ready = "As many as you like", .line_ready = "The long walk"};
static const Situation on_size = {"tabuleiro -s1", .words = "free play", .keys = ":other\rc", .ready = "a board of N by N"};
static const Situation base_games = {"logica-chinesa --study --base=data/base", .words = "games", .ready = "Games found: 24"};
static const Situation long_list = {"tabuleiro", .keys = ":study\r:openings\r:named\r", .ready = "/ find"};
static const Check list_checks[] = {
    {"select the entry that lies that way", &front_page, RIGHT, .shows = "Hudson Lacerda"},
    {"select an entry", &presets, DOWN, .shows = "the same for everyone"},
    {"change the selected setting", &on_size, LEFT, .shows = "-t6"},
    {"choose the selected entry", &front_page, .shows = "A first game"},
    {CHOOSE, &front_page, .shows = "directional, level 1"},
    {"choose the entry under the mouse", &front_page, .click = "Scores", .shows = "No scores yet"},
    {SEARCH, &presets, .then = "LONG", .shows = "Entries found: 1 of"},
    {FIND, &base_games, .shows = "Find:", .says = "Find what?"},
    {"select the next entry", &front_page, .shows = "one line only"},
    {"scroll", &front_page, WHEEL_DOWN, .shows = "one line only"},
    {"go a page up or down", &presets, PAGE_DOWN, .shows = "Every option"},
    {"go to the top or the foot", &presets, END, .shows = "Every option"},
    {"open a game that you paste", &front_page, PASTE("f5d6"), .shows = "Move 2 of 2"},
    PROMPT(&front_page),
    HELP(&front_page),
    {"leave", &front_page, .ends = true},
    {"go back", &presets, .shows = "Tables"},
    {ESCAPE, &presets, .shows = "Tables"},
    {"start a search with any other letter", &long_list, "tig", .shows = "Find: tig"},
    {0},
};

#define SEARCHED "logica-chinesa --study --base=data/base", .words = "games", .ready = "Games found: 6"
static const Situation searched = {SEARCHED, .keys = "/2022", .lines = "find 2022\r"};
static const Situation searched_far = {"logica-chinesa --study --base=data/base", .keys = "//", .ready = "Find:"};
static const Check search_checks[] = {
    {"type", &searched, "q", .shows = "Games found: 0"},
    {"paste", &searched, PASTE("q"), .shows = "Games found: 0"},
    {"erase", &searched, .shows = "Games found: 24"},
    {"select an entry", &searched_far, DOWN, .shows = "2/24"},
    {"choose the selected entry", &searched, .shows = "Move 0 of"},
    {CHOOSE, &searched, .shows = "Move 0 of"},
    {"choose the entry under the mouse", &searched, .click = "level", .shows = "Move 0 of"},
    {"scroll", &searched_far, WHEEL_DOWN, .shows = "2/24"},
    {"go a page up or down", &searched_far, PAGE_DOWN, .hides = " 1/24"},
    {"go to the top or the foot", &searched_far, END, .shows = "24/24"},
    {FIND, &searched, .then = "nobody\r", .shows = "Games found: 0"},
    {"show this help", &searched, .shows = "What you can do now"},
    {"go back", &searched, .shows = "Games found: 24"},
    {"go back", &searched, "\033", .shows = "Games found: 24"},
    {0},
};

static const Situation page = {"tabuleiro", .keys = "?", .ready = "Enclose"};
static const Situation short_page = {"tabuleiro", .words = "scores", .ready = "No scores yet"};
static const Check page_checks[] = {
    {"scroll", &page, DOWN, .hides = "Lógica Chinesa ─"},
    {"scroll", &page, WHEEL_DOWN, .hides = "Lógica Chinesa ─"},
    {"go a page up or down", &page, PAGE_DOWN, .shows = "Stay in range"},
    {"go to the top or the foot", &page, END, .shows = "show this help"},
    {"read on", &page, .click = "Enclose", .shows = "Stay in range"},
    {"close the page, at its end", &short_page, .click = "No scores", .shows = "The daily board"},
    {"close the page", &page, .shows = "The daily board"},
    PROMPT(&page),
    {"go back", &page, .shows = "The daily board"},
    {ESCAPE, &page, .shows = "The daily board"},
    {0},
};

static const Situation question = {"tabuleiro", .keys = ":free play\r:other\r:size\r12", .lines = "free play\rother\rsize\r", .ready = "12", .line_ready = "Size: a number"};
static const Situation answered = {"tabuleiro", .keys = ":free play\r:other\r:size\r12", .lines = "free play\rother\rsize\r12", .ready = "12", .line_ready = "Size: a number"};
static const Check question_checks[] = {
    {"type", &question, "5", .then = "\r", .shows = "'125'", .says = "-t5"},
    {"paste", &question, PASTE("5"), .then = "\r", .shows = "'125'", .says = "-t5"},
    {"erase", &answered, .then = "3\r", .shows = "-t13"},
    {"accept", &answered, .shows = "-t12"},
    {"go back", &answered, "\033", .shows = "$ mais-ou-menos "},
    {0},
};

#define COLON "mais-ou-menos -s1", .keys = ":", .lines = ":", .ready = "Enter accept", .line_ready = "\n:"
static const Situation prompt = {COLON, .later = {{"hin", ":hin"}}};
static const Situation full_prompt = {COLON, .later = {{"hint", ":hint"}}};
static const Check prompt_checks[] = {
    {"type", &prompt, "t", .then = "\r", .shows = "With your 3"},
    {"paste", &prompt, PASTE("t"), .then = "\r", .shows = "With your 3"},
    {"erase", &prompt, .then = "\r", .shows = "'hi' means nothing"},
    {"accept", &full_prompt, .shows = "With your 3"},
    {"go back", &prompt, "\033", .hides = ":hin"},
    {0},
};

/* This search takes all of its time, since it can prove nothing on so large a board. */
static const Situation waiting = {"mais-ou-menos -t64 -m998 -. -s1", .words = "stop", .ready = "You stopped", .later = {{"a", "Looking for"}}};
static const Check await_checks[] = {
    PROMPT(&waiting),
    {"go back", &waiting, .shows = "You stopped here"},
    {ESCAPE, &waiting, .shows = "You stopped here"},
    {0},
};

static const Situation versions = {"logica-chinesa", .ready = "Which version?"};
static const Check version_checks[] = {
    {"standard, in colour", &versions, .then = "n", .shows = "Lógica Chinesa    "},
    {"directional, in colour", &versions, .shows = "Direcional"},
    {"standard, black and white", &versions, .then = "n", .shows = "Lógica Chinesa    "},
    {"directional, black and white", &versions, .shows = "Direcional"},
    PROMPT(&versions),
    HELP(&versions),
    {"leave", &versions, .ends = true},
    {ESCAPE, &versions, .ends = true},
    {0},
};

static const Situation who = {"logica-chinesa -0", .ready = "play the black armies?"};
static const Check person_checks[] = {
    {"a person plays these armies", &who, .shows = "play the white armies?"},
    {"the machine plays them", &who, .shows = "Black plays"},
    PROMPT(&who),
    HELP(&who),
    {"leave", &who, .ends = true},
    {ESCAPE, &who, .ends = true},
    {0},
};

#define CLOCKS "logica-chinesa -0 --black=human --white=human"
static const Situation clocks = {CLOCKS, .ready = "Minutes for Black"};
static const Situation one_digit = {CLOCKS, .keys = "7", .ready = "7:00"};
static const Check clock_checks[] = {
    {"type the minutes", &clocks, "7", .shows = "7:00"},
    {"accept; with no digit, there is no limit", &one_digit, .shows = "Minutes for White"},
    {"accept", &one_digit, .shows = "Minutes for White"},
    {"erase", &one_digit, .hides = "7:00"},
    PROMPT(&clocks),
    HELP(&clocks),
    {"leave", &clocks, .ends = true},
    {ESCAPE, &clocks, .ends = true},
    {0},
};

static const Situation opening = {TWO_PEOPLE "-0", .ready = "Black to move"};
static const Situation played = {TWO_PEOPLE "-0", .words = "f5", .ready = "Black plays f5"};
static const Situation undone = {TWO_PEOPLE "-0", .words = "f5 undo", .ready = "Move undone"};
static const Situation over = {TWO_PEOPLE "-0", .words = "f5 d6 resign", .ready = "Black resigns"};
static const Situation lost = {"logica-chinesa -0 --black=human --white=machine", .words = "resign", .ready = "Black resigns"};
static const Situation lost_position = {"logica-chinesa --load=data/screens/position", .words = "play", .keys = ":resign\r", .lines = "resign\r", .ready = "resigns"};
static const Situation aiming = {TWO_PEOPLE "-1", .words = "d3c3e6e3c4f6f5c5f7d6e2", .keys = "fffccc ", .ready = "choose which"};
static const Situation asked = {"logica-chinesa --host=club --seat=white", "f5 undo", .ready = "asks to take back"};
static const Situation at_table = {"logica-chinesa --host=club", "", "f5", .ready = "Black plays f5"};
static const Situation started = {"logica-chinesa --host=club", "", .both_move = true, .ready = "White plays d6"};
static const Situation over_at_table = {"logica-chinesa --host=club", "", "resign", .both_move = true, .ready = "Black resigns"};
static const Situation waiting_for_guest = {"logica-chinesa --host=club", .ready = "Waiting for"};
static const Situation deserted = {"logica-chinesa --host=club --away=0", "quit", .both_move = true, .ready = "or keep waiting"};
static const Situation spoken_to = {"logica-chinesa --host=club", "say olá", .ready = ": olá"};
static const Situation muted = {"logica-chinesa --host=club", "say olá", .ready = ": olá", .later = {{":mute\r", "is muted"}}};
static const Situation practised = {"logica-chinesa --practice=4 -s3", .words = "resign", .ready = "resigns"};
static const Situation challenged = {"logica-chinesa --host=club", "resign rematch", .both_move = true, .ready = "offers a rematch"};
static const Check match_checks[] = {
    {"accept a rematch", &challenged, .shows = "now you play White"},
    {"grant your opponent's request", &asked, .shows = "Move undone"},
    {"turn the request down", &asked, .then = ":no\r", .shows = "not possible now"},
    {"claim the win from a player who has stayed away too long", &deserted, .shows = "stayed away too long"},
    {"play the machine until a second player comes", &waiting_for_guest, .shows = "which level?"},
    {"push towards a line; again, for a diagonal on that side", &aiming, "w", .then = " ", .shows = "g6xf5"},
    {"choose the next line", &aiming, .then = " ", .shows = "g6xf5"},
    {"capture the chosen line", &aiming, .shows = "g6xf6"},
    {"take the placement back", &aiming, .hides = "choose which"},
    {"move the cursor", &opening, LEFT DOWN, .then = " ", .shows = "Black plays c4"},
    {"place an army there", &opening, .shows = "Black plays d3"},
    {"play the square under the mouse", &opening, .click = "▗▖", .shows = "Black plays d3"},
    {"play a square by its name; d3xd4 also names a line", &opening, .shows = "Black plays f5"},
    {"go on to the next exercise", &practised, .shows = "Solved so far"},
    {"try this exercise again", &practised, .shows = "find the best move"},
    {"review the finished game", &over, .shows = "found no mistake"},
    {"play again, with the sides swapped", &lost, .shows = "Black plays"},
    {"start another game", &lost_position, .shows = "Black to move"},
    {"play the machine one level up", &lost, .shows = "level 4", .says = "Black (X) 2"},
    {"take back your last move", &played, .shows = "Move undone"},
    {"play again what was undone", &undone, .shows = "Move redone"},
    {"show the best move; again, every move's value", &opening, .shows = "Hint: "},
    {"stop the clocks and the machine", &opening, .shows = "Paused"},
    {"give the game up", &played, .shows = "White resigns"},
    {"offer a rematch, with the sides swapped", &over_at_table, .shows = "to answer."},
    {"ask to take back your last move", &at_table, .shows = "to answer."},
    {"give the game up", &started, .shows = "Black resigns"},
    {"call the game off, before both players have moved", &at_table, .shows = "aborted"},
    {"say a line; the players hear the watchers only after the game", &at_table, .then = "oi\r", .shows = ": oi"},
    {"offer a draw", &started, .shows = "to answer."},
    {"offer to adjourn the game until you are both back", &started, .shows = "to answer."},
    {"hide all talk", &spoken_to, .shows = "is muted"},
    {"show the talk again", &muted, .shows = ": olá", .says = "is shown"},
    {"read all that has been said", &spoken_to, .shows = "q back", .says = ": olá"},
    {"export the game as a transcript, PGN, SGF or GGF", &played, .shows = "PGN"},
    {"copy the moves to your clipboard", &over, .shows = "f5d6"},
    {LOOK, &played, .says = "White: d4."},
    {"show the board afresh", &played, .sends = "Lógica Chinesa", .says = "Black (X) 4"},
    PROMPT(&opening),
    HELP(&opening),
    {"leave", &opening, .ends = true},
    {ESCAPE, &played, .shows = "Leave this game?"},
    {0},
};

static const Situation paused = {TWO_PEOPLE "-0", .words = "pause", .ready = "Paused"};
static const Check pause_checks[] = {
    {"go on with the game", &paused, .shows = "Black to move"},
    {"go on with the game", &paused, .shows = "Black to move"},
    {"go on with the game", &paused, .shows = "Black to move"},
    {"leave", &paused, .ends = true},
    {"go on with the game", &paused, "f5", .then = " f5\r", .says = "Black plays f5"},
    PROMPT(&paused),
    HELP(&paused),
    {0},
};

#define ENDING "logica-chinesa --load=data/ending.pgn"
#define TO_CORNER "wwwwwww"
static const Situation ending = {ENDING, .words = "2", .ready = "Move 2 of"};
static const Situation reviewed = {TWO_PEOPLE "-0", .words = "d3 c3 e6 d6 b2 d2 e1 resign review", .ready = "Before move 5", .line_ready = "Move 4 of"};
static const Situation slipped = {"logica-chinesa --load=data/refused/illegal-7th-move.txt", .ready = "Move 6 of"};
static const Situation at_fork = {ENDING, .words = "4", .ready = "Move 4 of 14"};
static const Situation aside = {ENDING, .words = "4 variation", .ready = "Move 4 of 5"};
static const Situation trying = {ENDING, .words = "2 try d1", .ready = "Move 3 of"};
static const Situation cut = {ENDING, .words = "2 prune", .keys = ":yes\r", .lines = "yes\r", .ready = "Move 1 of 1"};
static const Situation filtered = {"logica-chinesa --study --base=data/base --years=2022", .ready = "Filter: 2022."};
static const Situation with_base = {"logica-chinesa --study --base=data/base", .ready = "Move 0 of", .later = {{":f5\r", "Move 1 of"}}};
static const Situation unsolved = {"logica-chinesa --study", .ready = "Move 0 of"};
static const Situation choosing_line = {"logica-chinesa -1 --study", .words = "f5f6e6", .keys = " " TO_CORNER "fffffddd ", .ready = "choose which"};
static const Check study_checks[] = {
    {"push towards a line; again, for a diagonal on that side", &choosing_line, LEFT, .then = " ", .shows = "f4xe4"},
    {"choose the next line", &choosing_line, .then = " ", .shows = "f4xe4"},
    {"capture the chosen line", &choosing_line, .shows = "4 f4xf5"},
    {"take the placement back", &choosing_line, .hides = "choose which"},
    {"move the cursor", &trying, TO_CORNER, .then = " ", .shows = "Move 4 of 5"},
    {"place an army there", &trying, TO_CORNER " ", .shows = "Move 4 of 5"},
    {"put back what was cut off", &cut, .shows = "Move 2 of 14"},
    {"go back a move", &trying, .shows = "Move 2 of"},
    {"play again what was undone", &trying, .shows = "Move 4 of"},
    {"stop trying moves, and stay where you are", &trying, .then = RIGHT, .shows = "Move 4 of"},
    {"correct the slip in the game, and play the rest of it", &slipped, .shows = "belongs in place"},
    {"show the next of the three biggest mistakes", &reviewed, .shows = "Before move 6", .says = "Move 5 of"},
    {"go a move back or on", &ending, RIGHT, .shows = "Move 3 of"},
    {"go to another move in the place of this one", &at_fork, DOWN, .shows = "Move 4 of 5"},
    {"go to the next move", &ending, .shows = "Move 3 of"},
    {"go back a move", &ending, .shows = "Move 1 of"},
    {"go a move back or on", &ending, WHEEL_UP, .shows = "Move 1 of"},
    {"go ten moves back or on", &ending, PAGE_DOWN, .shows = "Move 12 of"},
    {"go to the start or the end", &ending, HOME, .shows = "Move 0 of"},
    {"go to the move with that number", &ending, .typed = "9", .shows = "Move 9 of"},
    {"jump to a move", &ending, .then = "7\r", .shows = "Move 7 of"},
    {"try moves for both sides; each is kept", &ending, .shows = "stay here", .says = "Move 2 of"},
    {"play a square by its name; d3xd4 also names a line", &unsolved, .shows = "Black plays f5"},
    {"play a square, or go to a move of the list or the graph", &at_fork, .click = "1 g8", .shows = "Move 1 of"},
    {"find the best move", &ending, .shows = "stay here", .says = "Best line: d1"},
    {"go to the next mistake", &ending, .shows = "a1 was better. Better line"},
    {"try again from this mistake, or from your worst", &ending, .shows = "find the best move"},
    {"search to the end of the game", &unsolved, .shows = "takes too long"},
    {"list and search the base's games with this position", &with_base, .shows = "Games found: 24"},
    {"clear the filter, and count all the base's games", &filtered, .shows = "The filter is off"},
    {"show the review as a table", &ending, .shows = "Played  Lead"},
    {"review the game again, more deeply", &ending, .shows = "as deep as it can be"},
    {"turn the board a quarter, clockwise", &ending, .shows = "8   7   6", .says = "8 7 6"},
    {"mirror the board, left to right", &ending, .shows = "h   g   f", .says = "h g f"},
    {"show or hide the move numbers on the armies", &ending, .shows = "▗ 2▖", .says = "O2"},
    {"hide the values, to guess first, or show them again", &ending, .shows = "values are hidden", .says = "Choices: d1"},
    {"write a comment on this position", &ending, .then = "Hm.\r", .shows = "Hm.", .says = "Comment: Hm."},
    {"mark this move as good or bad, or take the mark off", &ending, .shows = "2 c1!?", .says = "is marked"},
    {"put this variation first", &aside, .shows = "now the main line"},
    {"cut this move off, with all that follows", &ending, .shows = "Cut this move off?"},
    {"list the variations and comments, to go to one", &ending, .shows = "4 a1 b2"},
    {"edit the players, event, round, date and result", &ending, .shows = "Details of the game"},
    {"give this study a name", &ending, .then = "s\r", .shows = "kept with your studies"},
    {"delete this study", &cut, .shows = "Delete this study?"},
    {"set up a position, starting from this one", &ending, .shows = "Or paste", .says = "clear, start"},
    {"open a game or a diagram that you paste", &ending, PASTE("f5d6"), .shows = "Move 2 of 2"},
    {"play on against the machine from here", &ending, "m\r", .shows = "Machine", .says = "seed "},
    {"set the level to play on against", &ending, .shows = "at level 6"},
    {"learn these lines against the machine", &ending, .shows = "Drill as White"},
    {"export the game as a transcript, PGN, SGF or GGF", &ending, .shows = "PGN"},
    {"copy the moves to your clipboard", &aside, .shows = "g8c1d1a1b2"},
    {LOOK, &ending, .says = ": d4."},
    {"show the board afresh", &ending, .sends = "Self-play B", .says = "Black (X) 37"},
    PROMPT(&ending),
    HELP(&ending),
    {"stop trying moves, and go back to where you began", &trying, .shows = "Move 2 of"},
    {"go back to the main line", &aside, .shows = "Move 3 of 14"},
    {"go back", &ending, .ends = true},
    {ESCAPE, &ending, .ends = true},
    {0},
};

static const Situation setting_up = {"logica-chinesa --study", .words = "setup", .ready = "Or paste", .line_ready = "clear, start"};
static const Situation cleared = {"logica-chinesa --study", .keys = "p-", .lines = "setup\rclear\r", .ready = "0  Black", .line_ready = "Black (X) 0"};
static const Check editor_checks[] = {
    {"move the cursor", &setting_up, LEFT, .then = " ", .shows = "3  Black"},
    {"open the position on the study board", &setting_up, .shows = "Move 0 of"},
    {"make that square black, white or empty, in turn", &setting_up, .shows = "1  White"},
    {"the same for the square under the mouse", &setting_up, .click = "▌▆▆", .shows = "1  White"},
    {"type a row: * is black, o is white and . is empty", &cleared, .then = "o*o*", .hides = "0  Black"},
    {"put black armies on those squares", &setting_up, .shows = "4  Black", .says = "Black (X) 4"},
    {"put white armies on them", &setting_up, .shows = "4  White", .says = "White (O) 4"},
    {"empty them", &setting_up, .shows = "1  White", .says = "White (O) 1"},
    {"give the move to the other side", &setting_up, .shows = "White to move"},
    {"empty the whole board", &setting_up, .shows = "0  Black", .says = "Black (X) 0"},
    {"set up the usual start", &cleared, .shows = "2  Black", .says = "Black (X) 2"},
    {"change between standard and directional", &setting_up, .shows = "directional", .says = "Direcional"},
    {"take the position from a diagram that you paste", &setting_up, PASTE("f5"), .shows = "4  Black"},
    {"the same", &setting_up, .then = "f5\r", .shows = "4  Black", .says = "Black (X) 4"},
    PROMPT(&setting_up),
    HELP(&setting_up),
    {"go back", &setting_up, .shows = "Move 0 of"},
    {ESCAPE, &setting_up, .shows = "Move 0 of"},
    {0},
};

#define LESSONS "logica-chinesa --lessons"
static const Situation lesson = {LESSONS, .words = "the capture", .ready = "1 of 10"};
static const Situation off_answer = {LESSONS, .keys = ":the capture\rss", .ready = "1 of 10"};
static const Situation learnt = {LESSONS, .keys = ":the capture\r:f4\r", .lines = "the capture\rf4\r", .ready = "Well done!"};
static const Situation last_lesson = {LESSONS, .keys = ":choose your line\rwwwwwwwfff ", .ready = "More than one line"};
static const Situation drilled = {"logica-chinesa --study", .keys = ":f5\rl\r", .lines = "f5 drill\rblack\r", .ready = "whole line"};
static const Check quiz_checks[] = {
    {"push towards a line; again, for a diagonal on that side", &last_lesson, LEFT, .then = " ", .shows = "Well done!"},
    {"choose the next line", &last_lesson, .then = " ", .shows = "Well done!"},
    {"capture the chosen line", &last_lesson, .shows = "could still enclose"},
    {"take the placement back", &last_lesson, .hides = "More than one line"},
    {"move the cursor", &off_answer, RIGHT RIGHT, .then = " ", .shows = "Well done!"},
    {"place an army there", &lesson, .shows = "Well done!"},
    {"play the square under the mouse", &lesson, .click = "▗▖", .shows = "Well done!"},
    {"play a square by its name; d3xd4 also names a line", &lesson, .typed = "f4", .shows = "Well done!"},
    {"show the move", &lesson, .shows = "The move is f4."},
    {"go on to the next exercise", &learnt, .shows = "2 of 10"},
    {"play on against the machine from here", &drilled, .then = "2\r", .shows = "level 2", .says = "seed "},
    {LOOK, &lesson, .says = "White: d4."},
    {"show the board afresh", &lesson, .sends = "1 of 10", .says = "Black (X)"},
    PROMPT(&lesson),
    HELP(&lesson),
    {"go back", &lesson, .shows = "Parity"},
    {ESCAPE, &lesson, .shows = "Parity"},
    {0},
};

static void store_scored_game(const char *home) {
    run("cd %s; mkdir -p .local/state/tabuleiro/finished; cd .local/state/tabuleiro; "
        "printf 'tabuleiro-scores 1\\n2026-12-20\\tlogica-chinesa\\t-0 --level=3\\tloss\\t3\\t3\\t1\\tclean\\t\\ta\\n' >scores; "
        "printf 'tabuleiro-save 3\\ngame logica-chinesa\\noptions -0 --black=human --white=machine -s1\\nmoves f5 d6 resign-black\\nend\\n' >finished/a.save", home);
}
static const Situation progress = {"tabuleiro", .fill_home = store_scored_game, .keys = ":study\r:your progress\r", .lines = "study\ryour progress\r", .ready = "Your rating is"};
static const Check progress_checks[] = {
    {"show another chart", &progress, LEFT, .shows = "not practised"},
    {"show the next chart", &progress, .shows = "not reviewed"},
    {"show the chart whose name is under the mouse", &progress, .click = "Endgames", .shows = "not practised"},
    {"review your latest games, to chart them", &progress, .shows = "average game"},
    PROMPT(&progress),
    {"show this help", &progress, .shows = "What you can do now"},
    {"go back", &progress, .shows = "Your studies"},
    {ESCAPE, &progress, .shows = "Your studies"},
    {0},
};

static void fill_race_over(const char *home) { store_race(home, ""); }
static void fill_race_open(const char *home) { store_race(home, "UPDATE races SET stage = 'open'; UPDATE racers SET moves = ''"); }
static void fill_race_watched(const char *home) { store_race(home, "UPDATE races SET stage = 'open'; UPDATE racers SET moves = ''; DELETE FROM racers WHERE member = 1"); }
static void fill_race_walk(const char *home) { store_race(home, "UPDATE races SET stage = 'running'; UPDATE racers SET moves = '' WHERE member < 3"); }
static void fill_race_sums(const char *home) { store_race(home, "UPDATE races SET stage = 'running', course = 'sums-5', options = '--sums=5 -s1'; UPDATE racers SET moves = ''"); }
#define AT_RACE(fill) "tabuleiro --kiosk --no-animation", .fill_home = (fill), .keys = "c\rAAAAAA\r:race\r:1\r", .lines = "code\rAAAAAA\rrace\r1\r"
static const Situation racing = {AT_RACE(fill_race_walk), .is_read_aloud = true, .ready = "Round: 1", .line_ready = "Round 1"};
static const Situation raced = {AT_RACE(fill_race_walk), .ready = "Round: 1", .later = {{":stop\r", "Watch the others"}}};
static const Situation racing_sums = {AT_RACE(fill_race_sums), .ready = "You have 3"};
static const Situation raced_sums = {AT_RACE(fill_race_sums), .ready = "You have 3", .later = {{":1 4 3 1 2 3 1 2 3 5 2 3 2 5 1 4 1 5 3 2\r", "Watch the others"}}};

#define SMALL "mais-ou-menos -t3 -a -. -s6"
static const Situation dealt = {"mais-ou-menos -s1", .ready = "Round: 1", .line_ready = "Round:  1"};
static const Situation read_aloud = {"mais-ou-menos -s1", .is_read_aloud = true, .ready = "Round: 1", .line_ready = "Round 1"};
static const Situation straight = {SMALL " +d", .ready = "Round: 1", .line_ready = "Round:  1"};
static const Situation stepped = {"mais-ou-menos -s1", .words = "x", .ready = "Round: 2", .line_ready = "Round:  2"};
static const Situation unstepped = {"mais-ou-menos -s1", .words = "x hint undo hint hint", .ready = "3 - 2 = 1."};
static const Situation stopped = {SMALL, .words = "r stop", .ready = "You stopped here"};
static const Situation daily = {"mais-ou-menos --daily=2026-12-25", .words = "stop", .ready = "You stopped here"};
static const Situation cornered = {"mais-ou-menos --daily=2026-12-25", .words = "vrsxcf", .ready = "No step is safe"};
static const Situation noticed = {"mais-ou-menos -s1", .words = "hint", .ready = "With your 3"};
static const Situation puzzle_over = {"mais-ou-menos --puzzle=6", .words = "stop", .ready = "You stopped here"};
static const Check plus_checks[] = {
    {"step that way", &dealt, "x", .shows = "3 - 2 = 1"},
    {"step that way", &straight, DOWN, .shows = "Round: 2", .says = "Round:  2"},
    {"step to the tile under the mouse", &dealt, .click = "7 c", .hides = "Press the letter"},
    {"take steps by their letters", &dealt, .typed = "xc", .shows = "Round: 3", .says = "Round:  3"},
    {"step as on a keypad, unless that might end the game", &read_aloud, "1", .then = "\r", .shows = "3 - 2 = 1"},
    {"make digits directions, wherever they lead", &read_aloud, .then = "\r", .shows = "Digits are now directions"},
    {"go on to the next puzzle", &puzzle_over, .shows = "Puzzle 7"},
    {"play a new board", &stopped, .hides = "seed 6 ", .says = "Round:  1"},
    {"play the same board again", &stopped, .shows = "Round: 1", .says = "seed 6\r"},
    {"see the best path over this board", &stopped, .shows = "The best possible is 43"},
    {"copy your result, to share it", &daily, .sends = "\033]52;c;Ky0gMjAyNi0xMi0yNS", .says = "+- 2026-12-25 ["},
    {"take back your last step", &stepped, .shows = "Round: 1", .says = "Round:  1"},
    {"stop, when no step is safe", &cornered, "k", .shows = "Final score: 29 of 178"},
    {"play again what was undone", &unstepped, .shows = "Round: 2", .says = "Round:  2"},
    {"say what to notice; it counts as help", &dealt, .shows = "With your 3"},
    {"after that, show a good step", &noticed, .shows = "Hint: down and left (x)"},
    {"give this try up, and start the board again", &stepped, .shows = "Round: 1", .says = "Round:  1"},
    {"stop and keep the score", &stepped, .shows = "Final score: 2 of 208"},
    {"watch the other racers", &raced, .shows = "shown at the end"},
    {"say how the race stands", &racing, .shows = "Time left"},
    {"say what is in row 2, or on its fifth tile", &dealt, .says = "Row 2, column 5: 8."},
    {"show the board afresh", &stepped, .sends = "Mais ou Menos", .says = "Round:  2"},
    PROMPT(&dealt),
    HELP(&dealt),
    {"leave", &dealt, .ends = true},
    {ESCAPE, &stepped, .shows = "Leave this game?"},
    {0},
};

#define DAILY "mais-ou-menos --daily=2026-12-25", .words = "stop", .ready = "You stopped"
static const Situation running = {DAILY, .later = {{"a", "best path, step"}}};
static const Situation at_start = {DAILY, .later = {{"a", "best path, step"}, {HOME, "Space go on"}}};
static const Situation of_puzzle = {"mais-ou-menos --puzzle=6", .words = "stop", .ready = "You stopped", .later = {{"a", "best path, step"}}};
static const Check best_path_checks[] = {
    {"go a step back or on", &at_start, RIGHT, .shows = "step 1 of"},
    {"go ten steps back or on", &at_start, DOWN, .shows = "step 10 of"},
    {"go ten steps back or on", &at_start, PAGE_DOWN, .shows = "step 10 of"},
    {"go to the start or the end", &at_start, END, .shows = "step 35 of"},
    {"stop the path where it is", &running, .shows = "Space go on"},
    {"let the path play itself", &at_start, .shows = "Space pause"},
    {"play the same board again", &at_start, .shows = "The daily board"},
    {"go on to the next puzzle", &of_puzzle, .shows = "Puzzle 7"},
    {"play a new board", &at_start, .shows = "h hint"},
    PROMPT(&at_start),
    {"show this help", &at_start, .shows = "What you can do now"},
    {"go back", &at_start, .shows = "You stopped here"},
    {ESCAPE, &at_start, .shows = "You stopped here"},
    {0},
};

static const Situation calendar = {"tabuleiro", .keys = ":calendar\r", .lines = "calendar\r", .ready = "25 December"};
static const Situation november = {"tabuleiro", .keys = ":calendar\r:earlier\r", .lines = "calendar\rearlier\r", .ready = "November 2026"};
static const Check calendar_checks[] = {
    {"select the day that lies that way", &calendar, UP, .shows = "18 December"},
    {"go a month back or on", &calendar, PAGE_UP, .shows = "25 November"},
    {"go a month back or on", &november, WHEEL_DOWN, .shows = "25 December"},
    {"play the selected day's board", &november, .shows = "2026-11-25"},
    {"play the board of that date, or of that day of the month", &calendar, .shows = "2026-12-01", .says = "Points:   0/175"},
    {"play the board of the day under the mouse", &calendar, .click = "17", .shows = "2026-12-17"},
    {"show the month before", &calendar, .shows = "November 2026"},
    {"show the month after", &november, .shows = "December 2026"},
    {"go to today", &november, HOME, .shows = "December 2026"},
    PROMPT(&calendar),
    HELP(&calendar),
    {"go back", &calendar, .shows = "Tables"},
    {ESCAPE, &calendar, .shows = "Tables"},
    {0},
};

/* Its board is 2 1 3, 1 3+ 2, 1 1 2. */
#define SUMS "mais-ou-menos --sums=5 -s1"
static const Situation choosing = {SUMS, .ready = "Choose a number"};
static const Situation answering = {SUMS, .words = "1", .ready = "How much is 3 + 1?"};
static const Situation typed = {SUMS, .keys = "14", .ready = "Enter check"};
static const Situation sums_won = {SUMS, .words = "1 4 3 1 2 3 1 2 3 5 2 3 2 5 1 4 1 5 3 2", .ready = "10 sums right"};
static const Situation wider = {"mais-ou-menos --sums=10", .ready = "up to 10"};
static const Check sums_checks[] = {
    {"type the result", &answering, "5", .then = "\r", .shows = "Not 5"},
    {"check your answer", &typed, .shows = "Right!"},
    {"give the result", &answering, .shows = "Right!"},
    {"choose the tile that has that number", &choosing, "2", .shows = "How much is 3 + 2?"},
    {"choose the tile that lies that way", &choosing, RIGHT, .shows = "How much is 3 + 2?"},
    {"choose the tile under the mouse", &choosing, .click = " f ", .shows = "How much is 3 + 2?"},
    {"count the hops on the number line", &answering, .shows = "Start at 3"},
    {"erase", &typed, .hides = "Enter check"},
    {"choose another number", &answering, .shows = "Choose a number"},
    {"go on to a range twice as wide", &sums_won, .shows = "up to 10"},
    {"play again in the same range", &sums_won, .shows = "Choose a number"},
    {"go back to a range half as wide", &wider, .shows = "up to 5"},
    {"watch the other racers", &raced_sums, .shows = "shown at the end"},
    {"say how the race stands", &racing_sums, .shows = "Time left"},
    PROMPT(&choosing),
    HELP(&choosing),
    {"leave", &choosing, .ends = true},
    {"the same", &choosing, .ends = true},
    {0},
};

static const Situation race_open = {AT_RACE(fill_race_open), .ready = "Start the race when"};
static const Situation race_watched = {AT_RACE(fill_race_watched), .ready = "You will watch"};
static const Situation race_over = {AT_RACE(fill_race_over), .ready = "Rui wins"};
static const Situation race_ranking = {AT_RACE(fill_race_over), .ready = "Rui wins", .later = {{"\t", "Tab paths"}}};
static const Check race_checks[] = {
    {"start the race", &race_open, .shows = "Round: 1", .says = "Round:  1"},
    {"race again on a new board, with those who are here", &race_over, .shows = "A race needs two"},
    {"race again with other settings", &race_over, .shows = "The next race"},
    {"show the other racers", &race_over, RIGHT, .shows = "Paths 4 to 5"},
    {"show the other racers", &race_over, PAGE_UP, .shows = "Paths 4 to 5"},
    {"show the next few paths", &race_over, .says = "Path 5 of 5"},
    {"show the whole ranking", &race_over, .hides = "Paths 1"},
    {"show the paths", &race_ranking, .shows = "Paths 1"},
    {"draw the paths again, step by step", &race_over, .hides = "╳"},
    {"enter this race or, if it has started, the next", &race_watched, .shows = "Racers: 5", .says = "Ana has entered"},
    {"watch this race or, if it has started, the next", &race_open, .shows = "You will watch"},
    {"end the race early, or call it off", &race_open, .shows = "Call the race off?", .says = "called off"},
    {"say how the race stands", &race_open, .says = "Entered: Rui, Ana,"},
    PROMPT(&race_open),
    HELP(&race_open),
    {"go back", &race_over, .shows = "Start a race"},
    {ESCAPE, &race_over, .shows = "Start a race"},
    {0},
};

#define LOBBY "tabuleiro", .words = "tables"
static const Situation empty_lobby = {LOBBY, .ready = "No table is open"};
static const Situation lobby = {LOBBY, .other = "logica-chinesa --host=club", .ready = "waits for someone"};
static const Situation reserved = {LOBBY, .other = "logica-chinesa --host=club --invite=54321", .ready = "reserved"};
static char invite_self[64];
static void format_invitation(const char *home) {
    (void)home;
    snprintf(invite_self, sizeof invite_self, "logica-chinesa --host=club --invite=%u", (unsigned)geteuid());
}
static const Situation invited = {LOBBY, .fill_home = format_invitation, .other = invite_self, .ready = "invites you"};
static const Situation club_lobby = {"tabuleiro --kiosk", .fill_home = fill_ladder, .keys = "\rAna\r:tables\r", .lines = "new\rAna\rtables\r", .ready = "Challenge a member"};
static const Situation on_challenge = {"tabuleiro --kiosk", .fill_home = fill_ladder, .keys = "\rAna\r:tables\r" DOWN, .ready = "who is told at once"};
static const Situation on_tournaments = {"tabuleiro", .words = "tables", .keys = END, .ready = "Run a Swiss"};
static const Check lobby_checks[] = {
    {"select an entry", &lobby, DOWN, .shows = "Choose the rules"},
    {"take the seat at the selected table", &lobby, .shows = "t talk", .says = "is here"},
    {"watch it, if it has no seat for you", &reserved, .shows = "1 watching"},
    {"open a table of your own", &empty_lobby, .shows = "--host="},
    {"choose a member to challenge", &on_challenge, .shows = "Player 01"},
    {"open the selected entry", &on_tournaments, .shows = "over the board"},
    {CHOOSE, &lobby, .shows = "--host=", .says = "Version:"},
    {"choose the entry under the mouse", &lobby, .click = "free", .shows = "t talk"},
    {SEARCH, &lobby, .then = "waits\r", .shows = "t talk"},
    {"watch the selected table, or the one that you name", &lobby, .shows = "1 watching", .says = "Black (X)"},
    {"decline the seat that a table keeps for you", &invited, .shows = "You have declined"},
    {"open a table of your own", &lobby, .shows = "--host=", .says = "Version:"},
    {"challenge the member whom you name", &club_lobby, .shows = "Player 01"},
    {"scroll", &lobby, WHEEL_DOWN, .shows = "Choose the rules"},
    {"go a page up or down", &lobby, PAGE_DOWN, .shows = "Run a Swiss"},
    {"go to the top or the foot", &lobby, END, .shows = "Run a Swiss"},
    PROMPT(&lobby),
    {"show this help", &lobby, .shows = "What you can do now"},
    {"go back", &lobby, .shows = "The daily board"},
    {ESCAPE, &lobby, .shows = "The daily board"},
    {0},
};

#define TOURNAMENT(name) "tabuleiro --kiosk", .fill_home = fill_tournaments, .keys = "c\rAAAAAA\r:tables\r:" name "\r", .lines = "code\rAAAAAA\rtables\r" name "\r"
static const Situation autumn = {TOURNAMENT("autumn"), .ready = "Round 2 of 12 starts"};
static const Situation autumn_games = {TOURNAMENT("autumn"), .ready = "Round 2 of 12 starts", .later = {{":games\r", "40-24"}}};
static const Situation league = {TOURNAMENT("league"), .ready = "Round 10 of", .later = {{LEFT, "     9  Points"}}};
static const Situation league_scrolled = {TOURNAMENT("league"), .ready = "Round 10 of", .later = {{LEFT, "     9  Points"}, {"<", "     8  Points"}}};
static const Situation league_games = {TOURNAMENT("league"), .ready = "Round 10 of", .later = {{":games\r", "1/45"}}};
static const Situation blitz = {TOURNAMENT("blitz"), .ready = "has been called", .later = {{":quit\r", "You "}, {"y\r", "at board 1"}}};
static const Check tournament_checks[] = {
    {"go to your table", &blitz, .shows = "has been called"},
    {"enter the tournament", &autumn, .shows = "You are in"},
    {"pair the next round, and start it now", &autumn, .shows = "Games still to finish: 5"},
    {"enter players who have no login, by name", &autumn, .shows = "Next player"},
    {"give a board's result, as in: result 3 40-24", &autumn, .shows = "Give a board"},
    {"show another tab", &autumn, RIGHT, .shows = "40-24"},
    {"show the standings", &autumn_games, .shows = "Quotient", .says = "quotient"},
    {"show the games, from the latest round back", &autumn, .shows = "40-24"},
    {"show how each round went for each player", &autumn, .shows = "+3b is a win", .says = "won 40-24 against"},
    {"show earlier rounds in the crosstable", &league, .shows = "     8  Points"},
    {"show later rounds in the crosstable", &league_scrolled, .shows = "     9  Points"},
    {"select an entry", &league_games, DOWN, .hides = " 1/45"},
    {"open the selected player or game", &autumn, .shows = "Their games"},
    {CHOOSE, &autumn, .shows = "Their games"},
    {"open the tab or the entry under the mouse", &autumn, .click = "Crosstable", .shows = "+3b is a win"},
    {"change the rounds, take one back, or end it early", &autumn, .shows = "Take this round back"},
    {"show the games and the standings to a whole room", &autumn, .shows = "Standings ──", .says = "\nStandings"},
    {"export the results file, or all the games", &autumn, .shows = "The results file"},
    {"withdraw from the tournament", &blitz, .shows = "Yes, withdraw", .says = "you are out"},
    {SEARCH, &league_games, .then = "player 03\r", .hides = " 1/45"},
    {"scroll", &league_games, WHEEL_DOWN, .hides = " 1/45"},
    {"go a page up or down", &league_games, PAGE_DOWN, .hides = " 1/45"},
    {"go to the top or the foot", &league_games, END, .hides = " 1/45"},
    PROMPT(&autumn),
    {"show this help", &autumn, .shows = "What you can do now"},
    {"go back", &autumn, .shows = "Open a table"},
    {ESCAPE, &autumn, .shows = "Open a table"},
    {0},
};

static const Situation projector = {TOURNAMENT("autumn"), .ready = "Round 2 of 12 starts", .later = {{":projector\r", "40-24"}}};
static const Check projector_checks[] = {
    PROMPT(&projector),
    {"show this help", &projector, .shows = "What you can do now"},
    {"go back", &projector, .shows = "Crosstable", .says = "Standings:"},
    {ESCAPE, &projector, .shows = "Crosstable"},
    {0},
};

static const Situation ladder = {"tabuleiro --kiosk", .fill_home = fill_ladder, .keys = "\rAna\r:ladder\r", .ready = "Player 40"};
static const Check ladder_checks[] = {
    {"show another ranking", &ladder, RIGHT, .shows = "Nobody yet"},
    {"show the ranking under the mouse", &ladder, .click = "Directional", .shows = "Nobody yet"},
    {"scroll", &ladder, DOWN, .hides = "Player 40"},
    {SEARCH, &ladder, .then = "player 03\r", .shows = "Player 04"},
    {"scroll", &ladder, WHEEL_DOWN, .hides = "Player 40"},
    {"go a page up or down", &ladder, PAGE_DOWN, .shows = "Player 20"},
    {"go to the top or the foot", &ladder, END, .shows = "Player 01"},
    PROMPT(&ladder),
    {"show this help", &ladder, .shows = "What you can do now"},
    {"go back", &ladder, .shows = "The daily board"},
    {ESCAPE, &ladder, .shows = "The daily board"},
    {0},
};
/* clang-format on */

static const Walk walks[] = {
    {&list_screen, list_checks, .skips_line_mode = false},
    {&list_search_screen, search_checks, .skips_line_mode = false},
    {&page_screen, page_checks, .skips_line_mode = true},
    {&question_screen, question_checks, .skips_line_mode = false},
    {&prompt_screen, prompt_checks, .skips_line_mode = false},
    {&wait_screen, await_checks, .skips_line_mode = true},
    {&version_screen, version_checks, .skips_line_mode = true},
    {&person_screen, person_checks, .skips_line_mode = true},
    {&clock_screen, clock_checks, .skips_line_mode = true},
    {&match_screen, match_checks, .skips_line_mode = false},
    {&pause_screen, pause_checks, .skips_line_mode = false},
    {&study_screen, study_checks, .skips_line_mode = false},
    {&editor_screen, editor_checks, .skips_line_mode = false},
    {&quiz_screen, quiz_checks, .skips_line_mode = false},
    {&progress_screen, progress_checks, .skips_line_mode = false},
    {&plus_screen, plus_checks, .skips_line_mode = false},
    {&best_path_screen, best_path_checks, .skips_line_mode = true},
    {&calendar_screen, calendar_checks, .skips_line_mode = false},
    {&sums_screen, sums_checks, .skips_line_mode = false},
    {&race_screen, race_checks, .skips_line_mode = false},
    {&lobby_screen, lobby_checks, .skips_line_mode = false},
    {&tournament_screen, tournament_checks, .skips_line_mode = false},
    {&projector_screen, projector_checks, .skips_line_mode = false},
    {&ladder_screen, ladder_checks, .skips_line_mode = true},
};

TEST_LOOP(every_command_works_on_the_full_screen, COUNT_OF(walks)) {
    set_time(TODAY);
    walk_table(&walks[_i], false);
}

TEST_LOOP(every_command_works_in_line_mode, COUNT_OF(walks)) {
    set_time(TODAY);
    if (!walks[_i].skips_line_mode) {
        walk_table(&walks[_i], true);
    }
}

TEST(every_screen_is_walked) {
    const char *found = run("grep -rE '^(static )?const ScreenType ' \"$SOURCE/src\"").out;
    ck_assert_int_eq(count_of(found, "\n"), COUNT_OF(walks));
}
