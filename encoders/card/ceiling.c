// If u of a region's inputs meet every group that the whole region meets, a solution with more
// than u in the region is not smallest: those u would do instead. They are chosen greedily, in
// regions of bounded size. As no count in the tree then passes about what its region needs, a
// totalizer shrinks to a third or less.
#include "encoders/card/ceiling.h"

enum { LARGEST_REGION = 256, MOST_MEMBERSHIPS = 8192 };

typedef struct {
  Lists groups_of;
  int32_t *times_met; // by group; all 0 between regions
  IntVec chosen;
} Greedy;

// How many of the input's groups are met just so many times.
static int32_t groups_met(const Greedy *greedy, int32_t input, int32_t times) {
  const Lists *groups_of = &greedy->groups_of;
  int32_t count = 0;
  for (const int32_t *at = lists_begin(groups_of, input); at < lists_end(groups_of, input); at++) {
    count += greedy->times_met[*at] == times;
  }
  return count;
}

static void meet_groups(Greedy *greedy, int32_t input, int32_t change) {
  const Lists *groups_of = &greedy->groups_of;
  for (const int32_t *at = lists_begin(groups_of, input); at < lists_end(groups_of, input); at++) {
    greedy->times_met[*at] += change;
  }
}

// Gains only fall, so each is worked out again only when it might be the best.
static void choose_greedily(Greedy *greedy, const int32_t *inputs, int32_t count) {
  int32_t gains[LARGEST_REGION];
  int32_t best = 0;
  for (int32_t i = 0; i < count; i++) {
    gains[i] = lists_size(&greedy->groups_of, inputs[i]);
    best = MAX(best, gains[i]);
  }
  while (best > 0) {
    int32_t next_best = 0;
    for (int32_t i = 0; i < count; i++) {
      gains[i] = gains[i] == best ? groups_met(greedy, inputs[i], 0) : gains[i];
      if (gains[i] == best) {
        vec_push(&greedy->chosen, inputs[i]);
        meet_groups(greedy, inputs[i], 1);
        gains[i] = 0;
      }
      next_best = MAX(next_best, gains[i]);
    }
    best = next_best;
  }
}

static int32_t region_ceiling(Greedy *greedy, const int32_t *inputs, int32_t count) {
  int64_t memberships = 0;
  for (int32_t i = 0; i < count; i++) {
    memberships += lists_size(&greedy->groups_of, inputs[i]);
  }
  if (memberships > MOST_MEMBERSHIPS) {
    return count;
  }
  IntVec *chosen = &greedy->chosen;
  chosen->count = 0;
  choose_greedily(greedy, inputs, count);
  int32_t needed = 0;
  for (int32_t i = 0; i < chosen->count; i++) {
    if (groups_met(greedy, chosen->at[i], 1) > 0) {
      chosen->at[needed++] = chosen->at[i];
    } else {
      meet_groups(greedy, chosen->at[i], -1);
    }
  }
  for (int32_t i = 0; i < needed; i++) {
    meet_groups(greedy, chosen->at[i], -1);
  }
  return needed;
}

int32_t *ceilings_of_cover(const CountTree *tree, const Lists *groups) {
  const int32_t root = tree->node_count - 1;
  Greedy greedy = {.groups_of = lists_transpose(groups, tree->nodes[root].count),
                   .times_met = NEW(int32_t, groups->count)};
  int32_t *ceilings = NEW(int32_t, tree->node_count);
  for (int32_t index = 0; index <= root; index++) {
    const TreeNode *node = &tree->nodes[index];
    ceilings[index] = node->count == 1 ? 1 : ceilings[node->left] + ceilings[node->right];
    if (node->count > 1 && node->count <= LARGEST_REGION && index != root) {
      const int32_t ceiling = region_ceiling(&greedy, tree->order + node->first, node->count);
      ceilings[index] = MIN(ceilings[index], ceiling);
    }
  }
  vec_free(&greedy.chosen);
  memory_free(greedy.times_met);
  lists_free(&greedy.groups_of);
  return ceilings;
}
