// No line shrinks while its own side is examined, so one that nothing contains at the start can be
// passed over. All lines are tidied before any is tested, so that no thread reads what one writes.
#include "encoders/cover/presolve_queue.h"

#include "encoders/cover/presolve_screen.h"

#define SHORT_LINE 64

typedef struct {
  Work work;
  void (*visit)(Side *side, const Side *other, int32_t index);
  Side *side;
  const Side *other;
  const Deadline *deadline;
  _Atomic int64_t next;
} Pass;

static bool visit_queue(Work *work, Error *error) {
  (void)error;
  Pass *pass = CONTAINER_OF(work, Pass, work);
  const IntVec *queue = &pass->side->queue;
  int64_t first = 0;
  while ((first = atomic_fetch_add(&pass->next, ROWS_PER_SHARE)) < queue->count &&
         !deadline_passed(pass->deadline)) {
    for (int64_t i = first; i < MIN(first + ROWS_PER_SHARE, queue->count); i++) {
      if (!pass->side->gone[queue->at[i]]) {
        pass->visit(pass->side, pass->other, queue->at[i]);
      }
    }
  }
  return true;
}

static void test_line(Side *side, const Side *other, int32_t index) {
  if (side->size[index] > 1 && side->size[index] <= SHORT_LINE) {
    Candidates candidates = side_candidates(side, other, index);
    int64_t work = 0;
    side->queued[index] = candidates.left > SHORT_LINE ||
                          side_next_container(side, index, &candidates, &work) != NO_ITEM;
  }
}

void queue_thin(Side *side, const Side *other, int32_t threads, const Deadline *deadline) {
  IntVec *queue = &side->queue;
  presolve_share(&(Pass){{visit_queue}, side_tidy, side, other, deadline, 0}.work, queue->count,
                 threads);
  presolve_share(&(Pass){{visit_queue}, test_line, side, other, deadline, 0}.work, queue->count,
                 threads);
  int32_t kept = 0;
  for (int32_t i = 0; i < queue->count; i++) {
    queue->at[kept] = queue->at[i];
    kept += side->queued[queue->at[i]];
  }
  queue->count = kept;
}
