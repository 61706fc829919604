#include "trial.h"

static Trial try_run(Builder *builder, const MoveRun *run) {
    Trial trial = {0};
    builder->may_mirror = false;
    for (const char *text = run->start; text < run->end && !builder->failed;) {
        const Token token = next_token(&text);
        if (token.kind == TOKEN_BAD_SQUARE) {
            return trial;
        }
        if (token.kind == TOKEN_MOVE) {
            builder_move(builder, token.written);
        }
        if (token_is_square(token) && !builder->failed) {
            trial.squares++;
        }
    }
    trial.whole = !builder->failed;
    trial.ends_game = trial.whole && builder_game_over(builder);
    return trial;
}

Trial try_as_new_game(RecordReader *reader, const MoveRun *run) {
    Builder builder;
    builder_begin(&builder, reader->scratch, reader->hints);
    return try_run(&builder, run);
}

Trial try_as_sequel(RecordReader *reader, const MoveRun *run) {
    const Logica *game = &reader->builder.record->game;
    Builder builder = reader->builder;
    builder.record = reader->scratch;
    record_clear(builder.record);
    logica_begin(&builder.record->game, game->now, game->rule, game->strict);
    return try_run(&builder, run);
}

bool fits_mirrored_start(RecordReader *reader, const MoveRun *run) {
    Builder builder;
    builder_begin(&builder, reader->scratch, reader->hints);
    builder_set_start(&builder, MIRRORED_START);
    return try_run(&builder, run).squares >= CONVINCING_PLIES;
}
