// GLPK's own presolve stays off: it would hide columns from the callback that gives GLPK its start
// and its lazy rows. So the root LP is solved here, in slices between which we can stop.
#include "backends/mip/glpk.h"

#include "backends/mip/accuracy.h"
#include "backends/mip/coarse_rows.h"
#include "backends/mip/glpk_guard.h"

#include <glpk.h>
#include <math.h>

enum { PIVOTS_PER_SLICE = 2000, CENTRE_PIVOTS_PER_LINE = 10 };

// About what GLPK needs until it branches.
enum { BYTES_PER_TERM = 110, BYTES_PER_LINE = 600 };

typedef struct {
  Work work;
  GlpkGuard guard;
  ClauseSink lazy_rows;
  const MipJob *job;
  const Program *program; // the job's, or its relaxation
  CoarseRows coarse;
  Accuracy accuracy;
  glp_prob *lp;
  int *indices;   // scratch, from 1 as GLPK counts
  double *values; // likewise, with room for the rows too
  double *candidate;
  bool *chosen;
  double published; // GLPK's objective for the last incumbent that it was given or passed on
  Cost known;       // the cost of the best solution when GLPK was last offered it
  int nodes;
} Session;

static bool should_stop(const Session *session) {
  return incumbent_gap_closed(session->job->incumbent) || deadline_passed(session->job->deadline);
}

static int milliseconds_left(const Session *session) {
  // GLPK stops a millisecond early, and its clock is another, so it is given a little more.
  return (int)fmin(ceil(1000 * deadline_remaining(session->job->deadline)) + 3, INT32_MAX);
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
  const Program *program = session->program;
  session->lp = glp_create_prob();
  for (int32_t i = 0; i < program->column_count; i++) {
    const int column = glp_add_cols(session->lp, 1);
    glp_set_col_kind(session->lp, column, GLP_BV);
    glp_set_obj_coef(session->lp, column,
                     (double)program->columns[i].cost * session->accuracy.cost_scale);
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

static void publish_search_bound(const Session *session, double bound) {
  mip_raise_bound(session->job, accuracy_search_bound(&session->accuracy, bound), "glpk");
}

static void publish_dual_bound(const Session *session) {
  const Program *program = session->program;
  for (int32_t row = 0; row < program->row_count; row++) {
    session->values[row] = glp_get_row_dual(session->lp, row + 1);
  }
  mip_raise_bound(session->job, accuracy_dual_bound(&session->accuracy, program, session->values),
                  "glpk");
}

// Values that are right only within GLPK's tolerances are dropped. GLPK goes on to prune by their
// objective, so that is the most that its search can then prove.
static void publish_incumbent(Session *session) {
  const int status = glp_mip_status(session->lp);
  if ((status != GLP_FEAS && status != GLP_OPT) ||
      glp_mip_obj_val(session->lp) >= session->published) {
    return;
  }
  session->published = glp_mip_obj_val(session->lp);
  for (int32_t column = 0; column < session->program->column_count; column++) {
    session->chosen[column] = glp_mip_col_val(session->lp, column + 1) > 0.5;
  }
  mip_offer_values(session->job, session->chosen, "glpk");
}

static void adopt_best_solution(Session *session, glp_tree *tree) {
  const MipJob *job = session->job;
  session->known = job->incumbent->upper;
  if (!mip_best_values(job, session->chosen)) {
    return;
  }
  for (int32_t column = 0; column < session->program->column_count; column++) {
    session->values[column + 1] = session->chosen[column];
  }
  if (glp_ios_heur_sol(tree, session->values) == 0) {
    session->published = glp_mip_obj_val(session->lp);
  }
}

static bool has_lazy_rows(const Session *session) {
  return session->job->separator || session->coarse.inexact.count > 0;
}

static void add_lazy_rows(Session *session) {
  const MipJob *job = session->job;
  for (int32_t column = 0; column < session->program->column_count; column++) {
    session->candidate[column] = glp_get_col_prim(session->lp, column + 1);
  }
  if (job->separator) {
    job->separator->separate(job->separator, session->candidate, &session->lazy_rows);
  }
  coarse_rows_separate(&session->coarse, session->candidate, &session->lazy_rows);
}

// Tries 1 first on the leading column that is nearest to it. Without one, GLPK chooses.
static void branch_on_leading_column(const Session *session, glp_tree *tree) {
  const Program *program = session->program;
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
  if (reason == GLP_IROWGEN && has_lazy_rows(session)) {
    add_lazy_rows(session);
  } else if (reason == GLP_IHEUR && session->job->incumbent->upper < session->known) {
    adopt_best_solution(session, tree);
  } else if (reason == GLP_IBRANCH) {
    branch_on_leading_column(session, tree);
  } else if (reason == GLP_ISELECT && glp_ios_best_node(tree) != 0) {
    const double open = glp_ios_node_bound(tree, glp_ios_best_node(tree));
    publish_search_bound(session, fmin(open, session->published));
  }
  glpk_guard_renew(&session->guard);
  glp_ios_tree_size(tree, NULL, NULL, &session->nodes);
  if (should_stop(session)) {
    glp_ios_terminate(tree);
  }
}

static bool solve_root(Session *session, int64_t most_pivots, Error *error) {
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
    glpk_guard_renew(&session->guard);
    publish_dual_bound(session);
  } while (code != 0 && glp_get_it_cnt(session->lp) < most_pivots && !should_stop(session));
  return true;
}

static bool branch_and_bound(Session *session, Error *error) {
  glp_iocp options;
  glp_init_iocp(&options);
  options.msg_lev = GLP_MSG_OFF;
  options.tm_lim = milliseconds_left(session);
  options.tol_int = session->accuracy.integer_tolerance;
  options.tol_obj = session->accuracy.objective_tolerance;
  options.cb_func = on_search_event;
  options.cb_info = session;
  // The rounding heuristic would accept values that the lazy rows have never seen.
  options.sr_heur = has_lazy_rows(session) ? GLP_OFF : GLP_ON;
  const int code = glp_intopt(session->lp, &options);
  publish_incumbent(session);
  if (code == 0) {
    publish_search_bound(session, session->published);
  }
  return code == 0 || code == GLP_ESTOP || code == GLP_ETMLIM ||
         FAIL(error, ERROR_FAILURE, "GLPK's branch and bound failed with code %d", code);
}

static bool optimise(Work *work, Error *error) {
  Session *session = CONTAINER_OF(work, Session, work);
  session->published = INFINITY;
  session->known = COST_INFINITE;
  load(session);
  if (!solve_root(session, INT64_MAX, error)) {
    return false;
  }
  if (!should_stop(session) && glp_get_status(session->lp) == GLP_NOFEAS) {
    publish_search_bound(session, INFINITY);
  }
  const bool has_root = glp_get_status(session->lp) == GLP_OPT;
  const bool finished = !has_root || should_stop(session) || branch_and_bound(session, error);
  incumbent_counter(session->job->incumbent, "pivots", glp_get_it_cnt(session->lp));
  incumbent_counter(session->job->incumbent, "nodes", session->nodes);
  if (has_lazy_rows(session)) {
    incumbent_counter(session->job->incumbent, "lazy_rows", session->lazy_rows.clause_count);
  }
  return finished;
}

// Rounds the optimum of an LP whose verdict is not believed, and on which GLPK may even cycle.
static bool find_centre(Work *work, Error *error) {
  Session *session = CONTAINER_OF(work, Session, work);
  const Program *program = session->program;
  load(session);
  const int64_t lines = (int64_t)program->column_count + program->row_count;
  const bool solved = solve_root(session, CENTRE_PIVOTS_PER_LINE * lines, error);
  for (int32_t column = 0; column < program->column_count; column++) {
    session->chosen[column] = glp_get_col_prim(session->lp, column + 1) > 0.5;
  }
  return solved;
}

static bool run_guarded(Session *session, Work work, Error *error) {
  const Program *program = session->program;
  session->work = work;
  session->accuracy = accuracy_of(program);
  session->values =
      RESIZE(double, session->values, MAX(program->column_count, program->row_count) + 1);
  session->guard = (GlpkGuard){
      .work = &session->work,
      .expected_bytes = (int64_t)BYTES_PER_TERM * program->terms.items.count +
                        (int64_t)BYTES_PER_LINE * (program->column_count + program->row_count),
      .most_bytes = session->job->memory_limit,
      .deadline = session->job->deadline};
  return should_stop(session) || glpk_guard_run(&session->guard, error);
}

static bool solve(const MipJob *job, Error *error) {
  const int32_t room = job->program->column_count + 1;
  Session session = {.lazy_rows = {.clause = add_clause},
                     .job = job,
                     .program = job->program,
                     .indices = NEW(int, room),
                     .candidate = NEW(double, room),
                     .chosen = NEW(bool, room)};
  if (coarse_rows_needed(job->program)) {
    run_guarded(&session, (Work){find_centre}, &(Error){0}); // after a failure, any centre will do
    session.coarse = coarse_rows_of(job->program, session.chosen);
    session.program = &session.coarse.relaxed;
  }
  const bool succeeded = run_guarded(&session, (Work){optimise}, error);
  coarse_rows_free(&session.coarse);
  memory_free(session.indices);
  memory_free(session.values);
  memory_free(session.candidate);
  memory_free(session.chosen);
  return succeeded;
}

const MipLibrary glpk_library = {"glpk", glp_version, solve};
