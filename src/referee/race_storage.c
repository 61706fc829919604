/* Writes races to the database, and reads them back when the referee starts. */
#include "race_storage.h"

#include <stdlib.h>

void races_write(Database *database, const Race *race) {
    const RaceSettings *settings = &race->settings;
    const GameType *type = settings->type;
    database_run(database, "DELETE FROM racers WHERE race = ?", PARAMS(SQL_INT(race->id)));
    if (race->is_to_be_deleted) {
        database_run(database, "DELETE FROM races WHERE id = ?", PARAMS(SQL_INT(race->id)));
        return;
    }
    Text options = {0};
    if (race->setup != NULL) {
        options_format(type->options, race->setup, type->defaults, &options);
    }
    database_run(database, "REPLACE INTO races VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                 PARAMS(SQL_INT(race->id), sql_id(race->organiser), SQL_TEXT(type->name),
                        SQL_TEXT(type->race->courses[settings->course]), SQL_INT(settings->limit),
                        SQL_INT(settings->countdown), SQL_INT(race->heat),
                        SQL_TEXT(race_stage_words[race->stage]), SQL_TEXT(text_string(&options)),
                        SQL_INT(race->elapsed), SQL_INT(clock_wall())));
    text_free(&options);
    for (int32_t i = 0; i < race->count; i++) {
        const RaceSeat *seat = &race->seats[i];
        database_run(database, "INSERT INTO racers VALUES (?, ?, ?, ?, ?)",
                     PARAMS(SQL_INT(race->id), SQL_INT(i), sql_id(seat->member),
                            SQL_TEXT(seat->racer.moves.text), SQL_INT(seat->racer.time)));
    }
}

static bool load_racers(Database *database, Race *race) {
    enum { MEMBER, MOVES, TIME };
    sqlite3_stmt *row = database_query(
        database, "SELECT member, moves, time FROM racers WHERE race = ? ORDER BY position",
        PARAMS(SQL_INT(race->id)));
    while (race->count < MAX_RACERS && database_next(database, row)) {
        RaceSeat *seat = &race->seats[race->count++];
        seat->member = sqlite3_column_int64(row, MEMBER);
        seat->racer.time = min64(max64(sqlite3_column_int64(row, TIME), 0), race->settings.limit);
        string_copy(seat->racer.moves.text, WALK_SIZE, database_text(row, MOVES));
        if (race->setup != NULL && !race_rescore(race, &seat->racer)) {
            return false;
        }
    }
    return database->failure == 0 && (race->stage == RACE_OPEN || race->count >= MIN_RACERS);
}

/* The row comes as one line, so that it is checked as a peer's message is. Returns NULL if it is
 * damaged. An interrupted countdown begins again. */
static Race *parse_race(Referee *referee, Message *line) {
    const int64_t id = message_number(line, 1, INT64_MAX);
    const int64_t organiser = message_number(line, 0, INT64_MAX);
    const RaceSettings settings = race_settings_parse(line, referee->types);
    if (line->is_bad) {
        return NULL;
    }
    const GameType *type = settings.type;
    Race *race = race_create(id, organiser, settings, referee->now);
    race->heat = message_int32(line, 1, INT32_MAX);
    race->stage = (RaceStage)message_choice(line, race_stage_words);
    race->elapsed = message_number(line, -settings.countdown, settings.limit);
    const Millis age = max64(clock_wall() - message_number(line, 0, MAX_MILLIS), 0);
    race->attended_at = race->saved_at = referee->now - age;
    if (race->stage < RACE_RUNNING) {
        race->elapsed = -settings.countdown;
    } else {
        race->setup = duplicate(type->defaults, type->setup_size);
        line->is_bad |= !options_parse_line(type->options, race->setup, line->rest, NULL);
    }
    if (line->is_bad || !load_racers(&referee->database, race)) {
        race_destroy(race);
        return NULL;
    }
    return race;
}

Race *races_load(Referee *referee) {
    Race *first = NULL;
    Text text = {0};
    sqlite3_stmt *row = database_query(
        &referee->database,
        "SELECT printf('%d %d %s %s %d %d %d %s %d %d %s', id, organiser, game, course, time_limit,"
        " countdown, heat, stage, elapsed, updated, options) FROM races"
        " WHERE updated >= ? ORDER BY updated DESC",
        PARAMS(SQL_INT(clock_wall() - RACE_KEPT_FOR)));
    while (database_next(&referee->database, row)) {
        text_truncate(&text, 0);
        text_add(&text, database_text(row, 0));
        Race *race = parse_race(referee, &(Message){.rest = text_string(&text)});
        if (race == NULL) {
            club_log(referee->folder.text, "a race is damaged: %s", database_text(row, 0));
        } else {
            race->next = first;
            first = race;
        }
    }
    text_free(&text);
    return first;
}

void races_delete_old(Database *database) {
    const SqlValue before[] = {SQL_INT(clock_wall() - RACE_KEPT_FOR)};
    database_begin(database);
    database_run(database,
                 "DELETE FROM racers WHERE race IN (SELECT id FROM races WHERE updated < ?)",
                 before);
    database_run(database, "DELETE FROM races WHERE updated < ?", before);
}
