// A 0-1 program: minimise the columns' costs subject to linear rows. Zeroed means empty.
#pragma once

#include "base/vec.h"
#include "core/name.h"

typedef enum { AT_LEAST, AT_MOST, EQUAL } Sense;

typedef struct {
  Name name;    // none where the item's name will do
  int32_t item; // what a 1 puts into the solution, or NO_ITEM
  int32_t cost; // not negative
  bool leads;   // a search should branch on it before those that do not
} Column;

typedef struct {
  Name name;
  Sense sense;
  int32_t bound;
} Row;

typedef struct {
  const char *description; // static
  int32_t first_row;
} RowFamily;

#define PROGRAM_MAX_FAMILIES 16

typedef struct {
  Column *columns;
  Row *rows;
  int32_t column_count, row_count, family_count;
  size_t column_capacity, row_capacity;
  Lists terms;         // the columns of each row, none twice; a row may be empty
  IntVec coefficients; // beside terms.items
  RowFamily families[PROGRAM_MAX_FAMILIES];
} Program;

// Returns the new column's index, from 0.
int32_t program_column(Program *program, Column column);

// A row is its terms, then program_row() to end it.
void program_term(Program *program, int32_t column, int32_t coefficient);
void program_row(Program *program, Name name, Sense sense, int32_t bound);

// Says, for readers of a file, what the rows that follow mean.
void program_family(Program *program, const char *description);

// Adds the row "the objective is at most `bound`".
void program_bound_objective(Program *program, int64_t bound);

bool program_holds(const Program *program, const bool *values);
void program_free(Program *program);
