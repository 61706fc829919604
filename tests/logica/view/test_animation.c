/* The timing of a move's animation. */
#include "support/support.h"

#include "logica/view/scene.h"

TEST(each_move_is_shown_in_turn_within_a_quarter_of_a_second) {
    Animation animation = {0};
    animation_add(&animation, 4, true, 1000);
    animation_add(&animation, 5, false, 1003);
    int32_t frames = 0;
    Millis now = 1003;
    for (Millis next; (next = animation_update(&animation, 6, now)) != NEVER;
         now = next, frames++) {
        ck_assert_int_gt(next, now);
        ck_assert_int_eq(animation.ply, now < 1000 + ANIMATION_MOVE_TIME ? 4 : 5);
    }
    ck_assert_int_eq(frames, 2 * STAGE_DONE + 1);
    ck_assert(ANIMATION_MOVE_TIME <= 250 && now - 1000 <= 2 * 250 && !animation.running);
}

TEST(a_persons_move_does_not_wait_for_the_one_before) {
    Animation animation = {0};
    animation_add(&animation, 0, true, 0);
    animation_add(&animation, 2, true, 10);
    animation_update(&animation, 3, 10);
    ck_assert(animation.ply == 2 && animation.stage == STAGE_PLACING);
}
