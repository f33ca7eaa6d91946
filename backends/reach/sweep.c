// The tiles that can be reached in a tick are a set of bits. The next tick's set is that one
// shifted in the four directions, less what is blocked: four words of work on a board of 220 tiles.
// All sets are kept, and the route is read back through them from the first goal.
#include "backends/reach/sweep.h"

typedef struct {
  const Reach *reach;
  int32_t words;                   // in a set
  uint64_t *floor, *first_column;  // sets
  uint64_t *last_column, *reached; // `reached` is a set for each tick so far
  size_t reached_capacity;
} ReachSweep;

static void set_add(uint64_t *set, int32_t tile) {
  set[tile / 64] |= UINT64_C(1) << (tile % 64);
}

static bool set_has(const uint64_t *set, int32_t tile) {
  return (set[tile / 64] >> (tile % 64)) & 1;
}

// The 64 bits of a set from `first` on, which may lie outside it.
static uint64_t set_bits_from(const uint64_t *set, int32_t words, int32_t first) {
  const int32_t shift = first & 63;
  const int32_t word = (first - shift) / 64;
  const uint64_t low = word >= 0 && word < words ? set[word] : 0;
  const uint64_t high = word + 1 >= 0 && word + 1 < words ? set[word + 1] : 0;
  return shift == 0 ? low : low >> shift | high << (64 - shift);
}

static uint64_t load_eight(const uint8_t *bytes) {
  return (uint64_t)bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 |
         (uint64_t)bytes[3] << 24 | (uint64_t)bytes[4] << 32 | (uint64_t)bytes[5] << 40 |
         (uint64_t)bytes[6] << 48 | (uint64_t)bytes[7] << 56;
}

// Which of up to 64 states have the flag. A multiplication gathers eight bytes' low bits at once.
static uint64_t gather_flag(const uint8_t *states, int32_t count, uint8_t flag) {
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

static uint64_t *reached_in(const ReachSweep *sweep, int32_t tick) {
  return sweep->reached + (size_t)tick * (size_t)sweep->words;
}

// Computes the tick's set and says whether it is not empty. Sets `goal` to a goal tile in it.
static bool advance(ReachSweep *sweep, int32_t tick, int32_t *goal) {
  const Reach *reach = sweep->reach;
  const int32_t words = sweep->words;
  RESERVE(uint64_t, sweep->reached, sweep->reached_capacity, (size_t)(tick + 1) * (size_t)words);
  const uint64_t *before = reached_in(sweep, tick - 1);
  uint64_t any = 0;
  for (int32_t word = 0; word < words; word++) {
    const int32_t first = 64 * word;
    const uint8_t *states = reach->states + reach_state(reach, first, tick);
    const int32_t count = MIN(64, reach_tile_count(reach) - first);
    uint64_t now = before[word] | set_bits_from(before, words, first - reach->width) |
                   set_bits_from(before, words, first + reach->width) |
                   (set_bits_from(before, words, first - 1) & ~sweep->first_column[word]) |
                   (set_bits_from(before, words, first + 1) & ~sweep->last_column[word]);
    now &= sweep->floor[word] & ~gather_flag(states, count, REACH_BLOCKED);
    const uint64_t goals = now & gather_flag(states, count, REACH_GOAL);
    if (goals != 0) {
      *goal = first + __builtin_ctzll(goals);
    }
    reached_in(sweep, tick)[word] = now;
    any |= now;
  }
  return any != 0;
}

static IntVec route_to(const ReachSweep *sweep, int32_t tile, int32_t last_tick) {
  IntVec route = {0};
  RESERVE(int32_t, route.at, route.capacity, last_tick);
  route.count = last_tick;
  for (int32_t tick = last_tick; tick > 0; tick--) {
    route.at[tick - 1] = reach_state(sweep->reach, tile, tick);
    const Steps steps = reach_steps(sweep->reach, tile);
    int32_t step = 0;
    while (step + 1 < steps.count && !set_has(reached_in(sweep, tick - 1), steps.tiles[step])) {
      step++;
    }
    tile = steps.tiles[step];
  }
  return route;
}

static ReachSweep sweep_open(const Reach *reach) {
  const int32_t words = (reach_tile_count(reach) + 63) / 64;
  ReachSweep sweep = {
      .reach = reach,
      .words = words,
      .floor = NEW(uint64_t, words),
      .first_column = NEW(uint64_t, words),
      .last_column = NEW(uint64_t, words),
      .reached = NEW(uint64_t, words),
      .reached_capacity = (size_t)words,
  };
  for (int32_t tile = 0; tile < reach_tile_count(reach); tile++) {
    if (reach->floor[tile]) {
      set_add(sweep.floor, tile);
    }
  }
  for (int32_t y = 0; y < reach->height; y++) {
    set_add(sweep.first_column, y * reach->width);
    set_add(sweep.last_column, (y + 1) * reach->width - 1);
  }
  set_add(sweep.reached, reach->start);
  return sweep;
}

bool reach_sweep(const Reach *reach, Cost bound, IntVec *solution) {
  ReachSweep sweep = sweep_open(reach);
  int32_t goal = bound >= 0 && reach_is_goal(reach, reach->start, 0) ? reach->start : -1;
  int32_t tick = 0;
  while (goal < 0 && tick < MIN(bound, reach->horizon) && advance(&sweep, tick + 1, &goal)) {
    tick++;
  }
  *solution = goal >= 0 ? route_to(&sweep, goal, tick) : (IntVec){0};
  memory_free(sweep.floor);
  memory_free(sweep.first_column);
  memory_free(sweep.last_column);
  memory_free(sweep.reached);
  return goal >= 0;
}
