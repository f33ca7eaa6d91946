// Contraction in rounds. A round sets aside the lightest vertex, whose edges are a cut, so that
// only cuts that are smaller still, and within the bound, must survive. Every other vertex then
// tries to join the heaviest group beside it, by one of two rules:
//
//   half   At least half its edges lead into the group. Moving it to the group's side makes no cut
//          larger (Padberg and Rinaldi).
//   paths  More disjoint paths lead into the group than such a cut has edges (Menger).
//
// The search for paths is cut short, so a round takes linear time. Each group then becomes one
// vertex. Parallel edges stay apart, as each is an item.
#include "encoders/cut/presolve.h"

#include "core/network.h"

enum {
  EFFORT_PER_PATH = 128, // arcs that a vertex may look at, beyond its own
  RESERVE_PER_EDGE = 32, // shared by a later round's searches, for paths that go a long way round
  ROUNDS_OF_WORK = 4,    // all rounds together see this many times the graph,
  LEAST_WORK = 1 << 16,  // and this many vertices and edges more
  VERTICES_BETWEEN_POLLS = 4096,
};

typedef struct {
  const GraphCut *graph;
  Network network;
  int32_t *group;  // by vertex: the vertex that leads its group
  int32_t *gained; // by leader: the degrees of those that joined it, plus one each
  int32_t spared;  // the lightest vertex, which stays alone
  int32_t anchor;  // takes the vertices that may go anywhere
  int32_t paths;   // how many rule out every cut that must survive
  int64_t reserve;
} Round;

typedef struct {
  int32_t leader, edge_count;
} Neighbour;

static Neighbour heaviest_neighbour(const Round *round, int32_t vertex) {
  const Network *network = &round->network;
  Neighbour heaviest = {round->group[round->anchor], 0};
  Cost most = 0;
  for (int32_t i = network->first[vertex]; i < network->first[vertex + 1]; i++) {
    const int32_t leader = round->group[network_head(network, network->arcs[i])];
    const int32_t weight = round->gained[leader] + network_degree(network, leader);
    if (weight > most && leader != round->spared) {
      most = weight;
      heaviest = (Neighbour){leader, 0};
    }
    heaviest.edge_count += leader == heaviest.leader;
  }
  return heaviest;
}

static bool has_enough_paths(Round *round, int32_t vertex, int32_t leader) {
  const int32_t degree = network_degree(&round->network, vertex);
  if (degree < round->paths) {
    return false;
  }
  int64_t effort = round->reserve + (int64_t)round->paths * (EFFORT_PER_PATH + degree);
  const Destination group = {round->group, leader};
  const bool enough =
      network_send(&round->network, vertex, group, round->paths, &effort) == round->paths;
  // Old flow lengthens short paths, and is worth that only where there may be long ones.
  if (!enough || round->reserve == 0) {
    network_take_back(&round->network);
  }
  round->reserve = MAX(0, MIN(round->reserve, effort));
  return enough;
}

static void try_to_join(Round *round, int32_t vertex) {
  const Neighbour other = round->paths > 0 ? heaviest_neighbour(round, vertex)
                                           : (Neighbour){round->group[round->anchor], 0};
  if (other.leader == vertex) {
    return;
  }
  const int32_t degree = network_degree(&round->network, vertex);
  const bool may_move = vertex != round->graph->source && vertex != round->graph->sink;
  if ((may_move && 2 * other.edge_count >= degree) || other.edge_count >= round->paths ||
      has_enough_paths(round, vertex, other.leader)) {
    round->group[vertex] = other.leader;
    round->gained[other.leader] += degree + 1;
  }
}

// By vertex, the leader of its group.
static int32_t *find_groups(const GraphCut *graph, int32_t bound, int64_t reserve,
                            const Deadline *deadline) {
  Round round = {
      .graph = graph,
      .spared = graph_cut_lightest_vertex(graph),
      .network = network_of(graph),
      .group = NEW(int32_t, graph->vertex_count),
      .gained = NEW(int32_t, graph->vertex_count),
      .reserve = reserve,
  };
  round.paths = MIN(network_degree(&round.network, round.spared) - 1, MAX(bound, -1)) + 1;
  round.anchor = round.spared == 0 ? 1 : 0;
  for (int32_t vertex = 0; vertex < graph->vertex_count; vertex++) {
    round.group[vertex] = vertex;
  }
  for (int32_t vertex = 0; vertex < graph->vertex_count; vertex++) {
    if (vertex % VERTICES_BETWEEN_POLLS == 0 && deadline_passed(deadline)) {
      break;
    }
    if (vertex != round.spared && round.gained[vertex] == 0) {
      try_to_join(&round, vertex);
    }
  }
  network_free(&round.network);
  memory_free(round.gained);
  return round.group;
}

// Numbers the groups from 0, in place of their leaders, and makes them the vertices of `merged`.
static void merge_vertices(const GraphCut *graph, int32_t *group, GraphCut *merged) {
  int32_t *number = NEW(int32_t, graph->vertex_count);
  size_t capacity = 0;
  for (int32_t vertex = 0; vertex < graph->vertex_count; vertex++) {
    if (group[vertex] == vertex) {
      RESERVE(Point, merged->vertex_at, capacity, merged->vertex_count + 1);
      merged->vertex_at[merged->vertex_count] = graph->vertex_at[vertex];
      number[vertex] = merged->vertex_count++;
    }
  }
  for (int32_t vertex = 0; vertex < graph->vertex_count; vertex++) {
    group[vertex] = number[group[vertex]];
  }
  merged->source = graph->source == NO_VERTEX ? NO_VERTEX : group[graph->source];
  merged->sink = graph->sink == NO_VERTEX ? NO_VERTEX : group[graph->sink];
  memory_free(number);
}

// Replaces the kernel with the contraction of `graph`, which may be that kernel.
static void contract(const GraphCut *graph, int32_t *group, Presolved *presolved) {
  GraphCut merged = {0};
  merge_vertices(graph, group, &merged);
  for (int32_t edge = 0; edge < graph->edge_count; edge++) {
    merged.edge_count += group[graph->edges[edge].from] != group[graph->edges[edge].to];
  }
  merged.edges = NEW(Edge, merged.edge_count);
  merged.edge_at = NEW(EdgePlace, merged.edge_count);
  int32_t *origin = NEW(int32_t, merged.edge_count);
  for (int32_t edge = 0, kept = 0; kept < merged.edge_count; edge++) {
    const Edge ends = {group[graph->edges[edge].from], group[graph->edges[edge].to]};
    if (ends.from != ends.to) {
      merged.edges[kept] = ends;
      merged.edge_at[kept] = graph_cut_edge_place(graph, edge);
      origin[kept++] = postsolve_item(presolved, edge);
    }
  }
  graph_cut_free(&presolved->kernel.cut);
  memory_free(presolved->origin);
  presolved->kernel.cut = merged;
  presolved->origin = origin;
}

static int64_t size_of(const GraphCut *graph) {
  return (int64_t)graph->vertex_count + graph->edge_count;
}

void cut_presolve(const Problem *problem, const PresolveOptions *options, Presolved *presolved) {
  const Deadline *deadline = options->deadline;
  *presolved = (Presolved){
      .kernel = {.type = problem->type,
                 .limit = problem->limit,
                 .any_will_do = problem->any_will_do},
  };
  const GraphCut *graph = &problem->cut;
  int64_t work_left = ROUNDS_OF_WORK * size_of(graph) + LEAST_WORK;
  bool promising = true;
  for (bool first = true; promising; first = false) {
    const int32_t vertices_before = graph->vertex_count;
    const int64_t reserve = first ? 0 : (int64_t)RESERVE_PER_EDGE * graph->edge_count;
    work_left -= size_of(graph);
    int32_t *group = find_groups(graph, cost_as_count(options->bound), reserve, deadline);
    contract(graph, group, presolved);
    memory_free(group);
    graph = &presolved->kernel.cut;
    promising = (first || graph->vertex_count < vertices_before) && graph->vertex_count > 2 &&
                work_left > 0 && !deadline_passed(deadline);
  }
}
