#include "protocol.h"

const char *const presence_names[] = {
    [SEAT_FREE] = "free", [SEAT_AWAY] = "away", [SEAT_PRESENT] = "present", NULL};
const char *const request_names[] = {[REQUEST_NONE] = "none",
                                     [REQUEST_UNDO] = "undo",
                                     [REQUEST_REMATCH] = "rematch",
                                     [REQUEST_DRAW] = "draw",
                                     NULL};
const char *const voice_names[] = {[VOICE_PLAYER] = "player", [VOICE_WATCHER] = "watcher", NULL};
const char *const farewell_names[] = {[FAREWELL_NONE] = "",
                                      [FAREWELL_VERSION] = "version",
                                      [FAREWELL_TAKEN] = "taken",
                                      [FAREWELL_UNINVITED] = "uninvited",
                                      [FAREWELL_FULL] = "full",
                                      [FAREWELL_REPLACED] = "replaced",
                                      [FAREWELL_UNKNOWN] = "unknown",
                                      [FAREWELL_RUBBISH] = "rubbish",
                                      NULL};

Millis beat_interval(const Session *session) {
    enum { WITH_CLOCKS = SECOND, WITHOUT_CLOCKS = 10 * SECOND };
    return setup_is_timed(session->setup) ? WITH_CLOCKS : WITHOUT_CLOCKS;
}

bool seat_line_parse(char *line, SeatLine *seat) {
    const int32_t side = word_index(side_words, next_word(&line));
    const int32_t presence = word_index(presence_names, next_word(&line));
    if (side < 0 || presence < 0) {
        return false;
    }
    *seat = (SeatLine){(Side)side, (Presence)presence, trim(line)};
    return true;
}

bool options_line_parse(char *line, LogicaSetup *setup) {
    *setup = logica_defaults;
    const bool parsed = options_parse_line(logica_type.options, setup, line, NULL);
    setup->players[SIDE_BLACK] = setup->players[SIDE_WHITE] = PLAYER_HUMAN;
    return parsed;
}
