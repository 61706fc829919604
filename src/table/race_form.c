/* The form in which an organiser chooses a race's settings. */
#include "race_play.h"

#include "base/rng.h"
#include "menu/new_game.h"

#include <assert.h>

enum { USUAL_MINUTES = 5, USUAL_COUNTDOWN_SECONDS = 3, MAX_COURSES = 16 };

typedef struct {
    int32_t course;
    int32_t minutes;
    int32_t countdown;
    bool wants_to_race;
} FormValues;

const Game *race_game(const App *app) {
    const Game *const *game = app->games;
    while (*game != NULL && (*game)->race == NULL) {
        game++;
    }
    return *game;
}

#define AT(field) .offset = offsetof(FormValues, field)

/* `form` has only the texts. `wants_to_race` is NULL to leave that row out. */
static bool run_form(App *app, Form form, RaceSettings *settings, bool *wants_to_race) {
    const GameType *type = settings->type;
    const char *names[MAX_COURSES + 1] = {0};
    for (size_t i = 0; type->race->courses[i] != NULL; i++) {
        assert(i < MAX_COURSES);
        names[i] = app_game_of(app, type)->race->courses[i].name;
    }
    const Option options[] = {
        {0, "board", NULL,
         N_("everyone gets the same new board, which nobody sees before the start"), OPTION_CHOICE,
         AT(course), .choices = names, .label = NC_("in a race", "Board")},
        {0, "minutes", "N", N_("the race ends after this time, or when everyone has finished"),
         OPTION_NUMBER, AT(minutes), .low = 1, .high = MAX_RACE_MINUTES, .label = N_("Minutes")},
        {0, "countdown", "N", N_("the seconds in which to get ready"), OPTION_NUMBER, AT(countdown),
         .low = 0, .high = MAX_COUNTDOWN_SECONDS, .label = N_("Countdown")},
        {0, "races", NULL, N_("a teacher may prefer only to watch"), OPTION_SWITCH,
         AT(wants_to_race), .label = wants_to_race != NULL ? N_("You race too") : NULL},
        {0},
    };
    FormValues values = {settings->course, (int32_t)max64(settings->limit / MINUTE, 1),
                         (int32_t)(settings->countdown / SECOND),
                         wants_to_race != NULL && *wants_to_race};
    const GameType edited = {.options = options, .defaults = &values, .setup_size = sizeof values};
    form.type = &edited;
    form.setup = &values;
    form.has_no_command = true;
    const bool is_accepted = form_run(app, &form);
    *settings = (RaceSettings){type, values.course, (Millis)values.minutes * MINUTE,
                               (Millis)values.countdown * SECOND};
    if (wants_to_race != NULL) {
        *wants_to_race = values.wants_to_race;
    }
    return is_accepted;
}

bool race_change_settings(App *app, RaceSettings *settings) {
    const Form form = {.title = _("The next race"), .verb = _("Race again")};
    return run_form(app, form, settings, NULL);
}

/* If the race cannot be opened, the form returns with the error and keeps its values. */
void race_open_by_form(App *app) {
    const Game *game = race_game(app);
    RaceSettings settings = {game->type, game->race->usual_course, (Millis)USUAL_MINUTES * MINUTE,
                             (Millis)USUAL_COUNTDOWN_SECONDS * SECOND};
    Form form = {.title = _("Start a race"), .verb = C_("a race", "Open it")};
    bool wants_to_race = true;
    Error error;
    while (run_form(app, form, &settings, &wants_to_race) &&
           !race_run(app, (int64_t)(rng_entropy() >> 2) + 1, &settings, wants_to_race, &error)) {
        form.error_text = error.text;
    }
}
