// The modulo totalizer (Ogawa and others) counts along the geometric tree in two unary digits:
// a quotient q and a remainder r by a modulus p. For children a and b, and a carry c:
//
//   a.r[i] and b.r[j] imply r[i + j] or c,        if i + j < p
//   a.r[i] and b.r[j] imply c and r[i + j - p],   otherwise
//   a.q[i] and b.q[j] imply q[i + j], and with c, q[i + j + 1].
//
// Quotients above the bound's are false. The modulus is the square root of the inputs' total, or
// for the k-modulo totalizer (Morgado, Ignatiev and Marques-Silva), of the bound. With a small
// modulus and as many digits as the bound needs, each with a carry in and out, it is the n-level
// modulo totalizer (Zha, Koshimura and Fujita), which stays small for any weights.
#include "encoders/card/cards.h"
#include "encoders/card/tree.h"

#include <math.h>

enum { RADIX = 5, MOST_DIGITS = 28 }; // enough for any Cost

// A unary digit, whose literals for 1 to `most` are consecutive variables. Or it is an input's one
// literal, and so 0 or `most`.
typedef struct {
  Literal first;
  int32_t most;
  bool is_input;
} Digit;

// A number is an array of `width` digits, the lowest first.
typedef struct {
  Bounder bounder;
  ClauseSink *sink;
  int32_t modulus, width;
  int32_t part; // that is being counted, for roles
  Cost k;
  Digit total[MOST_DIGITS];
} Modulo;

static Literal at_least(Digit digit, int32_t value) {
  if (value == 0) {
    return LITERAL_TRUE;
  }
  return value > digit.most ? LITERAL_FALSE : digit.first + (digit.is_input ? 0 : value - 1);
}

static int32_t next_value(Digit digit, int32_t value) {
  return digit.is_input ? MAX(value + 1, digit.most) : value + 1;
}

static Digit new_digit(const Modulo *modulo, int32_t place, int32_t most) {
  const Digit digit = {modulo->sink->variable_count + 1, most, false};
  for (int32_t value = 1; value <= most; value++) {
    const Literal literal = sink_variable(modulo->sink);
    ROLE(modulo->sink, literal, "digit %d of part %d, in base %d, is at least %d", place,
         modulo->part, modulo->modulus, value);
  }
  return digit;
}

// All that a number holds from this place up.
static Cost from_place(const Modulo *modulo, Cost number, int32_t place) {
  for (int32_t i = 0; i < place; i++) {
    number /= modulo->modulus;
  }
  return number;
}

static int32_t digit_of(const Modulo *modulo, Cost number, int32_t place) {
  const Cost rest = from_place(modulo, number, place);
  return (int32_t)(place + 1 < modulo->width ? rest % modulo->modulus : rest);
}

static void read_input(const Modulo *modulo, const CardInput *input, int32_t leaf, Digit *number) {
  const int32_t first = card_start(input, leaf), end = card_start(input, leaf + 1);
  for (int32_t place = 0; place < modulo->width; place++) {
    if (end - first == 1) {
      number[place] =
          (Digit){input->literals[first], digit_of(modulo, card_weight(input, leaf), place), true};
      continue;
    }
    int32_t most = 0;
    for (int32_t i = first; i < end; i++) {
      most = MAX(most, digit_of(modulo, input->weights[i], place));
    }
    const Digit digit = number[place] = new_digit(modulo, place, most);
    for (int32_t i = first; i < end; i++) {
      CLAUSE(modulo->sink, -input->literals[i],
             at_least(digit, digit_of(modulo, input->weights[i], place)));
    }
  }
}

// `carries` has the one into this place and the one out of it. The highest digit never wraps.
static void add_digits(const Modulo *modulo, int32_t place, Digit a, Digit b, Digit sum,
                       const Literal carries[2]) {
  const bool wraps = place + 1 < modulo->width;
  for (int32_t i = 0; i <= a.most && !modulo->sink->stopped; i = next_value(a, i)) {
    for (int32_t j = 0; j <= b.most; j = next_value(b, j)) {
      const Literal not_a = -at_least(a, i), not_b = -at_least(b, j);
      for (int32_t carried = 0; carried <= (wraps || i + j <= sum.most); carried++) {
        const Literal not_carried = carried ? -carries[0] : LITERAL_FALSE;
        const int32_t total = i + j + carried;
        if (!wraps || total < modulo->modulus) {
          CLAUSE(modulo->sink, not_a, not_b, not_carried, at_least(sum, total), carries[1]);
        } else {
          CLAUSE(modulo->sink, not_a, not_b, not_carried, carries[1]);
          CLAUSE(modulo->sink, not_a, not_b, not_carried, at_least(sum, total - modulo->modulus));
        }
      }
    }
  }
}

// `most` is the most that the two numbers can add up to.
static void add(const Modulo *modulo, const Digit *a, const Digit *b, Cost most, Digit *sum) {
  const int32_t top = modulo->width - 1;
  Literal carries[MOST_DIGITS + 1];
  bool carried[MOST_DIGITS + 1] = {false};
  for (int32_t place = 0; place <= top; place++) {
    const int32_t reach = a[place].most + b[place].most + carried[place];
    const Cost room = place < top ? MIN(from_place(modulo, most, place), modulo->modulus - 1)
                                  : from_place(modulo, MIN(most, modulo->k), place);
    sum[place] = new_digit(modulo, place, (int32_t)MIN(reach, room));
    carried[place + 1] = reach >= modulo->modulus;
  }
  for (int32_t place = 0; place <= top + 1; place++) {
    carries[place] = LITERAL_FALSE;
    if (place <= top && carried[place] && sum[place].most > 0) {
      // With no digits below, the carry is the digit.
      const bool is_digit = a[place].most + b[place].most == 0;
      carries[place] = is_digit ? sum[place].first : sink_variable(modulo->sink);
      if (!is_digit) {
        ROLE(modulo->sink, carries[place], "part %d carries into digit %d", modulo->part, place);
      }
    }
  }
  for (int32_t place = 0; place <= top; place++) {
    add_digits(modulo, place, a[place], b[place], sum[place], carries + place);
  }
}

static void count_up(Modulo *modulo, const CardInput *input) {
  CountTree tree = tree_geometric(input);
  const size_t width = (size_t)modulo->width;
  Digit *numbers = NEW(Digit, width * (size_t)tree.node_count);
  Cost *most = NEW(Cost, tree.node_count);
  modulo->part = tree_describe(&tree, modulo->sink, input);
  for (int32_t index = 0; index < tree.node_count; index++, modulo->part++) {
    const TreeNode *node = &tree.nodes[index];
    Digit *number = index + 1 < tree.node_count ? numbers + width * (size_t)index : modulo->total;
    if (node->count == 1) {
      most[index] = card_weight(input, tree.order[node->first]);
      read_input(modulo, input, tree.order[node->first], number);
    } else {
      most[index] = most[node->left] + most[node->right];
      add(modulo, numbers + width * (size_t)node->left, numbers + width * (size_t)node->right,
          most[index], number);
    }
  }
  memory_free(most);
  memory_free(numbers);
  tree_free(&tree);
}

// No digit passes the bound's while all higher ones reach theirs.
static void compare(const Modulo *modulo, Cost bound, Literal within) {
  Literal clause[MOST_DIGITS + 1] = {-within};
  for (int32_t place = modulo->width - 1, size = 1; place >= 0; place--, size++) {
    const Digit digit = modulo->total[place];
    const int32_t allowed = digit_of(modulo, bound, place);
    for (int32_t i = allowed + 1; i <= digit.most; i++) {
      clause[size] = -at_least(digit, i);
      sink_clause(modulo->sink, clause, size + 1);
    }
    clause[size] = -at_least(digit, allowed);
  }
}

static Literal at_most(Bounder *bounder, Cost bound) {
  const Modulo *modulo = CONTAINER_OF(bounder, Modulo, bounder);
  const Literal within = sink_variable(modulo->sink);
  compare(modulo, bound, within);
  return within;
}

static void destroy(Bounder *bounder) {
  memory_free(CONTAINER_OF(bounder, Modulo, bounder));
}

static int32_t modulus_for(double size) {
  return MAX((int32_t)sqrt(size), 2);
}

static int32_t radix_width(Cost k) {
  int32_t width = 1;
  for (Cost rest = k; rest > RADIX; rest /= RADIX) {
    width++;
  }
  return width;
}

static Bounder *encode_with(int32_t modulus, int32_t width, ClauseSink *sink,
                            const CardInput *input, Cost k) {
  sink_family(sink, width == 2
                        ? "counters of two unary digits: remainders add with a carry into quotients"
                        : "counters of unary digits: each place adds with a carry into the next");
  Modulo *modulo = NEW(Modulo, 1);
  *modulo = (Modulo){
      .bounder = {at_most, destroy}, .sink = sink, .modulus = modulus, .width = width, .k = k};
  count_up(modulo, input);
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

// Level by level, where a number's lower digits soon take every value.
static double estimate_digits(int32_t modulus, int32_t width, const SumShape *shape) {
  double clauses = (shape->literals - shape->inputs + 1) * width;
  for (int64_t nodes = 1; (double)nodes < shape->inputs; nodes *= 2) {
    const double inputs = shape->inputs / (double)nodes / 2;
    const bool single = inputs <= 1 && shape->literals == shape->inputs;
    double rest = MIN(shape->total / (double)nodes / 2, shape->k);
    for (int32_t place = 0; place < width && 2 * rest >= 1; place++) {
      const bool wraps = place + 1 < width && 2 * rest >= modulus;
      const double values = single ? MIN(rest + 1, 2) : wraps ? MIN(rest + 1, modulus) : rest + 1;
      const double pairs = place > 0 ? floor(values) * floor(values) * 2 : values * values;
      clauses += (double)nodes * (pairs - 1) * (wraps ? 1.3 : 1);
      rest /= modulus;
    }
  }
  return clauses;
}

static Bounder *encode_modulo(ClauseSink *sink, const CardInput *input, Cost k) {
  return encode_with(modulus_for((double)card_total(input)), 2, sink, input, k);
}

static Bounder *encode_kmodulo(ClauseSink *sink, const CardInput *input, Cost k) {
  return encode_with(modulus_for((double)k), 2, sink, input, k);
}

static Bounder *encode_radix(ClauseSink *sink, const CardInput *input, Cost k) {
  return encode_with(RADIX, radix_width(k), sink, input, k);
}

static double estimate_weighted_modulo(const SumShape *shape) {
  return estimate_digits(modulus_for(shape->total), 2, shape);
}

static double estimate_weighted_kmodulo(const SumShape *shape) {
  return estimate_digits(modulus_for(shape->k), 2, shape);
}

static double estimate_weighted_radix(const SumShape *shape) {
  return estimate_digits(RADIX, radix_width((Cost)shape->k), shape);
}

static double estimate_radix(int32_t count, int32_t k) {
  return estimate_weighted_radix(&(SumShape){count, count, 1, count, k});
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
    .estimate_weighted = estimate_weighted_modulo,
};

const Card kmodulo_card = {
    .name = "kmodulo",
    .description = "a totalizer of two digits, modulo the root of k (Morgado and others)",
    .growth = "n k^0.5",
    .propagates = false,
    .encode = encode_kmodulo,
    .estimate = estimate_kmodulo,
    .estimate_weighted = estimate_weighted_kmodulo,
};

const Card radix_card = {
    .name = "radix",
    .description = "a totalizer of as many small digits as the bound needs (Zha and others)",
    .growth = "n",
    .propagates = false,
    .encode = encode_radix,
    .estimate = estimate_radix,
    .estimate_weighted = estimate_weighted_radix,
};
