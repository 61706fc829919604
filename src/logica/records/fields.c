/* Fields are labelled values: the cells of a table's row, the members of a JSON object, and the
 * `Label: value` lines of plain text. One vocabulary gives the meaning of a label in all three. */
#include "syntax.h"

#include "base/i18n.h"
#include "base/unicode.h"

#include <ctype.h>
#include <string.h>

/* ---- Labels ---- */

/* The meaning of one word of a label. A label's meaning is the set of those of its words. */
typedef enum {
    BLACK = 1 << 0,
    WHITE = 1 << 1,
    EVENT = 1 << 2,
    SITE = 1 << 3,
    DATE = 1 << 4,
    ROUND = 1 << 5,
    NOTES = 1 << 6,
    RATING = 1 << 7,
    SCORE = 1 << 8,
    RESULT = 1 << 9,
    OPENING = 1 << 10,
    MOVES = 1 << 11,
    START = 1 << 12,
    TURN = 1 << 13,
    COLOUR = 1 << 14,
    VARIANT = 1 << 15,
    NOTHING = 0
} Meaning;

/* Sorted by first letter. A word comes before any shorter word that is its prefix. */
/* clang-format off */
static const struct {
    const char *word;
    Meaning meaning;
} vocabulary[] = {
    {"abertura", OPENING}, {"ano", DATE}, {"black", BLACK}, {"board", START}, {"brancas", WHITE},
    {"branco", WHITE}, {"color", COLOUR}, {"colour", COLOUR}, {"comentarios", NOTES},
    {"comentario", NOTES}, {"comments", NOTES}, {"comment", NOTES}, {"createdat", DATE},
    {"data", DATE}, {"date", DATE}, {"das", NOTHING}, {"da", NOTHING}, {"de", NOTHING},
    {"discs", SCORE}, {"do", NOTHING}, {"elos", RATING}, {"elo", RATING}, {"evento", EVENT},
    {"event", EVENT}, {"fen", START}, {"game", NOTHING}, {"jogadas", MOVES}, {"jogador", NOTHING},
    {"kifu", MOVES}, {"lances", MOVES}, {"list", NOTHING}, {"local", SITE}, {"moves", MOVES},
    {"movelist", MOVES}, {"name", NOTHING}, {"negras", BLACK}, {"nome", NOTHING}, {"notas", NOTES},
    {"notes", NOTES}, {"note", NOTES}, {"observacoes", NOTES}, {"opening", OPENING},
    {"partida", NOTHING}, {"pgn", MOVES}, {"placar", SCORE}, {"place", SITE}, {"playedat", DATE},
    {"players", NOTHING}, {"player", NOTHING}, {"posicao", START}, {"position", START},
    {"pos", START}, {"pretas", BLACK}, {"preto", BLACK}, {"ratings", RATING}, {"rating", RATING},
    {"resultado", RESULT}, {"result", RESULT}, {"rodada", ROUND}, {"round", ROUND},
    {"score", SCORE}, {"side", TURN}, {"site", SITE}, {"start", START}, {"status", RESULT},
    {"tomove", TURN}, {"torneio", EVENT}, {"tournament", EVENT}, {"transcricao", MOVES},
    {"transcript", MOVES}, {"turn", TURN}, {"username", NOTHING}, {"variant", VARIANT},
    {"vencedor", RESULT}, {"white", WHITE}, {"winner", RESULT}, {"year", DATE}};

/* Japanese labels, each with its English equivalent. */
static const Property japanese[] = {
    {"黒", "black"}, {"黒番", "black"}, {"白", "white"}, {"白番", "white"}, {"棋譜", "moves"},
    {"日付", "date"}, {"大会", "event"}, {"結果", "result"}, {"備考", "notes"}};

static const struct {
    uint32_t meanings;
    Field field;
} fields_by_meaning[] = {
    {EVENT, {FIELD_TAG, TAG_EVENT}},            {SITE, {FIELD_TAG, TAG_SITE}},
    {DATE, {FIELD_TAG, TAG_DATE}},              {ROUND, {FIELD_TAG, TAG_ROUND}},
    {BLACK, {FIELD_TAG, TAG_BLACK}},            {WHITE, {FIELD_TAG, TAG_WHITE}},
    {BLACK | RATING, {FIELD_TAG, TAG_BLACK_RATING}}, {WHITE | RATING,
     {FIELD_TAG, TAG_WHITE_RATING}},
    {NOTES, {FIELD_TAG, TAG_COMMENT}},          {RESULT, {.kind = FIELD_RESULT}},
    {SCORE, {.kind = FIELD_RESULT}},            {BLACK | SCORE, {.kind = FIELD_BLACK_SCORE}},
    {WHITE | SCORE, {.kind = FIELD_WHITE_SCORE}}, {OPENING, {.kind = FIELD_OPENING}},
    {OPENING | MOVES, {.kind = FIELD_OPENING}}, {MOVES, {.kind = FIELD_MOVES}},
    {START, {.kind = FIELD_START}},             {TURN, {.kind = FIELD_MOVER}},
    {BLACK | COLOUR, {FIELD_COLOUR, TAG_BLACK}}, {WHITE | COLOUR, {FIELD_COLOUR, TAG_WHITE}},
    {VARIANT, {.kind = FIELD_VARIANT}}};
/* clang-format on */

enum { LABEL_SIZE = 48 };

/* Makes a PGN tag name from the letters and digits of `label`, without accents, and with a capital
 * for each word. Returns false if the label is too long, or is in another script. */
static bool make_tag_name(const char *label, char name[LABEL_SIZE]) {
    size_t length = 0;
    for (bool starts_word = true; *label != '\0';) {
        const bool is_ascii = isascii((unsigned char)*label) != 0;
        const char letter =
            (char)(is_ascii ? *label++ : unicode_to_ascii(utf8_next_grapheme(&label)));
        if (length == LABEL_SIZE - 1 || (letter == '?' && !is_ascii)) {
            return false;
        }
        if (isalnum((unsigned char)letter)) {
            name[length++] = (char)(starts_word ? toupper((unsigned char)letter) : letter);
        }
        starts_word = !isalnum((unsigned char)letter);
    }
    name[length] = '\0';
    return true;
}

/* Adds the meaning of the known word that `text` starts with. Returns its length, or 0. */
static size_t add_meaning(const char *text, uint32_t *meanings) {
    const char first = ascii_lower(*text);
    for (size_t i = 0; i < COUNT_OF(vocabulary) && vocabulary[i].word[0] <= first; i++) {
        const size_t length =
            vocabulary[i].word[0] == first ? prefix_length(text, vocabulary[i].word) : 0;
        if (length > 0) {
            *meanings |= vocabulary[i].meaning;
            return length;
        }
    }
    return 0;
}

Field field_named(const char *label) {
    char name[LABEL_SIZE];
    uint32_t meanings = NOTHING;
    const char *at = name;
    for (size_t i = 0; !isascii(*label) && i < COUNT_OF(japanese); i++) {
        label = strcmp(label, japanese[i].name) == 0 ? japanese[i].value : label;
    }
    if (strnlen(label, sizeof "elo") < strlen("elo") || !make_tag_name(label, name)) {
        return (Field){0};
    }
    for (size_t length; (length = add_meaning(at, &meanings)) > 0;) {
        at += length;
    }
    for (size_t i = 0; *at == '\0' && i < COUNT_OF(fields_by_meaning); i++) {
        if (fields_by_meaning[i].meanings == meanings) {
            return fields_by_meaning[i].field;
        }
    }
    return (Field){0};
}

/* ---- Values that describe the game ---- */

/* A winner may be given by colour or by name. */
static bool apply_result(Builder *builder, const char *value) {
    Record *record = builder->record;
    const bool is_black = strcmp(value, record_tag(record, TAG_BLACK)) == 0;
    const bool is_white = strcmp(value, record_tag(record, TAG_WHITE)) == 0;
    Side side = is_black ? SIDE_BLACK : SIDE_WHITE;
    if (is_black != is_white || value[side_name_scan(value, &side)] == '\0') {
        record->stated.winner = winner_of(side);
        return true;
    }
    Text plain = {0};
    line_normalize(&plain, value, strlen(value));
    const bool is_result = result_scan(plain.data, &record->stated);
    text_free(&plain);
    return is_result;
}

/* Until the other side's score is given, that side is taken to have the rest of the board. */
static bool apply_score(Builder *builder, Side side, const char *value) {
    StatedResult *stated = &builder->record->stated;
    int32_t score[2];
    if (!parse_int32(value, 0, SQUARE_COUNT, &score[side])) {
        return false;
    }
    const Side other = side_other(side);
    const Ending forfeit = stated->forfeit;
    score[other] = stated->has_score ? stated->score[other] : SQUARE_COUNT - score[side];
    if (forfeit == ENDING_NONE) {
        *stated = result_of_score(score[SIDE_BLACK], score[SIDE_WHITE]);
    }
    return true;
}

/* Returns false if the record has no place of its own for the value. */
static bool apply_known(Builder *builder, Field field, const char *value) {
    if (field.kind == FIELD_TAG) {
        /* A date that is a serial number or a timestamp is converted, so that a person can read
         * it. */
        Text date = {0};
        if (field.tag == TAG_DATE && strspn(value, DIGITS) > strlen("2025")) {
            date_convert(value, DATE_OF_GGF, &date);
        }
        builder_tag(builder, field.tag, date.length > 0 ? date.data : value);
        text_free(&date);
        return true;
    }
    if (field.kind == FIELD_BLACK_SCORE || field.kind == FIELD_WHITE_SCORE) {
        return apply_score(builder, field.kind == FIELD_BLACK_SCORE ? SIDE_BLACK : SIDE_WHITE,
                           value);
    }
    if (field.kind == FIELD_VARIANT && prefix_length(value, "directional") > 0 &&
        builder->record->game.count == 0) {
        builder_set_rule(builder, RULE_DIRECTIONAL);
        return true;
    }
    return field.kind == FIELD_RESULT && apply_result(builder, value);
}

void field_apply(Builder *builder, Field field, const char *label, const char *value) {
    char name[LABEL_SIZE];
    if (value[0] != '\0' && !apply_known(builder, field, value)) {
        builder_other_tag(builder, make_tag_name(label, name) && name[0] != '\0' ? name : label,
                          value);
    }
    if (longest_run(value) > MAX_OPENING_MOVES) {
        movetext_warn_of_moves(builder, value);
    }
}

/* ---- Lines of plain text ---- */

bool label_scan(const char *line, Label *label) {
    size_t length = 0;
    /* The label may follow the marks of a quotation, a list or bold type. */
    for (int32_t i = 0; i < MAX_LABEL_LENGTH && *line != '\0' && strchr(">-* ", *line) != NULL;
         i++) {
        line++;
    }
    while (length <= MAX_LABEL_LENGTH && line[length] != '\0' && line[length] != ':' &&
           line[length] != '=' && line[length] != '/' && !isdigit((unsigned char)line[length])) {
        length++;
    }
    if (length > MAX_LABEL_LENGTH || line[length] != ':' || line[length + 1] == '/' ||
        letter_length(line) == 0) {
        return false;
    }
    string_copy(label->text, length + 1, line);
    label->field = field_named(trim(label->text));
    label->value = line + length + 1 + strspn(line + length + 1, " \t*,;");
    return true;
}

bool field_describes_game(Field field) {
    return field.kind == FIELD_TAG || field.kind == FIELD_RESULT || field.kind == FIELD_OPENING ||
           field.kind == FIELD_BLACK_SCORE || field.kind == FIELD_WHITE_SCORE;
}

bool field_is_notes(Field field) {
    return field.kind == FIELD_TAG && field.tag == TAG_COMMENT;
}

void label_apply(Builder *builder, Label label, const char *end) {
    Text value = {0};
    for (bool has_next = true; has_next;) {
        Label next;
        const char *at =
            field_is_notes(label.field) || !field_describes_game(label.field) ? end : label.value;
        while (at < end && !(strchr(" \t,;", *at) != NULL && label_scan(at + 1, &next) &&
                             next.field.kind != FIELD_UNKNOWN)) {
            at++;
        }
        has_next = at < end;
        while (at > label.value && strchr(" \t,;", at[-1]) != NULL) {
            at--;
        }
        text_truncate(&value, 0);
        text_append(&value, label.value, at > label.value ? (size_t)(at - label.value) : 0);
        field_apply(builder, label.field, label.text, value.data);
        label = has_next ? next : label;
    }
    text_free(&value);
}

/* ---- The value that holds the game ---- */

/* Counts the squares of a value that starts with a game. An id such as `b7e2a1c4` gives 0. */
static int32_t game_length(const Builder *builder, const char *value) {
    MoveRun run;
    const bool is_game = run_find(value, &run) && run.starts_text && run.squares > 1 &&
                         (run.squares >= 2 * CONVINCING_PLIES ||
                          (!run.touches_letters && run_playable(builder, &run, CURSOR_START) > 1));
    return is_game ? run.squares : 0;
}

/* Counts the squares in the first run, whether or not they can be played. */
static int32_t count_squares(const char *value) {
    MoveRun run;
    return run_find(value, &run) ? run.squares : 0;
}

static bool is_position(const char *value) {
    PositionText position;
    return position_find(value, &position);
}

bool value_is_game(const Builder *builder, const char *value) {
    return game_length(builder, value) > 0 || is_position(value);
}

const char *fields_find_game(const Builder *builder, const Text *fields) {
    const char *labelled = NULL;
    const char *longest = NULL;
    const char *position = NULL;
    int32_t labelled_squares = 0;
    int32_t longest_squares = 0;
    bool has_label = false;
    Text text = {0};
    for (Property cell = {0}; property_next(fields, &cell);) {
        const FieldKind kind = field_named(cell.name).kind;
        line_normalize(&text, cell.value, strlen(cell.value));
        const int32_t squares =
            kind == FIELD_MOVES ? count_squares(text.data) : game_length(builder, text.data);
        if (kind == FIELD_MOVES && squares > labelled_squares) {
            labelled = cell.value;
            labelled_squares = squares;
        } else if (squares >
                   max32(longest_squares, kind == FIELD_UNKNOWN ? 0 : MAX_OPENING_MOVES)) {
            longest = cell.value;
            longest_squares = squares;
        } else if (position == NULL && is_position(text.data)) {
            position = cell.value;
        }
        has_label |= kind == FIELD_MOVES &&
                     !isdigit((unsigned char)cell.value[0]); /* not a count of moves */
    }
    text_free(&text);
    /* If the field of moves is empty, a short run in another field is only an opening. */
    const bool is_longest = longest != NULL && (!has_label || longest_squares > MAX_OPENING_MOVES);
    return labelled != NULL ? labelled : is_longest ? longest : position;
}

/* A link or a label before the moves is kept as a comment. */
static void read_moves(Builder *builder, const char *text) {
    MoveRun run;
    if (!run_find(text, &run)) {
        builder_refuse_word(builder, text, strlen(text));
        return;
    }
    if (!run.starts_text && run.squares > 1) {
        builder_remark(builder, text, (size_t)(run.first.start - text));
        text = run.first.start;
    }
    movetext_refuse_game(builder, movetext_read(builder, text));
}

/* `value` has moves, or a position and any moves after it. */
static void read_game(Builder *builder, const char *value, const char *mover) {
    Text text = {0};
    PositionText position;
    line_normalize(&text, value, strlen(value));
    if (builder->record->game.count == 0 && position_find(text.data, &position)) {
        position.has_mover = position.has_mover || side_scan(mover, &position.mover) > 0;
        position_apply(&position, builder);
        position_read_rest(&position, builder);
    } else if (text.length > 0) {
        read_moves(builder, text.data);
    }
    text_free(&text);
}

/* Warns of a field that holds a short game, unless that is only the opening of `game`.
 * field_apply() warns of a long one. */
static void warn_if_other_game(Builder *builder, Field field, const char *value, const char *game) {
    const int32_t squares = field_describes_game(field) ? 0 : game_length(builder, value);
    if (squares > 0 && squares <= MAX_OPENING_MOVES && prefix_length(game, value) == 0) {
        movetext_warn_of_moves(builder, value);
    }
}

static void swap_tags(Record *record, Tag first, Tag second) {
    const Text kept = record->tags[first];
    record->tags[first] = record->tags[second];
    record->tags[second] = kept;
}

void fields_read(Builder *builder, const Text *fields, const char *game) {
    const char *start = "";
    const char *mover = "";
    Side first_player = SIDE_BLACK;
    for (Property cell = {0}; property_next(fields, &cell);) {
        const Field field = field_named(cell.name);
        const FieldKind kind = field.kind;
        Side side;
        if (cell.value == game) {
            continue;
        }
        if (start[0] == '\0' && kind == FIELD_START && value_is_game(builder, cell.value)) {
            start = cell.value;
        } else if (kind == FIELD_MOVER && side_scan(cell.value, &side) > 0) {
            mover = cell.value;
        } else if (kind == FIELD_COLOUR && side_scan(cell.value, &side) > 0) {
            first_player = field.tag == TAG_BLACK ? side : side_other(side);
        } else {
            field_apply(builder, field, cell.name, cell.value);
            warn_if_other_game(builder, field, cell.value, game);
        }
    }
    if (first_player == SIDE_WHITE) {
        swap_tags(builder->record, TAG_BLACK, TAG_WHITE);
        swap_tags(builder->record, TAG_BLACK_RATING, TAG_WHITE_RATING);
    }
    read_game(builder, start, mover);
    read_game(builder, game, mover);
}
