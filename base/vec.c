#include "base/vec.h"

#include <string.h>

void vec_append(IntVec *vec, const int32_t *values, int32_t count) {
  if (count > 0) {
    RESERVE(int32_t, vec->at, vec->capacity, (size_t)vec->count + (size_t)count);
    memcpy(vec->at + vec->count, values, (size_t)count * sizeof *values);
    vec->count += count;
  }
}

IntVec vec_clone(const IntVec *vec) {
  return vec_clone_into(memory_scope_current(), vec);
}

IntVec vec_clone_into(MemoryScope *scope, const IntVec *vec) {
  const size_t count = (size_t)vec->count;
  IntVec copy = {memory_scope_allocate(scope, count, sizeof *vec->at), 0, count};
  vec_append(&copy, vec->at, vec->count);
  return copy;
}

bool *vec_to_marks(const IntVec *vec, int32_t count) {
  bool *marks = NEW(bool, count);
  for (int32_t i = 0; i < vec->count; i++) {
    marks[vec->at[i]] = true;
  }
  return marks;
}

IntVec vec_from_marks(const bool *marks, int32_t count) {
  IntVec vec = {0};
  for (int32_t value = 0; value < count; value++) {
    if (marks[value]) {
      vec_push(&vec, value);
    }
  }
  return vec;
}

void vec_free(IntVec *vec) {
  memory_free(vec->at);
  *vec = (IntVec){0};
}

static int compare_ints(const void *left, const void *right) {
  const int32_t a = *(const int32_t *)left, b = *(const int32_t *)right;
  return (a > b) - (a < b);
}

int32_t ints_find(const IntVec *rising, int32_t value) {
  const int32_t *found =
      bsearch(&value, rising->at, (size_t)rising->count, sizeof value, compare_ints);
  return (int32_t)(found - rising->at);
}

void ints_sort(int32_t *values, int32_t count) {
  enum { INSERTION_MAX = 32 };
  if (count > INSERTION_MAX) {
    qsort(values, (size_t)count, sizeof *values, compare_ints);
    return;
  }
  for (int32_t i = 1; i < count; i++) {
    const int32_t value = values[i];
    int32_t place = i;
    for (; place > 0 && values[place - 1] > value; place--) {
      values[place] = values[place - 1];
    }
    values[place] = value;
  }
}

void lists_close(Lists *lists) {
  if (lists->start.count == 0) {
    vec_push(&lists->start, 0);
    RESERVE(int32_t, lists->items.at, lists->items.capacity, 1); // no arithmetic on NULL
  }
  vec_push(&lists->start, lists->items.count);
  lists->count++;
}

Lists lists_transpose(const Lists *lists, int32_t value_count) {
  const int32_t total = lists->items.count;
  // Counting two places ahead leaves start[value + 1] as the cursor that ends where it belongs.
  int32_t *start = NEW(int32_t, (size_t)value_count + 2);
  int32_t *items = NEW(int32_t, total);
  for (int32_t i = 0; i < total; i++) {
    start[lists->items.at[i] + 2]++;
  }
  for (int32_t value = 0; value < value_count; value++) {
    start[value + 2] += start[value + 1];
  }
  for (int32_t index = 0; index < lists->count; index++) {
    const int32_t *const end = lists_end(lists, index);
    for (const int32_t *value = lists_begin(lists, index); value < end; value++) {
      items[start[*value + 1]++] = index;
    }
  }
  return (Lists){.count = value_count,
                 .start = {start, value_count + 1, (size_t)value_count + 2},
                 .items = {items, total, (size_t)total}};
}

void lists_free(Lists *lists) {
  vec_free(&lists->start);
  vec_free(&lists->items);
  lists->count = 0;
}
