// The relaxation is Chvatal-Gomory rounding, and the clauses are minimal cover inequalities.
#include "backends/mip/coarse_rows.h"

// A clause is violated enough if its literals add up to less.
#define VIOLATED_BELOW 0.9

bool coarse_rows_needed(const Program *program) {
  for (int32_t term = 0; program->coefficients && term < program->terms.items.count; term++) {
    if (llabs(program->coefficients[term]) > LARGEST_SAFE_COEFFICIENT) {
      return true;
    }
  }
  return false;
}

// A column that is 1 at the centre is complemented, rounded, and complemented again.
static void add_side(CoarseRows *coarse, int32_t row, Cost sign, Cost divisor, const bool *centre) {
  const Program *program = coarse->original;
  Cost lack = sign * program->rows[row].bound, rounded_sum = 0; // both at the centre
  for (int32_t i = program->terms.start.at[row]; i < program->terms.start.at[row + 1]; i++) {
    const int32_t column = program->terms.items.at[i];
    const Cost exact = sign * program_coefficient(program, i), turn = centre[column] ? -1 : 1;
    const Cost rounded = turn * cost_divide_up(turn * exact, divisor);
    lack -= centre[column] ? exact : 0;
    rounded_sum += centre[column] ? rounded : 0;
    if (rounded != 0) {
      program_term(&coarse->relaxed, column, rounded);
    }
  }
  program_row(&coarse->relaxed, (Name){0}, AT_LEAST, rounded_sum + cost_divide_up(lack, divisor));
}

static void relax_row(CoarseRows *coarse, int32_t row, const bool *centre) {
  const Program *program = coarse->original;
  Cost divisor = 0, largest = 0;
  for (int32_t i = program->terms.start.at[row]; i < program->terms.start.at[row + 1]; i++) {
    divisor = cost_gcd(llabs(program_coefficient(program, i)), divisor);
    largest = MAX(largest, llabs(program_coefficient(program, i)));
  }
  if (largest > divisor * LARGEST_SAFE_COEFFICIENT) {
    divisor = cost_divide_up(largest, LARGEST_SAFE_COEFFICIENT);
    vec_push(&coarse->inexact, row);
  }
  for (Cost sign = -1; sign <= 1; sign += 2) {
    if (row_has_side(&program->rows[row], sign)) {
      add_side(coarse, row, sign, MAX(divisor, 1), centre);
    }
  }
}

CoarseRows coarse_rows_of(const Program *program, const bool *centre) {
  CoarseRows coarse = {.original = program};
  for (int32_t column = 0; column < program->column_count; column++) {
    program_column(&coarse.relaxed, program->columns[column]);
  }
  for (int32_t row = 0; row < program->row_count; row++) {
    relax_row(&coarse, row, centre);
  }
  return coarse;
}

// A term of a side, as a literal with a positive weight.
typedef struct {
  Literal literal;
  Cost weight;
  double value;
} WeightedLiteral;

static int falsest_then_heaviest(const void *left, const void *right) {
  const WeightedLiteral *a = left, *b = right;
  if (a->value != b->value) {
    return a->value < b->value ? -1 : 1;
  }
  return a->weight != b->weight ? (a->weight > b->weight ? -1 : 1)
                                : abs(a->literal) - abs(b->literal);
}

// Of literals that weigh more than the side can spare, one must be true.
static void separate_side(const Program *program, int32_t row, Cost sign, const double *values,
                          ClauseSink *violated) {
  const int32_t first = program->terms.start.at[row], size = lists_size(&program->terms, row);
  WeightedLiteral *candidates = NEW(WeightedLiteral, size);
  Cost spare = -sign * program->rows[row].bound;
  for (int32_t i = 0; i < size; i++) {
    const int32_t column = program->terms.items.at[first + i];
    const Cost coefficient = sign * program_coefficient(program, first + i);
    candidates[i] = coefficient > 0
                        ? (WeightedLiteral){column + 1, coefficient, values[column]}
                        : (WeightedLiteral){-column - 1, -coefficient, 1 - values[column]};
    spare += MAX(coefficient, 0);
  }
  qsort(candidates, (size_t)size, sizeof *candidates, falsest_then_heaviest);
  int32_t taken = 0;
  while (taken < size && spare >= 0) {
    spare -= candidates[taken++].weight;
  }
  IntVec clause = {0};
  double sum = 0;
  while (spare < 0 && taken-- > 0) {
    if (spare + candidates[taken].weight < 0) {
      spare += candidates[taken].weight;
    } else {
      vec_push(&clause, candidates[taken].literal);
      sum += candidates[taken].value;
    }
  }
  if (spare < 0 && sum < VIOLATED_BELOW) {
    sink_clause(violated, clause.at, clause.count);
  }
  vec_free(&clause);
  memory_free(candidates);
}

void coarse_rows_separate(const CoarseRows *coarse, const double *values, ClauseSink *violated) {
  for (int32_t i = 0; i < coarse->inexact.count; i++) {
    for (Cost sign = -1; sign <= 1; sign += 2) {
      if (row_has_side(&coarse->original->rows[coarse->inexact.at[i]], sign)) {
        separate_side(coarse->original, coarse->inexact.at[i], sign, values, violated);
      }
    }
  }
}

void coarse_rows_free(CoarseRows *coarse) {
  program_free(&coarse->relaxed);
  vec_free(&coarse->inexact);
}
