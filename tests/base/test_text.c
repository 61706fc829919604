/* Parsing numbers. */
#include "support/support.h"

TEST(numbers_are_parsed_up_to_the_limit_of_int64) {
    static const char *const bad[] = {"",
                                      "-",
                                      "+1",
                                      " 1",
                                      "1 ",
                                      "1x",
                                      "--1",
                                      "9223372036854775808",
                                      "18446744073709551617",
                                      "92233720368547758070"};
    int64_t value;
    ck_assert(parse_int64("9223372036854775807", 0, INT64_MAX, &value) && value == INT64_MAX);
    ck_assert(parse_int64("-007", -7, 0, &value) && value == -7);
    ck_assert(!parse_int64("-0", 0, 9, &value) && !parse_int64("10", 0, 9, &value));
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        ck_assert_msg(!parse_int64(bad[i], -INT64_MAX, INT64_MAX, &value), "'%s'", bad[i]);
    }
}
