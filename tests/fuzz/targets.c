/* The fuzz targets: each feeds bytes to one reader, and aborts if an invariant is broken. */
#include "targets.h"

#include "app/settings.h"
#include "base/unicode.h"
#include "club/table_client.h"
#include "game/save.h"
#include "game/scores.h"
#include "logica/engine/gtp.h"
#include "logica/engine/nboard.h"
#include "logica/game/game_type.h"
#include "logica/history/repertoire.h"
#include "logica/history/training.h"
#include "logica/rules/notation.h"
#include "plusminus/history/history.h"
#include "plusminus/rules/deal.h"
#include "plusminus/rules/game.h"
#include "referee/server.h"
#include "referee/table.h"
#include "tournament/results_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static const GameType *const types[] = {&logica_type, &plusminus_type, NULL};

static void require(bool promise) {
    if (!promise) {
        abort();
    }
}

static void require_printable(const char *text) {
    while (*text != '\0') {
        require(unicode_is_printable(utf8_next(&text)));
    }
}

static Text decode(const uint8_t *bytes, size_t count) {
    Source source;
    Text text = {0};
    source_from_memory(&source, bytes, count);
    source_read_until(&source, SOURCE_END, 1 << 20, &text);
    return text;
}

static bool same_text(Text *a, Text *b) {
    const bool same = strcmp(text_string(a), text_string(b)) == 0;
    text_free(a);
    text_free(b);
    return same;
}

/* It is cleaned as any text is, so SGF need not write it twice with the same spaces. */
static bool has_copied_variation(const Record *record) {
    bool found = false;
    for (NodeId node = ROOT; node < record->tree.count; node++) {
        found |= property_find(&record->tree.nodes[node].properties, PROPERTY_SGF) != NULL;
    }
    return found;
}

bool reads_back(const Record *record, ExportFormat format) {
    static Record again;
    Text first = {0};
    Text second = {0};
    Source source;
    if (!record_export(record, format, &first, NULL, NULL)) {
        return format >= EXPORT_SGF;
    }
    source_from_memory(&source, first.data, first.length);
    const bool bare = format == EXPORT_TRANSCRIPT;
    RecordReader *reader =
        records_open(&source, (RecordHints){.strict = bare && record->game.strict});
    const bool read = records_next(reader, &again, NULL) == RECORD_GOOD &&
                      record_export(&again, format, &second, NULL, NULL);
    records_close(reader);
    const bool may_differ = format == EXPORT_SGF && has_copied_variation(record);
    if (!may_differ && strcmp(first.data, text_string(&second)) != 0) {
        fprintf(stderr, "Written:\n%s\nRead back:\n%s\n", first.data, second.data);
    }
    return (same_text(&first, &second) || may_differ) && read &&
           again.game.count == record->game.count &&
           again.game.now.board.own == record->game.now.board.own;
}

static void fuzz_records(const uint8_t *bytes, size_t count) {
    static Record record;
    Source source;
    Error error;
    source_from_memory(&source, bytes, count);
    source.is_utf8 = false;
    RecordReader *reader = records_open(
        &source, (RecordHints){.directional = count % 4 == 1, .strict = count % 3 == 1});
    for (RecordStatus result; (result = records_next(reader, &record, &error)) != RECORD_END;) {
        require(record.number <= (int64_t)count + 3);
        require_printable(result != RECORD_GOOD ? error.text : record_tag(&record, TAG_BLACK));
        while (records_next_warning(reader, &error)) {
            require_printable(error.text);
        }
        for (NodeId node = ROOT; node < record.tree.count; node++) {
            require(strchr(tree_comment(&record.tree, node), '\033') == NULL);
        }
        for (ExportFormat format = EXPORT_TRANSCRIPT; format < EXPORT_COUNT && result != RECORD_BAD;
             format++) {
            require(reads_back(&record, format));
        }
        if (result == RECORD_PARTIAL) {
            record_repair(&record, "", NULL);
            require(reads_back(&record, EXPORT_PGN));
        }
    }
    records_close(reader);
}

/* With the opening of a format before them, any bytes reach its parser. */
static void fuzz_after(const char *opening, size_t length, const uint8_t *bytes, size_t count) {
    Text text = {0};
    text_append(&text, opening, length);
    text_append(&text, (const char *)bytes, count);
    fuzz_records((const uint8_t *)text.data, text.length);
    text_free(&text);
}

#define FUZZ_AFTER(name, opening)                                                                  \
    static void name(const uint8_t *bytes, size_t count) {                                         \
        fuzz_after(opening, sizeof(opening) - 1, bytes, count);                                    \
    }

FUZZ_AFTER(fuzz_pgn, "[Event \"a\"]\n")
FUZZ_AFTER(fuzz_sgf, "(;GM[2]")
FUZZ_AFTER(fuzz_json, "[{\"id\":")
FUZZ_AFTER(fuzz_table, "Date,Black,White,Moves,")
FUZZ_AFTER(fuzz_wthor, "\x14\x1a\1\1\2\0\0\0\0\0\xea\7\x8\0\0\0")

static void fuzz_positions(const uint8_t *bytes, size_t count) {
    static Engine *engine;
    Text text = decode(bytes, count);
    const char *at = text.data;
    Position position;
    SearchResult answer;
    engine = engine != NULL ? engine : engine_create(1, ENGINE_MEMORY_SMALL);
    if (position_scan(&at, &position, NULL)) {
        engine_search(engine,
                      &(SearchQuery){.board = position.board,
                                     .rule = count % 2,
                                     .depth = 3,
                                     .solve_empties = 6,
                                     .nodes = 2000},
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
    Text text = decode(bytes, count);
    Text written[2] = {{0}};
    Session session;
    if (save_parse(text.data, types, &session, NULL)) {
        save_format(&session, &written[0]);
        session_free(&session);
        text_truncate(&text, 0);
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
    Text text = decode(bytes, count);
    Scores scores = {0};
    for (char *rest = text.data, *line; (line = next_field(&rest, '\n')) != NULL;) {
        Score score;
        const char *name;
        if (score_parse(line, &score, &name)) {
            scores_tally(&score, name, &scores);
        }
    }
    text_free(&text);
    for (size_t i = 0; i < scores.count; i++) {
        require_printable(scores.rows[i].best.player);
        percent_of(scores.rows[i].best.result.points, scores.rows[i].best.result.against);
    }
    scores_free(&scores);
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

static void fuzz_repertoire(const uint8_t *bytes, size_t count) {
    Text text = decode(bytes, count);
    Repertoire repertoire = {0};
    for (char *rest = text.data, *line; (line = next_field(&rest, '\n')) != NULL;) {
        repertoire_apply_line(line, &repertoire);
    }
    for (size_t i = 0; i < repertoire.entry_count; i++) {
        require_printable(repertoire.entries[i].key.name);
    }
    require(repertoire_build(&repertoire, &(Store){0}, NULL));
    repertoire_free(&repertoire);
    text_free(&text);
}

static void fuzz_settings(const uint8_t *bytes, size_t count) {
    Text text = decode(bytes, count);
    Settings settings;
    Error error;
    settings_init(&settings);
    const bool parsed = settings_parse(text.data, &settings, &error);
    require_printable(parsed ? "" : error.text);
    for (Action action = ACTION_UP; parsed && action < ACTION_CONFIRM; action++) {
        require(keymap_check(&settings.keymap, action, NULL));
    }
    text_free(&text);
}

/* Whatever is read is written so that it reads back as it was, and can be paired. */
static void fuzz_results(const uint8_t *bytes, size_t count) {
    Text text = decode(bytes, count);
    Tournament first;
    Error error;
    if (results_parse("file", text_string(&text), &first, NULL, &error)) {
        Tournament second;
        Error warning = {""};
        text_truncate(&text, 0);
        results_file_write(&first, &text);
        require(results_parse("file", text.data, &second, &warning, NULL));
        require(warning.text[0] == '\0' && second.entrant_count == first.entrant_count);
        Standing *before = tournament_standings(&first);
        Standing *after = tournament_standings(&second);
        require(memcmp(before, after, (size_t)first.entrant_count * sizeof *before) == 0);
        require_printable(first.entrants[0].name);
        if (tournament_pending_count(&first) == 0) {
            tournament_pair_round(&first);
        }
        free(before);
        free(after);
        tournament_free(&first);
        tournament_free(&second);
    } else {
        require_printable(error.text);
    }
    text_free(&text);
}

static void fuzz_gtp(const uint8_t *bytes, size_t count) {
    static Gtp gtp;
    Text text = decode(bytes, count);
    Text reply = {0};
    gtp_start(&gtp, count % 2, (Skill){.level = 2}, 1);
    for (char *rest = text.data, *line; (line = next_field(&rest, '\n')) != NULL;) {
        text_truncate(&reply, 0);
        gtp_command(&gtp, line, &reply);
        require(reply.length == 0 || strstr(reply.data, "\n\n") == reply.data + reply.length - 2);
    }
    text_free(&reply);
    text_free(&text);
}

static void check_nboard_lines(const char *lines, void *context) {
    const Nboard *nboard = context;
    const size_t answer = prefix_length(lines, "=== ") + prefix_length(lines, "search ");
    require(lines[strlen(lines) - 1] == '\n');
    if (answer > 0) {
        const Squares legal = board_legal(nboard->game.positions[nboard->game.count].board);
        const int32_t square = square_parse(lines + answer);
        require(nboard->refusal.text[0] == '\0');
        require(square == NO_SQUARE ? legal == 0 : squares_contain(legal, square));
    }
}

static bool interrupt_at_once(void *context) {
    (void)context;
    return true;
}

static void fuzz_nboard(const uint8_t *bytes, size_t count) {
    static Nboard nboard;
    Text text = decode(bytes, count);
    nboard_start(&nboard, (NboardLink){check_nboard_lines, interrupt_at_once, &nboard}, 1);
    nboard.player.max_memory = ENGINE_MEMORY_SMALL;
    for (char *rest = text.data, *line; (line = next_field(&rest, '\n')) != NULL;) {
        nboard_command(&nboard, line, NULL);
        require_printable(nboard.refusal.text);
    }
    player_free(&nboard.player);
    text_free(&text);
}

static void fuzz_keys(const uint8_t *bytes, size_t count) {
    Decoder decoder = {0};
    Millis now = 0;
    for (size_t i = 0; i < count; i++) {
        now += bytes[i] == '|' ? bytes[(i + 1) % count] * 3 : 1;
        require(decoder_expire(&decoder, now).code <= CODE_BACKSPACE);
        require(bytes[i] == '|' || decoder_feed(&decoder, bytes[i], now).code <= CODE_REPLY);
    }
    /* Whatever came before, the keyboard works again after a pause. */
    decoder_expire(&decoder, now + SEQUENCE_TIMEOUT);
    require(decoder_feed(&decoder, 'x', now + SEQUENCE_TIMEOUT).code == 'x');
    text_free(&decoder.paste);
}

enum { FUZZ_PEERS = 6 };

/* The first two are members, the next two the account's own login, and the last two another's. */
static void connect_peer(Referee *referee, Connection *connection, int peer) {
    int pair[2];
    require(socketpair(AF_UNIX, SOCK_STREAM, 0, pair) == 0);
    server_add_peer(referee, pair[0], peer < 4 ? geteuid() : geteuid() + 1);
    connection_open(connection, pair[1]);
    if (peer != 5) {
        connection_queue(connection, "hello 3 own %d\n", peer < 2 ? peer + 1 : 0);
    }
}

/* Every state must be a game that a client can read, and no other account may learn a name. */
static void check_answers(Connection *connection, int peer) {
    connection_receive(connection);
    for (Message line; connection_next_line(connection, &line);) {
        const char *verb = message_word(&line);
        Session session;
        if (strcmp(verb, "state") != 0 && strcmp(verb, "done") != 0) {
            require(peer < 4 || strcmp(verb, "row") != 0);
            continue;
        }
        message_text(&line);
        require(peer < 4 || strstr(line.rest, " Ana\tplayer") == NULL);
        for (char *tab = line.rest; (tab = strchr(tab, '\t')) != NULL;) {
            *tab = '\n';
        }
        require(save_parse(line.rest, types, &session, NULL));
        session_free(&session);
    }
    if (connection->broken) {
        connection_close(connection);
    }
}

/* Each line starts with its peer's number. Then ! hangs up, + lets so many seconds pass, and
 * anything else is sent, with @ for the latest game's id. The database is in memory. */
static void fuzz_referee(const uint8_t *bytes, size_t count) {
    static Connection links[FUZZ_PEERS];
    Referee *referee = server_create("/nowhere", ":memory:", types, NULL);
    require(referee != NULL);
    database_run(&referee->database,
                 "INSERT INTO members (name, code, folder, last_seen) VALUES "
                 "('Ana', 'AAAAAAAAAA', 'a', 0), ('Rui', 'BBBBBBBBBB', 'b', 0)",
                 NULL);
    for (int peer = 0; peer < FUZZ_PEERS; peer++) {
        connection_open(&links[peer], -1);
    }
    long long id = 1;
    for (size_t at = 0; at + 1 < count; at++) {
        const int peer = bytes[at++] % '0' % FUZZ_PEERS;
        const uint8_t first = bytes[at];
        Connection *connection = &links[peer];
        if (connection->fd < 0) {
            connect_peer(referee, connection, peer);
        }
        for (; at < count && bytes[at] != '\n'; at++) {
            if (first == '+') {
                referee->now += SECOND * (bytes[at] - '+' + 256) % (256 * SECOND);
            } else if (bytes[at] == '@') {
                connection_queue(connection, "%lld", id);
            } else if (first != '!') {
                text_char(&connection->unsent, (char)bytes[at]);
            }
        }
        connection_queue(connection, "%s", first != '+' && first != '!' ? "\n" : "");
        connection_flush(connection);
        if (first == '!') {
            connection_close(connection);
        }
        server_poll(referee, NULL, 0, 0);
        for (size_t i = 0; i < referee->table_count; i++) {
            require(!referee->tables[i]->is_stalled);
            id = referee->tables[i]->session.table.id;
        }
        for (int each = 0; each < FUZZ_PEERS; each++) {
            if (links[each].fd >= 0) {
                check_answers(&links[each], each);
            }
        }
    }
    for (int peer = 0; peer < FUZZ_PEERS; peer++) {
        connection_close(&links[peer]);
    }
    server_destroy(referee);
}

/* What another account's referee says to a guest. */
static void fuzz_client(const uint8_t *bytes, size_t count) {
    Club *club = club_create("");
    TableClient *table = table_client_create(club, types);
    Session session = {0};
    int pair[2];
    require(socketpair(AF_UNIX, SOCK_STREAM, 0, pair) == 0);
    connection_open(&table->connection, pair[0]);
    string_copy(table->host, sizeof table->host, "host");
    write_all(pair[1], (const char *)bytes, (size_t)min64((int64_t)count, CONNECTION_MAX_LINE));
    table_update(table, &session);
    require_printable(table->last_error.text);
    for (int64_t i = chat_oldest(&table->chat); i < table->chat.count; i++) {
        require_printable(chat_message(&table->chat, i)->name);
        require_printable(chat_message(&table->chat, i)->text);
    }
    if (session.type != NULL) {
        const TableGame *game = &session.table;
        require(setup_machines(session.setup) == 0 && strcmp(game->host, "host") == 0);
        require(strcmp(game->players[game->host_side].name, "host") == 0);
        require_printable(game->players[side_other(game->host_side)].name);
    }
    close(pair[1]);
    session_free(&session);
    table_client_destroy(table);
    club_destroy(club);
}

const FuzzTarget fuzz_targets[] = {{"records", fuzz_records},
                                   {"pgn", fuzz_pgn},
                                   {"sgf", fuzz_sgf},
                                   {"json", fuzz_json},
                                   {"table", fuzz_table},
                                   {"wthor", fuzz_wthor},
                                   {"positions", fuzz_positions},
                                   {"board", fuzz_board},
                                   {"save", fuzz_save},
                                   {"scores", fuzz_scores},
                                   {"settings", fuzz_settings},
                                   {"results", fuzz_results},
                                   {"gtp", fuzz_gtp},
                                   {"nboard", fuzz_nboard},
                                   {"keys", fuzz_keys},
                                   {"progress", fuzz_progress},
                                   {"training", fuzz_training},
                                   {"repertoire", fuzz_repertoire},
                                   {"referee", fuzz_referee},
                                   {"client", fuzz_client},
                                   {0}};
