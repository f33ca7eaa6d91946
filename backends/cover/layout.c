// A problem without positions may still be a mesh. Two rows that lie far apart span an axis, on
// which a row's place is the difference of its distances from them; two such axes make a map.
#include "backends/cover/layout.h"

#include <string.h>

// A mesh is at least this many steps across, and a square step holds the rows of at most so many
// columns. A sparse random problem is as many steps across only when it is far larger.
#define MESH_MIN_STEPS 12
#define MESH_MAX_DENSITY 2

Lists layout_group(const int32_t *keys, const int32_t *values, int32_t count, int32_t key_count) {
  int32_t *start = NEW(int32_t, key_count + 2);
  int32_t *items = NEW(int32_t, count);
  for (int32_t i = 0; i < count; i++) {
    start[keys[i] + 2]++;
  }
  for (int32_t key = 0; key < key_count; key++) {
    start[key + 2] += start[key + 1];
  }
  for (int32_t i = 0; i < count; i++) {
    items[start[keys[i] + 1]++] = values ? values[i] : i;
  }
  return (Lists){
      key_count, {start, key_count + 1, (size_t)key_count + 1}, {items, count, (size_t)count}};
}

static void sort_along(const Point *at, bool sideways, int32_t *indices, int32_t count) {
  int32_t *keys = NEW(int32_t, count);
  int32_t low = INT32_MAX, high = 0;
  for (int32_t i = 0; i < count; i++) {
    keys[i] = layout_turn(at[indices[i]], sideways).y;
    low = MIN(low, keys[i]);
    high = MAX(high, keys[i]);
  }
  for (int32_t i = 0; i < count; i++) {
    keys[i] -= low;
  }
  Lists lines = layout_group(keys, indices, count, high - low + 1);
  memcpy(indices, lines.items.at, (size_t)count * sizeof *indices);
  lists_free(&lines);
  memory_free(keys);
}

void layout_sort(const Point *at, bool sideways, int32_t *indices, int32_t count) {
  if (count > 1) {
    sort_along(at, !sideways, indices, count);
    sort_along(at, sideways, indices, count);
  }
}

// By row: one more than the fewest columns that link it to `source`.
static int32_t *distances_from(const SetCover *cover, int32_t source) {
  const Lists *columns = &cover->columns_of_row, *rows = &cover->rows_of_column;
  int32_t *distance = NEW(int32_t, cover->row_count);
  bool *crossed = NEW(bool, cover->column_count);
  IntVec queue = {0};
  vec_push(&queue, source);
  distance[source] = 1;
  for (int32_t i = 0; i < queue.count; i++) {
    const int32_t row = queue.at[i];
    for (const int32_t *via = lists_begin(columns, row); via < lists_end(columns, row); via++) {
      const int32_t *end = crossed[*via] ? lists_begin(rows, *via) : lists_end(rows, *via);
      for (const int32_t *next = lists_begin(rows, *via); next < end; next++) {
        if (!distance[*next]) {
          distance[*next] = distance[row] + 1;
          vec_push(&queue, *next);
        }
      }
      crossed[*via] = true;
    }
  }
  vec_free(&queue);
  memory_free(crossed);
  return distance;
}

// The row that is farthest from the nearest of some others.
static int32_t remotest_row(int32_t *const *distances, int32_t count, int32_t row_count) {
  int32_t best = 0, best_distance = 0;
  for (int32_t row = 0; row < row_count; row++) {
    int32_t distance = INT32_MAX;
    for (int32_t i = 0; i < count; i++) {
      distance = MIN(distance, distances[i][row]);
    }
    best = distance > best_distance ? row : best;
    best_distance = MAX(distance, best_distance);
  }
  return best;
}

static void place_by_landmarks(const SetCover *cover, Layout *layout) {
  int32_t *distances[4] = {distances_from(cover, 0)};
  for (int32_t i = 0; i < 4; i++) {
    const int32_t landmark = remotest_row(distances, MAX(i, 1), cover->row_count);
    memory_free(distances[i]);
    distances[i] = distances_from(cover, landmark);
  }
  const int64_t steps = distances[0][remotest_row(distances, 1, cover->row_count)];
  const double column_length = (double)cover->rows_of_column.items.count / cover->column_count;
  if (steps >= MESH_MIN_STEPS &&
      cover->row_count <= (double)(steps * steps) * MESH_MAX_DENSITY * column_length) {
    layout->row_at = NEW(Point, cover->row_count);
    for (int32_t row = 0; row < cover->row_count; row++) {
      layout->row_at[row] =
          (Point){distances[2][row] - distances[3][row], distances[0][row] - distances[1][row]};
    }
  }
  for (int32_t i = 0; i < 4; i++) {
    memory_free(distances[i]);
  }
}

typedef struct {
  Point low, high;
} Box;

static const Box empty_box = {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};

static Box box_with(Box box, Point point) {
  return (Box){{MIN(box.low.x, point.x), MIN(box.low.y, point.y)},
               {MAX(box.high.x, point.x), MAX(box.high.y, point.y)}};
}

static void move_to_origin(Layout *layout, int32_t row_count) {
  Box box = empty_box;
  for (int32_t row = 0; row < row_count; row++) {
    box = box_with(box, layout->row_at[row]);
  }
  for (int32_t row = 0; row < row_count; row++) {
    layout->row_at[row].x -= box.low.x;
    layout->row_at[row].y -= box.low.y;
  }
  layout->size = (Point){box.high.x - box.low.x + 1, box.high.y - box.low.y + 1};
}

// A column lies amid its rows.
static void place_columns(const SetCover *cover, Layout *layout) {
  const Lists *rows = &cover->rows_of_column;
  layout->column_at = NEW(Point, cover->column_count);
  layout->reach = 1;
  for (int32_t column = 0; column < cover->column_count; column++) {
    Box box = empty_box;
    for (const int32_t *row = lists_begin(rows, column); row < lists_end(rows, column); row++) {
      box = box_with(box, layout->row_at[*row]);
    }
    if (lists_size(rows, column) > 0) {
      const Point extent = {box.high.x - box.low.x, box.high.y - box.low.y};
      layout->column_at[column] = (Point){box.low.x + extent.x / 2, box.low.y + extent.y / 2};
      layout->reach = MAX(layout->reach, MAX(extent.x, extent.y) + 1);
    }
  }
}

Layout layout_new(const SetCover *cover) {
  Layout layout = {0};
  if (cover->row_count == 0) {
    return layout;
  }
  if (cover->row_at) {
    layout.row_at = CLONE(Point, cover->row_at, cover->row_count);
  } else {
    place_by_landmarks(cover, &layout);
  }
  if (layout.row_at) {
    move_to_origin(&layout, cover->row_count);
    place_columns(cover, &layout);
  }
  return layout;
}

void layout_free(Layout *layout) {
  memory_free(layout->row_at);
  memory_free(layout->column_at);
  *layout = (Layout){0};
}
