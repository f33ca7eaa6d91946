// Every pair of states makes a candidate, and of those that cover the same rows the cheapest stays.
// State B dominates A if it can patch the rows that only A covers and still cost no more, since any
// cover that extends A then has a match that extends B. Candidates are taken by rising cost and
// tested only against those already kept, so two states never remove each other.
#include "backends/cover/tree_join.h"

#include "base/random.h"

#include <string.h>

#define WORK_PER_PAIR 12
#define WORK_PER_CANDIDATE 100
#define WORK_PER_TEST 3
#define FIRST_TABLE_SIZE 16

typedef struct {
  Mask open, closed;
} Placed;

struct TreeJoin {
  const TreeJoinPlan *plan;
  Placed *second; // the second half's states
  size_t second_capacity;
  TreeStates candidates; // those that are kept move to the front
  int32_t *table;        // a hash table of candidates, counted from 1
  size_t table_size, table_capacity;
  int32_t paired, tested, kept;
};

TreeJoin *tree_join_new(void) {
  return NEW(TreeJoin, 1);
}

void tree_join_free(TreeJoin *join) {
  if (join) {
    memory_free(join->second);
    memory_free(join->candidates.at);
    memory_free(join->table);
    memory_free(join);
  }
}

static Placed place(const TreeHalf *half, int32_t state) {
  Placed placed = {0};
  for (Mask rest = half->states->at[state].covered; mask_any(rest);) {
    const int32_t slot = mask_take(&rest);
    placed.open = mask_or(placed.open, half->open[slot]);
    placed.closed = mask_or(placed.closed, half->closed[slot]);
  }
  return placed;
}

static int32_t *entry_for(const TreeJoin *join, Mask covered) {
  size_t at = random_mix(covered.word[0] + random_mix(covered.word[1])) & (join->table_size - 1);
  while (join->table[at] &&
         !mask_equal(join->candidates.at[join->table[at] - 1].covered, covered)) {
    at = (at + 1) & (join->table_size - 1);
  }
  return &join->table[at];
}

static void rehash(TreeJoin *join, size_t size) {
  RESERVE(int32_t, join->table, join->table_capacity, size);
  join->table_size = size;
  memset(join->table, 0, size * sizeof *join->table);
  for (int32_t i = 0; i < join->candidates.count; i++) {
    *entry_for(join, join->candidates.at[i].covered) = i + 1;
  }
}

static void offer(TreeJoin *join, TreeState state) {
  TreeStates *candidates = &join->candidates;
  int32_t *entry = entry_for(join, state.covered);
  if (*entry == 0) {
    RESERVE(TreeState, candidates->at, candidates->capacity, candidates->count + 1);
    candidates->at[candidates->count] = state;
    *entry = ++candidates->count;
    if (2 * (size_t)candidates->count > join->table_size) {
      rehash(join, 4 * join->table_size);
    }
  } else if (state.cost < candidates->at[*entry - 1].cost) {
    candidates->at[*entry - 1] = state;
  }
}

void tree_join_start(TreeJoin *join, const TreeJoinPlan *plan) {
  const int32_t count = plan->half[1].states->count;
  join->plan = plan;
  join->candidates.count = join->paired = join->tested = join->kept = 0;
  rehash(join, FIRST_TABLE_SIZE);
  RESERVE(Placed, join->second, join->second_capacity, count);
  for (int32_t i = 0; i < count; i++) {
    join->second[i] = place(&plan->half[1], i);
  }
}

static void pair_with_all(TreeJoin *join, int32_t index) {
  const TreeJoinPlan *plan = join->plan;
  const TreeState *first = &plan->half[0].states->at[index];
  const TreeStates *seconds = plan->half[1].states;
  const Placed placed = place(&plan->half[0], index);
  for (int32_t i = 0; i < seconds->count; i++) {
    Cost cost = first->cost + seconds->at[i].cost;
    const Mask covered = mask_or(placed.closed, join->second[i].closed);
    for (Mask rest = mask_minus(plan->closed, covered); mask_any(rest);) {
      cost += plan->closed_patch[mask_take(&rest)];
    }
    offer(join, (TreeState){mask_or(placed.open, join->second[i].open),
                            cost,
                            {first->trace[0], seconds->at[i].trace[0]}});
  }
}

// Of equal costs the larger mask is first, so a set of rows comes before its subsets.
static int by_cost(const void *left, const void *right) {
  const TreeState *a = left, *b = right;
  if (a->cost != b->cost) {
    return a->cost < b->cost ? -1 : 1;
  }
  const int32_t word = a->covered.word[1] != b->covered.word[1];
  return (a->covered.word[word] < b->covered.word[word]) -
         (a->covered.word[word] > b->covered.word[word]);
}

static bool is_dominated(const TreeJoin *join, const TreeState *state, int64_t *budget) {
  for (int32_t i = 0; i < join->kept; i++) {
    const TreeState *other = &join->candidates.at[i];
    Cost spare = state->cost - other->cost;
    for (Mask rest = mask_minus(state->covered, other->covered); mask_any(rest) && spare >= 0;) {
      spare -= join->plan->open_patch[mask_take(&rest)];
    }
    *budget -= WORK_PER_TEST;
    if (spare >= 0) {
      return true;
    }
  }
  return false;
}

const TreeStates *tree_join_run(TreeJoin *join, int64_t *budget) {
  TreeStates *candidates = &join->candidates;
  const int32_t first_count = join->plan->half[0].states->count;
  while (*budget > 0 && join->paired < first_count) {
    pair_with_all(join, join->paired++);
    *budget -= (int64_t)WORK_PER_PAIR * join->plan->half[1].states->count;
    if (join->paired == first_count) {
      qsort(candidates->at, (size_t)candidates->count, sizeof *candidates->at, by_cost);
      *budget -= (int64_t)WORK_PER_CANDIDATE * candidates->count;
    }
  }
  while (*budget > 0 && join->tested < candidates->count) {
    const TreeState state = candidates->at[join->tested++];
    if (!is_dominated(join, &state, budget)) {
      candidates->at[join->kept++] = state;
    }
  }
  if (join->paired < first_count || join->tested < candidates->count) {
    return NULL;
  }
  candidates->count = join->kept;
  return candidates;
}
