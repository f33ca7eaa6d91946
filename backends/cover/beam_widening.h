// Frontier passes in turns from either end, each with a wider beam than the last. A pass that has
// to drop states still finds a good cover, and bounds the reduced cost that the next one has ahead
// of it; the first that drops none is a proof.
#pragma once

#include "backends/cover/frontier_order.h"
#include "backends/cover/frontier_pass.h"

typedef struct {
  const SetCover *cover;
  const Duals *duals;
  int32_t *rows[2];         // forwards and backwards
  int64_t *reduced_cost[2]; // behind each
  int32_t direction;
  int32_t beam; // of the next pass
} BeamWidening;

// `cover` and `duals` must outlive the widening, and stay as they are.
BeamWidening beam_widening_new(const SetCover *cover, const FrontierOrder *order,
                               const Duals *duals);
void beam_widening_free(BeamWidening *widening);

// Runs the next pass. `wanted` must never rise from one call to the next.
FrontierOutcome beam_widening_step(BeamWidening *widening, Cost wanted, const Deadline *deadline);
