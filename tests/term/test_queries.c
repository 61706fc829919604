/* The terminal's replies to the queries about what it can do. */
#include "support/support.h"

#include "term/queries.h"

static Features after_reply(const char *reply) {
    Features features = {0};
    features_take_reply(&features, reply);
    return features;
}

/* These are 20 and 10 more than 2 to the power of 32. */
TEST(a_huge_cell_size_does_not_wrap_round_to_a_likely_one) {
    const Size cell = after_reply("[6;4294967316;4294967306t").cell;
    ck_assert_int_eq(cell.height, INT16_MAX);
    ck_assert_int_eq(cell.width, INT16_MAX);
}

TEST(a_background_has_from_one_to_four_digits_in_each_part) {
    ck_assert_uint_eq(after_reply("]11;rgb:f/80/1212").background, 0xff8012);
    ck_assert(!after_reply("]11;rgb:fffff/0/0").has_background);
    ck_assert(!after_reply("]11;rgb:f//f").has_background);
    ck_assert(!after_reply("]11;rgb:f/f").has_background);
}

TEST(an_error_in_reply_to_kittys_query_means_no) {
    ck_assert(after_reply("_Gi=31;OK").has_kitty_graphics);
    ck_assert(!after_reply("_Gi=31;EINVAL:unsupported").has_kitty_graphics);
}
