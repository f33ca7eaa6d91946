// The claim for set cover: a variable for each column that remains, a clause for each row that
// remains, and chosen columns that cost at most `bound` less the forced ones. The reductions, in
// any order:
//
//   drop-row R S     every remaining column of row S is one of row R, so covering S covers R
//   drop-column C D  every remaining row of column C is one of column D, which costs no more
//   drop-unused C    column C has no remaining row
//   force C R        C is the last column of row R: it is counted, and it and its rows are dropped
#include "driver/proof/claim.h"

// The rows or the columns.
typedef struct {
  const char *name;
  const Lists *members; // of the other side
  bool *dropped;
} RemainingLines;

typedef struct {
  Reductions *reductions;
  RemainingLines rows, columns;
  const SetCover *cover;
  Cost forced;
} Remainder;

static void hash(const Problem *problem, Hasher *hasher) {
  const SetCover *cover = &problem->cover;
  HASH(hasher, cover->row_count, cover->column_count);
  for (int32_t row = 0; row < cover->row_count; row++) {
    HASH(hasher, lists_size(&cover->columns_of_row, row));
    hasher_add(hasher, lists_begin(&cover->columns_of_row, row),
               lists_size(&cover->columns_of_row, row));
  }
  for (int32_t column = 0; cover->column_at != NULL && column < cover->column_count; column++) {
    HASH(hasher, cover->column_at[column].x, cover->column_at[column].y);
  }
  const bool is_weighted = claim_version(problem) > 1;
  for (int32_t column = 0; is_weighted && column < cover->column_count; column++) {
    claim_hash_cost(hasher, cover->costs[column]);
  }
}

static bool take_remaining(const Remainder *remainder, Span *line, const RemainingLines *side,
                           int32_t *index, Error *error) {
  const char *at = span_trim(*line).begin;
  return reduction_take_index(remainder->reductions, line, side->name, side->members->count, index,
                              error) &&
         (!side->dropped[*index] || REJECT_AT(remainder->reductions->source, at, error,
                                              "%d is %s that is already gone", *index, side->name));
}

// Whether the remaining members of `index` are all in the rising list from `other` to `end`.
static bool members_within(const RemainingLines *side, int32_t index, const RemainingLines *across,
                           const int32_t *other, const int32_t *end) {
  for (int32_t i = 0; i < lists_size(side->members, index); i++) {
    const int32_t member = lists_begin(side->members, index)[i];
    while (other != end && *other < member) {
      other++;
    }
    if (!across->dropped[member] && (other == end || *other != member)) {
      return false;
    }
  }
  return true;
}

static bool is_proper_part(const RemainingLines *side, int32_t part, int32_t whole,
                           const RemainingLines *across) {
  return part != whole && members_within(side, part, across, lists_begin(side->members, whole),
                                         lists_end(side->members, whole));
}

// Each rule applies itself to its two indices, and says whether it held.

static bool drop_row(Remainder *remainder, int32_t row, int32_t witness) {
  remainder->rows.dropped[row] = true;
  return is_proper_part(&remainder->rows, witness, row, &remainder->columns);
}

static bool drop_column(Remainder *remainder, int32_t column, int32_t witness) {
  remainder->columns.dropped[column] = true;
  return set_cover_cost(remainder->cover, witness) <= set_cover_cost(remainder->cover, column) &&
         is_proper_part(&remainder->columns, column, witness, &remainder->rows);
}

static bool drop_unused(Remainder *remainder, int32_t column, int32_t none) {
  (void)none;
  remainder->columns.dropped[column] = true;
  return members_within(&remainder->columns, column, &remainder->rows, NULL, NULL);
}

static bool force(Remainder *remainder, int32_t column, int32_t row) {
  const Lists *rows_of_column = remainder->columns.members;
  for (int32_t i = 0; i < lists_size(rows_of_column, column); i++) {
    remainder->rows.dropped[lists_begin(rows_of_column, column)[i]] = true;
  }
  remainder->columns.dropped[column] = true;
  remainder->forced += set_cover_cost(remainder->cover, column);
  return members_within(&remainder->rows, row, &remainder->columns, NULL, NULL);
}

static bool apply(Remainder *remainder, Span line, Error *error) {
  const RemainingLines *rows = &remainder->rows, *columns = &remainder->columns;
  const struct {
    const char *name;
    const RemainingLines *first, *second;
    bool (*apply)(Remainder *remainder, int32_t first, int32_t second);
  } rules[] = {
      {"drop-row", rows, rows, drop_row},
      {"drop-column", columns, columns, drop_column},
      {"drop-unused", columns, NULL, drop_unused},
      {"force", columns, rows, force},
  };
  Span rest = line, name;
  const bool is_named = span_take_word(&rest, &name);
  for (size_t i = 0; is_named && i < COUNT_OF(rules); i++) {
    if (span_equals(name, rules[i].name)) {
      int32_t first, second = 0;
      return take_remaining(remainder, &rest, rules[i].first, &first, error) &&
             (rules[i].second == NULL ||
              take_remaining(remainder, &rest, rules[i].second, &second, error)) &&
             ((span_size(span_trim(rest)) == 0 && rules[i].apply(remainder, first, second)) ||
              REJECT_AT(remainder->reductions->source, line.begin, error,
                        "the reduction %s does not hold", span_quote(line).text));
    }
  }
  return REJECT_AT(remainder->reductions->source, line.begin, error,
                   "%s is no reduction of set cover", span_quote(line).text);
}

// Appends the remaining members of `index` that are not yet seen.
static void visit_members(const RemainingLines *side, int32_t index, bool *seen, IntVec *queue) {
  for (int32_t i = 0; i < lists_size(side->members, index); i++) {
    const int32_t member = lists_begin(side->members, index)[i];
    if (!seen[member]) {
      seen[member] = true;
      vec_push(queue, member);
    }
  }
}

// The remaining columns, breadth first, in a group for each connected part. Without a geometry,
// their place in that order is their position.
static int32_t list_inputs(const SetCover *cover, const Remainder *remainder,
                           const Literal *variables, CountInput *inputs) {
  bool *seen_row = CLONE(bool, remainder->rows.dropped, cover->row_count);
  bool *seen_column = CLONE(bool, remainder->columns.dropped, cover->column_count);
  IntVec columns = {0}, rows = {0};
  int32_t count = 0;
  for (int32_t first = 0, group = 0; first < cover->column_count; first++) {
    if (seen_column[first]) {
      continue;
    }
    seen_column[first] = true;
    for (vec_push(&columns, first); count < columns.count; count++) {
      const int32_t column = columns.at[count];
      const Point at = cover->column_at != NULL ? cover->column_at[column] : (Point){count, 0};
      inputs[count] = (CountInput){variables[column], group, at, set_cover_cost(cover, column)};
      rows.count = 0;
      visit_members(&remainder->columns, column, seen_row, &rows);
      for (int32_t i = 0; i < rows.count; i++) {
        visit_members(&remainder->rows, rows.at[i], seen_column, &columns);
      }
    }
    group++;
  }
  vec_free(&columns);
  vec_free(&rows);
  memory_free(seen_row);
  memory_free(seen_column);
  return count;
}

static void encode(const Problem *problem, const Remainder *remainder, Cost bound,
                   ProofClaim *claim) {
  const SetCover *cover = &problem->cover;
  Literal *variables = NEW(Literal, cover->column_count);
  for (int32_t column = 0; column < cover->column_count; column++) {
    variables[column] =
        remainder->columns.dropped[column] ? LITERAL_FALSE : sink_variable(&claim->sink);
  }
  IntVec clause = {0};
  for (int32_t row = 0; row < cover->row_count; row++) {
    if (!remainder->rows.dropped[row]) {
      clause.count = 0;
      for (int32_t i = 0; i < lists_size(&cover->columns_of_row, row); i++) {
        vec_push(&clause, variables[lists_begin(&cover->columns_of_row, row)[i]]);
      }
      sink_clause(&claim->sink, clause.at, clause.count);
    }
  }
  CountInput *inputs = NEW(CountInput, claim->sink.variable_count);
  const int32_t count = list_inputs(cover, remainder, variables, inputs);
  const Cost left = cost_less(bound, remainder->forced);
  if (claim_version(problem) > 1) {
    claim_sum_at_most(claim, inputs, count, left);
  } else {
    claim_at_most(claim, inputs, count, cost_as_count(left));
  }
  memory_free(inputs);
  vec_free(&clause);
  memory_free(variables);
}

static bool build(const Problem *problem, Cost bound, Reductions *reductions, ProofClaim *claim,
                  Error *error) {
  const SetCover *cover = &problem->cover;
  Remainder remainder = {
      .reductions = reductions,
      .cover = cover,
      .rows = {"a row", &cover->columns_of_row, NEW(bool, cover->row_count)},
      .columns = {"a column", &cover->rows_of_column, NEW(bool, cover->column_count)},
  };
  bool holds = true;
  for (Span line; holds && span_take_line(&reductions->rest, &line);) {
    holds = apply(&remainder, line, error);
  }
  if (holds) {
    encode(problem, &remainder, bound, claim);
  }
  memory_free(remainder.rows.dropped);
  memory_free(remainder.columns.dropped);
  return holds;
}

const ClaimType cover_claim = {
    &set_cover_type,
    "a variable for each remaining column, a clause for each remaining row, a geometric totalizer",
    hash,
    build,
    .has_reductions = true,
};
