#include "index.h"

#include "base/i18n.h"
#include "logica/records/records.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TEXT_A_BLOCK = 4 << 20, GAMES_A_REPORT = 512 };

typedef struct {
    int fd;
    uint64_t fingerprint;
    int failure; /* errno of the first write that failed */
    int64_t written;
    Text blocks; /* the bytes of each Block so far */
    Text faults;
    /* The block being filled. */
    Block block;
    Entry entries[COLUMNS][BLOCK_GAMES];
    Text labels;
    Text texts;
} Writer;

static void put(Writer *writer, const void *bytes, size_t count) {
    const Checksum sum = index_checksum(writer->fingerprint, writer->written, bytes, count);
    if (writer->failure == 0 && !(write_all(writer->fd, bytes, count) &&
                                  write_all(writer->fd, (const char *)&sum, sizeof sum))) {
        writer->failure = errno;
    }
    writer->written += (int64_t)(count + sizeof sum);
}

static void end_block(Writer *writer) {
    Block *block = &writer->block;
    block->offset = writer->written;
    block->labels_size = (uint32_t)writer->labels.length;
    block->texts_size = (uint32_t)writer->texts.length;
    for (uint32_t column = 0; column < block->columns; column++) {
        put(writer, writer->entries[column], block->games * sizeof(Entry));
        memset(writer->entries[column], 0, block->games * sizeof(Entry));
    }
    put(writer, writer->labels.data, writer->labels.length);
    put(writer, writer->texts.data, writer->texts.length);
    text_append(&writer->blocks, (const char *)block, sizeof *block);
    text_cut(&writer->labels, 0);
    text_cut(&writer->texts, 0);
    *block = (Block){0};
}

static MoverResult result_for(Side mover, Winner winner) {
    if (winner == WINNER_UNKNOWN) {
        return MOVER_HAD_NO_RESULT;
    }
    if (winner == WINNER_NEITHER) {
        return MOVER_DREW;
    }
    return (winner == WINNER_BLACK) == (mover == SIDE_BLACK) ? MOVER_WON : MOVER_LOST;
}

/* After a lost turn, the position in which an army was placed takes the column. */
static void add_positions(Writer *writer, const Record *record) {
    const Logica *game = &record->game;
    const Winner winner = record_result(record).winner;
    for (int32_t ply = 0; ply <= game->count; ply++) {
        const Position position = logica_position(game, ply);
        const Happening happening = {.move = ply < game->count ? game->plies[ply].move : MOVE_PASS,
                                     .orientation = board_orientation(position.board),
                                     .result = result_for(position.side, winner)};
        writer->entries[column_of(position)][writer->block.games] =
            entry_key(position, happening.orientation, game->rule) | happening_pack(happening);
    }
    if (column_of(game->start) >= writer->block.columns) {
        writer->block.columns = column_of(game->start) + 1;
    }
}

static void add_label(Text *labels, const Record *record) {
    Text date = {0};
    record_describe_date(record, &date);
    const size_t digits = strspn(text_string(&date), "0123456789");
    text_printf(labels, "%.*s\t%s\t%s\t%s\t", digits == strlen("2025") ? (int)digits : 0, date.data,
                record_tag(record, TAG_BLACK), record_tag(record, TAG_WHITE),
                record_tag(record, TAG_EVENT));
    record_describe_score(record, labels);
    text_char(labels, '\0');
    text_free(&date);
}

static void add_game(Writer *writer, const Record *record) {
    add_positions(writer, record);
    add_label(&writer->labels, record);
    record_pack(record, &writer->texts);
    text_char(&writer->texts, '\0');
    writer->block.games++;
    if (writer->block.games == BLOCK_GAMES || writer->texts.length > MOST_TEXT_A_BLOCK) {
        end_block(writer);
    }
}

typedef struct {
    Writer *writer;
    IndexWatcher watcher;
    int64_t size; /* of all the files, and of those before this one */
    int64_t size_done;
} Indexing;

static bool goes_on(const Indexing *indexing) {
    const atomic_bool *stop = indexing->watcher.stop;
    return indexing->writer->failure == 0 && (stop == NULL || !atomic_load(stop));
}

static void report(const Indexing *indexing, const Source *source) {
    if (indexing->watcher.report != NULL && indexing->size > 0) {
        const int64_t percent = (indexing->size_done + source->taken) * 100 / indexing->size;
        indexing->watcher.report((int32_t)min64(percent, 100), indexing->watcher.context);
    }
}

static void add_fault(const Indexing *indexing, const char *path, const Error *cause) {
    Error fault;
    fail(&fault, "%s: %s", path, cause->text);
    text_printf(&indexing->writer->faults, "%s\n", fault.text);
}

/* The games that can be read count. Of a file's faults and of its warnings, one each is told. */
static void add_games(const Indexing *indexing, Source *source, const char *path) {
    RecordReader *reader = records_open(source, (RecordHints){.path = path});
    Record *record = record_create();
    int64_t bad_games = 0;
    Error cause;
    for (RecordResult result;
         goes_on(indexing) && (result = records_next(reader, record, &cause)) != RECORD_END;) {
        if (result == RECORD_GOOD) {
            add_game(indexing->writer, record);
        } else if (bad_games++ == 0) {
            add_fault(indexing, path, &cause);
        }
        if (record->number % GAMES_A_REPORT == 1) {
            report(indexing, source);
        }
    }
    if (records_sum_up_warnings(reader, &cause)) {
        add_fault(indexing, path, &cause);
    }
    record_destroy(record);
    records_close(reader);
}

static void add_file(const Indexing *indexing, const char *path) {
    Source source;
    Error fault;
    if (source_open(&source, path, &fault)) {
        add_games(indexing, &source, path);
        source_close(&source);
    } else {
        text_printf(&indexing->writer->faults, "%s\n", fault.text);
    }
}

static void end_file(Writer *writer) {
    if (writer->block.games > 0) {
        end_block(writer);
    }
    const Footer footer = {.version = INDEX_VERSION,
                           .faults_size = (uint32_t)writer->faults.length,
                           .blocks = (uint32_t)(writer->blocks.length / sizeof(Block))};
    put(writer, writer->faults.data, writer->faults.length);
    put(writer, writer->blocks.data, writer->blocks.length);
    put(writer, &footer, sizeof footer);
}

bool index_write(const GameFiles *files, int fd, IndexWatcher watcher, Error *error) {
    Writer *writer = allocate(1, sizeof *writer);
    Indexing indexing = {.writer = writer, .watcher = watcher, .size = files->size};
    writer->fd = fd;
    writer->fingerprint = files->fingerprint;
    text_add(&writer->faults, files->faults.length > 0 ? files->faults.data : "");
    for (size_t i = 0; i < files->count && goes_on(&indexing); i++) {
        add_file(&indexing, files->files[i].path);
        indexing.size_done += files->files[i].size;
    }
    if (goes_on(&indexing)) {
        end_file(writer);
    }
    const bool written = goes_on(&indexing);
    if (!written) {
        fail(error, _("the base's index could not be written: %s"),
             error_words(writer->failure != 0 ? writer->failure : EINTR));
    }
    text_free(&writer->blocks);
    text_free(&writer->faults);
    text_free(&writer->labels);
    text_free(&writer->texts);
    free(writer);
    return written;
}
