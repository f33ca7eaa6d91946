// The sum in binary (Warners; Een and Sorensson). An input is a bit in each place where its weight
// has a 1. Adders turn three bits of one place into one of that place and one of the next, until
// each place has one bit. An upper bound needs only
//
//   a + b + c <= sum + 2 carry,
//
// which takes half the clauses of the equation. A carry past the bound's highest bit is false.
#include "encoders/card/cards.h"

#include <math.h>

enum { MOST_BITS = 63 };

typedef struct {
  Bounder bounder;
  ClauseSink *sink;
  int32_t width;
  Literal bits[MOST_BITS];
} Adder;

static void add_three(ClauseSink *sink, const Literal terms[3], Literal sum, Literal carry) {
  for (int32_t i = 0; i < 3; i++) {
    CLAUSE(sink, -terms[i], sum, carry);
    CLAUSE(sink, -terms[i], -terms[(i + 1) % 3], carry);
  }
  CLAUSE(sink, -terms[0], -terms[1], -terms[2], sum);
}

// Returns the one bit that is left of the queue. `carries` is NULL at the highest place.
static Literal add_place(ClauseSink *sink, IntVec *queue, IntVec *carries) {
  for (int32_t next = 0; next + 1 < queue->count; next += 3) {
    if (next + 2 == queue->count) {
      vec_push(queue, LITERAL_FALSE);
    }
    const Literal sum = sink_variable(sink);
    const Literal carry = carries ? sink_variable(sink) : LITERAL_FALSE;
    const Literal *terms = queue->at + next;
    ROLE(sink, sum, "the low bit of {%d} + {%d} + {%d}", terms[0], terms[1], terms[2]);
    if (carries) {
      ROLE(sink, carry, "the carry of {%d} + {%d} + {%d}", terms[0], terms[1], terms[2]);
    }
    add_three(sink, terms, sum, carry);
    vec_push(queue, sum);
    if (carries) {
      vec_push(carries, carry);
    }
  }
  return queue->count > 0 ? queue->at[queue->count - 1] : LITERAL_FALSE;
}

// The count passes the bound if it has a 1 for one of the bound's 0s, and all its higher 1s.
static void compare(const Adder *adder, Cost bound, Literal within) {
  Literal clause[MOST_BITS + 1] = {-within};
  int32_t size = 1;
  for (int32_t place = adder->width - 1; place >= 0; place--) {
    clause[size] = -adder->bits[place];
    if ((bound >> place) & 1) {
      size++;
    } else {
      sink_clause(adder->sink, clause, size + 1);
    }
  }
}

static Literal at_most(Bounder *bounder, Cost bound) {
  const Adder *adder = CONTAINER_OF(bounder, Adder, bounder);
  const Literal within = sink_variable(adder->sink);
  compare(adder, bound, within);
  return within;
}

static void destroy(Bounder *bounder) {
  memory_free(CONTAINER_OF(bounder, Adder, bounder));
}

// A literal for one bit of what an input adds; 0 if that is never set.
static Literal input_bit(ClauseSink *sink, const CardInput *input, int32_t index, int32_t place) {
  Literal bit = 0;
  int32_t count = 0;
  for (int32_t i = card_start(input, index); i < card_start(input, index + 1); i++) {
    if ((((input->weights ? input->weights[i] : 1) >> place) & 1) == 0) {
      continue;
    }
    if (++count == 2) {
      const Literal first = bit;
      bit = sink_variable(sink);
      ROLE(sink, bit, "bit %d is set in the weight of {%d} or a true alternative", place, first);
      CLAUSE(sink, -first, bit);
    }
    bit = count == 1 ? input->literals[i] : bit;
    CLAUSE(sink, -input->literals[i], bit);
  }
  return bit;
}

static Bounder *encode(ClauseSink *sink, const CardInput *input, Cost k) {
  sink_family(sink, "adders: three bits are at most their sum bit plus twice their carry");
  Adder *adder = NEW(Adder, 1);
  *adder = (Adder){.bounder = {at_most, destroy}, .sink = sink};
  IntVec queue = {0};
  for (Cost rest = k; rest > 0; rest /= 2) {
    for (int32_t i = 0; i < input->count; i++) {
      const Literal bit = input_bit(sink, input, i, adder->width);
      if (bit) {
        vec_push(&queue, bit);
      }
    }
    IntVec carries = {0};
    adder->bits[adder->width++] = add_place(sink, &queue, rest > 1 ? &carries : NULL);
    vec_free(&queue);
    queue = carries;
  }
  vec_free(&queue);
  sink_family(sink, "the sum's bits do not pass the bound's");
  compare(adder, k, LITERAL_TRUE);
  return &adder->bounder;
}

static double estimate(int32_t count, int32_t k) {
  return 7.0 * count * k / (k + 1);
}

// About half the bits of a weight are set.
static double estimate_weighted(const SumShape *shape) {
  const double bits = log2(shape->total / shape->inputs) / 2 + 1;
  return bits * (6 * shape->inputs + shape->literals) + log2(shape->k);
}

const Card adder_card = {
    .name = "adder",
    .description = "the count in binary, from full adders (Warners)",
    .growth = "n",
    .propagates = false,
    .encode = encode,
    .estimate = estimate,
    .estimate_weighted = estimate_weighted,
};
