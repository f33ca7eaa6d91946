// States are taken by rising cost, and each is tested against those kept so far, many at a time.
// The kept states are stored transposed, as one bit vector for each slot. Either test can miss a
// dominance, which costs a few more states and never the optimum.
//
// Where each column costs 1, the rows that a state A covers are split into clusters, and a few
// vector operations count, for 256 states B at once, the clusters in which B lacks a row. If they
// are more than the columns that B has to spare, B is passed over; a small exact search decides the
// rest. With costs, A's rows are walked for 64 states at once, and those that lack one go their own
// way, with a column that they can afford.
#include "backends/cover/frontier_dominance.h"

#include <string.h>

#define BLOCK_WORDS 4
#define BLOCK_STATES (64 * BLOCK_WORDS)
#define MAX_SPARE 3 // columns that a dominating state may be granted
#define BRIEF_WORDS 3
#define FEW_STATES 24
#define MAX_FALSE_SUSPECTS 16 // for one state; where all rows are near, clusters tell little
#define COLUMNS_PER_TEST 12
#define TESTS_PER_WORK 2
#define STATES_BETWEEN_POLLS 4096

typedef uint64_t Lanes __attribute__((vector_size(8 * BLOCK_WORDS), aligned(8)));

typedef struct {
  Lanes spare[MAX_SPARE + 1]; // [k]: the states that cost at least k less than the one tested
  Lanes has[MASK_SLOTS];
} Block;

struct DominanceFilter {
  bool (*is_dominated)(DominanceFilter *filter, const State *state);
  const Slots *slots;
  Mask near[MASK_SLOTS];     // the slots that share a column with each, itself included
  Cost cheapest[MASK_SLOTS]; // of the columns of each
  Mask common;               // to all the states
  DominanceEffort effort;
  StateRanking ranking;
  States kept;
  Block *blocks;
  size_t block_capacity;
  int64_t tests;
};

static void find_near(DominanceFilter *filter) {
  const Slots *slots = filter->slots;
  const Lists *lists = &slots->cover->columns_of_row;
  for (Mask rest = slots->used; mask_any(rest);) {
    const int32_t slot = mask_take(&rest);
    Mask near = mask_of(slot);
    const int32_t *end = lists_end(lists, slots->row_in[slot]);
    for (const int32_t *column = lists_begin(lists, slots->row_in[slot]); column < end; column++) {
      near = mask_or(near, slots->column_mask[*column]);
    }
    filter->near[slot] = near;
  }
}

static void prepare_walks(DominanceFilter *filter, const States *states) {
  const Slots *slots = filter->slots;
  Mask some = {{0}};
  filter->common = MASK_FULL;
  for (int32_t i = 0; i < states->count; i++) {
    filter->common = mask_and(filter->common, states->at[i].covered);
    some = mask_or(some, states->at[i].covered);
  }
  for (Mask rest = mask_minus(some, filter->common); mask_any(rest);) {
    const int32_t slot = mask_take(&rest);
    filter->cheapest[slot] = cover_cheapest_cost(slots->cover, slots->row_in[slot]);
  }
}

static bool can_cover(const DominanceFilter *filter, Mask rows, int32_t columns) {
  Mask apart = rows;
  for (int32_t i = 0; i < columns && mask_any(apart); i++) {
    apart = mask_minus(apart, filter->near[mask_first(apart)]);
  }
  if (mask_any(apart) || !mask_any(rows)) {
    return !mask_any(rows);
  }
  const Lists *lists = &filter->slots->cover->columns_of_row;
  const int32_t row = filter->slots->row_in[mask_first(rows)];
  for (const int32_t *column = lists_begin(lists, row); column < lists_end(lists, row); column++) {
    const Mask rest = mask_minus(rows, filter->slots->column_mask[*column]);
    if (!mask_any(rest) || (columns > 1 && can_cover(filter, rest, columns - 1))) {
      return true;
    }
  }
  return false;
}

// B must cost no more than A.
static inline bool dominates(const DominanceFilter *filter, const State *b, const State *a) {
  return b->reduced_cost <= a->reduced_cost &&
         can_cover(filter, mask_minus(a->covered, b->covered),
                   (int32_t)MIN(a->cost - b->cost, MAX_SPARE));
}

// A state's slots, cluster by cluster.
typedef struct {
  int32_t count;
  uint8_t slot[MASK_SLOTS];
  uint64_t joins[MASK_SLOTS]; // all ones if the slot is in the cluster of the one before
} Probe;

#define INLINED __attribute__((always_inline)) static inline

INLINED void make_probe(const DominanceFilter *filter, Mask covered, Probe *probe) {
  int32_t count = 0;
  while (mask_any(covered)) {
    Mask cluster = mask_and(covered, filter->near[mask_first(covered)]);
    covered = mask_xor(covered, cluster);
    for (uint64_t joins = 0; mask_any(cluster); joins = UINT64_MAX) {
      probe->slot[count] = (uint8_t)mask_take(&cluster);
      probe->joins[count++] = joins;
    }
  }
  probe->count = count;
}

INLINED void find_suspects(const Block *block, const Probe *probe, Lanes *suspects) {
  Lanes spare0 = block->spare[0];
  if (!block->spare[1][0]) { // the first state is the cheapest
    for (int32_t i = 0; i < probe->count; i++) {
      spare0 &= block->has[probe->slot[i]];
    }
    *suspects = spare0;
    return;
  }
  Lanes spare1 = block->spare[1];
  Lanes spare2 = block->spare[2];
  Lanes spare3 = block->spare[3];
  Lanes charged = {0};
  for (int32_t i = 0; i < probe->count; i++) {
    charged &= probe->joins[i];
    const Lanes charge = ~(block->has[probe->slot[i]] | charged);
    charged |= charge;
    spare0 = (spare0 & ~charge) | spare1;
    spare1 = (spare1 & ~charge) | spare2;
    spare2 = (spare2 & ~charge) | spare3;
    spare3 &= ~charge;
  }
  *suspects = spare0;
}

INLINED bool search_blocks(DominanceFilter *filter, const State *state) {
  Probe probe;
  make_probe(filter, state->covered, &probe);
  int32_t patience = MAX_FALSE_SUSPECTS;
  for (int32_t block = (filter->kept.count - 1) / BLOCK_STATES; block >= 0; block--) {
    Lanes suspects;
    find_suspects(&filter->blocks[block], &probe, &suspects);
    filter->tests++;
    for (int32_t word = 0; word < BLOCK_WORDS; word++) {
      for (uint64_t rest = suspects[word]; rest; rest &= rest - 1) {
        const int32_t index = block * BLOCK_STATES + word * 64 + __builtin_ctzll(rest);
        if (dominates(filter, &filter->kept.at[index], state)) {
          return true;
        }
        filter->tests += TESTS_PER_WORK;
        if (--patience == 0) {
          return false;
        }
      }
    }
  }
  return false;
}

// Some kept states of one word, and what they must still cover for how much cost in all.
typedef struct {
  Mask rows;
  uint64_t rivals;
  Cost budget;
} Chase;

// Buys the column of a slot's row that covers the most of the rows for at most `spare`.
INLINED Chase buy_column(DominanceFilter *filter, int32_t slot, Cost spare, Chase chase) {
  const Slots *slots = filter->slots;
  const Lists *lists = &slots->cover->columns_of_row;
  const Cost *costs = slots->cover->costs;
  const int32_t *end = lists_end(lists, slots->row_in[slot]);
  int32_t best = NO_ITEM, best_gain = 0;
  for (const int32_t *at = lists_begin(lists, slots->row_in[slot]); at < end; at++) {
    const int32_t gain =
        costs[*at] <= spare ? mask_size(mask_and(chase.rows, slots->column_mask[*at])) : 0;
    best = gain > best_gain ? *at : best;
    best_gain = MAX(gain, best_gain);
  }
  filter->tests += lists_size(lists, slots->row_in[slot]) / COLUMNS_PER_TEST;
  return (Chase){mask_minus(chase.rows, slots->column_mask[best]), chase.rivals,
                 chase.budget - costs[best]};
}

// Whether one of the rivals catches up. The first of any set of them is the cheapest.
INLINED bool catches_up(DominanceFilter *filter, int32_t word, Chase first) {
  const Block *block = &filter->blocks[word / BLOCK_WORDS];
  const State *kept = filter->kept.at + (ptrdiff_t)64 * word;
  Chase waiting[64]; // no two share a rival
  waiting[0] = first;
  for (int32_t count = 1; count > 0; filter->tests++) {
    Chase chase = waiting[--count];
    while (chase.rivals && mask_any(chase.rows)) {
      const int32_t slot = mask_first(chase.rows);
      const uint64_t lacking = chase.rivals & ~block->has[slot][word % BLOCK_WORDS];
      const Cost spare = lacking && !filter->effort.is_brief
                             ? chase.budget - kept[__builtin_ctzll(lacking)].cost
                             : -1;
      if (spare >= filter->cheapest[slot]) {
        waiting[count++] =
            buy_column(filter, slot, spare, (Chase){chase.rows, lacking, chase.budget});
      }
      chase.rivals ^= lacking;
      mask_take(&chase.rows);
    }
    if (chase.rivals && kept[__builtin_ctzll(chase.rivals)].cost <= chase.budget) {
      return true;
    }
  }
  return false;
}

INLINED bool walk_words(DominanceFilter *filter, const State *state) {
  const int32_t count = filter->kept.count;
  Chase chase = {mask_minus(state->covered, filter->common), ((uint64_t)1 << count % 64) - 1,
                 state->cost + filter->effort.tolerance};
  const int32_t last = filter->effort.is_brief ? MAX(count / 64 - BRIEF_WORDS, 0) : 0;
  for (int32_t word = count / 64; word >= last; word--) {
    if (chase.rivals && catches_up(filter, word, chase)) {
      return true;
    }
    chase.rivals = UINT64_MAX;
  }
  return false;
}

static bool search_portably(DominanceFilter *filter, const State *state) {
  return filter->slots->cover->costs ? walk_words(filter, state) : search_blocks(filter, state);
}

#ifdef __x86_64__
__attribute__((target("avx2,bmi,popcnt"))) static bool search_with_avx2(DominanceFilter *filter,
                                                                        const State *state) {
  return filter->slots->cover->costs ? walk_words(filter, state) : search_blocks(filter, state);
}
#endif

DominanceFilter *dominance_filter_new(void) {
  DominanceFilter *filter = NEW(DominanceFilter, 1);
  filter->is_dominated = search_portably;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi")) {
    filter->is_dominated = search_with_avx2;
  }
#endif
  return filter;
}

void dominance_filter_use_portable_code(DominanceFilter *filter) {
  filter->is_dominated = search_portably;
}

void dominance_filter_free(DominanceFilter *filter) {
  memory_free(filter->ranking.at);
  memory_free(filter->kept.at);
  memory_free(filter->blocks);
  memory_free(filter);
}

static bool is_dominated(DominanceFilter *filter, const State *state) {
  if (filter->kept.count >= FEW_STATES || filter->slots->cover->costs) {
    return filter->is_dominated(filter, state);
  }
  for (int32_t i = 0; i < filter->kept.count; i++) {
    if (dominates(filter, &filter->kept.at[i], state)) {
      return true;
    }
  }
  return false;
}

static void keep(DominanceFilter *filter, const State *state) {
  const int32_t index = filter->kept.count++;
  filter->kept.at[index] = *state;
  RESERVE(Block, filter->blocks, filter->block_capacity, index / BLOCK_STATES + 1);
  Block *block = &filter->blocks[index / BLOCK_STATES];
  if (index % BLOCK_STATES == 0) {
    memset(block, 0, sizeof *block);
  }
  const int32_t word = index / 64 % BLOCK_WORDS;
  const uint64_t bit = (uint64_t)1 << (index % 64);
  block->spare[0][word] |= bit;
  for (int32_t half = 0; half < MASK_WORDS; half++) {
    for (uint64_t rest = state->covered.word[half]; rest; rest &= rest - 1) {
      const int32_t slot = 64 * half + __builtin_ctzll(rest);
      block->has[slot][word] |= bit;
    }
  }
}

static void raise_cost(DominanceFilter *filter) {
  for (int32_t block = 0; block * BLOCK_STATES < filter->kept.count; block++) {
    Lanes *spare = filter->blocks[block].spare;
    memmove(spare + 1, spare, MAX_SPARE * sizeof(Lanes));
  }
}

int64_t dominance_filter_states(DominanceFilter *filter, const Slots *slots, DominanceEffort effort,
                                const Deadline *deadline, States *states) {
  filter->slots = slots;
  filter->effort = effort;
  if (slots->cover->costs) {
    prepare_walks(filter, states);
  } else {
    find_near(filter);
  }
  const Rank *ranks = states_rank(states, &filter->ranking);
  RESERVE(State, filter->kept.at, filter->kept.capacity, states->count);
  filter->kept.count = 0;
  filter->tests = 0;
  bool is_late = false;
  Cost cost = states->at[ranks[0].index].cost;
  for (int32_t i = 0; i < states->count; i++) {
    const State *state = &states->at[ranks[i].index];
    for (; !slots->cover->costs && cost < state->cost; cost++) {
      raise_cost(filter);
    }
    is_late = is_late || ((i + 1) % STATES_BETWEEN_POLLS == 0 && deadline_passed(deadline));
    if (is_late || !is_dominated(filter, state)) {
      keep(filter, state);
    }
  }
  const States tested = *states;
  *states = filter->kept;
  filter->kept = tested;
  return mask_size(slots->used) + 3 * (int64_t)tested.count + filter->tests / TESTS_PER_WORK;
}
