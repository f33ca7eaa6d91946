// Allocation that never returns NULL. When memory runs out, the thread unwinds to its innermost
// memory_guard(), which turns that into an Error. So never allocate while holding a lock.
#pragma once

#include "core/error.h"

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

// The struct that holds `pointer` as its `member`: how an interface finds its implementation.
#define CONTAINER_OF(pointer, type, member) ((type *)((char *)(pointer)-offsetof(type, member)))

// `count` zeroed elements. Release with free().
#define NEW(type, count) ((type *)memory_zeroed((size_t)(count), sizeof(type)))
#define CLONE(type, from, count) ((type *)memory_clone(from, (size_t)(count), sizeof(type)))
#define RESIZE(type, block, count) ((type *)memory_resize(block, (size_t)(count), sizeof(type)))

// Makes room for `needed` elements in an array whose `capacity` is a size_t, by doubling.
#define RESERVE(type, array, capacity, needed)                                                     \
  ((size_t)(needed) <= (capacity)                                                                  \
       ? (void)0                                                                                   \
       : (void)((array) =                                                                          \
                    (type *)memory_grow(array, &(capacity), (size_t)(needed), sizeof(type))))

#define NEVER_NULL __attribute__((returns_nonnull))
void *memory_zeroed(size_t count, size_t size) NEVER_NULL;
void *memory_clone(const void *from, size_t count, size_t size) NEVER_NULL;
void *memory_resize(void *block, size_t count, size_t size) NEVER_NULL;
void *memory_grow(void *block, size_t *capacity, size_t needed, size_t size) NEVER_NULL;

// Unwinds as a failed allocation does.
_Noreturn void memory_exhausted(void);

// A piece of work; embed it in a struct that holds its arguments.
typedef struct Work Work;
struct Work {
  bool (*run)(Work *work, Error *error);
};

// Runs `work`, and fails with ERROR_MEMORY if memory runs out. What the work held is then lost.
bool memory_guard(Work *work, Error *error);
