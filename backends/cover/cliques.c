// The clique cover bound of vertex cover. A cover leaves out at most one column of a clique, so it
// pays for all but the dearest, and disjoint cliques add up. A cover that meets the bound leaves
// out a dearest column of each clique and pays for nothing else, which takes no counter to state.
//
// The partition is greedy: columns with few neighbours choose first, and triangles and larger
// cliques are taken before single edges.
#include "backends/cover/cliques.h"

#include "base/random.h"

#define WORK_PER_ENTRY 4
// A clique grows among at most so many neighbours, which keeps a dense graph's work near linear.
#define MAX_CANDIDATES 32

typedef struct {
  Lists neighbours; // by column
  bool *used;       // by column: it is in a clique
  bool *marked;     // by column; all false between uses
  IntVec candidates;
  CliquePartition partition;
} CliqueFinder;

int32_t clique_edge_count(const SetCover *cover) {
  int32_t count = 0;
  for (int32_t row = 0; row < cover->row_count; row++) {
    count += lists_size(&cover->columns_of_row, row) == 2;
  }
  return count;
}

static Lists find_neighbours(const SetCover *cover) {
  const Lists *rows = &cover->rows_of_column;
  Lists neighbours = {0};
  for (int32_t column = 0; column < cover->column_count; column++) {
    for (const int32_t *row = lists_begin(rows, column); row < lists_end(rows, column); row++) {
      if (lists_size(&cover->columns_of_row, *row) == 2) {
        const int32_t *ends = lists_begin(&cover->columns_of_row, *row);
        vec_push(&neighbours.items, ends[ends[0] == column]);
      }
    }
    lists_close(&neighbours);
  }
  return neighbours;
}

static IntVec order_by_degree(const Lists *neighbours, uint64_t seed) {
  IntVec shuffled = {0};
  for (int32_t column = 0; column < neighbours->count; column++) {
    vec_push(&shuffled, column);
  }
  random_shuffle(&(Random){seed}, shuffled.at, shuffled.count);
  Lists degree_of = {0};
  int32_t most = 0;
  for (int32_t i = 0; i < shuffled.count; i++) {
    vec_push(&degree_of.items, lists_size(neighbours, shuffled.at[i]));
    most = MAX(most, degree_of.items.at[i]);
    lists_close(&degree_of);
  }
  Lists by_degree = lists_transpose(&degree_of, most + 1);
  IntVec order = {0};
  for (int32_t i = 0; i < shuffled.count; i++) {
    vec_push(&order, shuffled.at[by_degree.items.at[i]]);
  }
  lists_free(&by_degree);
  lists_free(&degree_of);
  vec_free(&shuffled);
  return order;
}

static void mark(CliqueFinder *finder, const int32_t *columns, int32_t count, bool value) {
  for (int32_t i = 0; i < count; i++) {
    finder->marked[columns[i]] = value;
  }
  finder->partition.work += (int64_t)WORK_PER_ENTRY * count;
}

// The candidate next to most others, and of those the one with the fewest other choices.
static int32_t best_candidate(CliqueFinder *finder) {
  const IntVec *candidates = &finder->candidates;
  mark(finder, candidates->at, candidates->count, true);
  int32_t best = NO_ITEM;
  int64_t best_score = INT64_MIN;
  for (int32_t i = 0; i < candidates->count; i++) {
    const int32_t *around = lists_begin(&finder->neighbours, candidates->at[i]);
    const int32_t degree = lists_size(&finder->neighbours, candidates->at[i]);
    int64_t score = 0;
    for (int32_t j = 0; j < degree; j++) {
      score += finder->marked[around[j]] ? INT32_MAX : -!finder->used[around[j]];
    }
    best = score > best_score ? candidates->at[i] : best;
    best_score = MAX(score, best_score);
    finder->partition.work += (int64_t)WORK_PER_ENTRY * degree;
  }
  mark(finder, candidates->at, candidates->count, false);
  return best;
}

static void keep_neighbours_of(CliqueFinder *finder, int32_t column) {
  const int32_t *around = lists_begin(&finder->neighbours, column);
  const int32_t degree = lists_size(&finder->neighbours, column);
  IntVec *candidates = &finder->candidates;
  mark(finder, around, degree, true);
  int32_t kept = 0;
  for (int32_t i = 0; i < candidates->count; i++) {
    candidates->at[kept] = candidates->at[i];
    kept += finder->marked[candidates->at[i]];
  }
  candidates->count = kept;
  mark(finder, around, degree, false);
}

// Adds a clique around an unused column, if it reaches `least` columns.
static void grow_clique(CliqueFinder *finder, int32_t column, int32_t least) {
  IntVec *candidates = &finder->candidates, *members = &finder->partition.cliques.items;
  const int32_t first = members->count;
  const int32_t *end = lists_end(&finder->neighbours, column);
  for (const int32_t *other = lists_begin(&finder->neighbours, column);
       other < end && candidates->count < MAX_CANDIDATES; other++) {
    if (!finder->used[*other]) {
      vec_push(candidates, *other);
    }
  }
  vec_push(members, column);
  while (candidates->count > 0) {
    const int32_t next = best_candidate(finder);
    vec_push(members, next);
    keep_neighbours_of(finder, next);
  }
  if (members->count - first < least) {
    members->count = first;
    return;
  }
  for (int32_t i = first; i < members->count; i++) {
    finder->used[members->at[i]] = true;
  }
  lists_close(&finder->partition.cliques);
}

static Cost dearest_cost(const SetCover *cover, const Lists *cliques, int32_t clique) {
  Cost dearest = 0;
  for (const int32_t *at = lists_begin(cliques, clique); at < lists_end(cliques, clique); at++) {
    dearest = MAX(dearest, set_cover_cost(cover, *at));
  }
  return dearest;
}

// A column that is left over is a clique of its own, and adds nothing.
CliquePartition clique_partition(const SetCover *cover, uint64_t seed) {
  CliqueFinder finder = {.neighbours = find_neighbours(cover),
                         .used = NEW(bool, cover->column_count),
                         .marked = NEW(bool, cover->column_count)};
  IntVec order = order_by_degree(&finder.neighbours, seed);
  for (int32_t least = 3; least > 0; least--) {
    for (int32_t i = 0; i < order.count; i++) {
      if (!finder.used[order.at[i]]) {
        grow_clique(&finder, order.at[i], least);
      }
    }
  }
  CliquePartition partition = finder.partition;
  for (int32_t column = 0; column < cover->column_count; column++) {
    partition.bound += set_cover_cost(cover, column);
  }
  for (int32_t clique = 0; clique < partition.cliques.count; clique++) {
    partition.bound -= dearest_cost(cover, &partition.cliques, clique);
  }
  partition.work +=
      WORK_PER_ENTRY * (cover->rows_of_column.items.count + 20 * (int64_t)cover->column_count);
  vec_free(&order);
  vec_free(&finder.candidates);
  lists_free(&finder.neighbours);
  memory_free(finder.used);
  memory_free(finder.marked);
  return partition;
}

// The rows that do not have two columns in one clique. The others are always covered.
static IntVec rows_between_cliques(const SetCover *cover, const Lists *cliques) {
  const Lists *rows = &cover->columns_of_row;
  Lists clique_of = lists_transpose(cliques, cover->column_count);
  int32_t *last_row = NEW(int32_t, cliques->count); // that has met each clique, from 1
  IntVec between = {0};
  for (int32_t row = 0; row < rows->count; row++) {
    bool is_inside = false;
    for (const int32_t *column = lists_begin(rows, row); column < lists_end(rows, row); column++) {
      int32_t *last = &last_row[clique_of.items.at[*column]];
      is_inside |= *last == row + 1;
      *last = row + 1;
    }
    if (!is_inside) {
      vec_push(&between, row);
    }
  }
  memory_free(last_row);
  lists_free(&clique_of);
  return between;
}

// Variable c + 1 says that column c must stay. A column that lies in only one of these rows, and
// shares it with one other, may go exactly if the other stays: that takes no clause.
static void encode_rows(const SetCover *cover, const IntVec *rows, Literal *may_go,
                        ClauseSink *sink) {
  const Lists *columns = &cover->columns_of_row;
  int32_t *row_count = NEW(int32_t, cover->column_count);
  for (int32_t i = 0; i < rows->count; i++) {
    for (const int32_t *at = lists_begin(columns, rows->at[i]);
         at < lists_end(columns, rows->at[i]); at++) {
      row_count[*at]++;
    }
  }
  IntVec clause = {0};
  for (int32_t i = 0; i < rows->count && !sink->stopped; i++) {
    const int32_t *at = lists_begin(columns, rows->at[i]), size = lists_size(columns, rows->at[i]);
    if (size == 2 && (row_count[at[0]] == 1 || row_count[at[1]] == 1)) {
      const int32_t lone = row_count[at[1]] == 1;
      may_go[at[lone]] = at[!lone] + 1;
      continue;
    }
    for (clause.count = 0; clause.count < size;) {
      vec_push(&clause, at[clause.count] + 1);
    }
    sink_clause(sink, clause.at, clause.count);
  }
  vec_free(&clause);
  memory_free(row_count);
}

Literal *clique_partition_encode(const CliquePartition *partition, const SetCover *cover,
                                 ClauseSink *sink) {
  const Lists *cliques = &partition->cliques;
  Literal *may_go = NEW(Literal, cover->column_count);
  for (int32_t column = 0; column < cover->column_count; column++) {
    may_go[column] = -sink_variable(sink);
  }
  IntVec rows = rows_between_cliques(cover, cliques), clause = {0};
  encode_rows(cover, &rows, may_go, sink);
  for (int32_t clique = 0; clique < cliques->count && !sink->stopped; clique++) {
    const Cost dearest = dearest_cost(cover, cliques, clique);
    clause.count = 0;
    for (const int32_t *at = lists_begin(cliques, clique); at < lists_end(cliques, clique); at++) {
      may_go[*at] = set_cover_cost(cover, *at) == dearest ? may_go[*at] : LITERAL_FALSE;
      vec_push(&clause, may_go[*at]);
    }
    if (dearest > 0) {
      sink_clause(sink, clause.at, clause.count);
    }
  }
  vec_free(&rows);
  vec_free(&clause);
  return may_go;
}

IntVec clique_partition_decode(const CliquePartition *partition, const Literal *may_go,
                               const SatSolver *solver) {
  const Lists *cliques = &partition->cliques;
  IntVec cover = {0};
  for (int32_t clique = 0; clique < cliques->count; clique++) {
    bool one_has_gone = false;
    for (const int32_t *at = lists_begin(cliques, clique); at < lists_end(cliques, clique); at++) {
      if (!one_has_gone && sat_value(solver, may_go[*at])) {
        one_has_gone = true;
      } else {
        vec_push(&cover, *at);
      }
    }
  }
  return cover;
}
