#include "term/banner.h"

#include "term/big_text.h"
#include "term/widgets.h"

void draw_banner(Rect area) {
    static const char name[] = "TABULEIRO";
    const int32_t scale = big_text_scale(name, (Size){area.width, area.height});
    if (scale > 0) {
        draw_big_text(area, scale,
                      ON_PAGE(canvas_theme() == THEME_RETRO ? INK_RAINBOW : INK_ACCENT), name);
    } else {
        draw_centred(area, rect_middle_row(area), BOLD_ON_PAGE(INK_ACCENT), "T A B U L E I R O");
    }
}
