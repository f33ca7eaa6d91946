// A whole formula is written family by family, with its decision variables first, for people who
// read it. A deepened one is written layer by layer, for a solver that is waiting.
#include "encoders/reach/unrolling.h"

#include "encoders/card/amo.h"

void unrolling_at_most_one(Unrolling *unrolling, const Literal *literals, int32_t count) {
  IntVec *present = &unrolling->clause;
  present->count = 0;
  for (int32_t i = 0; i < count; i++) {
    if (literals[i] != LITERAL_FALSE) {
      vec_push(present, literals[i]);
    }
  }
  amo_encode(unrolling->amo, unrolling->sink, present->at, present->count);
}

// Defines arrived(tick). It is a constant until some goal is in the window, unless it must be a
// variable to carry a cost.
static void add_arrival(Unrolling *unrolling, int32_t tick, bool as_variable) {
  IntVec *clause = &unrolling->clause;
  clause->count = 0;
  for (int32_t tile = 0; tile < reach_tile_count(unrolling->reach); tile++) {
    if (reach_is_goal(unrolling->reach, tile, tick) &&
        window_holds(&unrolling->window, tile, tick)) {
      vec_push(clause, unrolling->scheme->on_goal(unrolling, tile, tick));
    }
  }
  const Literal before = tick > 0 ? unrolling->arrived.at[tick - 1] : LITERAL_FALSE;
  Literal arrived = before;
  if (clause->count > 0 || as_variable) {
    arrived = sink_variable(unrolling->sink);
    ROLE(unrolling->sink, arrived, "the unit has arrived by step %d", tick);
    vec_push(clause, before);
    vec_push(clause, -arrived);
    sink_clause(unrolling->sink, clause->at, clause->count);
  }
  vec_push(&unrolling->arrived, arrived);
}

static Literal deepen_to(Bounder *bounder, Cost bound) {
  Unrolling *unrolling = CONTAINER_OF(bounder, Unrolling, bounder);
  const int32_t depth = MIN(cost_as_count(bound), unrolling->window.last_tick);
  for (int32_t layer = unrolling->arrived.count; layer <= depth; layer++) {
    if (unrolling->sink->stopped) {
      return LITERAL_TRUE; // claims nothing, and the caller sees that the sink has stopped
    }
    unrolling->scheme->declare(unrolling, layer);
    for (const LayerFamily *family = unrolling->scheme->families; family->add != NULL; family++) {
      family->add(unrolling, layer);
    }
    add_arrival(unrolling, layer, false);
  }
  return depth < 0 ? LITERAL_FALSE : unrolling->arrived.at[depth];
}

static void destroy(Bounder *bounder) {
  Unrolling *unrolling = CONTAINER_OF(bounder, Unrolling, bounder);
  window_close(&unrolling->window);
  vec_free(&unrolling->variables);
  vec_free(&unrolling->arrived);
  vec_free(&unrolling->clause);
  memory_free(unrolling);
}

Bounder *unroll_on_demand(const Scheme *scheme, const Problem *problem,
                          const EncodeOptions *options, Formula *formula) {
  Unrolling *unrolling = NEW(Unrolling, 1);
  *unrolling = (Unrolling){
      .bounder = {.at_most = deepen_to, .destroy = destroy},
      .scheme = scheme,
      .reach = &problem->reach,
      .window = window_open(&problem->reach, options->bound),
      .amo = options->amo,
      .formula = formula,
      .sink = formula->sink,
  };
  return &unrolling->bounder;
}

void unroll_whole(const Scheme *scheme, const Problem *problem, const EncodeOptions *options,
                  Formula *formula) {
  Bounder *bounder = unroll_on_demand(scheme, problem, options, formula);
  Unrolling *unrolling = CONTAINER_OF(bounder, Unrolling, bounder);
  ClauseSink *sink = formula->sink;
  const int32_t last = unrolling->window.last_tick;
  for (int32_t layer = 0; layer <= last; layer++) {
    scheme->declare(unrolling, layer);
  }
  for (const LayerFamily *family = scheme->families; family->add != NULL; family++) {
    sink_family(sink, family->description);
    for (int32_t layer = 0; layer <= last && !sink->stopped; layer++) {
      family->add(unrolling, layer);
    }
  }
  sink_family(sink, "to have arrived by a tick is to be on a goal then, or to have arrived before");
  for (int32_t tick = 0; tick <= last; tick++) {
    add_arrival(unrolling, tick, true);
    if (tick < last) {
      vec_push(&formula->costs, -unrolling->arrived.at[tick]);
    }
  }
  sink_family(sink, "the unit has arrived by the last tick");
  CLAUSE(sink, last < 0 ? LITERAL_FALSE : unrolling->arrived.at[last]);
  destroy(bounder);
}
