// The farm is divided into a winding band and the rest. Passages within each are opened at random,
// and then wherever fewer than four disjoint paths lead from a field to the earlier fields of its
// part. So neither part has a cut of three, and the passages between them are the only small one.
#include "frontends/centaur/generate.h"

#include "core/network.h"
#include "frontends/centaur/rules.h"

enum {
  LEAST_THICKNESS = 2,
  PATHS_WITHIN = SERVICE_BARRIERS + 1,
  LONGEST_DETOUR = 64,   // fields
  FIRST_PATIENCE = 4096, // arcs that a search may look at before a passage is opened instead
  JOINED = 1,
};

FarmRecipe farm_recipe(int32_t width, int32_t height) {
  return (FarmRecipe){width, height, SERVICE_BARRIERS, 0.55};
}

// The band's own coordinates: a place along it, and a depth across the farm from its edge.
typedef struct {
  bool upright;
  int32_t along, across, thickness;
  int32_t *edge; // by place: where the depth is 0
} FarmBand;

// The edge moves by one at every second place at most, so that each field keeps four neighbours in
// its part, and it ends where it began.
static void wind(FarmBand *band, Random *random) {
  const int32_t step_count = band->along / 2;
  // Where the thinnest band bends, a fourth path must go all the way round.
  const bool may_bend = band->along <= LONGEST_DETOUR ||
                        MIN(band->thickness, band->across - band->thickness) > LEAST_THICKNESS;
  const int32_t bends = may_bend ? step_count / 2 - random_below(random, step_count / 4 + 1) : 0;
  int32_t *steps = NEW(int32_t, step_count);
  for (int32_t i = 0; i < 2 * bends; i++) {
    steps[i] = i < bends ? 1 : -1;
  }
  random_shuffle(random, steps, step_count);
  band->edge = NEW(int32_t, band->along);
  band->edge[0] = random_below(random, band->across);
  for (int32_t i = 1; i < band->along; i++) {
    band->edge[i] = farm_wrap(band->edge[i - 1] + (i % 2 ? steps[i / 2] : 0), band->across);
  }
  memory_free(steps);
}

static FarmBand choose_band(const Farm *farm, Random *random) {
  FarmBand band = {.upright = farm->height < 2 * LEAST_THICKNESS ||
                              (farm->width >= 2 * LEAST_THICKNESS && random_below(random, 2))};
  band.along = band.upright ? farm->height : farm->width;
  band.across = band.upright ? farm->width : farm->height;
  band.thickness = LEAST_THICKNESS + random_below(random, band.across - 2 * LEAST_THICKNESS + 1);
  wind(&band, random);
  return band;
}

static int32_t field_at(const Farm *farm, const FarmBand *band, int32_t place, int32_t depth) {
  const int32_t offset = farm_wrap(band->edge[place] + depth, band->across);
  return farm_field(farm, band->upright ? (Point){offset, place} : (Point){place, offset});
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
  FarmBand band;
  bool *in_band;  // by field
  int32_t *state; // by field: JOINED or 0
  Network network;
} FarmBuilder;

static bool crosses(const FarmBuilder *builder, Passage passage) {
  const Edge ends = builder->network.edges[passage];
  return builder->in_band[ends.from] != builder->in_band[ends.to];
}

static void set_open(FarmBuilder *builder, Passage passage, bool open) {
  farm_set_open(builder->farm, passage, open);
  network_reset_edge(&builder->network, passage, open);
}

// Opens a passage as near as can be to where the last search began; false if it met none closed.
static bool open_nearest_passage(FarmBuilder *builder) {
  const Network *network = &builder->network;
  for (int32_t i = 0; i < network->reached.count; i++) {
    const int32_t *arcs = network->arcs + network->first[network->reached.at[i]];
    const int32_t turn = random_below(builder->random, DIRECTION_COUNT);
    for (int32_t way = 0; way < DIRECTION_COUNT; way++) {
      const Passage passage = arcs[(turn + way) % DIRECTION_COUNT] / 2;
      if (!farm_is_open(builder->farm, passage) && !crosses(builder, passage)) {
        set_open(builder, passage, true);
        return true;
      }
    }
  }
  return false;
}

// This ends, as a part with every passage open has no cut of three.
static void join(FarmBuilder *builder, int32_t field) {
  const Destination joined = {builder->state, JOINED};
  int64_t patience = FIRST_PATIENCE;
  for (int32_t missing = PATHS_WITHIN; missing > 0;) {
    missing -= network_send(&builder->network, field, joined, missing, &(int64_t){patience});
    if (missing > 0 && !open_nearest_passage(builder)) {
      patience *= 2;
    }
  }
}

// In this order each field lies beside the earlier ones of its part, so searches stay short.
static void join_weak_spots(FarmBuilder *builder) {
  const FarmBand *band = &builder->band;
  for (int32_t place = 0; place < band->along; place++) {
    for (int32_t depth = 0; depth < band->across; depth++) {
      const int32_t field = field_at(builder->farm, band, place, depth);
      if (place > 0 || (depth != 0 && depth != band->thickness)) {
        join(builder, field);
      }
      builder->state[field] = JOINED;
    }
  }
}

static bool build(FarmBuilder *builder, const FarmRecipe *recipe, Error *error) {
  for (int32_t place = 0; place < builder->band.along; place++) {
    for (int32_t depth = 0; depth < builder->band.thickness; depth++) {
      builder->in_band[field_at(builder->farm, &builder->band, place, depth)] = true;
    }
  }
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
  FarmBuilder builder = {
      .farm = farm,
      .random = random,
      .band = choose_band(farm, random),
      .in_band = NEW(bool, graph.vertex_count),
      .state = NEW(int32_t, graph.vertex_count),
      .network = network_of(&graph),
  };
  const bool built = build(&builder, recipe, error);
  network_free(&builder.network);
  memory_free(builder.band.edge);
  memory_free(builder.in_band);
  memory_free(builder.state);
  graph_cut_free(&graph);
  if (!built) {
    farm_free(farm);
  }
  return built;
}
