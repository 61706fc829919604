/* Comments on a turned board. */
#include "support/support.h"

#include "logica/records/comments.h"

static const struct {
    const char *written;
    const char *turned;
} comments[] = {
    {"Play f5, not C4!", "Play c4, not F5!"},
    {"a1-h8 (b2)\ng7", "h8-a1 (g7)\nb2"},
    {"f5d6c3 1.f5 12d3xd4", "c4e3f6 1.c4 12e6xe5"},
    {"Lógica 1984: f55, i5, leaf5, e4e, a1x.", "Lógica 1984: f55, i5, leaf5, e4e, a1x."},
};

TEST_LOOP(only_squares_are_renamed, COUNT_OF(comments)) {
    Text out = {0};
    comment_transform(comments[_i].written, FLIP_COLUMNS | FLIP_ROWS, &out);
    ck_assert_str_eq(out.data, comments[_i].turned);
}
