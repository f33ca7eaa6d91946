// At-most-one encodings. Those that recurse end in amo_encode(), which chooses by size.
#include "encoders/card/amo.h"

// Pairwise, then commander, then product take the fewest clauses, give or take two.
enum { PAIRWISE_MOST = 5, COMMANDER_MOST = 26, GROUP_SIZE = 3 };

// No two are true.
static void encode_pairwise(ClauseSink *sink, const Literal *literals, int32_t count) {
  for (int32_t i = 0; i < count && !sink->stopped; i++) {
    for (int32_t j = i + 1; j < count; j++) {
      CLAUSE(sink, -literals[i], -literals[j]);
    }
  }
}

// A rung is true if a literal up to it is, and rules out the next literal.
static void encode_ladder(ClauseSink *sink, const Literal *literals, int32_t count) {
  Literal rung = literals[0];
  for (int32_t i = 1; i < count; i++) {
    CLAUSE(sink, -rung, -literals[i]);
    if (i + 1 < count) {
      const Literal next = sink_variable(sink);
      ROLE(sink, next, "one of {%d} to {%d} is true", literals[0], literals[i]);
      CLAUSE(sink, -rung, next);
      CLAUSE(sink, -literals[i], next);
      rung = next;
    }
  }
}

// Pairwise within each group, and a true literal spells its group's number in binary.
static void spell_groups(ClauseSink *sink, const Literal *literals, int32_t count, int32_t size) {
  for (int32_t first = 0; first < count; first += size) {
    encode_pairwise(sink, literals + first, MIN(size, count - first));
  }
  for (int32_t place = 0; ((count - 1) / size) >> place != 0; place++) {
    const Literal bit = sink_variable(sink);
    ROLE(sink, bit, "bit %d of the number of the true one of {%d} to {%d}", place, literals[0],
         literals[count - 1]);
    for (int32_t i = 0; i < count; i++) {
      CLAUSE(sink, -literals[i], ((i / size) >> place) & 1 ? bit : -bit);
    }
  }
}

static void encode_bitwise(ClauseSink *sink, const Literal *literals, int32_t count) {
  spell_groups(sink, literals, count, 1);
}

static void encode_bimander(ClauseSink *sink, const Literal *literals, int32_t count) {
  spell_groups(sink, literals, count, 2);
}

// Pairwise within each group, whose members imply its commander; then the same for the commanders.
static void encode_commander(ClauseSink *sink, const Literal *literals, int32_t count) {
  if (count <= PAIRWISE_MOST) {
    encode_pairwise(sink, literals, count);
    return;
  }
  IntVec commanders = {0};
  int32_t first = 0;
  for (; first + GROUP_SIZE <= count; first += GROUP_SIZE) {
    const Literal commander = sink_variable(sink);
    ROLE(sink, commander, "one of {%d}, {%d} and {%d} is true", literals[first],
         literals[first + 1], literals[first + 2]);
    vec_push(&commanders, commander);
    encode_pairwise(sink, literals + first, GROUP_SIZE);
    for (int32_t i = first; i < first + GROUP_SIZE; i++) {
      CLAUSE(sink, -literals[i], commander);
    }
  }
  vec_append(&commanders, literals + first, count - first);
  encode_commander(sink, commanders.at, commanders.count);
  vec_free(&commanders);
}

// The literals stand in a grid and imply their row and column. At most one of each is true.
static void encode_product(ClauseSink *sink, const Literal *literals, int32_t count) {
  int32_t width = 2;
  while ((int64_t)width * width < count) {
    width++;
  }
  const int32_t height = (count + width - 1) / width;
  Literal *lines = NEW(Literal, width + height);
  for (int32_t i = 0; i < width + height; i++) {
    lines[i] = sink_variable(sink);
    ROLE(sink, lines[i], "the true one of {%d} to {%d} has number %d %s %d", literals[0],
         literals[count - 1], i < width ? i : i - width, i < width ? "modulo" : "after division by",
         width);
  }
  for (int32_t i = 0; i < count; i++) {
    CLAUSE(sink, -literals[i], lines[i % width]);
    CLAUSE(sink, -literals[i], lines[width + i / width]);
  }
  amo_encode(NULL, sink, lines, width);
  amo_encode(NULL, sink, lines + width, height);
  memory_free(lines);
}

static const Amo amos[] = {
    {"pairwise", "a clause for each pair, and no new variable", "n^2", true, encode_pairwise},
    {"ladder", "a chain of \"one so far\" variables (Sinz)", "n", true, encode_ladder},
    {"bitwise", "a true literal spells its number in binary (Frisch and others)", "n log n", true,
     encode_bitwise},
    {"commander", "a tree of groups of three (Klieber and Kwon)", "n", true, encode_commander},
    {"bimander", "pairs, numbered in binary (Nguyen and Mai)", "n log n", true, encode_bimander},
    {"product", "one row and one column of a grid (Chen)", "n", true, encode_product},
};

const Amo *amo_at(size_t index) {
  return index < COUNT_OF(amos) ? &amos[index] : NULL;
}

void amo_encode(const Amo *amo, ClauseSink *sink, const Literal *literals, int32_t count) {
  if (count < 2) {
    return;
  }
  if (amo) {
    amo->encode(sink, literals, count);
  } else if (count <= COMMANDER_MOST) {
    encode_commander(sink, literals, count);
  } else {
    encode_product(sink, literals, count);
  }
}
