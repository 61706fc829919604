/* Playing Lógica Chinesa in line mode, for scripts and screen readers. */
#include "logica_ui.h"

#include "base/i18n.h"
#include "dialog.h"
#include "logica/rules/notation.h"
#include "match.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef enum {
    WORD_UNDO,
    WORD_REDO,
    WORD_HINT,
    WORD_RESIGN,
    WORD_HELP,
    WORD_QUIT,
    WORD_BOARD,
    WORD_PAUSE,
    WORD_NEW,
    WORD_REVIEW,
    WORD_EXPORT,
    WORD_YES,
    WORD_NO,
    WORD_COUNT
} Word;

/* Each is understood in both languages, whichever is in use. */
static const char *const words[][WORD_COUNT] = {
    {"undo", "redo", "hint", "resign", "help", "quit", "board", "pause", "new", "review", "export",
     "yes", "no"},
    {"desfazer", "refazer", "dica", "desistir", "ajuda", "sair", "matriz", "pausa", "novo", "rever",
     "exportar", "sim", "não"},
    {"u", NULL, "h", NULL, "?", "q", NULL, "p", "rematch", NULL, NULL, "y", "n"},
    {[WORD_YES] = "s", [WORD_NO] = "nao"},
};

typedef struct {
    Match match;
    Text word; /* typed, and not yet acted on */
    bool complete;
    uint32_t changes_shown;
    bool prompted;
    bool paused;
    bool leaving;
} Reader;

void say_board(const Logica *game, int32_t shown) {
    const Position position = logica_position(game, shown);
    const bool marked = !game->strict && (shown < game->count || game->ending == ENDING_NONE);
    Text text = {0};
    position_diagram(position, marked ? board_legal(position.board) : 0, &text);
    say("%s%s (X) %d, %s (O) %d\n", text.data, side_name(SIDE_BLACK),
        position_count(position, SIDE_BLACK), side_name(SIDE_WHITE),
        position_count(position, SIDE_WHITE));
    text_free(&text);
}

static void say_prompt(const Match *match) {
    const Logica *game = match_game(match);
    Move moves[MAX_MOVES];
    Text text = {0};
    text_sentence(&text, _("%s to move."), side_noun(game->now.side));
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        const Millis left = clocks_left(&match->play->session, side);
        if (left != NEVER) {
            text_sentence(&text, _("%s has %s left."), side_noun(side), clock_text(left).text);
        }
    }
    const int32_t count = game->strict ? 0 : board_moves(game->now.board, game->rule, moves);
    for (int32_t i = 0; i < count; i++) {
        text_printf(&text, " %s%s%s", i == 0 ? _("Choices: ") : "",
                    move_text(game->now.board, moves[i]).text, i + 1 < count ? "," : ".");
    }
    say("%s\n", text.data);
    text_free(&text);
}

static void report(Reader *reader) {
    Match *match = &reader->match;
    const bool changed = reader->changes_shown != match->changes;
    say_line(&match->message);
    if (changed) {
        say_board(match_game(match), match_game(match)->count);
    }
    reader->changes_shown = match->changes;
    if (match_our_turn(match) && (changed || !reader->prompted)) {
        say_prompt(match);
    }
    reader->prompted = match_our_turn(match);
    fflush(stdout);
    if (play_keep(match->app, match->play, &match->message)) {
        say_line(&match->message);
        say_line(&match->play->standing);
    }
    if (changed && match_over(match) && match->app->at_terminal) {
        say("%s\n", _("Type new, review, export or quit."));
    }
}

static void use_record(Match *match, Word word) {
    Record *record = allocate(1, sizeof *record);
    match_record(match, record);
    if (word == WORD_EXPORT) {
        share_export(match->app, record);
    } else {
        browse_record(match->app, record, match_state(match)->setup, true);
    }
    free(record);
}

static void obey(Reader *reader, Word word) {
    Match *match = &reader->match;
    Text help = {0};
    switch (word) {
    case WORD_UNDO:
        match_undo(match);
        break;
    case WORD_REDO:
        match_redo(match);
        break;
    case WORD_HINT:
        match_hint(match);
        break;
    case WORD_RESIGN:
        match_resign(match);
        break;
    case WORD_QUIT:
        reader->leaving = true;
        break;
    case WORD_BOARD:
        reader->changes_shown--;
        break;
    case WORD_EXPORT:
        use_record(match, word);
        break;
    case WORD_YES:
    case WORD_NO:
        match_answer(match, word == WORD_YES);
        break;
    case WORD_PAUSE:
        reader->paused = match->play->table == NULL;
        match_tell(match, reader->paused ? _("Paused until your next word.")
                                         : _("A game at a table cannot be paused."));
        break;
    case WORD_NEW:
    case WORD_REVIEW:
        if (!match_over(match)) {
            match_refuse(match, _("That is for when the game is over."));
        } else if (word == WORD_NEW) {
            match_again(match);
        } else {
            use_record(match, word);
        }
        break;
    default:
        logica_rules(&help);
        say("%s%s\n", help.data,
            _("Type a move such as f5, or d3xd4 to name a line, or one of: undo, redo, hint, "
              "resign, board, pause, export, help, quit."));
        text_free(&help);
    }
}

/* One letter is a word only by itself. Returns the length matched, or 0. */
static size_t scan_word(const char *text, Word *found) {
    size_t longest = 0;
    for (size_t i = 0; i < COUNT_OF(words) * WORD_COUNT; i++) {
        const char *word = words[i / WORD_COUNT][i % WORD_COUNT];
        const size_t length = word != NULL ? strlen(word) : 0;
        if (length > longest && strncasecmp(text, word, length) == 0 &&
            (length > 3 || text[length] == '\0')) {
            longest = length;
            *found = (Word)(i % WORD_COUNT);
        }
    }
    return longest;
}

/* A script's next move waits for its turn; its words, and a person's, are acted on at once. */
static bool must_wait(const Reader *reader) {
    const Match *match = &reader->match;
    Word word;
    const bool scripted = match->play->table != NULL && !match->app->at_terminal &&
                          !match_over(match) && !match->play->table->dismissed;
    return scripted && !match_our_turn(match) && scan_word(reader->word.data, &word) == 0;
}

static void take_token(Reader *reader) {
    Match *match = &reader->match;
    const Logica *game = match_game(match);
    char *text = reader->word.data;
    Written written;
    Word word;
    size_t length = scan_word(text, &word);
    reader->paused = false;
    if (length > 0) {
        obey(reader, word);
    } else {
        length = written_scan(text, &written);
        const bool forced = length > 0 && written.square == SQUARE_PASS && game->count > 0 &&
                            logica_passed_after(game, game->count - 1);
        /* What is left of a move such as d3x or a10 spoils it, rather than follow it. */
        length =
            length > 0 && strchr("xX0123456789", text[length] != '\0' ? text[length] : ' ') == NULL
                ? length
                : reader->word.length;
        char move[2 * MOVE_TEXT];
        string_copy(move, length < sizeof move ? length + 1 : sizeof move, text);
        if (!forced) {
            match_play(match, move);
        }
    }
    memmove(text, text + length, reader->word.length - length);
    text_cut(&reader->word, reader->word.length - length);
    reader->complete = reader->word.length > 0;
}

static void take_event(Reader *reader, Event event) {
    const bool gap = event.kind == EVENT_KEY && (event.code <= ' ' || event.code == ',' ||
                                                 event.code == 0xa0 || event.code == 0xfeff);
    if (gap || event.kind == EVENT_QUIT) {
        reader->complete = reader->word.length > 0;
        reader->leaving = event.kind == EVENT_QUIT && !reader->complete;
    } else if (event.kind == EVENT_KEY) {
        line_edit(&reader->word, event);
        reader->complete = reader->word.length >= LINE_LIMIT;
    }
}

void logica_plain(App *app, Play *play) {
    Reader *reader = allocate(1, sizeof *reader);
    Match *match = &reader->match;
    const Table *table = play->table;
    match_open(match, app, play);
    say("%s, ", rule_title(match_game(match)->rule));
    match_label(match, &reader->word);
    say_line(&reader->word);
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE && table != NULL; side++) {
        if (table->presence[side] == SEAT_PRESENT) {
            text_sentence(&reader->word, _("%s is here, playing %s."), table->names[side],
                          side_noun(side));
            say_line(&reader->word);
        }
    }
    const bool watching = table != NULL && table->role == ROLE_WATCHER && !app->at_terminal;
    const bool unattended = watching || setup_machines(&match_state(match)->setup) == 2;
    for (bool suspending = false; !reader->leaving;) {
        report(reader);
        const uint32_t changes = match->changes;
        match_update(match, !reader->paused && !suspending);
        if (match->worker.busy || match->awaiting) {
            match_settle(match, NEVER);
        }
        report(reader);
        if ((unattended && match_over(match)) || input_interrupted() ||
            (table != NULL && table->dismissed)) {
            break;
        }
        if (changes != match->changes || (match_machine_turn(match) && !suspending)) {
            continue;
        }
        if (reader->complete && !must_wait(reader)) {
            take_token(reader);
            continue;
        }
        const Event event = (reader->complete || unattended ? input_wait_keyless : input_wait)(
            match_deadline(match), match_fd(match));
        suspending = event.kind == EVENT_SUSPEND;
        take_event(reader, event);
    }
    match_close(match);
    text_free(&reader->word);
    free(reader);
}
