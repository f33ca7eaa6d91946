// A variable can be in one set only, so the sets are picked greedily: first the rows whose
// variables are all still free, and then what is left of the others. Rows that need a true literal
// go first, and then the longest.
#include "encoders/pb/exclusions.h"

#include "encoders/pb/inequality.h"

typedef struct {
  int32_t row, size;
  Sense side;
  bool exact;
} Candidate;

static int best_first(const void *first, const void *second) {
  const Candidate *a = first, *b = second;
  if (a->exact != b->exact || a->size != b->size) {
    return a->exact != b->exact ? b->exact - a->exact : b->size - a->size;
  }
  return a->row != b->row ? a->row - b->row : (int)a->side - (int)b->side;
}

static size_t list_candidates(const Program *program, Inequality sides[2], Candidate **candidates) {
  size_t count = 0, capacity = 0;
  for (int32_t row = 0; row < program->row_count; row++) {
    inequality_of_row(&sides[AT_LEAST], program, row, AT_LEAST);
    inequality_of_row(&sides[AT_MOST], program, row, AT_MOST);
    for (Sense side = AT_LEAST; side <= AT_MOST; side++) {
      const Inequality *own = &sides[side], *other = &sides[side == AT_MOST ? AT_LEAST : AT_MOST];
      const int32_t size = own->literals.count;
      if (own->kind == INEQUALITY_AT_MOST_ONE || (own->kind == INEQUALITY_CLAUSE && size == 2)) {
        const bool exact = other->kind == INEQUALITY_CLAUSE && other->literals.count == size &&
                           size == lists_size(&program->terms, row);
        RESERVE(Candidate, *candidates, capacity, count + 1);
        (*candidates)[count++] = (Candidate){row, size, side, exact};
      }
    }
  }
  return count;
}

static void take(Exclusions *exclusions, const IntVec *literals, int32_t least_size, bool exact) {
  int32_t size = 0, set = INT32_MAX;
  for (int32_t i = 0; i < literals->count; i++) {
    if (exclusions->set_of[abs(literals->at[i])] == 0) {
      size++;
      set = MIN(set, abs(literals->at[i]));
    }
  }
  for (int32_t i = 0; i < literals->count && size >= least_size; i++) {
    if (exclusions->set_of[abs(literals->at[i])] == 0) {
      exclusions->set_of[abs(literals->at[i])] = literals->at[i] > 0 ? set : -set;
      exclusions->exact_size[set] = exact && size == literals->count ? size : 0;
    }
  }
}

Exclusions exclusions_of_program(const Program *program) {
  Inequality sides[2] = {0};
  Candidate *candidates = NULL;
  const size_t count = list_candidates(program, sides, &candidates);
  Exclusions exclusions = {0};
  if (count > 0) {
    const int32_t end = program->column_count + 1;
    exclusions = (Exclusions){NEW(int32_t, end), NEW(int32_t, end), end};
    qsort(candidates, count, sizeof *candidates, best_first);
  }
  for (size_t i = 0; i < 2 * count; i++) {
    const Candidate *candidate = &candidates[i % count];
    inequality_of_row(sides, program, candidate->row, candidate->side);
    take(&exclusions, &sides->literals, i < count ? candidate->size : 2, candidate->exact);
  }
  inequality_free(&sides[0]);
  inequality_free(&sides[1]);
  memory_free(candidates);
  return exclusions;
}
