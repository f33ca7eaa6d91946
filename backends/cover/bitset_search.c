// Depth-limited search. A node branches on the uncovered row with the fewest allowed columns, and a
// column that has been tried is not allowed in the later branches. With k columns to go, a column
// is of no use unless its gain and the k - 1 largest gains reach the number of uncovered rows. The
// last column must lie in every uncovered row, so it is found by intersecting them.
#include "backends/cover/bitset_search.h"

#include <string.h>

#define WORK_PER_WORD 1
#define WORK_PER_SET 4
#define WORD_BITS 64

typedef uint64_t Word;

typedef struct {
  Word *uncovered, *allowed;
  int32_t *branches; // columns by rising gain; the last is next
  int32_t branch_count;
} SearchLevel;

struct BitsetSearch {
  int32_t row_words, column_words;
  Word *rows_of_column, *columns_of_row;
  int32_t size, depth;
  SearchLevel *levels;
  int32_t *gain;    // by column, at the node in hand
  int32_t *largest; // gains, falling
  int32_t *taken;   // by depth
  int64_t budget;
  BitsetOutcome outcome;
};

#define INLINED __attribute__((always_inline)) static inline

// Visits the members of a set, of which the body may remove the current one.
#define FOR_EACH_BIT(bit, set, words)                                                              \
  for (int32_t bit = next_bit(set, words, 0); (bit) != NO_ITEM;                                    \
       (bit) = next_bit(set, words, (bit) + 1))

INLINED int32_t next_bit(const Word *set, int32_t words, int32_t from) {
  Word mask = UINT64_MAX << (from % WORD_BITS);
  for (int32_t word = from / WORD_BITS; word < words; word++, mask = UINT64_MAX) {
    if (set[word] & mask) {
      return word * WORD_BITS + __builtin_ctzll(set[word] & mask);
    }
  }
  return NO_ITEM;
}

INLINED void flip(Word *set, int32_t bit) {
  set[bit / WORD_BITS] ^= (Word)1 << (bit % WORD_BITS);
}

INLINED int32_t count_common(BitsetSearch *search, const Word *a, const Word *b, int32_t words) {
  int32_t count = 0;
  for (int32_t word = 0; word < words; word++) {
    count += __builtin_popcountll(a[word] & b[word]);
  }
  search->budget -= WORK_PER_SET + WORK_PER_WORD * words;
  return count;
}

INLINED Word *rows_of(const BitsetSearch *search, int32_t column) {
  return search->rows_of_column + (size_t)column * (size_t)search->row_words;
}

INLINED Word *columns_of(const BitsetSearch *search, int32_t row) {
  return search->columns_of_row + (size_t)row * (size_t)search->column_words;
}

static int32_t words_for(int32_t bits) {
  return bits / WORD_BITS + 1;
}

int64_t bitset_search_bytes(const SetCover *cover) {
  return (int64_t)sizeof(Word) * ((int64_t)cover->row_count * words_for(cover->column_count) +
                                  (int64_t)cover->column_count * words_for(cover->row_count));
}

// Leaves allowed only the columns that cover all that is left.
INLINED void intersect_rows(BitsetSearch *search, SearchLevel *level) {
  FOR_EACH_BIT(row, level->uncovered, search->row_words) {
    const Word *columns = columns_of(search, row);
    Word any = 0;
    for (int32_t word = 0; word < search->column_words; word++) {
      any |= level->allowed[word] &= columns[word];
    }
    search->budget -= WORK_PER_SET + WORK_PER_WORD * search->column_words;
    if (!any) {
      return;
    }
  }
  level->branches[level->branch_count++] = next_bit(level->allowed, search->column_words, 0);
}

// Measures the gains, and removes the columns that are of no use. False if none is of any.
INLINED bool filter_by_gain(BitsetSearch *search, SearchLevel *level, int32_t to_go) {
  int32_t *largest = search->largest;
  memset(largest, 0, (size_t)to_go * sizeof *largest);
  FOR_EACH_BIT(column, level->allowed, search->column_words) {
    const int32_t gain =
        count_common(search, rows_of(search, column), level->uncovered, search->row_words);
    search->gain[column] = gain;
    int32_t place = to_go;
    for (; place > 0 && largest[place - 1] < gain; place--) {
      largest[place] = largest[place - 1];
    }
    largest[place] = gain;
  }
  int64_t needed = count_common(search, level->uncovered, level->uncovered, search->row_words);
  for (int32_t i = 0; i < to_go - 1; i++) {
    needed -= largest[i];
  }
  if (needed > largest[to_go - 1]) {
    return false;
  }
  FOR_EACH_BIT(column, level->allowed, search->column_words) {
    if (search->gain[column] < MAX(needed, 1)) {
      flip(level->allowed, column);
    }
  }
  return true;
}

INLINED void branch_on_shortest_row(BitsetSearch *search, SearchLevel *level) {
  const Word *shortest = NULL;
  int32_t fewest = INT32_MAX;
  FOR_EACH_BIT(row, level->uncovered, search->row_words) {
    const int32_t count =
        count_common(search, columns_of(search, row), level->allowed, search->column_words);
    if (count == 0) {
      return;
    }
    shortest = count < fewest ? columns_of(search, row) : shortest;
    fewest = MIN(count, fewest);
  }
  for (int32_t word = 0; shortest && word < search->column_words; word++) {
    for (Word rest = shortest[word] & level->allowed[word]; rest; rest &= rest - 1) {
      const int32_t column = word * WORD_BITS + __builtin_ctzll(rest);
      int32_t place = level->branch_count++;
      for (; place > 0 && search->gain[level->branches[place - 1]] > search->gain[column];
           place--) {
        level->branches[place] = level->branches[place - 1];
        search->budget--;
      }
      level->branches[place] = column;
    }
  }
}

INLINED void expand(BitsetSearch *search) {
  SearchLevel *level = &search->levels[search->depth];
  const int32_t to_go = search->size - search->depth;
  if (to_go == 1) {
    intersect_rows(search, level);
  } else if (filter_by_gain(search, level, to_go)) {
    branch_on_shortest_row(search, level);
  }
}

INLINED void explore(BitsetSearch *search) {
  while (search->budget > 0 && search->outcome == BITSET_OPEN) {
    SearchLevel *level = &search->levels[search->depth], *below = level + 1;
    if (level->branch_count == 0) {
      search->outcome = search->depth-- == 0 ? BITSET_NONE : BITSET_OPEN;
      continue;
    }
    const int32_t column = search->taken[search->depth++] = level->branches[--level->branch_count];
    flip(level->allowed, column);
    memcpy(below->allowed, level->allowed, (size_t)search->column_words * sizeof(Word));
    Word any = 0;
    for (int32_t word = 0; word < search->row_words; word++) {
      any |= below->uncovered[word] = level->uncovered[word] & ~rows_of(search, column)[word];
    }
    search->budget -= 4 * WORK_PER_SET + WORK_PER_WORD * search->row_words;
    if (any) {
      expand(search);
    } else {
      search->outcome = BITSET_FOUND;
    }
  }
}

#ifdef __x86_64__
__attribute__((target("popcnt"))) static void explore_with_popcount(BitsetSearch *search) {
  explore(search);
}
#endif

static void explore_at_best_speed(BitsetSearch *search) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("popcnt")) {
    explore_with_popcount(search);
    return;
  }
#endif
  explore(search);
}

BitsetOutcome bitset_search_run(BitsetSearch *search, int64_t *budget, IntVec *solution) {
  search->budget = *budget;
  explore_at_best_speed(search);
  *budget = search->budget;
  if (search->outcome == BITSET_FOUND) {
    vec_append(solution, search->taken, search->depth);
  }
  return search->outcome;
}

BitsetSearch *bitset_search_new(const SetCover *cover, int32_t size) {
  const int32_t row_words = words_for(cover->row_count);
  const int32_t column_words = words_for(cover->column_count);
  BitsetSearch *search = NEW(BitsetSearch, 1);
  *search = (BitsetSearch){
      .row_words = row_words,
      .column_words = column_words,
      .rows_of_column = NEW(Word, (int64_t)cover->column_count * row_words),
      .columns_of_row = NEW(Word, (int64_t)cover->row_count * column_words),
      .size = size,
      .levels = NEW(SearchLevel, size + 1),
      .gain = NEW(int32_t, cover->column_count),
      .largest = NEW(int32_t, size + 1),
      .taken = NEW(int32_t, size),
  };
  for (int32_t depth = 0; depth <= size; depth++) {
    search->levels[depth] = (SearchLevel){NEW(Word, row_words), NEW(Word, column_words),
                                          NEW(int32_t, cover->column_count), 0};
  }
  const Lists *columns = &cover->columns_of_row;
  for (int32_t row = 0; row < cover->row_count; row++) {
    flip(search->levels[0].uncovered, row);
    for (const int32_t *at = lists_begin(columns, row); at < lists_end(columns, row); at++) {
      flip(rows_of(search, *at), row);
      flip(columns_of(search, row), *at);
    }
  }
  for (int32_t column = 0; column < cover->column_count; column++) {
    flip(search->levels[0].allowed, column);
  }
  expand(search);
  return search;
}

void bitset_search_free(BitsetSearch *search) {
  if (search == NULL) {
    return;
  }
  for (int32_t depth = 0; depth <= search->size; depth++) {
    memory_free(search->levels[depth].uncovered);
    memory_free(search->levels[depth].allowed);
    memory_free(search->levels[depth].branches);
  }
  memory_free(search->rows_of_column);
  memory_free(search->columns_of_row);
  memory_free(search->levels);
  memory_free(search->gain);
  memory_free(search->largest);
  memory_free(search->taken);
  memory_free(search);
}
