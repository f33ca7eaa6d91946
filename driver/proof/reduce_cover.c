// Dominated rows and columns, and forced columns, in passes until none is left. A row or column is
// looked at again only after it has lost a member, which alone can make it part of another.
#include "driver/proof/reduce.h"

typedef struct Side Side;
struct Side {
  const Lists *members;
  Side *across;
  bool *dropped, *examined;
  int32_t *size;  // remaining members
  int32_t *mark;  // scratch for the other side
  int32_t marker; // the value that counts as marked
};

static Side side_open(const Lists *members, Side *across) {
  Side side = {members,
               across,
               NEW(bool, members->count),
               NEW(bool, members->count),
               NEW(int32_t, members->count),
               NEW(int32_t, members->count),
               0};
  for (int32_t i = 0; i < members->count; i++) {
    side.size[i] = lists_size(members, i);
  }
  return side;
}

static void side_close(Side *side) {
  memory_free(side->dropped);
  memory_free(side->examined);
  memory_free(side->size);
  memory_free(side->mark);
}

static void drop(Side *side, int32_t index) {
  side->dropped[index] = true;
  for (int32_t i = 0; i < lists_size(side->members, index); i++) {
    const int32_t member = lists_begin(side->members, index)[i];
    side->across->size[member]--;
    side->across->examined[member] = false;
  }
}

// Marks the remaining members, and returns the one that fewest others share, or NO_ITEM.
static int32_t mark_members(Side *side, int32_t index) {
  Side *across = side->across;
  int32_t rarest = NO_ITEM;
  across->marker++;
  for (int32_t i = 0; i < lists_size(side->members, index); i++) {
    const int32_t member = lists_begin(side->members, index)[i];
    if (!across->dropped[member]) {
      across->mark[member] = across->marker;
      rarest = rarest == NO_ITEM || across->size[member] < across->size[rarest] ? member : rarest;
    }
  }
  return rarest;
}

// Whether `other` remains and has all the marked members, which are those of `index`.
static bool contains_marked(const Side *side, int32_t other, int32_t index) {
  if (other == index || side->dropped[other] || side->size[other] < side->size[index]) {
    return false;
  }
  int32_t shared = 0;
  for (int32_t i = 0; i < lists_size(side->members, other); i++) {
    shared += side->across->mark[lists_begin(side->members, other)[i]] == side->across->marker;
  }
  return shared == side->size[index];
}

static void examine_row(Side *rows, int32_t row, FILE *out) {
  Side *columns = rows->across;
  const int32_t column = mark_members(rows, row);
  if (column == NO_ITEM) {
    return;
  }
  const bool forced = rows->size[row] == 1;
  if (forced) {
    fprintf(out, "force %d %d\n", column, row);
    drop(columns, column);
  }
  for (int32_t i = 0; i < lists_size(columns->members, column); i++) {
    const int32_t other = lists_begin(columns->members, column)[i];
    if (forced && !rows->dropped[other]) {
      drop(rows, other);
    } else if (!forced && contains_marked(rows, other, row)) {
      fprintf(out, "drop-row %d %d\n", other, row);
      drop(rows, other);
    }
  }
}

static void examine_column(Side *columns, int32_t column, FILE *out) {
  const int32_t row = mark_members(columns, column);
  if (row == NO_ITEM) {
    fprintf(out, "drop-unused %d\n", column);
    drop(columns, column);
    return;
  }
  for (int32_t i = 0; i < lists_size(columns->across->members, row); i++) {
    const int32_t other = lists_begin(columns->across->members, row)[i];
    if (contains_marked(columns, other, column)) {
      fprintf(out, "drop-column %d %d\n", column, other);
      drop(columns, column);
      return;
    }
  }
}

// Says whether there was anything to examine.
static bool pass(Side *side, void (*examine)(Side *, int32_t index, FILE *out),
                 const Deadline *deadline, FILE *out) {
  int32_t examined = 0;
  for (int32_t index = 0; index < side->members->count; index++) {
    if (!side->dropped[index] && !side->examined[index]) {
      if (examined++ % 256 == 0 && deadline_passed(deadline)) {
        return false;
      }
      side->examined[index] = true;
      examine(side, index, out);
    }
  }
  return examined > 0;
}

void cover_write_reductions(const Problem *problem, Cost bound, const Deadline *deadline,
                            FILE *out) {
  if (bound < 0 || bound == COST_INFINITE) {
    return; // the claim has an empty clause as it is
  }
  Side columns;
  Side rows = side_open(&problem->cover.columns_of_row, &columns);
  columns = side_open(&problem->cover.rows_of_column, &rows);
  for (bool busy = true; busy;) {
    busy = pass(&columns, examine_column, deadline, out);
    busy = pass(&rows, examine_row, deadline, out) || busy;
  }
  side_close(&rows);
  side_close(&columns);
}
