// Set cover: choose the cheapest columns so that every row has one of its own chosen.
// An item is a column. Side rules make it a problem of its own type, which the plain methods never
// see: a frontend that has filled in a cover gets the right problem from cover_as_problem().
#pragma once

#include "base/vec.h"
#include "core/cost.h"
#include "core/name.h"
#include "core/program.h"

#define NO_SITE (-1) // as the kind of all the columns at a position: they may be chosen together

// Rules beside the plain ones, in any combination. Each array is NULL where its rule is absent.
typedef struct {
  // By row, each at least 1: how many of its columns must be chosen.
  int32_t *demands;
  // By column, from 0. The columns at one position then form a *site*, of which at most one
  // may be chosen. They are numbered in a run, and their kinds, which end their names, differ.
  int32_t *kinds;
  // By row, each above 0. The chosen columns may then cost at most `budget`, a row may be *missed*,
  // that is left short of its demand, and the objective is the value of the missed rows. A solution
  // lists the item column_count + r for each missed row r, and for no other.
  Cost *values;
  Cost budget; // from 0 to COST_MOST
} SideRules;

typedef struct {
  int32_t row_count, column_count;
  Lists columns_of_row, rows_of_column; // each list rising, without repeats
  Cost *costs;                          // by column, none negative; NULL where each costs 1
  Point *row_at, *column_at;            // both NULL without a geometry
  int32_t *row_number;                  // for names without a geometry; NULL counts from 1
  const char *row_prefix, *column_prefix;
  const char *row_meaning; // that each row is covered, in the puzzle's words; may be NULL
  SideRules sides; // zeroed in a plain cover. With any, the problem's type is side_cover_type
} SetCover;

static inline Cost set_cover_cost(const SetCover *cover, int32_t column) {
  return cover->costs ? cover->costs[column] : 1;
}

static inline int32_t set_cover_item_count(const SetCover *cover) {
  return cover->column_count + (cover->sides.values ? cover->row_count : 0);
}

// What an item adds to the objective.
static inline Cost set_cover_item_cost(const SetCover *cover, int32_t item) {
  if (!cover->sides.values) {
    return set_cover_cost(cover, item);
  }
  return item < cover->column_count ? 0 : cover->sides.values[item - cover->column_count];
}

static inline int32_t set_cover_demand(const SetCover *cover, int32_t row) {
  return cover->sides.demands ? cover->sides.demands[row] : 1;
}

static inline bool set_cover_has_sides(const SetCover *cover) {
  return cover->sides.demands || cover->sides.kinds || cover->sides.values;
}

// The first column of this one's site, and the one after its last. Without sites, each column is
// a site of its own.
int32_t set_cover_site(const SetCover *cover, int32_t column);
int32_t set_cover_site_end(const SetCover *cover, int32_t column);

// By row, how many of these columns cover it. Other items are skipped. Release with memory_free().
int32_t *set_cover_hits(const SetCover *cover, const IntVec *items);

// The solution that chooses the columns among `items`: those, and under a budget the missed rows.
IntVec set_cover_complete(const SetCover *cover, const IntVec *items);

// The 0-1 program of a cover, with or without side rules. Its column i is item i, and is unnamed.
// Its optimal solutions are the cover's, one to one.
Program set_cover_program(const SetCover *cover);

// Derives row_count and rows_of_column from columns_of_row and column_count.
void set_cover_index(SetCover *cover);
Name set_cover_row_name(const SetCover *cover, int32_t row);
void set_cover_free(SetCover *cover);
