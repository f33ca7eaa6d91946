// The cheapest cuts are the borders of the sets of nodes that hold the start and all excess of a
// maximum preflow, hold nothing of the end, and have no arc with room leading out (Picard and
// Queyranne). Such a set takes a strongly connected component whole, so the choice is a small 0-1
// program, with a column for each component that may lie on either side.
//
// Several sets can have one border, so only the least of them counts: a component that holds no
// entry of a possible border is in the set only if an arc from the set leads to it.
#include "backends/count/count.h"
#include "backends/cut/preflow.h"

enum { UNSEEN = -1, FINISHED = -2, ALWAYS = -3, NEVER = -4 };

typedef struct {
  Optima optima; // of the program
  Optima *cuts;
  int32_t *column_of; // by node; or one of the above
  IntVec candidates;  // the full vertices whose two nodes can lie apart
  Lists before;       // by column: the earlier ones with an arc to it
  IntVec leaders;     // the columns that hold the entry of a candidate
  Program program;
} CutChoice;

// Adds to `nodes`, and gives the mark, all that they lead to and that is marked `from`.
static void spread(const Lists *arcs, IntVec *nodes, int32_t *marks, int32_t from, int32_t mark) {
  for (int32_t i = 0; i < nodes->count; i++) {
    marks[nodes->at[i]] = mark;
  }
  for (int32_t i = 0; i < nodes->count; i++) {
    const int32_t node = nodes->at[i];
    for (const int32_t *head = lists_begin(arcs, node); head < lists_end(arcs, node); head++) {
      if (marks[*head] == from) {
        marks[*head] = mark;
        vec_push(nodes, *head);
      }
    }
  }
}

static void mark_settled(const Preflow *flow, const Lists *out, const Lists *in, int32_t *marks) {
  IntVec nodes = {0};
  for (int32_t node = 0; node < flow->node_count; node++) {
    marks[node] = UNSEEN;
    if (flow->excess[node] > 0) {
      vec_push(&nodes, node);
    }
  }
  for (int32_t i = 0; i < flow->by_start.count; i++) {
    vec_push(&nodes, preflow_entry(flow->by_start.at[i]));
  }
  spread(out, &nodes, marks, UNSEEN, ALWAYS);
  nodes.count = 0;
  for (int32_t i = 0; i < flow->by_end.count; i++) {
    vec_push(&nodes, preflow_exit(flow->by_end.at[i]));
  }
  spread(in, &nodes, marks, UNSEEN, NEVER);
  vec_free(&nodes);
}

// The unseen nodes, as a depth-first search leaves them. The stack has ~node for leaving one.
static IntVec finishing_order(const Lists *out, int32_t *marks) {
  IntVec order = {0}, stack = {0};
  for (int32_t root = 0; root < out->count; root++) {
    for (vec_push(&stack, root); stack.count > 0;) {
      const int32_t node = stack.at[--stack.count];
      if (node < 0) {
        vec_push(&order, ~node);
      } else if (marks[node] == UNSEEN) {
        marks[node] = FINISHED;
        vec_push(&stack, ~node);
        vec_append(&stack, lists_begin(out, node), lists_size(out, node));
      }
    }
  }
  vec_free(&stack);
  return order;
}

static bool is_candidate(const CutChoice *choice, const Preflow *flow, int32_t vertex) {
  return flow->through[vertex] == graph_cut_cost(flow->graph, vertex) &&
         choice->column_of[preflow_entry(vertex)] != choice->column_of[preflow_exit(vertex)];
}

// The columns with an arc to these nodes, which are those of `column`, each once.
static IntVec columns_before(const CutChoice *choice, const Lists *in, const IntVec *nodes,
                             int32_t column) {
  IntVec all = {0}, before = {0};
  for (const int32_t *node = nodes->at; node < nodes->at + nodes->count; node++) {
    for (const int32_t *tail = lists_begin(in, *node); tail < lists_end(in, *node); tail++) {
      if (choice->column_of[*tail] >= 0 && choice->column_of[*tail] != column) {
        vec_push(&all, choice->column_of[*tail]);
      }
    }
  }
  ints_sort(all.at, all.count);
  for (int32_t i = 0; i < all.count; i++) {
    if (i == 0 || all.at[i] != all.at[i - 1]) {
      vec_push(&before, all.at[i]);
    }
  }
  vec_free(&all);
  return before;
}

static void add_rows(Program *program, int32_t column, const IntVec *before, bool needs_an_arc) {
  for (int32_t i = 0; i < before->count; i++) {
    program_term(program, column, 1);
    program_term(program, before->at[i], -1);
    program_row(program, (Name){0}, AT_LEAST, 0);
  }
  if (needs_an_arc) {
    program_term(program, column, -1);
    for (int32_t i = 0; i < before->count; i++) {
      program_term(program, before->at[i], 1);
    }
    program_row(program, (Name){0}, AT_LEAST, 0);
  }
}

// Kosaraju's search meets each component after those that lead to it.
static void add_components(CutChoice *choice, const Preflow *flow, const Lists *in,
                           const IntVec *order) {
  IntVec nodes = {0};
  for (int32_t i = order->count - 1; i >= 0; i--) {
    if (choice->column_of[order->at[i]] != FINISHED) {
      continue;
    }
    const int32_t column = program_column(&choice->program, (Column){0});
    nodes.count = 0;
    vec_push(&nodes, order->at[i]);
    spread(in, &nodes, choice->column_of, FINISHED, column);
    bool leads = false;
    for (const int32_t *node = nodes.at; node < nodes.at + nodes.count; node++) {
      leads |= *node % 2 == 0 && is_candidate(choice, flow, *node / 2);
    }
    if (leads) {
      vec_push(&choice->leaders, column);
    }
    IntVec before = columns_before(choice, in, &nodes, column);
    add_rows(&choice->program, column, &before, !leads);
    vec_append(&choice->before.items, before.at, before.count);
    lists_close(&choice->before);
    vec_free(&before);
  }
  vec_free(&nodes);
}

static void state_choice(CutChoice *choice, const Preflow *flow) {
  Lists out = preflow_residual(flow), in = lists_transpose(&out, flow->node_count);
  choice->column_of = NEW(int32_t, flow->node_count);
  mark_settled(flow, &out, &in, choice->column_of);
  IntVec order = finishing_order(&out, choice->column_of);
  add_components(choice, flow, &in, &order);
  for (int32_t vertex = 0; vertex < flow->node_count / 2; vertex++) {
    if (is_candidate(choice, flow, vertex)) {
      vec_push(&choice->candidates, vertex);
    }
  }
  vec_free(&order);
  lists_free(&in);
  lists_free(&out);
}

// The least solution of the program that has these columns.
static IntVec closure_of(const CutChoice *choice, const IntVec *columns) {
  const Lists *before = &choice->before;
  bool *is_chosen = vec_to_marks(columns, before->count);
  for (int32_t column = 0; column < before->count; column++) {
    for (const int32_t *at = lists_begin(before, column); at < lists_end(before, column); at++) {
      is_chosen[column] |= is_chosen[*at];
    }
  }
  const IntVec closure = vec_from_marks(is_chosen, before->count);
  memory_free(is_chosen);
  return closure;
}

static IntVec columns_of_cut(const CutChoice *choice, const IntVec *cut) {
  IntVec entries = {0};
  for (int32_t i = 0; i < cut->count; i++) {
    const int32_t column = choice->column_of[preflow_entry(cut->at[i])];
    if (column >= 0) {
      vec_push(&entries, column);
    }
  }
  const IntVec columns = closure_of(choice, &entries);
  vec_free(&entries);
  return columns;
}

static bool is_in_set(const CutChoice *choice, const bool *is_chosen, int32_t node) {
  const int32_t column = choice->column_of[node];
  return column >= 0 ? is_chosen[column] : column == ALWAYS;
}

static bool list_cut(Optima *optima, const IntVec *columns) {
  const CutChoice *choice = CONTAINER_OF(optima, CutChoice, optima);
  bool *is_chosen = vec_to_marks(columns, choice->program.column_count);
  IntVec cut = {0};
  for (int32_t i = 0; i < choice->candidates.count; i++) {
    const int32_t vertex = choice->candidates.at[i];
    if (is_in_set(choice, is_chosen, preflow_entry(vertex)) &&
        !is_in_set(choice, is_chosen, preflow_exit(vertex))) {
      vec_push(&cut, vertex);
    }
  }
  const bool added = optima_add(choice->cuts, &cut);
  vec_free(&cut);
  memory_free(is_chosen);
  return added;
}

// Each leader's closure is another cut, which gives a short list however hard the count is.
static void list_leaders(CutChoice *choice) {
  bool wants_more = true;
  for (int32_t i = 0;
       wants_more && i < choice->leaders.count && !deadline_passed(choice->cuts->deadline); i++) {
    IntVec columns = closure_of(choice, &(IntVec){&choice->leaders.at[i], 1, 1});
    wants_more = list_cut(&choice->optima, &columns);
    vec_free(&columns);
  }
}

static bool count_solutions(CutChoice *choice, Error *error) {
  Solution known = {columns_of_cut(choice, &choice->cuts->known.items), 0};
  optima_start(&choice->optima, &known);
  const bool succeeded = count_program(&choice->program, &choice->optima, error);
  const Natural *count = &choice->optima.count;
  choice->cuts->has_more |= choice->optima.has_more;
  if (count->size > 0) {
    optima_set_count(choice->cuts, natural_of(count->limbs, count->size));
  }
  optima_free(&choice->optima);
  vec_free(&known.items);
  return succeeded;
}

static bool count_choices(const Preflow *flow, Optima *cuts, Error *error) {
  CutChoice choice = {
      .optima = {cuts->wanted, cuts->wants_count, cuts->memory, cuts->deadline, .list = list_cut},
      .cuts = cuts};
  state_choice(&choice, flow);
  bool succeeded = true;
  if (!cuts->wants_count && choice.leaders.count > cuts->wanted) {
    list_leaders(&choice);
  } else {
    succeeded = count_solutions(&choice, error);
  }
  vec_free(&choice.candidates);
  vec_free(&choice.leaders);
  lists_free(&choice.before);
  program_free(&choice.program);
  memory_free(choice.column_of);
  return succeeded;
}

bool count_vertex_cuts(const Problem *problem, Optima *optima, Error *error) {
  const GraphCut *graph = &problem->cut;
  for (int32_t vertex = 0; vertex < graph_cut_item_count(graph); vertex++) {
    if (graph_cut_cost(graph, vertex) == 0) {
      return true; // it may be added to any cut, which is then no border
    }
  }
  Preflow flow = preflow_new(graph);
  bool succeeded = true;
  if (preflow_maximise(&flow, COST_INFINITE, optima->deadline)) {
    succeeded = flow.value == optima->known.cost
                    ? count_choices(&flow, optima, error)
                    : FAIL(error, ERROR_INVALID,
                           "solvers contradict each other: counting finds another optimum");
  }
  preflow_free(&flow);
  return succeeded;
}
