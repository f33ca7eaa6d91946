// Three rules, each of which keeps the optimum:
//   a row with one column forces it, and the rows that it covers go;
//   a column whose rows all belong to another column goes;
//   a row that has all the columns of another row goes.
// Rows and columns are two sides of one structure, and both dominance rules ask the same question:
// which lists contain this one? The answer changes only when the list shrinks, so only then is it
// queued again. Candidates share a rare member of the list, and most fail on a 64-bit signature.
#include "encoders/cover/presolve.h"

#include "core/cover_part.h"
#include "encoders/cover/presolve_screen.h"

// Only dense problems, on which the rules are quadratic, come near this limit on the work.
#define WORK_PER_ENTRY 400
#define WORK_AT_LEAST 200000000
#define WORK_BETWEEN_POLLS 1000000
#define RARE_ENOUGH 12

// A row's columns, or a column's rows.
typedef struct {
  uint64_t signature; // one bit for each member
  int32_t start;
  int32_t length; // members that are gone stay until the list is tidied
} Line;

typedef struct {
  Line *lines;
  int32_t *members;
  int32_t *size; // members that are not gone
  bool *gone, *queued;
  IntVec queue;
} Side;

typedef struct {
  Side rows, columns;
  IntVec forced;
  const Deadline *deadline;
  int64_t work, work_limit, next_poll;
  bool stopped;
} Presolver;

static uint64_t signature_bit(int32_t member) {
  return (uint64_t)1 << ((uint32_t)member * 0x9e3779b1U >> 26);
}

static Side side_new(int32_t count, int32_t members) {
  return (Side){
      .lines = NEW(Line, count),
      .members = NEW(int32_t, members + 1),
      .size = NEW(int32_t, count),
      .gone = NEW(bool, count),
      .queued = NEW(bool, count),
  };
}

static void enqueue(Side *side, int32_t index) {
  side->queued[index] = true;
  vec_push(&side->queue, index);
}

static void sign(Line *line, const int32_t *members) {
  uint64_t signature = 0;
  for (int32_t i = 0; i < line->length; i++) {
    signature |= signature_bit(members[i]);
  }
  line->signature = signature;
}

// Copies the members that are not gone, and returns their number. `to` may be `from`.
static int32_t copy_remaining(const int32_t *from, int32_t count, const bool *gone, int32_t *to) {
  int32_t kept = 0;
  for (int32_t i = 0; i < count; i++) {
    const int32_t member = from[i];
    to[kept] = member;
    kept += !gone[member];
  }
  return kept;
}

static void side_fill(Side *side, const Side *other, const Lists *lists, int32_t count) {
  for (int32_t i = 0, start = 0; i < count; i++) {
    if (!side->gone[i]) {
      int32_t *members = side->members + start;
      side->size[i] =
          copy_remaining(lists_begin(lists, i), lists_size(lists, i), other->gone, members);
      side->lines[i] = (Line){0, start, side->size[i]};
      sign(&side->lines[i], members);
      start += side->size[i];
    }
  }
}

static void side_free(Side *side) {
  free(side->lines);
  free(side->members);
  free(side->size);
  free(side->gone);
  free(side->queued);
  vec_free(&side->queue);
}

static void remove_line(Side *side, Side *other, int32_t index) {
  Line *line = &side->lines[index];
  const int32_t *members = side->members + line->start;
  side->gone[index] = true;
  line->signature = 0; // so that it contains nothing
  for (int32_t i = 0, length = line->length; i < length; i++) {
    const int32_t member = members[i];
    other->size[member]--;
    if (!other->queued[member] && !other->gone[member]) {
      enqueue(other, member);
    }
  }
}

static void tidy(Side *side, const Side *other, int32_t index) {
  Line *line = &side->lines[index];
  if (line->length == side->size[index]) {
    return;
  }
  int32_t *members = side->members + line->start;
  line->length = copy_remaining(members, line->length, other->gone, members);
  sign(line, members);
}

// Whether `outer` has every member of `inner`, which is tidy.
static bool contains(const Side *side, const Line *outer, const Line *inner, int64_t *work) {
  const int32_t *at = side->members + outer->start;
  const int32_t *end = at + outer->length;
  for (int32_t i = 0; i < inner->length; i++) {
    const int32_t member = side->members[inner->start + i];
    for (ptrdiff_t step = end - at; step > 32;) {
      step /= 2;
      at += step < end - at && at[step] <= member ? step : 0;
    }
    while (at < end && *at < member) {
      at++;
    }
    ++*work;
    if (at == end || *at++ != member) {
      return false;
    }
  }
  return true;
}

// The lines that could contain a tidy line that is not empty.
typedef struct {
  const int32_t *first;
  int32_t left;
} Candidates;

static Candidates candidates_for(const Side *side, const Side *other, int32_t index) {
  const int32_t *members = side->members + side->lines[index].start;
  int32_t rarest = members[0];
  for (int32_t i = 1; i < side->lines[index].length && other->lines[rarest].length > RARE_ENOUGH;
       i++) {
    rarest = other->lines[members[i]].length < other->lines[rarest].length ? members[i] : rarest;
  }
  return (Candidates){other->members + other->lines[rarest].start, other->lines[rarest].length};
}

// Walks backwards, since the lines that went first gather at the front. NO_ITEM at the end.
static int32_t next_container(const Side *side, int32_t index, Candidates *candidates,
                              int64_t *work) {
  const Line *inner = &side->lines[index];
  int32_t found = NO_ITEM;
  int32_t left = candidates->left;
  while (left > 0) {
    const int32_t candidate = candidates->first[--left];
    const Line *outer = &side->lines[candidate];
    if (!(inner->signature & ~outer->signature) && candidate != index &&
        contains(side, outer, inner, work)) {
      found = candidate;
      break;
    }
  }
  *work += candidates->left - left;
  candidates->left = left;
  return found;
}

static void examine_column(Presolver *presolver, int32_t column) {
  Side *columns = &presolver->columns;
  if (columns->size[column] > 0) {
    Candidates candidates = candidates_for(columns, &presolver->rows, column);
    if (next_container(columns, column, &candidates, &presolver->work) == NO_ITEM) {
      return;
    }
  }
  remove_line(columns, &presolver->rows, column);
}

static void force(Presolver *presolver, int32_t column) {
  Side *columns = &presolver->columns;
  vec_push(&presolver->forced, column);
  tidy(columns, &presolver->rows, column);
  columns->gone[column] = true;
  const Line line = columns->lines[column];
  for (int32_t i = 0; i < line.length; i++) {
    remove_line(&presolver->rows, columns, columns->members[line.start + i]);
  }
}

static void examine_row(Presolver *presolver, int32_t row) {
  Side *rows = &presolver->rows;
  if (rows->size[row] == 1) {
    force(presolver, rows->members[rows->lines[row].start]);
    return;
  }
  Candidates candidates = candidates_for(rows, &presolver->columns, row);
  int32_t implied = NO_ITEM;
  while ((implied = next_container(rows, row, &candidates, &presolver->work)) != NO_ITEM) {
    remove_line(rows, &presolver->columns, implied);
  }
}

static bool must_stop(Presolver *presolver) {
  if (presolver->work >= presolver->next_poll && !presolver->stopped) {
    presolver->next_poll = presolver->work + WORK_BETWEEN_POLLS;
    presolver->stopped =
        presolver->work > presolver->work_limit || deadline_passed(presolver->deadline);
  }
  return presolver->stopped;
}

// Examining a line queues only lines of the other side.
static void drain(Presolver *presolver, Side *side, const Side *other,
                  void (*examine)(Presolver *, int32_t)) {
  for (int32_t i = 0; i < side->queue.count && !must_stop(presolver); i++) {
    const int32_t index = side->queue.at[i];
    side->queued[index] = false;
    if (!side->gone[index]) {
      presolver->work += side->lines[index].length;
      tidy(side, other, index);
      examine(presolver, index);
    }
  }
  side->queue.count = 0;
}

static void take_kernel(const SetCover *cover, const IntVec *rows, const bool *banned,
                        Reduction *reduction) {
  CoverCutter cutter = cover_cutter_new(cover);
  const CoverPart part = cover_cut(&cutter, rows->at, rows->count, banned);
  cover_cutter_free(&cutter);
  *reduction = (Reduction){.kernel = cover_as_problem(&part.cover), .origin = part.origin.at};
}

static Presolver presolver_new(const SetCover *cover, const uint8_t *verdicts,
                               const Deadline *deadline) {
  const int32_t entries = cover->columns_of_row.items.count;
  Presolver presolver = {
      .rows = side_new(cover->row_count, entries),
      .columns = side_new(cover->column_count, entries),
      .deadline = deadline,
      .work_limit = WORK_AT_LEAST + WORK_PER_ENTRY * (int64_t)entries,
  };
  for (int32_t column = 0; column < cover->column_count; column++) {
    presolver.columns.gone[column] = verdicts[column] == COLUMN_DOMINATED;
    if (verdicts[column] == COLUMN_UNTESTED) {
      enqueue(&presolver.columns, column);
    }
  }
  for (int32_t row = 0; row < cover->row_count; row++) {
    enqueue(&presolver.rows, row);
  }
  side_fill(&presolver.rows, &presolver.columns, &cover->columns_of_row, cover->row_count);
  side_fill(&presolver.columns, &presolver.rows, &cover->rows_of_column, cover->column_count);
  return presolver;
}

// Takes the verdicts over.
static void reduce(const SetCover *cover, uint8_t *verdicts, const Deadline *deadline,
                   Reduction *reduction) {
  Presolver presolver = presolver_new(cover, verdicts, deadline);
  free(verdicts);
  do {
    drain(&presolver, &presolver.columns, &presolver.rows, examine_column);
    drain(&presolver, &presolver.rows, &presolver.columns, examine_row);
  } while (presolver.columns.queue.count > 0 && !presolver.stopped);

  IntVec rows = {0};
  for (int32_t row = 0; row < cover->row_count; row++) {
    if (!presolver.rows.gone[row]) {
      vec_push(&rows, row);
    }
  }
  take_kernel(cover, &rows, presolver.columns.gone, reduction);
  reduction->forced = presolver.forced;
  vec_free(&rows);
  side_free(&presolver.rows);
  side_free(&presolver.columns);
}

void cover_presolve_without(const SetCover *cover, const bool *banned, const Deadline *deadline,
                            Reduction *reduction) {
  uint8_t *verdicts = NEW(uint8_t, cover->column_count);
  for (int32_t column = 0; column < cover->column_count; column++) {
    verdicts[column] = banned[column] ? COLUMN_DOMINATED : COLUMN_UNTESTED;
  }
  reduce(cover, verdicts, deadline, reduction);
}

void cover_presolve_on_threads(const Problem *problem, int32_t threads, const Deadline *deadline,
                               Reduction *reduction) {
  const SetCover *cover = &problem->cover;
  int32_t row = 0;
  while (row < cover->row_count && lists_size(&cover->columns_of_row, row) > 0) {
    row++;
  }
  if (row < cover->row_count) {
    take_kernel(cover, &(IntVec){&row, 1, 1}, NULL, reduction);
    reduction->lower_bound = UNBOUNDED;
  } else {
    reduce(cover, cover_screen_columns(cover, threads, deadline), deadline, reduction);
  }
  reduction->kernel.any_will_do = problem->any_will_do;
  reduction->kernel.limit = bound_less(problem->limit, reduction->forced.count);
}

void cover_presolve(const Problem *problem, int32_t bound, const Deadline *deadline,
                    Reduction *reduction) {
  (void)bound; // no rule depends on it
  cover_presolve_on_threads(problem, 1, deadline, reduction);
}
