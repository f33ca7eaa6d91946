// The map is cut into slabs as thick as a strip is long, and each slab into strips with equally
// many rows, so that strips are narrower where rows are denser. Rows then change sides wherever
// that leaves fewer columns in two strips, which bends the seams through the gaps in the map.
#include "backends/cover/strip_cut.h"

#include <math.h>

#define BENDING_PASSES 2

// Numbers the slab's strips from `first`, and returns how many there are.
static int32_t cut_slab(const Layout *layout, StripShape shape, int32_t *rows, int32_t count,
                        int32_t first, int32_t *strip_of_row) {
  int32_t top = INT32_MAX, bottom = 0;
  for (int32_t i = 0; i < count; i++) {
    const int32_t line = layout_turn(layout->row_at[rows[i]], shape.sideways).y;
    top = MIN(top, line);
    bottom = MAX(bottom, line);
  }
  const int32_t strips = count ? (int32_t)ceil(count / (shape.breadth * (bottom - top + 1))) : 0;
  layout_sort(layout->row_at, !shape.sideways, rows, count);
  for (int32_t i = 0; i < count; i++) {
    strip_of_row[rows[i]] = first + (int32_t)((int64_t)i * strips / count);
  }
  return strips;
}

// A strip other than `own` that the column meets, or else `own`.
static int32_t other_strip(const SetCover *cover, const int32_t *strip_of_row, int32_t column,
                           int32_t own) {
  const Lists *rows = &cover->rows_of_column;
  for (const int32_t *row = lists_begin(rows, column); row < lists_end(rows, column); row++) {
    if (strip_of_row[*row] != own) {
      return strip_of_row[*row];
    }
  }
  return own;
}

// How many more of the row's columns meet the strip `to` than its own, leaving the row aside.
static int32_t pull_towards(const SetCover *cover, const int32_t *strip_of_row, int32_t row,
                            int32_t to) {
  const Lists *columns = &cover->columns_of_row, *rows = &cover->rows_of_column;
  int32_t pull = 0;
  for (const int32_t *via = lists_begin(columns, row); via < lists_end(columns, row); via++) {
    bool meets_own = false, meets_other = false;
    for (const int32_t *next = lists_begin(rows, *via); next < lists_end(rows, *via); next++) {
      meets_own |= (*next != row) & (strip_of_row[*next] == strip_of_row[row]);
      meets_other |= strip_of_row[*next] == to;
    }
    pull += meets_other - meets_own;
  }
  return pull;
}

static void bend_seams(const SetCover *cover, int32_t *strip_of_row) {
  const Lists *rows = &cover->rows_of_column;
  bool *tried = NEW(bool, cover->row_count);
  for (int32_t column = 0; column < cover->column_count; column++) {
    for (const int32_t *row = lists_begin(rows, column); row < lists_end(rows, column); row++) {
      const int32_t to = other_strip(cover, strip_of_row, column, strip_of_row[*row]);
      if (to == strip_of_row[*row]) {
        break;
      }
      if (!tried[*row] && pull_towards(cover, strip_of_row, *row, to) > 0) {
        strip_of_row[*row] = to;
      }
      tried[*row] = true;
    }
  }
  free(tried);
}

Lists strip_cut(const SetCover *cover, const Layout *layout, StripShape shape) {
  const int32_t lines = layout_turn(layout->size, shape.sideways).y;
  const int32_t slab_count = MAX((lines + shape.length / 2) / shape.length, 1);
  int32_t *place = NEW(int32_t, cover->row_count); // a slab, and then a strip
  for (int32_t row = 0; row < cover->row_count; row++) {
    const int64_t line = layout_turn(layout->row_at[row], shape.sideways).y;
    place[row] = (int32_t)(line * slab_count / lines);
  }
  Lists slabs = layout_group(place, NULL, cover->row_count, slab_count);
  int32_t count = 0;
  for (int32_t slab = 0; slab < slab_count; slab++) {
    count += cut_slab(layout, shape, slabs.items.at + slabs.start.at[slab],
                      lists_size(&slabs, slab), count, place);
  }
  for (int32_t pass = 0; pass < BENDING_PASSES; pass++) {
    bend_seams(cover, place);
  }
  const Lists strips = layout_group(place, NULL, cover->row_count, count);
  for (int32_t strip = 0; strip < count; strip++) {
    layout_sort(layout->row_at, shape.sideways, strips.items.at + strips.start.at[strip],
                lists_size(&strips, strip));
  }
  lists_free(&slabs);
  free(place);
  return strips;
}
