// The iteration of backends/cover/relaxation.c, on a matrix whose columns are the items and whose
// rows are the cover's and then the cuts. An entry is repeated for a coefficient above 1. The
// budget's multiplier takes the same steps beside the matrix, and acts through the columns' costs.
// Sites are relaxed to "each column at most once" here, and count again in the bound.
#include "backends/sides/cutting_planes.h"

#include "backends/cover/ellpack.h"
#include "backends/sides/zero_half.h"

#include <math.h>

#define RATE_SCALE 1.2F // of its steps, where a column is worth all its rows at a rate of 1
#define FIRST_RATE 0.8F // likewise
#define FIRST_RESTART 32
#define LAST_RESTART 4096
#define WORK_PER_ENTRY_BUILT 15

// The budget's multiplier.
typedef struct {
  float point, anchor, stepped;
  float step; // 0 if it is fixed
  float least;
} Rate;

struct CuttingPlanes {
  const SetCover *cover;
  Lists cuts;
  float *scale; // by row of the cover: the size of its multiplier's steps
  float rate_scale;
  Ellpack items, rows;
  float *spending; // by place of an item
  int64_t entries;
  Rate rate;
  int32_t age, restart_age;
};

static Lists list_matrix(const CuttingPlanes *planes) {
  const SetCover *cover = planes->cover;
  const Lists *columns = &cover->columns_of_row, *cuts = &planes->cuts;
  Lists matrix = {0};
  for (int32_t row = 0; row < cover->row_count; row++) {
    vec_append(&matrix.items, lists_begin(columns, row), lists_size(columns, row));
    for (int32_t i = 0; cover->sides.values && i < bounded_demand(cover, row); i++) {
      vec_push(&matrix.items, cover->column_count + row);
    }
    lists_close(&matrix);
  }
  bool *parity = NEW(bool, cover->column_count);
  for (int32_t cut = 0; cut < cuts->count; cut++) {
    cut_push_columns(cover, cuts, cut, parity, &matrix.items);
    for (int32_t i = 0; cover->sides.values && i < lists_size(cuts, cut); i++) {
      vec_push(&matrix.items, cover->column_count + lists_begin(cuts, cut)[i]);
    }
    lists_close(&matrix);
  }
  memory_free(parity);
  return matrix;
}

static void set_steps(CuttingPlanes *planes, const Lists *matrix) {
  const SetCover *cover = planes->cover;
  const Ellpack *rows = &planes->rows, *items = &planes->items;
  float *load = NEW(float, set_cover_item_count(cover));
  for (int32_t row = 0; row < matrix->count; row++) {
    const int32_t cut = row - cover->row_count;
    const float scale =
        cut < 0 ? planes->scale[row] : planes->scale[*lists_begin(&planes->cuts, cut)] / 2;
    rows->step[rows->place[row]] = -scale / (float)MAX(lists_size(matrix, row), 1);
    rows->target[rows->place[row]] =
        (float)(cut < 0 ? bounded_demand(cover, row) : lists_size(&planes->cuts, cut) / 2 + 1);
    for (const int32_t *at = lists_begin(matrix, row); at < lists_end(matrix, row); at++) {
      load[*at] += scale;
    }
  }
  for (int32_t item = 0; item < set_cover_item_count(cover); item++) {
    const int32_t place = items->place[item];
    const float cost = item < cover->column_count ? (float)set_cover_cost(cover, item) : 0;
    load[item] += planes->rate_scale * cost;
    planes->spending[place] = cost;
    items->step[place] = load[item] > 0 ? 1 / load[item] : 0;
    items->target[place] = item < cover->column_count ? planes->rate.point * cost
                                                      : (float)set_cover_item_cost(cover, item);
  }
  memory_free(load);
}

static void build(CuttingPlanes *planes) {
  Lists matrix = list_matrix(planes);
  Lists transposed = lists_transpose(&matrix, set_cover_item_count(planes->cover));
  planes->rows = ellpack_new(&matrix);
  planes->items = ellpack_new(&transposed);
  planes->items.ceiling = planes->cover->sides.demands ? 1 : INFINITY;
  ellpack_link(&planes->rows, &matrix, &planes->items);
  ellpack_link(&planes->items, &transposed, &planes->rows);
  planes->spending = NEW(float, planes->items.count *SLICE_LANES);
  planes->entries = matrix.items.count + matrix.count + transposed.count;
  set_steps(planes, &matrix);
  planes->age = planes->restart_age = FIRST_RESTART / 2; // so that it starts from the estimate
  lists_free(&matrix);
  lists_free(&transposed);
}

// The rate stays high enough that covering any row costs what missing it does. Up to there the
// bound does not fall unless it is 0, and the multipliers still tell good columns from bad ones.
static void open_budget(CuttingPlanes *planes) {
  const SetCover *cover = planes->cover;
  double scales = 0, costs = 1, least_scale = INFINITY, dearest = 1;
  for (int32_t row = 0; row < cover->row_count; row++) {
    scales += (double)planes->scale[row] * (lists_size(&cover->columns_of_row, row) + 1);
    least_scale = MIN(least_scale, planes->scale[row]);
  }
  for (int32_t column = 0; column < cover->column_count; column++) {
    costs += (double)set_cover_cost(cover, column);
    dearest = MAX(dearest, (double)set_cover_cost(cover, column));
  }
  const double typical = scales / costs;
  planes->rate_scale = RATE_SCALE * (float)typical;
  planes->rate = (Rate){.point = FIRST_RATE * (float)typical,
                        .stepped = FIRST_RATE * (float)typical,
                        .step = planes->rate_scale / (float)costs,
                        .least = (float)MIN(least_scale / dearest, typical)};
}

CuttingPlanes *cutting_planes_new(const SetCover *cover, double rate) {
  CuttingPlanes *planes = NEW(CuttingPlanes, 1);
  *planes = (CuttingPlanes){.cover = cover, .scale = NEW(float, cover->row_count)};
  const Cost *values = cover->sides.values;
  for (int32_t row = 0; row < cover->row_count; row++) {
    const Cost cheapest = values ? 0 : cover_cheapest_cost(cover, row);
    planes->scale[row] = values ? (float)values[row] / (float)bounded_demand(cover, row)
                                : (float)(cheapest == COST_INFINITE ? 1 : MAX(cheapest, 1));
  }
  planes->rate.point = planes->rate.stepped = values ? (float)rate : 1;
  if (values && rate <= 0) {
    open_budget(planes);
  }
  build(planes);
  return planes;
}

static void free_matrix(CuttingPlanes *planes) {
  ellpack_free(&planes->items);
  ellpack_free(&planes->rows);
  memory_free(planes->spending);
  lists_free(&planes->cuts);
}

void cutting_planes_free(CuttingPlanes *planes) {
  free_matrix(planes);
  memory_free(planes->scale);
  memory_free(planes);
}

static void step_rate(CuttingPlanes *planes, float pull) {
  const float *restrict spending = planes->spending;
  const float *restrict shares = planes->items.reflected;
  float *restrict target = planes->items.target;
  const int32_t places = planes->items.count * SLICE_LANES;
  float lanes[SLICE_LANES] = {0}, excess = -(float)planes->cover->sides.budget;
  for (int32_t first = 0; first < places; first += SLICE_LANES) {
    for (int32_t lane = 0; lane < SLICE_LANES; lane++) {
      lanes[lane] += spending[first + lane] * shares[first + lane];
    }
  }
  for (int32_t lane = 0; lane < SLICE_LANES; lane++) {
    excess += lanes[lane];
  }
  Rate *rate = &planes->rate;
  rate->stepped = MAX(rate->point + rate->step * excess, rate->least);
  const float reflected = 2 * rate->stepped - rate->point;
  const float point = rate->point = reflected + pull * (rate->anchor - reflected);
  for (int32_t place = 0; place < places; place++) {
    target[place] = spending[place] > 0 ? point * spending[place] : target[place];
  }
}

int64_t cutting_planes_iterate(CuttingPlanes *planes, int32_t iterations,
                               const Deadline *deadline) {
  EllpackStepper *const stepper = ellpack_stepper();
  Ellpack *items = &planes->items, *rows = &planes->rows;
  for (int32_t i = 0; i < iterations && (i % 8 != 7 || !deadline_passed(deadline)); i++) {
    if (planes->age == planes->restart_age) {
      ellpack_restart(items);
      ellpack_restart(rows);
      planes->rate.anchor = planes->rate.point = planes->rate.stepped;
      planes->age = 0;
      planes->restart_age = MIN(2 * planes->restart_age, LAST_RESTART);
    }
    const float pull = 1.0F / (float)(planes->age++ + 2);
    stepper(items, rows->point, 0, items->count, pull);
    stepper(rows, items->reflected, 0, rows->count, pull);
    if (planes->rate.step > 0) {
      step_rate(planes, pull);
    }
  }
  return planes->entries * iterations;
}

// The estimates of the first `count` lists, by number.
static float *estimates(const Ellpack *side, int32_t count) {
  float *values = NEW(float, count);
  for (int32_t i = 0; i < count; i++) {
    values[i] = side->stepped[side->place[i]];
  }
  return values;
}

static void set_estimates(const Ellpack *side, const float *values, int32_t count) {
  for (int32_t i = 0; i < count; i++) {
    side->stepped[side->place[i]] = values[i];
  }
}

int64_t cutting_planes_separate(CuttingPlanes *planes) {
  const SetCover *cover = planes->cover;
  const Lists *old = &planes->cuts;
  float *shares = estimates(&planes->items, set_cover_item_count(cover));
  float *prices = estimates(&planes->rows, cover->row_count + old->count);
  Lists cuts = {0};
  for (int32_t cut = 0; cut < old->count; cut++) {
    if (prices[cover->row_count + cut] > 0) {
      prices[cover->row_count + cuts.count] = prices[cover->row_count + cut];
      vec_append(&cuts.items, lists_begin(old, cut), lists_size(old, cut));
      lists_close(&cuts);
    }
  }
  const int32_t kept = cuts.count;
  int64_t work = zero_half_separate(cover, shares, &cuts);
  if (cuts.count > kept) {
    free_matrix(planes);
    planes->cuts = cuts;
    build(planes);
    set_estimates(&planes->items, shares, set_cover_item_count(cover));
    set_estimates(&planes->rows, prices, cover->row_count + kept);
    work += WORK_PER_ENTRY_BUILT * planes->entries;
  } else {
    lists_free(&cuts);
  }
  memory_free(shares);
  memory_free(prices);
  return work;
}

Multipliers cutting_planes_multipliers(const CuttingPlanes *planes) {
  const int32_t rows = planes->cover->row_count;
  float *prices = estimates(&planes->rows, rows + planes->cuts.count);
  const Multipliers multipliers =
      multipliers_new(planes->cover, &(MultiplierEstimate){prices, prices + rows, &planes->cuts,
                                                           planes->rate.stepped});
  memory_free(prices);
  return multipliers;
}

double cutting_planes_rate(const CuttingPlanes *planes) {
  return planes->rate.stepped;
}

float cutting_planes_share(const CuttingPlanes *planes, int32_t column) {
  return MIN(planes->items.stepped[planes->items.place[column]], 1.0F);
}
