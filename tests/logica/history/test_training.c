/* The training file, and the schedule on which missed exercises come back. */
#include "support/support.h"

#include "logica/history/training.h"
#include "logica/rules/notation.h"

#define STATE ".local/state/tabuleiro"
#define DIRECTIONAL_CARDS ((CardFilter){{[RULE_DIRECTIONAL] = true}, SQUARE_COUNT})

static TrainingLine try_at(int32_t date, Squares own, TrainingOutcome how) {
    return (TrainingLine){.date = date, .exercise = {.position = {{own, 0}}}, .outcome = how};
}

static void apply(Training *training, TrainingLine line) {
    training_apply(training, &line);
}

static bool is_due(const Training *training, int32_t date) {
    return training_next_due(training, EVERY_CARD, date) != NULL;
}

TEST(a_miss_comes_back_after_three_tries_then_a_day_then_a_week) {
    Training training = {0};
    apply(&training, try_at(20260101, 1, TRAINING_MISSED));
    ck_assert(is_due(&training, 20260102));
    for (Squares other = 2; other <= 4; other++) {
        ck_assert(!is_due(&training, 20260101));
        apply(&training, try_at(20260101, other, TRAINING_SOLVED));
    }
    ck_assert(is_due(&training, 20260101));
    ck_assert_ptr_null(training_next_due(&training, DIRECTIONAL_CARDS, 20260101));
    apply(&training, try_at(20260101, 1, TRAINING_SOLVED));
    ck_assert(!is_due(&training, 20260101) && is_due(&training, 20260102));
    apply(&training, try_at(20260102, 1, TRAINING_SOLVED));
    ck_assert(!is_due(&training, 20260108) && is_due(&training, 20260109));
    apply(&training, try_at(20260109, 1, TRAINING_MISSED));
    for (int day = 0; day < 3; day++) {
        ck_assert_int_eq(training.card_count, 1);
        apply(&training, try_at(20260110, 1, TRAINING_SOLVED));
    }
    ck_assert_int_eq(training.card_count, 0);
    ck_assert_int_eq(training.first_try_count, 4);
    ck_assert_int_eq(training_percent(&training, 0, 4), 75);
}

TEST(training_of_version_1_opens_and_a_damaged_line_is_named) {
    Store store = {.folder = {STATE}};
    Training training = {0};
    Error error;
    run("mkdir -p " STATE "; cp data/stored/1.training " STATE "/training");
    ck_assert(training_load(&store, &training, NULL));
    const Card *card = training_next_due(&training, DIRECTIONAL_CARDS, 20261206);
    ck_assert(training.first_try_count == 2 && card->exercise.answer_count == 2);
    ck_assert(training_has_done(&training, "corners") && !training_has_done(&training, "corner"));
    run("sed -i '2s/b2/h8/' " STATE "/training");
    training_free(&training);
    ck_assert(!training_load(&store, &training, &error));
    ASSERT_HAS(error.text, "training:2: a damaged line");
    ck_assert(training.first_try_count == 1 && training.card_count == 1);
}

TEST(a_line_of_training_cannot_have_more_answers_than_there_are_moves) {
    for (int answers = MAX_MOVES; answers <= MAX_MOVES + 1; answers++) {
        Text text = {0};
        TrainingLine line = {0};
        text_add(&text, "2026-12-01\tendgame\tstandard\t");
        position_format(POSITION_START, &text);
        for (int i = 0; i < answers; i++) {
            text_add(&text, i == 0 ? "\tf5" : " f5");
        }
        text_add(&text, "\tmissed");
        ck_assert(training_line_parse(text.data, &line) == (answers == MAX_MOVES));
    }
}
