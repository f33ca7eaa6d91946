// Most features are means over the tiles where the next coin may appear, in loops over bytes that
// the compiler turns into vector code. Each is taken for both players, by swapping their roles.
#include "play/saws/strategy/features.h"

#include "base/memory.h"

#include <math.h>

void spawns_init(Spawns *spawns, const bool floor[SAWS_TILES]) {
  for (int32_t other = 0; other < SAWS_TILES; other++) {
    const Point at = saws_point(other), opposite = saws_mirror(at);
    spawns->remoteness[other] = (uint8_t)(abs(at.x - opposite.x) + abs(at.y - opposite.y) / 2);
    for (int32_t tile = 0; tile < TILE_ROW; tile++) {
      // The generator measures from the corner of the other's tile; these are twice its distances.
      const int32_t dx = 2 * (saws_point(tile).x - saws_point(other).x) - 1;
      const int32_t dy = 2 * (saws_point(tile).y - saws_point(other).y) - 1;
      const bool allowed = tile < SAWS_TILES && floor[tile] && dx * dx + dy * dy >= 16;
      spawns->beside[other][tile] = allowed ? UINT8_MAX : 0;
    }
  }
}

// One player's arrivals, none above FAR_ARRIVAL, and 0 where no coin can appear.
typedef struct {
  uint8_t to_old;           // at the coin that is left
  uint8_t to_new[TILE_ROW]; // at the new one
  uint8_t onward[TILE_ROW]; // from the one to the other
} Arrivals;

static void mask_row(uint8_t *restrict out, const uint8_t *row, const uint8_t *mask) {
  for (int32_t tile = 0; tile < TILE_ROW; tile++) {
    out[tile] = least(row[tile], FAR_ARRIVAL) & mask[tile];
  }
}

static void arrivals_of(Arrivals *arrivals, Timetable *timetable, const Lull *lull, int32_t from,
                        const uint8_t *mask) {
  const uint8_t *row = timetable_at(timetable, lull->tick)->arrival[from];
  arrivals->to_old = least(row[lull->coin], FAR_ARRIVAL);
  mask_row(arrivals->to_new, row, mask);
  const Sheet *then = timetable_at(timetable, lull->tick + arrivals->to_old);
  mask_row(arrivals->onward, then->arrival[lull->coin], mask);
}

// Marks where the next coin may appear, and returns the chance of each such tile.
static float spawn_mask(const Spawns *spawns, const Lull *lull, uint8_t *restrict mask) {
  const uint8_t *mine = spawns->beside[lull->me], *coin = spawns->beside[lull->coin];
  const uint8_t *theirs = lull->rival == NO_TILE ? mine : spawns->beside[lull->rival];
  uint8_t count = 0;
  for (int32_t tile = 0; tile < TILE_ROW; tile++) {
    mask[tile] = mine[tile] & theirs[tile] & coin[tile];
    count = (uint8_t)(count + (mask[tile] & 1));
  }
  return 1.0F / (float)MAX(count, 1);
}

static inline void tally(uint8_t *count, int holds) {
  *count = (uint8_t)(*count + holds);
}

// The chances of the ways in which the player may be first. None holds where all arrivals are 0.
static float *add_chances(float *out, const Arrivals *we, const Arrivals *they, float each) {
  const uint8_t our_old = we->to_old, their_old = they->to_old;
  uint8_t first = 0, clearly = 0, handy = 0, robs = 0, contested = 0, tempted = 0;
  uint8_t old_then_new = 0, old_then_tie = 0, new_then_old = 0, new_then_tie = 0, close_pair = 0;
  for (int32_t tile = 0; tile < TILE_ROW; tile++) {
    const uint8_t ours = we->to_new[tile], theirs = they->to_new[tile], onward = we->onward[tile];
    const uint8_t via_old = (uint8_t)(our_old + onward), via_new = (uint8_t)(ours + onward);
    const uint8_t wins = ours < theirs;
    tally(&first, wins);
    tally(&clearly, (uint8_t)(ours + 3) < theirs);
    tally(&handy, wins & (ours < our_old));
    tally(&robs, wins & (theirs < their_old));
    tally(&contested, wins & (ours < our_old) & (theirs < their_old));
    tally(&tempted, (theirs < ours) & (ours < our_old));
    tally(&old_then_new, via_old < theirs);
    tally(&old_then_tie, (via_old < (uint8_t)(theirs + 3)) & (ours != 0));
    tally(&new_then_old, wins & (via_new < their_old));
    tally(&new_then_tie, wins & (via_new < (uint8_t)(their_old + 3)));
    tally(&close_pair, wins & (onward < their_old));
  }
  const uint8_t counts[] = {first,        clearly,      handy,        robs,
                            contested,    tempted,      old_then_new, old_then_tie,
                            new_then_old, new_then_tie, close_pair};
  for (size_t i = 0; i < COUNT_OF(counts); i++) {
    *out++ = 3 * each * (float)counts[i] - 0.5F;
  }
  return out;
}

// Mean times, with `scale` as the weight of one tick on one tile.
static float *add_times(float *out, const Arrivals *we, const Arrivals *they, const uint8_t *remote,
                        float scale) {
  const uint8_t our_old = we->to_old;
  uint16_t to_new = 0, to_nearer = 0, onward = 0, to_won = 0, lead = 0, won_remote = 0;
  for (int32_t tile = 0; tile < TILE_ROW; tile++) {
    const uint8_t ours = we->to_new[tile], theirs = they->to_new[tile];
    const uint8_t won = ours < theirs ? UINT8_MAX : 0;
    to_new += ours;
    to_nearer += least(ours, our_old);
    onward += we->onward[tile];
    to_won += ours & won;
    lead += (uint8_t)(least((uint8_t)(theirs - ours), 6) & won);
    won_remote += remote[tile] & won;
  }
  const uint16_t sums[] = {to_new, to_nearer, onward, to_won, lead, won_remote};
  for (size_t i = 0; i < COUNT_OF(sums); i++) {
    *out++ = 3 * scale * (float)sums[i] - (i < 3 ? 2.5F : 1);
  }
  return out;
}

static float *add_place(float *out, int32_t tile) {
  *out++ = fabsf((float)saws_point(tile).x - (SAWS_WIDTH - 1) / 2.0F) / 4 - 1;
  *out++ = fabsf((float)saws_point(tile).y - (SAWS_HEIGHT - 1) / 2.0F) / 3 - 1;
  return out;
}

static float *add_old_coin(float *out, const Arrivals *we, const Arrivals *they, float pace) {
  *out++ = 1.5F * MIN((float)we->to_old / pace, 3) - 1;
  *out++ = (float)(we->to_old < they->to_old);
  *out++ = 2.0F / (float)we->to_old;
  return out;
}

static Features features_over(const Spawns *spawns, Timetable *timetable, Lull lull, float pace,
                              const uint8_t *mask, float each) {
  const int32_t tiles[] = {lull.me, lull.rival};
  Arrivals arrivals[2];
  arrivals_of(&arrivals[0], timetable, &lull, lull.me, mask);
  arrivals_of(&arrivals[1], timetable, &lull, lull.rival, mask);
  Features features;
  float *out = features.at;
  for (int32_t side = 0; side < 2; side++) {
    const Arrivals *we = &arrivals[side], *they = &arrivals[1 - side];
    out = add_chances(out, we, they, each);
    out = add_times(out, we, they, spawns->remoteness, each / pace);
    out = add_old_coin(out, we, they, pace);
    out = add_place(out, tiles[side]);
  }
  out = add_place(out, lull.coin);
  const Point me = saws_point(lull.me), rival = saws_point(lull.rival);
  *out++ = (float)abs(me.x - rival.x) / 5 - 1;
  *out++ = (float)abs(me.y - rival.y) / 3 - 1;
  *out++ = (float)MAX(-4, MIN(arrivals[1].to_old - arrivals[0].to_old, 4)) / 4;
  *out = 30 / pace - 2;
  return features;
}

Features features_of(const Spawns *spawns, Timetable *timetable, Lull lull, float pace) {
  uint8_t mask[TILE_ROW];
  const float each = spawn_mask(spawns, &lull, mask);
  return features_over(spawns, timetable, lull, pace, mask, each);
}

Features features_given(const Spawns *spawns, Timetable *timetable, Lull lull, float pace,
                        int32_t new_coin) {
  uint8_t mask[TILE_ROW] = {0};
  mask[new_coin] = UINT8_MAX;
  return features_over(spawns, timetable, lull, pace, mask, 1);
}

Famines lull_famines(const Spawns *spawns, Timetable *timetable, Lull lull, int32_t my_time,
                     int32_t their_time) {
  const Sheet *sheet = timetable_at(timetable, lull.tick);
  const bool alone = lull.rival == NO_TILE;
  const uint8_t *mine = sheet->arrival[lull.me],
                *theirs = alone ? mine : sheet->arrival[lull.rival];
  const uint8_t my_limit = (uint8_t)MAX(0, MIN(my_time, SAWS_STARVATION));
  const uint8_t their_limit = alone ? 0 : (uint8_t)MAX(0, MIN(their_time, SAWS_STARVATION));
  const uint8_t my_old = mine[lull.coin], their_old = theirs[lull.coin];
  uint8_t mask[TILE_ROW];
  const float each = spawn_mask(spawns, &lull, mask);
  uint8_t i_miss = 0, they_miss = 0, i_lose = 0, they_lose = 0, both = 0;
  for (int32_t tile = 0; tile < TILE_ROW; tile++) {
    const uint8_t ours = mine[tile], others = theirs[tile], spawns_here = mask[tile] & 1;
    const uint8_t me_out = spawns_here & (least(ours, my_old) > my_limit);
    const uint8_t them_out = spawns_here & (least(others, their_old) > their_limit);
    tally(&i_miss, me_out);
    tally(&they_miss, them_out);
    tally(&both, me_out & them_out);
    tally(&i_lose,
          spawns_here & (ours > least(my_limit, others)) & (my_old > least(my_limit, their_old)));
    tally(&they_lose, spawns_here & (others > least(their_limit, ours)) &
                          (their_old > least(their_limit, my_old)));
  }
  return (Famines){{each * (float)(i_lose - both), each * (float)(i_miss - both)},
                   {each * (float)(they_lose - both), each * (float)(they_miss - both)},
                   each * (float)both};
}

float lull_next_coin(const Spawns *spawns, Timetable *timetable, Lull lull) {
  uint8_t mask[TILE_ROW];
  const float each = spawn_mask(spawns, &lull, mask);
  const uint8_t *mine = timetable_at(timetable, lull.tick)->arrival[lull.me];
  int32_t total = 0;
  for (int32_t tile = 0; tile < TILE_ROW; tile++) {
    total += least(mine[tile], mine[lull.coin]) & mask[tile];
  }
  return each * (float)total;
}
