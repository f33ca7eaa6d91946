#include "backends/sides/sweep_plan.h"

#include "backends/cover/layout.h"

static SlotPool pool_new(int32_t count) {
  const SlotPool pool = {NEW(int32_t, count), NEW(int32_t, count), NEW(int32_t, count), 0};
  for (int32_t i = 0; i < count; i++) {
    pool.first[i] = INT32_MAX;
    pool.slot[i] = NO_SLOT;
  }
  return pool;
}

static void pool_free(SlotPool *pool) {
  memory_free(pool->first);
  memory_free(pool->last);
  memory_free(pool->slot);
}

static void extend(SlotPool *pool, int32_t index, int32_t first, int32_t last) {
  pool->first[index] = MIN(pool->first[index], first);
  pool->last[index] = MAX(pool->last[index], last);
}

// Colours the intervals greedily, which takes the fewest slots.
static void assign_slots(SlotPool *pool, int32_t count, int32_t steps) {
  IntVec times = {0}, holders = {0}, spare = {0};
  for (int32_t i = 0; i < count; i++) {
    if (pool->first[i] <= pool->last[i]) {
      vec_append(&times, (int32_t[]){2 * pool->first[i], 2 * pool->last[i] + 1}, 2);
      vec_append(&holders, (int32_t[]){i, i}, 2);
    }
  }
  Lists events = layout_group(times.at, holders.at, times.count, 2 * steps);
  int32_t slots = 0;
  for (int32_t i = 0; i < events.items.count; i++) {
    int32_t *slot = &pool->slot[events.items.at[i]];
    if (*slot == NO_SLOT) {
      *slot = spare.count > 0 ? spare.at[--spare.count] : slots++;
    } else {
      vec_push(&spare, *slot);
    }
  }
  pool->words = (slots + 63) / 64;
  lists_free(&events);
  vec_free(&times);
  vec_free(&holders);
  vec_free(&spare);
}

// All a site's rows take their slots at once. It needs one itself unless it is a single column that
// could gain nothing from being chosen twice, and has no refund to forfeit.
static void plan_site(SweepPlan *plan, const SetCover *cover, int32_t site, int32_t end,
                      bool has_refund) {
  const int32_t *begin = lists_begin(&cover->rows_of_column, site);
  const int32_t *stop = lists_begin(&cover->rows_of_column, end);
  bool needs_slot = has_refund || end - site > 1;
  for (const int32_t *row = begin; row < stop; row++) {
    extend(&plan->sites, site, plan->rows.last[*row], plan->rows.last[*row]);
    needs_slot |= set_cover_demand(cover, *row) > 1;
  }
  for (const int32_t *row = begin; row < stop; row++) {
    extend(&plan->rows, *row, plan->sites.first[site], 0);
  }
  if (!needs_slot) {
    plan->sites.first[site] = INT32_MAX;
  }
}

SweepPlan sweep_plan_new(const SetCover *cover, const int32_t *rows, const Multipliers *multipliers,
                         int64_t slack) {
  const Lists *cuts = &multipliers->cuts;
  const int32_t steps = cover->row_count;
  SweepPlan plan = {.order = NEW(int32_t, steps),
                    .site_of = NEW(int32_t, cover->column_count),
                    .rows = pool_new(steps),
                    .cuts = pool_new(cuts->count),
                    .sites = pool_new(cover->column_count),
                    .untouched = NEW(int32_t, steps)};
  int32_t *const order = plan.order;
  for (int32_t step = 0; step < steps; step++) {
    order[step] = rows ? rows[step] : step;
    extend(&plan.rows, order[step], step, step);
    while ((int64_t)(bounded_demand(cover, order[step]) - 1) >> plan.count_bits) {
      plan.count_bits = MAX(2 * plan.count_bits, 1);
    }
  }
  for (int32_t site = 0, end = 0; site < cover->column_count; site = end) {
    end = set_cover_site_end(cover, site);
    bool is_usable = false;
    for (int32_t column = site; column < end; column++) {
      plan.site_of[column] = site;
      is_usable |= multipliers->reduced[column] <= slack;
    }
    if (is_usable) {
      plan_site(&plan, cover, site, end, multipliers->refund[site] > 0);
    }
  }
  for (int32_t cut = 0; cut < cuts->count; cut++) {
    for (const int32_t *row = lists_begin(cuts, cut); row < lists_end(cuts, cut); row++) {
      extend(&plan.cuts, cut, plan.rows.first[*row], plan.rows.last[*row]);
    }
  }
  for (int32_t step = 0; step < steps; step++) {
    plan.untouched[plan.rows.first[order[step]]] = step + 1;
  }
  for (int32_t step = 1; step < steps; step++) {
    plan.untouched[step] = MAX(plan.untouched[step], plan.untouched[step - 1]);
  }
  assign_slots(&plan.rows, steps, steps);
  assign_slots(&plan.cuts, cuts->count, steps);
  assign_slots(&plan.sites, cover->column_count, steps);
  return plan;
}

void sweep_plan_free(SweepPlan *plan) {
  memory_free(plan->order);
  memory_free(plan->site_of);
  pool_free(&plan->rows);
  pool_free(&plan->cuts);
  pool_free(&plan->sites);
  memory_free(plan->untouched);
}
