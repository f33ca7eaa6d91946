// Saws are computed in closed form: along each axis a saw goes round a cycle twice as long as the
// board. Maps and coins use random numbers exactly as the generator does, so a seed names a match.
#include "frontends/saws/rules.h"

#include "base/memory.h"

#include <string.h>

typedef struct {
  const char *name;
  Point step;
} SawDirection;

static const SawDirection headings[] = {
    {"DOWN_LEFT", {-1, -1}},
    {"DOWN_RIGHT", {1, -1}},
    {"UP_LEFT", {-1, 1}},
    {"UP_RIGHT", {1, 1}},
};

static const Saw new_pair[2] = {{{5, 0}, {1, 1}}, {{14, 10}, {-1, -1}}};

// Moves to and fro between 0 and `last`.
static void bounce(int32_t *place, int32_t *heading, int32_t last, int32_t ticks) {
  const int32_t cycle = 2 * last;
  const int32_t phase = ((*heading > 0 ? *place : cycle - *place) + ticks % cycle) % cycle;
  *place = phase < last ? phase : cycle - phase;
  *heading = phase < last ? 1 : -1;
}

Saw saw_after(Saw saw, int32_t ticks) {
  bounce(&saw.at.x, &saw.heading.x, SAWS_WIDTH - 1, ticks);
  bounce(&saw.at.y, &saw.heading.y, SAWS_HEIGHT - 1, ticks);
  return saw;
}

Saw saw_scheduled(int32_t index, int32_t tick) {
  return saw_after(new_pair[index % 2], tick - index / 2 * SAWS_SPAWN_PERIOD);
}

const char *saw_heading_name(Point heading) {
  return headings[2 * (heading.y > 0) + (heading.x > 0)].name;
}

bool saw_heading_named(const char *name, Point *heading) {
  for (size_t i = 0; i < COUNT_OF(headings); i++) {
    if (strcmp(name, headings[i].name) == 0) {
      *heading = headings[i].step;
      return true;
    }
  }
  return false;
}

#define JAVA_MULTIPLIER UINT64_C(0x5DEECE66D)
#define JAVA_MASK ((UINT64_C(1) << 48) - 1)

JavaRandom java_random(int64_t seed) {
  return (JavaRandom){((uint64_t)seed ^ JAVA_MULTIPLIER) & JAVA_MASK};
}

static int64_t next_31_bits(JavaRandom *random) {
  random->state = (random->state * JAVA_MULTIPLIER + 11) & JAVA_MASK;
  return (int64_t)(random->state >> 17);
}

int32_t java_random_below(JavaRandom *random, int32_t bound) {
  int64_t bits = next_31_bits(random);
  if ((bound & (bound - 1)) == 0) {
    return (int32_t)((bound * bits) >> 31);
  }
  while (bits - bits % bound + bound - 1 > INT32_MAX) { // in the last, partial run of residues
    bits = next_31_bits(random);
  }
  return (int32_t)(bits % bound);
}

static void flood(bool dry[SAWS_TILES], Point at) {
  if (saws_on_board(at) && dry[saws_tile(at)]) {
    dry[saws_tile(at)] = false;
    for (Move move = MOVE_UP; move < MOVE_COUNT; move++) {
      flood(dry, move_apply(move, at));
    }
  }
}

// Whether all the floor can be reached from (0, 0).
static bool is_connected(const bool floor[SAWS_TILES]) {
  bool dry[SAWS_TILES];
  memcpy(dry, floor, sizeof dry);
  flood(dry, (Point){0, 0});
  return memchr(dry, true, sizeof dry) == NULL;
}

void saws_draw_floor(JavaRandom *random, bool floor[SAWS_TILES]) {
  memset(floor, true, SAWS_TILES);
  const int32_t gaps = java_random_below(random, 20) + 10;
  for (int32_t drawn = 0; drawn < gaps;) {
    const int32_t x = java_random_below(random, SAWS_WIDTH - 1) + 1;
    const Point gap = {x, java_random_below(random, SAWS_HEIGHT - 1) + 1};
    floor[saws_tile(gap)] = floor[saws_tile(saws_mirror(gap))] = false;
    if (is_connected(floor)) {
      drawn += 2;
    } else {
      floor[saws_tile(gap)] = floor[saws_tile(saws_mirror(gap))] = true;
    }
  }
}

// The generator measures from the coin's corner to the other's centre; this is in half tiles.
static bool is_too_near(Point coin, Point other) {
  const int32_t dx = 2 * (coin.x - other.x) - 1;
  const int32_t dy = 2 * (coin.y - other.y) - 1;
  return dx * dx + dy * dy < 16;
}

Point saws_draw_coin(JavaRandom *random, const bool floor[SAWS_TILES], const Point *others,
                     int32_t other_count) {
  for (;;) {
    const int32_t x = java_random_below(random, SAWS_WIDTH);
    const Point coin = {x, java_random_below(random, SAWS_HEIGHT)};
    bool fits = floor[saws_tile(coin)];
    for (int32_t i = 0; fits && i < other_count; i++) {
      fits = !is_too_near(coin, others[i]);
    }
    if (fits) {
      return coin;
    }
  }
}

void saws_draw_first_coins(JavaRandom *random, const bool floor[SAWS_TILES],
                           Point coins[SAWS_COINS]) {
  const Point units[] = {{0, 0}, {SAWS_WIDTH - 1, SAWS_HEIGHT - 1}};
  coins[0] = saws_draw_coin(random, floor, units, 2);
  coins[1] = saws_mirror(coins[0]);
}
