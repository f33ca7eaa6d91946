// The beam grows geometrically, so that all the earlier passes cost about as much as the last.
#include "backends/cover/frontier_ladder.h"

#define FIRST_BEAM 24
#define BEAM_GROWTH 4

FrontierLadder frontier_ladder_new(const SetCover *cover, const FrontierOrder *order,
                                   const int32_t *duals) {
  const int32_t count = cover->row_count;
  const FrontierLadder ladder = {
      .cover = cover,
      .duals = duals,
      .rows = {CLONE(int32_t, order->rows.at, count), NEW(int32_t, count)},
      .loss = {NEW(int64_t, count + 1), NEW(int64_t, count + 1)},
      .beam = FIRST_BEAM,
  };
  for (int32_t i = 0; i < count; i++) {
    ladder.rows[1][i] = order->rows.at[count - 1 - i];
  }
  return ladder;
}

void frontier_ladder_free(FrontierLadder *ladder) {
  for (int32_t direction = 0; direction < 2; direction++) {
    memory_free(ladder->rows[direction]);
    memory_free(ladder->loss[direction]);
  }
  *ladder = (FrontierLadder){0};
}

FrontierOutcome frontier_ladder_climb(FrontierLadder *ladder, int32_t wanted,
                                      const Deadline *deadline) {
  const FrontierOutcome outcome = frontier_pass_run(&(FrontierPass){
      .cover = ladder->cover,
      .rows = ladder->rows[ladder->direction],
      .duals = ladder->duals,
      .wanted = wanted,
      .max_states = ladder->beam,
      .beam = true,
      .max_work = INT64_MAX,
      .deadline = deadline,
      .behind = ladder->loss[ladder->direction],
      .ahead = ladder->loss[!ladder->direction],
  });
  ladder->direction = !ladder->direction;
  ladder->beam *= BEAM_GROWTH;
  return outcome;
}
