// For a 0-1 program a region is a set of rows, and its inequality is kept only if it cuts off the
// optimum of the linear relaxation. Small components are regions as they are. Other regions grow
// from a seed, always by the row that brings in the least of the fractional cover, and are tested
// just before that weight passes a whole number, where they are most likely to need more.
#include "driver/cover/regions.h"

#include "backends/cover/relaxation.h"
#include "core/subproblem.h"

#define RELAXATION_ITERATIONS 200
#define LEAST_VIOLATION 0.1
#define MAX_REGION_COST 100000 // beyond it, a solver's tolerance blurs whole numbers
#define MAX_WEIGHT 8           // of a grown region; larger ones are hardly ever violated
#define MAX_ROW_WEIGHT 1.3     // a row that is covered more than this binds nothing
#define ENTRIES_PER_SEED 50000 // that growing one region may read

typedef struct {
  const SetCover *cover;
  SubproblemMaker maker;
  const Deadline *deadline;
  Program *program;
  int32_t added;
  float *share;  // by column, in the fractional cover
  bool *is_used; // by row: it is in a grown region that was kept

  // The region that is growing. A mark equal to `stamp` is set.
  int32_t stamp;
  int32_t *column_mark, *row_mark;
  IntVec rows, candidates;
  int64_t entries_read;
} Regions;

// "At least k of these" over a whole component makes every fractional cover of size k optimal, and
// leaves a solver nothing to steer by. So its coefficients are 2k, or 2k + 1 for the columns of a
// known cover, and its bound is 2k k. That says the same of whole numbers, but draws the
// relaxation towards that cover. With costs, the coefficients are just those.
static void add_row(Regions *regions, const Subproblem *part, Cost least, const IntVec *favoured) {
  if (regions->added == 0) {
    program_family(regions->program, regions->cover->costs
                                         ? "a region costs as much as its own optimum"
                                         : "a region needs as many columns as its own optimum");
  }
  const Cost scale = favoured->count > 0 ? 2 * least : 1;
  bool *is_favoured = vec_to_marks(favoured, part->origin.count);
  for (int32_t i = 0; i < part->origin.count; i++) {
    const Cost cost = MIN(set_cover_cost(&part->cover, i), least);
    if (cost > 0) {
      program_term(regions->program, part->origin.at[i], scale * cost + is_favoured[i]);
    }
  }
  program_row(regions->program, NAME("region", regions->added), AT_LEAST, scale * least);
  regions->added++;
  memory_free(is_favoured);
}

static bool add_if_violated(Regions *regions, const int32_t *rows, int32_t count,
                            bool is_component) {
  Subproblem part = subproblem_of(&regions->maker, rows, count, NULL);
  IntVec best = {0};
  const Cost least = cover_region_bound(&part.cover, regions->deadline,
                                        is_component && !part.cover.costs ? &best : NULL);
  double weight = 0;
  for (int32_t i = 0; i < part.origin.count; i++) {
    weight += regions->share[part.origin.at[i]] * (double)set_cover_cost(&part.cover, i);
  }
  const bool is_violated = least <= MAX_REGION_COST && (double)least >= weight + LEAST_VIOLATION;
  if (is_violated) {
    add_row(regions, &part, least, &best);
  }
  vec_free(&best);
  subproblem_free(&part);
  return is_violated;
}

// The weight of a row's columns that are not yet in the region.
static double new_weight(Regions *regions, int32_t row) {
  const Lists *lists = &regions->cover->columns_of_row;
  double weight = 0;
  for (const int32_t *column = lists_begin(lists, row); column < lists_end(lists, row); column++) {
    weight += regions->column_mark[*column] == regions->stamp ? 0 : regions->share[*column];
  }
  regions->entries_read += lists_size(lists, row);
  return weight;
}

static void join(Regions *regions, int32_t row) {
  const SetCover *cover = regions->cover;
  vec_push(&regions->rows, row);
  const int32_t *last = lists_end(&cover->columns_of_row, row);
  for (const int32_t *column = lists_begin(&cover->columns_of_row, row);
       column < last && regions->entries_read < ENTRIES_PER_SEED; column++) {
    regions->column_mark[*column] = regions->stamp;
    const int32_t *end = lists_end(&cover->rows_of_column, *column);
    for (const int32_t *near = lists_begin(&cover->rows_of_column, *column);
         near < end && regions->entries_read++ < ENTRIES_PER_SEED; near++) {
      if (regions->row_mark[*near] < regions->stamp) {
        regions->row_mark[*near] = regions->stamp;
        vec_push(&regions->candidates, *near);
      }
    }
  }
}

// Removes the candidate that adds least. NO_ITEM, and a weight past all bounds, if there is none.
static int32_t take_lightest(Regions *regions, double *weight) {
  IntVec *candidates = &regions->candidates;
  int32_t lightest = NO_ITEM;
  *weight = MAX_WEIGHT;
  for (int32_t i = 0; i < candidates->count && regions->entries_read < ENTRIES_PER_SEED; i++) {
    const double added = new_weight(regions, candidates->at[i]);
    lightest = added < *weight ? i : lightest;
    *weight = MIN(*weight, added);
  }
  if (lightest == NO_ITEM) {
    return NO_ITEM;
  }
  const int32_t row = candidates->at[lightest];
  candidates->at[lightest] = candidates->at[--candidates->count];
  return row;
}

static void grow_from(Regions *regions, int32_t seed) {
  regions->row_mark[seed] = ++regions->stamp;
  regions->rows.count = regions->candidates.count = 0;
  regions->entries_read = 0;
  vec_push(&regions->candidates, seed);
  IntVec *rows = &regions->rows;
  for (double weight = LEAST_VIOLATION; weight < MAX_WEIGHT;) {
    double added = 0;
    const int32_t row = take_lightest(regions, &added);
    if (rows->count > 2 && (int32_t)(weight + added) > (int32_t)weight) {
      ints_sort(rows->at, rows->count);
      if (add_if_violated(regions, rows->at, rows->count, false)) {
        for (int32_t i = 0; i < rows->count; i++) {
          regions->is_used[rows->at[i]] = true;
        }
        return;
      }
    }
    weight += added;
    if (row != NO_ITEM) {
      join(regions, row);
    }
  }
}

static void add_grown_regions(Regions *regions) {
  const int32_t row_count = regions->cover->row_count;
  regions->stamp = 1;
  for (int32_t row = 0; row < row_count; row++) {
    regions->row_mark[row] = new_weight(regions, row) > MAX_ROW_WEIGHT ? INT32_MAX : 0;
  }
  for (int32_t row = 0; row < row_count && !deadline_passed(regions->deadline); row++) {
    if (regions->row_mark[row] != INT32_MAX && !regions->is_used[row]) {
      grow_from(regions, row);
    }
  }
}

static void add_components(Regions *regions) {
  Lists components = cover_components(regions->cover);
  for (int32_t i = 0; i < components.count && !deadline_passed(regions->deadline); i++) {
    const int32_t size = lists_size(&components, i);
    if (size > 2 && size <= REGION_MAX_ROWS) {
      add_if_violated(regions, lists_begin(&components, i), size, true);
    }
  }
  lists_free(&components);
}

static float *fractional_cover(const SetCover *cover, const Deadline *deadline) {
  Relaxation *relaxation = relaxation_new(cover);
  for (int32_t done = 0; done < RELAXATION_ITERATIONS && !deadline_passed(deadline); done += 10) {
    relaxation_run(relaxation, 10, 1);
  }
  float *share = NEW(float, cover->column_count);
  for (int32_t column = 0; column < cover->column_count; column++) {
    share[column] = relaxation_share(relaxation, column);
  }
  relaxation_free(relaxation);
  return share;
}

void cover_add_region_rows(const Problem *problem, const Deadline *deadline, Program *program) {
  const SetCover *cover = &problem->cover;
  bool is_coverable = cover->row_count > 0;
  for (int32_t row = 0; row < cover->row_count; row++) {
    is_coverable &= lists_size(&cover->columns_of_row, row) > 0;
  }
  if (!is_coverable) {
    return;
  }
  Regions regions = {
      .cover = cover,
      .maker = subproblem_maker_new(cover),
      .deadline = deadline,
      .program = program,
      .share = fractional_cover(cover, deadline),
      .is_used = NEW(bool, cover->row_count),
      .column_mark = NEW(int32_t, cover->column_count),
      .row_mark = NEW(int32_t, cover->row_count),
  };
  add_components(&regions);
  add_grown_regions(&regions);
  subproblem_maker_free(&regions.maker);
  memory_free(regions.share);
  memory_free(regions.is_used);
  memory_free(regions.column_mark);
  memory_free(regions.row_mark);
  vec_free(&regions.rows);
  vec_free(&regions.candidates);
}
