// Each operation is linear in the number of states, since one of them follows every row.
#include "backends/cover/frontier_states.h"

#include <string.h>

#define INSERTION_SORT_LIMIT 24
#define MOST_RANKED_COST (((Cost)1 << 56) - 1) // above the least; dearer states tie
#define LINKS_WORTH_COLLECTING 8192

static uint32_t hash_bits(Mask mask, int32_t bits) {
  const uint64_t hash = mask.word[0] * 0x9e3779b97f4a7c15U + mask.word[1] * 0xbf58476d1ce4e5b9U;
  return (uint32_t)(hash >> (64 - bits));
}

void states_merge_equals(States *states, IntVec *table) {
  if (states->count < 2) {
    return;
  }
  const int32_t bits = 34 - __builtin_clz((uint32_t)states->count);
  const uint32_t size = 1U << bits;
  RESERVE(int32_t, table->at, table->capacity, size);
  int32_t *index = memset(table->at, 0xff, size * sizeof(int32_t));
  State *at = states->at;
  int32_t kept = 0;
  for (int32_t i = 0, count = states->count; i < count; i++) {
    uint32_t place = hash_bits(at[i].covered, bits);
    while (index[place] >= 0 && !mask_equal(at[index[place]].covered, at[i].covered)) {
      place = (place + 1) & (size - 1);
    }
    if (index[place] < 0) {
      index[place] = kept;
      at[kept++] = at[i];
    } else if (at[i].cost < at[index[place]].cost) {
      at[index[place]] = at[i];
    }
  }
  states->count = kept;
}

static void sort_by_insertion(Rank *ranks, int32_t count) {
  for (int32_t i = 1; i < count; i++) {
    const Rank rank = ranks[i];
    int32_t place = i;
    for (; place > 0 && rank.key < ranks[place - 1].key; place--) {
      ranks[place] = ranks[place - 1];
    }
    ranks[place] = rank;
  }
}

static void sort_by_byte(const Rank *from, Rank *to, int32_t count, int32_t shift, int32_t most) {
  int32_t start[UINT8_MAX + 2];
  memset(start, 0, (size_t)(most + 2) * sizeof *start);
  for (int32_t i = 0; i < count; i++) {
    start[(uint8_t)(from[i].key >> shift) + 1]++;
  }
  for (int32_t byte = 0; byte < most; byte++) {
    start[byte + 1] += start[byte];
  }
  for (int32_t i = 0; i < count; i++) {
    to[start[(uint8_t)(from[i].key >> shift)]++] = from[i];
  }
}

// A radix sort.
const Rank *states_rank(const States *states, StateRanking *ranking) {
  const int32_t count = states->count;
  RESERVE(Rank, ranking->at, ranking->capacity, 2 * (size_t)count);
  Rank *ranks = ranking->at, *spare = ranks + count;
  Cost least = COST_INFINITE;
  for (int32_t i = 0; i < count; i++) {
    least = MIN(least, states->at[i].cost);
  }
  uint64_t bits = 0;
  for (int32_t i = 0; i < count; i++) {
    const uint64_t cost = (uint64_t)MIN(states->at[i].cost - least, MOST_RANKED_COST);
    ranks[i] = (Rank){cost << 8 | (uint64_t)(MASK_SLOTS - mask_size(states->at[i].covered)), i};
    bits |= ranks[i].key;
  }
  if (count <= INSERTION_SORT_LIMIT) {
    sort_by_insertion(ranks, count);
    return ranks;
  }
  for (int32_t shift = 0; shift < 64; shift += 8) {
    if ((uint8_t)(bits >> shift)) {
      Rank *sorted = spare;
      sort_by_byte(ranks, sorted, count, shift, (uint8_t)(bits >> shift));
      spare = ranks;
      ranks = sorted;
    }
  }
  return ranks;
}

// Hoare's selection.
int64_t states_keep_best(States *states, int32_t count) {
  State *at = states->at;
  for (int32_t low = 0, high = states->count - 1; low < high;) {
    const int64_t pivot = at[count].reduced_cost;
    int32_t left = low;
    int32_t right = high;
    while (left <= right) {
      while (at[left].reduced_cost < pivot) {
        left++;
      }
      while (at[right].reduced_cost > pivot) {
        right--;
      }
      if (left <= right) {
        const State swapped = at[left];
        at[left++] = at[right];
        at[right--] = swapped;
      }
    }
    low = right < count ? left : low;
    high = count < left ? right : high;
  }
  states->count = count;
  return at[count].reduced_cost;
}

int64_t states_least_reduced_cost(const States *states) {
  int64_t least = REDUCED_COST_INFINITE;
  for (int32_t i = 0; i < states->count; i++) {
    least = MIN(least, states->at[i].reduced_cost);
  }
  return least;
}

// A link always follows the one before it, so one walk back marks and one walk on compacts.
void trail_collect(Trail *trail, States *states) {
  if (trail->count < 3 * ((int64_t)trail->alive + states->count) + LINKS_WORTH_COLLECTING) {
    return;
  }
  int32_t *block = NEW(int32_t, trail->count + 1);
  int32_t *moved = block - NO_LINK;
  for (int32_t i = 0; i < states->count; i++) {
    moved[states->at[i].columns.before] = 1;
  }
  for (int32_t i = trail->count - 1; i >= 0; i--) {
    moved[trail->at[i].before] |= moved[i];
  }
  moved[NO_LINK] = NO_LINK;
  int32_t kept = 0;
  for (int32_t i = 0; i < trail->count; i++) {
    if (moved[i]) {
      trail->at[kept] = (Link){trail->at[i].column, moved[trail->at[i].before]};
      moved[i] = kept++;
    }
  }
  for (int32_t i = 0; i < states->count; i++) {
    states->at[i].columns.before = moved[states->at[i].columns.before];
  }
  trail->count = trail->alive = kept;
  memory_free(block);
}

IntVec trail_columns(const Trail *trail, Link link) {
  IntVec columns = {0};
  for (; link.column != NO_ITEM; link = trail->at[link.before]) {
    vec_push(&columns, link.column);
  }
  return columns;
}
