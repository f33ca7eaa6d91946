// The claim for timed reachability: a variable for each state up to tick `bound` that is on the
// floor and not blocked; each implies that the same or a neighbouring tile held one tick earlier;
// and some goal state holds. There are no reductions.
#include "driver/proof/claim.h"

static void hash(const Problem *problem, Hasher *hasher) {
  const Reach *reach = &problem->reach;
  HASH(hasher, reach->width, reach->height, reach->start, reach->horizon);
  for (int32_t tile = 0; tile < reach_tile_count(reach); tile++) {
    HASH(hasher, reach->floor[tile]);
  }
  sha256_update(hasher, (size_t)reach_state(reach, 0, reach->horizon + 1), reach->states);
}

static Literal literal_at(const Reach *reach, const Literal *by_tile, int32_t x, int32_t y) {
  const bool inside = x >= 0 && x < reach->width && y >= 0 && y < reach->height;
  return inside ? by_tile[y * reach->width + x] : LITERAL_FALSE;
}

static Literal add_state(const Reach *reach, const Literal *before, int32_t tile, int32_t tick,
                         ClauseSink *sink) {
  if (tick == 0) {
    return tile == reach->start ? LITERAL_TRUE : LITERAL_FALSE;
  }
  if (!reach->floor[tile] || (reach->states[reach_state(reach, tile, tick)] & REACH_BLOCKED)) {
    return LITERAL_FALSE;
  }
  const int32_t x = tile % reach->width, y = tile / reach->width;
  const Literal here = sink_variable(sink);
  CLAUSE(sink, -here, before[tile], literal_at(reach, before, x - 1, y),
         literal_at(reach, before, x + 1, y), literal_at(reach, before, x, y - 1),
         literal_at(reach, before, x, y + 1));
  return here;
}

static bool build(const Problem *problem, Cost bound, Reductions *reductions, ProofClaim *claim,
                  Error *error) {
  (void)reductions;
  (void)error;
  const Reach *reach = &problem->reach;
  const int32_t tiles = reach_tile_count(reach);
  Literal *two_ticks = NEW(Literal, 2 * tiles);
  IntVec goals = {0};
  for (int32_t tick = 0; tick <= MIN(bound, reach->horizon) && !claim->sink.stopped; tick++) {
    Literal *now = &two_ticks[tick % 2 * tiles];
    const Literal *before = &two_ticks[(tick + 1) % 2 * tiles];
    for (int32_t tile = 0; tile < tiles; tile++) {
      now[tile] = add_state(reach, before, tile, tick, &claim->sink);
      if (reach->states[reach_state(reach, tile, tick)] & REACH_GOAL) {
        vec_push(&goals, now[tile]);
      }
    }
  }
  sink_clause(&claim->sink, goals.at, goals.count);
  vec_free(&goals);
  memory_free(two_ticks);
  return true;
}

const ClaimType reach_claim = {
    &reach_type,
    "a variable for each free tile and tick, each needing one before it, and a goal among them",
    hash,
    build,
    .has_reductions = false,
};
