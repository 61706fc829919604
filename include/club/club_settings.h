/* What a club's administrator can set. The referee stores the values, and one table of options
 * parses, prints and describes them. */
#ifndef CLUB_CLUB_SETTINGS_H
#define CLUB_CLUB_SETTINGS_H

#include "base/options.h"
#include "club/club.h"

/* The listener needs a descriptor for each connection, and may have only 1,024. */
enum { MAX_CONNECTIONS = 900, HOST_SIZE = 256 };

/* Where the SSH server listens. */
typedef struct {
    bool is_set;
    char host[HOST_SIZE]; /* a name or an address, or "" for all of this computer's */
    int32_t port;         /* 0 for any that is free */
} ListenAddress;

/* Written as [ADDRESS:]PORT, with an IPv6 address in brackets. */
extern const OptionType option_listen_address;

typedef struct {
    int32_t total;
    int32_t per_address;
} Cap;

typedef enum { SWITCHED_OFF, SWITCHED_ON } OnOff;

typedef struct {
    int32_t signup; /* an OnOff, like the next two */
    int32_t chat;
    int32_t keys;
    ListenAddress listen;
    int32_t timeout_seconds;
    Cap connections;
    Cap logins;
    Cap signups;                      /* in 24 hours */
    char invitation[INVITATION_SIZE]; /* "" until one is first needed */
} ClubSettings;

extern const ClubSettings club_settings_defaults;

/* The invitation's row has no `help`, since it is generated and never typed in. */
extern const Option club_settings_options[];

/* Parses a value into `settings`. Returns false for an unknown name or a bad value. */
bool club_settings_assign(ClubSettings *settings, const char *name, const char *value);

/* Fetches the settings from the referee. */
bool club_settings_load(Club *club, ClubSettings *settings, Error *error);

/* Has the referee store one option's value in `settings`. */
bool club_settings_store(Club *club, const ClubSettings *settings, const char *name, Error *error);

/* Generates an invitation and stores it, after which the old one admits nobody. */
bool club_replace_invitation(Club *club, ClubSettings *settings, Error *error);

/* Like club_settings_load(), and also generates the invitation if there is none yet. */
bool club_settings_load_with_invitation(Club *club, ClubSettings *settings, Error *error);

#endif
