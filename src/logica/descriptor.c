/* Lógica Chinesa's descriptor, which is all that the shell knows about the game. */
#include "app/descriptor.h"
#include "base/i18n.h"
#include "logica/cli/modes.h"
#include "logica/menu/menus.h"
#include "logica/screens/match.h"
#include "logica/screens/setup.h"
#include "logica/view/describe.h"
#include "logica/view/primer.h"
#include "table/table.h"

/* The Odyssey² console's colours, which --odyssey and the theme of that name turn on. */
/* clang-format off */
static const RetroMode odyssey_mode = {
    .name = "odyssey",
    .title = "Odyssey²",
    .help = N_("look and play as the console did"),
    .colours.inks = {
        [INK_PAGE]               = {16,  ANSI_BLACK},
        [INK_TEXT]               = {231, ANSI_WHITE},
        [INK_DIM]                = {249, ANSI_WHITE},
        [INK_RULE]               = {61,  ANSI_BLUE},
        [INK_ACCENT]             = {227, ANSI_YELLOW},
        [INK_WARNING]            = {210, ANSI_YELLOW},
        [INK_CARD]               = {19,  ANSI_BLUE},
        [INK_CARD_TEXT]          = {231, ANSI_WHITE},
        [INK_CARD_DIM]           = {153, ANSI_WHITE},
        [INK_CARD_ACCENT]        = {227, ANSI_YELLOW},
        [INK_CARD_WARNING]       = {210, ANSI_YELLOW},
        [INK_CHOSEN]             = {227, ANSI_YELLOW},
        [INK_MUTED]              = {90,  ANSI_MAGENTA},
        [INK_ALARM]              = {160, ANSI_RED},
        [INK_BLACK]              = {16,  ANSI_BLACK},
        [INK_WHITE]              = {231, ANSI_WHITE},
        [INK_FELT]               = {27,  ANSI_MAGENTA},
        [INK_OTHER_FELT]         = {135, ANSI_BLUE},
        [INK_LABEL]              = {213, ANSI_CYAN},
        [INK_LEGAL]              = {117, ANSI_WHITE},
        [INK_LAST]               = {208, ANSI_RED},
        [INK_FLIPPED]            = {39,  ANSI_MAGENTA},
        [INK_CAPTURE]            = {40,  ANSI_GREEN},
        [INK_CURSOR]             = {253, ANSI_WHITE},
        [INK_CURSOR_UNDER_WHITE] = {227, ANSI_WHITE},
        [INK_HINT]               = {120, ANSI_GREEN},
        [INK_TILE]               = {19,  ANSI_BLUE},
        [INK_TILE_EDGE]          = {17,  ANSI_BLUE},
        [INK_NUMBER]             = {231, ANSI_WHITE},
        [INK_FADED]              = {111, ANSI_CYAN},
        [INK_ADDING]             = {25,  ANSI_BLUE},
        [INK_SUBTRACTING]        = {94,  ANSI_RED},
        [INK_REACH]              = {51,  ANSI_CYAN},
        [INK_ON_REACH]           = {16,  ANSI_BLACK},
        [INK_KEY]                = {90,  ANSI_BLACK},
        [INK_CURRENT]            = {227, ANSI_YELLOW},
        [INK_NOTICED]            = {127, ANSI_MAGENTA},
        [INK_STAR]               = {227, ANSI_YELLOW},
        [INK_PATH]               = {213, ANSI_MAGENTA},
        [INK_RAINBOW]            = {203, ANSI_RED},
        [INK_RAINBOW + 1]        = {227, ANSI_YELLOW},
        [INK_RAINBOW + 2]        = {83,  ANSI_GREEN},
        [INK_RAINBOW + 3]        = {51,  ANSI_CYAN},
        [INK_RAINBOW + 4]        = {69,  ANSI_WHITE},
        [INK_RAINBOW + 5]        = {213, ANSI_MAGENTA},
    },
};
/* clang-format on */

static bool play(App *app, Play *play, Error *error) {
    if (table_is_to_be_resumed(play)) {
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
    .primer = &logica_primer,
    .play = play,
    .entries = logica_entries,
    .settings = logica_setting_options,
    .settings_size = sizeof(LogicaSettings),
    .retro = &odyssey_mode,
    .table = &logica_table_style,
    .rankings = logica_rankings,
    .name_setup = logica_name_setup,
    .ask = setup_ask_questions,
    .open_paste = menu_open_paste,
};
