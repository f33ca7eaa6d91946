// A row has a *side* for each sign with which it reads "at least"; an equality has both. Three
// rules run to a fixed point (Savelsbergh, 1994):
//   a side that cannot do without a term fixes that term's column;
//   a side that holds whatever the free columns are goes;
//   a column that no side wants to be 1 is 0, and one without a cost that none wants to be 0 is 1.
// What remains of each row is then saturated, and divided by its greatest common divisor.
#include "encoders/program/presolve.h"

// A row with many different coefficients may be scanned once for each.
#define WORK_PER_TERM 50

enum { FREE = -1 };

typedef struct {
  Cost least, most; // that the sum can still be
  Cost largest;     // no free term's magnitude is larger
  bool binds[2];    // the sides that remain: by whether their sign is positive
  bool is_queued;
} RowActivity;

typedef struct {
  int32_t wanted_as[2]; // how many sides would lose by its being the other value
  int8_t value;
} ColumnState;

typedef struct {
  const Program *program;
  Lists rows_of_column;
  Cost *coefficients; // beside rows_of_column.items; NULL where each is 1
  RowActivity *rows;
  ColumnState *columns;
  IntVec row_queue, column_queue;
  int64_t work;
  bool is_refuted;
} ProgramPresolver;

#define FOR_TERMS(term, program, row)                                                              \
  for (int32_t term = (program)->terms.start.at[row];                                              \
       (term) < (program)->terms.start.at[(row) + 1]; (term)++)

static void queue_row(ProgramPresolver *presolver, int32_t row) {
  if (!presolver->rows[row].is_queued) {
    presolver->rows[row].is_queued = true;
    vec_push(&presolver->row_queue, row);
  }
}

static void fix(ProgramPresolver *presolver, int32_t column, bool value) {
  presolver->columns[column].value = (int8_t)value;
  const Lists *rows_of = &presolver->rows_of_column;
  for (int32_t i = rows_of->start.at[column]; i < rows_of->start.at[column + 1]; i++) {
    const Cost coefficient = presolver->coefficients ? presolver->coefficients[i] : 1;
    RowActivity *row = &presolver->rows[rows_of->items.at[i]];
    row->least += (value ? coefficient : 0) - MIN(coefficient, 0);
    row->most += (value ? coefficient : 0) - MAX(coefficient, 0);
    queue_row(presolver, rows_of->items.at[i]);
  }
}

static void set_side(ProgramPresolver *presolver, int32_t row, bool positive, bool binds) {
  const Program *program = presolver->program;
  presolver->rows[row].binds[positive] = binds;
  FOR_TERMS(term, program, row) {
    const int32_t column = program->terms.items.at[term];
    const bool value = (program_coefficient(program, term) > 0) == positive;
    presolver->columns[column].wanted_as[value] += binds ? 1 : -1;
    if (presolver->columns[column].wanted_as[value] == 0) {
      vec_push(&presolver->column_queue, column);
    }
  }
}

static void fix_needed_terms(ProgramPresolver *presolver, int32_t row, bool positive, Cost spare) {
  const Program *program = presolver->program;
  Cost largest = 0;
  FOR_TERMS(term, program, row) {
    const int32_t column = program->terms.items.at[term];
    const Cost coefficient = program_coefficient(program, term);
    if (presolver->columns[column].value == FREE && llabs(coefficient) > spare) {
      fix(presolver, column, (coefficient > 0) == positive);
    } else if (presolver->columns[column].value == FREE) {
      largest = MAX(largest, llabs(coefficient));
    }
  }
  presolver->rows[row].largest = largest;
  presolver->work += lists_size(&program->terms, row);
}

static void examine_side(ProgramPresolver *presolver, int32_t row, bool positive) {
  const RowActivity *state = &presolver->rows[row];
  const Cost bound = presolver->program->rows[row].bound;
  const Cost spare = positive ? state->most - bound : bound - state->least;
  if (spare < 0) {
    presolver->is_refuted = true;
  } else if (spare >= state->most - state->least) {
    set_side(presolver, row, positive, false);
  } else if (spare < state->largest) {
    fix_needed_terms(presolver, row, positive, spare);
  }
}

static void examine_row(ProgramPresolver *presolver, int32_t row) {
  presolver->rows[row].is_queued = false;
  for (int32_t positive = 0; positive < 2; positive++) {
    if (presolver->rows[row].binds[positive]) {
      examine_side(presolver, row, positive);
    }
  }
}

static void examine_column(ProgramPresolver *presolver, int32_t column) {
  const ColumnState *state = &presolver->columns[column];
  const bool is_free_of_cost = presolver->program->columns[column].cost == 0;
  if (state->value == FREE && (!state->wanted_as[1] || (!state->wanted_as[0] && is_free_of_cost))) {
    fix(presolver, column, state->wanted_as[1] > 0);
  }
}

static ProgramPresolver presolver_new(const Program *program) {
  ProgramPresolver presolver = {.program = program,
                                .rows_of_column =
                                    lists_transpose(&program->terms, program->column_count),
                                .rows = NEW(RowActivity, program->row_count),
                                .columns = NEW(ColumnState, program->column_count)};
  presolver.coefficients = program_coefficients_by_column(program, &presolver.rows_of_column);
  for (int32_t row = 0; row < program->row_count; row++) {
    RowActivity *state = &presolver.rows[row];
    FOR_TERMS(term, program, row) {
      const Cost coefficient = program_coefficient(program, term);
      *(coefficient < 0 ? &state->least : &state->most) += coefficient;
      state->largest = MAX(state->largest, llabs(coefficient));
    }
    for (int32_t positive = 0; positive < 2; positive++) {
      if (row_has_side(&program->rows[row], positive ? 1 : -1)) {
        set_side(&presolver, row, positive, true);
      }
    }
    queue_row(&presolver, row);
  }
  for (int32_t column = 0; column < program->column_count; column++) {
    presolver.columns[column].value = FREE;
    vec_push(&presolver.column_queue, column);
  }
  return presolver;
}

static void reduce(ProgramPresolver *presolver, const Deadline *deadline) {
  const int64_t most_work = WORK_PER_TERM * (int64_t)presolver->program->terms.items.count;
  IntVec *rows = &presolver->row_queue, *columns = &presolver->column_queue;
  for (uint32_t steps = 1; rows->count + columns->count > 0 && !presolver->is_refuted; steps++) {
    if (presolver->work > most_work || (steps % 4096 == 0 && deadline_passed(deadline))) {
      return;
    }
    if (rows->count > 0) {
      examine_row(presolver, rows->at[--rows->count]);
    } else {
      examine_column(presolver, columns->at[--columns->count]);
    }
  }
}

// The row over its free columns, whose numbers in the kernel are `place`. No term of an inequality
// needs to give more than the row lacks at its worst.
static void keep_row(ProgramPresolver *presolver, int32_t row, const int32_t *place,
                     Program *kernel) {
  const Program *program = presolver->program;
  const RowActivity *state = &presolver->rows[row];
  const Sense sense = !state->binds[0] ? AT_LEAST : !state->binds[1] ? AT_MOST : EQUAL;
  const Cost sign = sense == AT_MOST ? -1 : 1;
  const Cost lack = sign * (program->rows[row].bound - (sign > 0 ? state->least : state->most));
  const Cost cap = sense == EQUAL || lack <= 0 ? COST_INFINITE : lack;
  Cost divisor = 0;
  FOR_TERMS(term, program, row) {
    if (divisor != 1 && place[program->terms.items.at[term]] != NO_ITEM) {
      divisor = cost_gcd(MIN(llabs(program_coefficient(program, term)), cap), divisor);
    }
  }
  divisor = MAX(divisor, 1);
  presolver->is_refuted |= sense == EQUAL && lack % divisor != 0;
  Cost bound = sign * cost_divide_up(lack, divisor);
  FOR_TERMS(term, program, row) {
    const Cost original = program_coefficient(program, term);
    const Cost coefficient = MAX(MIN(original, cap), -cap) / divisor;
    if (place[program->terms.items.at[term]] != NO_ITEM && coefficient != 0) {
      program_term(kernel, place[program->terms.items.at[term]], coefficient);
      bound += sign * coefficient < 0 ? coefficient : 0;
    }
  }
  const Name name = program->rows[row].name;
  program_row(kernel, name.prefix ? name : NAME("row", row + 1), sense, bound);
}

static void take_kernel(ProgramPresolver *presolver, Presolved *presolved) {
  const Program *program = presolver->program;
  Program *kernel = &presolved->kernel.program;
  int32_t *place = NEW(int32_t, program->column_count);
  presolved->origin = NEW(int32_t, program->column_count);
  for (int32_t column = 0; column < program->column_count; column++) {
    place[column] = NO_ITEM;
    if (presolver->columns[column].value == FREE) {
      place[column] = program_column(kernel, program->columns[column]);
      presolved->origin[place[column]] = column;
    } else if (presolver->columns[column].value) {
      vec_push(&presolved->forced.items, column);
      presolved->forced.cost += program->columns[column].cost;
    }
  }
  for (int32_t row = 0, family = 0; row < program->row_count; row++) {
    while (family < program->family_count && program->families[family].first_row == row) {
      program_family(kernel, program->families[family++].description);
    }
    if (presolver->rows[row].binds[0] || presolver->rows[row].binds[1]) {
      keep_row(presolver, row, place, kernel);
    }
  }
  memory_free(place);
}

void program_presolve(const Problem *problem, const PresolveOptions *options,
                      Presolved *presolved) {
  ProgramPresolver presolver = presolver_new(&problem->program);
  reduce(&presolver, options->deadline);
  lists_free(&presolver.rows_of_column);
  memory_free(presolver.coefficients);

  const Presolved empty = {.kernel = {.type = &program_type, .program = {0}}};
  *presolved = empty;
  take_kernel(&presolver, presolved);
  if (presolver.is_refuted) {
    presolved_free(presolved);
    *presolved = empty;
    program_row(&presolved->kernel.program, (Name){.prefix = "contradiction"}, AT_LEAST, 1);
    presolved->lower_bound = COST_INFINITE;
  }
  presolved->kernel.any_will_do = problem->any_will_do;
  presolved->kernel.limit = cost_less(problem->limit, presolved->forced.cost);
  memory_free(presolver.rows);
  memory_free(presolver.columns);
  vec_free(&presolver.row_queue);
  vec_free(&presolver.column_queue);
}
