/* A race's settings and a racer's moves as text, and the order of the results. */
#include "club/race.h"

#include <stdlib.h>
#include <string.h>

const char *const race_stage_words[] = {"open", "countdown", "running", "over", NULL};

void race_settings_format(const RaceSettings *settings, Text *out) {
    text_printf(out, "%s %s %" PRId64 " %" PRId64, settings->type->name,
                settings->type->race->courses[settings->course], settings->limit,
                settings->countdown);
}

RaceSettings race_settings_parse(Message *line, const GameType *const *types) {
    RaceSettings settings = {.type = game_type_find(types, message_word(line))};
    if (settings.type == NULL || settings.type->race == NULL) {
        line->is_bad = true;
        return settings;
    }
    settings.course = message_choice(line, settings.type->race->courses);
    settings.limit = message_number(line, 1, MAX_RACE_MINUTES * MINUTE);
    settings.countdown = message_number(line, 0, MAX_COUNTDOWN_SECONDS * SECOND);
    return settings;
}

bool moves_of_session(const Session *session, Moves *moves) {
    Text text = {0};
    for (int32_t i = 0; i < session->cursor; i++) {
        text_printf(&text, " %s", session->moves[i].text);
    }
    const bool fits = text.length < sizeof moves->text;
    string_copy(moves->text, sizeof moves->text, text_string(&text));
    text_free(&text);
    return fits;
}

int32_t moves_count(const Moves *moves) {
    int32_t count = 0;
    for (const char *gap = moves->text; (gap = strchr(gap, ' ')) != NULL; gap++) {
        count++;
    }
    return count;
}

/* One move's name may begin another's, as `s` begins `stop`. */
bool moves_start_with(const Moves *moves, const Moves *first) {
    const size_t length = strlen(first->text);
    return strncmp(moves->text, first->text, length) == 0 &&
           (moves->text[length] == '\0' || moves->text[length] == ' ');
}

bool moves_replay(const Moves *moves, const GameType *type, const void *setup, Session *session) {
    Moves copy = *moves;
    char *rest = copy.text;
    if (!session_start(session, type, setup, "", NULL)) {
        return false;
    }
    for (const char *move; (move = next_word(&rest)) != NULL;) {
        if (!session_replay(session, move, NULL)) {
            session_free(session);
            return false;
        }
    }
    return true;
}

int racer_compare(const Racer *one, const Racer *other) {
    const int by_points = compare64(other->score.points, one->score.points);
    return by_points != 0 ? by_points : compare64(one->time, other->time);
}

void racers_sort(void *racers, int32_t count, size_t size,
                 int (*compare)(const void *one, const void *other)) {
    char *first = racers;
    void *held = allocate(1, size);
    for (int32_t sorted = 1; sorted < count; sorted++) {
        char *at = first + (size_t)sorted * size;
        memcpy(held, at, size);
        for (; at > first && compare(held, at - size) < 0; at -= size) {
            memcpy(at, at - size, size);
        }
        memcpy(at, held, size);
    }
    free(held);
}
