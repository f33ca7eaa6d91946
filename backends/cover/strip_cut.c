// The map is cut into slabs as thick as a strip is long, and each slab into strips that are
// narrower where rows are denser. Rows then change sides wherever
// that leaves fewer columns in two strips, which bends the seams through the gaps in the map.
#include "backends/cover/strip_cut.h"

#include <math.h>
#include <string.h>

#define STRETCH_IN_REACHES 3
#define BENDING_PASSES 2

typedef struct {
  const Layout *layout;
  bool sideways;
  int32_t *rows; // in the order of a sweep across the strips
  int32_t count;
  int32_t top, bottom; // lines
  int32_t stretches;
} Slab;

// Fills strips up to a breadth, numbered from `first`. The breadth is what a strip's average row
// finds in its own stretch of lines. Returns the number of strips, the last counted by how full.
static double fill_strips(const Slab *slab, double breadth, int32_t first, int32_t *strip_of_row) {
  const int64_t lines = slab->bottom - slab->top + 1;
  const double full = 1 + breadth * (double)lines / slab->stretches;
  int32_t *in_stretch = NEW(int32_t, slab->stretches);
  int32_t strip = 0;
  double size = 0, squares = 0;
  for (int32_t i = 0; i < slab->count; i++) {
    if (squares > full * size) {
      memset(in_stretch, 0, (size_t)slab->stretches * sizeof *in_stretch);
      size = squares = 0;
      strip++;
    }
    const int64_t line = layout_turn(slab->layout->row_at[slab->rows[i]], slab->sideways).y;
    const int64_t stretch = (line - slab->top) * slab->stretches / lines;
    squares += 2 * in_stretch[stretch]++ + 1;
    size++;
    strip_of_row[slab->rows[i]] = first + strip;
  }
  memory_free(in_stretch);
  return strip + MIN(squares / size / full, 1);
}

// Returns the number of strips.
static int32_t cut_slab(Slab slab, double breadth, int32_t first, int32_t *strip_of_row) {
  if (slab.count == 0) {
    return 0;
  }
  slab.top = INT32_MAX;
  for (int32_t i = 0; i < slab.count; i++) {
    const int32_t line = layout_turn(slab.layout->row_at[slab.rows[i]], slab.sideways).y;
    slab.top = MIN(slab.top, line);
    slab.bottom = MAX(slab.bottom, line);
  }
  slab.stretches = (slab.bottom - slab.top) / (STRETCH_IN_REACHES * slab.layout->reach) + 1;
  layout_sort(slab.layout->row_at, !slab.sideways, slab.rows, slab.count);
  // Narrowing them all until the last is full makes them cheaper, with no more seams.
  const double strips = fill_strips(&slab, breadth, first, strip_of_row);
  for (int32_t percent = (int32_t)(100 * strips / ceil(strips)) + 1; percent < 100; percent += 2) {
    if (fill_strips(&slab, breadth * percent / 100, first, strip_of_row) <= ceil(strips)) {
      return (int32_t)ceil(strips);
    }
  }
  return (int32_t)ceil(fill_strips(&slab, breadth, first, strip_of_row));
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
  memory_free(tried);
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
    const Slab own = {.layout = layout,
                      .sideways = shape.sideways,
                      .rows = slabs.items.at + slabs.start.at[slab],
                      .count = lists_size(&slabs, slab)};
    count += cut_slab(own, shape.breadth, count, place);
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
  memory_free(place);
  return strips;
}
