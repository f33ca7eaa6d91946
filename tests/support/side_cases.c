#include "tests/support/side_cases.h"

static Cost *random_numbers(Random *random, int32_t count, Cost least) {
  static const Cost spans[] = {1, 3, 3, 9, 1000, (Cost)1 << 45};
  const Cost span = spans[random_below(random, COUNT_OF(spans))];
  const Cost factor = 1 + 2 * (random_below(random, 5) == 0);
  Cost *numbers = NEW(Cost, count);
  for (int32_t i = 0; i < count; i++) {
    numbers[i] = factor * (least + (Cost)(random_next(random) % (uint64_t)(span + 1 - least)));
  }
  return numbers;
}

static void add_rules(Random *random, SetCover *cover, int32_t most_demand, double most_budget) {
  cover->row_prefix = "row";
  cover->column_prefix = "column";
  set_cover_index(cover);
  if (random_below(random, 3)) {
    cover->costs = random_numbers(random, cover->column_count, random_below(random, 4) > 0);
  }
  if (random_below(random, 2)) {
    cover->sides.values = random_numbers(random, cover->row_count, 1);
    double total = 0;
    for (int32_t column = 0; column < cover->column_count; column++) {
      total += (double)set_cover_cost(cover, column);
    }
    cover->sides.budget = (Cost)(total * most_budget * random_unit(random));
  }
  if (random_below(random, 3) == 0 || !set_cover_has_sides(cover)) {
    cover->sides.demands = NEW(int32_t, cover->row_count);
    for (int32_t row = 0; row < cover->row_count; row++) {
      cover->sides.demands[row] = 1 + random_below(random, 2) * random_below(random, most_demand);
    }
  }
}

SetCover side_case_small(Random *random) {
  const int32_t rows = random_below(random, 13), columns = random_below(random, 15);
  SetCover cover = {.column_count = columns,
                    .row_at = NEW(Point, rows),
                    .column_at = NEW(Point, columns),
                    .sides.kinds = random_below(random, 2) ? NEW(int32_t, columns) : NULL};
  for (int32_t column = 1; column < columns; column++) {
    const bool joins = cover.sides.kinds && random_below(random, 5) < 2;
    cover.column_at[column].x = cover.column_at[column - 1].x + !joins;
    if (joins) {
      cover.sides.kinds[column] = cover.sides.kinds[column - 1] + 1;
    }
  }
  const int32_t reach = 2 + random_below(random, columns + 1);
  for (int32_t row = 0; row < rows; row++) {
    cover.row_at[row].x = row;
    for (int32_t column = 0; column < columns; column++) {
      if (abs(column - row * columns / rows) < reach && random_below(random, reach + 2) < 3) {
        vec_push(&cover.columns_of_row.items, column);
      }
    }
    lists_close(&cover.columns_of_row);
  }
  add_rules(random, &cover, 2 + random_below(random, 3), 0.6);
  return cover;
}

// Kind 0 covers a square of 3 by 3, and kind 1 a cross of 5 by 5.
static bool reaches(Point from, int32_t kind, Point to) {
  const int32_t dx = abs(from.x - to.x), dy = abs(from.y - to.y);
  return kind == 0 ? MAX(dx, dy) <= 1 : dx * dy == 0 && dx + dy <= 2;
}

SetCover side_case_map(Random *random, int32_t side) {
  const int32_t kinds = 1 + random_below(random, 2), cells = side * side;
  SetCover cover = {.row_at = NEW(Point, cells),
                    .column_at = NEW(Point, kinds * cells),
                    .sides.kinds = kinds > 1 ? NEW(int32_t, kinds * cells) : NULL};
  int32_t rows = 0;
  for (int32_t cell = 0; cell < cells; cell++) {
    const Point at = {cell % side, cell / side};
    const bool is_site = (at.x + at.y) % 2 == 0 || random_below(random, 3) == 0;
    for (int32_t kind = 0; is_site && kind < kinds; kind++) {
      if (cover.sides.kinds) {
        cover.sides.kinds[cover.column_count] = kind;
      }
      cover.column_at[cover.column_count++] = at;
    }
    cover.row_at[rows] = at;
    rows += random_below(random, 3) > 0;
  }
  for (int32_t row = 0; row < rows; row++) {
    for (int32_t column = 0; column < cover.column_count; column++) {
      if (reaches(cover.column_at[column], column % kinds, cover.row_at[row])) {
        vec_push(&cover.columns_of_row.items, column);
      }
    }
    lists_close(&cover.columns_of_row);
  }
  add_rules(random, &cover, 2, 0.2 / kinds);
  return cover;
}

Cost side_case_objective(const SetCover *cover, const IntVec *items) {
  bool *is_chosen = NEW(bool, cover->column_count);
  Cost spent = 0, missed = 0;
  bool is_valid = true;
  for (int32_t i = 0; i < items->count; i++) {
    if (items->at[i] < cover->column_count) {
      is_valid &= !is_chosen[items->at[i]];
      is_chosen[items->at[i]] = true;
    }
  }
  for (int32_t column = 0, last = -1; column < cover->column_count; column++) {
    if (is_chosen[column]) {
      const Point *at = cover->column_at;
      is_valid &= !cover->sides.kinds || last < 0 || at[last].x != at[column].x ||
                  at[last].y != at[column].y;
      spent += set_cover_cost(cover, column);
      last = column;
    }
  }
  for (int32_t row = 0; row < cover->row_count; row++) {
    int32_t hits = 0;
    for (int32_t i = 0; i < lists_size(&cover->columns_of_row, row); i++) {
      hits += is_chosen[lists_begin(&cover->columns_of_row, row)[i]];
    }
    if (hits < set_cover_demand(cover, row)) {
      missed += cover->sides.values ? cover->sides.values[row] : 1;
    }
  }
  memory_free(is_chosen);
  is_valid &= cover->sides.values ? spent <= cover->sides.budget : missed == 0;
  return !is_valid ? COST_INFINITE : cover->sides.values ? missed : spent;
}

Cost side_case_optimum(const SetCover *cover, uint32_t taken, uint32_t banned) {
  Cost optimum = COST_INFINITE;
  int32_t chosen[32];
  for (uint32_t bits = 0; bits >> cover->column_count == 0; bits++) {
    if ((bits & taken) == taken && (bits & banned) == 0) {
      IntVec columns = {.at = chosen};
      for (uint32_t rest = bits; rest; rest &= rest - 1) {
        chosen[columns.count++] = __builtin_ctz(rest);
      }
      const Cost objective = side_case_objective(cover, &columns);
      optimum = MIN(optimum, objective);
    }
  }
  return optimum;
}
