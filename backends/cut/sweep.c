// Every cut has a first vertex v that is not on the side of vertex 0, and so parts v from all the
// vertices before it. The smallest cut is therefore the least, over v, of the number of disjoint
// paths from v to those vertices. On a grid they lie next to v, and only as many paths are needed
// as beat the best cut so far, so a vertex takes about constant time.
#include "backends/cut/sweep.h"

#include "core/network.h"

enum { SWEPT = 1, VERTICES_BETWEEN_POLLS = 256 };

typedef struct {
  Network network;
  int32_t *state; // by vertex: SWEPT or 0
  Incumbent *incumbent;
  int32_t wanted; // no cut of at most this size parts two swept vertices
} CutSweep;

static void publish(CutSweep *sweep, IntVec cut) {
  incumbent_offer(sweep->incumbent, &cut, "native");
  sweep->wanted = cost_as_count(incumbent_cutoff(sweep->incumbent));
  vec_free(&cut);
}

static void sweep_vertex(CutSweep *sweep, int32_t vertex) {
  const Destination swept = {sweep->state, SWEPT};
  if (network_send(&sweep->network, vertex, swept, sweep->wanted + 1, NULL) <= sweep->wanted) {
    publish(sweep, network_border(&sweep->network));
  }
  sweep->state[vertex] = SWEPT;
}

// False if it stopped early.
static bool sweep_all(CutSweep *sweep, const GraphCut *graph, const Deadline *deadline) {
  if (graph->source != NO_VERTEX) {
    sweep->state[graph->source] = SWEPT;
    sweep_vertex(sweep, graph->sink);
    return true;
  }
  sweep->state[0] = SWEPT;
  for (int32_t vertex = 1; vertex < graph->vertex_count; vertex++) {
    if (vertex % VERTICES_BETWEEN_POLLS == 0 &&
        (incumbent_gap_closed(sweep->incumbent) || deadline_passed(deadline))) {
      return false;
    }
    sweep_vertex(sweep, vertex);
  }
  return true;
}

void cut_sweep(const GraphCut *graph, Incumbent *incumbent, const Deadline *deadline) {
  CutSweep sweep = {.incumbent = incumbent};
  publish(&sweep, graph_cut_lightest_star(graph));
  if (incumbent_gap_closed(incumbent)) {
    return;
  }
  sweep.network = network_of(graph);
  sweep.state = NEW(int32_t, graph->vertex_count);
  if (sweep_all(&sweep, graph, deadline)) {
    incumbent_raise_bound(incumbent, sweep.wanted + 1, "native");
  }
  memory_free(sweep.state);
  network_free(&sweep.network);
}
