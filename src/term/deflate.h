/* Compresses an RGBA image into a zlib stream (RFC 1950 and 1951), a row at a time.
 *
 * The games must build with ncursesw alone, so this stands in for zlib. It looks for repeats only
 * of the pixel at the left and the pixel above, which is nearly all that a drawn shape has. */
#ifndef TERM_DEFLATE_H
#define TERM_DEFLATE_H

#include "base/text.h"

enum { RGBA_BYTES = 4 };

typedef struct {
    Text *out;
    size_t row_size;
    uint8_t *rows; /* the previous row, and then the current one */
    bool has_previous_row;
    uint32_t bits; /* those that do not yet fill a byte */
    uint32_t bit_count;
    uint32_t sum; /* the two halves of the Adler-32 checksum */
    uint32_t sum_of_sums;
} Deflater;

/* Starts a stream, which is appended to `out`. */
Deflater deflate_begin(Text *out, size_t row_size);

/* Returns the buffer that the caller fills with a row before each deflate_row(). */
static inline uint8_t *deflate_buffer(const Deflater *deflater) {
    return deflater->rows + deflater->row_size;
}

void deflate_row(Deflater *deflater);

/* Ends the stream, and frees the deflater. */
void deflate_end(Deflater *deflater);

#endif
