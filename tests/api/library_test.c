// The public interface, as a host program uses it.
#include "api/gridc.h"
#include "api/handle.h"
#include "base/parallel.h"
#include "tests/unit.h"

#include <glpk.h>
#include <math.h>
#include <string.h>

static int load(gridc_solver *solver, const char *text) {
  return gridc_load(solver, text, strlen(text));
}

static int check(gridc_solver *solver, const char *answer) {
  return gridc_check(solver, answer, strlen(answer));
}

static void assert_refused(gridc_solver *solver, int code, const char *words) {
  assert_int_equal(code, 2);
  assert_non_null(strstr(gridc_error(solver), words));
}

TEST(a_map_is_solved_with_options_and_data) {
  gridc_solver *solver = gridc_new();
  assert_int_equal(gridc_set(solver, "weapon", "a=square:1,2"), 0);
  assert_int_equal(gridc_set(solver, "weapon", "b=square:2,5"), 0);
  assert_int_equal(gridc_set_data(solver, "costs", "1,1.25,1,3,1", 12), 0);
  assert_int_equal(load(solver, "Level one\ne...e\n"), 0);
  assert_int_equal(gridc_solve(solver), 0);
  assert_string_equal(gridc_result_text(solver, "status"), "optimal");
  assert_true(gridc_result_number(solver, "objective") == 5);
  assert_true(isnan(gridc_result_number(solver, "at_most")));
  size_t count;
  const int64_t *places = gridc_result_integers(solver, "placements", &count);
  assert_int_equal(count, 2);
  assert_true(places[0] == 2 && places[1] == 0);
  assert_string_equal(gridc_output(solver, NULL), "e.b.e\n");
  assert_non_null(strstr(gridc_picture(solver), "<svg"));
  assert_non_null(strstr(gridc_warnings(solver), "Level one"));

  assert_int_equal(gridc_set(solver, "weapon", NULL), 0);
  assert_int_equal(gridc_set(solver, "range", "disc:2"), 0);
  assert_refused(solver, gridc_solve(solver), "--range was set after the puzzle was loaded");
  assert_int_equal(load(solver, "e...e\n"), 0);
  assert_string_equal(gridc_error(solver), "");
  assert_null(gridc_result_json(solver));
  assert_int_equal(gridc_set(solver, "count", NULL), 0);
  assert_int_equal(gridc_solve(solver), 0);
  assert_string_equal(gridc_output(solver, NULL), "e.n.e\n");
  assert_string_equal(gridc_result_text(solver, "count"), "1");
  gridc_free(solver);
}

TEST(bad_input_is_an_error_and_the_solver_stays_usable) {
  gridc_solver *solver = gridc_new();
  assert_refused(solver, gridc_solve(solver), "no puzzle is loaded");
  assert_refused(solver, gridc_set(solver, "time-limt", "1"), "time-limit");
  assert_refused(solver, gridc_set(solver, "threads", "0"), "from 1 to");
  assert_refused(solver, gridc_set_data(solver, "seed", "1", 1), "no file's content");
  assert_refused(solver, load(solver, "e.\n.e.\n"), "puzzle:");
  assert_refused(solver, gridc_load(solver, NULL, 0), "puzzle");
  assert_int_equal(load(solver, "ee\n"), 0);
  assert_int_equal(gridc_solve(solver), 1);
  assert_string_equal(gridc_error(solver), "");
  assert_string_equal(gridc_output(solver, NULL), "null\n");
  gridc_free(solver);
}

TEST(a_set_cover_comes_from_arrays) {
  gridc_solver *solver = gridc_new();
  const size_t starts[] = {0, 2, 4, 5};
  const int32_t elements[] = {0, 1, 1, 2, 2};
  assert_int_equal(gridc_load_set_cover(solver, 3, 3, starts, elements, (double[]){3, 2, 0.1}), 0);
  assert_int_equal(gridc_solve(solver), 0);
  assert_true(gridc_result_number(solver, "objective") == 3.1);
  size_t count;
  assert_memory_equal(gridc_result_integers(solver, "sets", &count), ((int64_t[]){1, 3}), 16);
  assert_refused(solver, gridc_load_set_cover(solver, 2, 3, starts, elements, NULL), "holds 2");
  assert_refused(solver, gridc_load_set_cover(solver, 3, 1, starts, elements, &(double){NAN}),
                 "nan");
  gridc_free(solver);
}

TEST(a_model_is_emitted_and_decoded_and_an_answer_checked) {
  gridc_solver *emitter = gridc_new(), *decoder = gridc_new();
  gridc_set(emitter, "no-presolve", NULL);
  gridc_set(emitter, "at-most", "opt");
  load(emitter, "e.e\n");
  assert_int_equal(gridc_emit(emitter), 0);
  size_t size;
  const char *model = gridc_output(emitter, &size), answer[] = "s SATISFIABLE\nv 1 0\n";
  assert_int_equal(gridc_decode(decoder, model, size, answer, strlen(answer)), 0);
  assert_string_equal(gridc_output(decoder, NULL), "ene\n");
  assert_int_equal(check(decoder, "ene\n"), 0);
  assert_true(gridc_result_number(decoder, "valid") == 1);
  assert_int_equal(check(decoder, "null\n"), 1);
  assert_non_null(strstr(gridc_result_text(decoder, "reason"), "there is one of 1"));
  gridc_free(emitter);
  gridc_free(decoder);
}

// A map that no method proves.
static void load_hard_map(gridc_solver *solver) {
  enum { SIDE = 150 };
  char *map = NEW(char, SIDE *(SIDE + 1) + 1);
  for (uint32_t i = 0, bits = 1; i < SIDE * (SIDE + 1); i++) {
    bits = bits * 1664525 + 1013904223;
    map[i] = (char)(i % (SIDE + 1) == SIDE ? '\n' : bits >> 30 ? '.' : 'e');
  }
  assert_int_equal(load(solver, map), 0);
  memory_free(map);
}

static void interrupt_once_bounded(void *solver, double seconds, double bound, double objective) {
  assert_true(seconds > 0 && !(bound > objective));
  if (bound > 0 && objective > 0) {
    gridc_interrupt(solver);
  }
}

TEST(an_interrupt_gives_the_best_answer_and_is_kept_for_one_solve) {
  gridc_solver *solver = gridc_new();
  gridc_set(solver, "time-limit", "0");
  load_hard_map(solver);
  gridc_interrupt(solver);
  assert_int_equal(gridc_solve(solver), 3);
  assert_true(gridc_result_number(solver, "lower_bound") == 0);
  gridc_set_progress(solver, interrupt_once_bounded, solver);
  assert_int_equal(gridc_solve(solver), 3);
  assert_true(gridc_result_number(solver, "lower_bound") > 0);
  gridc_free(solver);
}

typedef struct {
  ParallelFor loop;
  double objectives[12];
} Handles;

static void use_a_handle(ParallelFor *loop, Iteration iteration) {
  gridc_solver *solver = gridc_new();
  gridc_set(solver, "backend", iteration.index % 2 ? "glpk" : "picosat");
  gridc_set(solver, "no-presolve", NULL);
  load(solver, "e....e....e\n.e...e...e.\n");
  gridc_solve(solver);
  CONTAINER_OF(loop, Handles, loop)->objectives[iteration.index] =
      gridc_result_number(solver, "objective");
  gridc_free(solver);
}

TEST(handles_on_several_threads_leave_the_hosts_glpk_alone) {
  glp_prob *own = glp_create_prob();
  glp_add_rows(own, 7);
  Handles handles = {.loop = {.run = use_a_handle}};
  parallel_for(&handles.loop, COUNT_OF(handles.objectives), 4);
  for (size_t i = 0; i < COUNT_OF(handles.objectives); i++) {
    assert_true(handles.objectives[i] == 3);
  }
  assert_int_equal(glp_get_num_rows(own), 7);
  glp_delete_prob(own);
  glp_free_env();
}

// The first code that is not 0.
static int use_every_call(gridc_solver *solver) {
  int code = gridc_set_data(solver, "costs", "1 2 1 1", 7);
  code = code ? code : load(solver, "e..e\n");
  code = code ? code : gridc_solve(solver);
  code = code ? code : gridc_picture(solver) && gridc_result_text(solver, "status") ? 0 : 5;
  code = code ? code : check(solver, "e.ne\n");
  code = code ? code : gridc_set(solver, "format", "lp");
  return code ? code : gridc_emit(solver);
}

TEST(each_request_for_memory_may_fail) {
  bool reached = true;
  for (int64_t ordinal = 1; reached; ordinal++) {
    gridc_solver *solver = gridc_new();
    gridc_set(solver, "threads", "1");
    memory_scope_fail_request(solver->scopes[LIFE_OF_HANDLE], ordinal);
    const int code = use_every_call(solver);
    reached = !memory_scope_failure_is_pending(solver->scopes[LIFE_OF_HANDLE]);
    assert_true(code == 0 || (reached && code == 5));
    assert_true(reached || ordinal > 50);
    gridc_free(solver);
  }
}

static void count_clause(void *count, const int32_t *literals, size_t size) {
  assert_true(size > 0 && literals[0] != 0);
  ++*(int32_t *)count;
}

TEST(a_sum_is_encoded_or_refused) {
  gridc_solver *solver = gridc_new();
  gridc_sum sum = {(int32_t[]){1, -2, 3, 4}, (int64_t[]){2, 3, 4, 2}, 4, .bound = 7};
  int32_t last = 10, clauses = 0;
  assert_int_equal(gridc_encode(solver, &sum, &last, count_clause, &clauses), 0);
  assert_true(last >= 10 && clauses > 0);
  last = 3;
  assert_refused(solver, gridc_encode(solver, &sum, &last, count_clause, &clauses), "literal 4");
  gridc_free(solver);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_map_is_solved_with_options_and_data),
      cmocka_unit_test(bad_input_is_an_error_and_the_solver_stays_usable),
      cmocka_unit_test(a_set_cover_comes_from_arrays),
      cmocka_unit_test(a_model_is_emitted_and_decoded_and_an_answer_checked),
      cmocka_unit_test(an_interrupt_gives_the_best_answer_and_is_kept_for_one_solve),
      cmocka_unit_test(handles_on_several_threads_leave_the_hosts_glpk_alone),
      cmocka_unit_test(each_request_for_memory_may_fail),
      cmocka_unit_test(a_sum_is_encoded_or_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
