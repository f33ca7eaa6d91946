// Minimises c x subject to A x >= 1 and x >= 0 by the primal-dual hybrid gradient method, with
// diagonal steps, reflection, and a pull towards an anchor (Halpern's iteration) that is dropped
// anew at doubling intervals.
#include "backends/cover/relaxation.h"

#include "backends/cover/ellpack.h"
#include "base/parallel.h"

// The columns' steps are this much longer than the theory's, and the rows' as much shorter.
#define STEP_BALANCE 1.5F
#define FIRST_RESTART 32
#define LAST_RESTART (1 << 14)
#define ENTRIES_PER_SHARE 60000

struct Relaxation {
  ParallelFor loop;
  const SetCover *cover;
  EllpackStepper *stepper;
  Ellpack columns, rows;
  int32_t share_count;
  int32_t age, restart_age; // iterations since the anchor was dropped, and when the next is
};

// Even phases move the columns, and odd ones the rows.
static void step_share(ParallelFor *loop, Iteration iteration) {
  const int32_t share = iteration.index;
  const int32_t phase = iteration.phase;
  const Relaxation *relaxation = CONTAINER_OF(loop, Relaxation, loop);
  const bool rows = phase % 2 == 1;
  const Ellpack *side = rows ? &relaxation->rows : &relaxation->columns;
  const float *read = rows ? relaxation->columns.reflected : relaxation->rows.point;
  const int32_t age = relaxation->age + phase / 2;
  const int32_t first = (int32_t)((int64_t)side->count * share / relaxation->share_count);
  const int32_t end = (int32_t)((int64_t)side->count * (share + 1) / relaxation->share_count);
  relaxation->stepper(side, read, first, end, 1.0F / (float)(age + 2));
}

void relaxation_run(Relaxation *relaxation, int32_t iterations, int32_t threads) {
  while (iterations > 0) {
    if (relaxation->age == relaxation->restart_age) {
      ellpack_restart(&relaxation->columns);
      ellpack_restart(&relaxation->rows);
      relaxation->age = 0;
      relaxation->restart_age = MIN(2 * relaxation->restart_age, LAST_RESTART);
    }
    const int32_t batch = MIN(iterations, relaxation->restart_age - relaxation->age);
    parallel_for_phases(&relaxation->loop, 2 * batch, relaxation->share_count, threads);
    relaxation->age += batch;
    iterations -= batch;
  }
}

int64_t relaxation_bytes(const SetCover *cover) {
  return 10 * (int64_t)cover->columns_of_row.items.count +
         36 * ((int64_t)cover->row_count + cover->column_count);
}

static void make_side(ParallelFor *loop, Iteration iteration) {
  const int32_t share = iteration.index;
  Relaxation *relaxation = CONTAINER_OF(loop, Relaxation, loop);
  if (share == 0) {
    relaxation->columns = ellpack_new(&relaxation->cover->rows_of_column);
  } else {
    relaxation->rows = ellpack_new(&relaxation->cover->columns_of_row);
  }
}

static void link_side(ParallelFor *loop, Iteration iteration) {
  const int32_t share = iteration.index;
  Relaxation *relaxation = CONTAINER_OF(loop, Relaxation, loop);
  if (share == 0) {
    ellpack_link(&relaxation->columns, &relaxation->cover->rows_of_column, &relaxation->rows);
  } else {
    ellpack_link(&relaxation->rows, &relaxation->cover->columns_of_row, &relaxation->columns);
  }
}

// A row's dual moves on the scale of its cheapest column, and a column's share against the sum of
// its rows' scales. The method converges with any scales, and these suit costs of any spread.
static void set_steps(const Relaxation *relaxation) {
  const SetCover *cover = relaxation->cover;
  const Ellpack *rows = &relaxation->rows, *columns = &relaxation->columns;
  float *scale = NEW(float, cover->row_count);
  for (int32_t row = 0; row < cover->row_count; row++) {
    scale[row] = (float)cover_cheapest_cost(cover, row);
    rows->step[rows->place[row]] =
        -1 / STEP_BALANCE * scale[row] / (float)MAX(lists_size(&cover->columns_of_row, row), 1);
    rows->target[rows->place[row]] = 1;
  }
  for (int32_t column = 0; column < cover->column_count; column++) {
    const int32_t *end = lists_end(&cover->rows_of_column, column);
    float sum = 0;
    for (const int32_t *row = lists_begin(&cover->rows_of_column, column); row < end; row++) {
      sum += scale[*row];
    }
    columns->step[columns->place[column]] = STEP_BALANCE / MAX(sum, 1);
    columns->target[columns->place[column]] = (float)set_cover_cost(cover, column);
  }
  memory_free(scale);
}

Relaxation *relaxation_new_on_threads(const SetCover *cover, int32_t threads) {
  Relaxation *relaxation = NEW(Relaxation, 1);
  *relaxation = (Relaxation){
      .loop = {.run = make_side},
      .cover = cover,
      .stepper = ellpack_stepper(),
      .share_count = cover->columns_of_row.items.count / ENTRIES_PER_SHARE + 1,
      .restart_age = FIRST_RESTART,
  };
  parallel_for(&relaxation->loop, 2, MIN(threads, relaxation->share_count));
  relaxation->loop.run = link_side;
  parallel_for(&relaxation->loop, 2, MIN(threads, relaxation->share_count));
  set_steps(relaxation);
  relaxation->loop.run = step_share;
  return relaxation;
}

Relaxation *relaxation_new(const SetCover *cover) {
  return relaxation_new_on_threads(cover, 1);
}

void relaxation_use_portable_code(Relaxation *relaxation) {
  relaxation->stepper = ellpack_step_portably;
}

void relaxation_free(Relaxation *relaxation) {
  if (relaxation) {
    ellpack_free(&relaxation->columns);
    ellpack_free(&relaxation->rows);
    memory_free(relaxation);
  }
}

void relaxation_duals(const Relaxation *relaxation, Duals *duals) {
  for (int32_t row = 0; row < relaxation->cover->row_count; row++) {
    const double value = relaxation->rows.stepped[relaxation->rows.place[row]];
    const double most = (double)cover_cheapest_cost(relaxation->cover, row);
    duals->of_row[row] = (int64_t)((value < most ? value : most) * (double)duals->unit);
  }
  duals_make_feasible(duals, relaxation->cover);
}

float relaxation_share(const Relaxation *relaxation, int32_t column) {
  return MIN(relaxation->columns.stepped[relaxation->columns.place[column]], 1.0F);
}
