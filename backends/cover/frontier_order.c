// Sloan's profile reduction, from many directions. A sweep gives each row a height, and always
// takes next the frontier row with the least sum of its height and the rows that it would add to
// the frontier. So it advances evenly, but bends to where the problem is thin.
#include "backends/cover/frontier_order.h"

#include "backends/cover/frontier_mask.h"
#include "base/random.h"

#include <string.h>

#define GROWTH_PER_SLOT 1.17      // of the number of states, as measured on random maps
#define EFFORT_PER_ROW_SWEPT 30.0 // a search ten times as dear as the sweeps so far earns another
#define STRAIGHT_SWEEPS 4
#define LANDMARKS 4
#define SWEEPS_BEFORE_LANDMARKS 2
#define LARGE_ROWS 20000
#define MAX_CHOICES 1000 // columns of a row; a search compares them in pairs
#define HEIGHT_UNIT 64   // of one step on the map
#define FIRST_PRICE (6 * HEIGHT_UNIT)
#define MAX_PRICE (20 * HEIGHT_UNIT)

typedef enum { AHEAD, IN_FRONTIER, DONE } Stage;

typedef struct {
  const SetCover *cover;
  const Deadline *deadline;
  Lists neighbours;
  int32_t *list_of; // by row: its place in `neighbours` plus one, or 0
  int32_t *seen_from;
  int64_t *height;
  int32_t *gain; // for a row in the frontier, its neighbours that are still ahead
  uint8_t *stage;
  IntVec springs; // rows, lowest first, where a second front may open; empty for a single front
  int32_t frontier[MASK_SLOTS];
  int32_t width;
  double states_at[MASK_SLOTS + 1];
  Random random;
  Point *placed; // by row, stands in for positions, once it is needed
} Sweeper;

typedef struct {
  const int32_t *begin, *end;
} Rows;

static void list_neighbours(Sweeper *sweeper, int32_t row) {
  const SetCover *cover = sweeper->cover;
  IntVec *items = &sweeper->neighbours.items;
  int32_t *seen_from = sweeper->seen_from;
  seen_from[row] = row + 1;
  const int32_t *last = lists_end(&cover->columns_of_row, row);
  for (const int32_t *column = lists_begin(&cover->columns_of_row, row); column < last; column++) {
    const int32_t size = lists_size(&cover->rows_of_column, *column);
    const int32_t *others = lists_begin(&cover->rows_of_column, *column);
    RESERVE(int32_t, items->at, items->capacity, items->count + size);
    int32_t count = items->count;
    for (int32_t i = 0; i < size; i++) {
      items->at[count] = others[i];
      count += seen_from[others[i]] != row + 1;
      seen_from[others[i]] = row + 1;
    }
    items->count = count;
  }
  lists_close(&sweeper->neighbours);
  sweeper->list_of[row] = sweeper->neighbours.count;
}

// The rows that share a column with this one, valid until the next call. They are listed on demand,
// because sweeps of a large problem fail early.
static Rows neighbours_of(Sweeper *sweeper, int32_t row) {
  if (!sweeper->list_of[row]) {
    list_neighbours(sweeper, row);
  }
  const int32_t list = sweeper->list_of[row] - 1;
  return (Rows){lists_begin(&sweeper->neighbours, list), lists_end(&sweeper->neighbours, list)};
}

// Heights are steps from `start`, and from any row of each other component. Returns the farthest.
static int32_t measure_from(Sweeper *sweeper, int32_t start) {
  const int32_t count = sweeper->cover->row_count;
  int32_t *queue = sweeper->gain;
  memset(sweeper->height, 0, (size_t)count * sizeof(int64_t));
  sweeper->height[start] = 1;
  queue[0] = start;
  for (int32_t head = 0, tail = 1, unseen = 0; head < count; head++) {
    if (head == tail) {
      while (sweeper->height[unseen]) {
        unseen++;
      }
      sweeper->height[unseen] = sweeper->height[queue[head - 1]] + 1;
      queue[tail++] = unseen;
    }
    const Rows near = neighbours_of(sweeper, queue[head]);
    for (const int32_t *row = near.begin; row < near.end; row++) {
      if (!sweeper->height[*row]) {
        sweeper->height[*row] = sweeper->height[queue[head]] + (int64_t)3 * HEIGHT_UNIT;
        queue[tail++] = *row;
      }
    }
  }
  return queue[count - 1];
}

// Steps from one row make a curved front. The difference of the steps from two remote rows makes a
// straight one, so two such pairs are the axes of a map, on which a sweep may take any angle.
static void place_by_landmarks(Sweeper *sweeper) {
  const int32_t count = sweeper->cover->row_count;
  sweeper->placed = NEW(Point, count);
  int64_t *nearest = NEW(int64_t, count);
  for (int32_t i = 0, landmark = measure_from(sweeper, 0); i < LANDMARKS; i++) {
    measure_from(sweeper, landmark);
    nearest[landmark] = 0;
    for (int32_t row = 0; row < count; row++) {
      const int64_t distance = sweeper->height[row] / HEIGHT_UNIT;
      nearest[row] = i == 0 ? distance : MIN(nearest[row], distance);
      landmark = nearest[row] > nearest[landmark] ? row : landmark;
      Point *at = &sweeper->placed[row];
      *(i < 2 ? &at->x : &at->y) += (int32_t)(i % 2 ? -distance : distance);
    }
  }
  memory_free(nearest);
}

static bool is_wider_than_high(const SetCover *cover) {
  Point low = cover->row_at[0];
  Point high = low;
  for (int32_t row = 1; row < cover->row_count; row++) {
    const Point at = cover->row_at[row];
    low = (Point){MIN(low.x, at.x), MIN(low.y, at.y)};
    high = (Point){MAX(high.x, at.x), MAX(high.y, at.y)};
  }
  return high.x - low.x > high.y - low.y;
}

// The first sweeps run along and across the longer side, and later ones at random angles.
static void set_heights(Sweeper *sweeper, int32_t attempt) {
  static const Point first[STRAIGHT_SWEEPS] = {{64, 1}, {-64, -1}, {1, 64}, {-1, -64}};
  const SetCover *cover = sweeper->cover;
  if (cover->row_at ? attempt % 8 == 7 : attempt < SWEEPS_BEFORE_LANDMARKS || attempt % 5 == 4) {
    const int32_t start = random_below(&sweeper->random, cover->row_count);
    measure_from(sweeper, measure_from(sweeper, start));
    return;
  }
  if (!cover->row_at && !sweeper->placed) {
    place_by_landmarks(sweeper);
  }
  Point slope = first[attempt % 4];
  if (attempt >= STRAIGHT_SWEEPS || !cover->row_at) {
    const int32_t tilt = random_below(&sweeper->random, 129) - 64;
    slope = attempt % 4 < 2 ? (Point){slope.x, tilt} : (Point){tilt, slope.y};
  }
  if (cover->row_at && !is_wider_than_high(cover)) {
    slope = (Point){slope.y, slope.x};
  }
  for (int32_t row = 0; row < cover->row_count; row++) {
    const Point at = (cover->row_at ? cover->row_at : sweeper->placed)[row];
    sweeper->height[row] = (int64_t)slope.x * at.x + (int64_t)slope.y * at.y;
  }
}

// A sweep that climbs from many places at once keeps to two fronts where corridors branch.
static void open_springs(Sweeper *sweeper) {
  const int32_t count = sweeper->cover->row_count;
  int64_t low = INT64_MAX;
  int64_t high = INT64_MIN;
  for (int32_t row = 0; row < count; row++) {
    low = MIN(low, sweeper->height[row]);
    high = MAX(high, sweeper->height[row]);
  }
  Lists level_of = {0};
  for (int32_t row = 0; row < count; row++) {
    vec_push(&level_of.items, (int32_t)((sweeper->height[row] - low) / ((high - low) / count + 1)));
    lists_close(&level_of);
  }
  Lists levels = lists_transpose(&level_of, count);
  vec_append(&sweeper->springs, levels.items.at, count);
  lists_free(&levels);
  lists_free(&level_of);
}

static bool admit(Sweeper *sweeper, int32_t row) {
  if (sweeper->width == MASK_SLOTS) {
    return false;
  }
  sweeper->frontier[sweeper->width++] = row;
  sweeper->stage[row] = IN_FRONTIER;
  const Rows near = neighbours_of(sweeper, row);
  sweeper->gain[row] += (int32_t)(near.end - near.begin);
  for (const int32_t *other = near.begin; other < near.end; other++) {
    sweeper->gain[*other]--;
  }
  return true;
}

static int32_t take_cheapest(Sweeper *sweeper, int64_t price) {
  int32_t best = 0;
  int64_t least = INT64_MAX;
  for (int32_t i = 0; i < sweeper->width; i++) {
    const int32_t row = sweeper->frontier[i];
    // A row that adds nothing only narrows the frontier, so it never waits.
    const int64_t cost =
        sweeper->gain[row] ? sweeper->height[row] + price * sweeper->gain[row] : INT64_MIN;
    best = cost < least ? i : best;
    least = MIN(least, cost);
  }
  const int32_t row = sweeper->frontier[best];
  sweeper->frontier[best] = sweeper->frontier[--sweeper->width];
  sweeper->stage[row] = DONE;
  return row;
}

// Opens a front at the lowest row that is still ahead, if all the frontier has climbed past it.
static bool admit_spring(Sweeper *sweeper, int32_t *next) {
  const IntVec *springs = &sweeper->springs;
  while (*next < springs->count && sweeper->stage[springs->at[*next]] != AHEAD) {
    ++*next;
  }
  if (*next == springs->count) {
    return true;
  }
  for (int32_t i = 0; i < sweeper->width; i++) {
    if (sweeper->height[sweeper->frontier[i]] <= sweeper->height[springs->at[*next]]) {
      return true;
    }
  }
  return admit(sweeper, springs->at[*next]);
}

static int32_t reset(Sweeper *sweeper) {
  int32_t lowest = 0;
  for (int32_t row = 0; row < sweeper->cover->row_count; row++) {
    sweeper->gain[row] = 0;
    sweeper->stage[row] = AHEAD;
    lowest = sweeper->height[row] < sweeper->height[lowest] ? row : lowest;
  }
  sweeper->width = 0;
  return lowest;
}

// `price` is the height that one more frontier row is worth. Gives up at the effort `to_beat`.
static bool sweep(Sweeper *sweeper, int64_t price, double to_beat, FrontierOrder *order) {
  *order = (FrontierOrder){.rows = {order->rows.at, 0, order->rows.capacity}};
  admit(sweeper, reset(sweeper));
  for (int32_t ahead = 0, spring = 0; order->rows.count < sweeper->cover->row_count;) {
    for (; sweeper->width == 0; ahead++) {
      if (sweeper->stage[ahead] == AHEAD) {
        admit(sweeper, ahead);
      }
    }
    if (!admit_spring(sweeper, &spring)) {
      return false;
    }
    const int32_t row = take_cheapest(sweeper, price);
    vec_push(&order->rows, row);
    for (int32_t i = 0; sweeper->gain[row] > 0; i++) {
      const int32_t other = neighbours_of(sweeper, row).begin[i];
      if (sweeper->stage[other] == AHEAD && !admit(sweeper, other)) {
        return false;
      }
    }
    order->width = MAX(order->width, sweeper->width + 1);
    order->effort += sweeper->states_at[sweeper->width];
    if (order->effort >= to_beat || order->width > MASK_SLOTS) {
      return false;
    }
  }
  return true;
}

static bool try_sweeps(Sweeper *sweeper, int32_t sweeps, FrontierOrder *best) {
  const int32_t rows = sweeper->cover->row_count;
  // The straight sweeps fail early on a wide problem, whereas the others read all of it.
  const int32_t patience = rows > LARGE_ROWS ? STRAIGHT_SWEEPS : 4 * STRAIGHT_SWEEPS;
  FrontierOrder trial = {0};
  double to_beat = 1e300;
  for (int32_t attempt = 0; attempt < sweeps && !deadline_passed(sweeper->deadline); attempt++) {
    set_heights(sweeper, attempt);
    int64_t price =
        attempt < STRAIGHT_SWEEPS ? FIRST_PRICE : 1 + random_below(&sweeper->random, MAX_PRICE);
    sweeper->springs.count = 0;
    if (attempt >= STRAIGHT_SWEEPS && attempt % 3 == 0) {
      open_springs(sweeper);
      price /= 8; // so that the fronts keep level
    }
    if (sweep(sweeper, price, to_beat, &trial)) {
      const FrontierOrder beaten = *best;
      *best = trial;
      trial = beaten;
      to_beat = best->effort;
    }
    if (best->rows.count ? to_beat < EFFORT_PER_ROW_SWEPT * rows * (attempt + 1)
                         : attempt + 1 == patience) {
      break;
    }
  }
  frontier_order_free(&trial);
  return best->rows.count > 0;
}

static bool lists_fit(const Lists *lists, int32_t max_size) {
  for (int32_t i = 0; i < lists->count; i++) {
    if (lists_size(lists, i) > max_size) {
      return false;
    }
  }
  return true;
}

bool frontier_order_find(const SetCover *cover, int32_t sweeps, const Deadline *deadline,
                         FrontierOrder *order) {
  *order = (FrontierOrder){0};
  if (cover->row_count == 0 || !lists_fit(&cover->rows_of_column, MASK_SLOTS) ||
      !lists_fit(&cover->columns_of_row, MAX_CHOICES)) {
    return cover->row_count == 0;
  }
  Sweeper sweeper = {
      .cover = cover,
      .deadline = deadline,
      .neighbours = {.items = {NEW(int32_t, 1), 0, 1}},
      .list_of = NEW(int32_t, cover->row_count),
      .seen_from = NEW(int32_t, cover->row_count),
      .height = NEW(int64_t, cover->row_count),
      .gain = NEW(int32_t, cover->row_count),
      .stage = NEW(uint8_t, cover->row_count),
      .states_at = {1},
  };
  for (int32_t width = 1; width <= MASK_SLOTS; width++) {
    sweeper.states_at[width] = sweeper.states_at[width - 1] * GROWTH_PER_SLOT;
  }
  const bool found = try_sweeps(&sweeper, sweeps, order);
  lists_free(&sweeper.neighbours);
  memory_free(sweeper.list_of);
  memory_free(sweeper.seen_from);
  memory_free(sweeper.height);
  memory_free(sweeper.gain);
  memory_free(sweeper.stage);
  memory_free(sweeper.placed);
  vec_free(&sweeper.springs);
  return found;
}

void frontier_order_free(FrontierOrder *order) {
  vec_free(&order->rows);
}
