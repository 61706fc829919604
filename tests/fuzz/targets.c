#include "targets.h"

#include "app/settings.h"
#include "game/ladder.h"
#include "game/save.h"
#include "game/scores.h"
#include "logica/engine/gtp.h"
#include "logica/history/training.h"
#include "logica/rules/game.h"
#include "logica/rules/notation.h"
#include "plusminus/history/progress_file.h"
#include "plusminus/rules/deal.h"
#include "plusminus/rules/game.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void require(bool promise) {
    if (!promise) {
        abort();
    }
}

static void require_printable(const char *text) {
    while (*text != '\0') {
        require(utf8_printable(utf8_next(&text)));
    }
}

static Text decode(const uint8_t *bytes, size_t count) {
    Source source;
    Text text = {0};
    source_from_memory(&source, bytes, count);
    source_until(&source, SOURCE_END, 1 << 20, &text);
    return text;
}

static bool same_text(Text *a, Text *b) {
    const bool same = strcmp(text_string(a), text_string(b)) == 0;
    text_free(a);
    text_free(b);
    return same;
}

bool reads_back(const Record *record, ExportFormat format) {
    static Record again;
    Text first = {0};
    Text second = {0};
    Source source;
    if (!record_export(record, format, &first, NULL)) {
        return format >= EXPORT_SGF;
    }
    source_from_memory(&source, first.data, first.length);
    const bool bare = format == EXPORT_TRANSCRIPT;
    RecordReader *reader =
        records_open(&source, (RecordHints){.strict = bare && record->game.strict});
    const bool read = records_next(reader, &again, NULL) == RECORD_GOOD &&
                      record_export(&again, format, &second, NULL);
    records_close(reader);
    return same_text(&first, &second) && read && again.game.count == record->game.count &&
           again.game.now.board.own == record->game.now.board.own;
}

static void fuzz_records(const uint8_t *bytes, size_t count) {
    static Record record;
    Source source;
    Error error;
    source_from_memory(&source, bytes, count);
    RecordReader *reader = records_open(
        &source, (RecordHints){.directional = count % 4 == 1, .strict = count % 3 == 1});
    for (RecordResult result; (result = records_next(reader, &record, &error)) != RECORD_END;) {
        require(record.number <= (int64_t)count + 2);
        require_printable(result == RECORD_BAD ? error.text : record_tag(&record, TAG_BLACK));
        for (NodeId node = ROOT; node < record.tree.count; node++) {
            require(strchr(tree_comment(&record.tree, node), '\033') == NULL);
        }
        for (ExportFormat format = EXPORT_TRANSCRIPT;
             format < EXPORT_COUNT && result == RECORD_GOOD; format++) {
            require(reads_back(&record, format));
        }
    }
    records_close(reader);
}

static void fuzz_positions(const uint8_t *bytes, size_t count) {
    static Engine *engine;
    Text text = decode(bytes, count);
    const char *at = text.data;
    Position position;
    Answer answer;
    engine = engine != NULL ? engine : engine_create(1, ENGINE_MEMORY_SMALL);
    if (position_scan(&at, &position, NULL)) {
        engine_search(
            engine,
            &(Query){
                .board = position.board, .rule = count % 2, .depth = 3, .solve = 6, .nodes = 2000},
            &answer);
        require(abs(answer.score) <= SCORE_MAX &&
                (answer.count == 0 || board_flips(position.board, answer.moves[0].move) != 0));
    }
    text_free(&text);
}

static void fuzz_board(const uint8_t *bytes, size_t count) {
    static PlusMinus game;
    PlusSetup setup = plus_defaults;
    Text text = decode(bytes, count);
    Text written[2] = {{0}};
    setup.max = count % 2 ? 9 : PLUS_MAX_VALUE;
    setup.revisit = count % 3 == 0;
    if (plus_read_board(&game, &setup, text.data, NULL)) {
        plus_write_board(&game, &written[0]);
        require(plus_read_board(&game, &setup, written[0].data, NULL));
        plus_write_board(&game, &written[1]);
        require(same_text(&written[0], &written[1]));
        for (size_t i = 0; i < count && i < 16; i++) {
            plus_step(&game, bytes[i] % STEP_COUNT, NULL);
        }
    }
    text_free(&text);
}

static void fuzz_save(const uint8_t *bytes, size_t count) {
    static const GameType *const types[] = {&logica_type, &plus_type, NULL};
    Text text = decode(bytes, count);
    Text written[2] = {{0}};
    Session session;
    if (save_parse(text.data, types, &session, NULL)) {
        save_format(&session, &written[0]);
        session_free(&session);
        text_cut(&text, 0);
        text_add(&text, written[0].data);
        require(save_parse(text.data, types, &session, NULL));
        save_format(&session, &written[1]);
        require(same_text(&written[0], &written[1]));
        session_undo(&session);
        session_free(&session);
    }
    text_free(&text);
}

static void fuzz_scores(const uint8_t *bytes, size_t count) {
    Source source;
    Scores scores;
    source_from_memory(&source, bytes, count);
    scores_parse(&source, NULL, &scores, NULL);
    for (size_t i = 0; i < scores.count; i++) {
        require_printable(scores.rows[i].best.player);
        percent_of(scores.rows[i].best.result.points, scores.rows[i].best.result.against);
    }
    scores_free(&scores);
}

static void fuzz_ladder(const uint8_t *bytes, size_t count) {
    Source source;
    Ladder ladder;
    source_from_memory(&source, bytes, count);
    ladder_parse(&source, &ladder, NULL);
    for (size_t i = 0; i < ladder.count; i++) {
        const Glicko *glicko = &ladder.rungs[i].glicko;
        require(isfinite(glicko->rating) && glicko->deviation > 0);
        require(i == 0 || glicko->rating <= ladder.rungs[i - 1].glicko.rating);
    }
    ladder_free(&ladder);
}

static void fuzz_progress(const uint8_t *bytes, size_t count) {
    Text text = decode(bytes, count);
    for (char *rest = text.data, *line; (line = next_field(&rest, '\n')) != NULL;) {
        ProgressLine parsed;
        if (progress_line_parse(line, &parsed)) {
            const PlusSetup setup = board_setup(parsed.board);
            require_printable(parsed.game);
            require(plus_setup_check(&setup, NULL) && parsed.points <= parsed.target);
        }
    }
    text_free(&text);
}

static void fuzz_training(const uint8_t *bytes, size_t count) {
    Text text = decode(bytes, count);
    Training training = {0};
    for (char *rest = text.data, *line; (line = next_field(&rest, '\n')) != NULL;) {
        TrainingLine parsed;
        if (training_line_parse(line, &parsed)) {
            require_printable(parsed.name);
            training_apply(&training, &parsed);
        }
    }
    for (size_t i = 0; i < training.card_count; i++) {
        const Exercise *exercise = &training.cards[i].exercise;
        require(board_flips(exercise->position.board, exercise->answers[0]) != 0);
    }
    training_free(&training);
    text_free(&text);
}

static void fuzz_settings(const uint8_t *bytes, size_t count) {
    Text text = decode(bytes, count);
    Settings settings;
    Error error;
    settings_init(&settings);
    const bool parsed = settings_parse(text.data, &settings, &error);
    require_printable(parsed ? "" : error.text);
    for (Action action = ACTION_UP; parsed && action < ACTION_ACT; action++) {
        require(keymap_check(&settings.keymap, action, NULL));
    }
    text_free(&text);
}

static void fuzz_gtp(const uint8_t *bytes, size_t count) {
    static Gtp gtp;
    Text text = decode(bytes, count);
    Text reply = {0};
    gtp_start(&gtp, count % 2, (Skill){.level = 2}, 1);
    for (char *rest = text.data, *line; (line = next_field(&rest, '\n')) != NULL;) {
        text_cut(&reply, 0);
        gtp_command(&gtp, line, &reply);
        require(reply.length == 0 || strstr(reply.data, "\n\n") == reply.data + reply.length - 2);
    }
    text_free(&reply);
    text_free(&text);
}

static void fuzz_keys(const uint8_t *bytes, size_t count) {
    Decoder decoder = {0};
    Millis now = 0;
    for (size_t i = 0; i < count; i++) {
        now += bytes[i] == '|' ? bytes[(i + 1) % count] * 3 : 1;
        require(decoder_expire(&decoder, now).code <= CODE_BACKSPACE);
        require(bytes[i] == '|' || decoder_feed(&decoder, bytes[i], now).code <= CODE_STATUS);
    }
    /* Whatever came before, the keyboard works again after a pause. */
    decoder_expire(&decoder, now + SEQUENCE_WAIT);
    require(decoder_feed(&decoder, 'x', now + SEQUENCE_WAIT).code == 'x');
    text_free(&decoder.paste);
}

const FuzzTarget fuzz_targets[] = {
    {"records", fuzz_records},   {"positions", fuzz_positions}, {"board", fuzz_board},
    {"save", fuzz_save},         {"scores", fuzz_scores},       {"settings", fuzz_settings},
    {"gtp", fuzz_gtp},           {"keys", fuzz_keys},           {"progress", fuzz_progress},
    {"training", fuzz_training}, {"ladder", fuzz_ladder},       {0}};
