/* Corrects the slip that stopped a game's main line, and plays the moves that were kept after it.
 */
#include "movetext.h"
#include "pgn.h"

static Token find_slip(const char *unplayed) {
    Lexer lexer = {.at = unplayed};
    Token token;
    do {
        token = lexer_next(&lexer);
    } while (token.kind == TOKEN_NUMBER);
    /* With no spaces a slip may run into the moves after it, as in `zzd3c4`. */
    const char *end = token.end;
    Written written;
    while (token.kind == TOKEN_WORD && end - token.start >= 4 &&
           written_scan(end - 2, &written) == 2 && written.square != SQUARE_PASS) {
        end -= 2;
    }
    token.end = end;
    return token;
}

Excerpt record_slip(const Record *record) {
    const Token slip = find_slip(record_tag(record, TAG_UNPLAYED));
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
                correction != NULL ? find_slip(unplayed).end : unplayed);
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
