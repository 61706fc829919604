/* The pieces of syntax that several formats share. Each section names the file that holds it.
 *
 * A function named *_scan looks only at the start of its text, and one named *_find looks anywhere
 * in it. A remark is free text beside the moves, which is kept as a comment. */
#ifndef LOGICA_RECORDS_SYNTAX_H
#define LOGICA_RECORDS_SYNTAX_H

#include "builder.h"

/* ---- Sides (values.c). Each scanner returns the length of what it found, or 0. ---- */

/* Scans the symbol of a disc, such as `X` or `○`. */
size_t disc_scan(const char *text, Side *side);

/* Scans `Black` or `White`, in English or Portuguese. */
size_t side_name_scan(const char *text, Side *side);

/* Scans a disc's symbol or a side's name that stands as a word of its own. */
size_t side_scan(const char *text, Side *side);

/* Scans a side, and any phrase such as `to move` after it. */
size_t mover_scan(const char *text, Side *side);

/* Finds a phrase that gives the side to move, such as `O to move` or `Turn: White`. */
bool mover_find(const char *text, Side *side);

/* The letter of a side in SGF and GGF. */
static inline char side_letter(Side side) {
    return side == SIDE_BLACK ? 'B' : 'W';
}

/* ---- Results (values.c). A scanner that returns false leaves `result` unchanged. ---- */

Winner winner_of(Side side);
bool result_has_winner(StatedResult result);
StatedResult result_of_score(int32_t black, int32_t white);

/* `lead` is Black's, and the two scores add up to the whole board. */
StatedResult result_of_lead(int32_t lead);

/* Scans PGN's `33-31`, `1-0`, `1/2-1/2` or `*`. */
bool result_scan_score(const char *text, StatedResult *result);

/* Finds a clause such as `White resigned` or `Black lost on time`. */
bool result_find_forfeit(const char *text, StatedResult *result);

/* Scans a score, a forfeit in words, `draw`, or SGF's `B+2` or `W+R`. */
bool result_scan(const char *text, StatedResult *result);

/* Scans Black's lead as GGF writes it: `+2.000` or `-64.000:t`. */
bool result_scan_lead(const char *text, StatedResult *result);

/* Scans an Othello Quest status such as `LOSE:RESIGN`, which is about the side to move. */
bool result_scan_status(const char *text, Side mover, StatedResult *result);

/* The SGF and GGF writers write nothing for a result that their format cannot hold. */
void result_write_pgn(StatedResult result, Text *out);
void result_write_sgf(StatedResult result, Text *out);
void result_write_ggf(StatedResult result, Text *out);

/* ---- Dates (values.c) ---- */

typedef enum {
    DATE_OF_PGN,    /* 2025.03.?? */
    DATE_OF_SGF,    /* 2025-03 */
    DATE_OF_GGF,    /* 2025.03.09_14:05:00, with the time if there is one */
    TIME_OF_PGN,    /* 14:05:00, or nothing */
    DATE_LOCAL,     /* 09/03/2025, in the form of the player's language */
    DATE_TIME_LOCAL /* the same, with the time if there is one */
} DateStyle;

/* Rewrites a date in `style`. One that is not understood, or is ambiguous like 01/02/2025, is
 * copied as it was written. */
void date_convert(const char *written, DateStyle style, Text *out);

/* ---- Tokens (movetext.c). Their text must have been through line_normalize(). ---- */

/* Sets `line` to a copy of `text` with full-width letters, dashes and unusual spaces turned into
 * ASCII. It drops invisible characters, colour codes, and the spaces and quotes round the line. */
void line_normalize(Text *line, const char *text, size_t length);

/* Returns the length of the letter that starts `text`, or 0. Outside ASCII, every character counts
 * as a letter except bullets, quotes, arrows and pictures. */
size_t letter_length(const char *text);
bool has_letter(const char *text);

typedef enum {
    TOKEN_END,
    TOKEN_MOVE,       /* f5, d3xd4, a pass, or `Black: f5` */
    TOKEN_BAD_SQUARE, /* i9 */
    TOKEN_NUMBER,     /* 12 or `12.` */
    TOKEN_SCORE,      /* 33-31 */
    TOKEN_MARK,       /* !? or $5 */
    TOKEN_COMMENT,    /* the text inside brackets, or an evaluation such as +2 */
    TOKEN_WORD
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *start;
    const char *end;
    ParsedMove parsed; /* the move of a TOKEN_MOVE */
    bool has_side;     /* the move names its side, as in `Black: f5` */
    Side side;
    int32_t number; /* 12 for `12.` or `12)` and for the token that follows it; otherwise 0 */
} Token;

/* Starts as {.at = TEXT}. A character that begins no token only separates tokens. */
typedef struct {
    const char *at;
    const char *last_end; /* the end of the previous token */
    bool after_move;      /* a move has been read, and no bracket has closed since */
    int32_t number;       /* the move number that the next token gets */
} Lexer;

Token lexer_next(Lexer *lexer);

static inline size_t token_length(Token token) {
    return (size_t)(token.end - token.start);
}

static inline bool token_is_square(Token token) {
    return token.kind == TOKEN_MOVE && token.parsed.square != SQUARE_PASS;
}

/* ---- Runs of moves (movetext.c) ---- */

/* Consecutive moves with no word among them. */
typedef struct {
    Token first;
    const char *end;      /* the end of the last move */
    int32_t squares;      /* counts bad squares too, but not passes */
    bool starts_text;     /* no word comes before the run */
    bool unspaced;        /* at least two of its moves touch */
    bool numbered;        /* a move after the first has a number */
    bool touches_letters; /* it touches other letters or digits, as in the code 3f5a9c */
    Token next_word;      /* the word after the run, or TOKEN_END */
} MoveRun;

/* Finds the first run in `text`. That run may hold only passes. */
bool run_find(const char *text, MoveRun *run);

/* Steps to the next run. Returns false if there is none, and `run` is then undefined. */
bool run_next(MoveRun *run);

/* Counts the run's squares that can be played from `cursor`, up to the first that cannot. */
int32_t run_playable(const Builder *builder, const MoveRun *run, TreeCursor cursor);

/* Whether the run directly follows the `:` or `=` that ends a label. */
bool run_has_label(const MoveRun *run, const char *text);

/* A quick test, which spares the lexer most text that has no moves. */
bool has_square(const char *text);

/* Counts the squares of the longest run. A short run inside a word does not count. */
int32_t longest_run(const char *text);

/* ---- Playing movetext (movetext.c) ---- */

/* Plays a normalized line of moves, with their numbers, marks and remarks. Returns the start of
 * another game that follows on the line, or NULL. */
const char *movetext_read(Builder *builder, const char *text);

/* Reports `next_game` as a slip, for a text that may hold only one game. NULL is ignored. */
void movetext_refuse_game(Builder *builder, const char *next_game);

/* Returns the first word of `text` after any move number, without the moves that it runs into. */
Token movetext_first_word(const char *text);

/* A comment that is wholly `[%name value]` holds a node's property. The reader returns false for
 * any other comment. */
bool movetext_is_property(const char *text, size_t length);
bool movetext_read_property(Builder *builder, const char *text, size_t length);
void movetext_write_property(Property property, Text *out);

/* Warns that the moves in `text` were kept as text, and not played. */
void movetext_warn_of_moves(Builder *builder, const char *text);

/* Whether `number` fits the next move, counting either single moves or pairs of them. */
bool movetext_expects_number(const Builder *builder, int32_t number);

/* ---- Positions (position.c) ---- */

/* A position as it was found in a text, not yet checked. */
typedef struct {
    Squares discs[2];
    int32_t cells; /* how many were given, or 0 for a FEN that is not 8 by 8 */
    bool has_mover;
    Side mover;
    const char *start;
    const char *rest; /* the rest of the line, after the side to move */
} PositionText;

/* Finds a position in a normalized line, even one that is plainly meant but incomplete. */
bool position_find(const char *line, PositionText *position);

/* Starts the game at `position`, or fails the game and says what the position lacks. */
void position_apply(const PositionText *position, Builder *builder);

/* Reads the moves or the remark after the position, and refuses a second game there. */
void position_read_rest(const PositionText *position, Builder *builder);

/* Writes PGN's FEN: the rows from 8 down to 1, with `p` for Black and `P` for White. */
void position_write_fen(Position position, Text *out);

/* ---- Diagrams (position.c) ---- */

/* Eight cells, the row's number on each side, and the start of a remark such as `O to move`. */
enum { ROW_MAX_CELLS = BOARD_SIDE + 4 };

typedef struct {
    int8_t cells[ROW_MAX_CELLS]; /* each is a number from 0 to 99, or a Cell */
    int8_t count;
    bool has_words; /* words follow the cells */
} Row;

/* Lines that look like rows, kept until it is known whether they make a board. Starts as {0}. */
typedef struct {
    Row rows[BOARD_SIDE];
    int32_t count;
    int32_t borders;       /* the border lines since the last row */
    bool has_border_above; /* a blank first row was dropped to make room for a ninth */
    bool has_extra_row;
    bool is_unreadable; /* a row is drawn in unknown symbols */
    PositionText position;
} Diagram;

/* Whether a line is blank, or holds only a board's border or its column letters. */
bool diagram_is_border(const char *line);

/* Adds a normalized line if it is the next row, or a border after a row. Returns whether it did. */
bool diagram_add(Diagram *diagram, const char *line);

/* Returns whether the rows are meant as a board, and if so fills in diagram->position. That may
 * still lack the side to move. */
bool diagram_finish(Diagram *diagram);

/* Starts the game at the diagram's position, and plays any numbered squares in order. */
void diagram_apply(const Diagram *diagram, Builder *builder);

/* ---- Fields (fields.c) ---- */

/* A field may name an opening by its moves. A run with more moves than this is a game. */
enum { MAX_OPENING_MOVES = 20 };

typedef enum {
    FIELD_UNKNOWN,
    FIELD_TAG,
    FIELD_RESULT,
    FIELD_BLACK_SCORE,
    FIELD_WHITE_SCORE,
    FIELD_OPENING,
    FIELD_MOVES,
    FIELD_START,  /* the starting position, or the moves that lead to it */
    FIELD_MOVER,  /* the side to move in the starting position */
    FIELD_COLOUR, /* the true colour of a player who was listed as Black or as White */
    FIELD_VARIANT,
} FieldKind;

/* The meaning of a label. */
typedef struct {
    FieldKind kind;
    Tag tag; /* the tag of a FIELD_TAG, or the player of a FIELD_COLOUR */
} Field;

/* Letter case, spaces and filler words are ignored, so `blackPlayerName` means `Black`. */
Field field_named(const char *label);

/* Whether the field says something about a game, rather than holding its moves or its start. */
bool field_describes_game(Field field);
bool field_is_notes(Field field);

/* Stores a field's value in the record. A value with no place of its own there becomes a tag named
 * after `label`. */
void field_apply(Builder *builder, Field field, const char *label, const char *value);

enum { MAX_LABEL_LENGTH = 23 };

/* A `Label: value` line of plain text. */
typedef struct {
    char text[MAX_LABEL_LENGTH + 1];
    Field field;
    const char *value;
} Label;

/* A label is a few words with no digit, and then a colon. So `Game 2:` is not a label. */
bool label_scan(const char *line, Label *label);

/* Applies the value up to `end`, with any further fields in it, as in `Black: Ana, White: Rui`. */
void label_apply(Builder *builder, Label label, const char *end);

/* Whether a value is plainly a game or a position, whatever its label. */
bool value_is_game(const Builder *builder, const char *value);

/* Returns the value in the property list `fields` that holds the game: the one labelled as moves,
 * or else the longest game, or else a position. Returns NULL if there is none. */
const char *fields_find_game(const Builder *builder, const Text *fields);

/* Reads one game from the property list `fields`. `game` points to the value that holds it. */
void fields_read(Builder *builder, const Text *fields, const char *game);

#endif
