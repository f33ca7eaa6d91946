// The counting tree brings its own regions: sets of columns, which must cover the rows that have no
// others. For a 0-1 program the regions are sets of rows: components, halved until they are small
// enough, and a region's row is kept only if it cuts off the optimum of the linear relaxation.
#include "driver/cover/regions.h"

#include "backends/cover/relaxation.h"
#include "core/cover_part.h"
#include "driver/cover/prove.h"

#define WORK_PER_ROW 4000
#define REGION_MEMORY (64 << 20)
#define RELAXATION_ITERATIONS 200
#define LEAST_VIOLATION 0.05

static bool has_empty_row(const SetCover *cover) {
  for (int32_t row = 0; row < cover->row_count; row++) {
    if (lists_size(&cover->columns_of_row, row) == 0) {
      return true;
    }
  }
  return false;
}

// The optimum, or a lower bound if that takes too long.
static int32_t least_columns(const SetCover *cover, const Deadline *deadline) {
  const Problem problem = cover_as_problem(cover);
  Record record;
  record_init(&record, (Goal){.limit = UNBOUNDED});
  Prover *prover = prover_new(&(Task){&problem, NULL, &record, deadline}, false, REGION_MEMORY);
  Error error; // only libraries fail
  prover_advance(prover, (int64_t)WORK_PER_ROW * cover->row_count, &error);
  const int32_t least = record.lower;
  prover_free(prover);
  record_free(&record);
  return least;
}

typedef struct {
  RegionOracle oracle;
  CoverCutter cutter;
  const Deadline *deadline;
  int32_t *met; // by row: its columns within the region; all 0 between questions
} Oracle;

// The rows that have no column outside `columns`, rising.
static IntVec enclosed_rows(Oracle *oracle, const int32_t *columns, int32_t count) {
  const SetCover *cover = oracle->cutter.whole;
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
    CoverPart part = cover_cut(&oracle->cutter, rows.at, rows.count, NULL);
    least = least_columns(&part.cover, oracle->deadline);
    cover_part_free(&part);
  }
  vec_free(&rows);
  return least;
}

static void oracle_destroy(RegionOracle *base) {
  Oracle *oracle = CONTAINER_OF(base, Oracle, oracle);
  cover_cutter_free(&oracle->cutter);
  free(oracle->met);
  free(oracle);
}

RegionOracle *cover_region_oracle(const Problem *problem, const Deadline *deadline) {
  Oracle *oracle = NEW(Oracle, 1);
  *oracle = (Oracle){
      .oracle = {oracle_least, oracle_destroy},
      .cutter = cover_cutter_new(&problem->cover),
      .deadline = deadline,
      .met = NEW(int32_t, problem->cover.row_count),
  };
  return &oracle->oracle;
}

typedef struct {
  CoverCutter cutter;
  const Deadline *deadline;
  Relaxation *relaxation;
  Program *program;
  int32_t added;
} Regions;

static void add_row(Regions *regions, const int32_t *rows, int32_t count) {
  CoverPart part = cover_cut(&regions->cutter, rows, count, NULL);
  const int32_t least = least_columns(&part.cover, regions->deadline);
  double fractional = 0;
  for (int32_t i = 0; i < part.origin.count; i++) {
    fractional += relaxation_share(regions->relaxation, part.origin.at[i]);
  }
  if (least > fractional + LEAST_VIOLATION) {
    if (regions->added == 0) {
      program_family(regions->program, "a region needs as many columns as its own optimum");
    }
    for (int32_t i = 0; i < part.origin.count; i++) {
      program_term(regions->program, part.origin.at[i], 1);
    }
    program_row(regions->program, NAME("region", regions->added++), AT_LEAST, least);
  }
  cover_part_free(&part);
}

static void add_rows(Regions *regions, const int32_t *rows, int32_t count) {
  if (count > 2 && count <= REGION_MAX_ROWS && !deadline_passed(regions->deadline)) {
    add_row(regions, rows, count);
  }
}

void cover_add_region_rows(const Problem *problem, const Deadline *deadline, Program *program) {
  const SetCover *cover = &problem->cover;
  if (cover->row_count == 0 || has_empty_row(cover)) {
    return;
  }
  Regions regions = {cover_cutter_new(cover), deadline, relaxation_new(cover), program, 0};
  relaxation_run(regions.relaxation, RELAXATION_ITERATIONS, 1);
  Lists components = cover_components(cover);
  for (int32_t i = 0; i < components.count; i++) {
    add_rows(&regions, lists_begin(&components, i), lists_size(&components, i));
  }
  lists_free(&components);
  relaxation_free(regions.relaxation);
  cover_cutter_free(&regions.cutter);
}
