// The modulo totalizer (Ogawa and others) counts along the geometric tree in two unary digits:
// a quotient q and a remainder r by a modulus p. For children a and b, and a carry c:
//
//   a.r[i] and b.r[j] imply r[i + j] or c,        if i + j < p
//   a.r[i] and b.r[j] imply c and r[i + j - p],   otherwise
//   a.q[i] and b.q[j] imply q[i + j], and with c, q[i + j + 1].
//
// Quotients above the bound's are false. The modulus is the square root of the number of inputs,
// or for the k-modulo totalizer (Morgado, Ignatiev and Marques-Silva), of the bound.
#include "encoders/card/cards.h"
#include "encoders/card/tree.h"

#include <math.h>

// A unary digit, whose literals for 1 to `most` are consecutive variables or one input.
typedef struct {
  Literal first;
  int32_t most;
} Digit;

typedef struct {
  Digit quotient, remainder;
} Number;

typedef struct {
  Bounder bounder;
  ClauseSink *sink;
  int32_t modulus, k;
  Number total;
} Modulo;

static Literal at_least(Digit digit, int32_t value) {
  if (value == 0) {
    return LITERAL_TRUE;
  }
  return value > digit.most ? LITERAL_FALSE : digit.first + (value - 1);
}

static Digit new_digit(ClauseSink *sink, int32_t most) {
  const Digit digit = {sink->variable_count + 1, most};
  sink->variable_count += most;
  return digit;
}

static void add_remainders(const Modulo *modulo, Digit a, Digit b, Digit sum, Literal carry) {
  for (int32_t i = 0; i <= a.most && !modulo->sink->stopped; i++) {
    for (int32_t j = 0; j <= b.most; j++) {
      const Literal not_a = -at_least(a, i);
      const Literal not_b = -at_least(b, j);
      if (i + j < modulo->modulus) {
        CLAUSE(modulo->sink, not_a, not_b, at_least(sum, i + j), carry);
      } else {
        CLAUSE(modulo->sink, not_a, not_b, carry);
        CLAUSE(modulo->sink, not_a, not_b, at_least(sum, i + j - modulo->modulus));
      }
    }
  }
}

static void add_quotients(ClauseSink *sink, Digit a, Digit b, Digit sum, Literal carry) {
  for (int32_t i = 0; i <= a.most && !sink->stopped; i++) {
    for (int32_t j = 0; j <= b.most; j++) {
      CLAUSE(sink, -at_least(a, i), -at_least(b, j), at_least(sum, i + j));
      if (i + j <= sum.most) {
        CLAUSE(sink, -at_least(a, i), -at_least(b, j), -carry, at_least(sum, i + j + 1));
      }
    }
  }
}

static Number add(const Modulo *modulo, Number a, Number b, int32_t count) {
  ClauseSink *sink = modulo->sink;
  Number sum;
  sum.remainder = new_digit(sink, MIN(count, modulo->modulus - 1));
  sum.quotient = new_digit(sink, MIN(count, modulo->k) / modulo->modulus);
  Literal carry = LITERAL_FALSE;
  if (sum.quotient.most > 0) {
    // With no quotient below, the carry is the quotient.
    const bool is_quotient = a.quotient.most + b.quotient.most == 0;
    carry = is_quotient ? sum.quotient.first : sink_variable(sink);
  }
  add_remainders(modulo, a.remainder, b.remainder, sum.remainder, carry);
  add_quotients(sink, a.quotient, b.quotient, sum.quotient, carry);
  return sum;
}

static Number count_up(const Modulo *modulo, const CardInput *input) {
  CountTree tree = tree_geometric(input);
  Number *sums = NEW(Number, tree.node_count);
  for (int32_t index = 0; index < tree.node_count; index++) {
    const TreeNode *node = &tree.nodes[index];
    sums[index] = node->count == 1
                      ? (Number){.remainder = {input->literals[tree.order[node->first]], 1}}
                      : add(modulo, sums[node->left], sums[node->right], node->count);
  }
  const Number total = sums[tree.node_count - 1];
  memory_free(sums);
  tree_free(&tree);
  return total;
}

static void compare(const Modulo *modulo, int32_t bound, Literal within) {
  const Number *total = &modulo->total;
  const int32_t quotient = bound / modulo->modulus;
  for (int32_t i = quotient + 1; i <= total->quotient.most; i++) {
    CLAUSE(modulo->sink, -within, -at_least(total->quotient, i));
  }
  for (int32_t i = bound % modulo->modulus + 1; i <= total->remainder.most; i++) {
    CLAUSE(modulo->sink, -within, -at_least(total->quotient, quotient),
           -at_least(total->remainder, i));
  }
}

static Literal at_most(Bounder *bounder, Cost bound) {
  const Modulo *modulo = CONTAINER_OF(bounder, Modulo, bounder);
  const Literal within = sink_variable(modulo->sink);
  compare(modulo, (int32_t)bound, within);
  return within;
}

static void destroy(Bounder *bounder) {
  memory_free(CONTAINER_OF(bounder, Modulo, bounder));
}

static int32_t modulus_for(int32_t size) {
  return MAX((int32_t)sqrt(size), 2);
}

static Bounder *encode_with(int32_t modulus, ClauseSink *sink, const CardInput *input, int32_t k) {
  sink_family(sink, "counters of two unary digits: remainders add with a carry into quotients");
  Modulo *modulo = NEW(Modulo, 1);
  *modulo = (Modulo){.bounder = {at_most, destroy}, .sink = sink, .modulus = modulus, .k = k};
  modulo->total = count_up(modulo, input);
  sink_family(sink, "the total's digits do not pass the bound's");
  compare(modulo, k, LITERAL_TRUE);
  return &modulo->bounder;
}

static double estimate_with(int32_t modulus, int32_t count, int32_t k) {
  double clauses = modulus;
  for (int64_t nodes = 1; nodes < count; nodes *= 2) {
    const double child = (double)count / (double)nodes / 2;
    const double remainders = MIN(child + 1, modulus);
    const double quotients = floor(MIN(child, k) / modulus) + 1;
    const double carries = 2 * child >= modulus ? 1.4 : 1;
    clauses += (double)nodes * (carries * remainders * remainders + 2 * quotients * quotients - 3);
  }
  return clauses;
}

static Bounder *encode_modulo(ClauseSink *sink, const CardInput *input, Cost k) {
  return encode_with(modulus_for(input->count), sink, input, (int32_t)k);
}

static Bounder *encode_kmodulo(ClauseSink *sink, const CardInput *input, Cost k) {
  return encode_with(modulus_for((int32_t)k), sink, input, (int32_t)k);
}

static double estimate_modulo(int32_t count, int32_t k) {
  return estimate_with(modulus_for(count), count, k);
}

static double estimate_kmodulo(int32_t count, int32_t k) {
  return estimate_with(modulus_for(k), count, k);
}

const Card modulo_card = {
    .name = "modulo",
    .description = "a totalizer of two digits, modulo the root of n (Ogawa and others)",
    .growth = "n^1.5",
    .propagates = false,
    .encode = encode_modulo,
    .estimate = estimate_modulo,
};

const Card kmodulo_card = {
    .name = "kmodulo",
    .description = "a totalizer of two digits, modulo the root of k (Morgado and others)",
    .growth = "n k^0.5",
    .propagates = false,
    .encode = encode_kmodulo,
    .estimate = estimate_kmodulo,
};
