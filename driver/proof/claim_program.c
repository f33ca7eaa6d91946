// The claim for a 0-1 program: a variable for each column, a bound on a weighted sum for each side
// of each row, and one for the objective. A cover with side rules has the claim of its program, in
// which columns keep their positions. Other columns stand in a line. There are no reductions.
#include "driver/proof/claim.h"

static void hash_program(const Program *program, Hasher *hasher) {
  HASH(hasher, program->row_count, program->column_count);
  for (int32_t column = 0; column < program->column_count; column++) {
    claim_hash_cost(hasher, program->columns[column].cost);
  }
  for (int32_t row = 0; row < program->row_count; row++) {
    HASH(hasher, lists_size(&program->terms, row), program->rows[row].sense != AT_MOST,
         program->rows[row].sense != AT_LEAST);
    claim_hash_cost(hasher, program->rows[row].bound);
    for (int32_t i = program->terms.start.at[row]; i < program->terms.start.at[row + 1]; i++) {
      HASH(hasher, program->terms.items.at[i]);
      claim_hash_cost(hasher, program_coefficient(program, i));
    }
  }
}

// `cover` is NULL for a plain program.
static Point position_of(const SetCover *cover, int32_t column) {
  if (!cover || !cover->column_at) {
    return (Point){column, 0};
  }
  return column < cover->column_count ? cover->column_at[column]
                                      : cover->row_at[column - cover->column_count];
}

// `sign` times the row is at most `sign` times its bound. A negative term counts its column's
// being 0, as -a x = a (1 - x) - a.
static void encode_side(const Program *program, const SetCover *cover, int32_t row, Cost sign,
                        CountInput *inputs, ProofClaim *claim) {
  const int32_t first = program->terms.start.at[row], count = lists_size(&program->terms, row);
  Cost bound = sign * program->rows[row].bound;
  for (int32_t i = 0; i < count; i++) {
    const int32_t column = program->terms.items.at[first + i];
    const Cost coefficient = sign * program_coefficient(program, first + i);
    inputs[i] = (CountInput){.literal = coefficient < 0 ? -(column + 1) : column + 1,
                             .at = position_of(cover, column),
                             .weight = llabs(coefficient)};
    bound -= MIN(coefficient, 0);
  }
  claim_sum_at_most(claim, inputs, count, bound);
}

static void encode(const Program *program, const SetCover *cover, Cost bound, ProofClaim *claim) {
  claim->sink.variable_count = program->column_count;
  CountInput *inputs = NEW(CountInput, program->column_count);
  for (int32_t row = 0; row < program->row_count && !claim->sink.stopped; row++) {
    if (program->rows[row].sense != AT_MOST) {
      encode_side(program, cover, row, -1, inputs, claim);
    }
    if (program->rows[row].sense != AT_LEAST) {
      encode_side(program, cover, row, 1, inputs, claim);
    }
  }
  for (int32_t column = 0; column < program->column_count; column++) {
    inputs[column] = (CountInput){.literal = column + 1,
                                  .at = position_of(cover, column),
                                  .weight = program->columns[column].cost};
  }
  claim_sum_at_most(claim, inputs, program->column_count, bound);
  memory_free(inputs);
}

static void hash(const Problem *problem, Hasher *hasher) {
  if (problem->type == &program_type) {
    hash_program(&problem->program, hasher);
    return;
  }
  Program program = set_cover_program(&problem->cover);
  hash_program(&program, hasher);
  for (int32_t column = 0; column < program.column_count; column++) {
    const Point at = position_of(&problem->cover, column);
    HASH(hasher, at.x, at.y);
  }
  program_free(&program);
}

static bool build(const Problem *problem, Cost bound, Reductions *reductions, ProofClaim *claim,
                  Error *error) {
  (void)reductions;
  (void)error;
  if (problem->type == &program_type) {
    encode(&problem->program, NULL, bound, claim);
  } else {
    Program program = set_cover_program(&problem->cover);
    encode(&program, &problem->cover, bound, claim);
    program_free(&program);
  }
  return true;
}

static const char encoding[] =
    "a variable for each column, a weighted sum for each row and the cost";

const ClaimType program_claim = {&program_type, encoding, hash, build, .has_reductions = false};
const ClaimType side_cover_claim = {&side_cover_type, encoding, hash, build,
                                    .has_reductions = false};
