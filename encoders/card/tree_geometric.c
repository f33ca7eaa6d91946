// A solver refutes a bound by learning how much each node must count, for each way in which its
// constraints with the outside can be met. So the best tree has nodes with short borders.
//
// Regions grow from single inputs, in rounds: two merge if each is the other's closest. Closeness
// is the share of their borders that they have in common, over their mean size; a group counts for
// less the more regions it touches. What no group ties together is then joined by position, halving
// the longer side of the bounding box; or without positions, in the given order.
#include "encoders/card/tree.h"

#include "base/random.h"

#include <math.h>

enum {
  WIDEST_GROUP = 64,     // one that touches more regions says little, at a quadratic cost
  WORK_PER_MEMBER = 400, // stops the rounds where they merge few regions each, as around a hub
  NO_REGION = -1,
};

typedef struct {
  int32_t node;
  Point at; // of one of its inputs
} Region;

typedef struct {
  CountTree forest;
  Region *regions;
  int32_t count;
  Lists groups; // the regions of each group that touches two or more
  int64_t work_left;
} Growth;

// Renumbers the members by `renamed`, or keeps them if that is NULL.
static Lists regroup(const Lists *groups, const int32_t *renamed, int32_t count) {
  Lists result = {0};
  int32_t *last_group = NEW(int32_t, count);
  for (int32_t group = 0; group < groups->count; group++) {
    const int32_t start = result.items.count;
    for (const int32_t *at = lists_begin(groups, group); at < lists_end(groups, group); at++) {
      const int32_t region = renamed ? renamed[*at] : *at;
      if (last_group[region] != group + 1) {
        last_group[region] = group + 1;
        vec_push(&result.items, region);
      }
    }
    if (result.items.count - start > 1) {
      lists_close(&result);
    } else {
      result.items.count = start;
    }
  }
  memory_free(last_group);
  return result;
}

// Adds up what a region shares with each of its neighbours, and lists those.
static void weigh_neighbours(Growth *growth, const Lists *groups_of, int32_t region, double *shared,
                             IntVec *neighbours) {
  const Lists *groups = &growth->groups;
  for (const int32_t *group = lists_begin(groups_of, region); group < lists_end(groups_of, region);
       group++) {
    const int32_t width = lists_size(groups, *group);
    growth->work_left -= width > WIDEST_GROUP ? 1 : width;
    for (int32_t i = 0; width <= WIDEST_GROUP && i < width; i++) {
      const int32_t other = lists_begin(groups, *group)[i];
      if (shared[other] == 0) {
        vec_push(neighbours, other);
      }
      shared[other] += 1.0 / (width - 1);
    }
  }
}

static double size_of(const Growth *growth, int32_t region) {
  return growth->forest.nodes[growth->regions[region].node].count;
}

// Ties are broken alike from both sides, and at random, so that many pairs agree.
static uint64_t tie_break(int32_t a, int32_t b) {
  return random_mix((uint64_t)MIN(a, b) << 32 | (uint64_t)MAX(a, b));
}

static int32_t *find_closest(Growth *growth) {
  Lists groups_of = lists_transpose(&growth->groups, growth->count);
  int32_t *closest = NEW(int32_t, growth->count);
  double *shared = NEW(double, growth->count);
  IntVec neighbours = {0};
  for (int32_t region = 0; region < growth->count; region++) {
    neighbours.count = 0;
    weigh_neighbours(growth, &groups_of, region, shared, &neighbours);
    closest[region] = NO_REGION;
    double best = 0;
    for (int32_t i = 0; i < neighbours.count; i++) {
      const int32_t other = neighbours.at[i];
      const double borders = (double)lists_size(&groups_of, region) + lists_size(&groups_of, other);
      const double closeness =
          shared[other] / (borders * sqrt(size_of(growth, region) * size_of(growth, other)));
      shared[other] = 0;
      if (other != region &&
          (closeness > best ||
           (closeness == best && tie_break(region, other) < tie_break(region, closest[region])))) {
        best = closeness;
        closest[region] = other;
      }
    }
  }
  vec_free(&neighbours);
  memory_free(shared);
  lists_free(&groups_of);
  return closest;
}

// Whether any two merged.
static bool merge_closest(Growth *growth) {
  int32_t *closest = find_closest(growth);
  int32_t *renamed = NEW(int32_t, growth->count);
  Region *regions = growth->regions;
  const int32_t before = growth->count;
  growth->count = 0;
  for (int32_t region = 0; region < before; region++) {
    const int32_t other = closest[region];
    if (other != NO_REGION && other < region && closest[other] == region) {
      Region *merged = &regions[renamed[region] = renamed[other]];
      merged->node = tree_join(&growth->forest, merged->node, regions[region].node);
    } else {
      regions[renamed[region] = growth->count++] = regions[region];
    }
  }
  const Lists groups = regroup(&growth->groups, renamed, growth->count);
  lists_free(&growth->groups);
  growth->groups = groups;
  growth->work_left -= before;
  memory_free(renamed);
  memory_free(closest);
  return growth->count < before;
}

// Moves one half of the bounding box to the front, and returns how many regions that holds.
static int32_t split_box(Region *regions, int32_t count) {
  Point low = regions[0].at;
  Point high = low;
  for (int32_t i = 1; i < count; i++) {
    low = (Point){MIN(low.x, regions[i].at.x), MIN(low.y, regions[i].at.y)};
    high = (Point){MAX(high.x, regions[i].at.x), MAX(high.y, regions[i].at.y)};
  }
  const Point middle = {low.x + (high.x - low.x) / 2, low.y + (high.y - low.y) / 2};
  const bool wide = high.x - low.x >= high.y - low.y;
  int32_t front = 0;
  for (int32_t i = 0; i < count; i++) {
    const Region region = regions[i];
    if (wide ? region.at.x <= middle.x : region.at.y <= middle.y) {
      regions[i] = regions[front];
      regions[front++] = region;
    }
  }
  return front < count ? front : count / 2;
}

static int32_t join_by_position(CountTree *forest, Region *regions, int32_t count) {
  if (count == 1) {
    return regions[0].node;
  }
  const int32_t front = split_box(regions, count);
  const int32_t left = join_by_position(forest, regions, front);
  return tree_join(forest, left, join_by_position(forest, regions + front, count - front));
}

CountTree tree_geometric(const CardInput *input) {
  Growth growth = {.forest = tree_start(input->count),
                   .regions = NEW(Region, input->count),
                   .count = input->count};
  for (int32_t i = 0; i < input->count; i++) {
    growth.regions[i] = (Region){i, input->at ? input->at[i] : (Point){0}};
  }
  if (input->groups) {
    growth.groups = regroup(input->groups, NULL, input->count);
    growth.work_left = (int64_t)WORK_PER_MEMBER * (growth.groups.items.count + input->count);
  }
  while (growth.groups.count > 0 && growth.work_left > 0 && merge_closest(&growth)) {
  }
  join_by_position(&growth.forest, growth.regions, growth.count);
  tree_finish(&growth.forest);
  lists_free(&growth.groups);
  memory_free(growth.regions);
  return growth.forest;
}
