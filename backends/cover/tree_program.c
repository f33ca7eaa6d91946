// Dynamic programming over a branch decomposition, which is built greedily as the program runs.
// A part is a set of columns, and its boundary is the rows that it shares with other parts. A state
// is a choice of its columns, known by its cost and the boundary rows that it covers. Each column
// starts as a part. Parts are joined in twos, and a row that only one part has left is closed.
//
// A state that leaves a closed row uncovered pays for a patch, the row's cheapest column. That adds
// no cheaper cover and loses none, and it is what lets one state dominate another. The parts share
// no cost, so their cheapest states add up to a lower bound at any time.
#include "backends/cover/tree_program.h"

#include "backends/cover/tree_join.h"

// A row's score is twice the boundary that closing it leaves, less the largest that goes into it.
#define SCORES (2 * TREE_MAX_BOUNDARY + 1)
#define NO_SCORE UINT16_MAX
#define MAX_PAIRS (1 << 24)
#define BYTES_PER_PAIR 128 // at worst, as a candidate, its hash entry and a state
#define WORK_PER_JOIN 500
#define WORK_PER_ENTRY 4

typedef struct {
  TreeStates states;
  int32_t boundary_count;
  int32_t boundary[]; // rising
} TreePart;

typedef struct {
  int64_t seen_at;    // the last pass over some parts that met it
  int32_t times_seen; // in that pass
  int32_t part_count; // of those that have it
} TreeRow;

struct TreeProgram {
  const SetCover *cover;
  int64_t memory;   // what is left of it
  TreePart **parts; // by column that leads a part; NULL until it is first joined
  int32_t *leader;  // by column: a union-find forest
  TreeRow *rows;
  uint16_t *score;      // by row
  IntVec queue[SCORES]; // rows by score; an entry is stale if the row's score has changed
  int32_t scored_rows;  // the first pass over the rows has come this far
  int64_t pass;
  IntVec found;  // the parts of one row
  IntVec traces; // trace column_count + i is the union of traces 2i and 2i + 1; a lower is a column
  int32_t closing;    // the row whose parts are being joined, or NO_ITEM
  int32_t joining[2]; // the parts of the join in hand; the first is NO_ITEM without one
  int32_t boundary[TREE_MAX_BOUNDARY], boundary_count; // of their union
  int32_t closed_count;                                // of the rows that it closes
  TreeJoinPlan plan;
  TreeJoin *join;
  int64_t budget;
  TreeProgress progress;
};

bool tree_program_supports(const SetCover *cover) {
  for (int32_t column = 0; column < cover->column_count; column++) {
    if (lists_size(&cover->rows_of_column, column) > TREE_MAX_BOUNDARY) {
      return false;
    }
  }
  return true;
}

static int32_t cheapest_column(const SetCover *cover, int32_t row) {
  const Lists *columns = &cover->columns_of_row;
  int32_t best = *lists_begin(columns, row);
  for (const int32_t *at = lists_begin(columns, row); cover->costs && at < lists_end(columns, row);
       at++) {
    best = cover->costs[*at] < cover->costs[best] ? *at : best;
  }
  return best;
}

static Cost patch_cost(const SetCover *cover, int32_t row) {
  return cover->costs ? cover->costs[cheapest_column(cover, row)] : 1;
}

static void set_part(TreeProgram *program, int32_t leader, const TreeState *states, int32_t count) {
  TreePart *part =
      memory_zeroed(1, sizeof *part + sizeof(int32_t) * (size_t)program->boundary_count);
  part->states = (TreeStates){CLONE(TreeState, states, count), count, (size_t)count};
  part->boundary_count = program->boundary_count;
  for (int32_t i = 0; i < part->boundary_count; i++) {
    part->boundary[i] = program->boundary[i];
  }
  program->parts[leader] = part;
  program->progress.bound += states[0].cost;
  program->memory -= count * (int64_t)sizeof *states;
}

static void drop_part(TreeProgram *program, int32_t leader) {
  TreePart *part = program->parts[leader];
  if (part) {
    program->progress.bound -= part->states.at[0].cost;
    program->memory += part->states.count * (int64_t)sizeof *part->states.at;
    memory_free(part->states.at);
    memory_free(part);
    program->parts[leader] = NULL;
  }
}

// A column is left out or taken, and taken for sure if a row has no other.
static void make_leaf(TreeProgram *program, int32_t column) {
  const Lists *rows = &program->cover->rows_of_column;
  int32_t count = 0;
  Mask all = {{0}};
  for (const int32_t *row = lists_begin(rows, column); row < lists_end(rows, column); row++) {
    if (lists_size(&program->cover->columns_of_row, *row) > 1) {
      all = mask_or(all, mask_of(count));
      program->boundary[count++] = *row;
    }
  }
  program->boundary_count = count;
  const TreeState states[] = {{.trace = {NO_ITEM}},
                              {all, set_cover_cost(program->cover, column), {column}}};
  const int32_t forced = count < lists_size(rows, column);
  set_part(program, column, states + forced, 2 - forced);
}

TreeProgram *tree_program_new(const SetCover *cover, int64_t memory) {
  TreeProgram *program = NEW(TreeProgram, 1);
  *program = (TreeProgram){
      .cover = cover,
      .memory = memory,
      .parts = NEW(TreePart *, cover->column_count),
      .leader = NEW(int32_t, cover->column_count),
      .rows = NEW(TreeRow, cover->row_count),
      .score = NEW(uint16_t, cover->row_count),
      .closing = NO_ITEM,
      .joining = {NO_ITEM},
      .join = tree_join_new(),
  };
  for (int32_t column = 0; column < cover->column_count; column++) {
    program->leader[column] = column;
  }
  for (int32_t row = 0; row < cover->row_count; row++) {
    const int32_t count = lists_size(&cover->columns_of_row, row);
    const int32_t first = *lists_begin(&cover->columns_of_row, row);
    program->rows[row].part_count = count;
    program->score[row] = NO_SCORE;
    program->progress.open_rows += count > 1;
    if (count == 1 && !program->parts[first]) {
      make_leaf(program, first);
    }
  }
  return program;
}

void tree_program_free(TreeProgram *program) {
  if (program == NULL) {
    return;
  }
  for (int32_t column = 0; column < program->cover->column_count; column++) {
    drop_part(program, column);
  }
  for (int32_t score = 0; score < SCORES; score++) {
    vec_free(&program->queue[score]);
  }
  memory_free(program->parts);
  memory_free(program->leader);
  memory_free(program->rows);
  memory_free(program->score);
  vec_free(&program->found);
  vec_free(&program->traces);
  tree_join_free(program->join);
  memory_free(program);
}

// Lists the leaders of the row's parts in `found`.
static void find_parts(TreeProgram *program, int32_t row) {
  const Lists *columns = &program->cover->columns_of_row;
  IntVec *found = &program->found;
  int32_t *leader = program->leader;
  found->count = 0;
  for (const int32_t *at = lists_begin(columns, row); found->count < program->rows[row].part_count;
       at++) {
    int32_t part = *at, i = 0;
    while (leader[part] != part) {
      part = leader[part] = leader[leader[part]];
    }
    while (i < found->count && found->at[i] != part) {
      i++;
    }
    if (i == found->count) {
      vec_push(found, part);
    }
    program->budget -= WORK_PER_ENTRY + i;
  }
}

static void rescore(TreeProgram *program, int32_t row) {
  const Lists *leaves = &program->cover->rows_of_column;
  const int32_t part_count = program->rows[row].part_count;
  program->score[row] = NO_SCORE;
  if (part_count < 2 || part_count > TREE_MAX_BOUNDARY) {
    return;
  }
  find_parts(program, row);
  program->pass++;
  int32_t left = 0, largest = 0;
  for (int32_t i = 0; i < part_count; i++) {
    const int32_t leader = program->found.at[i];
    const TreePart *part = program->parts[leader];
    const int32_t *boundary = part ? part->boundary : lists_begin(leaves, leader);
    const int32_t count = part ? part->boundary_count : lists_size(leaves, leader);
    for (int32_t j = 0; j < count; j++) {
      TreeRow *other = &program->rows[boundary[j]];
      other->times_seen = other->seen_at == program->pass ? other->times_seen + 1 : 1;
      other->seen_at = program->pass;
      left += (other->times_seen == 1) - (other->times_seen == other->part_count);
    }
    largest = MAX(largest, count);
    program->budget -= (int64_t)WORK_PER_ENTRY * count;
  }
  if (left <= TREE_MAX_BOUNDARY) {
    program->score[row] = (uint16_t)MAX(2 * left - largest, 0);
    vec_push(&program->queue[program->score[row]], row);
  }
}

static int32_t take_best_row(TreeProgram *program) {
  for (int32_t score = 0; score < SCORES; score++) {
    for (IntVec *rows = &program->queue[score]; rows->count > 0;) {
      const int32_t row = rows->at[--rows->count];
      if (program->score[row] == score && program->rows[row].part_count > 1) {
        program->score[row] = NO_SCORE;
        return row;
      }
    }
  }
  return NO_ITEM;
}

// Merges the boundaries of two parts. False if too many rows stay open.
static bool plan_join(TreeProgram *program, const TreePart *const parts[2]) {
  TreeJoinPlan *plan = &program->plan;
  int32_t at[2] = {0, 0};
  program->boundary_count = program->closed_count = 0;
  plan->closed = (Mask){{0}};
  while (at[0] < parts[0]->boundary_count || at[1] < parts[1]->boundary_count) {
    int32_t next[2];
    for (int32_t side = 0; side < 2; side++) {
      next[side] =
          at[side] < parts[side]->boundary_count ? parts[side]->boundary[at[side]] : INT32_MAX;
    }
    const int32_t row = MIN(next[0], next[1]);
    Mask open = {{0}}, closed = {{0}};
    if (next[0] == next[1] && program->rows[row].part_count == 2) {
      plan->closed_patch[program->closed_count] = patch_cost(program->cover, row);
      closed = mask_of(program->closed_count++);
      plan->closed = mask_or(plan->closed, closed);
    } else if (program->boundary_count == TREE_MAX_BOUNDARY) {
      return false;
    } else {
      plan->open_patch[program->boundary_count] = patch_cost(program->cover, row);
      program->boundary[program->boundary_count] = row;
      open = mask_of(program->boundary_count++);
    }
    for (int32_t side = 0; side < 2; side++) {
      plan->half[side].states = &parts[side]->states;
      if (next[side] == row) {
        plan->half[side].open[at[side]] = open;
        plan->half[side].closed[at[side]++] = closed;
      }
    }
  }
  return true;
}

// Moves the part with the fewest states, from `first` on in `found`, to that place.
static const TreePart *select_smallest(TreeProgram *program, int32_t first) {
  int32_t *found = program->found.at;
  for (int32_t i = first; i < program->found.count; i++) {
    const int32_t leader = found[i];
    if (!program->parts[leader]) {
      make_leaf(program, leader);
    }
    if (program->parts[leader]->states.count < program->parts[found[first]]->states.count) {
      found[i] = found[first];
      found[first] = leader;
    }
  }
  return program->parts[found[first]];
}

// Starts on the two smallest parts of the row that is closing. False if that join is too large.
static bool start_join(TreeProgram *program) {
  find_parts(program, program->closing);
  const TreePart *parts[2];
  parts[1] = select_smallest(program, 0);
  parts[0] = select_smallest(program, 1);
  const int64_t pairs = (int64_t)parts[0]->states.count * parts[1]->states.count;
  const int64_t traces = program->cover->column_count + (int64_t)program->traces.count + 2 * pairs;
  program->budget -= WORK_PER_JOIN;
  if (pairs > MAX_PAIRS || pairs * BYTES_PER_PAIR > program->memory || traces > INT32_MAX / 2 ||
      !plan_join(program, parts)) {
    return false;
  }
  program->joining[0] = program->found.at[1];
  program->joining[1] = program->found.at[0];
  tree_join_start(program->join, &program->plan);
  return true;
}

static int32_t unite_traces(TreeProgram *program, const int32_t trace[2]) {
  if (trace[0] == NO_ITEM || trace[1] == NO_ITEM) {
    return MAX(trace[0], trace[1]);
  }
  vec_append(&program->traces, trace, 2);
  program->memory -= 4 * (int64_t)sizeof *trace; // with room to grow
  return program->cover->column_count + program->traces.count / 2 - 1;
}

static void finish_join(TreeProgram *program, const TreeStates *states) {
  const int32_t leader = program->joining[0];
  for (int32_t side = 0; side < 2; side++) {
    const TreePart *half = program->parts[program->joining[side]];
    for (int32_t i = 0; i < half->boundary_count; i++) {
      program->rows[half->boundary[i]].part_count--;
    }
    drop_part(program, program->joining[side]);
  }
  set_part(program, leader, states->at, states->count);
  TreePart *part = program->parts[leader];
  for (int32_t i = 0; i < states->count; i++) {
    part->states.at[i].trace[0] = unite_traces(program, states->at[i].trace);
  }
  for (int32_t i = 0; i < part->boundary_count; i++) {
    program->rows[part->boundary[i]].part_count++;
  }
  program->leader[program->joining[1]] = leader;
  program->joining[0] = NO_ITEM;
  program->progress.open_rows -= program->closed_count;
  if (program->rows[program->closing].part_count == 0) {
    program->closing = NO_ITEM;
    for (int32_t i = 0; i < part->boundary_count; i++) {
      rescore(program, part->boundary[i]);
    }
  }
}

TreeProgress tree_program_run(TreeProgram *program, int64_t work) {
  program->budget = work;
  while (program->budget > 0 && !program->progress.over) {
    if (program->scored_rows < program->cover->row_count) {
      rescore(program, program->scored_rows++);
    } else if (program->joining[0] != NO_ITEM) {
      const TreeStates *states = tree_join_run(program->join, &program->budget);
      if (states) {
        finish_join(program, states);
      }
    } else if (program->closing == NO_ITEM) {
      program->closing = take_best_row(program);
      program->progress.over = program->closing == NO_ITEM;
    } else if (!start_join(program)) {
      program->closing = NO_ITEM;
    }
  }
  program->progress.work = work - program->budget;
  return program->progress;
}

IntVec tree_program_cover(const TreeProgram *program) {
  const SetCover *cover = program->cover;
  bool *chosen = NEW(bool, cover->column_count);
  IntVec stack = {0};
  for (int32_t column = 0; column < cover->column_count; column++) {
    if (program->parts[column]) {
      vec_push(&stack, program->parts[column]->states.at[0].trace[0]);
    }
  }
  while (stack.count > 0) {
    const int32_t trace = stack.at[--stack.count];
    if (trace >= cover->column_count) {
      vec_append(&stack, program->traces.at + 2 * (size_t)(trace - cover->column_count), 2);
    } else if (trace != NO_ITEM) {
      chosen[trace] = true;
    }
  }
  const Lists *columns = &cover->columns_of_row;
  for (int32_t row = 0; row < cover->row_count; row++) {
    const int32_t *column = lists_begin(columns, row);
    while (column < lists_end(columns, row) && !chosen[*column]) {
      column++;
    }
    chosen[cheapest_column(cover, row)] |= column == lists_end(columns, row);
  }
  const IntVec solution = vec_from_marks(chosen, cover->column_count);
  vec_free(&stack);
  memory_free(chosen);
  return solution;
}
