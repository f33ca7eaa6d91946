// Augmenting paths by breadth-first search. A search touches only what it reaches, so its cost
// does not depend on the size of the graph.
#include "core/network.h"

#include <string.h>

enum { NO_ARC = -1, SEARCH_ROOT = -1 };

Network network_of(const GraphCut *graph) {
  const int32_t arc_count = 2 * graph->edge_count;
  Network network = {
      .edges = graph->edges,
      .first = NEW(int32_t, graph->vertex_count + 2),
      .arcs = NEW(int32_t, arc_count),
      .room = NEW(uint8_t, arc_count),
      .came_by = NEW(int32_t, graph->vertex_count),
  };
  memset(network.room, 1, (size_t)arc_count);
  // A counting sort. Each vertex's cursor ends where the next vertex's arcs begin.
  int32_t *cursor = network.first + 1;
  for (int32_t edge = 0; edge < graph->edge_count; edge++) {
    cursor[graph->edges[edge].from + 1]++;
    cursor[graph->edges[edge].to + 1]++;
  }
  for (int32_t vertex = 1; vertex < graph->vertex_count; vertex++) {
    cursor[vertex] += cursor[vertex - 1];
  }
  for (int32_t edge = 0; edge < graph->edge_count; edge++) {
    network.arcs[cursor[graph->edges[edge].from]++] = 2 * edge;
    network.arcs[cursor[graph->edges[edge].to]++] = 2 * edge + 1;
  }
  return network;
}

void network_free(Network *network) {
  memory_free(network->first);
  memory_free(network->arcs);
  memory_free(network->room);
  memory_free(network->came_by);
  vec_free(&network->reached);
  vec_free(&network->trail);
}

static void start_search(Network *network, int32_t from) {
  for (int32_t i = 0; i < network->reached.count; i++) {
    network->came_by[network->reached.at[i]] = 0;
  }
  network->reached.count = 0;
  network->came_by[from] = SEARCH_ROOT;
  vec_push(&network->reached, from);
}

// The last arc of a shortest path with room, or NO_ARC.
static int32_t search(Network *network, int32_t from, Destination to, int64_t *effort) {
  start_search(network, from);
  for (int32_t next = 0; next < network->reached.count; next++) {
    const int32_t vertex = network->reached.at[next];
    *effort -= network_degree(network, vertex);
    if (*effort < 0) {
      break;
    }
    for (int32_t i = network->first[vertex], end = network->first[vertex + 1]; i < end; i++) {
      const int32_t arc = network->arcs[i];
      const int32_t head = network_head(network, arc);
      if (!network->room[arc] || network->came_by[head]) {
        continue;
      }
      if (to.group[head] == to.wanted) {
        return arc;
      }
      network->came_by[head] = arc + 1;
      vec_push(&network->reached, head);
    }
  }
  return NO_ARC;
}

static void take_arc(Network *network, int32_t arc) {
  network->room[arc]--;
  network->room[arc ^ 1]++;
}

static void use_arc(Network *network, int32_t arc) {
  take_arc(network, arc);
  vec_push(&network->trail, arc);
}

// An arc with room from the vertex into the destination, or NO_ARC.
static int32_t arc_into(const Network *network, int32_t vertex, Destination to) {
  for (int32_t i = network->first[vertex], end = network->first[vertex + 1]; i < end; i++) {
    const int32_t arc = network->arcs[i];
    if ((to.group[network_head(network, arc)] == to.wanted) & (network->room[arc] != 0)) {
      return arc;
    }
  }
  return NO_ARC;
}

// Most paths have one or two edges, and those are found in one pass, without a search.
static int32_t send_nearby(Network *network, int32_t from, Destination to, int32_t count,
                           int64_t *effort) {
  int32_t sent = 0;
  for (int32_t i = network->first[from], end = network->first[from + 1]; i < end && sent < count;
       i++) {
    const int32_t arc = network->arcs[i], head = network_head(network, arc);
    while (sent < count && network->room[arc]) {
      if (to.group[head] != to.wanted) {
        *effort -= network_degree(network, head);
        const int32_t last = *effort < 0 ? NO_ARC : arc_into(network, head, to);
        if (last == NO_ARC) {
          break;
        }
        use_arc(network, last);
      }
      use_arc(network, arc);
      sent++;
    }
  }
  return sent;
}

int32_t network_send(Network *network, int32_t from, Destination to, int32_t count,
                     int64_t *effort) {
  int64_t unlimited = INT64_MAX;
  network->trail.count = 0;
  effort = effort ? effort : &unlimited;
  for (int32_t sent = send_nearby(network, from, to, count, effort); sent < count; sent++) {
    int32_t arc = search(network, from, to, effort);
    if (arc == NO_ARC) {
      return sent;
    }
    for (; arc >= 0; arc = network->came_by[network_tail(network, arc)] - 1) {
      use_arc(network, arc);
    }
  }
  return count;
}

void network_take_back(Network *network) {
  while (network->trail.count > 0) {
    take_arc(network, network->trail.at[--network->trail.count] ^ 1);
  }
}

IntVec network_border(const Network *network) {
  IntVec border = {0};
  for (int32_t next = 0; next < network->reached.count; next++) {
    const int32_t vertex = network->reached.at[next];
    for (int32_t i = network->first[vertex]; i < network->first[vertex + 1]; i++) {
      if (!network->came_by[network_head(network, network->arcs[i])]) {
        vec_push(&border, network->arcs[i] >> 1);
      }
    }
  }
  return border;
}
