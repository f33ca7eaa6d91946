// Push-relabel (Goldberg and Tarjan), with active nodes in a queue and global relabelling.
//
// A node's label never passes its distance to the end, and flow is pushed only to a node one label
// lower. Once no node with excess can reach the end, the vertices whose exit can and whose entry
// cannot are full, so they are a cut that costs just what has arrived.
#include "backends/cut/preflow.h"

#include <string.h>

enum { CUT_OFF = 0, AT_END = 1, NODES_BETWEEN_POLLS = 1 << 16 };

typedef struct {
  Preflow *flow;
  IntVec active, next;   // the nodes with excess: this round's and the next's
  int32_t *queue;        // of a global relabelling
  int64_t relabels_left; // until the next global one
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
      vec_push(MAX(edge->from, edge->to) == flow->start ? &flow->by_start : &flow->by_end,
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
  const int32_t count = graph_cut_item_count(graph), start = graph_cut_lightest_vertex(graph);
  Preflow flow = {graph,
                  2 * count,
                  start,
                  start == graph->source ? graph->sink : graph->source,
                  .through = NEW(Cost, count),
                  .excess = NEW(Cost, 2 * count),
                  .label = NEW(int32_t, 2 * count)};
  list_neighbours(&flow);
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
  memory_free(flow->label);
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

// Sets every label to the true distance, by a search backwards from the end.
static void relabel_all(Pusher *pusher) {
  const Preflow *flow = pusher->flow;
  int32_t *const label = flow->label, *last = pusher->queue;
  memset(label, 0, (size_t)flow->node_count * sizeof *label);
  for (int32_t i = 0; i < flow->by_start.count; i++) {
    label[preflow_entry(flow->by_start.at[i])] = -1;
  }
  for (int32_t i = 0; i < flow->by_end.count; i++) {
    label[ *last++ = preflow_exit(flow->by_end.at[i])] = AT_END;
  }
  for (const int32_t *next = pusher->queue; next < last; next++) {
    const int32_t node = *next, vertex = node / 2, above = label[node] + 1;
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
  pusher->relabels_left = (last - pusher->queue) / 4;
}

static void receive(Pusher *pusher, int32_t node, Cost amount) {
  Preflow *flow = pusher->flow;
  if (flow->label[node] == AT_END) {
    flow->value += amount;
    return;
  }
  if (flow->excess[node] == 0 && amount > 0) {
    vec_push(&pusher->next, node);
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
  int32_t lowest = room > 0 ? flow->label[preflow_exit(vertex)] : CUT_OFF, chosen = -1;
  for (int32_t arc = flow->first[vertex], end = flow->first[vertex + 1]; arc < end; arc++) {
    if (flow->inflow[arc] > 0 && rank(flow->label[preflow_exit(flow->heads[arc])]) < rank(lowest)) {
      lowest = flow->label[preflow_exit(flow->heads[arc])];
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
  int32_t lowest = flow->label[preflow_entry(vertex)], chosen = vertex;
  for (int32_t arc = flow->first[vertex], end = flow->first[vertex + 1]; arc < end; arc++) {
    if (rank(flow->label[preflow_entry(flow->heads[arc])]) < rank(lowest)) {
      chosen = flow->heads[arc];
      lowest = flow->label[preflow_entry(chosen)];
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

static void discharge(Pusher *pusher, int32_t node) {
  Preflow *flow = pusher->flow;
  while (flow->excess[node] > 0 && flow->label[node] != CUT_OFF) {
    const int32_t lowest =
        node & 1 ? push_from_exit(pusher, node / 2) : push_from_entry(pusher, node / 2);
    pusher->relabels_left -= flow->label[node] != lowest + 1;
    flow->label[node] = lowest == CUT_OFF ? CUT_OFF : lowest + 1;
  }
}

bool preflow_maximise(Preflow *flow, Cost enough, const Deadline *deadline) {
  Pusher pusher = {flow, .queue = NEW(int32_t, flow->node_count)};
  relabel_all(&pusher);
  for (int32_t i = 0; i < flow->by_start.count; i++) {
    const int32_t vertex = flow->by_start.at[i];
    flow->through[vertex] = graph_cut_cost(flow->graph, vertex);
    receive(&pusher, preflow_exit(vertex), flow->through[vertex]);
  }
  int64_t unpolled = 0;
  while (pusher.next.count > 0 && flow->value <= enough) {
    const IntVec spare = pusher.active;
    pusher.active = pusher.next;
    pusher.next = spare;
    pusher.next.count = 0;
    for (int32_t i = 0; i < pusher.active.count; i++) {
      discharge(&pusher, pusher.active.at[i]);
    }
    if (pusher.relabels_left < 0) {
      relabel_all(&pusher);
    }
    unpolled += pusher.active.count;
    if (unpolled > NODES_BETWEEN_POLLS) {
      unpolled = 0;
      if (deadline_passed(deadline)) {
        break;
      }
    }
  }
  const bool is_maximum = pusher.next.count == 0 && flow->value <= enough;
  if (is_maximum) {
    relabel_all(&pusher);
  }
  vec_free(&pusher.active);
  vec_free(&pusher.next);
  memory_free(pusher.queue);
  return is_maximum;
}

IntVec preflow_cut(const Preflow *flow) {
  IntVec cut = {0};
  for (int32_t vertex = 0; vertex < flow->node_count / 2; vertex++) {
    if (flow->label[preflow_entry(vertex)] == CUT_OFF &&
        flow->label[preflow_exit(vertex)] != CUT_OFF) {
      vec_push(&cut, vertex);
    }
  }
  return cut;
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
