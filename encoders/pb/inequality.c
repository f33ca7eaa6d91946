#include "encoders/pb/inequality.h"

// A negative coefficient is a positive one on the negated literal, and a constant. Returns the sum
// of the weights.
static Cost read_terms(Inequality *inequality, const Program *program, int32_t row, Cost sign) {
  const int32_t first = program->terms.start.at[row], end = program->terms.start.at[row + 1];
  inequality->bound = sign * program->rows[row].bound;
  for (int32_t term = first; term < end; term++) {
    inequality->bound -= MIN(sign * program_coefficient(program, term), 0);
  }
  RESERVE(Cost, inequality->weights, inequality->weight_capacity, end - first);
  Cost total = 0;
  for (int32_t term = first; term < end && inequality->bound >= 0; term++) {
    const Cost coefficient = sign * program_coefficient(program, term);
    const Literal literal = (program->terms.items.at[term] + 1) * (coefficient < 0 ? -1 : 1);
    if (llabs(coefficient) > inequality->bound) {
      vec_push(&inequality->false_literals, literal);
    } else if (coefficient != 0) {
      total += inequality->weights[inequality->literals.count] = llabs(coefficient);
      vec_push(&inequality->literals, literal);
    }
  }
  return total;
}

// The false literals must save `excess` between them, and to save more is of no use.
static void saturate(Inequality *inequality, Cost excess) {
  Cost least = COST_INFINITE, second = COST_INFINITE;
  for (int32_t i = 0; i < inequality->literals.count; i++) {
    const Cost weight = MIN(inequality->weights[i], excess);
    inequality->bound -= inequality->weights[i] - weight;
    inequality->weights[i] = weight;
    second = MIN(second, MAX(least, weight));
    least = MIN(least, weight);
  }
  if (least == excess) {
    inequality->kind = INEQUALITY_CLAUSE;
  } else {
    inequality->kind = second > inequality->bound - least ? INEQUALITY_AT_MOST_ONE : INEQUALITY_SUM;
  }
}

void inequality_of_row(Inequality *inequality, const Program *program, int32_t row, Sense side) {
  inequality->literals.count = inequality->false_literals.count = 0;
  inequality->kind = INEQUALITY_HOLDS;
  if (program->rows[row].sense == side || program->rows[row].sense == EQUAL) {
    const Cost total = read_terms(inequality, program, row, side == AT_MOST ? 1 : -1);
    if (inequality->bound < 0) {
      inequality->kind = INEQUALITY_CLAUSE; // the empty one
    } else if (total > inequality->bound) {
      saturate(inequality, total - inequality->bound);
    }
  }
}

void inequality_free(Inequality *inequality) {
  vec_free(&inequality->literals);
  vec_free(&inequality->false_literals);
  memory_free(inequality->weights);
}
