// Each side of a row becomes a clause, an at-most-one constraint or a counter. A counter's tree
// follows the other rows, and literals that they keep apart share an input.
#include "encoders/pb/program_cnf.h"

#include "encoders/card/amo.h"
#include "encoders/pb/exclusions.h"
#include "encoders/pb/inequality.h"
#include "encoders/pb/sum.h"
#include "encoders/pb/surrogate.h"

enum {
  LONGEST_LOCAL_ROW = 64, // a longer one says little about which columns belong together
  SHORTEST_SHAPED_SUM = 16,
};

typedef struct {
  const Program *program;
  const EncodeOptions *options;
  Formula *formula;
  Inequality inequality;
  Lists groups_of;       // by column, once a sum needs them
  int32_t *local_number; // by group: from 1 within the current sum, else 0
  int64_t work_left;     // for shaping sums, so that encoding stays linear
  bool has_sums;
} Encoder;

static Lists local_rows(const Program *program) {
  Lists groups = {0};
  for (int32_t row = 0; row < program->row_count; row++) {
    const int32_t size = lists_size(&program->terms, row);
    if (size > 1 && size <= LONGEST_LOCAL_ROW && size < program->column_count) {
      vec_append(&groups.items, lists_begin(&program->terms, row), size);
      lists_close(&groups);
    }
  }
  return groups;
}

// The formula's groups, as far as they touch these literals.
static Lists groups_within(Encoder *encoder, const IntVec *literals) {
  const Lists *groups = &encoder->formula->own_groups, *groups_of = &encoder->groups_of;
  if (!encoder->local_number) {
    encoder->groups_of = lists_transpose(groups, encoder->program->column_count);
    encoder->local_number = NEW(int32_t, groups->count);
  }
  IntVec met = {0};
  Lists by_literal = {0};
  for (int32_t i = 0; i < literals->count; i++) {
    const int32_t column = abs(literals->at[i]) - 1;
    for (const int32_t *at = lists_begin(groups_of, column); at < lists_end(groups_of, column);
         at++) {
      if (encoder->local_number[*at] == 0) {
        vec_push(&met, *at);
        encoder->local_number[*at] = met.count;
      }
      vec_push(&by_literal.items, encoder->local_number[*at] - 1);
    }
    lists_close(&by_literal);
  }
  for (int32_t i = 0; i < met.count; i++) {
    encoder->local_number[met.at[i]] = 0;
  }
  const Lists within = lists_transpose(&by_literal, met.count);
  encoder->work_left -= by_literal.items.count;
  lists_free(&by_literal);
  vec_free(&met);
  return within;
}

static void encode_sum(Encoder *encoder) {
  const Inequality *inequality = &encoder->inequality;
  const EncodeOptions *options = encoder->options;
  Formula *formula = encoder->formula;
  const bool shaped = inequality->literals.count >= SHORTEST_SHAPED_SUM && formula->cost_groups &&
                      encoder->work_left > 0;
  Lists groups = shaped ? groups_within(encoder, &inequality->literals) : (Lists){0};
  const Sum sum = {.terms = {.literals = inequality->literals.at,
                             .weights = inequality->weights,
                             .count = inequality->literals.count,
                             .groups = shaped ? &groups : NULL},
                   .bound = inequality->bound,
                   .exclusions = formula_exclusions(formula),
                   .card = options->card,
                   .memory_limit = options->memory_limit};
  Error unheard;
  if (!sum_at_most(formula->sink, &sum, NULL, options->refusal ? options->refusal : &unheard)) {
    formula->sink->stopped = true;
  }
  lists_free(&groups);
}

static void encode_side(Encoder *encoder, int32_t row, Sense side) {
  ClauseSink *sink = encoder->formula->sink;
  Inequality *inequality = &encoder->inequality;
  IntVec *literals = &inequality->literals;
  inequality_of_row(inequality, encoder->program, row, side);
  for (int32_t i = 0; i < inequality->false_literals.count; i++) {
    sink_family(sink, "what would pass a bound alone is false");
    CLAUSE(sink, -inequality->false_literals.at[i]);
  }
  if (inequality->kind == INEQUALITY_CLAUSE) {
    for (int32_t i = 0; i < literals->count; i++) {
      literals->at[i] = -literals->at[i];
    }
    sink_family(sink, "constraints that are clauses");
    sink_clause(sink, literals->at, literals->count);
  } else if (inequality->kind == INEQUALITY_AT_MOST_ONE) {
    sink_family(sink, "constraints that allow at most one of their literals");
    amo_encode(encoder->options->amo, sink, literals->at, literals->count);
  } else if (inequality->kind == INEQUALITY_SUM) {
    encoder->has_sums = true;
    encode_sum(encoder);
  }
}

void program_to_cnf(const Program *program, const EncodeOptions *options, Formula *formula) {
  for (int32_t column = 0; column < program->column_count; column++) {
    formula_cost(formula, formula_decision(formula, program->columns[column].item),
                 program->columns[column].cost);
  }
  formula->own_groups = local_rows(program);
  formula->cost_groups = formula->own_groups.count > 0 ? &formula->own_groups : NULL;
  formula->exclusions = exclusions_of_program(program);
  Encoder encoder = {program, options, formula,
                     .work_left = (int64_t)LONGEST_LOCAL_ROW * program->terms.items.count};
  for (int32_t row = 0; row < program->row_count && !formula->sink->stopped; row++) {
    encode_side(&encoder, row, AT_LEAST);
    encode_side(&encoder, row, AT_MOST);
  }
  if (options->adds_implied && encoder.has_sums && !formula->sink->stopped) {
    formula->surrogate = surrogate_of_program(program);
  }
  inequality_free(&encoder.inequality);
  lists_free(&encoder.groups_of);
  memory_free(encoder.local_number);
}

void program_model_to_cnf(ProgramEncoder *to_program, const Problem *problem,
                          const EncodeOptions *options, Formula *formula) {
  Program program = {0};
  to_program(problem, options, &program);
  program_to_cnf(&program, options, formula);
  program_free(&program);
}
