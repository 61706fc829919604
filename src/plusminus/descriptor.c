/* +-, as the shell sees it. */
#include "app/descriptor.h"
#include "plusminus/cli/modes.h"
#include "plusminus/menu/entries.h"
#include "plusminus/menu/rankings.h"
#include "plusminus/play/lessons.h"
#include "plusminus/play/memory.h"
#include "plusminus/play/presets.h"
#include "plusminus/play/walk.h"
#include "plusminus/rules/game.h"

const Game plusminus_game = {
    .program =
        {
            .names = NAMES("mais-ou-menos", "+-"),
            .summary = PLUS_SUMMARY,
            .options = plus_options,
            .defaults = &plus_default_flags,
            .flags_size = sizeof(PlusFlags),
            .modes = plus_modes,
            .check = plus_check,
            .why_unused = plus_why_unused,
        },
    .type = &plusminus_type,
    .primer = &plus_primer,
    .play = walk_run,
    .entries = plus_entries,
    .rankings = plus_rankings,
    .name_setup = plus_name_setup,
    .ask = plus_ask,
    .carries_on = plus_carries_on,
    .keep_progress = plus_keep_progress,
    .keep_help = plus_keep_help,
    .count_streaks = plus_count_streaks,
};
