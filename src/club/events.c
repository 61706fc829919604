/* Writing and parsing the line that describes an event to a lobby. */
#include "club/events.h"

#include "base/unicode.h"

static const char *const kind_words[] = {"tournament", "race", NULL};
static const char *const stage_words[] = {"open", "under-way", "over", NULL};
static const char *const part_words[] = {"none", "organiser", "entered", "called", "no-show", NULL};

void event_listing_send(const EventListing *event, Connection *connection) {
    connection_queue(connection, "event %s %" PRId64 " %s %s %s %d %d\t%s\t%s\t%s\n",
                     kind_words[event->kind], event->id, event->type->name,
                     stage_words[event->stage], part_words[event->part], event->players,
                     event->round, event->organiser, event->title, event->options);
}

bool event_listing_parse(Message *line, const GameType *const *types, EventListing *event) {
    event->kind = (ClubEventKind)message_choice(line, kind_words);
    event->id = message_number(line, 1, INT64_MAX);
    event->type = game_type_find(types, message_word(line));
    event->stage = (ClubEventStage)message_choice(line, stage_words);
    event->part = (EventPart)message_choice(line, part_words);
    event->players = message_int32(line, 0, MAX_ENTRANTS);
    event->round = message_int32(line, 0, MAX_ROUNDS);
    utf8_sanitize(event->organiser, sizeof event->organiser, message_text(line));
    utf8_sanitize(event->title, sizeof event->title, message_text(line));
    utf8_sanitize(event->options, sizeof event->options, message_text(line));
    return !line->is_bad && event->type != NULL;
}
