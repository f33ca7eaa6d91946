#include "core/problem.h"

#include <string.h>

// Names point into these, so they never move.
struct NameBlock {
  NameBlock *older;
  size_t used;
  char text[16 << 10];
};

Name program_name(Program *program, Span text) {
  const size_t size = span_size(text);
  if (!program->names || program->names->used + size >= sizeof program->names->text) {
    NameBlock *block = NEW(NameBlock, 1);
    block->older = program->names;
    program->names = block;
  }
  char *const copy = program->names->text + program->names->used;
  memcpy(copy, text.begin, size);
  program->names->used += size + 1;
  return (Name){.prefix = copy};
}

int32_t program_column(Program *program, Column column) {
  RESERVE(Column, program->columns, program->column_capacity, program->column_count + 1);
  program->columns[program->column_count] = column;
  return program->column_count++;
}

void program_term(Program *program, int32_t column, Cost coefficient) {
  const int32_t term = program->terms.items.count;
  if (program->coefficients || coefficient != 1) {
    const int32_t first_unset = program->coefficients ? term : 0;
    if (!program->coefficients || (size_t)term == program->coefficient_capacity) {
      program->coefficients = memory_grow(program->coefficients, &program->coefficient_capacity,
                                          (size_t)term + 1, sizeof(Cost));
    }
    for (int32_t earlier = first_unset; earlier < term; earlier++) {
      program->coefficients[earlier] = 1;
    }
    program->coefficients[term] = coefficient;
  }
  vec_push(&program->terms.items, column);
}

void program_row(Program *program, Name name, Sense sense, Cost bound) {
  RESERVE(Row, program->rows, program->row_capacity, program->row_count + 1);
  program->rows[program->row_count++] = (Row){name, sense, bound};
  lists_close(&program->terms);
}

void program_family(Program *program, const char *description) {
  if (program->family_count < PROGRAM_MAX_FAMILIES) {
    program->families[program->family_count++] = (RowFamily){description, program->row_count};
  }
}

void program_bound_objective(Program *program, Cost bound) {
  program_family(program, "the objective is within the bound");
  for (int32_t column = 0; column < program->column_count; column++) {
    if (program->columns[column].cost != 0) {
      program_term(program, column, program->columns[column].cost);
    }
  }
  program_row(program, (Name){.prefix = "at_most"}, AT_MOST,
              MAX(MIN(bound, COST_MOST), -COST_MOST));
}

Cost *program_coefficients_by_column(const Program *program, const Lists *rows_of_column) {
  if (!program->coefficients) {
    return NULL;
  }
  Cost *coefficients = NEW(Cost, program->terms.items.count);
  int32_t *next = CLONE(int32_t, rows_of_column->start.at, program->column_count);
  for (int32_t term = 0; term < program->terms.items.count; term++) {
    coefficients[next[program->terms.items.at[term]]++] = program->coefficients[term];
  }
  memory_free(next);
  return coefficients;
}

Program program_clone(const Program *program) {
  Program copy = *program;
  copy.names = NULL;
  copy.column_capacity = (size_t)program->column_count;
  copy.columns = CLONE(Column, program->columns, copy.column_capacity);
  copy.row_capacity = (size_t)program->row_count;
  copy.rows = CLONE(Row, program->rows, copy.row_capacity);
  copy.terms.start = vec_clone(&program->terms.start);
  copy.terms.items = vec_clone(&program->terms.items);
  if (program->coefficients) {
    copy.coefficient_capacity = (size_t)program->terms.items.count;
    copy.coefficients = CLONE(Cost, program->coefficients, copy.coefficient_capacity);
  }
  return copy;
}

bool program_row_holds(const Program *program, int32_t row, const bool *values) {
  Cost sum = 0;
  for (int32_t i = program->terms.start.at[row]; i < program->terms.start.at[row + 1]; i++) {
    sum += values[program->terms.items.at[i]] ? program_coefficient(program, i) : 0;
  }
  const Sense sense = program->rows[row].sense;
  const Cost bound = program->rows[row].bound;
  return (sum >= bound || sense == AT_MOST) && (sum <= bound || sense == AT_LEAST);
}

bool program_holds(const Program *program, const bool *values) {
  for (int32_t row = 0; row < program->row_count; row++) {
    if (!program_row_holds(program, row, values)) {
      return false;
    }
  }
  return true;
}

void program_free(Program *program) {
  memory_free(program->columns);
  memory_free(program->rows);
  lists_free(&program->terms);
  memory_free(program->coefficients);
  while (program->names) {
    NameBlock *older = program->names->older;
    memory_free(program->names);
    program->names = older;
  }
  *program = (Program){0};
}

static int32_t item_count(const Problem *problem) {
  return problem->program.column_count;
}

static Name item_name(const Problem *problem, int32_t column) {
  const Name name = problem->program.columns[column].name;
  return name.prefix ? name : NAME("x", column + 1);
}

static Cost item_cost(const Problem *problem, int32_t column) {
  return problem->program.columns[column].cost;
}

static void release(Problem *problem) {
  program_free(&problem->program);
}

const ProblemType program_type = {
    .name = "0-1 program",
    .item_count = item_count,
    .item_name = item_name,
    .item_cost = item_cost,
    .release = release,
};
