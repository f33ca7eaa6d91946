// Given prices on the rows, a solution costs at least: what has been spent, plus the price of each
// row's unmet demand, plus for each later column the lesser of its two values' reduced costs.
#include "backends/count/stages.h"

#include "backends/cover/frontier_order.h"

#define SWEEPS 32
#define FEW_COLUMNS 16
#define RELATIVE_MARGIN 1e-9

// Where the rows lie near each other, by their places in the component. A row that has most of the
// columns, such as a budget, is open throughout whatever the order, and is left out.
static SetCover neighbourhoods(const Inequalities *system, const IntVec *rows,
                               const IntVec *columns) {
  const Lists *lists = &system->incidence.columns_of_row;
  SetCover cover = {.column_count = columns->count};
  for (int32_t i = 0; i < rows->count; i++) {
    if (lists_size(lists, rows->at[i]) <= columns->count / 2) {
      for (const int32_t *at = lists_begin(lists, rows->at[i]); at < lists_end(lists, rows->at[i]);
           at++) {
        vec_push(&cover.columns_of_row.items, ints_find(columns, *at));
      }
      lists_close(&cover.columns_of_row);
    }
  }
  set_cover_index(&cover);
  return cover;
}

// The columns of each row in turn, in the order of a frontier search, and then the rest.
static IntVec order_columns(const Inequalities *system, const IntVec *rows, const IntVec *columns,
                            const Deadline *deadline) {
  if (columns->count <= FEW_COLUMNS) {
    return vec_clone(columns);
  }
  SetCover cover = neighbourhoods(system, rows, columns);
  FrontierOrder order = {0};
  const bool found = cover.row_count > 0 && frontier_order_find(&cover, SWEEPS, deadline, &order);
  IntVec places = {0}, ordered = {0};
  for (int32_t i = 0; found && i < order.rows.count; i++) {
    vec_append(&places, lists_begin(&cover.columns_of_row, order.rows.at[i]),
               lists_size(&cover.columns_of_row, order.rows.at[i]));
  }
  for (int32_t place = 0; place < columns->count; place++) {
    vec_push(&places, place);
  }
  bool *is_placed = NEW(bool, columns->count);
  for (int32_t i = 0; i < places.count; i++) {
    if (!is_placed[places.at[i]]) {
      is_placed[places.at[i]] = true;
      vec_push(&ordered, columns->at[places.at[i]]);
    }
  }
  memory_free(is_placed);
  vec_free(&places);
  frontier_order_free(&order);
  set_cover_free(&cover);
  return ordered;
}

typedef struct {
  int32_t position, bits; // of its field; no bits before it is open
  Cost ahead;             // the weight of its later columns
} OpenRow;

typedef struct {
  const Inequalities *system;
  const IntVec *rows;
  const double *prices;
  OpenRow *open;    // by place in the component
  IntVec spare[65]; // the positions of closed fields, by their bits
  int32_t used_bits;
  Stages stages;
  int64_t update_count;
} StageCompiler;

static void open_field(StageCompiler *compiler, OpenRow *row, Cost demand) {
  row->bits = 64 - __builtin_clzll((uint64_t)demand);
  IntVec *spare = &compiler->spare[row->bits];
  if (spare->count > 0) {
    row->position = spare->at[--spare->count];
    return;
  }
  const int32_t left_in_word = 64 - compiler->used_bits % 64;
  row->position = compiler->used_bits + (row->bits > left_in_word ? left_in_word : 0);
  compiler->used_bits = row->position + row->bits;
}

// Returns the value's reduced cost.
static double compile_branch(StageCompiler *compiler, CountStage *stage, bool value) {
  const Inequalities *system = compiler->system;
  const Lists *rows = &system->incidence.rows_of_column;
  StageBranch *branch = &stage->branches[value];
  branch->cost = value ? system->program->columns[stage->column].cost : 0;
  branch->first = compiler->update_count;
  double reduced_cost = (double)branch->cost;
  for (const int32_t *row = lists_begin(rows, stage->column); row < lists_end(rows, stage->column);
       row++) {
    const OpenRow *open = &compiler->open[ints_find(compiler->rows, *row)];
    const LiteralWeight term = inequalities_term(system, *row, stage->column);
    const Cost weight = term.value == value ? term.weight : 0, demand = system->demands[*row];
    if (weight > 0 || open->ahead < demand) {
      compiler->stages.updates[compiler->update_count++] = (FieldUpdate){
          .word = open->position / 64,
          .shift = open->position % 64,
          .mask = UINT64_MAX >> (64 - open->bits),
          .weight = (uint64_t)weight,
          .demand = (uint64_t)demand,
          .least = (uint64_t)MAX(demand - open->ahead, 0),
          .price = compiler->prices[*row],
          .closes = open->ahead == 0,
      };
    }
    reduced_cost -= compiler->prices[*row] * (double)weight;
    compiler->stages.margin += RELATIVE_MARGIN * compiler->prices[*row] * (double)weight;
  }
  branch->end = compiler->update_count;
  return reduced_cost;
}

static void compile_stage(StageCompiler *compiler, CountStage *stage) {
  const Inequalities *system = compiler->system;
  const int32_t *begin = lists_begin(&system->incidence.rows_of_column, stage->column);
  const int32_t *end = lists_end(&system->incidence.rows_of_column, stage->column);
  for (const int32_t *row = begin; row < end; row++) {
    OpenRow *open = &compiler->open[ints_find(compiler->rows, *row)];
    open->ahead -= inequalities_term(system, *row, stage->column).weight;
    if (open->bits == 0) {
      open_field(compiler, open, system->demands[*row]);
    }
  }
  const double if_false = compile_branch(compiler, stage, false);
  const double if_true = compile_branch(compiler, stage, true);
  const double least = MIN(if_false, if_true), cost = (double)stage->branches[true].cost;
  stage->branches[false].bound = -least;
  stage->branches[true].bound = cost - least;
  compiler->stages.bound += least;
  compiler->stages.margin += RELATIVE_MARGIN * cost;
  for (const int32_t *row = begin; row < end; row++) {
    const OpenRow *open = &compiler->open[ints_find(compiler->rows, *row)];
    if (open->ahead == 0) {
      vec_push(&compiler->spare[open->bits], open->position);
    }
  }
}

Stages stages_compile(const Inequalities *system, const IntVec *rows, const IntVec *columns,
                      const Deadline *deadline, double *prices) {
  inequalities_price(system, rows, columns, deadline, prices);
  StageCompiler compiler = {system, rows, prices, .open = NEW(OpenRow, rows->count)};
  const Lists *lists = &system->incidence.columns_of_row;
  int64_t term_count = 0;
  for (int32_t i = 0; i < rows->count; i++) {
    for (int32_t term = lists->start.at[rows->at[i]]; term < lists->start.at[rows->at[i] + 1];
         term++) {
      compiler.open[i].ahead += system->terms[term].weight;
      term_count++;
    }
    compiler.stages.bound += prices[rows->at[i]] * (double)system->demands[rows->at[i]];
  }
  IntVec order = order_columns(system, rows, columns, deadline);
  compiler.stages.at = NEW(CountStage, order.count);
  compiler.stages.count = order.count;
  compiler.stages.updates = NEW(FieldUpdate, 2 * term_count);
  for (int32_t i = 0; i < order.count; i++) {
    compiler.stages.at[i].column = order.at[i];
    compile_stage(&compiler, &compiler.stages.at[i]);
  }
  compiler.stages.key_words = (compiler.used_bits + 63) / 64;
  for (size_t bits = 0; bits < COUNT_OF(compiler.spare); bits++) {
    vec_free(&compiler.spare[bits]);
  }
  vec_free(&order);
  memory_free(compiler.open);
  return compiler.stages;
}

void stages_free(Stages *stages) {
  memory_free(stages->at);
  memory_free(stages->updates);
}
