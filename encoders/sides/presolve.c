// Rounds of three rules, each of which keeps an optimum:
//  - A row with fewer open sites than it still needs is missed, or without a budget unsolvable.
//  - Without a budget, a row with just enough sites needs each of them, and a column of each that
//    covers it.
//  - A column goes if it is too dear for the budget, covers nothing that is needed, or is
//  dominated.
#include "encoders/sides/presolve.h"

#include "core/subproblem.h"

#define MOST_ROUNDS_OF_DOMINANCE 4
#define MOST_RIVALS 200 // that are tried for one column

typedef struct {
  const SetCover *cover;
  bool *is_gone; // by column: taken or ruled out
  int32_t *need; // by row: the hits that it lacks; not above 0 once it is met or missed
  IntVec forced; // items
  Cost money;    // that is left of the budget
  bool is_unsolvable, has_changed;
  uint64_t *signature; // by column: a bit for each row that is needed, modulo 64
} Reducer;

static void rule_out(Reducer *reducer, int32_t column) {
  reducer->has_changed |= !reducer->is_gone[column];
  reducer->is_gone[column] = true;
}

static void take(Reducer *reducer, int32_t column) {
  const SetCover *cover = reducer->cover;
  reducer->money -= cover->sides.values ? set_cover_cost(cover, column) : 0;
  reducer->is_unsolvable |= reducer->is_gone[column] || reducer->money < 0;
  vec_push(&reducer->forced, column);
  for (int32_t other = set_cover_site(cover, column); other < set_cover_site_end(cover, column);
       other++) {
    rule_out(reducer, other);
  }
  const int32_t *end = lists_end(&cover->rows_of_column, column);
  for (const int32_t *row = lists_begin(&cover->rows_of_column, column); row < end; row++) {
    reducer->need[*row]--;
  }
}

static int32_t open_sites(const Reducer *reducer, int32_t row) {
  const Lists *columns = &reducer->cover->columns_of_row;
  int32_t sites = 0, site_end = 0;
  for (const int32_t *at = lists_begin(columns, row);
       at < lists_end(columns, row) && sites <= reducer->need[row]; at++) {
    if (!reducer->is_gone[*at] && *at >= site_end) {
      site_end = set_cover_site_end(reducer->cover, *at);
      sites++;
    }
  }
  return sites;
}

static void claim_sites(Reducer *reducer, int32_t row) {
  const SetCover *cover = reducer->cover;
  const int32_t *at = lists_begin(&cover->columns_of_row, row);
  const int32_t *const end = lists_end(&cover->columns_of_row, row);
  while (at < end) {
    if (reducer->is_gone[*at]) {
      at++;
      continue;
    }
    const int32_t first = *at, site_end = set_cover_site_end(cover, first);
    int32_t left = 0;
    for (int32_t column = set_cover_site(cover, first); column < site_end; column++) {
      if (at < end && *at == column) {
        left += !reducer->is_gone[*at++];
      } else {
        rule_out(reducer, column);
      }
    }
    if (left == 1) {
      take(reducer, first);
    }
  }
}

static void check_row(Reducer *reducer, int32_t row) {
  const SetCover *cover = reducer->cover;
  const int32_t spare = open_sites(reducer, row) - reducer->need[row];
  if (spare < 0 && cover->sides.values) {
    vec_push(&reducer->forced, cover->column_count + row);
    reducer->need[row] = 0;
    reducer->has_changed = true;
  } else if (spare < 0) {
    reducer->is_unsolvable = true;
  } else if (spare == 0 && !cover->sides.values) {
    claim_sites(reducer, row);
  }
}

// The rows are read forwards and backwards in turn, so that a chain of conclusions runs either way.
static void conclude(Reducer *reducer) {
  const int32_t rows = reducer->cover->row_count;
  for (bool backwards = false; reducer->has_changed && !reducer->is_unsolvable;
       backwards = !backwards) {
    reducer->has_changed = false;
    for (int32_t i = 0; i < rows; i++) {
      const int32_t row = backwards ? rows - 1 - i : i;
      if (reducer->need[row] > 0) {
        check_row(reducer, row);
      }
    }
  }
}

static bool covers_needs_of(const Reducer *reducer, int32_t rival, int32_t column) {
  const Lists *rows = &reducer->cover->rows_of_column;
  const int32_t *at = lists_begin(rows, rival), *const end = lists_end(rows, rival);
  for (const int32_t *row = lists_begin(rows, column); row < lists_end(rows, column); row++) {
    while (at < end && *at < *row) {
      at++;
    }
    if (reducer->need[*row] > 0 && (at == end || *at != *row)) {
      return false;
    }
  }
  return true;
}

static bool is_alone_in_site(const Reducer *reducer, int32_t column) {
  const int32_t end = set_cover_site_end(reducer->cover, column);
  int32_t open = 0;
  for (int32_t other = set_cover_site(reducer->cover, column); other < end; other++) {
    open += !reducer->is_gone[other];
  }
  return open == 1;
}

// A rival covers all that the column is needed for, at no more cost. One in the same site can
// always take its place. So can any that has a site to itself and is not chosen yet, and with as
// many of those as its rows need, either one is not or the column is needless.
static bool is_dominated(const Reducer *reducer, int32_t column) {
  const SetCover *cover = reducer->cover;
  const Lists *rows = &cover->rows_of_column, *columns = &cover->columns_of_row;
  int32_t wanted = 0, shortest = -1;
  for (const int32_t *row = lists_begin(rows, column); row < lists_end(rows, column); row++) {
    if (reducer->need[*row] > 0) {
      wanted = MAX(wanted, reducer->need[*row]);
      shortest = shortest < 0 || lists_size(columns, *row) < lists_size(columns, shortest)
                     ? *row
                     : shortest;
    }
  }
  const int32_t site = set_cover_site(cover, column);
  for (int32_t i = 0; wanted > 0 && i < MIN(lists_size(columns, shortest), MOST_RIVALS); i++) {
    const int32_t rival = lists_begin(columns, shortest)[i];
    if (!(reducer->signature[column] & ~reducer->signature[rival]) && rival != column &&
        !reducer->is_gone[rival] && set_cover_cost(cover, rival) <= set_cover_cost(cover, column) &&
        covers_needs_of(reducer, rival, column)) {
      wanted -= set_cover_site(cover, rival) == site ? wanted : is_alone_in_site(reducer, rival);
    }
  }
  return wanted == 0;
}

// Returns whether any went.
static bool drop_dominated(Reducer *reducer, const Deadline *deadline) {
  const SetCover *cover = reducer->cover;
  const Lists *rows = &cover->rows_of_column;
  for (int32_t column = 0; column < cover->column_count; column++) {
    reducer->signature[column] = 0;
    for (const int32_t *row = lists_begin(rows, column); row < lists_end(rows, column); row++) {
      reducer->signature[column] |= (uint64_t)(reducer->need[*row] > 0) << (*row % 64);
    }
  }
  for (int32_t column = 0; column < cover->column_count; column++) {
    if (column % 256 == 0 && deadline_passed(deadline)) {
      break;
    }
    if (!reducer->is_gone[column] && is_dominated(reducer, column)) {
      rule_out(reducer, column);
    }
  }
  return reducer->has_changed;
}

static void make_kernel(Reducer *reducer, Presolved *presolved) {
  const SetCover *cover = reducer->cover;
  IntVec rows = {0};
  for (int32_t row = 0; row < cover->row_count; row++) {
    if (reducer->need[row] > 0) {
      vec_push(&rows, row);
    }
  }
  SubproblemMaker maker = subproblem_maker_new(cover);
  Subproblem part = subproblem_of(&maker, rows.at, rows.count, reducer->is_gone);
  subproblem_set_demands(&part, rows.at, reducer->need);
  part.cover.sides.budget = MAX(reducer->money, 0);
  for (int32_t i = 0; cover->sides.values && i < rows.count; i++) {
    vec_push(&part.origin, cover->column_count + rows.at[i]);
  }
  const Problem whole = cover_as_problem(cover);
  *presolved = (Presolved){.kernel = cover_as_problem(&part.cover),
                           .forced = {reducer->forced, problem_cost(&whole, &reducer->forced)},
                           .origin = part.origin.at};
  subproblem_maker_free(&maker);
  vec_free(&rows);
}

// One row without a column.
static void make_unsolvable_kernel(const SetCover *cover, Presolved *presolved) {
  SetCover kernel = {.row_prefix = cover->row_prefix, .column_prefix = cover->column_prefix};
  lists_close(&kernel.columns_of_row);
  set_cover_index(&kernel);
  *presolved = (Presolved){.kernel = cover_as_problem(&kernel), .lower_bound = COST_INFINITE};
}

void side_cover_reduce(const SetCover *cover, const uint8_t *fates, Reducing reducing,
                       const Deadline *deadline, Presolved *presolved) {
  Reducer reducer = {.cover = cover,
                     .is_gone = NEW(bool, cover->column_count),
                     .need = NEW(int32_t, cover->row_count),
                     .money = cover->sides.budget,
                     .has_changed = reducing != REDUCE_BY_FATES,
                     .signature = NEW(uint64_t, cover->column_count)};
  for (int32_t row = 0; row < cover->row_count; row++) {
    reducer.need[row] = set_cover_demand(cover, row);
  }
  for (int32_t column = 0; fates && column < cover->column_count; column++) {
    if (fates[column] != FATE_OPEN) {
      (fates[column] == FATE_TAKEN ? take : rule_out)(&reducer, column);
    }
  }
  for (int32_t column = 0; cover->sides.values && column < cover->column_count; column++) {
    reducer.is_gone[column] |= set_cover_cost(cover, column) > reducer.money;
  }
  conclude(&reducer);
  // Another round can only find more once needs have fallen or sites have been thinned.
  for (int32_t round = 0, forced = -1;
       reducing == REDUCE_FULLY && round < MOST_ROUNDS_OF_DOMINANCE && !reducer.is_unsolvable &&
       (reducer.forced.count > forced || cover->sides.kinds) && drop_dominated(&reducer, deadline);
       round++) {
    forced = reducer.forced.count;
    conclude(&reducer);
  }
  if (reducer.is_unsolvable) {
    make_unsolvable_kernel(cover, presolved);
    vec_free(&reducer.forced);
  } else {
    make_kernel(&reducer, presolved);
  }
  memory_free(reducer.is_gone);
  memory_free(reducer.need);
  memory_free(reducer.signature);
}

void side_cover_presolve(const Problem *problem, const PresolveOptions *options,
                         Presolved *presolved) {
  // A proof can state none of the rules.
  side_cover_reduce(&problem->cover, NULL, options->log ? REDUCE_BY_FATES : REDUCE_FULLY,
                    options->deadline, presolved);
  presolved->kernel.limit = cost_less(problem->limit, presolved->forced.cost);
}
