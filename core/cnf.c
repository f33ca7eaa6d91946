#include "core/cnf.h"

#include "core/problem.h"

#include <stdarg.h>

enum { SHORT_CLAUSE = 32, CLAUSES_PER_POLL = 4096, ALWAYS_HOLDS = -1 };

// Each of these two copies the literals that matter, in order, and returns their number or
// ALWAYS_HOLDS.

static int32_t simplify_short(const Literal *literals, int32_t count, Literal *kept) {
  int32_t size = 0;
  for (int32_t i = 0; i < count; i++) {
    const Literal literal = literals[i];
    bool needed = literal != LITERAL_FALSE;
    if (literal == LITERAL_TRUE) {
      return ALWAYS_HOLDS;
    }
    for (int32_t j = 0; j < size; j++) {
      if (kept[j] == -literal) {
        return ALWAYS_HOLDS;
      }
      needed = needed && kept[j] != literal;
    }
    if (needed) {
      kept[size++] = literal;
    }
  }
  return size;
}

static int32_t simplify_long(const Literal *literals, int32_t count, Literal *kept) {
  const uint32_t bits = 33 - (uint32_t)__builtin_clz((uint32_t)count);
  const uint32_t mask = UINT32_MAX >> (32 - bits);
  Literal *seen = NEW(Literal, (size_t)mask + 1); // hashed by variable
  int32_t size = 0;
  for (int32_t i = 0; i < count && size != ALWAYS_HOLDS; i++) {
    const Literal literal = literals[i];
    uint32_t slot = (uint32_t)abs(literal) * 0x9e3779b1U >> (32 - bits);
    while (seen[slot] != 0 && abs(seen[slot]) != abs(literal)) {
      slot = (slot + 1) & mask;
    }
    if (literal == LITERAL_TRUE || seen[slot] == -literal) {
      size = ALWAYS_HOLDS;
    } else if (literal != LITERAL_FALSE && seen[slot] == 0) {
      kept[size++] = seen[slot] = literal;
    }
  }
  memory_free(seen);
  return size;
}

static void pass_on(ClauseSink *sink, const Literal *literals, int32_t count) {
  if (count == ALWAYS_HOLDS) {
    return;
  }
  sink->clause_count++;
  sink->literal_count += count;
  if (sink->clause) {
    sink->clause(sink, literals, count);
  }
  if (sink->clause_count % CLAUSES_PER_POLL == 0 && sink->deadline &&
      deadline_passed(sink->deadline)) {
    sink->stopped = true;
  }
}

void sink_clause(ClauseSink *sink, const Literal *literals, int32_t count) {
  if (sink->stopped) {
    return;
  }
  if (count <= SHORT_CLAUSE) {
    Literal kept[SHORT_CLAUSE];
    pass_on(sink, kept, simplify_short(literals, count, kept));
  } else {
    Literal *kept = NEW(Literal, count);
    pass_on(sink, kept, simplify_long(literals, count, kept));
    memory_free(kept);
  }
}

void sink_family(ClauseSink *sink, const char *description) {
  if (sink->family) {
    sink->family(sink, description);
  }
}

void sink_role(ClauseSink *sink, Literal literal, const char *format, ...) {
  char text[256];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  sink->role(sink, literal, text);
}

Literal formula_decision(Formula *formula, int32_t item) {
  while (formula->items.count < formula->sink->variable_count) {
    vec_push(&formula->items, NO_ITEM);
  }
  vec_push(&formula->items, item);
  return sink_variable(formula->sink);
}

void formula_cost(Formula *formula, Literal literal, Cost weight) {
  const int32_t cost = formula->costs.count;
  vec_push(&formula->costs, literal);
  if (formula->weights || weight != 1) {
    const int32_t known = formula->weights ? cost : 0;
    if (!formula->weights || (size_t)cost >= formula->weight_capacity) {
      formula->weights =
          memory_grow(formula->weights, &formula->weight_capacity, (size_t)cost + 1, sizeof(Cost));
    }
    for (int32_t i = known; i < cost; i++) {
      formula->weights[i] = 1;
    }
    formula->weights[cost] = weight;
  }
}

void formula_free(Formula *formula) {
  vec_free(&formula->items);
  vec_free(&formula->costs);
  memory_free(formula->cost_at);
  memory_free(formula->weights);
  memory_free(formula->surrogate.weights);
  lists_free(&formula->own_groups);
  memory_free(formula->exclusions.set_of);
  memory_free(formula->exclusions.exact_size);
  *formula = (Formula){.sink = formula->sink};
}
