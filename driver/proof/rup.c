// A lemma holds if making its literals false lets unit propagation reach a conflict. Propagation
// uses two watched literals.
//
// PicoSAT never says which lemmas it has dropped, and to propagate over all of them is slow. So a
// lemma that has not been of use for a while is cold: it is looked at only when the hot clauses
// have nothing more to give. That changes the order of propagation, never its result.
#include "driver/proof/rup.h"

enum { HOT, COLD, TIER_COUNT };
enum { LEMMAS_PER_SEASON = 2048 };

// A stored clause is these two words and then its literals, of which the first two are watched.
enum { CLAUSE_SIZE, CLAUSE_SEASON, CLAUSE_LITERALS };

// Arrays by literal are indexed from -variable_count to variable_count.
typedef struct {
  ClauseSink sink; // takes the claim
  int32_t variable_count;
  int8_t *value;               // by literal: 1 true, -1 false, 0 neither
  IntVec *watches[TIER_COUNT]; // by literal: pairs of a clause and another of its literals
  IntVec clauses, trail;
  int32_t propagated[TIER_COUNT]; // how much of the trail
  int32_t season;                 // a clause keeps the last in which it was of use
  bool refuted;
} Checker;

static void assign(Checker *checker, Literal literal) {
  checker->value[literal] = 1;
  checker->value[-literal] = -1;
  vec_push(&checker->trail, literal);
}

static void watch(Checker *checker, int32_t tier, Literal literal, int32_t clause, Literal other) {
  vec_push(&checker->watches[tier][literal], clause);
  vec_push(&checker->watches[tier][literal], other);
}

typedef enum { WATCH_STAYS, WATCH_MOVED, WATCH_CONFLICT } Visit;

// Looks at a clause whose watched literal has become false, and files the watch under its tier.
static Visit visit(Checker *checker, Literal falsified, int32_t *entry) {
  int32_t *clause = checker->clauses.at + entry[0];
  Literal *literals = clause + CLAUSE_LITERALS;
  const Literal other = literals[0] ^ literals[1] ^ falsified;
  entry[1] = other;
  if (checker->value[other] > 0) {
    return WATCH_STAYS;
  }
  for (int32_t i = 2; i < clause[CLAUSE_SIZE]; i++) {
    if (checker->value[literals[i]] >= 0) {
      literals[0] = other;
      literals[1] = literals[i];
      literals[i] = falsified;
      const bool recent = clause[CLAUSE_SEASON] >= checker->season - 1;
      watch(checker, recent ? HOT : COLD, literals[1], entry[0], other);
      return WATCH_MOVED;
    }
  }
  clause[CLAUSE_SEASON] = MAX(clause[CLAUSE_SEASON], checker->season);
  if (checker->value[other] < 0) {
    return WATCH_CONFLICT;
  }
  assign(checker, other);
  return WATCH_STAYS;
}

// False on a conflict.
static bool propagate_literal(Checker *checker, int32_t tier, Literal falsified) {
  IntVec *list = &checker->watches[tier][falsified];
  int32_t kept = 0;
  bool conflict = false;
  for (int32_t i = 0; i < list->count; i += 2) {
    int32_t *entry = list->at + i;
    const Visit outcome =
        conflict || checker->value[entry[1]] > 0 ? WATCH_STAYS : visit(checker, falsified, entry);
    conflict = conflict || outcome == WATCH_CONFLICT;
    if (outcome != WATCH_MOVED) {
      list->at[kept++] = entry[0];
      list->at[kept++] = entry[1];
    }
  }
  list->count = kept;
  return !conflict;
}

// False on a conflict.
static bool propagate(Checker *checker) {
  while (checker->propagated[COLD] < checker->trail.count) {
    const int32_t tier = checker->propagated[HOT] < checker->trail.count ? HOT : COLD;
    if (!propagate_literal(checker, tier, -checker->trail.at[checker->propagated[tier]++])) {
      return false;
    }
  }
  return true;
}

static void undo(Checker *checker, int32_t trail_count) {
  while (checker->trail.count > trail_count) {
    const Literal literal = checker->trail.at[--checker->trail.count];
    checker->value[literal] = checker->value[-literal] = 0;
  }
  checker->propagated[HOT] = checker->propagated[COLD] = trail_count;
}

// Makes the literals false, and says whether that was possible. The trail then ends with the
// negations of those that had no value, each once.
static bool falsify(Checker *checker, const Literal *literals, int32_t count) {
  for (int32_t i = 0; i < count; i++) {
    if (checker->value[literals[i]] > 0) {
      return false;
    }
    if (checker->value[literals[i]] == 0) {
      assign(checker, -literals[i]);
    }
  }
  return true;
}

// Adds a clause less its false literals. Only a lemma must first follow from the others.
static bool add_clause(Checker *checker, const Literal *literals, int32_t count, bool is_lemma) {
  const int32_t settled = checker->trail.count;
  if (checker->refuted || !falsify(checker, literals, count)) {
    undo(checker, settled);
    return true;
  }
  const int32_t size = checker->trail.count - settled;
  const int32_t clause = checker->clauses.count;
  vec_push(&checker->clauses, size);
  vec_push(&checker->clauses, is_lemma ? checker->season : INT32_MAX);
  for (int32_t i = 0; i < size; i++) {
    vec_push(&checker->clauses, -checker->trail.at[settled + i]);
  }
  if (is_lemma && propagate(checker)) {
    return false;
  }
  undo(checker, settled);
  const Literal *stored = checker->clauses.at + clause + CLAUSE_LITERALS;
  if (size >= 2) {
    watch(checker, HOT, stored[0], clause, stored[1]);
    watch(checker, HOT, stored[1], clause, stored[0]);
  } else if (size == 1) {
    assign(checker, stored[0]);
  }
  checker->refuted = size == 0 || !propagate(checker);
  return true;
}

static void add_claimed(ClauseSink *sink, const Literal *literals, int32_t count) {
  add_clause(CONTAINER_OF(sink, Checker, sink), literals, count, false);
}

// Binary DRAT has no lines to point at.
static bool reject(const Source *source, const char *at, const char *cause, Error *error) {
  return source->binary ? FAIL(error, ERROR_INVALID, "%s, byte %td of binary DRAT: %s",
                               source->name, at - source->bytes + 1, cause)
                        : REJECT_AT(source, at, error, "%s", cause);
}

// In binary, twice the variable and one more if it is negated, seven bits a byte from the lowest.
static bool take_literal(const Source *source, Span *rest, int64_t *literal) {
  if (!source->binary) {
    return span_take_integer(rest, literal);
  }
  int64_t code = 0;
  for (int32_t shift = 0; shift < 32 && rest->begin < rest->end; shift += 7) {
    const uint8_t byte = (uint8_t)*rest->begin++;
    code |= (int64_t)(byte & 0x7f) << shift;
    if (byte < 0x80) {
      *literal = code % 2 ? -(code / 2) : code / 2;
      return code != 1;
    }
  }
  return false;
}

// Takes what starts a lemma or a deletion.
static bool take_mark(const Source *source, Span *rest, bool *is_deletion, Error *error) {
  if (!source->binary || rest->begin == rest->end) {
    *is_deletion = span_take_text(rest, "d");
    return true;
  }
  const char *mark = rest->begin++;
  *is_deletion = *mark == 'd';
  return *is_deletion || *mark == 'a' || reject(source, mark, "expected 'a' or 'd'", error);
}

// Takes literals up to a 0.
static bool take_lemma(const Checker *checker, const Source *source, Span *rest, IntVec *lemma,
                       Error *error) {
  lemma->count = 0;
  for (int64_t literal; take_literal(source, rest, &literal); vec_push(lemma, (Literal)literal)) {
    if (literal == 0) {
      return true;
    }
    if (literal < -checker->variable_count || literal > checker->variable_count) {
      char cause[64];
      snprintf(cause, sizeof cause, "the claim has only %d variables", checker->variable_count);
      return reject(source, rest->begin - 1, cause, error);
    }
  }
  return reject(source, rest->begin,
                span_size(*rest) > 0 ? "expected a literal, or the 0 that ends a lemma"
                                     : "the proof ends before the empty clause",
                error);
}

static bool check_lemmas(Checker *checker, const Source *source, Error *error) {
  IntVec lemma = {0};
  bool holds = true, ended = false;
  Span rest = source_span(source);
  for (int32_t count = 0; holds && !ended; count++) {
    bool is_deletion;
    holds = take_mark(source, &rest, &is_deletion, error);
    const char *at = rest.begin;
    checker->season = count / LEMMAS_PER_SEASON;
    holds = holds && take_lemma(checker, source, &rest, &lemma, error) &&
            (is_deletion || add_clause(checker, lemma.at, lemma.count, true) ||
             reject(source, at, "this lemma does not follow by unit propagation", error));
    ended = !is_deletion && lemma.count == 0;
  }
  vec_free(&lemma);
  return holds;
}

bool rup_check(const ProofClaim *claim, const Source *lemmas, Error *error) {
  const int32_t variables = claim->sink.variable_count;
  const size_t literals = 2 * (size_t)variables + 1;
  int8_t *values = NEW(int8_t, literals);
  IntVec *watches = NEW(IntVec, TIER_COUNT * literals);
  Checker checker = {
      .sink = {.clause = add_claimed},
      .variable_count = variables,
      .value = values + variables,
      .watches = {watches + variables, watches + literals + variables},
  };
  claim_replay(claim, &checker.sink);
  const bool holds = check_lemmas(&checker, lemmas, error);
  for (size_t i = 0; i < TIER_COUNT * literals; i++) {
    vec_free(&watches[i]);
  }
  memory_free(watches);
  memory_free(values);
  vec_free(&checker.clauses);
  vec_free(&checker.trail);
  return holds;
}
