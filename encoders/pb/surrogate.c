// Each counter propagates on its own, so a solver is slow to see that a choice is a bad trade
// between the objective and several rows. But the objective less any multiples y of the rows is a
// sum too, a surrogate constraint (Glover). For rows A x >= b and y >= 0, every solution has
//
//   c x >= (c - y A) x + y b.
//
// With y near the linear relaxation's duals, the weights c - y A are reduced costs, and a bound on
// c x leaves little room for choices that go against them. A subgradient ascent finds y. It is then
// rounded to whole numbers, so the sum is implied exactly however good or bad y is.
#include "encoders/pb/surrogate.h"

#include "encoders/pb/sum.h"

#include <math.h>
#include <string.h>

enum {
  MOST_WORK = 20000000, // terms visited
  FEWEST_STEPS = 100,
  MOST_STEPS = 1000,
  RESOLUTION = 32, // of the counter: weights are rounded down to this fraction of the room
};
#define FINAL_STEP 1e-3 // of the first
#define MOMENTUM 0.7

typedef struct {
  const Program *program;
  double *duals, *norms, *direction; // by row
  double *reduced;                   // by column
} Ascent;

// Sets the reduced costs, and returns the lower bound that the duals give.
static double price(const Ascent *ascent) {
  const Program *program = ascent->program;
  const Lists *terms = &program->terms;
  double bound = 0;
  for (int32_t column = 0; column < program->column_count; column++) {
    ascent->reduced[column] = (double)program->columns[column].cost;
  }
  for (int32_t row = 0; row < program->row_count; row++) {
    bound += ascent->duals[row] * (double)program->rows[row].bound;
    for (int32_t i = terms->start.at[row]; i < terms->start.at[row + 1]; i++) {
      ascent->reduced[terms->items.at[i]] -=
          ascent->duals[row] * (double)program_coefficient(program, i);
    }
  }
  for (int32_t column = 0; column < program->column_count; column++) {
    bound += MIN(ascent->reduced[column], 0);
  }
  return bound;
}

// Moves each dual by how far the columns of negative reduced cost fall short of its row.
static void take_step(const Ascent *ascent, double step) {
  const Program *program = ascent->program;
  const Lists *terms = &program->terms;
  for (int32_t row = 0; row < program->row_count; row++) {
    double shortfall = (double)program->rows[row].bound;
    for (int32_t i = terms->start.at[row]; i < terms->start.at[row + 1]; i++) {
      shortfall -=
          ascent->reduced[terms->items.at[i]] < 0 ? (double)program_coefficient(program, i) : 0;
    }
    ascent->direction[row] = MOMENTUM * ascent->direction[row] + shortfall / ascent->norms[row];
    const double dual = ascent->duals[row] + step * ascent->direction[row];
    const Sense sense = program->rows[row].sense;
    ascent->duals[row] = sense == AT_LEAST ? MAX(dual, 0) : sense == AT_MOST ? MIN(dual, 0) : dual;
  }
}

static double *find_duals(const Program *program, double total_cost, int32_t steps) {
  const int32_t rows = program->row_count;
  const Ascent ascent = {program, NEW(double, rows), NEW(double, rows), NEW(double, rows),
                         NEW(double, program->column_count)};
  for (int32_t row = 0; row < rows; row++) {
    for (int32_t i = program->terms.start.at[row]; i < program->terms.start.at[row + 1]; i++) {
      const double coefficient = (double)program_coefficient(program, i);
      ascent.norms[row] += coefficient * coefficient;
    }
    ascent.norms[row] = MAX(ascent.norms[row], 1);
  }
  double *best = NEW(double, rows), best_bound = 0;
  for (int32_t i = 0; i < steps; i++) {
    const double bound = price(&ascent), left = 1 - (double)i / steps;
    if (bound > best_bound) {
      best_bound = bound;
      memcpy(best, ascent.duals, (size_t)rows * sizeof *best);
    }
    take_step(&ascent,
              total_cost / program->column_count * (left * left * left * left + FINAL_STEP));
  }
  memory_free(ascent.duals);
  memory_free(ascent.norms);
  memory_free(ascent.direction);
  memory_free(ascent.reduced);
  return best;
}

// Of all that goes into the surrogate, at a scale of 1.
static double magnitude(const Program *program, const double *duals, double total_cost) {
  double total = total_cost;
  for (int32_t row = 0; row < program->row_count; row++) {
    total += fabs(duals[row] * (double)program->rows[row].bound);
    for (int32_t i = program->terms.start.at[row]; i < program->terms.start.at[row + 1]; i++) {
      total += fabs(duals[row] * (double)program_coefficient(program, i));
    }
  }
  return total;
}

static Surrogate combine(const Program *program, const double *duals, Cost scale) {
  Surrogate surrogate = {NEW(Cost, program->column_count), scale, .room = COST_INFINITE};
  for (int32_t column = 0; column < program->column_count; column++) {
    surrogate.weights[column] = scale * program->columns[column].cost;
  }
  for (int32_t row = 0; row < program->row_count; row++) {
    const Cost multiple = (Cost)(duals[row] * (double)scale);
    surrogate.constant += multiple * program->rows[row].bound;
    for (int32_t i = program->terms.start.at[row]; i < program->terms.start.at[row + 1]; i++) {
      surrogate.weights[program->terms.items.at[i]] -= multiple * program_coefficient(program, i);
    }
  }
  return surrogate;
}

Surrogate surrogate_of_program(const Program *program) {
  const int64_t size =
      (int64_t)program->terms.items.count + program->row_count + program->column_count + 1;
  double total_cost = 0;
  for (int32_t column = 0; column < program->column_count; column++) {
    total_cost += (double)program->columns[column].cost;
  }
  if (total_cost == 0 || MOST_WORK / size < FEWEST_STEPS) {
    return (Surrogate){0};
  }
  double *duals = find_duals(program, total_cost, (int32_t)MIN(MOST_WORK / size, MOST_STEPS));
  const double scale = (double)COST_MOST / 2 / magnitude(program, duals, total_cost);
  const Surrogate surrogate = scale >= 1 ? combine(program, duals, (Cost)scale) : (Surrogate){0};
  memory_free(duals);
  return surrogate;
}

void surrogate_assert(Formula *formula, Cost bound, int64_t memory_limit) {
  Surrogate *surrogate = &formula->surrogate;
  if (!surrogate->weights || bound < 0 || bound > COST_MOST / surrogate->scale) {
    return;
  }
  const Sum sum = {.terms = {.literals = formula->costs.at,
                             .weights = surrogate->weights,
                             .count = formula->costs.count,
                             .groups = formula->cost_groups},
                   .bound = surrogate->scale * bound - surrogate->constant,
                   .exclusions = formula_exclusions(formula),
                   .memory_limit = memory_limit,
                   .resolution = RESOLUTION};
  Cost room = sum.bound;
  for (int32_t i = 0; i < formula->costs.count; i++) {
    room -= MIN(surrogate->weights[i], 0);
  }
  if (room < surrogate->room - surrogate->room / 4) {
    surrogate->room = room;
    sum_at_most(formula->sink, &sum, NULL, &(Error){0}); // it is only a help, so it need not fit
  }
}
