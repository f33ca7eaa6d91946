// The farm is divided into a winding band and the rest. Passages within each are opened at random,
// and then wherever fewer than four disjoint paths lead from a field to the earlier fields of its
// part. So neither part has a cut of three, and the passages between them are the only small one.
#include "frontends/centaur/generate.h"

#include "core/network.h"
#include "frontends/centaur/rules.h"

enum { LEAST_THICKNESS = 2, PATHS_WITHIN = SERVICE_BARRIERS + 1, LARGEST_POCKET = 256, JOINED = 1 };

FarmRecipe farm_recipe(int32_t width, int32_t height) {
  return (FarmRecipe){width, height, SERVICE_BARRIERS, 0.55};
}

// How far the band is shifted at each place along it. It moves by one at every second place at
// most, so that each field keeps four neighbours in its part, and it ends where it began.
static int32_t *winding(int32_t along, int32_t across, Random *random) {
  const int32_t step_count = along / 2, bends = random_below(random, step_count / 2 + 1);
  int32_t *steps = NEW(int32_t, step_count), *shift = NEW(int32_t, along);
  for (int32_t i = 0; i < 2 * bends; i++) {
    steps[i] = i < bends ? 1 : -1;
  }
  random_shuffle(random, steps, step_count);
  shift[0] = random_below(random, across);
  for (int32_t i = 1; i < along; i++) {
    shift[i] = farm_wrap(shift[i - 1] + (i % 2 ? steps[i / 2] : 0), across);
  }
  free(steps);
  return shift;
}

// By field, whether it lies in the band.
static bool *choose_band(const Farm *farm, Random *random) {
  const bool upright = farm->height < 2 * LEAST_THICKNESS ||
                       (farm->width >= 2 * LEAST_THICKNESS && random_below(random, 2));
  const int32_t across = upright ? farm->width : farm->height;
  const int32_t thickness =
      LEAST_THICKNESS + random_below(random, across - 2 * LEAST_THICKNESS + 1);
  int32_t *shift = winding(upright ? farm->height : farm->width, across, random);
  bool *in_band = NEW(bool, farm_field_count(farm));
  for (int32_t field = 0; field < farm_field_count(farm); field++) {
    const Point at = farm_point(farm, field);
    const int32_t depth = upright ? at.x - shift[at.y] : at.y - shift[at.x];
    in_band[field] = farm_wrap(depth, across) < thickness;
  }
  free(shift);
  return in_band;
}

// Edge p is passage p, open or not.
static GraphCut graph_of_all_passages(const Farm *farm) {
  GraphCut graph = {.vertex_count = farm_field_count(farm),
                    .edge_count = farm_field_count(farm) * FORWARD_COUNT};
  graph.edges = NEW(Edge, graph.edge_count);
  for (Passage passage = 0; passage < graph.edge_count; passage++) {
    graph.edges[passage] =
        (Edge){passage / FORWARD_COUNT, farm_field(farm, farm_passage_end(farm, passage))};
  }
  return graph;
}

typedef struct {
  Farm *farm;
  Random *random;
  bool *in_band;
  Network network;
} Builder;

static bool crosses(const Builder *builder, Passage passage) {
  const Edge ends = builder->network.edges[passage];
  return builder->in_band[ends.from] != builder->in_band[ends.to];
}

static void set_open(Builder *builder, Passage passage, bool open) {
  farm_set_open(builder->farm, passage, open);
  network_reset_edge(&builder->network, passage, open);
}

// Opens a way out of the fields that the last search was shut in. There is one, as a part with
// every passage open has no cut of three. If they are many, it is the first fields that are shut
// off, and only a passage near those will help.
static void open_a_way_out(Builder *builder) {
  IntVec ways = network_border(&builder->network);
  if (builder->network.reached.count > LARGEST_POCKET) {
    ints_sort(ways.at, ways.count);
  } else {
    random_shuffle(builder->random, ways.at, ways.count);
  }
  for (int32_t i = 0; i < ways.count; i++) {
    if (!farm_is_open(builder->farm, ways.at[i]) && !crosses(builder, ways.at[i])) {
      set_open(builder, ways.at[i], true);
      break;
    }
  }
  vec_free(&ways);
}

static void join_weak_spots(Builder *builder) {
  int32_t *state = NEW(int32_t, farm_field_count(builder->farm));
  bool part_begun[2] = {false, false};
  for (int32_t field = 0; field < farm_field_count(builder->farm); field++) {
    int32_t missing = part_begun[builder->in_band[field]] ? PATHS_WITHIN : 0;
    while (missing > 0) {
      missing -=
          network_send(&builder->network, field, (Destination){state, JOINED}, missing, NULL);
      if (missing > 0) {
        open_a_way_out(builder);
      }
    }
    part_begun[builder->in_band[field]] = true;
    state[field] = JOINED;
  }
  free(state);
}

static bool build(Builder *builder, const FarmRecipe *recipe, Error *error) {
  IntVec border = {0};
  for (Passage passage = 0; passage < farm_field_count(builder->farm) * FORWARD_COUNT; passage++) {
    const bool across = crosses(builder, passage);
    if (across) {
      vec_push(&border, passage);
    }
    set_open(builder, passage, !across && random_unit(builder->random) < recipe->density);
  }
  const bool fits =
      recipe->crossing <= border.count ||
      FAIL(error, ERROR_INPUT, "%d passages cannot cross: this farm's two parts touch in only %d",
           recipe->crossing, border.count);
  if (fits) {
    join_weak_spots(builder);
    random_shuffle(builder->random, border.at, border.count);
    for (int32_t i = 0; i < recipe->crossing; i++) {
      set_open(builder, border.at[i], true);
    }
  }
  vec_free(&border);
  return fits;
}

bool farm_generate(const FarmRecipe *recipe, Random *random, Farm *farm, Error *error) {
  if (!farm_size_allowed(recipe->width, recipe->height, error)) {
    return false;
  }
  if (MAX(recipe->width, recipe->height) < 2 * LEAST_THICKNESS) {
    return FAIL(error, ERROR_INPUT, "a 3x3 farm has no room for a hidden cut; 4x3 is the least");
  }
  *farm = farm_new(recipe->width, recipe->height, false);
  GraphCut graph = graph_of_all_passages(farm);
  Builder builder = {farm, random, choose_band(farm, random), network_of(&graph)};
  const bool built = build(&builder, recipe, error);
  network_free(&builder.network);
  free(builder.in_band);
  graph_cut_free(&graph);
  if (!built) {
    farm_free(farm);
  }
  return built;
}
