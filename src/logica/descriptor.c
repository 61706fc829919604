/* Lógica Chinesa, as the shell sees it. */
#include "app/descriptor.h"
#include "logica/cli/modes.h"
#include "logica/menu/entries.h"
#include "logica/play/lessons.h"
#include "logica/play/odyssey.h"
#include "logica/play/opening.h"
#include "logica/play/setup.h"
#include "logica/play/words.h"
#include "logica/study/study.h"
#include "logica/study/study_page.h"
#include "table/table.h"

static bool play(App *app, Play *play, Error *error) {
    if (table_is_to_be_resumed(play)) {
        return table_resume(app, play, error);
    }
    match_run(app, play, &(MatchOptions){.open_review = study_open_review});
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
    .ask = opening_ask,
    .open_paste = study_open_paste,
};
