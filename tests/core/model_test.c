#include "core/cnf.h"
#include "core/incumbent.h"
#include "tests/unit.h"

TEST(clauses_lose_constants_and_repeats) {
  ClauseSink sink = {0};
  CLAUSE(&sink, 1, 2, 1, LITERAL_FALSE);
  CLAUSE(&sink, 1, -1);
  CLAUSE(&sink, 3, LITERAL_TRUE);
  CLAUSE(&sink, LITERAL_FALSE); // the empty clause is kept
  assert_int_equal(sink.clause_count, 2);
  assert_int_equal(sink.literal_count, 2);

  Literal wide[200];
  for (int32_t i = 0; i < 200; i++) {
    wide[i] = 1 + i % 150;
  }
  sink_clause(&sink, wide, 200);
  assert_int_equal(sink.literal_count, 152);
  wide[199] = -7;
  sink_clause(&sink, wide, 200);
  assert_int_equal(sink.clause_count, 3);
}

static const Problem any_cover = {.type = &set_cover_type};

TEST(a_kernel_speaks_to_its_parent_in_its_terms) {
  const Presolved presolved = {any_cover, .forced = {{(int32_t[]){9}, 1, 1}, 1},
                               .origin = (int32_t[]){4, 6, 8}};
  Incumbent whole, kernel;
  incumbent_init(&whole, &any_cover, (Goal){.limit = 3});
  incumbent_init_kernel(&kernel, &whole, &presolved);
  assert_false(incumbent_offer(&kernel, &(IntVec){(int32_t[]){0, 1, 2}, 3, 3}, "over the limit"));
  assert_true(incumbent_offer(&kernel, &(IntVec){(int32_t[]){2, 0}, 2, 2}, "a"));
  assert_int_equal(incumbent_cutoff(&kernel), 1);

  Solution best;
  assert_true(incumbent_best(&whole, &best));
  assert_int_equal(best.cost, 3);
  assert_memory_equal(best.items.at, ((int32_t[]){9, 8, 4}), 3 * sizeof(int32_t));
  incumbent_raise_bound(&kernel, 1, "b");
  assert_int_equal(whole.lower, 2);
  assert_false(incumbent_gap_closed(&kernel));
  incumbent_raise_bound(&kernel, 2, "b");
  assert_true(incumbent_gap_closed(&whole));
  assert_int_equal(incumbent_statistics(&kernel).credits.count, 2);
  vec_free(&best.items);
  incumbent_free(&kernel);
  incumbent_free(&whole);
}

TEST(a_gap_is_closed_when_reached_and_no_sooner) {
  Incumbent incumbent;
  incumbent_init(&incumbent, &any_cover, (Goal){.limit = COST_INFINITE, .gap = 0.25});
  incumbent_offer(&incumbent, &(IntVec){(int32_t[]){0, 1, 2, 3}, 4, 4}, NULL);
  incumbent_raise_bound(&incumbent, 2, NULL);
  assert_false(incumbent_gap_closed(&incumbent));
  incumbent_raise_bound(&incumbent, 3, NULL);
  assert_true(incumbent_gap_closed(&incumbent));
  incumbent_free(&incumbent);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(clauses_lose_constants_and_repeats),
      cmocka_unit_test(a_kernel_speaks_to_its_parent_in_its_terms),
      cmocka_unit_test(a_gap_is_closed_when_reached_and_no_sooner),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
