// What the CNF encodings of timed reachability share. Each is a scheme that builds its formula in
// layers, where layers 0 to k decide whether a goal can be entered within k ticks. The unrolling
// adds the goal, and builds either the whole formula or one layer after another:
//
//   arrived(t) -> arrived(t-1), or the unit is on a goal in tick t
//
// The objective is the number of ticks t in which arrived(t) is false.
#pragma once

#include "encoders/encoding.h"
#include "encoders/reach/window.h"

typedef struct Unrolling Unrolling;

typedef struct {
  const char *description;
  void (*add)(Unrolling *unrolling, int32_t layer);
} LayerFamily;

typedef struct {
  // Pushes the layer's decision variables, the same number for every layer, with LITERAL_FALSE for
  // those that are left out.
  void (*declare)(Unrolling *unrolling, int32_t layer);
  const LayerFamily *families; // ends with a zeroed one
  // A literal that puts the unit on this goal tile in that tick, which is also the layer.
  Literal (*on_goal)(Unrolling *unrolling, int32_t tile, int32_t tick);
} Scheme;

struct Unrolling {
  Bounder bounder;
  const Scheme *scheme;
  const Reach *reach;
  Window window;
  const Amo *amo;
  Formula *formula;
  ClauseSink *sink;
  IntVec variables; // as declared
  IntVec arrived;   // by tick
  IntVec clause;    // scratch
};

// As Encoding.to_cnf and Encoding.deepen.
void unroll_whole(const Scheme *scheme, const Problem *problem, const EncodeOptions *options,
                  Formula *formula);
Bounder *unroll_on_demand(const Scheme *scheme, const Problem *problem,
                          const EncodeOptions *options, Formula *formula);

// At most one of these literals is true; LITERAL_FALSE may stand among them.
void unrolling_at_most_one(Unrolling *unrolling, const Literal *literals, int32_t count);
