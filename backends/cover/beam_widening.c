// The beam grows geometrically, so that all the earlier passes cost about as much as the last.
#include "backends/cover/beam_widening.h"

#define FIRST_BEAM 24
#define BEAM_GROWTH 4

BeamWidening beam_widening_new(const SetCover *cover, const FrontierOrder *order,
                               const Duals *duals) {
  const int32_t count = cover->row_count;
  const BeamWidening widening = {
      .cover = cover,
      .duals = duals,
      .rows = {CLONE(int32_t, order->rows.at, count), NEW(int32_t, count)},
      .reduced_cost = {NEW(int64_t, count + 1), NEW(int64_t, count + 1)},
      .beam = FIRST_BEAM,
  };
  for (int32_t i = 0; i < count; i++) {
    widening.rows[1][i] = order->rows.at[count - 1 - i];
  }
  return widening;
}

void beam_widening_free(BeamWidening *widening) {
  for (int32_t direction = 0; direction < 2; direction++) {
    memory_free(widening->rows[direction]);
    memory_free(widening->reduced_cost[direction]);
  }
  *widening = (BeamWidening){0};
}

FrontierOutcome beam_widening_step(BeamWidening *widening, Cost wanted, const Deadline *deadline) {
  const FrontierOutcome outcome = frontier_pass_run(&(FrontierPass){
      .cover = widening->cover,
      .rows = widening->rows[widening->direction],
      .duals = widening->duals,
      .wanted = wanted,
      .max_states = widening->beam,
      .beam = true,
      .max_work = INT64_MAX,
      .deadline = deadline,
      .behind = widening->reduced_cost[widening->direction],
      .ahead = widening->reduced_cost[!widening->direction],
  });
  widening->direction = !widening->direction;
  widening->beam *= BEAM_GROWTH;
  return outcome;
}
