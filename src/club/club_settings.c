/* The table of a club's settings, and the requests that read and write them. */
#include "club/club_settings.h"

#include "base/i18n.h"

#include <string.h>

const ClubSettings club_settings_defaults = {
    .signup = SWITCHED_ON,
    .chat = SWITCHED_ON,
    .keys = SWITCHED_ON,
    .listen = {.is_set = true, .port = 2222},
    .timeout_seconds = 120,
    /* A whole class may share one address. */
    .connections = {.total = 250, .per_address = 60},
    .logins = {.total = 100, .per_address = 40},
    .signups = {.total = 250, .per_address = 60},
};

/* Without a value, as in a bare --serve, the port is -1. */
static bool parse_listen_address(const char *text, void *field) {
    ListenAddress listen = {.is_set = true, .port = -1};
    const char *colon = text != NULL ? strrchr(text, ':') : NULL;
    if (text != NULL &&
        !parse_int32(colon != NULL ? colon + 1 : text, 0, UINT16_MAX, &listen.port)) {
        return false;
    }
    if (colon != NULL) {
        const bool has_brackets = text[0] == '[' && colon[-1] == ']';
        const char *host = text + has_brackets;
        const size_t length = (size_t)(colon - has_brackets - host);
        const char *allowed = has_brackets ? LETTERS DIGITS ".-_%:" : LETTERS DIGITS ".-_";
        if (length == 0 || length >= sizeof listen.host || strspn(host, allowed) != length) {
            return false;
        }
        memcpy(listen.host, host, length);
    }
    *(ListenAddress *)field = listen;
    return true;
}

static void format_listen_address(const void *field, Text *out) {
    const ListenAddress *listen = field;
    if (listen->host[0] != '\0') {
        text_printf(out, strchr(listen->host, ':') != NULL ? "[%s]:" : "%s:", listen->host);
    }
    text_printf(out, "%d", listen->port);
}

const OptionType option_listen_address = {
    sizeof(ListenAddress), parse_listen_address, format_listen_address,
    N_("a port such as 2222, or an address and a port such as 127.0.0.1:2222 or [::1]:2222"), true};

static bool parse_invitation(const char *text, void *field) {
    const bool is_valid = strlen(text) == INVITATION_SIZE - 1;
    if (is_valid) {
        memcpy(field, text, INVITATION_SIZE);
    }
    return is_valid;
}

static const OptionType option_invitation = {INVITATION_SIZE, parse_invitation, option_format_text,
                                             NULL, false};

static const char *const on_off[] = {[SWITCHED_OFF] = "off", [SWITCHED_ON] = "on", NULL};

enum { MAX_SIGNUPS = 100000, MAX_TIMEOUT = 3600 };

#define AT(field) .offset = offsetof(ClubSettings, field)
#define ON_OFF(field) OPTION_CHOICE, AT(field), .choices = on_off
#define UP_TO(most, field) OPTION_NUMBER, AT(field), .low = 1, .high = (most)

const Option club_settings_options[] = {
    {0, "signup", NULL, N_("whether newcomers can join"), ON_OFF(signup)},
    {0, "chat", NULL, N_("whether people can talk at tables"), ON_OFF(chat)},
    {0, "keys", NULL, N_("whether an SSH key logs its member in"), ON_OFF(keys)},
    {0, "listen", NULL, N_("the default address and port of --serve"), OPTION_CUSTOM, AT(listen),
     .type = &option_listen_address},
    {0, "timeout", NULL, N_("seconds until a silent link is dropped"),
     UP_TO(MAX_TIMEOUT, timeout_seconds)},
    {0, "connections", NULL, N_("connections at once"), UP_TO(MAX_CONNECTIONS, connections.total)},
    {0, "connections-per-address", NULL, N_("the same, from one address"),
     UP_TO(MAX_CONNECTIONS, connections.per_address)},
    {0, "logins", NULL, N_("connections that are still logging in"),
     UP_TO(MAX_CONNECTIONS, logins.total)},
    {0, "logins-per-address", NULL, N_("the same, from one address"),
     UP_TO(MAX_CONNECTIONS, logins.per_address)},
    {0, "signups", NULL, N_("new members in 24 hours"), UP_TO(MAX_SIGNUPS, signups.total)},
    {0, "signups-per-address", NULL, N_("the same, from one address"),
     UP_TO(MAX_SIGNUPS, signups.per_address)},
    {0, "invitation", NULL, NULL, OPTION_CUSTOM, AT(invitation), .type = &option_invitation},
    {0},
};

bool club_settings_assign(ClubSettings *settings, const char *name, const char *value) {
    const Option *option = option_find(club_settings_options, name);
    return option != NULL && option_set(option, settings, name, value, NULL);
}

bool club_settings_load(Club *club, ClubSettings *settings, Error *error) {
    Rows rows = {0};
    const bool is_read = club_request(club, &rows, error, "settings");
    if (is_read) {
        *settings = club_settings_defaults;
    }
    for (Message row; is_read && rows_next(&rows, &row);) {
        const char *name = message_word(&row);
        club_settings_assign(settings, name, message_text(&row));
    }
    text_free(&rows.text);
    return is_read;
}

bool club_settings_store(Club *club, const ClubSettings *settings, const char *name, Error *error) {
    Text value = {0};
    option_format_value(option_find(club_settings_options, name), settings, &value);
    const bool is_stored = club_request(club, NULL, error, "set %s %s", name, text_string(&value));
    text_free(&value);
    return is_stored;
}

bool club_replace_invitation(Club *club, ClubSettings *settings, Error *error) {
    ClubSettings replaced = *settings;
    invitation_generate(replaced.invitation);
    if (!club_settings_store(club, &replaced, "invitation", error)) {
        return false;
    }
    *settings = replaced;
    return true;
}

bool club_settings_load_with_invitation(Club *club, ClubSettings *settings, Error *error) {
    return club_settings_load(club, settings, error) &&
           (settings->invitation[0] != '\0' || club_replace_invitation(club, settings, error));
}
