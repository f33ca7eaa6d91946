// The tiles that can be reached in a tick are a set of bits. The next tick's set is that one
// shifted in the four directions, less what is blocked: four words of work on a board of 220 tiles.
// The route is read back through the sets from the first goal. Where they are too many to keep,
// evenly spaced ones are kept, and those between are computed again on the way back.
//
// On a large board most of the set has fallen too far behind to reach a goal within the bound. So
// each round of ticks drops those tiles, and works only on the rows and movers near the rest.
#include "backends/reach/sweep.h"

#include "backends/reach/movers.h"

#include <string.h>

enum {
  KEPT_BYTES = 16 << 20, // of sets, before they are thinned
  ROUND_TICKS = 32,
  LEAST_CYCLE = 64, // in ticks, so that looking for a repeat costs little
};

typedef uint64_t WordPair __attribute__((vector_size(16), aligned(8), may_alias));

// Words `first` up to `end` of a set.
typedef struct {
  int32_t first, end;
} WordRange;

typedef struct {
  const Reach *reach;
  int32_t words;  // in a set; even
  int32_t margin; // empty words that `now` and `before` have on both sides
  uint64_t *block;
  uint64_t *floor, *from_left, *from_right; // the tiles that can be entered, and from that side
  uint64_t *now, *before;
  TileRange extent; // of `now`, or more
  NearMovers movers;
  int32_t *to_goal;     // of a rolled problem
  int32_t *furthest;    // by word: the most of that, but for REACH_FAR
  bool has_dropped;     // tiles, so that it knows nothing beyond the bound
  uint64_t *goals;      // of a rolled problem
  WordRange goal_words; // that hold them
  uint64_t *at_cycles;  // the union of the sets of the ticks that are multiples of `cycle`
  int32_t cycle;        // a period of the schedule, or 0
  uint64_t *kept;       // the sets of ticks 0, spacing, 2 * spacing, ...
  size_t kept_capacity;
  int32_t kept_count, spacing;
} ReachSweep;

static uint64_t load_eight(const uint8_t *bytes) {
  return (uint64_t)bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 |
         (uint64_t)bytes[3] << 24 | (uint64_t)bytes[4] << 32 | (uint64_t)bytes[5] << 40 |
         (uint64_t)bytes[6] << 48 | (uint64_t)bytes[7] << 56;
}

// Which states of a word have the flag. A multiplication gathers eight bytes' low bits at once.
static inline uint64_t gather_flag(const Reach *reach, int32_t word, int32_t tick, uint8_t flag) {
  const uint8_t *states = reach->states + reach_state(reach, 64 * word, tick);
  const int32_t count = MIN(64, reach_tile_count(reach) - 64 * word);
  uint64_t bits = 0;
  int32_t done = 0;
  for (; done + 8 <= count; done += 8) {
    const uint64_t low_bits = load_eight(states + done) / flag & UINT64_C(0x0101010101010101);
    bits |= (low_bits * UINT64_C(0x0102040810204080)) >> 56 << done;
  }
  for (; done < count; done++) {
    bits |= (uint64_t)((states[done] & flag) != 0) << done;
  }
  return bits;
}

static WordPair pair_at(const uint64_t *words) {
  return *(const WordPair *)words;
}

static TileRange widened(const Reach *reach, TileRange range, int32_t steps) {
  const int64_t span = (int64_t)steps * reach->width;
  return (TileRange){(int32_t)MAX(range.low - span, 0),
                     (int32_t)MIN(range.high + span, reach_tile_count(reach) - 1)};
}

static WordRange pairs_of(TileRange range) {
  return (WordRange){range.low / 128 * 2, range.high / 128 * 2 + 2};
}

// Computes these words of the tick's set, in pairs. The shifts by 1 and then by 63 - shift are one
// by 64 - shift, which C does not allow for a shift of 0.
static void advance(ReachSweep *sweep, int32_t tick, WordRange range) {
  const Reach *reach = sweep->reach;
  uint64_t *const now = sweep->before;
  const uint64_t *const before = sweep->before = sweep->now;
  const uint64_t *const floor = sweep->floor, *const from_left = sweep->from_left;
  const uint64_t *const from_right = sweep->from_right;
  const int32_t row = reach->width / 64, shift = reach->width % 64;
  sweep->now = now;
  for (int32_t word = range.first; word < range.end; word += 2) {
    const uint64_t *at = before + word;
    const WordPair here = pair_at(at);
    const WordPair vertical = pair_at(at - row) << shift | pair_at(at + row) >> shift |
                              pair_at(at - row - 1) >> 1 >> (63 - shift) |
                              pair_at(at + row + 1) << 1 << (63 - shift);
    *(WordPair *)(now + word) = ((here | vertical) & pair_at(floor + word)) |
                                ((here << 1 | pair_at(at - 1) >> 63) & pair_at(from_left + word)) |
                                ((here >> 1 | pair_at(at + 1) << 63) & pair_at(from_right + word));
  }
  near_movers_step(&sweep->movers, now);
  for (int32_t word = 0; reach->states != NULL && word < reach_set_words(reach); word++) {
    now[word] &= ~gather_flag(reach, word, tick, REACH_BLOCKED);
  }
}

// The lowest goal in the last word that has one, or -1.
static int32_t find_goal(const ReachSweep *sweep, int32_t tick) {
  const Reach *reach = sweep->reach;
  for (int32_t word = sweep->goal_words.end - 1; word >= sweep->goal_words.first; word--) {
    const uint64_t goals =
        sweep->now[word] &
        (reach->states != NULL ? gather_flag(reach, word, tick, REACH_GOAL) : sweep->goals[word]);
    if (goals != 0) {
      return 64 * word + __builtin_ctzll(goals);
    }
  }
  return -1;
}

// Whether nothing new can follow. What follows from a tile depends only on the tick's place in the
// cycle, so that is so if every tile of the set was reached at the start of an earlier cycle.
static bool is_exhausted(ReachSweep *sweep, int32_t tick) {
  uint64_t fresh = 0;
  if (sweep->cycle > 0 && tick % sweep->cycle == 0) {
    for (int32_t word = 0; word < sweep->words; word++) {
      fresh |= sweep->now[word] & ~sweep->at_cycles[word];
      sweep->at_cycles[word] |= sweep->now[word];
    }
    return fresh == 0;
  }
  const WordRange range = pairs_of(sweep->extent);
  for (int32_t word = range.first; fresh == 0 && word < range.end; word++) {
    fresh = sweep->now[word];
  }
  return fresh == 0;
}

static size_t set_bytes(const ReachSweep *sweep) {
  return (size_t)sweep->words * sizeof(uint64_t);
}

static uint64_t *set_at(const ReachSweep *sweep, uint64_t *sets, int32_t index) {
  return sets + (size_t)index * (size_t)sweep->words;
}

// The way back needs `spacing` sets more, so that is not let grow past the number kept.
static void keep(ReachSweep *sweep, int32_t tick) {
  if (tick % sweep->spacing != 0) {
    return;
  }
  const int32_t count = sweep->kept_count;
  if ((size_t)count * set_bytes(sweep) >= KEPT_BYTES && count >= 2 * sweep->spacing &&
      count % 2 == 0) {
    for (int32_t i = 1; i < count / 2; i++) {
      memcpy(set_at(sweep, sweep->kept, i), set_at(sweep, sweep->kept, 2 * i), set_bytes(sweep));
    }
    sweep->kept_count /= 2;
    sweep->spacing *= 2;
  }
  RESERVE(uint64_t, sweep->kept, sweep->kept_capacity,
          (size_t)(sweep->kept_count + 1) * (size_t)sweep->words);
  memcpy(set_at(sweep, sweep->kept, sweep->kept_count++), sweep->now, set_bytes(sweep));
}

static void drop_stragglers(ReachSweep *sweep, int32_t word, int32_t ticks_left) {
  for (uint64_t bits = sweep->now[word]; bits != 0; bits &= bits - 1) {
    const int32_t tile = 64 * word + __builtin_ctzll(bits);
    if (sweep->to_goal[tile] > ticks_left) {
      tile_set_remove(sweep->now, tile);
      sweep->has_dropped = true;
    }
  }
}

static void begin_round(ReachSweep *sweep, int32_t tick, int32_t last_tick) {
  const WordRange range = pairs_of(sweep->extent);
  TileRange rest = {sweep->extent.high, sweep->extent.low};
  for (int32_t word = range.first; word < range.end; word++) {
    if (sweep->furthest[word] > last_tick - tick) {
      drop_stragglers(sweep, word, last_tick - tick);
    }
    if (sweep->now[word] != 0) {
      rest.low = MIN(rest.low, 64 * word + __builtin_ctzll(sweep->now[word]));
      rest.high = MAX(rest.high, 64 * word + 63 - __builtin_clzll(sweep->now[word]));
    }
    sweep->before[word] = 0;
  }
  sweep->extent = rest.low <= rest.high ? rest : sweep->extent;
  near_movers_choose(&sweep->movers, widened(sweep->reach, sweep->extent, ROUND_TICKS), tick);
}

// Fills `sets` with those of the ticks from `first`, which was kept, to before `last`, as far as
// they bear on a route that is on `tile` in tick `last`.
static void recompute(ReachSweep *sweep, int32_t first, int32_t last, int32_t tile,
                      uint64_t *sets) {
  memcpy(sweep->now, set_at(sweep, sweep->kept, first / sweep->spacing), set_bytes(sweep));
  const TileRange end = {tile, tile};
  near_movers_choose(&sweep->movers, widened(sweep->reach, end, last - first), first);
  for (int32_t tick = first; tick < last; tick++) {
    const WordRange range = pairs_of(widened(sweep->reach, end, last - tick));
    if (tick > first) {
      advance(sweep, tick, range);
    }
    memcpy(set_at(sweep, sets, tick - first) + range.first, sweep->now + range.first,
           (size_t)(range.end - range.first) * sizeof *sets);
  }
}

static bool read_back(ReachSweep *sweep, int32_t tile, const Deadline *deadline, IntVec *route) {
  const int32_t spacing = sweep->spacing;
  uint64_t *between = spacing > 1 ? NEW(uint64_t, (size_t)spacing * (size_t)sweep->words) : NULL;
  int32_t tick = route->count;
  while (tick > 0 && (between == NULL || !deadline_passed(deadline))) {
    const int32_t first = between == NULL ? 0 : (tick - 1) / spacing * spacing;
    if (between != NULL) {
      recompute(sweep, first, tick, tile, between);
    }
    for (; tick > first; tick--) {
      route->at[tick - 1] = reach_route_item(sweep->reach, tile, tick);
      const uint64_t *before = set_at(sweep, between ? between : sweep->kept, tick - 1 - first);
      const Steps steps = reach_steps(sweep->reach, tile);
      int32_t step = 0;
      while (step + 1 < steps.count && !tile_set_has(before, steps.tiles[step])) {
        step++;
      }
      tile = steps.tiles[step];
    }
  }
  memory_free(between);
  return tick == 0;
}

static int32_t schedule_cycle(const ReachSchedule *schedule) {
  Cost period = 1;
  for (int32_t track = 0; track < schedule->tracks.count && period <= REACH_MOST_TICKS; track++) {
    const int32_t length = lists_size(&schedule->tracks, track);
    const Cost shared = cost_gcd(period, length);
    period = MAX(period / MAX(shared, 1) * length, 1);
  }
  return period > REACH_MOST_TICKS ? 0 : (int32_t)(period * cost_divide_up(LEAST_CYCLE, period));
}

static void note_schedule(ReachSweep *sweep) {
  const Reach *reach = sweep->reach;
  sweep->to_goal = reach_distances_to_goal(reach);
  sweep->furthest = NEW(int32_t, sweep->words);
  sweep->cycle = schedule_cycle(&reach->schedule);
  sweep->goal_words = (WordRange){sweep->words, 0};
  for (int32_t tile = 0; tile < reach_tile_count(reach); tile++) {
    if (sweep->to_goal[tile] != REACH_FAR) {
      sweep->furthest[tile / 64] = MAX(sweep->furthest[tile / 64], sweep->to_goal[tile]);
    }
    if (reach->schedule.goals[tile]) {
      tile_set_add(sweep->goals, tile);
      sweep->goal_words = (WordRange){MIN(sweep->goal_words.first, tile / 64), tile / 64 + 1};
    }
  }
}

static ReachSweep sweep_open(const Reach *reach) {
  ReachSweep sweep = {.reach = reach,
                      .words = (reach_set_words(reach) + 1) / 2 * 2,
                      .margin = reach->width / 128 * 2 + 2,
                      .extent = {reach->start, reach->start},
                      .movers = near_movers_open(&reach->schedule),
                      .goal_words = {0, reach_set_words(reach)},
                      .spacing = 1};
  uint64_t **const sets[] = {&sweep.floor,  &sweep.from_left, &sweep.from_right, &sweep.now,
                             &sweep.before, &sweep.goals,     &sweep.at_cycles};
  const size_t stride = (size_t)sweep.margin + (size_t)sweep.words;
  sweep.block = NEW(uint64_t, COUNT_OF(sets) * stride);
  for (size_t i = 0; i < COUNT_OF(sets); i++) {
    *sets[i] = sweep.block + i * stride + sweep.margin;
  }
  for (int32_t tile = 0; tile < reach_tile_count(reach); tile++) {
    if (reach->floor[tile]) {
      tile_set_add(sweep.floor, tile);
    }
  }
  for (int32_t y = 0; y < reach->height; y++) {
    tile_set_add(sweep.from_left, y * reach->width);
    tile_set_add(sweep.from_right, (y + 1) * reach->width - 1);
  }
  for (int32_t word = 0; word < sweep.words; word++) {
    sweep.from_left[word] = sweep.floor[word] & ~sweep.from_left[word];
    sweep.from_right[word] = sweep.floor[word] & ~sweep.from_right[word];
  }
  if (reach->states == NULL) {
    note_schedule(&sweep);
  }
  tile_set_add(sweep.now, reach->start);
  return sweep;
}

static bool sweep_ticks(const Reach *reach, int32_t last_tick, const Deadline *deadline,
                        IntVec *route, Cost *lower) {
  ReachSweep sweep = sweep_open(reach);
  int32_t tick = 0, goal = find_goal(&sweep, 0);
  bool has_ended = false;
  while (goal < 0 && !has_ended && tick < last_tick) {
    if (reach->states == NULL && tick % ROUND_TICKS == 0) {
      if (deadline_passed(deadline)) {
        break;
      }
      begin_round(&sweep, tick, last_tick < REACH_MOST_TICKS ? last_tick : REACH_FAR);
    }
    keep(&sweep, tick++);
    sweep.extent = widened(reach, sweep.extent, 1);
    advance(&sweep, tick, pairs_of(sweep.extent));
    goal = find_goal(&sweep, tick);
    has_ended = goal < 0 && is_exhausted(&sweep, tick);
  }
  *lower = !has_ended ? tick + (goal < 0) : sweep.has_dropped ? last_tick + 1 : COST_INFINITE;
  route->count = goal < 0 ? 0 : tick;
  RESERVE(int32_t, route->at, route->capacity, route->count);
  const bool is_found = goal >= 0 && read_back(&sweep, goal, deadline, route);
  near_movers_close(&sweep.movers);
  memory_free(sweep.to_goal);
  memory_free(sweep.furthest);
  memory_free(sweep.block);
  memory_free(sweep.kept);
  return is_found;
}

// With nothing that moves, a shortest route goes down the distances to the goals.
static bool descend(const Reach *reach, int32_t last_tick, IntVec *route, Cost *lower) {
  int32_t *to_goal = reach_distances_to_goal(reach);
  *lower = to_goal[reach->start] == REACH_FAR ? COST_INFINITE : to_goal[reach->start];
  for (int32_t tile = reach->start; *lower <= last_tick && to_goal[tile] > 0;) {
    const Steps steps = reach_steps(reach, tile);
    int32_t step = 1;
    while (to_goal[steps.tiles[step]] >= to_goal[tile]) {
      step++;
    }
    tile = steps.tiles[step];
    vec_push(route, tile);
  }
  memory_free(to_goal);
  return *lower <= last_tick;
}

bool reach_search(const Reach *reach, Cost bound, const Deadline *deadline, IntVec *solution,
                  Cost *lower) {
  *solution = (IntVec){0};
  *lower = 0;
  const int32_t last_tick = cost_as_count(MIN(bound, reach->horizon));
  if (last_tick < 0) {
    return false;
  }
  return reach->states == NULL && reach->schedule.tracks.count == 0
             ? descend(reach, last_tick, solution, lower)
             : sweep_ticks(reach, last_tick, deadline, solution, lower);
}
