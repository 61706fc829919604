/* Corrects the slip that stopped a game's main line, and plays the moves that were kept after it.
 */
#include "movetext.h"
#include "pgn.h"

#include <string.h>

/* The first word, after any move's number. */
static Token first_word(const char *text) {
    Lexer lexer = {.at = text};
    Token word = lexer_next(&lexer);
    if (word.kind == TOKEN_NUMBER && word.number > 0) {
        text = lexer.at + strspn(lexer.at, ". ");
        word = lexer_next(&lexer);
    }
    const char *space = text + strcspn(text, " ");
    if (word.start > space) {
        return (Token){.start = text, .end = space}; /* only symbols */
    }
    /* With no spaces it may run into the moves after it, as in `zzd3c4`. */
    while (word.kind == TOKEN_WORD && token_length(word) >= 4 &&
           starts_with_squares(word.end - 2, 1)) {
        word.end -= 2;
    }
    return word;
}

Excerpt record_slip(const Record *record) {
    const Token slip = first_word(record_tag(record, TAG_UNPLAYED));
    return excerpt_of(slip.start, token_length(slip));
}

bool record_repair(Record *record, const char *correction, Error *error) {
    const char *unplayed = record_tag(record, TAG_UNPLAYED);
    Builder builder = {.is_repair = true};
    Text moves = {0};
    Source source;
    Stream stream;
    /* The space keeps the text from starting a line, where it could start another game. */
    text_printf(&moves, " %s %s", correction != NULL ? correction : "",
                correction != NULL ? first_word(unplayed).end : unplayed);
    source_from_memory(&source, moves.data, moves.length);
    stream_open(&stream, &source);
    stream_skip(&stream, stream_find_other(&stream, 0, " "));
    text_cut(&record->tags[TAG_UNPLAYED], 0);
    builder_resume(&builder, record);
    pgn_read_moves(&stream, &builder);
    const char *rest = stream_peek(&stream, RECORD_GAME_LIMIT);
    movetext_refuse_game(&builder, rest[0] != '\0' ? rest : NULL);
    const bool repaired = builder_finish(&builder, error) == RECORD_GOOD;
    stream_close(&stream);
    builder_free(&builder);
    text_free(&moves);
    return repaired;
}
