// GLPK's own presolve stays off: it would hide columns from the callback that gives GLPK its start
// and its lazy rows. So the root LP is solved here, in slices between which we can stop.
#include "backends/mip/glpk.h"

#include <glpk.h>
#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#define ROUNDING_SLACK 1e-6
enum { PIVOTS_PER_SLICE = 2000 };

typedef struct {
  Work work;
  ClauseSink lazy_rows;
  const GlpkJob *job;
  glp_prob *lp;
  int *indices;   // scratch, from 1 as GLPK counts
  double *values; // likewise
  double *candidate;
  bool *chosen;
  double published; // the objective of the last incumbent that was passed on
  bool started, wrong_answer;
  int nodes;
  jmp_buf escape;
  char complaint[256];
} Session;

static int swallow_text(void *info, const char *text) {
  Session *session = info;
  // The last line of a fatal error only says where in GLPK it was noticed.
  if (!strstr(text, "Error detected in file")) {
    snprintf(session->complaint, sizeof session->complaint, "%.*s", (int)strcspn(text, "\n"), text);
  }
  return 1;
}

static void escape_from_error(void *info) {
  Session *session = info;
  longjmp(session->escape, 1);
}

static bool should_stop(const Session *session) {
  return incumbent_gap_closed(session->job->incumbent) || deadline_passed(session->job->deadline);
}

static int milliseconds_left(const Session *session) {
  return (int)fmin(ceil(1000 * deadline_remaining(session->job->deadline)), INT32_MAX);
}

// Takes the row's terms from the scratch arrays.
static void add_row(Session *session, int size, Sense sense, double bound) {
  static const int types[] = {[AT_LEAST] = GLP_LO, [AT_MOST] = GLP_UP, [EQUAL] = GLP_FX};
  const int row = glp_add_rows(session->lp, 1);
  glp_set_row_bnds(session->lp, row, types[sense], bound, bound);
  glp_set_mat_row(session->lp, row, size, session->indices, session->values);
}

static void add_clause(ClauseSink *sink, const Literal *literals, int32_t count) {
  Session *session = CONTAINER_OF(sink, Session, lazy_rows);
  double bound = 1;
  for (int32_t i = 0; i < count; i++) {
    session->indices[i + 1] = abs(literals[i]);
    session->values[i + 1] = literals[i] > 0 ? 1 : -1;
    bound -= literals[i] < 0;
  }
  add_row(session, count, AT_LEAST, bound);
}

static void load(Session *session) {
  const Program *program = session->job->program;
  session->lp = glp_create_prob();
  for (int32_t i = 0; i < program->column_count; i++) {
    const int column = glp_add_cols(session->lp, 1);
    glp_set_col_kind(session->lp, column, GLP_BV);
    glp_set_obj_coef(session->lp, column, (double)program->columns[i].cost);
  }
  for (int32_t row = 0; row < program->row_count; row++) {
    const int32_t first = program->terms.start.at[row], size = lists_size(&program->terms, row);
    for (int32_t i = 0; i < size; i++) {
      session->indices[i + 1] = program->terms.items.at[first + i] + 1;
      session->values[i + 1] = (double)program_coefficient(program, first + i);
    }
    add_row(session, size, program->rows[row].sense, (double)program->rows[row].bound);
  }
}

// What lies beyond the job's bound is not in the program, so no more than that can be claimed.
static void publish_bound(const Session *session, double bound) {
  const Cost most = cost_less(session->job->bound, -1);
  const double rounded = fmax(0, ceil(bound - ROUNDING_SLACK));
  incumbent_raise_bound(session->job->incumbent, rounded < (double)most ? (Cost)rounded : most,
                        "glpk");
}

// Any multipliers of the right sign give a true bound, also those of an unfinished simplex.
static double lagrangian_bound(const Session *session) {
  const Program *program = session->job->program;
  double *reduced = session->values;
  for (int32_t column = 0; column < program->column_count; column++) {
    reduced[column] = (double)program->columns[column].cost;
  }
  double bound = 0;
  for (int32_t row = 0; row < program->row_count; row++) {
    const Sense sense = program->rows[row].sense;
    double dual = glp_get_row_dual(session->lp, row + 1);
    dual = sense == AT_LEAST ? fmax(dual, 0) : sense == AT_MOST ? fmin(dual, 0) : dual;
    bound += dual * (double)program->rows[row].bound;
    for (int32_t i = program->terms.start.at[row]; i < program->terms.start.at[row + 1]; i++) {
      reduced[program->terms.items.at[i]] -= dual * (double)program_coefficient(program, i);
    }
  }
  for (int32_t column = 0; column < program->column_count; column++) {
    bound += fmin(reduced[column], 0);
  }
  return bound;
}

static void publish_incumbent(Session *session) {
  const GlpkJob *job = session->job;
  const int status = glp_mip_status(session->lp);
  if ((status != GLP_FEAS && status != GLP_OPT) ||
      glp_mip_obj_val(session->lp) >= session->published) {
    return;
  }
  session->published = glp_mip_obj_val(session->lp);
  IntVec items = {0};
  for (int32_t column = 0; column < job->program->column_count; column++) {
    session->chosen[column] = glp_mip_col_val(session->lp, column + 1) > 0.5;
    if (session->chosen[column] && job->program->columns[column].item != NO_ITEM) {
      vec_push(&items, job->program->columns[column].item);
    }
  }
  IntVec solution = {0};
  if (program_holds(job->program, session->chosen) &&
      problem_interpret(job->problem, &items, &solution)) {
    incumbent_offer(job->incumbent, &solution, "glpk");
  } else {
    session->wrong_answer = true;
  }
  vec_free(&solution);
  vec_free(&items);
}

static void offer_start(Session *session, glp_tree *tree) {
  const GlpkJob *job = session->job;
  for (int32_t column = 0; column < job->program->column_count; column++) {
    session->values[column + 1] = job->start[column];
  }
  if (glp_ios_heur_sol(tree, session->values) == 0) {
    session->published = glp_mip_obj_val(session->lp);
  }
  session->started = true;
}

static void add_lazy_rows(Session *session) {
  const GlpkJob *job = session->job;
  for (int32_t column = 0; column < job->program->column_count; column++) {
    session->candidate[column] = glp_get_col_prim(session->lp, column + 1);
  }
  job->separator->separate(job->separator, session->candidate, &session->lazy_rows);
}

// Tries 1 first on the leading column that is nearest to it. Without one, GLPK chooses.
static void branch_on_leading_column(const Session *session, glp_tree *tree) {
  const Program *program = session->job->program;
  int chosen = 0;
  double largest = 0;
  for (int column = 1; column <= program->column_count; column++) {
    if (program->columns[column - 1].leads && glp_ios_can_branch(tree, column) &&
        glp_get_col_prim(session->lp, column) > largest) {
      largest = glp_get_col_prim(session->lp, column);
      chosen = column;
    }
  }
  if (chosen) {
    glp_ios_branch_upon(tree, chosen, GLP_UP_BRNCH);
  }
}

static void on_search_event(glp_tree *tree, void *info) {
  Session *session = info;
  const int reason = glp_ios_reason(tree);
  publish_incumbent(session);
  if (reason == GLP_IROWGEN && session->job->separator) {
    add_lazy_rows(session);
  } else if (reason == GLP_IHEUR && session->job->start && !session->started) {
    offer_start(session, tree);
  } else if (reason == GLP_IBRANCH) {
    branch_on_leading_column(session, tree);
  } else if (reason == GLP_ISELECT && glp_ios_best_node(tree) != 0) {
    const double open = glp_ios_node_bound(tree, glp_ios_best_node(tree));
    publish_bound(session, fmin(open, session->published));
  }
  glp_ios_tree_size(tree, NULL, NULL, &session->nodes);
  if (session->wrong_answer || should_stop(session)) {
    glp_ios_terminate(tree);
  }
}

static bool solve_root(Session *session, Error *error) {
  glp_smcp options;
  glp_init_smcp(&options);
  options.msg_lev = GLP_MSG_OFF;
  options.meth = GLP_DUALP; // no cost is negative, so the first basis is dual feasible
  options.it_lim = PIVOTS_PER_SLICE;
  int code;
  do {
    options.tm_lim = milliseconds_left(session);
    code = glp_simplex(session->lp, &options);
    if (code != 0 && code != GLP_EITLIM && code != GLP_ETMLIM) {
      return FAIL(error, ERROR_FAILURE, "GLPK's simplex method failed with code %d", code);
    }
    const bool infeasible = code == 0 && glp_get_status(session->lp) == GLP_NOFEAS;
    publish_bound(session, infeasible ? INFINITY : lagrangian_bound(session));
  } while (code != 0 && !should_stop(session));
  return true;
}

static bool branch_and_bound(Session *session, Error *error) {
  glp_iocp options;
  glp_init_iocp(&options);
  options.msg_lev = GLP_MSG_OFF;
  options.tm_lim = milliseconds_left(session);
  options.cb_func = on_search_event;
  options.cb_info = session;
  // The rounding heuristic would accept values that the lazy rows have never seen.
  options.sr_heur = session->job->separator ? GLP_OFF : GLP_ON;
  const int code = glp_intopt(session->lp, &options);
  publish_incumbent(session);
  if (session->wrong_answer) {
    return FAIL(error, ERROR_FAILURE, "GLPK gave values that do not satisfy its model");
  }
  if (code == 0) {
    publish_bound(session, session->published);
  }
  return code == 0 || code == GLP_ESTOP || code == GLP_ETMLIM ||
         FAIL(error, ERROR_FAILURE, "GLPK's branch and bound failed with code %d", code);
}

static bool optimise(Session *session, Error *error) {
  load(session);
  if (!solve_root(session, error)) {
    return false;
  }
  const bool has_root = glp_get_status(session->lp) == GLP_OPT;
  const bool finished = !has_root || should_stop(session) || branch_and_bound(session, error);
  incumbent_counter(session->job->incumbent, "pivots", glp_get_it_cnt(session->lp));
  incumbent_counter(session->job->incumbent, "nodes", session->nodes);
  if (session->job->separator) {
    incumbent_counter(session->job->incumbent, "lazy_rows", session->lazy_rows.clause_count);
  }
  return finished;
}

static bool run_session(Work *work, Error *error) {
  Session *session = CONTAINER_OF(work, Session, work);
  if (glp_init_env() > 1) {
    memory_exhausted();
  }
  if (setjmp(session->escape)) {
    const bool memory = strstr(session->complaint, "memory") != NULL;
    return FAIL(error, memory ? ERROR_MEMORY : ERROR_FAILURE, "GLPK %s: %s",
                memory ? "ran out of memory" : "failed", session->complaint);
  }
  glp_term_hook(swallow_text, session);
  glp_error_hook(escape_from_error, session);
  glp_mem_limit((int)MIN(MAX(session->job->memory_limit >> 20, 1), INT32_MAX));
  return optimise(session, error);
}

bool glpk_solve(const GlpkJob *job, Error *error) {
  const int32_t room = job->program->column_count + 1;
  Session session = {.work = {run_session},
                     .lazy_rows = {.clause = add_clause},
                     .job = job,
                     .indices = NEW(int, room),
                     .values = NEW(double, room),
                     .candidate = NEW(double, room),
                     .chosen = NEW(bool, room),
                     .published = INFINITY};
  const bool succeeded = memory_guard(&session.work, error);
  glp_free_env(); // frees all that this thread gave GLPK, even after an error
  memory_free(session.indices);
  memory_free(session.values);
  memory_free(session.candidate);
  memory_free(session.chosen);
  return succeeded;
}

const char *glpk_version(void) {
  return glp_version();
}
