// A vertex for each floor cell. All protected cells together are the source, and all intruders, or
// the outside, are the sink.
#include "frontends/fence/fence.h"

#include <string.h>

// Vertices are numbered tile by tile, so that neighbours lie close in memory. Proofs depend on it.
enum { TILE = 16 };

typedef struct {
  const Fence *fence;
  GraphCut graph;
  int32_t *vertex_of; // or NO_VERTEX; by cell of the board in a frame, which is the outside
  int32_t stride, placed;
} FenceLowering;

static int32_t *vertex_on(const FenceLowering *lowering, Point at) {
  return &lowering->vertex_of[(at.y + 1) * lowering->stride + at.x + 1];
}

static void place_tile(FenceLowering *lowering, Point corner) {
  const Fence *fence = lowering->fence;
  const Board *board = &fence->board;
  GraphCut *graph = &lowering->graph;
  const Point end = {MIN(corner.x + TILE, board->width), MIN(corner.y + TILE, board->height)};
  for (Point at = corner; at.y < end.y; at.y++) {
    for (at.x = corner.x; at.x < end.x; at.x++) {
      const int32_t cell = at.y * board->width + at.x;
      const char kind = board->cells[cell];
      if (kind != BOARD_FLOOR) {
        *vertex_on(lowering, at) = kind == BOARD_WALL        ? NO_VERTEX
                                   : kind == FENCE_PROTECTED ? graph->source
                                                             : graph->sink;
        continue;
      }
      const int32_t vertex = *vertex_on(lowering, at) = lowering->placed++;
      graph->vertex_at[vertex] = at;
      if (fence->costs) {
        graph->vertex_costs[vertex] = fence->costs[cell];
      }
    }
  }
}

static void place_vertices(FenceLowering *lowering) {
  const Board *board = &lowering->fence->board;
  const int32_t size = lowering->stride * (board->height + 2);
  const int32_t outside = lowering->fence->intruder_count > 0 ? NO_VERTEX : lowering->graph.sink;
  lowering->vertex_of = NEW(int32_t, size);
  for (int32_t cell = 0; cell < size; cell++) {
    lowering->vertex_of[cell] = outside;
  }
  for (Point corner = {0, 0}; corner.y < board->height; corner.y += TILE) {
    for (corner.x = 0; corner.x < board->width; corner.x += TILE) {
      place_tile(lowering, corner);
    }
  }
}

static Point first_with(const Board *board, char mark) {
  const char *found = memchr(board->cells, mark, (size_t)board_size(board));
  return found ? board_point(board, (int32_t)(found - board->cells))
               : (Point){board->width, board->height};
}

// Each pair of neighbours gets one edge, which starts at its lower vertex. There is room for one
// more, as each is written before it is counted.
static void add_edges(FenceLowering *lowering) {
  GraphCut *graph = &lowering->graph;
  const int32_t stride = lowering->stride, source = graph->source, sink = graph->sink;
  const int32_t steps[] = {1, stride, -1, -stride, stride + 1, stride - 1, -stride - 1, 1 - stride};
  const int32_t neighbours = lowering->fence->neighbours;
  Edge *edge = graph->edges;
  for (int32_t from = 0; from < source; from++) {
    const int32_t *at = vertex_on(lowering, graph->vertex_at[from]);
    bool by_source = false, by_sink = false;
    for (int32_t i = 0; i < neighbours; i++) {
      const int32_t to = at[steps[i]];
      *edge = (Edge){from, to};
      edge += (from < to) & (to < source);
      by_source |= to == source;
      by_sink |= to == sink;
    }
    if (by_source) {
      *edge++ = (Edge){from, source};
    }
    if (by_sink) {
      *edge++ = (Edge){from, sink};
    }
  }
  bool terminals_touch = false;
  const int32_t *const end = vertex_on(lowering, (Point){0, lowering->fence->board.height});
  for (const int32_t *at = lowering->vertex_of; at < end; at++) {
    for (int32_t i = 0; *at == source && i < neighbours; i++) {
      terminals_touch |= at[steps[i]] == sink;
    }
  }
  *edge = (Edge){source, sink};
  graph->edge_count = (int32_t)(edge - graph->edges) + terminals_touch;
}

void fence_lower(const Puzzle *puzzle, Problem *problem) {
  const Fence *fence = fence_of(puzzle);
  const int32_t floor = fence->floor_count;
  // A cell has half its steps to itself, and the whole of those that lead to a terminal.
  const int64_t terminal_edges =
      MIN(2 * (int64_t)floor, 8 * (int64_t)(fence->protected_count + fence->intruder_count) +
                                  2 * ((int64_t)fence->board.width + fence->board.height));
  GraphCut graph = {
      .vertex_count = floor + 2,
      .edges = NEW(Edge, (int64_t)floor * (fence->neighbours / 2) + terminal_edges + 1),
      .vertex_at = NEW(Point, floor + 2),
      .source = floor,
      .sink = floor + 1,
      .cuts_vertices = true,
      .vertex_costs = fence->costs ? NEW(Cost, floor) : NULL,
  };
  graph.vertex_at[graph.source] = first_with(&fence->board, FENCE_PROTECTED);
  graph.vertex_at[graph.sink] = first_with(&fence->board, FENCE_INTRUDER);
  FenceLowering lowering = {fence, graph, .stride = fence->board.width + 2};
  place_vertices(&lowering);
  add_edges(&lowering);
  memory_free(lowering.vertex_of);
  *problem = (Problem){.type = &vertex_cut_type, .limit = COST_INFINITE, .cut = lowering.graph};
}

void fence_raise(const Puzzle *puzzle, const Problem *problem, const IntVec *solution,
                 Answer *answer) {
  *answer = (Answer){0};
  for (int32_t i = 0; i < solution->count; i++) {
    const Point at = problem->cut.vertex_at[solution->at[i]];
    vec_push(answer, at.y * fence_of(puzzle)->board.width + at.x);
  }
}
