// The encodings on their own.
#include "api/handle.h"

#include "encoders/pb/sum.h"

typedef struct {
  Call call;
  Work encoding;
  const gridc_solver *solver;
  const gridc_sum *sum;
  int32_t *last_variable;
  ClauseSink sink;
  gridc_clause *clause;
  void *context;
} SumCall;

static void pass_clause(ClauseSink *sink, const Literal *literals, int32_t count) {
  const SumCall *call = CONTAINER_OF(sink, SumCall, sink);
  call->clause(call->context, literals, (size_t)count);
}

static bool check_terms(const gridc_sum *sum, int32_t last_variable, Error *error) {
  enum { MOST = 1000000000 };
  if (sum->count > MOST || last_variable < 0 || last_variable > MOST) {
    return FAIL(error, ERROR_INPUT, "a sum takes from 0 to %d literals and variables", MOST);
  }
  Cost room = COST_MOST;
  for (size_t i = 0; i < sum->count; i++) {
    const int32_t literal = sum->literals[i];
    const Cost weight = sum->weights ? sum->weights[i] : 1;
    if (literal == 0 || literal > last_variable || literal < -last_variable) {
      return FAIL(error, ERROR_INPUT, "the literal %d is not one of the variables 1 to %d", literal,
                  last_variable);
    }
    if (weight > room || weight < -room) {
      return FAIL(error, ERROR_INPUT, "the weights' magnitudes add up to more than 2^53");
    }
    room -= llabs(weight);
  }
  return true;
}

static bool take_groups(const gridc_sum *sum, Lists *groups, Error *error) {
  for (size_t group = 0; group < sum->group_count; group++) {
    for (size_t i = sum->group_starts[group]; i < sum->group_starts[group + 1]; i++) {
      const int32_t member = sum->group_members[i];
      if (member < 0 || (size_t)member >= sum->count) {
        return FAIL(error, ERROR_INPUT, "group %zu holds %d, but the %zu literals count from 0",
                    group, member, sum->count);
      }
      vec_push(&groups->items, member);
    }
    lists_close(groups);
  }
  return true;
}

static bool run_encoding(Work *work, Error *error) {
  SumCall *call = CONTAINER_OF(work, SumCall, encoding);
  const gridc_sum *given = call->sum;
  const char *card = given_text(&call->solver->options, &option_card);
  const Choices cards = choices_of(card_name_at);
  size_t index = 0;
  Lists groups = {0};
  if ((card && !choices_find(&cards, "cardinality encoding", card, &index, error)) ||
      !check_terms(given, *call->last_variable, error) || !take_groups(given, &groups, error)) {
    return false;
  }
  const int64_t megabytes = given_integer(&call->solver->options, &option_memory_limit);
  const Sum sum = {
      .terms = {given->literals, (int32_t)given->count, .groups = groups.count ? &groups : NULL,
                .weights = given->weights},
      .bound = MAX(MIN(given->bound, COST_MOST), -COST_MOST - 1),
      .card = card ? card_at(index) : NULL,
      .memory_limit = megabytes ? megabytes << 20 : settings_default().memory_limit,
  };
  call->sink = (ClauseSink){.clause = pass_clause, .variable_count = *call->last_variable};
  const bool encoded = sum_at_most(&call->sink, &sum, NULL, error);
  *call->last_variable = call->sink.variable_count;
  return encoded;
}

static ExitCode encode(Call *call, gridc_solver *solver) {
  solver->error.kind = ERROR_NONE;
  return memory_run_apart(&CONTAINER_OF(call, SumCall, call)->encoding, &solver->error)
             ? EXIT_OK
             : exit_for(&solver->error);
}

int gridc_encode(gridc_solver *solver, const gridc_sum *sum, int32_t *last_variable,
                 gridc_clause *clause, void *context) {
  SumCall call = {{encode}, {run_encoding}, solver, sum, .clause = clause, .context = context};
  call.last_variable = last_variable;
  return handle_call(solver, LIFE_OF_HANDLE, &call.call);
}
