#include "pause.h"

#include "app/common_commands.h"
#include "term/say.h"
#include "view.h"

/* Line mode has no key to go on: whatever comes next is meant for the match. */
static void go_on_with_key(Screen *screen, const Input *input) {
    screen_close(screen);
    screen_type_key(screen->below, input->key);
}

/* clang-format off */
static const Command commands[] = {
    {.action = ACTION_PAUSE, .word = NC_("word", "pause p"), .label = N_("go on"),
     .rank = RANK_NEEDED, .help = N_("go on with the game"), .modes = FULL_SCREEN_ONLY,
     .run = screen_close},
    {.action = ACTION_ACT, .help = N_("go on with the game"), .modes = FULL_SCREEN_ONLY,
     .run = screen_close},
    {.action = ACTION_BACK, .help = N_("go on with the game"), .modes = FULL_SCREEN_ONLY,
     .run = screen_close},
    {QUIT_NAMES, .label = N_("leave"), .help = N_("leave"), .modes = FULL_SCREEN_ONLY,
     .run_with = screen_pass_down},
    {.group = GROUP_TYPING, .keys = "\n", .help = N_("go on with the game"),
     .modes = LINE_MODE_ONLY, .run_with = go_on_with_key},
    {PROMPT_NAMES, .modes = FULL_SCREEN_ONLY},
    {HELP_NAMES, .modes = FULL_SCREEN_ONLY, .run = command_help},
    {0},
};
/* clang-format on */

static void draw(Screen *screen, Rect area) {
    enum { SIGN_MARGINS = 8, SIGN_ROWS = 3 };
    const Layout layout = layout_plan(area);
    Text corner = {0};
    Scene scene = view_scene(match_of(screen->below), &corner);
    scene.hidden = true;
    scene_draw(&scene, &layout);
    scene_draw_players(&scene, &layout, false);
    const Rect sign = rect_centred(layout.squares,
                                   (Size){canvas_measure(_("Paused.")) + SIGN_MARGINS, SIGN_ROWS});
    canvas_fill(sign, CHOSEN_STYLE, " ");
    draw_centred(sign, rect_middle_row(sign), CHOSEN_STYLE, _("Paused."));
    text_free(&corner);
}

static const Primer *primer_of(const Screen *screen) {
    return screen->below->type->primer(screen->below);
}

static void say_paused(Screen *screen) {
    (void)screen;
    say("%s\n", _("Paused until your next word."));
}

const ScreenType pause_screen = {
    .commands = commands,
    .draw = draw,
    .least_width = LAYOUT_LEAST_WIDTH,
    .least_height = LAYOUT_LEAST_HEIGHT,
    .say = say_paused,
    .primer = primer_of,
    .reading = READ_TEXT,
};

void pause_run(Screen *match) {
    screen_run(&(Screen){.type = &pause_screen, .app = match->app});
}
