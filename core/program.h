// A 0-1 program: minimise the columns' costs subject to linear rows. Zeroed means empty. It is the
// model that MIP solvers take, and also the most general problem, whose items are its columns.
//
// Whoever builds one keeps to these limits, within which sums are exact in a Cost and in a double:
// the costs add up to at most COST_MOST, and so do the magnitudes of a row's coefficients; no
// bound's magnitude is larger; and there are at most PROGRAM_MOST_TERMS columns, rows and terms.
#pragma once

#include "base/span.h"
#include "base/vec.h"
#include "core/cost.h"
#include "core/name.h"

#define PROGRAM_MOST_TERMS 1000000000

typedef enum { AT_LEAST, AT_MOST, EQUAL } Sense;

typedef struct {
  Name name;    // none where the item's name will do
  Cost cost;    // not negative
  int32_t item; // in a model: what a 1 puts into the solution, or NO_ITEM. Unused in a problem
  bool leads;   // a search should branch on it before those that do not
  bool is_complement; // in a problem: what its name stands for is 1 where it is 0
} Column;

typedef struct {
  Name name; // may be none
  Sense sense;
  Cost bound;
} Row;

typedef struct {
  const char *description; // static
  int32_t first_row;
} RowFamily;

#define PROGRAM_MAX_FAMILIES 16

typedef struct NameBlock NameBlock;

typedef struct {
  Column *columns;
  Row *rows;
  int32_t column_count, row_count, family_count;
  size_t column_capacity, row_capacity, coefficient_capacity;
  Lists terms;        // the columns of each row, in any order and none twice; a row may be empty
  Cost *coefficients; // beside terms.items; NULL where each is 1. See program_coefficient()
  RowFamily families[PROGRAM_MAX_FAMILIES];
  NameBlock *names; // the text of program_name()
} Program;

// `term` is an index into terms.items.
static inline Cost program_coefficient(const Program *program, int32_t term) {
  return program->coefficients ? program->coefficients[term] : 1;
}

// The coefficients in the order of `rows_of_column`, which is the transpose of the terms. NULL
// where each is 1. Release with memory_free().
Cost *program_coefficients_by_column(const Program *program, const Lists *rows_of_column);

// Whether the row, times a sign of 1 or -1, says "at least". An equality has both sides.
static inline bool row_has_side(const Row *row, Cost sign) {
  return row->sense != (sign > 0 ? AT_MOST : AT_LEAST);
}

// A name that is a copy of `text`, which has fewer than NAME_TEXT_SIZE bytes and no NUL. It lasts
// as long as the program, so kernels and models, which never outlive their problem, share it.
Name program_name(Program *program, Span text);

// Returns the new column's index, from 0.
int32_t program_column(Program *program, Column column);

// A row is its terms, then program_row() to end it.
void program_term(Program *program, int32_t column, Cost coefficient);
void program_row(Program *program, Name name, Sense sense, Cost bound);

// Says, for readers of a file, what the rows that follow mean.
void program_family(Program *program, const char *description);

// Adds the row "the objective is at most `bound`".
void program_bound_objective(Program *program, Cost bound);

// A copy that shares the original's names.
Program program_clone(const Program *program);

bool program_row_holds(const Program *program, int32_t row, const bool *values);
bool program_holds(const Program *program, const bool *values);
void program_free(Program *program);
