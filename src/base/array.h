// Growable arrays of any type. A zeroed one is empty. The macros may evaluate `array` twice.
#pragma once

#include "base/memory.h"

#define RP_ARRAY(T) \
    struct { \
        T *items; \
        size_t count, capacity; \
    }

/// Makes room for `wanted` items in all. False if memory ran out.
#define RP_ARRAY_RESERVE(allocator, array, wanted) \
    ((wanted) <= (array)->capacity || \
     rp_array_grow(allocator, &(array)->items, &(array)->capacity, wanted, \
                   sizeof *(array)->items))

/// Appends an item. False if memory ran out.
#define RP_ARRAY_PUSH(allocator, array, ...) \
    (RP_ARRAY_RESERVE(allocator, array, (array)->count + 1) && \
     ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true))

/// Inserts an item at `index`, into room that was reserved.
#define RP_ARRAY_INSERT(array, index, ...) \
    (memmove((array)->items + (index) + 1, (array)->items + (index), \
             ((array)->count++ - (index)) * sizeof *(array)->items), \
     (array)->items[index] = (__VA_ARGS__))

#define RP_ARRAY_FREE(allocator, array) \
    (rp_free(allocator, (void *)(array)->items), (array)->items = NULL, \
     (array)->count = (array)->capacity = 0)

/// `compare` must never call two different items equal, or the order would depend on the C library.
#define RP_ARRAY_SORT(array, compare) \
    rp_sort((void *)(array)->items, (array)->count, sizeof *(array)->items, compare)

/// -1, 0 or 1, for comparison functions.
#define RP_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

bool rp_array_grow(const rp_allocator *allocator, void *items_pointer, size_t *capacity,
                   size_t wanted, size_t item_size);

void rp_sort(void *items, size_t count, size_t item_size,
             int (*compare)(const void *, const void *));
