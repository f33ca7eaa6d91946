// States are taken by rising cost, and each is tested against those kept so far, 256 at a time.
// The kept states are stored transposed, as one bit vector for each slot. For a state A, a few
// vector operations count, for every B at once, rows that A covers and B lacks, no two of which
// share a column. B needs at least that many more columns, which rules out nearly every B, and a
// small exact search decides the rest.
#include "backends/cover/frontier_dominance.h"

#include <string.h>

#define BLOCK_WORDS 4
#define BLOCK_STATES (64 * BLOCK_WORDS)
#define MAX_SPARE 3 // columns that a dominating state may be granted
#define FEW_STATES 24
#define STATES_BETWEEN_POLLS 4096

typedef uint64_t Lanes __attribute__((vector_size(8 * BLOCK_WORDS), aligned(8)));

typedef struct {
  Lanes spare[MAX_SPARE + 1]; // [k]: the states that cost at least k less than the one tested
  Lanes lacks[MASK_SLOTS];
} Block;

typedef struct {
  uint32_t key;
  int32_t index;
} Ranked;

struct Sieve {
  Choices choices;
  int32_t first_choice[MASK_SLOTS], end_choice[MASK_SLOTS];
  Mask near[MASK_SLOTS]; // the slots that share a column with each, itself included
  Block *blocks;
  Ranked *ranked;
  size_t block_capacity, ranked_capacity;
  States kept;
  int64_t work;
};

Sieve *sieve_new(void) {
  return NEW(Sieve, 1);
}

void sieve_free(Sieve *sieve) {
  free(sieve->choices.at);
  free(sieve->blocks);
  free(sieve->ranked);
  free(sieve->kept.at);
  free(sieve);
}

static void list_choices(Sieve *sieve, const Slots *slots) {
  sieve->choices.count = 0;
  for (Mask rest = slots->used; mask_any(rest);) {
    const int32_t slot = mask_take(&rest);
    sieve->first_choice[slot] = sieve->choices.count;
    slots_list_choices(slots, slot, &sieve->choices);
    sieve->end_choice[slot] = sieve->choices.count;
    Mask near = {{0}};
    for (int32_t i = sieve->first_choice[slot]; i < sieve->choices.count; i++) {
      near = mask_or(near, sieve->choices.at[i].mask);
    }
    sieve->near[slot] = near;
  }
}

static bool can_cover(const Sieve *sieve, Mask rows, int32_t columns) {
  if (!mask_any(rows)) {
    return true;
  }
  Mask apart = rows;
  for (int32_t i = 0; i < columns && mask_any(apart); i++) {
    apart = mask_minus(apart, sieve->near[mask_first(apart)]);
  }
  if (mask_any(apart)) {
    return false;
  }
  const int32_t slot = mask_first(rows);
  for (int32_t i = sieve->first_choice[slot]; i < sieve->end_choice[slot]; i++) {
    const Mask rest = mask_minus(rows, sieve->choices.at[i].mask);
    if (!mask_any(rest) || (columns > 1 && can_cover(sieve, rest, columns - 1))) {
      return true;
    }
  }
  return false;
}

static inline bool dominates(const Sieve *sieve, const State *b, const State *a) {
  return b->loss <= a->loss &&
         can_cover(sieve, mask_minus(a->covered, b->covered), MIN(a->cost - b->cost, MAX_SPARE));
}

// A state's slots, and for each the earlier ones that it shares a column with.
typedef struct {
  int32_t count;
  uint8_t slot[MASK_SLOTS];
  Mask earlier[MASK_SLOTS];
} Probe;

static inline bool lanes_any(const Lanes *lanes) {
  return ((*lanes)[0] | (*lanes)[1] | (*lanes)[2] | (*lanes)[3]) != 0;
}

static inline void find_suspects(const Block *block, const Probe *probe, Lanes *suspects) {
  Lanes spare0 = block->spare[0];
  if (!lanes_any(&block->spare[1])) {
    for (int32_t i = 0; i < probe->count; i++) {
      spare0 &= ~block->lacks[probe->slot[i]];
    }
    *suspects = spare0;
    return;
  }
  Lanes spare1 = block->spare[1];
  Lanes spare2 = block->spare[2];
  Lanes spare3 = block->spare[3];
  Lanes counted[MASK_SLOTS];
  for (int32_t i = 0; i < probe->count; i++) {
    Lanes apart = block->lacks[probe->slot[i]];
    for (Mask rest = probe->earlier[i]; mask_any(rest);) {
      apart &= ~counted[mask_take(&rest)];
    }
    counted[probe->slot[i]] = apart;
    spare0 = (spare0 & ~apart) | spare1;
    spare1 = (spare1 & ~apart) | spare2;
    spare2 = (spare2 & ~apart) | spare3;
    spare3 &= ~apart;
  }
  *suspects = spare0;
}

__attribute__((target_clones("arch=haswell", "default"))) static bool
is_dominated(Sieve *sieve, const State *state) {
  const States *kept = &sieve->kept;
  if (kept->count < FEW_STATES) {
    for (int32_t i = 0; i < kept->count; i++) {
      if (dominates(sieve, &kept->at[i], state)) {
        return true;
      }
    }
    return false;
  }
  Probe probe;
  probe.count = 0;
  Mask seen = {{0}};
  for (Mask rest = state->covered; mask_any(rest); probe.count++) {
    const int32_t slot = mask_take(&rest);
    probe.slot[probe.count] = (uint8_t)slot;
    probe.earlier[probe.count] = mask_and(seen, sieve->near[slot]);
    seen = mask_xor(state->covered, rest);
  }
  for (int32_t block = (kept->count - 1) / BLOCK_STATES; block >= 0; block--) {
    Lanes suspects;
    find_suspects(&sieve->blocks[block], &probe, &suspects);
    sieve->work++;
    for (int32_t word = 0; word < BLOCK_WORDS; word++) {
      const State *first = &kept->at[block * BLOCK_STATES + word * 64];
      for (uint64_t rest = suspects[word]; rest; rest &= rest - 1) {
        if (dominates(sieve, first + __builtin_ctzll(rest), state)) {
          return true;
        }
      }
    }
  }
  return false;
}

static void keep(Sieve *sieve, const State *state) {
  const int32_t index = sieve->kept.count++;
  sieve->kept.at[index] = *state;
  if (index % BLOCK_STATES == 0) {
    RESERVE(Block, sieve->blocks, sieve->block_capacity, index / BLOCK_STATES + 1);
    Block *fresh = &sieve->blocks[index / BLOCK_STATES];
    memset(fresh->spare, 0, sizeof fresh->spare);
    memset(fresh->lacks, 0xff, sizeof fresh->lacks);
  }
  Block *block = &sieve->blocks[index / BLOCK_STATES];
  const int32_t word = index / 64 % BLOCK_WORDS;
  const uint64_t bit = (uint64_t)1 << (index % 64);
  block->spare[0][word] |= bit;
  for (Mask rest = state->covered; mask_any(rest);) {
    const int32_t slot = mask_take(&rest);
    block->lacks[slot][word] &= ~bit;
  }
}

static void raise_cost(Sieve *sieve) {
  for (int32_t block = 0; block * BLOCK_STATES < sieve->kept.count; block++) {
    Lanes *spare = sieve->blocks[block].spare;
    memmove(spare + 1, spare, MAX_SPARE * sizeof(Lanes));
  }
}

// By rising cost, then by falling number of rows: a state comes after all that dominate it.
static void rank_states(Sieve *sieve, const States *states) {
  int32_t least = INT32_MAX;
  int32_t most = 0;
  for (int32_t i = 0; i < states->count; i++) {
    least = MIN(least, states->at[i].cost);
    most = MAX(most, states->at[i].cost);
  }
  RESERVE(Ranked, sieve->ranked, sieve->ranked_capacity, states->count);
  const int32_t keys = (most - least + 1) * (MASK_SLOTS + 1);
  int32_t *start = NEW(int32_t, keys + 1);
  for (int32_t i = 0; i < states->count; i++) {
    const State *state = &states->at[i];
    const int32_t key = (state->cost - least) * (MASK_SLOTS + 1) + MASK_SLOTS - mask_size(state->covered);
    sieve->ranked[i].key = (uint32_t)key;
    start[key + 1]++;
  }
  for (int32_t key = 0; key < keys; key++) {
    start[key + 1] += start[key];
  }
  for (int32_t i = 0; i < states->count; i++) {
    sieve->ranked[start[sieve->ranked[i].key]++].index = i;
  }
  free(start);
}

int64_t sieve_states(Sieve *sieve, const Slots *slots, const Deadline *deadline, States *states) {
  list_choices(sieve, slots);
  rank_states(sieve, states);
  RESERVE(State, sieve->kept.at, sieve->kept.capacity, states->count);
  sieve->kept.count = 0;
  sieve->work = states->count;
  bool late = false;
  int32_t cost = states->at[sieve->ranked[0].index].cost;
  for (int32_t i = 0; i < states->count; i++) {
    const State *state = &states->at[sieve->ranked[i].index];
    for (; cost < state->cost; cost++) {
      raise_cost(sieve);
    }
    late = late || (i % STATES_BETWEEN_POLLS == STATES_BETWEEN_POLLS - 1 && deadline_passed(deadline));
    if (late || !is_dominated(sieve, state)) {
      keep(sieve, state);
    }
  }
  const States sifted = sieve->kept;
  sieve->kept = *states;
  *states = sifted;
  return sieve->work;
}
