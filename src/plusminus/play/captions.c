#include "captions.h"

#include "base/date.h"
#include "plusminus/play/chapters.h"
#include "plusminus/play/presets.h"
#include "plusminus/play/words.h"
#include "plusminus/solver/grade.h"
#include "share.h"
#include "state.h"

void caption_kind(const Screen *screen, Text *out) {
    const Walk *walk = walk_of(screen);
    const PlusSetup *setup = &walk_game(screen)->setup;
    if (walk->grade != NO_GRADE) {
        text_printf(out, _("A board of grade %d"), walk->grade);
        return;
    }
    plus_name_setup(setup, out);
    if (setup->daily != 0 && walk->attempt.number > 1) {
        text_printf(out, _(", try %d"), walk->attempt.number);
    }
    if (setup->daily != 0 && screen->play->session.marks != 0) {
        text_add(out, _(", with help"));
    }
}

void caption_corner(const Screen *screen, bool has_title, Text *out) {
    const PlusSetup *setup = &walk_game(screen)->setup;
    if (setup->puzzle != 0 && !has_title) {
        text_printf(out, _("puzzle %d"), setup->puzzle);
    } else if (setup->puzzle != 0) {
        text_printf(out, _("grade %d"), journey_puzzle(setup->puzzle)->grade);
    } else if (setup->daily != 0) {
        char date[DATE_TEXT];
        text_add(out, date_format(setup->daily, date));
    } else {
        text_printf(out, _("seed %lu"), (unsigned long)setup->seed);
    }
}

static bool is_past_daily(const Screen *screen) {
    const int32_t day = walk_game(screen)->setup.daily;
    return day != 0 && day < date_today();
}

/* Line mode would only repeat what holds all through a game, so there it comes once. */
void caption_lesson(const Screen *screen, Text *out) {
    const PlusMinus *game = walk_game(screen);
    const bool full_screen = screen->app->full_screen;
    const size_t before = out->length;
    if (walk_of(screen)->teaching) {
        plus_describe_lesson(game, full_screen, out);
    }
    if (out->length > before || (!full_screen && game->round > 1)) {
        return;
    }
    if (game->setup.puzzle != 0) {
        text_sentence(out, "%s", chapter_idea(journey_chapter(game->setup.puzzle)));
    } else if (is_past_daily(screen) && play_day_began(screen->play).date == game->setup.daily) {
        text_sentence(out,
                      _("This is an earlier day's board. This try still counts for that day."));
    } else if (is_past_daily(screen)) {
        text_sentence(out, _("This is an earlier day's board. Only today's keeps a streak going."));
    }
}

Stars caption_stars(const Screen *screen) {
    const TryResult result = attempt_result(&walk_of(screen)->attempt, &screen->play->session);
    return (Stars){try_stars(result), walk_game(screen)->setup.puzzle != 0 ? MOST_STARS : 0};
}

void caption_star_count(const Screen *screen, Text *out) {
    const Stars stars = caption_stars(screen);
    if (stars.count > 0) {
        text_sentence(out, _("Stars: %d of %d."), stars.earned, stars.count);
    }
}

void caption_next_star(const Screen *screen, Text *out) {
    const Attempt *attempt = &walk_of(screen)->attempt;
    const PlusMinus *game = walk_game(screen);
    const int32_t stars = caption_stars(screen).earned;
    if (game->setup.puzzle == 0) {
        return;
    }
    if (attempt->stars > stars) {
        text_sentence(out, _("You keep the stars that you had."));
    } else if (stars == 0) {
        text_sentence(out, _("A star takes %d points."), points_for_a_star(game->target));
    } else if (stars == STAR_FOR_POINTS) {
        text_sentence(out, _("Clear the board for a second star."));
    } else if (stars == STAR_FOR_CLEARING && attempt->was_shown) {
        text_sentence(out, _("For the third star, clear it with no help on another day."));
    } else if (stars == STAR_FOR_CLEARING) {
        text_sentence(out, _("For the third star, clear it with no undo."));
    } else if (!journey_goes_on(game->setup.puzzle)) {
        text_sentence(out, _("That was the last puzzle of the journey."));
    }
}

void caption_daily_line(const Screen *screen, Text *out) {
    if (walk_game(screen)->setup.daily != 0) {
        share_daily_line(&screen->play->session, walk_of(screen)->attempt.number,
                         screen->app->full_screen && canvas_has_blocks(), out);
    }
}
