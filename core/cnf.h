// CNF is never stored: an encoder writes it to a clause sink, which is a solver, a file or just a
// counter.
#pragma once

#include "base/deadline.h"
#include "base/vec.h"
#include "core/cost.h"
#include "core/name.h"

// As in DIMACS: a variable from 1, or its negation. The two constants negate into each other.
typedef int32_t Literal;
#define LITERAL_TRUE INT32_MAX
#define LITERAL_FALSE (-INT32_MAX)

// A zeroed sink only counts.
typedef struct ClauseSink ClauseSink;
struct ClauseSink {
  void (*clause)(ClauseSink *sink, const Literal *literals, int32_t count);
  void (*family)(ClauseSink *sink, const char *description);
  void (*role)(ClauseSink *sink, Literal literal, const char *text); // see ROLE()
  const Deadline *deadline; // polled now and then; may be NULL
  bool stopped;             // the formula is incomplete; encoders should return soon
  int32_t variable_count;
  int32_t part_count; // of counters, as roles number them
  int64_t clause_count, literal_count;
};

static inline Literal sink_variable(ClauseSink *sink) {
  return ++sink->variable_count;
}

// Adds a clause, less its false constants and repeats. A clause that always holds is dropped.
void sink_clause(ClauseSink *sink, const Literal *literals, int32_t count);

#define CLAUSE(sink, ...)                                                                          \
  sink_clause(sink, (const Literal[]){__VA_ARGS__},                                                \
              (int32_t)(sizeof((const Literal[]){__VA_ARGS__}) / sizeof(Literal)))

// Says, for readers of a file, what the clauses that follow mean. A static string.
void sink_family(ClauseSink *sink, const char *description);

// Says, for readers of a file, what an auxiliary literal stands for, or with literal 0, defines a
// word. In the text, {N} stands for the name of literal N. Costs nothing unless the sink listens.
#define ROLE(sink, literal, ...) ((sink)->role ? sink_role(sink, literal, __VA_ARGS__) : (void)0)
void sink_role(ClauseSink *sink, Literal literal, const char *format, ...) PRINTF_LIKE(3, 4);

// Disjoint sets of literals, in each of which at most one is true. A set is known by the first of
// its variables. Zeroed means none.
typedef struct {
  int32_t *set_of;     // by variable: its set, negated if its negation is the member; or 0
  int32_t *exact_size; // by set: its size if one member must be true, else 0
  int32_t end;         // of both arrays
} Exclusions;

// A second sum over a formula's costs, with weights of any sign. In every solution, it and
// `constant` add up to at most `scale` times the objective. Zeroed means none.
typedef struct {
  Cost *weights;
  Cost scale, constant;
  Cost room; // above its least value, when it was last bounded
} Surrogate;

// What ties a CNF to its problem.
typedef struct {
  ClauseSink *sink;
  IntVec items;  // variable v stands for items.at[v - 1]: NO_ITEM or past the end if auxiliary
  IntVec costs;  // literals; the objective is at most the weight of those that are true
  Cost *weights; // beside the costs, none negative; NULL where each is 1
  size_t weight_capacity;
  Point *cost_at;           // their positions, owned; NULL without a geometry
  const Lists *cost_groups; // indices of costs that share a constraint; not owned, may be NULL
  Lists own_groups;         // for cost_groups to point to
  Exclusions exclusions;    // that the clauses enforce; owned
  Surrogate surrogate;      // owned
  bool is_plain_cover;      // the clauses only ask for a true cost in each group, and each weighs 1
} Formula;

// A new variable that is true when `item` is part of the solution.
Literal formula_decision(Formula *formula, int32_t item);

// Adds a literal to the costs.
void formula_cost(Formula *formula, Literal literal, Cost weight);

static inline Cost formula_weight(const Formula *formula, int32_t cost) {
  return formula->weights ? formula->weights[cost] : 1;
}

static inline const Exclusions *formula_exclusions(const Formula *formula) {
  return formula->exclusions.set_of ? &formula->exclusions : NULL;
}

void formula_free(Formula *formula);

// An incremental encoding of the objective, tightened or deepened between solver calls.
typedef struct Bounder Bounder;
struct Bounder {
  // Adds what clauses it needs, and returns a literal, perhaps a constant, to assume for an
  // objective of at most `bound`. Bounds may come in any order.
  Literal (*at_most)(Bounder *bounder, Cost bound);
  void (*destroy)(Bounder *bounder);
};

// Gives a solver the lazy constraints that its candidate violates.
typedef struct Separator Separator;
struct Separator {
  // values[v - 1] is that of variable v, or of column v - 1, and may be fractional. Adds at least
  // one violated clause if the values are integral and no solution.
  void (*separate)(Separator *separator, const double *values, ClauseSink *violated);
  void (*destroy)(Separator *separator);
};

// Lower bounds on parts of the objective, from regions that are solved exactly.
typedef struct RegionOracle RegionOracle;
struct RegionOracle {
  // How many of these costs, given as indices into Formula.costs, every solution makes true.
  // 0 where the region is too large to solve.
  int32_t (*least)(RegionOracle *oracle, const int32_t *costs, int32_t count);
  void (*destroy)(RegionOracle *oracle);
};
