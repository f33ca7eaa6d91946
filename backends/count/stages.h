// One component of a 0-1 program, compiled for counting: a stage for each column, which says what
// each of its values does to a key. A key has a field for each row that is open, that is begun but
// not finished, which holds the weight that the row has gathered, up to its demand.
#pragma once

#include "backends/count/inequalities.h"

typedef struct {
  int32_t word, shift;
  uint64_t mask;
  uint64_t weight, demand;
  uint64_t least; // with less in the field afterwards, the row can no longer hold
  double price;
  bool closes;
} FieldUpdate;

typedef struct {
  int64_t first, end; // its updates
  Cost cost;
  double bound; // what it adds to a state's bound, before the updates take off their prices
} StageBranch;

typedef struct {
  int32_t column;
  StageBranch branches[2]; // by value
} CountStage;

typedef struct {
  CountStage *at;
  int32_t count, key_words;
  FieldUpdate *updates;
  double bound;  // Lagrangian, on the whole component
  double margin; // more than any bound's rounding error
} Stages;

// `rows` and `columns` rise. `prices` is working memory, by row.
Stages stages_compile(const Inequalities *system, const IntVec *rows, const IntVec *columns,
                      const Deadline *deadline, double *prices);
void stages_free(Stages *stages);
