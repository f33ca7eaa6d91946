// A cut numbers the columns that it meets in the maker's slots, and clears just those afterwards.
// Components come from a union-find over rows whose root is always the set's first row.
#include "core/subproblem.h"

#include <string.h>

// Marking bits and walking them beats sorting while the columns are at least this dense.
#define BITS_PER_COLUMN 1024

SubproblemMaker subproblem_maker_new(const SetCover *whole) {
  return (SubproblemMaker){whole, NEW(int32_t, whole->column_count)};
}

void subproblem_maker_free(SubproblemMaker *maker) {
  memory_free(maker->slot);
  *maker = (SubproblemMaker){0};
}

static void sort_distinct(IntVec *columns) {
  int32_t first = INT32_MAX;
  int32_t last = 0;
  for (int32_t i = 0; i < columns->count; i++) {
    first = MIN(first, columns->at[i]);
    last = MAX(last, columns->at[i]);
  }
  if (columns->count < 16 || (last - first) / BITS_PER_COLUMN > columns->count) {
    ints_sort(columns->at, columns->count);
    return;
  }
  uint64_t *bits = NEW(uint64_t, (last - first) / 64 + 1);
  for (int32_t i = 0; i < columns->count; i++) {
    const int32_t offset = columns->at[i] - first;
    bits[offset / 64] |= (uint64_t)1 << (offset % 64);
  }
  for (int32_t word = 0, found = 0; found < columns->count; word++) {
    for (uint64_t rest = bits[word]; rest; rest &= rest - 1) {
      columns->at[found++] = first + 64 * word + __builtin_ctzll(rest);
    }
  }
  memory_free(bits);
}

// Gives each column that meets the rows its new number plus one as its slot.
static IntVec number_columns(SubproblemMaker *maker, const int32_t *rows, int32_t count,
                             const bool *banned) {
  const Lists *lists = &maker->whole->columns_of_row;
  int32_t *slot = maker->slot;
  IntVec columns = {NEW(int32_t, count), 0, (size_t)count};
  for (int32_t i = 0; i < count; i++) {
    RESERVE(int32_t, columns.at, columns.capacity, columns.count + lists_size(lists, rows[i]));
    const int32_t *end = lists_end(lists, rows[i]);
    for (const int32_t *at = lists_begin(lists, rows[i]); at < end; at++) {
      const int32_t column = *at;
      const int32_t is_allowed = !(banned && banned[column]);
      columns.at[columns.count] = column;
      columns.count += is_allowed & !slot[column];
      slot[column] = is_allowed;
    }
  }
  sort_distinct(&columns);
  for (int32_t i = 0; i < columns.count; i++) {
    maker->slot[columns.at[i]] = i + 1;
  }
  return columns;
}

// The elements at these indices; NULL if the array is.
#define GATHER(type, array, indices, count) ((type *)gather(array, sizeof(type), indices, count))

static inline void *gather(const void *array, size_t size, const int32_t *indices, int32_t count) {
  char *const gathered = array ? memory_zeroed((size_t)count, size) : NULL;
  for (int32_t i = 0; array && i < count; i++) {
    memcpy(gathered + (size_t)i * size, (const char *)array + (size_t)indices[i] * size, size);
  }
  return gathered;
}

static int32_t *gather_numbers(const SetCover *whole, const int32_t *rows, int32_t count) {
  if (whole->row_at) {
    return NULL;
  }
  int32_t *numbers = NEW(int32_t, count);
  for (int32_t i = 0; i < count; i++) {
    numbers[i] = whole->row_number ? whole->row_number[rows[i]] : rows[i] + 1;
  }
  return numbers;
}

static void push_renumbered(const SubproblemMaker *maker, int32_t row, IntVec *items) {
  const Lists *lists = &maker->whole->columns_of_row;
  int32_t count = items->count;
  RESERVE(int32_t, items->at, items->capacity, count + lists_size(lists, row));
  const int32_t *end = lists_end(lists, row);
  for (const int32_t *at = lists_begin(lists, row); at < end; at++) {
    const int32_t slot = maker->slot[*at];
    items->at[count] = slot - 1;
    count += slot != 0;
  }
  items->count = count;
}

Subproblem subproblem_of(SubproblemMaker *maker, const int32_t *rows, int32_t count,
                         const bool *banned) {
  const SetCover *whole = maker->whole;
  const IntVec origin = number_columns(maker, rows, count, banned);
  SetCover cover = {
      .column_count = origin.count,
      .columns_of_row = {.items = {NEW(int32_t, count), 0, (size_t)count}},
      .costs = GATHER(Cost, whole->costs, origin.at, origin.count),
      .row_at = GATHER(Point, whole->row_at, rows, count),
      .column_at = GATHER(Point, whole->column_at, origin.at, origin.count),
      .row_number = gather_numbers(whole, rows, count),
      .row_prefix = whole->row_prefix,
      .row_meaning = whole->row_meaning,
      .column_prefix = whole->column_prefix,
      .sides = {.demands = GATHER(int32_t, whole->sides.demands, rows, count),
                .kinds = GATHER(int32_t, whole->sides.kinds, origin.at, origin.count),
                .values = GATHER(Cost, whole->sides.values, rows, count),
                .budget = whole->sides.budget},
  };
  for (int32_t i = 0; i < count; i++) {
    push_renumbered(maker, rows[i], &cover.columns_of_row.items);
    lists_close(&cover.columns_of_row);
  }
  for (int32_t i = 0; i < origin.count; i++) {
    maker->slot[origin.at[i]] = 0;
  }
  set_cover_index(&cover);
  return (Subproblem){cover, origin};
}

void subproblem_set_demands(Subproblem *part, const int32_t *rows, const int32_t *demands) {
  SetCover *cover = &part->cover;
  bool are_plain = true;
  for (int32_t i = 0; i < cover->row_count; i++) {
    are_plain &= demands[rows[i]] == 1;
  }
  memory_free(cover->sides.demands);
  cover->sides.demands = are_plain ? NULL : GATHER(int32_t, demands, rows, cover->row_count);
}

void subproblem_free(Subproblem *part) {
  set_cover_free(&part->cover);
  vec_free(&part->origin);
}

IntVec subproblem_own_columns(const Subproblem *part, const int32_t *columns, int32_t count) {
  IntVec found = {0};
  for (int32_t own = 0, i = 0; own < part->origin.count; own++) {
    while (i < count && columns[i] < part->origin.at[own]) {
      i++;
    }
    if (i < count && columns[i] == part->origin.at[own]) {
      vec_push(&found, own);
    }
  }
  return found;
}

void subproblem_postsolve(const Subproblem *part, const IntVec *solution, IntVec *whole) {
  for (int32_t i = 0; i < solution->count; i++) {
    vec_push(whole, part->origin.at[solution->at[i]]);
  }
}

static int32_t find_root(int32_t *parent, int32_t row) {
  while (parent[row] != row) {
    row = parent[row] = parent[parent[row]];
  }
  return row;
}

// For each row, an earlier row of its component, or itself if it is the first.
static int32_t *link_rows(const SetCover *cover) {
  int32_t *parent = NEW(int32_t, cover->row_count);
  for (int32_t row = 0; row < cover->row_count; row++) {
    parent[row] = cover->sides.values ? 0 : row;
  }
  for (int32_t site = 0, next = 0; site < cover->column_count; site = next) {
    next = cover->sides.kinds ? set_cover_site_end(cover, site) : site + 1;
    const Lists *rows = &cover->rows_of_column;
    for (int32_t i = rows->start.at[site] + 1; i < rows->start.at[next]; i++) {
      const int32_t a = find_root(parent, rows->items.at[i - 1]);
      const int32_t b = find_root(parent, rows->items.at[i]);
      parent[MAX(a, b)] = MIN(a, b);
    }
  }
  return parent;
}

Lists cover_components(const SetCover *cover) {
  int32_t *parent = link_rows(cover);
  Lists component_of_row = {.items = {NEW(int32_t, cover->row_count), 0, (size_t)cover->row_count}};
  int32_t count = 0;
  for (int32_t row = 0; row < cover->row_count; row++) {
    const int32_t component = parent[row] == row ? count++ : component_of_row.items.at[parent[row]];
    vec_push(&component_of_row.items, component);
    lists_close(&component_of_row);
  }
  const Lists components = lists_transpose(&component_of_row, count);
  lists_free(&component_of_row);
  memory_free(parent);
  return components;
}
