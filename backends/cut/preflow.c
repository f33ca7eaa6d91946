// Push-relabel (Goldberg and Tarjan) in waves: each discharges the nodes with excess from the
// highest label down, so that flow which travels together is pushed together.
//
// Labels never pass the distance to the end, and flow is pushed only to a node one label lower. A
// node is cut off once all that it has room towards are, or a gap in the labels lies below it, or a
// global relabelling finds no way. When all excess is cut off, so is the start, and no arc with
// room leaves those nodes. The vertices on their border are then full, and cost just what has
// arrived.
#include "backends/cut/preflow.h"

#include <string.h>

enum { CUT_OFF = 0, AT_END = 1 };
enum {
  NODES_PER_RELABEL = 16, // a global relabelling is due after one relabel for so many nodes,
  NODES_PER_PUSH = 64,    // and a gap may be used after one push for so many
  LABELS_AT_ONCE = 16,    // a block that compilers vectorise
  TURNS_BETWEEN_POLLS = 1 << 14,
};

// The nodes that have one label.
typedef struct {
  int32_t count;
  int32_t active; // the first with excess, plus 1
} LabelLevel;

typedef struct {
  Preflow *flow;
  int32_t *label; // by node: at most 1 more than its distance to the end, or CUT_OFF
  int32_t *next;  // by active node: the next of its level, plus 1. Also the queue of a search
  LabelLevel *levels;
  int32_t top, highest; // no node has a label above the first, and no active one the second
  int64_t relabels_left, pushes_left; // until a global relabelling, and until a gap is used
} Pusher;

static void list_neighbours(Preflow *flow) {
  const GraphCut *graph = flow->graph;
  const int32_t count = graph_cut_item_count(graph);
  const Edge *const end = graph->edges + graph->edge_count;
  // A counting sort. Each vertex's cursor ends where the next vertex's neighbours begin.
  int32_t *cursor = (flow->first = NEW(int32_t, count + 2)) + 1;
  for (const Edge *edge = graph->edges; edge < end; edge++) {
    if (MAX(edge->from, edge->to) < count) {
      cursor[edge->from + 1]++;
      cursor[edge->to + 1]++;
    } else {
      vec_push(MAX(edge->from, edge->to) == graph->source ? &flow->by_start : &flow->by_end,
               MIN(edge->from, edge->to));
    }
  }
  for (int32_t vertex = 1; vertex <= count; vertex++) {
    cursor[vertex] += cursor[vertex - 1];
  }
  flow->heads = NEW(int32_t, cursor[count]);
  flow->inflow = NEW(Cost, cursor[count]);
  for (const Edge *edge = graph->edges; edge < end; edge++) {
    if (MAX(edge->from, edge->to) < count) {
      flow->heads[cursor[edge->from]++] = edge->to;
      flow->heads[cursor[edge->to]++] = edge->from;
    }
  }
}

// The terminal with the cheaper neighbours starts, as less of its flow will be stranded.
Preflow preflow_new(const GraphCut *graph) {
  const int32_t count = graph_cut_item_count(graph);
  Preflow flow = {graph,
                  2 * count,
                  graph->source,
                  graph->sink,
                  .through = NEW(Cost, count),
                  .excess = NEW(Cost, 2 * count)};
  list_neighbours(&flow);
  if (graph_cut_total(graph, &flow.by_start) > graph_cut_total(graph, &flow.by_end)) {
    const Preflow forwards = flow;
    flow.start = forwards.end;
    flow.end = forwards.start;
    flow.by_start = forwards.by_end;
    flow.by_end = forwards.by_start;
  }
  return flow;
}

void preflow_free(Preflow *flow) {
  vec_free(&flow->by_start);
  vec_free(&flow->by_end);
  memory_free(flow->first);
  memory_free(flow->heads);
  memory_free(flow->inflow);
  memory_free(flow->through);
  memory_free(flow->excess);
  vec_free(&flow->cut);
}

// What `vertex` gets from a neighbour. On a board there are few to look through.
static Cost *inflow_from(const Preflow *flow, int32_t vertex, int32_t neighbour) {
  int32_t arc = flow->first[vertex];
  while (flow->heads[arc] != neighbour) {
    arc++;
  }
  return &flow->inflow[arc];
}

static Cost room_in(const Preflow *flow, int32_t vertex) {
  return graph_cut_cost(flow->graph, vertex) - flow->through[vertex];
}

// Sets every label to the true distance, by a search backwards from the end. Leaves no node active.
static void relabel_all(Pusher *pusher) {
  const Preflow *flow = pusher->flow;
  int32_t *const label = pusher->label, *last = pusher->next;
  memset(label, 0, (size_t)flow->node_count * sizeof *label);
  memset(pusher->levels, 0, (size_t)(pusher->top + 1) * sizeof(LabelLevel));
  for (int32_t i = 0; i < flow->by_start.count; i++) {
    label[preflow_entry(flow->by_start.at[i])] = -1;
  }
  for (int32_t i = 0; i < flow->by_end.count; i++) {
    label[ *last++ = preflow_exit(flow->by_end.at[i])] = AT_END;
  }
  for (const int32_t *next = pusher->next; next < last; next++) {
    const int32_t node = *next, vertex = node / 2, above = label[node] + 1;
    pusher->levels[pusher->top = above - 1].count++;
    const bool is_exit = node & 1, carries = flow->through[vertex] > 0;
    if (!label[node ^ 1] && (is_exit ? room_in(flow, vertex) > 0 : carries)) {
      label[ *last++ = node ^ 1] = above;
    }
    if (is_exit && !carries) {
      continue;
    }
    for (int32_t arc = flow->first[vertex], end = flow->first[vertex + 1]; arc < end; arc++) {
      const int32_t head = flow->heads[arc], other = 2 * head + !is_exit;
      if (!label[other] && (!is_exit || *inflow_from(flow, head, vertex) > 0)) {
        label[ *last++ = other] = above;
      }
    }
  }
  for (int32_t i = 0; i < flow->by_start.count; i++) {
    label[preflow_entry(flow->by_start.at[i])] = CUT_OFF;
  }
  pusher->relabels_left = flow->node_count / NODES_PER_RELABEL;
  pusher->highest = CUT_OFF;
}

static void activate(Pusher *pusher, int32_t node) {
  const int32_t label = pusher->label[node];
  pusher->next[node] = pusher->levels[label].active;
  pusher->levels[label].active = node + 1;
  pusher->highest = MAX(pusher->highest, label);
}

static void receive(Pusher *pusher, int32_t node, Cost amount) {
  Preflow *flow = pusher->flow;
  if (pusher->label[node] == AT_END) {
    flow->value += amount;
    return;
  }
  if (flow->excess[node] == 0 && amount > 0) {
    activate(pusher, node);
  }
  flow->excess[node] += amount;
}

// As a key that is lowest for the lowest label, and highest for CUT_OFF.
static uint32_t rank(int32_t label) {
  return (uint32_t)label - 1;
}

// Each of these pushes to the lowest node that has room, and returns that one's label.

static int32_t push_from_entry(Pusher *pusher, int32_t vertex) {
  Preflow *flow = pusher->flow;
  const Cost room = room_in(flow, vertex);
  int32_t lowest = room > 0 ? pusher->label[preflow_exit(vertex)] : CUT_OFF, chosen = -1;
  for (int32_t arc = flow->first[vertex], end = flow->first[vertex + 1]; arc < end; arc++) {
    if (flow->inflow[arc] > 0 &&
        rank(pusher->label[preflow_exit(flow->heads[arc])]) < rank(lowest)) {
      lowest = pusher->label[preflow_exit(flow->heads[arc])];
      chosen = arc;
    }
  }
  if (lowest != CUT_OFF) {
    Cost *const excess = &flow->excess[preflow_entry(vertex)];
    const Cost amount = MIN(*excess, chosen < 0 ? room : flow->inflow[chosen]);
    *excess -= amount;
    *(chosen < 0 ? &flow->through[vertex] : &flow->inflow[chosen]) += chosen < 0 ? amount : -amount;
    receive(pusher, preflow_exit(chosen < 0 ? vertex : flow->heads[chosen]), amount);
  }
  return lowest;
}

// An exit's excess has all come through its vertex, so all of it can go back.
static int32_t push_from_exit(Pusher *pusher, int32_t vertex) {
  Preflow *flow = pusher->flow;
  int32_t lowest = pusher->label[preflow_entry(vertex)], chosen = vertex;
  for (int32_t arc = flow->first[vertex], end = flow->first[vertex + 1]; arc < end; arc++) {
    if (rank(pusher->label[preflow_entry(flow->heads[arc])]) < rank(lowest)) {
      chosen = flow->heads[arc];
      lowest = pusher->label[preflow_entry(chosen)];
    }
  }
  if (lowest != CUT_OFF) {
    const Cost amount = flow->excess[preflow_exit(vertex)];
    flow->excess[preflow_exit(vertex)] = 0;
    if (chosen == vertex) {
      flow->through[vertex] -= amount;
    } else {
      *inflow_from(flow, chosen, vertex) += amount;
    }
    receive(pusher, preflow_entry(chosen), amount);
  }
  return lowest;
}

static void cut_off_above(Pusher *pusher, int32_t gap) {
  const int32_t count = pusher->flow->node_count;
  for (int32_t *block = pusher->label, *end = block + count; block < end; block += LABELS_AT_ONCE) {
    for (int32_t i = 0; i < LABELS_AT_ONCE; i++) {
      block[i] = block[i] > gap ? CUT_OFF : block[i];
    }
  }
  memset(pusher->levels + gap, 0, (size_t)(pusher->top + 1 - gap) * sizeof(LabelLevel));
  pusher->pushes_left = count / NODES_PER_PUSH;
}

static void relabel(Pusher *pusher, int32_t node, int32_t label) {
  const int32_t before = pusher->label[node];
  pusher->label[node] = label;
  pusher->levels[label].count++;
  pusher->top = MAX(pusher->top, label);
  if (--pusher->levels[before].count == 0 && pusher->pushes_left <= 0) {
    cut_off_above(pusher, before);
  }
  if (--pusher->relabels_left < 0) {
    relabel_all(pusher);
    for (int32_t other = 0; other < pusher->flow->node_count; other++) {
      if (pusher->flow->excess[other] > 0) {
        activate(pusher, other);
      }
    }
  }
}

static void discharge(Pusher *pusher, int32_t node) {
  int32_t lowest;
  do {
    lowest = node & 1 ? push_from_exit(pusher, node / 2) : push_from_entry(pusher, node / 2);
    pusher->pushes_left--;
  } while (pusher->flow->excess[node] > 0 && lowest != CUT_OFF);
  const int32_t label = lowest == CUT_OFF ? CUT_OFF : lowest + 1;
  if (label != pusher->label[node]) {
    relabel(pusher, node, label);
  }
}

static void send_waves(Pusher *pusher, Cost enough, const Deadline *deadline) {
  int32_t label = CUT_OFF;
  for (int64_t turn = 1; pusher->highest > CUT_OFF && pusher->flow->value <= enough; turn++) {
    if (turn % TURNS_BETWEEN_POLLS == 0 && deadline_passed(deadline)) {
      return;
    }
    label = label == CUT_OFF ? pusher->highest : label;
    LabelLevel *level = &pusher->levels[label];
    if (level->active == 0) {
      pusher->highest -= label-- == pusher->highest;
    } else {
      const int32_t node = level->active - 1;
      level->active = pusher->next[node];
      discharge(pusher, node);
    }
  }
}

// Drops the vertices of the cut that no path from these ones meets first.
static void trim_cut(Preflow *flow, const IntVec *by_terminal) {
  const int32_t count = flow->node_count / 2;
  bool *is_cut = vec_to_marks(&flow->cut, count), *is_reached = vec_to_marks(by_terminal, count);
  IntVec stack = vec_clone(by_terminal);
  flow->cut.count = 0;
  while (stack.count > 0) {
    const int32_t vertex = stack.at[--stack.count];
    if (is_cut[vertex]) {
      vec_push(&flow->cut, vertex);
      continue;
    }
    for (int32_t arc = flow->first[vertex]; arc < flow->first[vertex + 1]; arc++) {
      if (!is_reached[flow->heads[arc]]) {
        is_reached[flow->heads[arc]] = true;
        vec_push(&stack, flow->heads[arc]);
      }
    }
  }
  ints_sort(flow->cut.at, flow->cut.count);
  vec_free(&stack);
  memory_free(is_cut);
  memory_free(is_reached);
}

// A vertex that costs nothing is always full, so the cut may hold many that stop no path.
static void drop_needless_free_vertices(Preflow *flow) {
  bool has_free = false;
  for (int32_t i = 0; i < flow->cut.count; i++) {
    has_free |= graph_cut_cost(flow->graph, flow->cut.at[i]) == 0;
  }
  if (has_free) {
    trim_cut(flow, &flow->by_start);
    trim_cut(flow, &flow->by_end);
  }
}

bool preflow_maximise(Preflow *flow, Cost enough, const Deadline *deadline) {
  const int32_t count = flow->node_count;
  // A true distance is below the count, and each relabel since has added at most 1 to the top.
  Pusher pusher = {flow, NEW(int32_t, count + LABELS_AT_ONCE), NEW(int32_t, count),
                   .levels = NEW(LabelLevel, count + count / NODES_PER_RELABEL + 2)};
  relabel_all(&pusher);
  for (int32_t i = 0; i < flow->by_start.count; i++) {
    const int32_t vertex = flow->by_start.at[i];
    flow->through[vertex] = graph_cut_cost(flow->graph, vertex);
    receive(&pusher, preflow_exit(vertex), flow->through[vertex]);
  }
  send_waves(&pusher, enough, deadline);
  const bool is_maximum = pusher.highest == CUT_OFF;
  for (int32_t vertex = 0; is_maximum && vertex < count / 2; vertex++) {
    if (pusher.label[preflow_entry(vertex)] == CUT_OFF &&
        pusher.label[preflow_exit(vertex)] != CUT_OFF) {
      vec_push(&flow->cut, vertex);
    }
  }
  memory_free(pusher.label);
  memory_free(pusher.next);
  memory_free(pusher.levels);
  drop_needless_free_vertices(flow);
  return is_maximum;
}

Lists preflow_residual(const Preflow *flow) {
  Lists arcs = {0};
  for (int32_t node = 0; node < flow->node_count; node++) {
    const int32_t vertex = node / 2;
    const bool is_exit = node & 1;
    if ((is_exit ? flow->through[vertex] : room_in(flow, vertex)) > 0) {
      vec_push(&arcs.items, node ^ 1);
    }
    for (int32_t arc = flow->first[vertex]; arc < flow->first[vertex + 1]; arc++) {
      if (is_exit || flow->inflow[arc] > 0) {
        vec_push(&arcs.items, 2 * flow->heads[arc] + !is_exit);
      }
    }
    lists_close(&arcs);
  }
  return arcs;
}

Cost preflow_along(const Preflow *flow, Edge edge) {
  const int32_t inner = MIN(edge.from, edge.to), outer = MAX(edge.from, edge.to);
  if (outer != flow->start && outer != flow->end) {
    return *inflow_from(flow, edge.to, edge.from) - *inflow_from(flow, edge.from, edge.to);
  }
  // Nothing else enters a neighbour of the start, or leaves one of the end.
  return edge.from == flow->start || edge.to == flow->end ? flow->through[inner]
                                                          : -flow->through[inner];
}
