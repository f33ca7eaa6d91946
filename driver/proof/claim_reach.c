// The claim for timed reachability: a variable for each state up to tick `bound` that is on the
// floor and not blocked; each implies that the same or a neighbouring tile held one tick earlier;
// and some goal state holds. There are no reductions.
//
// A rolled problem is unrolled as far as the bound. No formula has endless ticks, so without a
// bound the evidence is an invariant: a set of phases that holds the start and no goal, and that no
// move leaves. The native search proposes it, it is verified here, and the claim is the empty
// clause.
#include "backends/reach/phases.h"
#include "driver/proof/claim.h"

static void hash_lists(const Lists *lists, Hasher *hasher) {
  HASH(hasher, lists->count);
  for (int32_t list = 0; list < lists->count; list++) {
    HASH(hasher, lists_size(lists, list));
    for (const int32_t *item = lists_begin(lists, list); item < lists_end(lists, list); item++) {
      HASH(hasher, *item);
    }
  }
}

static void hash(const Problem *problem, Hasher *hasher) {
  const Reach *reach = &problem->reach;
  HASH(hasher, reach->width, reach->height, reach->start, reach->horizon);
  for (int32_t tile = 0; tile < reach_tile_count(reach); tile++) {
    HASH(hasher, reach->floor[tile]);
  }
  if (!problem->is_rolled) {
    sha256_update(hasher, (size_t)reach_state(reach, 0, reach->horizon + 1), reach->states);
    return;
  }
  claim_hash_cost(hasher, problem->limit);
  for (int32_t tile = 0; tile < reach_tile_count(reach); tile++) {
    HASH(hasher, reach->schedule.goals[tile]);
  }
  hash_lists(&reach->schedule.tracks, hasher);
  hash_lists(&reach->schedule.movers, hasher);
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

static void add_ticks(const Reach *reach, Cost bound, ProofClaim *claim) {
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
}

// Marks the phases in each of whose ticks this track has a mover on the tile.
static void mark_barred(const Reach *reach, const ReachPhases *phases, int32_t track,
                        bool *is_barred) {
  const ReachSchedule *schedule = &reach->schedule;
  const int32_t length = lists_size(&schedule->tracks, track);
  bool *has_mover = NEW(bool, length);
  for (int32_t i = 0; i < lists_size(&schedule->movers, track); i++) {
    has_mover[lists_begin(&schedule->movers, track)[i]] = true;
  }
  for (int32_t place = 0; place < length; place++) {
    const int32_t tile = lists_begin(&schedule->tracks, track)[place];
    const int32_t period = phases->period[tile];
    for (int32_t tick = 0; tick < period; tick++) {
      const int32_t first_origin = (place + length - tick % length) % length;
      int32_t origin = first_origin;
      bool always = true;
      do {
        always = has_mover[origin];
        origin = (origin + length - period % length) % length;
      } while (always && origin != first_origin);
      is_barred[phases->first[tile] + tick] |= always;
    }
  }
  memory_free(has_mover);
}

static bool stays_within(const ReachPhases *phases, const bool *is_barred, int32_t from,
                         int32_t tick, int32_t to) {
  const int32_t period = phases->period[to];
  const int32_t stride = (int32_t)cost_gcd(phases->period[from], period);
  for (int32_t next = (tick + 1) % stride; next < period; next += stride) {
    if (!phases->is_reached[phases->first[to] + next] && !is_barred[phases->first[to] + next]) {
      return false;
    }
  }
  return true;
}

static bool is_invariant(const Reach *reach, const ReachPhases *phases) {
  const int32_t tiles = reach_tile_count(reach);
  bool *is_barred = NEW(bool, phases->first[tiles]);
  for (int32_t track = 0; track < reach->schedule.tracks.count; track++) {
    mark_barred(reach, phases, track, is_barred);
  }
  bool holds = phases->is_reached[phases->first[reach->start]];
  for (int32_t tile = 0; holds && tile < tiles; tile++) {
    const Steps steps = reach_steps(reach, tile);
    holds = phases->period[tile] > 0 &&
            phases->first[tile + 1] == phases->first[tile] + phases->period[tile];
    for (int32_t tick = 0; tick < phases->period[tile]; tick++) {
      for (int32_t i = 0; phases->is_reached[phases->first[tile] + tick] && i < steps.count; i++) {
        holds &= !reach->schedule.goals[tile] &&
                 (!reach->floor[steps.tiles[i]] ||
                  stays_within(phases, is_barred, tile, tick, steps.tiles[i]));
      }
    }
  }
  memory_free(is_barred);
  return holds;
}

static bool refute_all_ticks(const Reach *reach, ProofClaim *claim, Error *error) {
  ReachPhases phases;
  const bool is_refuted = reach_phases_refute(reach, &phases) && is_invariant(reach, &phases);
  reach_phases_free(&phases);
  if (is_refuted) {
    CLAUSE(&claim->sink, LITERAL_FALSE);
  }
  return is_refuted || FAIL(error, ERROR_FAILURE,
                            "no invariant within the limit on phases shows that there is no "
                            "route; with --horizon, a proof covers routes up to that length");
}

static bool build(const Problem *problem, Cost bound, Reductions *reductions, ProofClaim *claim,
                  Error *error) {
  (void)reductions;
  if (!problem->is_rolled) {
    add_ticks(&problem->reach, bound, claim);
    return true;
  }
  if (bound == COST_INFINITE) {
    return refute_all_ticks(&problem->reach, claim, error);
  }
  Problem unrolled = reach_problem_clone(problem);
  const bool fits = problem_unroll(&unrolled, bound, error);
  if (fits) {
    add_ticks(&unrolled.reach, bound, claim);
  }
  problem_free(&unrolled);
  return fits ||
         FAIL(error, ERROR_FAILURE, "the proof's claim is too large: %.200s", error->message);
}

const ClaimType reach_claim = {
    &reach_type,
    "a variable for each free tile and tick, each needing one before it, and a goal among them",
    hash,
    build,
    .has_reductions = false,
};
