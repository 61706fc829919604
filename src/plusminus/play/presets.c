#include "plusminus/play/presets.h"

#include "base/i18n.h"
#include "plusminus/play/chapters.h"
#include "plusminus/rules/game.h"

const Preset plus_presets[] = {
    {DAILY_NAME, DAILY_NOTE, DAILY_VARIANT, false},
    {N_("The original game"),
     N_("Signs come at random and cells fill up again. How long can you last?"), "", false},
    {N_("Memory"), N_("Each round hides half of the numbers."), "-t5 -o -c -a", false},
    {N_("The chequered maze"), N_("No diagonals, but you may walk back over used cells."),
     "-t4 -a +d -.r", false},
    {N_("The long walk"), N_("A hundred cells, and one point for each."), "-t10 -a -c -. -p",
     false},
    {N_("The great board"), N_("17 by 17, with numbers up to 49."), "-t17 -m49 -a -. -s1", false},
    {0},
};

static bool is_variant_of(const Preset *preset, const PlusSetup *variant) {
    PlusSetup own = plus_defaults;
    preset_apply(preset, &plusminus_type, &own);
    own = plus_variant(own);
    return plus_same_game(&own, variant);
}

static void list_traits(const PlusSetup *variant, Text *out) {
    const struct {
        bool holds;
        const char *words;
    } traits[] = {
        {variant->alternate, N_("alternating")},
        {!variant->diagonals, N_("no diagonals")},
        {variant->dots && !variant->revisit && !variant->solvable, N_("each cell once")},
        {variant->revisit, N_("walking back")},
        {variant->solvable, N_("can be cleared")},
        {variant->count_steps, N_("a point a step")},
        {variant->hide && !variant->clear, N_("hidden numbers")},
        {variant->hide && variant->clear, N_("from memory")},
        {variant->reverse, N_("reversed")},
        {variant->fair, N_("fair")},
    };
    text_printf(out, "%d×%d", variant->size, variant->size);
    if (variant->max != plus_defaults.max) {
        text_printf(out, _(", up to %d"), variant->max);
    }
    for (size_t i = 0; i < COUNT_OF(traits); i++) {
        if (traits[i].holds) {
            text_printf(out, ", %s", _(traits[i].words));
        }
    }
}

static void name_variant(const PlusSetup *variant, Text *out) {
    for (const Preset *preset = plus_presets; preset->name != NULL; preset++) {
        if (is_variant_of(preset, variant)) {
            text_add(out, _(preset->name));
            return;
        }
    }
    list_traits(variant, out);
}

void plus_name_setup(const void *plus_setup, Text *out) {
    const PlusSetup variant = plus_variant(*(const PlusSetup *)plus_setup);
    if (variant.daily != 0) {
        text_add(out, _(DAILY_NAME));
    } else if (variant.puzzle != 0) {
        text_printf(out, _("Puzzle %d: %s"), variant.puzzle,
                    chapter_title(journey_chapter(variant.puzzle)));
    } else if (variant.sums != 0) {
        text_printf(out, _("First sums, up to %d"), variant.sums);
    } else {
        name_variant(&variant, out);
    }
}
