// One variable a tile and tick: at(v,t) says that the unit can be on tile v in tick t.
//
//   support    at(v,t) -> at(u,t-1) for some u that is v or next to it      (t > 0)
//   forbidden  not at(v,t), for blocked states, and in tick 0 for all but the start
//   single     at most one at(v,t) in each tick                             (`path` only)
//
// `tiles` needs no more: each clause has one negative literal, so unit propagation alone refutes a
// bound, and any true goal state leads back to the start. Its layer k holds the states whose tick
// and distance to a goal add up to k, so deepening adds only what a route of k moves can use.
// `path` is the classic form, in which a model is a single route and a layer is a tick.
#include "encoders/reach/encodings.h"
#include "encoders/reach/unrolling.h"

// Variables are kept by layer and tile. A state's layer is its tick plus its tile's lead.
static int32_t lead(const Unrolling *unrolling, int32_t tile, bool by_distance) {
  return by_distance ? unrolling->window.to_goal[tile] : 0;
}

static const Literal *layer_variables(const Unrolling *unrolling, int32_t layer) {
  return unrolling->variables.at + reach_state(unrolling->reach, 0, layer);
}

static void declare(Unrolling *unrolling, int32_t layer, bool by_distance) {
  const Reach *reach = unrolling->reach;
  for (int32_t tile = 0; tile < reach_tile_count(reach); tile++) {
    const int32_t tick = layer - lead(unrolling, tile, by_distance);
    vec_push(&unrolling->variables,
             window_holds(&unrolling->window, tile, tick)
                 ? formula_decision(unrolling->formula, reach_state(reach, tile, tick))
                 : LITERAL_FALSE);
  }
}

static void add_support(Unrolling *unrolling, int32_t layer, bool by_distance) {
  const Literal *at = layer_variables(unrolling, layer);
  for (int32_t tile = 0; tile < reach_tile_count(unrolling->reach); tile++) {
    const int32_t tick = layer - lead(unrolling, tile, by_distance);
    if (at[tile] == LITERAL_FALSE || tick == 0) {
      continue;
    }
    const Steps *steps = &unrolling->window.steps[tile];
    Literal clause[1 + COUNT_OF(steps->tiles)] = {-at[tile]};
    int32_t count = 1;
    for (int32_t step = 0; step < steps->count; step++) {
      const int32_t from = steps->tiles[step];
      const int32_t its_layer = tick - 1 + lead(unrolling, from, by_distance);
      if (its_layer <= layer) { // as it is for all floor
        clause[count++] = layer_variables(unrolling, its_layer)[from];
      }
    }
    sink_clause(unrolling->sink, clause, count);
  }
}

// Pruning leaves no such states, and without it every layer is a tick.
static void add_forbidden(Unrolling *unrolling, int32_t tick) {
  const Reach *reach = unrolling->reach;
  for (int32_t tile = 0; !reach->prune && tile < reach_tile_count(reach); tile++) {
    if (!reach_is_free(reach, tile, tick)) {
      CLAUSE(unrolling->sink, -layer_variables(unrolling, tick)[tile]);
    }
  }
}

static void add_single(Unrolling *unrolling, int32_t tick) {
  unrolling_at_most_one(unrolling, layer_variables(unrolling, tick),
                        reach_tile_count(unrolling->reach));
}

static Literal on_goal(Unrolling *unrolling, int32_t tile, int32_t tick) {
  return layer_variables(unrolling, tick)[tile];
}

static void declare_by_distance(Unrolling *unrolling, int32_t layer) {
  declare(unrolling, layer, true);
}

static void declare_by_tick(Unrolling *unrolling, int32_t layer) {
  declare(unrolling, layer, false);
}

static void add_support_by_distance(Unrolling *unrolling, int32_t layer) {
  add_support(unrolling, layer, true);
}

static void add_support_by_tick(Unrolling *unrolling, int32_t layer) {
  add_support(unrolling, layer, false);
}

static const char support[] = "a tile is entered from itself or a neighbour, one tick earlier";
static const char forbidden[] = "the unit begins on the start, and is never in a blocked state";

static const LayerFamily tiles_families[] = {
    {support, add_support_by_distance},
    {forbidden, add_forbidden},
    {0},
};

static const LayerFamily path_families[] = {
    {support, add_support_by_tick},
    {forbidden, add_forbidden},
    {"the unit is on at most one tile in each tick", add_single},
    {0},
};

static const Scheme tiles_scheme = {declare_by_distance, tiles_families, on_goal};
static const Scheme path_scheme = {declare_by_tick, path_families, on_goal};

static void tiles_to_cnf(const Problem *problem, const EncodeOptions *options, Formula *formula) {
  unroll_whole(&tiles_scheme, problem, options, formula);
}

static Bounder *tiles_deepen(const Problem *problem, const EncodeOptions *options,
                             Formula *formula) {
  return unroll_on_demand(&tiles_scheme, problem, options, formula);
}

static void path_to_cnf(const Problem *problem, const EncodeOptions *options, Formula *formula) {
  unroll_whole(&path_scheme, problem, options, formula);
}

static Bounder *path_deepen(const Problem *problem, const EncodeOptions *options,
                            Formula *formula) {
  return unroll_on_demand(&path_scheme, problem, options, formula);
}

const Encoding reach_tiles_encoding = {
    .name = "tiles",
    .description = "a variable for each tile and tick, true where the unit can be",
    .to_cnf = tiles_to_cnf,
    .deepen = tiles_deepen,
};

const Encoding reach_path_encoding = {
    .name = "path",
    .description = "a variable for each tile and tick, at most one true in a tick",
    .uses_amo = true,
    .to_cnf = path_to_cnf,
    .deepen = path_deepen,
};
