/* Error messages, and allocation that cannot fail. */
#include "base/common.h"

#include "base/unicode.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

bool fail(Error *error, const char *format, ...) {
    if (error != NULL) {
        /* The spare bytes leave truncation to utf8_sanitize(), which cuts between characters. */
        char raw[sizeof error->text + UTF8_MAX];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(raw, sizeof raw, format, arguments);
        va_end(arguments);
        utf8_sanitize(error->text, sizeof error->text, raw);
    }
    return false;
}

_Noreturn void out_of_memory(void) {
    fputs("tabuleiro: out of memory\n", stderr);
    exit(STATUS_FAILED);
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count > 0 ? count : 1, size);
    if (memory == NULL) {
        out_of_memory();
    }
    return memory;
}

void *duplicate(const void *memory, size_t size) {
    return memcpy(allocate(1, size), memory, size);
}

void *reallocate(void *memory, size_t count, size_t size) {
    void *grown = count > 0 && count <= SIZE_MAX / size ? realloc(memory, count * size) : NULL;
    if (grown == NULL) {
        out_of_memory();
    }
    return grown;
}

/* A last huge page that would be mostly empty is worth its memory only in a large table. */
void *allocate_table(size_t bytes) {
    enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20, LARGE_TABLE = 4 * HUGE_PAGE };
    const size_t spare = bytes >= LARGE_TABLE ? HUGE_PAGE - 1 : 0;
    const size_t huge_bytes = (bytes + spare) / HUGE_PAGE * HUGE_PAGE;
    void *table;
    if (posix_memalign(&table, huge_bytes > 0 ? HUGE_PAGE : CACHE_LINE,
                       huge_bytes > bytes ? huge_bytes : bytes) != 0) {
        out_of_memory();
    }
#ifdef MADV_HUGEPAGE
    madvise(table, huge_bytes, MADV_HUGEPAGE);
#endif
    return table;
}

void *grow_array(void *array, size_t count, size_t *capacity, size_t size) {
    enum { FIRST_CAPACITY = 16 };
    if (array == NULL || count > *capacity) {
        *capacity = 2 * count + FIRST_CAPACITY;
        return reallocate(array, *capacity, size);
    }
    return array;
}
