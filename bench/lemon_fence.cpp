// The peer of bench/fence.sh: prints the cost of a cheapest fence, and the seconds that LEMON's
// Preflow takes to find its cut once the graph is built. Each floor cell is an arc between two
// nodes. The board is plain rows under a title, and the costs are whole. It is killed once the
// search has taken the given seconds.
#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

#include <unistd.h>

#include <lemon/preflow.h>
#include <lemon/static_graph.h>

using Graph = lemon::StaticDigraph;

enum { SOURCE, SINK, FIRST_CELL };
static const int UNLIMITED = 1000000;

struct Network {
  std::vector<std::pair<int, int>> arcs; // by their tails
  std::vector<int> capacities;
  int node_count = FIRST_CELL;

  void add(int tail, int head, int capacity) {
    arcs.emplace_back(tail, head);
    capacities.push_back(capacity);
  }
};

// The flow runs from A, which is the faster way on these boards.
static Network split_cells(const std::vector<std::string> &rows, int neighbours, std::istream &costs) {
  const int width = rows[0].size(), height = rows.size();
  const int steps[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
  Network network;
  std::vector<int> entry;
  char outside = 'B';
  for (const auto &row : rows) {
    for (const char cell : row) {
      entry.push_back(network.node_count);
      network.node_count += cell == '.' ? 2 : 0;
      outside = cell == 'B' ? '#' : outside;
    }
  }
  const auto at = [&](int x, int y) {
    return x < 0 || y < 0 || x >= width || y >= height ? outside : rows[y][x];
  };
  const auto touches = [&](int x, int y, char mark) {
    return std::any_of(steps, steps + neighbours,
                       [&](const int *step) { return at(x + step[0], y + step[1]) == mark; });
  };
  for (int cell = 0; cell < width * height; cell++) {
    if (at(cell % width, cell / width) == '.' && touches(cell % width, cell / width, 'A')) {
      network.add(SOURCE, entry[cell], UNLIMITED);
    }
  }
  for (int cell = 0; cell < width * height; cell++) {
    const int x = cell % width, y = cell / width;
    int cost = 1;
    costs >> cost;
    if (at(x, y) != '.') {
      continue;
    }
    network.add(entry[cell], entry[cell] + 1, cost);
    for (int i = 0; i < neighbours; i++) {
      if (at(x + steps[i][0], y + steps[i][1]) == '.') {
        network.add(entry[cell] + 1, entry[cell + steps[i][1] * width + steps[i][0]], UNLIMITED);
      }
    }
    if (touches(x, y, 'B')) {
      network.add(entry[cell] + 1, SINK, UNLIMITED);
    }
  }
  return network;
}

int main(int count, char **words) {
  std::ifstream board(count >= 4 ? words[1] : ""), costs(count >= 5 ? words[4] : "");
  std::vector<std::string> rows;
  std::string row;
  for (board >> row; board >> row;) {
    rows.push_back(row);
  }
  if (rows.empty()) {
    std::cerr << "usage: lemon_fence BOARD 4|8 SECONDS [COSTS]\n";
    return 2;
  }
  const Network network = split_cells(rows, std::stoi(words[2]), costs);
  Graph graph;
  graph.build(network.node_count, network.arcs.begin(), network.arcs.end());
  Graph::ArcMap<long> capacities(graph);
  for (int arc = 0; arc < graph.arcNum(); arc++) {
    capacities[Graph::arc(arc)] = network.capacities[arc];
  }
  alarm(std::stoi(words[3]));
  const auto begun = std::chrono::steady_clock::now();
  lemon::Preflow<Graph, Graph::ArcMap<long>> flow(graph, capacities, Graph::node(SOURCE), Graph::node(SINK));
  flow.runMinCut();
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - begun;
  std::cout << flow.flowValue() << ' ' << spent.count() << '\n';
}
