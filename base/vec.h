// A growing array of integers, and a list of such lists in one block. Zeroed means empty.
#pragma once

#include "base/memory.h"

#include <stdint.h>

typedef struct {
  int32_t *at;
  int32_t count;
  size_t capacity;
} IntVec;

static inline void vec_push(IntVec *vec, int32_t value) {
  RESERVE(int32_t, vec->at, vec->capacity, vec->count + 1);
  vec->at[vec->count++] = value;
}

void vec_append(IntVec *vec, const int32_t *values, int32_t count);
IntVec vec_clone(const IntVec *vec);
IntVec vec_clone_into(MemoryScope *scope, const IntVec *vec);
void vec_free(IntVec *vec);

// For each value below `count`, whether the vec holds it. Release with memory_free().
bool *vec_to_marks(const IntVec *vec, int32_t count);

// The values below `count` that are marked, rising.
IntVec vec_from_marks(const bool *marks, int32_t count);

// The place of a value that a rising vec holds.
int32_t ints_find(const IntVec *rising, int32_t value);

void ints_sort(int32_t *values, int32_t count);

// List i is items.at[start.at[i]] up to items.at[start.at[i + 1]].
typedef struct {
  int32_t count;
  IntVec start, items;
} Lists;

// Ends a list, made of all that was pushed onto `items` since the last one ended.
void lists_close(Lists *lists);

// For each value below `value_count`, the lists that hold it, in rising order.
Lists lists_transpose(const Lists *lists, int32_t value_count);
void lists_free(Lists *lists);

static inline const int32_t *lists_begin(const Lists *lists, int32_t index) {
  return lists->items.at + lists->start.at[index];
}

static inline const int32_t *lists_end(const Lists *lists, int32_t index) {
  return lists->items.at + lists->start.at[index + 1];
}

static inline int32_t lists_size(const Lists *lists, int32_t index) {
  return lists->start.at[index + 1] - lists->start.at[index];
}
