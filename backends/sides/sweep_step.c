#include "backends/sides/sweep_step.h"

#include <string.h>

#define WORK_PER_ENTRY 10

// Marks the rows of some columns, from step `from` on. Returns the prices of the others.
static int64_t seat_rows(Sweep *sweep, int32_t first, int32_t end, int32_t from, uint64_t *mask) {
  const Lists *rows = &sweep->cover->rows_of_column;
  const int64_t *prices = sweep->multipliers->duals.of_row;
  int64_t wasted = 0;
  memset(mask, 0, (size_t)sweep->plan.rows.words * sizeof *mask);
  for (const int32_t *row = lists_begin(rows, first); row < lists_begin(rows, end); row++) {
    const int32_t slot = sweep->plan.rows.slot[*row];
    if (sweep->plan.rows.last[*row] < from) {
      wasted += prices[*row];
    } else {
      mask[slot >> 6] |= (uint64_t)1 << (slot & 63);
      sweep->seats[slot] =
          (Seat){prices[*row], bounded_demand(sweep->cover, *row),
                 lists_begin(&sweep->cuts_of_row, *row), lists_end(&sweep->cuts_of_row, *row)};
    }
  }
  sweep->work += WORK_PER_ENTRY * (lists_begin(rows, end) - lists_begin(rows, first));
  return wasted;
}

// The choices stay in order of their floors.
static void add_choice(Sweep *sweep, SweepMove move) {
  int32_t place = sweep->choices.count++;
  for (; place > 0 && move.floor < sweep->choices.at[place - 1].floor; place--) {
    sweep->choices.at[place] = sweep->choices.at[place - 1];
  }
  sweep->choices.at[place] = move;
}

static void list_moves(Sweep *sweep, int32_t row) {
  const SetCover *cover = sweep->cover;
  const Multipliers *multipliers = sweep->multipliers;
  const SweepPlan *plan = &sweep->plan;
  uint64_t *mask = sweep->masks;
  sweep->choices.count = sweep->sites.count = 0;
  const int32_t *last = lists_end(&cover->columns_of_row, row);
  for (const int32_t *column = lists_begin(&cover->columns_of_row, row); column < last; column++) {
    const int32_t site = plan->site_of[*column], end = set_cover_site_end(cover, *column);
    const int32_t slot = plan->sites.slot[site];
    SweepMove move = {.price = multipliers->refund[site],
                      .cost = set_cover_cost(cover, *column),
                      .column = *column,
                      .site = site,
                      .shut = slot == NO_SLOT ? NO_SLOT : 64 * sweep->sites_at + slot,
                      .is_alone = end - site == 1,
                      .is_last = plan->sites.last[site] == sweep->step,
                      .rows = mask};
    Moves *sites = &sweep->sites;
    if (slot != NO_SLOT && (sites->count == 0 || sites->at[sites->count - 1].site != site)) {
      seat_rows(sweep, site, end, sweep->step + 1, move.rows);
      sites->at[sites->count++] = move;
      move.rows = mask += plan->rows.words;
    }
    if (multipliers->reduced[*column] <= sweep->slack) {
      move.price += multipliers->rate * move.cost;
      move.floor = multipliers->reduced[*column] +
                   seat_rows(sweep, *column, *column + 1, sweep->step, move.rows);
      add_choice(sweep, move);
      mask += plan->rows.words;
    }
  }
}

void sweep_open_step(Sweep *sweep, int32_t step) {
  const SweepPlan *plan = &sweep->plan;
  const int32_t row = sweep->plan.order[step];
  sweep->step = step;
  sweep->slot = plan->rows.slot[row];
  const Seat seat = sweep->seats[sweep->slot] =
      (Seat){sweep->multipliers->duals.of_row[row], bounded_demand(sweep->cover, row),
             lists_begin(&sweep->cuts_of_row, row), lists_end(&sweep->cuts_of_row, row)};
  list_moves(sweep, row);
  memset(sweep->kept, 0xff, (size_t)sweep->states.key_words * sizeof(uint64_t));
  flip_bit(sweep->kept + MET, sweep->slot);
  for (const int32_t *cut = seat.cuts; cut < seat.cuts_end; cut++) {
    if (plan->cuts.last[*cut] == step) {
      flip_bit(sweep->kept + sweep->cuts_at, plan->cuts.slot[*cut]);
    }
  }
  for (int32_t i = 0; i < sweep->sites.count; i++) {
    if (sweep->sites.at[i].is_last) {
      flip_bit(sweep->kept, sweep->sites.at[i].shut);
    }
  }
  const int64_t *ahead = sweep->pass->ahead;
  sweep->ahead = ahead ? ahead[sweep->cover->row_count - plan->untouched[step]] : 0;
  sweep->most_loss = sweep->slack - sweep->ahead;
}
