// No line shrinks while its own side is examined, so one that nothing contains at the start can be
// passed over. All lines are tidied before any is tested, so that no thread reads what one writes.
#include "encoders/cover/presolve_queue.h"

#include "base/parallel.h"
#include "encoders/cover/presolve_filter.h"

#define SHORT_LINE 64

typedef struct {
  ParallelFor loop;
  void (*visit)(MatrixSide *side, const MatrixSide *other, int32_t index);
  MatrixSide *side;
  const MatrixSide *other;
  const Deadline *deadline;
} QueuePass;

static void visit_batch(ParallelFor *loop, Iteration iteration) {
  const QueuePass *pass = CONTAINER_OF(loop, QueuePass, loop);
  if (deadline_passed(pass->deadline)) {
    return;
  }
  const IntVec *queue = &pass->side->queue;
  const int64_t first = (int64_t)iteration.index * LINES_PER_BATCH;
  for (int64_t i = first; i < MIN(first + LINES_PER_BATCH, queue->count); i++) {
    if (!pass->side->gone[queue->at[i]]) {
      pass->visit(pass->side, pass->other, queue->at[i]);
    }
  }
}

static void test_line(MatrixSide *side, const MatrixSide *other, int32_t index) {
  if (side->size[index] > 1 && side->size[index] <= SHORT_LINE) {
    Candidates candidates = side_candidates(side, other, index);
    int64_t work = 0;
    side->queued[index] = candidates.left > SHORT_LINE ||
                          side_next_container(side, index, &candidates, &work) != NO_ITEM;
  }
}

void queue_thin(MatrixSide *side, const MatrixSide *other, int32_t threads,
                const Deadline *deadline) {
  IntVec *queue = &side->queue;
  QueuePass pass = {{.run = visit_batch}, side_tidy, side, other, deadline};
  parallel_for(&pass.loop, queue->count / LINES_PER_BATCH + 1, threads);
  pass.visit = test_line;
  parallel_for(&pass.loop, queue->count / LINES_PER_BATCH + 1, threads);
  int32_t kept = 0;
  for (int32_t i = 0; i < queue->count; i++) {
    queue->at[kept] = queue->at[i];
    kept += side->queued[queue->at[i]];
  }
  queue->count = kept;
}
