// Growth and sorting of arrays.
#include "base/array.h"

#include <stdlib.h>

bool rp_array_grow(const rp_allocator *allocator, void *items_pointer, size_t *capacity,
                   size_t wanted, size_t item_size) {
    size_t grown = RP_MAX(RP_MAX(wanted, *capacity * 2), 8);
    size_t size;
    if (__builtin_mul_overflow(grown, item_size, &size)) {
        return false;
    }
    void *items;
    memcpy(&items, items_pointer, sizeof items);
    items = rp_reallocate(allocator, items, size);
    if (!items) {
        return false;
    }
    memcpy(items_pointer, &items, sizeof items);
    *capacity = grown;
    return true;
}

void rp_sort(void *items, size_t count, size_t item_size,
             int (*compare)(const void *, const void *)) {
    if (count > 1) {
        qsort(items, count, item_size, compare);
    }
}
