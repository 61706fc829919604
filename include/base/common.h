/* The types and helpers that every module uses: errors, allocation and arithmetic. */
#ifndef BASE_COMMON_H
#define BASE_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))

/* Defined in a build with AddressSanitizer. */
#if defined(__SANITIZE_ADDRESS__)
#define SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SANITIZED
#endif
#endif

typedef enum { STATUS_OK = 0, STATUS_FAILED = 1, STATUS_USAGE = 2 } ExitStatus;

static inline ExitStatus status_of(bool success) {
    return success ? STATUS_OK : STATUS_FAILED;
}

/* An error message for the user: one line, translated and free of control codes. A function that
 * can fail returns false and fills in an Error, unless the caller passed NULL for it. */
typedef struct {
    char text[1024];
} Error;

/* Formats a message into `error` and returns false, so that a caller can `return fail(...)`. The
 * error's present text may be one of the arguments. */
bool fail(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Versions of calloc(), reallocarray() and memdup() that end the program if memory runs out. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));
void *reallocate(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));
void *duplicate(const void *memory, size_t size) __attribute__((returns_nonnull));
_Noreturn void out_of_memory(void);

/* Returns uncleared memory for a table that is read at random. It is aligned to a cache line, and a
 * large one gets huge pages where the system has them. */
void *allocate_table(size_t bytes) __attribute__((returns_nonnull));

/* Returns `array`, reallocated if it must be, with room for `count` items of `size` bytes. */
void *grow_array(void *array, size_t count, size_t *capacity, size_t size)
    __attribute__((returns_nonnull));

static inline int32_t min32(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t max32(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int64_t min64(int64_t a, int64_t b) {
    return a < b ? a : b;
}

/* Returns -1, 0 or 1, as qsort() wants. */
static inline int compare64(int64_t a, int64_t b) {
    return (a > b) - (a < b);
}

static inline int64_t max64(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline int32_t clamp32(int32_t value, int32_t low, int32_t high) {
    return max32(low, min32(value, high));
}

/* Unlike fminf(), fmaxf() and roundf(), these compile to a few instructions. That is quicker for
 * each pixel, and spares the games loading libm. */
static inline float min_float(float a, float b) {
    return a < b ? a : b;
}

static inline float max_float(float a, float b) {
    return a > b ? a : b;
}

static inline float round_float(float value) {
    return (float)(int32_t)(value < 0 ? value - 0.5F : value + 0.5F);
}

/* Returns `part` as a percentage of `whole`, rounded toward zero, or 100 if `whole` is not
 * positive. */
static inline int32_t percent_of(int32_t part, int32_t whole) {
    return whole > 0 ? (int32_t)min64((int64_t)part * 100 / whole, INT32_MAX) : 100;
}

#endif
