#include "tests/support/program_cases.h"

#include "tests/unit.h"

#include <math.h>

enum { MOST_COLUMNS = 12 };
typedef enum { EVEN, EVERY_ORDER, CLOSE, BIG_AND_SMALL, STYLE_COUNT } Style;

static Cost draw(Random *random, Style style, Cost most) {
  const Cost small = random_below(random, (int32_t)MIN(most, 9));
  switch (style) {
  case EVEN:
    return 1 + (Cost)(random_next(random) % (uint64_t)most);
  case EVERY_ORDER:
    return (Cost)pow((double)most, random_unit(random));
  case CLOSE:
    return most - small;
  default:
    return random_below(random, 3) == 0 ? most - small : 1 + small;
  }
}

static Problem with_columns(Random *random, Cost most_cost) {
  Problem problem = {.type = &program_type, .limit = COST_INFINITE, .program = {0}};
  const Style style = (Style)random_below(random, STYLE_COUNT);
  for (int32_t left = 1 + random_below(random, MOST_COLUMNS); left > 0; left--) {
    const bool is_free = most_cost != 1 && random_below(random, 8) == 0;
    program_column(&problem.program,
                   (Column){.cost = is_free || !most_cost ? 0 : draw(random, style, most_cost)});
  }
  return problem;
}

Problem program_case(Random *random, Magnitudes most) {
  Problem problem = with_columns(random, most.cost);
  Program *program = &problem.program;
  const uint64_t planted = random_next(random);
  for (int32_t rows = random_below(random, 8); rows > 0; rows--) {
    const Style style = (Style)random_below(random, STYLE_COUNT);
    const int32_t negatives = random_below(random, 4), density = 2 + random_below(random, 3);
    const uint64_t values = random_below(random, 8) ? planted : random_next(random);
    Cost bound = 0;
    for (int32_t column = 0; column < program->column_count; column++) {
      if (random_below(random, 5) < density) {
        const Cost sign = random_below(random, 3) < negatives ? -1 : 1;
        const Cost coefficient = sign * draw(random, style, most.coefficient);
        program_term(program, column, coefficient);
        bound += values >> column & 1 ? coefficient : 0;
      }
    }
    bound += random_below(random, 4) ? 0 : random_below(random, 3) - 1;
    program_row(program, (Name){0}, (Sense)(random_below(random, 5) % 3), bound);
  }
  return problem;
}

Problem program_case_of_cover(Random *random, Cost most_cost) {
  Problem problem = with_columns(random, most_cost);
  Program *program = &problem.program;
  for (int32_t rows = random_below(random, 24); rows > 0; rows--) {
    const Cost sign = random_below(random, 2) ? 1 : -1, need = 1 + random_below(random, 5);
    const int32_t surely = random_below(random, program->column_count);
    for (int32_t column = program->column_count - 1; column >= 0; column--) {
      if (column == surely || random_below(random, 4) == 0) {
        program_term(program, column, sign * (need + random_below(random, 3)));
      }
    }
    program_row(program, (Name){0}, sign > 0 ? AT_LEAST : AT_MOST,
                random_below(random, 8) ? sign * need : 0);
  }
  return problem;
}

Cost program_case_optimum(const Program *program) {
  Cost optimum = COST_INFINITE;
  bool values[MOST_COLUMNS];
  assert_true(program->column_count <= MOST_COLUMNS);
  for (uint32_t set = 0; set < 1U << program->column_count; set++) {
    Cost cost = 0;
    for (int32_t column = 0; column < program->column_count; column++) {
      values[column] = set >> column & 1;
      cost += values[column] ? program->columns[column].cost : 0;
    }
    optimum = cost < optimum && program_holds(program, values) ? cost : optimum;
  }
  return optimum;
}

void program_case_assert_sound(Incumbent *incumbent, Cost optimum) {
  const Program *program = &incumbent->problem->program;
  assert_true(incumbent->lower <= optimum);
  if (incumbent->upper != COST_INFINITE) {
    bool *values = vec_to_marks(&incumbent->best, program->column_count);
    assert_true(program_holds(program, values));
    assert_true(incumbent->upper >= optimum);
    memory_free(values);
  }
}
