/* Lógica Chinesa's descriptor, which is all that the shell knows about the game. */
#include "app/descriptor.h"
#include "base/i18n.h"
#include "logica/cli/modes.h"
#include "logica/menu/menus.h"
#include "logica/screens/base.h"
#include "logica/screens/match.h"
#include "logica/screens/setup.h"
#include "logica/view/describe.h"
#include "logica/view/tutorial.h"
#include "table/table.h"

/* The Odyssey² console's colours, which --odyssey and the theme of that name turn on. */
/* clang-format off */
static const RetroMode odyssey_mode = {
    .name = "odyssey",
    .title = "Odyssey²",
    .help = N_("look and play as the console did"),
    .colours.by_role = {
        [COLOUR_PAGE]           = {16,  ANSI_BLACK},
        [COLOUR_TEXT]           = {231, ANSI_WHITE},
        [COLOUR_DIM]            = {249, ANSI_WHITE},
        [COLOUR_LINE]           = {61,  ANSI_BLUE},
        [COLOUR_ACCENT]         = {227, ANSI_YELLOW},
        [COLOUR_WARNING]        = {210, ANSI_YELLOW},
        [COLOUR_CARD]           = {19,  ANSI_BLUE},
        [COLOUR_CARD_TEXT]      = {231, ANSI_WHITE},
        [COLOUR_CARD_DIM]       = {153, ANSI_WHITE},
        [COLOUR_CARD_ACCENT]    = {227, ANSI_YELLOW},
        [COLOUR_CARD_WARNING]   = {210, ANSI_YELLOW},
        [COLOUR_SELECTED]       = {227, ANSI_YELLOW},
        [COLOUR_ALARM]          = {160, ANSI_RED},
        [COLOUR_BLACK]          = {16,  ANSI_BLACK},
        [COLOUR_WHITE]          = {231, ANSI_WHITE},
        [COLOUR_BOARD]          = {27,  ANSI_MAGENTA},
        [COLOUR_GRID]           = {135, ANSI_BLUE},
        [COLOUR_LABEL]          = {213, ANSI_CYAN},
        [COLOUR_LEGAL_MOVE]     = {117, ANSI_WHITE},
        [COLOUR_LAST_MOVE]      = {208, ANSI_RED},
        [COLOUR_FLIPPED]        = {39,  ANSI_MAGENTA},
        [COLOUR_CAPTURE]        = {40,  ANSI_GREEN},
        [COLOUR_CURSOR]         = {231, ANSI_WHITE},
        [COLOUR_HINT]           = {120, ANSI_GREEN},
        [COLOUR_TILE]           = {19,  ANSI_BLUE},
        [COLOUR_TILE_EDGE]      = {17,  ANSI_BLUE},
        [COLOUR_NUMBER]         = {231, ANSI_WHITE},
        [COLOUR_FADED]          = {111, ANSI_CYAN},
        [COLOUR_PLUS]           = {25,  ANSI_BLUE},
        [COLOUR_MINUS]          = {94,  ANSI_RED},
        [COLOUR_REACHABLE]      = {51,  ANSI_CYAN},
        [COLOUR_REACHABLE_TEXT] = {16,  ANSI_BLACK},
        [COLOUR_KEY]            = {90,  ANSI_BLACK},
        [COLOUR_CURRENT]        = {227, ANSI_YELLOW},
        [COLOUR_HIGHLIGHT]      = {127, ANSI_MAGENTA},
        [COLOUR_STAR]           = {227, ANSI_YELLOW},
        [COLOUR_PATH]           = {213, ANSI_MAGENTA},
        [COLOUR_RAINBOW]        = {203, ANSI_RED},
        [COLOUR_RAINBOW + 1]    = {227, ANSI_YELLOW},
        [COLOUR_RAINBOW + 2]    = {83,  ANSI_GREEN},
        [COLOUR_RAINBOW + 3]    = {51,  ANSI_CYAN},
        [COLOUR_RAINBOW + 4]    = {69,  ANSI_WHITE},
        [COLOUR_RAINBOW + 5]    = {213, ANSI_MAGENTA},
    },
};
/* clang-format on */

static bool play(App *app, Play *play, Error *error) {
    if (table_needs_resume(play)) {
        return table_resume(app, play, error);
    }
    match_run(app, play);
    return true;
}

const Game logica_game = {
    .program =
        {
            .names = NAMES("logica-chinesa"),
            .summary = LOGICA_SUMMARY,
            .options = logica_options,
            .defaults = &logica_default_flags,
            .flags_size = sizeof(LogicaFlags),
            .modes = logica_modes,
            .resume_uses = "threads base openings",
            .check = logica_check,
            .prepare = logica_prepare,
            .why_unused = logica_why_unused,
        },
    .type = &logica_type,
    .tutorial = &logica_tutorial,
    .play = play,
    .entries = logica_entries,
    .settings = logica_setting_options,
    .settings_size = sizeof(LogicaSettings),
    .retro = &odyssey_mode,
    .table = &logica_table_style,
    .rankings = logica_rankings,
    .name_setup = logica_name_setup,
    .ask = setup_ask_questions,
    .share_with_guests = base_share_with_guests,
    .open_paste = menu_open_paste,
};
