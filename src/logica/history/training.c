/* A miss comes back after a few other tries. Each time that it is then solved it waits longer, and
 * after the last wait it is learnt. */
#include "logica/history/training.h"

#include "base/date.h"
#include "logica/engine/review.h"

#include <stdlib.h>
#include <string.h>

enum { TRIES_BEFORE_A_MISS_RETURNS = 3 };

static const int32_t days_to_wait[] = {1, 7};

void exercise_set_answers(Exercise *exercise, const Answer *values) {
    exercise->answer_count = 0;
    for (int32_t i = 0; i < values->count; i++) {
        if (move_quality(values, values->moves[i].move) == MOVE_GOOD) {
            exercise->answers[exercise->answer_count++] = values->moves[i].move;
        }
    }
}

void training_free(Training *training) {
    free(training->cards);
    free(training->first_tries);
    text_free(&training->names);
    *training = (Training){0};
}

/* The other colour's turn at the same board is the same exercise. */
static Card *find_card(const Training *training, const Exercise *exercise) {
    for (size_t i = 0; i < training->card_count; i++) {
        const Exercise *other = &training->cards[i].exercise;
        if (other->rule == exercise->rule &&
            board_equal(other->position.board, exercise->position.board)) {
            return &training->cards[i];
        }
    }
    return NULL;
}

static Card *add_card(Training *training, const TrainingLine *line) {
    training->cards = reallocate(training->cards, training->card_count + 1, sizeof(Card));
    Card *card = &training->cards[training->card_count++];
    *card = (Card){.subject = line->subject,
                   .exercise = line->exercise,
                   .due_date = line->date,
                   .due_try = training->tries};
    return card;
}

static void add_first_try(Training *training, bool solved) {
    training->first_tries =
        reallocate(training->first_tries, training->first_try_count + 1, sizeof(bool));
    training->first_tries[training->first_try_count++] = solved;
}

static void put_off(Training *training, Card *card, int32_t date) {
    if (card->solved == COUNT_OF(days_to_wait)) {
        *card = training->cards[--training->card_count];
        return;
    }
    card->due_date = date_after(date, days_to_wait[card->solved++]);
    card->due_try = INT32_MAX;
}

static void apply_try(Training *training, const TrainingLine *line) {
    Card *card = find_card(training, &line->exercise);
    training->tries++;
    if (card == NULL && line->subject == SUBJECT_ENDGAME) {
        add_first_try(training, line->how == TRAINED_SOLVED);
    }
    if (line->how == TRAINED_MISSED) {
        card = card != NULL ? card : add_card(training, line);
        card->solved = 0;
        card->due_date = date_after(line->date, 1);
        card->due_try = training->tries + TRIES_BEFORE_A_MISS_RETURNS;
    } else if (card != NULL) {
        put_off(training, card, line->date);
    }
}

void training_apply(Training *training, const TrainingLine *line) {
    if (line->subject == SUBJECT_GAME || line->subject == SUBJECT_LESSON) {
        text_printf(&training->names, "\n%s\n", line->name);
    } else if (line->how != TRAINED_NOTED) {
        apply_try(training, line);
    } else if (find_card(training, &line->exercise) == NULL) {
        add_card(training, line);
    }
}

bool training_has_done(const Training *training, const char *name) {
    Text wanted = {0};
    text_printf(&wanted, "\n%s\n", name);
    const bool found =
        training->names.length > 0 && strstr(training->names.data, wanted.data) != NULL;
    text_free(&wanted);
    return found;
}

void training_skip(Training *training, const Exercise *exercise, int32_t today) {
    Card *card = find_card(training, exercise);
    if (card != NULL) {
        card->due_date = date_after(today, 1);
        card->due_try = INT32_MAX;
    }
}

static bool filter_takes(CardFilter filter, const Exercise *exercise) {
    return filter.rules[exercise->rule] &&
           squares_count(board_empty(exercise->position.board)) <= filter.most_empties;
}

const Card *training_next_due(const Training *training, CardFilter filter, int32_t today) {
    const Card *next = NULL;
    for (size_t i = 0; i < training->card_count; i++) {
        const Card *card = &training->cards[i];
        const bool is_due = card->due_date <= today || card->due_try <= training->tries;
        if (filter_takes(filter, &card->exercise) && is_due &&
            (next == NULL || card->due_try < next->due_try)) {
            next = card;
        }
    }
    return next;
}

int32_t training_percent(const Training *training, size_t first, size_t end) {
    int32_t solved = 0;
    for (size_t i = first; i < end; i++) {
        if (training->first_tries[i]) {
            solved++;
        }
    }
    return percent_of(solved, (int32_t)(end - first));
}
