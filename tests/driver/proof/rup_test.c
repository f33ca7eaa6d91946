// The lemma checker against unit propagation done the slow and obvious way.
#include "base/output.h"
#include "base/random.h"
#include "driver/proof/rup.h"
#include "tests/unit.h"

#include <string.h>

enum { VARIABLES = 14 };

// One pass over the clauses: -1 on a conflict, else how many literals it made true.
static int32_t sweep(const IntVec *clauses, bool *is_true) {
  int32_t assigned = 0;
  for (const Literal *at = clauses->at; at < clauses->at + clauses->count; at++) {
    Literal open = 0;
    bool several = false;
    for (; *at != 0; at++) {
      if (!is_true[-*at]) {
        several = several || (open != 0 && open != *at);
        open = *at;
      }
    }
    if (open == 0) {
      return -1;
    }
    if (!several && !is_true[open]) {
      is_true[open] = true;
      assigned++;
    }
  }
  return assigned;
}

static bool follows(const IntVec *clauses, const Literal *lemma) {
  bool table[2 * VARIABLES + 1] = {0}, *is_true = table + VARIABLES;
  for (; *lemma != 0; lemma++) {
    if (is_true[*lemma]) {
      return true;
    }
    is_true[-*lemma] = true;
  }
  int32_t assigned;
  do {
    assigned = sweep(clauses, is_true);
  } while (assigned > 0);
  return assigned < 0;
}

static void push_clause(IntVec *clauses, Random *random, int32_t size) {
  for (int32_t i = 0; i < size; i++) {
    const Literal variable = 1 + random_below(random, VARIABLES);
    vec_push(clauses, random_below(random, 2) ? variable : -variable);
  }
  vec_push(clauses, 0);
}

static bool check(const ProofClaim *claim, const char *text, Error *error) {
  Source source = source_from_bytes("lemmas", text, strlen(text));
  const bool holds = rup_check(claim, &source, error);
  source_free(&source);
  assert_true(holds || error->kind == ERROR_INVALID);
  return holds;
}

// Writes lemmas that follow, with enough deletions between them that they grow cold, and then one
// that does not. Returns its line, or 0 if the claim was refuted before.
static int32_t write_lemmas(const ProofClaim *claim, Random *random, int32_t pause, FILE *out) {
  IntVec known = vec_clone(&claim->literals), lemma = {0};
  int32_t line = 0;
  bool ended = false, holds = true;
  while (!ended) {
    lemma.count = 0;
    push_clause(&lemma, random, random_below(random, 60) > 0 ? 1 + random_below(random, 4) : 0);
    holds = follows(&known, lemma.at);
    ended = holds ? lemma.count == 1 : random_below(random, 100) == 0;
    if (holds || ended) {
      for (int32_t i = 0; i < pause; i++, line++) {
        fputs("d 0\n", out);
      }
      for (int32_t i = 0; i < lemma.count; i++) {
        fprintf(out, "%d%c", lemma.at[i], i + 1 < lemma.count ? ' ' : '\n');
      }
      vec_append(&known, lemma.at, lemma.count);
      line++;
    }
  }
  vec_free(&known);
  vec_free(&lemma);
  return holds ? 0 : line;
}

TEST(exactly_the_lemmas_that_follow_are_accepted) {
  Random random = {1};
  int32_t refuted = 0;
  for (int32_t i = 0; i < test_scaled(200); i++) {
    ProofClaim claim = {.sink.variable_count = VARIABLES};
    for (int32_t clauses = 35 + i % 30; clauses > 0; clauses--) {
      push_clause(&claim.literals, &random, 3);
    }
    Capture text;
    capture_open(&text);
    const int32_t bad_line = write_lemmas(&claim, &random, i % 4 == 0 ? 300 : 0, text.stream);
    capture_close(&text);
    Error error;
    assert_int_equal(check(&claim, text.text, &error), bad_line == 0);
    char *expected = text_format("lemmas:%d:1: this lemma does not follow", bad_line);
    assert_true(bad_line == 0 || span_starts_with(span_of(error.message), expected));
    refuted += bad_line == 0;
    memory_free(expected);
    memory_free(text.text);
    claim_free(&claim);
  }
  assert_in_range(refuted, test_scaled(5), test_scaled(195));
}

TEST(malformed_lemmas_are_named) {
  int32_t all_four[] = {1, 2, 0, 1, -2, 0, -1, 2, 0, -1, -2, 0};
  const ProofClaim claim = {.sink.variable_count = 2,
                            .literals = {.at = all_four, .count = COUNT_OF(all_four)}};
  static const char *const cases[][2] = {
      {"", "the proof ends before the empty clause"},
      {"1 0\n", "the proof ends before the empty clause"},
      {"1 0\nd 0\n", "the proof ends before the empty clause"},
      {"0\n", "lemmas:1:1: this lemma does not follow"},
      {"1 -3 0\n", "lemmas:1:4: the claim has only 2 variables"},
      {"1 x 0\n", "lemmas:1:3: expected a literal"},
      {"99999999999999999999999 0\n", "expected a literal"},
  };
  Error error;
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    assert_false(check(&claim, cases[i][0], &error));
    assert_non_null(strstr(error.message, cases[i][1]));
  }
  assert_true(check(&claim, "1 1\n0 d 1 2 0\r\n0", &error));
}

#define BINARY(bytes) (&(Source){"lemmas", (char[]){bytes}, sizeof(bytes) - 1, .binary = true})

TEST(binary_lemmas_are_checked) {
  int32_t all_four[] = {100, 2, 0, 100, -2, 0, -100, 2, 0, -100, -2, 0};
  const ProofClaim claim = {.sink.variable_count = 100,
                            .literals = {.at = all_four, .count = COUNT_OF(all_four)}};
  const struct {
    const Source *lemmas;
    const char *cause;
  } cases[] = {
      {BINARY("a\0"), "byte 2 of binary DRAT: this lemma does not follow"},
      {BINARY("a\x02\0a\0"), "does not follow"},
      {BINARY("a\xc9\x01\0"), "ends before the empty clause"},
      {BINARY("a\xc9"), "ends before the empty clause"},
      {BINARY("a\xca\x01\0"), "only 100 variables"},
      {BINARY("a\x01\0"), "expected a literal"},
      {BINARY("a\xff\xff\xff\xff\xff\x01\0"), "expected a literal"},
      {BINARY("a\xc9\x01\0x\0"), "expected 'a' or 'd'"},
  };
  Error error;
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    assert_false(rup_check(&claim, cases[i].lemmas, &error));
    assert_non_null(strstr(error.message, cases[i].cause));
  }
  assert_true(rup_check(&claim, BINARY("d\x0a\x0d\x20\0a\xc9\x01\0a\0"), &error));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(exactly_the_lemmas_that_follow_are_accepted),
      cmocka_unit_test(malformed_lemmas_are_named),
      cmocka_unit_test(binary_lemmas_are_checked),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
