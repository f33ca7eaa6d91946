// Three rules, each of which keeps the optimum:
//   a row with one column forces it, and the rows that it covers go;
//   a column whose rows all belong to another column that costs no more goes;
//   a row that has all the columns of another row goes.
// With costs there are two more, which a log has no words for, and so are not used with one:
//   a column that costs nothing is forced;
//   a column goes if several others cover its rows and together cost no more.
// Rows and columns are two sides of one structure, and both dominance rules ask the same question:
// which lists contain this one? The answer changes only when the list shrinks, so only then is it
// queued again.
#include "encoders/cover/presolve.h"

#include "base/parallel.h"
#include "core/subproblem.h"
#include "encoders/cover/presolve_filter.h"
#include "encoders/cover/presolve_queue.h"
#include "encoders/cover/presolve_replace.h"

// Only dense problems, on which the rules are quadratic, come near this limit on the work.
#define WORK_PER_ENTRY 400
#define WORK_AT_LEAST 200000000
#define WORK_BETWEEN_POLLS 1000000

typedef struct {
  MatrixSide rows, columns;
  Solution forced;
  bool uses_cost_rules;
  Replacer replacer;
  PresolveOptions options;
  int64_t work, work_limit, next_poll;
  bool stopped;
} Presolver;

// The witness is what makes the step hold, or NO_ITEM.
static void log_step(const Presolver *presolver, const char *rule, int32_t index, int32_t witness) {
  FILE *log = presolver->options.log;
  if (log && witness == NO_ITEM) {
    fprintf(log, "%s %d\n", rule, index);
  } else if (log) {
    fprintf(log, "%s %d %d\n", rule, index, witness);
  }
}

static void force(Presolver *presolver, int32_t column) {
  MatrixSide *columns = &presolver->columns;
  vec_push(&presolver->forced.items, column);
  presolver->forced.cost += columns->costs ? columns->costs[column] : 1;
  side_tidy(columns, &presolver->rows, column);
  columns->gone[column] = true;
  const MatrixLine line = columns->lines[column];
  for (int32_t i = 0; i < line.length; i++) {
    side_remove(&presolver->rows, columns, columns->members[line.start + i]);
  }
}

static void examine_column(Presolver *presolver, int32_t column) {
  MatrixSide *columns = &presolver->columns;
  if (columns->size[column] == 0) {
    log_step(presolver, "drop-unused", column, NO_ITEM);
    side_remove(columns, &presolver->rows, column);
    return;
  }
  Candidates candidates = side_candidates(columns, &presolver->rows, column);
  const int32_t dominant = side_next_container(columns, column, &candidates, &presolver->work);
  if (dominant != NO_ITEM) {
    log_step(presolver, "drop-column", column, dominant);
    side_remove(columns, &presolver->rows, column);
  } else if (presolver->uses_cost_rules &&
             replacer_succeeds(&presolver->replacer, column, &presolver->work)) {
    side_remove(columns, &presolver->rows, column);
  }
}

// Those that cover a row which no earlier one does.
static void force_free_columns(Presolver *presolver, int32_t count) {
  const MatrixSide *columns = &presolver->columns;
  for (int32_t column = 0; column < count; column++) {
    if (columns->costs[column] == 0 && !columns->gone[column] && columns->size[column] > 0) {
      force(presolver, column);
    }
  }
}

static void examine_row(Presolver *presolver, int32_t row) {
  MatrixSide *rows = &presolver->rows;
  if (rows->size[row] == 1) {
    const int32_t column = rows->members[rows->lines[row].start];
    log_step(presolver, "force", column, row);
    force(presolver, column);
    return;
  }
  Candidates candidates = side_candidates(rows, &presolver->columns, row);
  int32_t implied = NO_ITEM;
  while ((implied = side_next_container(rows, row, &candidates, &presolver->work)) != NO_ITEM) {
    log_step(presolver, "drop-row", implied, row);
    side_remove(rows, &presolver->columns, implied);
  }
}

static bool must_stop(Presolver *presolver) {
  if (presolver->work >= presolver->next_poll && !presolver->stopped) {
    presolver->next_poll = presolver->work + WORK_BETWEEN_POLLS;
    presolver->stopped =
        presolver->work > presolver->work_limit || deadline_passed(presolver->options.deadline);
  }
  return presolver->stopped;
}

// Examining a line queues only lines of the other side.
static void drain(Presolver *presolver, MatrixSide *side, const MatrixSide *other,
                  void (*examine)(Presolver *, int32_t)) {
  if (side->queue.count > LINES_PER_BATCH && !side->costs && !must_stop(presolver)) {
    queue_thin(side, other, presolver->options.threads, presolver->options.deadline);
  }
  for (int32_t i = 0; i < side->queue.count && !must_stop(presolver); i++) {
    const int32_t index = side->queue.at[i];
    side->queued[index] = false;
    if (!side->gone[index]) {
      presolver->work += side->lines[index].length;
      side_tidy(side, other, index);
      examine(presolver, index);
    }
  }
  side->queue.count = 0;
}

static void take_kernel(const SetCover *cover, const IntVec *rows, const bool *banned,
                        Presolved *presolved) {
  SubproblemMaker maker = subproblem_maker_new(cover);
  const Subproblem part = subproblem_of(&maker, rows->at, rows->count, banned);
  subproblem_maker_free(&maker);
  *presolved = (Presolved){.kernel = cover_as_problem(&part.cover), .origin = part.origin.at};
}

// Two threads can each fill a side.
typedef struct {
  ParallelFor loop;
  Presolver *presolver;
  const SetCover *cover;
} Setup;

static void fill_side(ParallelFor *loop, Iteration iteration) {
  const Setup *setup = CONTAINER_OF(loop, Setup, loop);
  const SetCover *cover = setup->cover;
  MatrixSide *sides[] = {&setup->presolver->rows, &setup->presolver->columns};
  const int32_t i = iteration.index;
  side_fill(sides[i], sides[!i], i ? &cover->rows_of_column : &cover->columns_of_row,
            i ? cover->column_count : cover->row_count);
}

static Presolver presolver_new(const SetCover *cover, const uint8_t *verdicts,
                               const PresolveOptions *options) {
  const int32_t entries = cover->columns_of_row.items.count;
  Presolver presolver = {
      .rows = side_new(cover->row_count, entries),
      .columns = side_new(cover->column_count, entries),
      .uses_cost_rules = cover->costs && !options->log,
      .options = *options,
      .work_limit = WORK_AT_LEAST + WORK_PER_ENTRY * (int64_t)entries,
  };
  presolver.columns.costs = cover->costs;
  for (int32_t column = 0; column < cover->column_count; column++) {
    presolver.columns.gone[column] = verdicts[column] == COLUMN_DOMINATED;
    if (verdicts[column] == COLUMN_UNTESTED ||
        (verdicts[column] == COLUMN_MAXIMAL && cover->costs)) {
      side_enqueue(&presolver.columns, column);
    }
  }
  Setup setup = {{.run = fill_side}, &presolver, cover};
  parallel_for(&setup.loop, 2, cover->row_count < LINES_PER_BATCH ? 1 : options->threads);
  for (int32_t row = 0; row < cover->row_count; row++) {
    side_enqueue(&presolver.rows, row);
  }
  return presolver;
}

// Takes the verdicts over.
static void reduce(const SetCover *cover, uint8_t *verdicts, const PresolveOptions *options,
                   Presolved *presolved) {
  Presolver presolver = presolver_new(cover, verdicts, options);
  memory_free(verdicts);
  if (presolver.uses_cost_rules) {
    force_free_columns(&presolver, cover->column_count);
    presolver.replacer = replacer_new(cover, &presolver.rows, &presolver.columns);
  }
  do {
    drain(&presolver, &presolver.columns, &presolver.rows, examine_column);
    drain(&presolver, &presolver.rows, &presolver.columns, examine_row);
  } while (presolver.columns.queue.count > 0 && !presolver.stopped);

  IntVec rows = {0};
  for (int32_t row = 0; row < cover->row_count; row++) {
    if (!presolver.rows.gone[row]) {
      vec_push(&rows, row);
    }
  }
  take_kernel(cover, &rows, presolver.columns.gone, presolved);
  presolved->forced = presolver.forced;
  vec_free(&rows);
  replacer_free(&presolver.replacer);
  side_free(&presolver.rows);
  side_free(&presolver.columns);
}

void cover_presolve(const Problem *problem, const PresolveOptions *options, Presolved *presolved) {
  const SetCover *cover = &problem->cover;
  int32_t row = 0;
  while (row < cover->row_count && lists_size(&cover->columns_of_row, row) > 0) {
    row++;
  }
  if (row < cover->row_count) {
    take_kernel(cover, &(IntVec){&row, 1, 1}, NULL, presolved);
    presolved->lower_bound = COST_INFINITE;
  } else {
    // The filter does not say which column dominates, so a log needs every column examined.
    uint8_t *verdicts = options->log
                            ? NEW(uint8_t, cover->column_count)
                            : cover_filter_columns(cover, options->threads, options->deadline);
    reduce(cover, verdicts, options, presolved);
  }
  presolved->kernel.any_will_do = problem->any_will_do;
  presolved->kernel.limit = cost_less(problem->limit, presolved->forced.cost);
}
