#include "backends/count/diagram.h"

#define LEAST_CLUTTER 100000

static int32_t add_node(Diagram *diagram, DiagramNode node) {
  if (diagram->count == INT32_MAX) {
    memory_exhausted();
  }
  RESERVE(DiagramNode, diagram->nodes, diagram->capacity, diagram->count + 1);
  diagram->nodes[diagram->count] = node;
  return diagram->count++;
}

int32_t diagram_add_item(Diagram *diagram, int32_t node, int32_t item) {
  return add_node(diagram, (DiagramNode){item, node, DIAGRAM_EMPTY_SET});
}

int32_t diagram_unite(Diagram *diagram, int32_t first, int32_t second) {
  return add_node(diagram, (DiagramNode){NO_ITEM, first, second});
}

bool diagram_is_cluttered(const Diagram *diagram) {
  return diagram->count / 2 > diagram->kept + LEAST_CLUTTER;
}

void diagram_keep(Diagram *diagram, IntVec *roots) {
  int32_t *const table = NEW(int32_t, diagram->count + 1);
  int32_t *const number = table - DIAGRAM_EMPTY_SET; // at first only a mark
  for (int32_t i = 0; i < roots->count; i++) {
    number[roots->at[i]] = 1;
  }
  for (int32_t node = diagram->count - 1; node >= 0; node--) {
    if (number[node]) {
      number[diagram->nodes[node].first] = number[diagram->nodes[node].second] = 1;
    }
  }
  number[DIAGRAM_EMPTY_SET] = DIAGRAM_EMPTY_SET;
  diagram->kept = 0;
  for (int32_t node = 0; node < diagram->count; node++) {
    if (number[node]) {
      const DiagramNode old = diagram->nodes[node];
      number[node] = diagram->kept++;
      diagram->nodes[number[node]] = (DiagramNode){old.item, number[old.first], number[old.second]};
    }
  }
  diagram->count = diagram->kept;
  for (int32_t i = 0; i < roots->count; i++) {
    roots->at[i] = number[roots->at[i]];
  }
  memory_free(table);
}

void diagram_list(const Diagram *diagram, int32_t root, Optima *optima) {
  IntVec branches = {0}; // pairs of a node that is still to visit and the path's length there
  int32_t *path = NEW(int32_t, diagram->count);
  IntVec items = {0};
  vec_append(&branches, (int32_t[]){root, 0}, 2);
  for (bool wanted = true; wanted && branches.count > 0 && !deadline_passed(optima->deadline);) {
    int32_t length = branches.at[--branches.count];
    for (int32_t at = branches.at[--branches.count]; at != DIAGRAM_EMPTY_SET;) {
      const DiagramNode *node = &diagram->nodes[at];
      if (node->item == NO_ITEM) {
        vec_append(&branches, (int32_t[]){node->second, length}, 2);
      } else {
        path[length++] = node->item;
      }
      at = node->first;
    }
    items.count = 0;
    for (int32_t i = length - 1; i >= 0; i--) {
      vec_push(&items, path[i]);
    }
    wanted = optima_add(optima, &items);
  }
  vec_free(&branches);
  memory_free(path);
  vec_free(&items);
}
