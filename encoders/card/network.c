// A cardinality network with mixed direct and recursive parts (Abio, Nieuwenhuis, Oliveras and
// Rodriguez-Carbonell). It is a merge sort of the inputs, true ones first, that keeps only the
// first k of each sorted run and forbids a (k + 1)th. Each merge is Batcher's odd-even merge or a
// totalizer's node, whichever takes fewer clauses. The last two runs are only compared.
#include "encoders/card/cards.h"

#include <math.h>

enum {
  BLOCK = 3,     // inputs that are sorted directly; from four on, merging takes fewer clauses
  PLANNED = 100, // inputs up to which the cheapest split is searched for; more are halved
};

// Every step-th literal of a sorted run.
typedef struct {
  const Literal *at;
  int32_t count, step;
} Run;

typedef struct {
  Bounder bounder;
  ClauseSink *sink;
  int32_t k;
  int32_t splits[PLANNED + 1];
  IntVec left, right;
} SortingNetwork;

static Run run_of(const IntVec *literals) {
  return (Run){literals->at, literals->count, 1};
}

// The literal for "at least this many".
static Literal at_least(Run run, int32_t count) {
  if (count == 0) {
    return LITERAL_TRUE;
  }
  return count > run.count ? LITERAL_FALSE : run.at[(size_t)(count - 1) * (size_t)run.step];
}

static Run odd_places(Run run) {
  return (Run){run.at, (run.count + 1) / 2, 2 * run.step};
}

static Run even_places(Run run) {
  return (Run){run.count > 1 ? run.at + run.step : NULL, run.count / 2, 2 * run.step};
}

static void imply_total(ClauseSink *sink, Run a, Run b, int32_t total, Literal implied) {
  for (int32_t i = MAX(total - b.count, 0); i <= MIN(total, a.count); i++) {
    CLAUSE(sink, -at_least(a, i), -at_least(b, total - i), implied);
  }
}

// Clauses for merging runs of a and b into their first `kept`, where kept <= a + b.

static double direct_cost(int32_t a, int32_t b, int32_t kept) {
  const double excess = a + b - kept;
  return (a + 1.0) * (b + 1.0) - 1 - excess * (excess + 1) / 2;
}

static double merge_cost(int32_t a, int32_t b, int32_t kept);

static double recursive_cost(int32_t a, int32_t b, int32_t kept) {
  const int32_t comparators = (kept - 1) / 2;
  return merge_cost((a + 1) / 2, (b + 1) / 2, kept / 2 + 1) + merge_cost(a / 2, b / 2, kept / 2) +
         3.0 * comparators + (kept % 2 == 0 && (kept < a + b || a % 2 == 0) ? 2 : 0);
}

static bool merges_directly(int32_t a, int32_t b, int32_t kept) {
  return kept <= 2 || direct_cost(a, b, kept) <= recursive_cost(a, b, kept);
}

static double merge_cost(int32_t a, int32_t b, int32_t kept) {
  a = MIN(a, kept);
  b = MIN(b, kept);
  kept = MIN(kept, a + b);
  if (a == 0 || b == 0) {
    return 0;
  }
  const double recursive = kept <= 2 ? direct_cost(a, b, kept) : recursive_cost(a, b, kept);
  return MIN(direct_cost(a, b, kept), recursive);
}

// Appends the first `kept` of the merged runs.
static void merge(ClauseSink *sink, Run a, Run b, int32_t kept, IntVec *merged) {
  a.count = MIN(a.count, kept);
  b.count = MIN(b.count, kept);
  kept = MIN(kept, a.count + b.count);
  if (a.count == 0 || b.count == 0) {
    for (int32_t total = 1; total <= kept; total++) {
      vec_push(merged, at_least(a.count > 0 ? a : b, total));
    }
    return;
  }
  if (merges_directly(a.count, b.count, kept)) {
    for (int32_t total = 1; total <= kept; total++) {
      const Literal output = sink_variable(sink);
      ROLE(sink, output, "at least %d are true in the sorted runs that begin with {%d} and {%d}",
           total, at_least(a, 1), at_least(b, 1));
      vec_push(merged, output);
      imply_total(sink, a, b, total, output);
    }
    return;
  }
  IntVec odd = {0};
  IntVec even = {0};
  merge(sink, odd_places(a), odd_places(b), kept / 2 + 1, &odd);
  merge(sink, even_places(a), even_places(b), kept / 2, &even);
  vec_append(merged, odd.at, 1);
  for (int32_t i = 1; 2 * i <= kept; i++) {
    const Run from_odd = {odd.at + i, i < odd.count, 1};
    const Run from_even = {even.at + i - 1, i <= even.count, 1};
    merge(sink, from_odd, from_even, kept - 2 * i + 1, merged);
  }
  vec_free(&odd);
  vec_free(&even);
}

// Any s true inputs imply the s-th output.
static IntVec sort_block(ClauseSink *sink, const Literal *literals, int32_t count, int32_t k) {
  IntVec sorted = {0};
  for (int32_t i = 0; i < MIN(count, k); i++) {
    vec_push(&sorted, count == 1 ? literals[0] : sink_variable(sink));
    if (count > 1) {
      ROLE(sink, sorted.at[i], "at least %d are true of the %d from {%d} on", i + 1, count,
           literals[0]);
    }
  }
  for (uint32_t subset = 1; subset < 1U << count; subset++) {
    Literal clause[BLOCK + 1];
    int32_t size = 0;
    for (int32_t i = 0; i < count; i++) {
      if ((subset >> i) & 1) {
        clause[size++] = -literals[i];
      }
    }
    if (size <= k + 1) {
      clause[size] = at_least(run_of(&sorted), size);
      sink_clause(sink, clause, size + 1);
    }
  }
  return sorted;
}

// A join merges two runs and forbids a (k + 1)th true literal, either by comparing the runs or by
// keeping one more output and making it false.

static double compared_join_cost(int32_t left, int32_t right, int32_t k) {
  return merge_cost(left, right, k) + MAX(MIN(left, k) + MIN(right, k) - k, 0);
}

static double join_cost(int32_t left, int32_t right, int32_t k) {
  return MIN(compared_join_cost(left, right, k),
             merge_cost(MIN(left, k), MIN(right, k), k + 1) + 1);
}

static void join(ClauseSink *sink, Run a, Run b, int32_t k, IntVec *joined) {
  if (join_cost(a.count, b.count, k) < compared_join_cost(a.count, b.count, k)) {
    merge(sink, a, b, k + 1, joined);
    CLAUSE(sink, -at_least(run_of(joined), k + 1));
    joined->count = k;
  } else {
    imply_total(sink, a, b, k + 1, LITERAL_FALSE);
    merge(sink, a, b, k, joined);
  }
}

static void plan_splits(SortingNetwork *network, int32_t most) {
  double costs[PLANNED + 1] = {0};
  for (int32_t count = 2; count <= MIN(most, PLANNED); count++) {
    costs[count] = count <= BLOCK ? (1 << count) - 1.0 : INFINITY;
    for (int32_t left = count / 2; count > BLOCK && left > 0; left--) {
      const double cost =
          costs[left] + costs[count - left] + join_cost(left, count - left, network->k);
      if (cost < costs[count]) {
        costs[count] = cost;
        network->splits[count] = left;
      }
    }
  }
}

static IntVec sort(const SortingNetwork *network, const Literal *literals, int32_t count) {
  ClauseSink *sink = network->sink;
  if (count <= BLOCK) {
    return sort_block(sink, literals, count, network->k);
  }
  const int32_t split = count <= PLANNED ? network->splits[count] : count / 2;
  IntVec left = sort(network, literals, split);
  IntVec right = sort(network, literals + split, count - split);
  IntVec sorted = {0};
  if (!sink->stopped) {
    join(sink, run_of(&left), run_of(&right), network->k, &sorted);
  }
  vec_free(&left);
  vec_free(&right);
  return sorted;
}

static Literal at_most(Bounder *bounder, Cost bound) {
  const SortingNetwork *network = CONTAINER_OF(bounder, SortingNetwork, bounder);
  const Literal within = sink_variable(network->sink);
  imply_total(network->sink, run_of(&network->left), run_of(&network->right), (int32_t)bound + 1,
              -within);
  return within;
}

static void destroy(Bounder *bounder) {
  SortingNetwork *network = CONTAINER_OF(bounder, SortingNetwork, bounder);
  vec_free(&network->left);
  vec_free(&network->right);
  memory_free(network);
}

static Bounder *encode(ClauseSink *sink, const CardInput *input, Cost k) {
  sink_family(sink, "a sorting network: true inputs come first, and none passes the bound");
  SortingNetwork *network = NEW(SortingNetwork, 1);
  *network = (SortingNetwork){.bounder = {at_most, destroy}, .sink = sink, .k = (int32_t)k};
  const int32_t half = input->count / 2;
  plan_splits(network, input->count - half);
  network->left = sort(network, input->literals, half);
  network->right = sort(network, input->literals + half, input->count - half);
  imply_total(sink, run_of(&network->left), run_of(&network->right), network->k + 1, LITERAL_FALSE);
  return &network->bounder;
}

static double estimate(int32_t count, int32_t k) {
  double clauses = k + 2;
  for (int64_t merges = 2; merges < count; merges *= 2) {
    const int32_t run = (int32_t)MIN((count + merges) / (2 * merges), k);
    clauses += (double)merges * join_cost(run, run, k);
  }
  return clauses;
}

const Card network_card = {
    .name = "network",
    .description = "a sorting network of direct and odd-even merges (Abio and others)",
    .growth = "n log^2 k",
    .propagates = true,
    .encode = encode,
    .estimate = estimate,
};
