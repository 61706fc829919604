/* Writes a zlib stream of one block, in the fixed Huffman codes of RFC 1951, section 3.2.6. */
#include "deflate.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MIN_MATCH = 3, MAX_MATCH = 258, MAX_DISTANCE = 32768, ADLER_MODULUS = 65521 };
enum { END_OF_BLOCK = 256, FIRST_LENGTH_SYMBOL = 257, MAX_MATCH_SYMBOL = 285, DISTANCE_BITS = 5 };

/* Bytes are filled from their lowest bit. */
static void put_bits(Deflater *deflater, uint32_t bits, uint32_t count) {
    deflater->bits |= bits << deflater->bit_count;
    for (deflater->bit_count += count; deflater->bit_count >= CHAR_BIT;
         deflater->bit_count -= CHAR_BIT) {
        text_char(deflater->out, (char)(deflater->bits & UINT8_MAX));
        deflater->bits >>= CHAR_BIT;
    }
}

/* A Huffman code is written with its highest bit first. */
static void put_code(Deflater *deflater, uint32_t code, uint32_t length) {
    uint32_t reversed = 0;
    for (uint32_t i = 0; i < length; i++) {
        reversed = reversed << 1 | (code >> i & 1);
    }
    put_bits(deflater, reversed, length);
}

static void put_symbol(Deflater *deflater, uint32_t symbol) {
    static const struct {
        uint32_t first_symbol;
        uint32_t first_code;
        uint32_t length;
    } ranges[] = {{280, 0xc0, 8}, {256, 0, 7}, {144, 0x190, 9}, {0, 0x30, 8}};
    size_t range = 0;
    while (symbol < ranges[range].first_symbol) {
        range++;
    }
    put_code(deflater, ranges[range].first_code + symbol - ranges[range].first_symbol,
             ranges[range].length);
}

/* Lengths and distances are each written as a symbol and some extra bits. */
typedef struct {
    uint32_t symbol;
    uint32_t extra;
    uint32_t extra_count;
} SplitValue;

/* After the first few, each group of `group` symbols takes one more extra bit. */
static SplitValue split_value(uint32_t value, uint32_t group) {
    uint32_t extra_count = 0;
    while (value >> extra_count >= 2 * group) {
        extra_count++;
    }
    return (SplitValue){extra_count * group + (value >> extra_count),
                        value & ((1U << extra_count) - 1), extra_count};
}

static void put_match(Deflater *deflater, size_t length, size_t distance) {
    const SplitValue split_length = split_value((uint32_t)length - MIN_MATCH, 4);
    const SplitValue split_distance = split_value((uint32_t)distance - 1, 2);
    if (length == MAX_MATCH) {
        put_symbol(deflater, MAX_MATCH_SYMBOL);
    } else {
        put_symbol(deflater, FIRST_LENGTH_SYMBOL + split_length.symbol);
        put_bits(deflater, split_length.extra, split_length.extra_count);
    }
    put_code(deflater, split_distance.symbol, DISTANCE_BITS);
    put_bits(deflater, split_distance.extra, split_distance.extra_count);
}

Deflater deflate_begin(Text *out, size_t row_size) {
    enum { LAST_BLOCK = 1, FIXED_CODES = 1 };
    Deflater deflater = {.out = out, .row_size = row_size, .rows = allocate(2, row_size), .sum = 1};
    text_add(out, "\x78\x01"); /* deflate, with a window of 32 kB */
    put_bits(&deflater, LAST_BLOCK, 1);
    put_bits(&deflater, FIXED_CODES, 2);
    return deflater;
}

/* Returns how many bytes of the row, from `at` on, repeat those `distance` before them. */
static size_t match_length(const Deflater *deflater, size_t at, size_t distance) {
    if (distance > MAX_DISTANCE || (distance > at && !deflater->has_previous_row)) {
        return 0;
    }
    const uint8_t *here = deflate_buffer(deflater) + at;
    const uint8_t *before = here - distance;
    size_t length = 0;
    while (length < MAX_MATCH && at + length < deflater->row_size &&
           here[length] == before[length]) {
        length++;
    }
    return length;
}

static void add_to_checksum(Deflater *deflater, const uint8_t *row) {
    uint64_t sum = deflater->sum;
    uint64_t sum_of_sums = deflater->sum_of_sums;
    for (size_t i = 0; i < deflater->row_size; i++) {
        sum += row[i];
        sum_of_sums += sum;
    }
    deflater->sum = (uint32_t)(sum % ADLER_MODULUS);
    deflater->sum_of_sums = (uint32_t)(sum_of_sums % ADLER_MODULUS);
}

void deflate_row(Deflater *deflater) {
    const uint8_t *row = deflate_buffer(deflater);
    for (size_t at = 0; at < deflater->row_size;) {
        const size_t from_left = match_length(deflater, at, RGBA_BYTES);
        const size_t from_above = match_length(deflater, at, deflater->row_size);
        const size_t length = from_above > from_left ? from_above : from_left;
        if (length >= MIN_MATCH) {
            put_match(deflater, length, length == from_left ? RGBA_BYTES : deflater->row_size);
            at += length;
        } else {
            put_symbol(deflater, row[at++]);
        }
    }
    add_to_checksum(deflater, row);
    memcpy(deflater->rows, row, deflater->row_size);
    deflater->has_previous_row = true;
}

static void put_big_endian_16(Deflater *deflater, uint32_t value) {
    put_bits(deflater, value >> CHAR_BIT, CHAR_BIT);
    put_bits(deflater, value & UINT8_MAX, CHAR_BIT);
}

void deflate_end(Deflater *deflater) {
    put_symbol(deflater, END_OF_BLOCK);
    put_bits(deflater, 0, (CHAR_BIT - deflater->bit_count) % CHAR_BIT);
    put_big_endian_16(deflater, deflater->sum_of_sums);
    put_big_endian_16(deflater, deflater->sum);
    free(deflater->rows);
}
