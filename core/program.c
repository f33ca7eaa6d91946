#include "core/program.h"

int32_t program_column(Program *program, Column column) {
  RESERVE(Column, program->columns, program->column_capacity, program->column_count + 1);
  program->columns[program->column_count] = column;
  return program->column_count++;
}

void program_term(Program *program, int32_t column, int32_t coefficient) {
  vec_push(&program->terms.items, column);
  vec_push(&program->coefficients, coefficient);
}

void program_row(Program *program, Name name, Sense sense, int32_t bound) {
  RESERVE(Row, program->rows, program->row_capacity, program->row_count + 1);
  program->rows[program->row_count++] = (Row){name, sense, bound};
  lists_close(&program->terms);
}

void program_family(Program *program, const char *description) {
  if (program->family_count < PROGRAM_MAX_FAMILIES) {
    program->families[program->family_count++] = (RowFamily){description, program->row_count};
  }
}

void program_bound_objective(Program *program, int64_t bound) {
  program_family(program, "the objective is within the bound");
  for (int32_t column = 0; column < program->column_count; column++) {
    if (program->columns[column].cost != 0) {
      program_term(program, column, program->columns[column].cost);
    }
  }
  program_row(program, (Name){.prefix = "at_most"}, AT_MOST, (int32_t)MIN(bound, INT32_MAX));
}

bool program_holds(const Program *program, const bool *values) {
  for (int32_t index = 0; index < program->row_count; index++) {
    int64_t sum = 0;
    for (int32_t i = program->terms.start.at[index]; i < program->terms.start.at[index + 1]; i++) {
      sum += values[program->terms.items.at[i]] ? program->coefficients.at[i] : 0;
    }
    const Row *row = &program->rows[index];
    if ((sum < row->bound && row->sense != AT_MOST) ||
        (sum > row->bound && row->sense != AT_LEAST)) {
      return false;
    }
  }
  return true;
}

void program_free(Program *program) {
  memory_free(program->columns);
  memory_free(program->rows);
  lists_free(&program->terms);
  vec_free(&program->coefficients);
  *program = (Program){0};
}
