/* +-, as the shell sees it. */
#include "app/descriptor.h"
#include "plusminus/cli/modes.h"
#include "plusminus/menu/entries.h"
#include "plusminus/play/walk.h"
#include "plusminus/play/words.h"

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
    .type = &plus_type,
    .explain = plus_describe_rules,
    .play = walk_run,
    .entries = plus_entries,
};
