// Depth first: a column of the row with the fewest left is taken, and later ruled out. Each node
// bounds itself by a few subgradient steps on the rows' Lagrange multipliers, which are integers
// and pass from node to node.
#include "backends/cover/branch.h"

#include "backends/cover/duals.h"

#define STEPS_PER_NODE 8
#define WORK_PER_ENTRY 3

typedef enum { FREE, TAKEN, RULED_OUT } Decision;

struct Brancher {
  const SetCover *cover;
  uint8_t *fate;      // by column
  IntVec decided;     // columns, in order; a taken one has yet to be ruled out
  IntVec taken;       // those of them
  int32_t *covered;   // by row: by how many taken columns
  Duals duals;        // the multipliers, which need not be feasible; their total stays 0
  int64_t *ceiling;   // by row: for its multiplier
  int64_t typical;    // a column's price
  int32_t *shortfall; // by row: 1 less the columns that are worth their price
  int64_t *margin;    // by free column: its cost less the prices of its uncovered rows
  int64_t savings;    // of work
};

static int64_t work_per_evaluation(const SetCover *cover) {
  return WORK_PER_ENTRY * ((int64_t)cover->rows_of_column.items.count + cover->column_count + 1);
}

Brancher *brancher_new(const SetCover *cover) {
  Brancher *brancher = NEW(Brancher, 1);
  *brancher = (Brancher){
      .cover = cover,
      .fate = NEW(uint8_t, cover->column_count),
      .covered = NEW(int32_t, cover->row_count),
      .duals = duals_new(cover),
      .ceiling = NEW(int64_t, cover->row_count),
      .shortfall = NEW(int32_t, cover->row_count),
      .margin = NEW(int64_t, cover->column_count),
  };
  const int64_t safe = REDUCED_COST_INFINITE / work_per_evaluation(cover); // to add up by entry
  for (int32_t row = 0; row < cover->row_count; row++) {
    const Cost cheapest = cover_cheapest_cost(cover, row);
    brancher->ceiling[row] = MIN(cheapest, safe / brancher->duals.unit) * brancher->duals.unit;
  }
  brancher->typical = cover_typical_cost(cover) * brancher->duals.unit;
  return brancher;
}

void brancher_free(Brancher *brancher) {
  if (brancher) {
    memory_free(brancher->fate);
    vec_free(&brancher->decided);
    vec_free(&brancher->taken);
    memory_free(brancher->covered);
    duals_free(&brancher->duals);
    memory_free(brancher->ceiling);
    memory_free(brancher->shortfall);
    memory_free(brancher->margin);
    memory_free(brancher);
  }
}

static void add_to_rows(const SetCover *cover, int32_t column, int32_t *by_row, int32_t amount) {
  const Lists *rows = &cover->rows_of_column;
  for (const int32_t *row = lists_begin(rows, column); row < lists_end(rows, column); row++) {
    by_row[*row] += amount;
  }
}

static void decide(Brancher *brancher, int32_t column, Decision fate) {
  brancher->fate[column] = (uint8_t)fate;
  vec_push(&brancher->decided, column);
  if (fate == TAKEN) {
    vec_push(&brancher->taken, column);
    add_to_rows(brancher->cover, column, brancher->covered, 1);
  }
}

// Rules out the last column that was taken. False if there is none: the search is over.
static bool backtrack(Brancher *brancher) {
  if (brancher->taken.count == 0) {
    return false;
  }
  const int32_t column = brancher->taken.at[--brancher->taken.count];
  add_to_rows(brancher->cover, column, brancher->covered, -1);
  while (brancher->fate[column] != FREE) {
    brancher->fate[brancher->decided.at[--brancher->decided.count]] = FREE;
  }
  decide(brancher, column, RULED_OUT);
  return true;
}

// What any cover below this node costs at least.
static int64_t evaluate(Brancher *brancher) {
  const SetCover *cover = brancher->cover;
  const Lists *rows = &cover->rows_of_column;
  int64_t bound = cover_cost_of(cover, &brancher->taken) * brancher->duals.unit;
  for (int32_t row = 0; row < cover->row_count; row++) {
    bound += brancher->covered[row] ? 0 : brancher->duals.of_row[row];
    brancher->shortfall[row] = 1;
  }
  for (int32_t column = 0; column < cover->column_count; column++) {
    if (brancher->fate[column] != FREE) {
      continue;
    }
    int64_t margin = duals_price(&brancher->duals, cover, column);
    for (const int32_t *row = lists_begin(rows, column); row < lists_end(rows, column); row++) {
      margin -= brancher->covered[*row] ? 0 : brancher->duals.of_row[*row];
    }
    brancher->margin[column] = margin;
    if (margin < 0) {
      bound += margin;
      add_to_rows(cover, column, brancher->shortfall, -1);
    }
  }
  brancher->savings -= work_per_evaluation(cover);
  return bound;
}

// Polyak's step, aimed at raising the bound by `rise`.
static void move_prices(Brancher *brancher, int64_t rise) {
  int64_t norm = 1;
  for (int32_t row = 0; row < brancher->cover->row_count; row++) {
    const int64_t shortfall = brancher->shortfall[row];
    if (brancher->covered[row] || (shortfall < 0 && brancher->duals.of_row[row] == 0)) {
      brancher->shortfall[row] = 0;
    } else {
      norm += shortfall * shortfall;
    }
  }
  for (int32_t row = 0; row < brancher->cover->row_count; row++) {
    const int64_t price = brancher->duals.of_row[row] + rise / norm * brancher->shortfall[row];
    brancher->duals.of_row[row] = MIN(MAX(price, 0), brancher->ceiling[row]);
  }
}

// Whether a cover that costs at most `most` may lie below this node. If so, rules out the columns
// that it cannot hold.
static bool is_promising(Brancher *brancher, int64_t most) {
  int64_t bound = evaluate(brancher);
  for (int32_t step = 0; step < STEPS_PER_NODE && bound <= most; step++) {
    move_prices(brancher, most - bound + brancher->typical / 4);
    bound = evaluate(brancher);
  }
  for (int32_t column = 0; column < brancher->cover->column_count && bound <= most; column++) {
    if (brancher->fate[column] == FREE && bound + brancher->margin[column] > most) {
      decide(brancher, column, RULED_OUT);
    }
  }
  return bound <= most;
}

// Finds the best column of the uncovered row with the fewest, which is NO_ITEM if it has none.
// False if every row is covered.
static bool choose_column(const Brancher *brancher, int32_t *choice) {
  const Lists *columns = &brancher->cover->columns_of_row;
  int32_t fewest = INT32_MAX;
  for (int32_t row = 0; row < brancher->cover->row_count; row++) {
    if (brancher->covered[row]) {
      continue;
    }
    int32_t count = 0, best = NO_ITEM;
    for (const int32_t *at = lists_begin(columns, row); at < lists_end(columns, row); at++) {
      if (brancher->fate[*at] == FREE) {
        best = count++ == 0 || brancher->margin[*at] < brancher->margin[best] ? *at : best;
      }
    }
    *choice = count < fewest ? best : *choice;
    fewest = MIN(count, fewest);
  }
  return fewest != INT32_MAX;
}

void brancher_run(Brancher *brancher, int64_t work, Incumbent *incumbent,
                  const Deadline *deadline) {
  brancher->savings += work;
  const int64_t node_work = STEPS_PER_NODE * work_per_evaluation(brancher->cover);
  while (brancher->savings >= node_work && !incumbent_gap_closed(incumbent) &&
         !deadline_passed(deadline)) {
    const int64_t most = duals_slack(&brancher->duals, incumbent_cutoff(incumbent));
    int32_t column = NO_ITEM;
    if (is_promising(brancher, most) && !choose_column(brancher, &column)) {
      incumbent_offer(incumbent, &brancher->taken, "native");
    }
    if (column != NO_ITEM) {
      decide(brancher, column, TAKEN);
    } else if (!backtrack(brancher)) {
      incumbent_raise_bound(incumbent, cost_less(incumbent_cutoff(incumbent), -1), "native");
    }
  }
}
