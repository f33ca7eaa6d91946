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
//
// A proof can state only the second rule, with more paths than the bound. So with a log, no vertex
// is set aside and none joins by halves, and long searches get more time.
#include "encoders/cut/presolve.h"

#include "core/network.h"

enum {
  EFFORT_PER_PATH = 128, // arcs that a vertex may look at, beyond its own
  RESERVE_PER_EDGE = 32, // shared by a later round's searches, for paths that go a long way round
  ROUNDS_OF_WORK = 4,    // all rounds together see this many times the graph,
  LEAST_WORK = 1 << 16,  // and this many vertices and edges more
  RESERVE_FOR_LOG = 1 << 24,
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
  FILE *log;
  const GraphCut *original;
  const Presolved *presolved; // leads from the edges of `graph` to those of `original`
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

// One of the original vertices that were merged into this one, which has an edge.
static int32_t original_vertex(const Round *round, int32_t vertex) {
  const int32_t arc = round->network.arcs[round->network.first[vertex]];
  const Edge *edge = &round->original->edges[postsolve_item(round->presolved, arc >> 1)];
  return arc & 1 ? edge->to : edge->from;
}

// Splits the flow that was just sent into paths, and leaves none of it.
static void log_merge(Round *round, int32_t vertex, int32_t leader) {
  Network *network = &round->network;
  fprintf(round->log, "merge %d %d", original_vertex(round, vertex),
          original_vertex(round, leader));
  for (int32_t path = 0; path < round->paths; path++) {
    fputs(" :", round->log);
    for (int32_t at = vertex; round->group[at] != leader;) {
      const int32_t *arc = network->arcs + network->first[at];
      while (network->room[*arc] > 0) {
        arc++;
      }
      fprintf(round->log, " %d", postsolve_item(round->presolved, *arc >> 1));
      network_reset_edge(network, *arc >> 1, true);
      at = network_head(network, *arc);
    }
  }
  fputc('\n', round->log);
  while (network->trail.count > 0) {
    network_reset_edge(network, network->trail.at[--network->trail.count] >> 1, true);
  }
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
  if (enough && round->log) {
    log_merge(round, vertex, leader);
  }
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
  const bool by_edges =
      (may_move && 2 * other.edge_count >= degree) || other.edge_count >= round->paths;
  if ((by_edges && !round->log) || has_enough_paths(round, vertex, other.leader)) {
    round->group[vertex] = other.leader;
    round->gained[other.leader] += degree + 1;
  }
}

static void join_all(Round *round, const Deadline *deadline) {
  for (int32_t vertex = 0; vertex < round->graph->vertex_count; vertex++) {
    if (vertex % VERTICES_BETWEEN_POLLS == 0 && deadline_passed(deadline)) {
      break;
    }
    if (vertex != round->spared && round->gained[vertex] == 0) {
      try_to_join(round, vertex);
    }
  }
}

// By vertex, the leader of its group. `graph` is the original in the first round, and then the
// kernel.
static int32_t *find_groups(const GraphCut *graph, const GraphCut *original,
                            const Presolved *presolved, const PresolveOptions *options) {
  const int32_t bound = cost_as_count(options->bound);
  const int64_t reserve =
      (int64_t)RESERVE_PER_EDGE * graph->edge_count + (options->log ? RESERVE_FOR_LOG : 0);
  Round round = {
      .graph = graph,
      .spared = options->log ? NO_VERTEX : graph_cut_lightest_vertex(graph),
      .network = network_of(graph),
      .group = NEW(int32_t, graph->vertex_count),
      .gained = NEW(int32_t, graph->vertex_count),
      .reserve = graph == original ? 0 : reserve,
      .log = options->log,
      .original = original,
      .presolved = presolved,
  };
  round.paths = 1 + (round.log ? MIN(graph->edge_count, MAX(bound, 0))
                               : MIN(network_degree(&round.network, round.spared) - 1, bound));
  round.anchor = round.spared == 0 ? 1 : 0;
  for (int32_t vertex = 0; vertex < graph->vertex_count; vertex++) {
    round.group[vertex] = vertex;
  }
  if (round.log && graph->sink != NO_VERTEX) {
    // One merge refutes the bound, if any does. It leaves no cut, so the kernel goes without it.
    round.reserve = INT64_MAX / 2;
    has_enough_paths(&round, graph->sink, graph->source);
  } else {
    join_all(&round, options->deadline);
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
    work_left -= size_of(graph);
    int32_t *group = find_groups(graph, &problem->cut, presolved, options);
    contract(graph, group, presolved);
    memory_free(group);
    graph = &presolved->kernel.cut;
    const bool has_more = options->log ? graph->vertex_count > 1 && graph->sink == NO_VERTEX
                                       : graph->vertex_count > 2;
    promising = (first || graph->vertex_count < vertices_before) && has_more && work_left > 0 &&
                !deadline_passed(deadline);
  }
}
