// What the claims share: the table, the store of clauses and the counter. The counter is a
// totalizer: output j of a node is true if j or more of the inputs below it are. Its tree halves
// the range of groups, and within a group the longer side of the inputs' bounding box.
#include "driver/proof/claim.h"

#include "core/program_as_cover.h"

static const ClaimType *const claim_types[] = {&cover_claim, &cut_claim,     &vertex_cut_claim,
                                               &reach_claim, &program_claim, &side_cover_claim};

const ClaimType *claim_type_for(const ProblemType *type) {
  for (size_t i = 0; i < COUNT_OF(claim_types); i++) {
    if (claim_types[i]->type == type) {
      return claim_types[i];
    }
  }
  return NULL;
}

void claim_restate(Problem *problem) {
  Problem cover;
  if (problem->type == &program_type && program_as_cover(problem, &cover)) {
    problem_free(problem);
    *problem = cover;
  }
}

int32_t claim_version(const Problem *problem) {
  bool is_new = problem->is_rolled || problem->type == &program_type ||
                problem->type == &side_cover_type || problem->type == &vertex_cut_type;
  for (int32_t i = 0; problem->type == &set_cover_type && i < problem->cover.column_count; i++) {
    is_new |= set_cover_cost(&problem->cover, i) != 1;
  }
  return is_new ? 2 : 1;
}

void claim_hash_cost(Hasher *hasher, Cost cost) {
  HASH(hasher, (int32_t)(uint32_t)cost, (int32_t)(uint32_t)((uint64_t)cost >> 32));
}

Digest claim_fingerprint(const Problem *problem) {
  Hasher hasher;
  sha256_init(&hasher);
  claim_type_for(problem->type)->hash(problem, &hasher);
  return hasher_finish(&hasher);
}

static void store_clause(ClauseSink *sink, const Literal *literals, int32_t count) {
  ProofClaim *claim = CONTAINER_OF(sink, ProofClaim, sink);
  if (sink->literal_count > CLAIM_MAX_LITERALS) {
    sink->stopped = true;
    return;
  }
  vec_append(&claim->literals, literals, count);
  vec_push(&claim->literals, 0);
}

bool claim_build(ProofClaim *claim, const Problem *problem, Cost bound, Reductions reductions,
                 const Deadline *deadline, Error *error) {
  *claim = (ProofClaim){.sink = {.clause = store_clause, .deadline = deadline}};
  const ClaimType *type = claim_type_for(problem->type);
  if (!type->has_reductions && span_size(reductions.rest) > 0) {
    return REJECT_AT(reductions.source, reductions.rest.begin, error, "%s has no reductions",
                     problem->type->name);
  }
  if (!type->build(problem, bound, &reductions, claim, error)) {
    return false;
  }
  if (claim->sink.literal_count > CLAIM_MAX_LITERALS) {
    return FAIL(error, ERROR_FAILURE, "the proof's claim would pass the limit of %d literals",
                CLAIM_MAX_LITERALS);
  }
  return !claim->sink.stopped || FAIL(error, ERROR_FAILURE, "stopped while building the claim");
}

void claim_free(ProofClaim *claim) {
  vec_free(&claim->literals);
}

void claim_replay(const ProofClaim *claim, ClauseSink *sink) {
  for (int32_t first = 0, end = 0; end < claim->literals.count && !sink->stopped; end++) {
    if (claim->literals.at[end] == 0) {
      sink_clause(sink, claim->literals.at + first, end - first);
      first = end + 1;
    }
  }
}

bool reduction_take_index(const Reductions *reductions, Span *line, const char *what, int32_t count,
                          int32_t *index, Error *error) {
  const char *at = span_trim(*line).begin;
  int64_t value;
  if (!span_take_integer(line, &value) || value < 0 || value >= count) {
    return REJECT_AT(reductions->source, at, error, "expected the number of %s, below %d", what,
                     count);
  }
  *index = (int32_t)value;
  return true;
}

enum { BY_GROUP, BY_X, BY_Y, KEY_COUNT };

static int64_t key_of(const CountInput *input, int32_t key) {
  return key == BY_GROUP ? input->group : key == BY_X ? input->at.x : input->at.y;
}

int32_t claim_halve(CountInput *inputs, int32_t count) {
  int64_t low[KEY_COUNT], high[KEY_COUNT];
  for (int32_t key = 0; key < KEY_COUNT; key++) {
    low[key] = high[key] = key_of(inputs, key);
    for (int32_t i = 1; i < count; i++) {
      low[key] = MIN(low[key], key_of(&inputs[i], key));
      high[key] = MAX(high[key], key_of(&inputs[i], key));
    }
  }
  const int32_t side = high[BY_X] - low[BY_X] >= high[BY_Y] - low[BY_Y] ? BY_X : BY_Y;
  const int32_t key = high[BY_GROUP] > low[BY_GROUP] ? BY_GROUP : side;
  int32_t size = 0;
  for (int32_t i = 0; i < count; i++) {
    const CountInput input = inputs[i];
    if (2 * key_of(&input, key) <= low[key] + high[key]) {
      inputs[i] = inputs[size];
      inputs[size++] = input;
    }
  }
  return size < count ? size : count / 2;
}

// The outputs of a node over these inputs, from output 0, which is true, up to output `cap`.
static IntVec count_up_to(ProofClaim *claim, CountInput *inputs, int32_t count, int32_t cap) {
  IntVec sum = {0};
  vec_push(&sum, LITERAL_TRUE);
  if (count == 1 || claim->sink.stopped) {
    vec_push(&sum, inputs->literal);
    return sum;
  }
  const int32_t half = claim_halve(inputs, count);
  IntVec left = count_up_to(claim, inputs, half, cap);
  IntVec right = count_up_to(claim, inputs + half, count - half, cap);
  while (sum.count <= MIN(count, cap)) {
    vec_push(&sum, sink_variable(&claim->sink));
  }
  for (int32_t i = 0; i < left.count && !claim->sink.stopped; i++) {
    for (int32_t j = 0; j < right.count && i + j < sum.count; j++) {
      CLAUSE(&claim->sink, -left.at[i], -right.at[j], sum.at[i + j]);
    }
  }
  vec_free(&left);
  vec_free(&right);
  return sum;
}

void claim_at_most(ProofClaim *claim, CountInput *inputs, int32_t count, int32_t bound) {
  if (bound < 0) {
    CLAUSE(&claim->sink, LITERAL_FALSE);
  } else if (bound < count) {
    IntVec sum = count_up_to(claim, inputs, count, bound + 1);
    CLAUSE(&claim->sink, -sum.at[sum.count - 1]);
    vec_free(&sum);
  }
}
