// The counting tree brings its own regions: sets of columns, which must cover the rows that have no
// others. The exact methods solve each, without libraries and within a budget of work.
#include "driver/cover/regions.h"

#include "core/subproblem.h"
#include "driver/cover/scheduler.h"

#define WORK_PER_ROW 120000
#define REGION_MEMORY (128 << 20)

Cost cover_region_bound(const SetCover *cover, const Deadline *deadline, IntVec *best) {
  const Problem problem = cover_as_problem(cover);
  Incumbent incumbent;
  incumbent_init(&incumbent, &problem, (Goal){.limit = COST_INFINITE});
  Scheduler *scheduler =
      scheduler_new(&(Task){&problem, NULL, &incumbent, deadline}, METHODS_NATIVE, REGION_MEMORY);
  Error error; // only libraries fail
  scheduler_open(scheduler, (int64_t)WORK_PER_ROW * cover->row_count, &error);
  const Cost least = incumbent.lower;
  if (best) {
    *best = vec_clone(&incumbent.best);
  }
  scheduler_free(scheduler);
  incumbent_free(&incumbent);
  return least;
}

typedef struct {
  RegionOracle oracle;
  SubproblemMaker maker;
  const Deadline *deadline;
  int32_t *met; // by row: its columns within the region; all 0 between questions
} Oracle;

// The rows that have no column outside `columns`, rising.
static IntVec enclosed_rows(Oracle *oracle, const int32_t *columns, int32_t count) {
  const SetCover *cover = oracle->maker.whole;
  IntVec rows = {0};
  for (int32_t change = 1; change >= -1; change -= 2) {
    for (int32_t i = 0; i < count; i++) {
      const int32_t *end = lists_end(&cover->rows_of_column, columns[i]);
      for (const int32_t *row = lists_begin(&cover->rows_of_column, columns[i]); row < end; row++) {
        oracle->met[*row] += change;
        if (oracle->met[*row] == lists_size(&cover->columns_of_row, *row)) {
          vec_push(&rows, *row);
        }
      }
    }
  }
  ints_sort(rows.at, rows.count);
  return rows;
}

static int32_t oracle_least(RegionOracle *base, const int32_t *costs, int32_t count) {
  Oracle *oracle = CONTAINER_OF(base, Oracle, oracle);
  if (deadline_passed(oracle->deadline)) {
    return 0;
  }
  IntVec rows = enclosed_rows(oracle, costs, count);
  int32_t least = MIN(rows.count, 1);
  if (rows.count > REGION_MAX_ROWS) {
    least = 0;
  } else if (rows.count > 1) {
    Subproblem part = subproblem_of(&oracle->maker, rows.at, rows.count, NULL);
    least = cost_as_count(cover_region_bound(&part.cover, oracle->deadline, NULL));
    subproblem_free(&part);
  }
  vec_free(&rows);
  return least;
}

static void oracle_destroy(RegionOracle *base) {
  Oracle *oracle = CONTAINER_OF(base, Oracle, oracle);
  subproblem_maker_free(&oracle->maker);
  memory_free(oracle->met);
  memory_free(oracle);
}

RegionOracle *cover_region_oracle(const Problem *problem, const Deadline *deadline) {
  Oracle *oracle = NEW(Oracle, 1);
  *oracle = (Oracle){
      .oracle = {oracle_least, oracle_destroy},
      .maker = subproblem_maker_new(&problem->cover),
      .deadline = deadline,
      .met = NEW(int32_t, problem->cover.row_count),
  };
  return &oracle->oracle;
}
