// The peer of bench/centaur.sh: prints the size of a farm's smallest cut, as found by LEMON's
// Nagamochi-Ibaraki algorithm. Takes a file as `gridc gen centaur` writes it.
#include <fstream>
#include <iostream>
#include <string>

#include <lemon/nagamochi_ibaraki.h>
#include <lemon/smart_graph.h>

using Graph = lemon::SmartGraph;

static bool read_farm(std::istream &in, Graph &graph) {
  std::string word, row;
  int width = 0, height = 0;
  char times = 0;
  in >> word >> width >> times >> height;
  graph.reserveNode(width * height);
  while (graph.nodeNum() < width * height) {
    graph.addNode();
  }
  const auto field = [&](int x, int y) {
    return Graph::nodeFromId(y % height * width + (x + width) % width);
  };
  for (int y = 0; y < height && in >> row; y++) {
    for (int x = 0; x < width; x++) {
      const auto passages = std::string_view("0123456789abcdef").find(row.at(x));
      unsigned bit = 1;
      for (const auto next :
           {field(x + 1, y), field(x + 1, y + 1), field(x, y + 1), field(x - 1, y + 1)}) {
        if (passages & bit) {
          graph.addEdge(field(x, y), next);
        }
        bit *= 2;
      }
    }
  }
  return !in.fail();
}

int main(int count, char **words) {
  Graph graph;
  std::ifstream file(count == 2 ? words[1] : "");
  if (!read_farm(file, graph)) {
    std::cerr << "usage: lemon_peer FARM, a farm in hex digits\n";
    return 2;
  }
  const Graph::EdgeMap<int> unit(graph, 1);
  lemon::NagamochiIbaraki<Graph> search(graph, unit);
  search.run();
  std::cout << search.minCutValue() << '\n';
}
