#include "backends/count/inequalities.h"

#include <math.h>

#define ITERATIONS_PER_COLUMN 5
#define MOST_ITERATIONS 2000

// Adds "sign times the row is at least sign times its bound", given the row's terms by column.
static void add_side(Inequalities *system, const IntVec *columns, const Cost *coefficient,
                     Cost sign, Cost bound) {
  Cost demand = sign * bound;
  for (int32_t i = 0; i < columns->count; i++) {
    demand -= MIN(sign * coefficient[columns->at[i]], 0);
  }
  if (demand <= 0) {
    return;
  }
  Lists *rows = &system->incidence.columns_of_row;
  for (int32_t i = 0; i < columns->count; i++) {
    const Cost weight = sign * coefficient[columns->at[i]];
    if (weight != 0) {
      system->terms[rows->items.count] = (LiteralWeight){MIN(llabs(weight), demand), weight > 0};
      vec_push(&rows->items, columns->at[i]);
    }
  }
  system->demands[rows->count] = demand;
  lists_close(rows);
}

Inequalities inequalities_of(const Program *program) {
  Inequalities system = {program,
                         {.column_count = program->column_count},
                         NEW(LiteralWeight, 2 * (int64_t)program->terms.items.count),
                         NEW(Cost, 2 * (int64_t)program->row_count)};
  Cost *coefficient = NEW(Cost, program->column_count);
  IntVec columns = {0};
  for (int32_t row = 0; row < program->row_count; row++) {
    columns.count = 0;
    vec_append(&columns, lists_begin(&program->terms, row), lists_size(&program->terms, row));
    for (int32_t i = 0; i < columns.count; i++) {
      coefficient[columns.at[i]] = program_coefficient(program, program->terms.start.at[row] + i);
    }
    ints_sort(columns.at, columns.count);
    if (program->rows[row].sense != AT_MOST) {
      add_side(&system, &columns, coefficient, 1, program->rows[row].bound);
    }
    if (program->rows[row].sense != AT_LEAST) {
      add_side(&system, &columns, coefficient, -1, program->rows[row].bound);
    }
  }
  set_cover_index(&system.incidence);
  vec_free(&columns);
  memory_free(coefficient);
  return system;
}

void inequalities_free(Inequalities *system) {
  set_cover_free(&system->incidence);
  memory_free(system->terms);
  memory_free(system->demands);
}

LiteralWeight inequalities_term(const Inequalities *system, int32_t row, int32_t column) {
  const Lists *rows = &system->incidence.columns_of_row;
  const int32_t first = rows->start.at[row];
  return system
      ->terms[first +
              ints_find(&(IntVec){rows->items.at + first, lists_size(rows, row), 0}, column)];
}

// The relaxation, with each row divided by its largest weight and the costs by their mean.
typedef struct {
  double cost, step, value, reflected, pull;
} RelaxedColumn;

typedef struct {
  int32_t column; // its place in the component
  double coefficient;
} RelaxedTerm;

typedef struct {
  const RelaxedTerm *begin, *end;
  double scale, demand, step, price;
} RelaxedRow;

static RelaxedRow relax_row(const Inequalities *system, int32_t row, const IntVec *columns,
                            RelaxedColumn *relaxed, RelaxedTerm *terms) {
  const Lists *rows = &system->incidence.columns_of_row;
  const LiteralWeight *weights = system->terms + rows->start.at[row];
  const int32_t size = lists_size(rows, row);
  RelaxedRow result = {terms, terms + size, .demand = (double)system->demands[row]};
  for (int32_t i = 0; i < size; i++) {
    result.scale = fmax(result.scale, (double)weights[i].weight);
    result.demand -= weights[i].value ? 0 : (double)weights[i].weight;
  }
  result.demand /= result.scale;
  for (int32_t i = 0; i < size; i++) {
    const double weight = (double)weights[i].weight / result.scale;
    terms[i] = (RelaxedTerm){ints_find(columns, lists_begin(rows, row)[i]),
                             weights[i].value ? weight : -weight};
    result.step += weight;
    relaxed[terms[i].column].step += weight;
  }
  return result;
}

// The primal-dual hybrid gradient method. Steps are the reciprocals of the `step` members.
static void iterate(RelaxedColumn *columns, int32_t column_count, RelaxedRow *rows,
                    int32_t row_count) {
  for (RelaxedColumn *column = columns; column < columns + column_count; column++) {
    const double moved = column->value - (column->cost - column->pull) / column->step;
    const double value = MIN(MAX(moved, 0), 1);
    column->reflected = 2 * value - column->value;
    column->value = value;
    column->pull = 0;
  }
  for (RelaxedRow *row = rows; row < rows + row_count; row++) {
    double shortfall = row->demand;
    for (const RelaxedTerm *term = row->begin; term < row->end; term++) {
      shortfall -= term->coefficient * columns[term->column].reflected;
    }
    row->price = MAX(row->price + shortfall / row->step, 0);
    for (const RelaxedTerm *term = row->begin; term < row->end; term++) {
      columns[term->column].pull += term->coefficient * row->price;
    }
  }
}

void inequalities_price(const Inequalities *system, const IntVec *rows, const IntVec *columns,
                        const Deadline *deadline, double *prices) {
  double mean_cost = 0;
  for (int32_t i = 0; i < columns->count; i++) {
    mean_cost += (double)system->program->columns[columns->at[i]].cost / columns->count;
  }
  RelaxedColumn *relaxed_columns = NEW(RelaxedColumn, columns->count);
  int64_t term_count = 0;
  for (int32_t i = 0; i < columns->count; i++) {
    const double cost = (double)system->program->columns[columns->at[i]].cost;
    relaxed_columns[i].cost = cost == 0 ? 0 : cost / mean_cost;
    term_count += lists_size(&system->incidence.rows_of_column, columns->at[i]);
  }
  RelaxedRow *relaxed_rows = NEW(RelaxedRow, rows->count);
  RelaxedTerm *const terms = NEW(RelaxedTerm, term_count), *next = terms;
  for (int32_t i = 0; i < rows->count; i++) {
    relaxed_rows[i] = relax_row(system, rows->at[i], columns, relaxed_columns, next);
    next += relaxed_rows[i].end - relaxed_rows[i].begin;
  }
  for (int64_t left = MIN((int64_t)ITERATIONS_PER_COLUMN * columns->count, MOST_ITERATIONS);
       left > 0 && !deadline_passed(deadline); left--) {
    iterate(relaxed_columns, columns->count, relaxed_rows, rows->count);
  }
  for (int32_t i = 0; i < rows->count; i++) {
    prices[rows->at[i]] = relaxed_rows[i].price * mean_cost / relaxed_rows[i].scale;
  }
  memory_free(terms);
  memory_free(relaxed_rows);
  memory_free(relaxed_columns);
}
