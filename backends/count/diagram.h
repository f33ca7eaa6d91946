// A family of sets as a decision diagram: a node is the empty set, the sets of another node with an
// item added to each, or the sets of two other nodes together.
#pragma once

#include "core/optima.h"

#define DIAGRAM_EMPTY_SET (-1)

typedef struct {
  int32_t item; // NO_ITEM in a union
  int32_t first, second;
} DiagramNode;

// Zeroed is ready for use.
typedef struct {
  DiagramNode *nodes; // each after those that it points to
  int32_t count, kept;
  size_t capacity;
} Diagram;

int32_t diagram_add_item(Diagram *diagram, int32_t node, int32_t item);

// The two must have no set in common.
int32_t diagram_unite(Diagram *diagram, int32_t first, int32_t second);

// Whether so many nodes have gathered that diagram_keep() is worth its time.
bool diagram_is_cluttered(const Diagram *diagram);

// Forgets the nodes that these do not need, and renumbers them.
void diagram_keep(Diagram *diagram, IntVec *roots);

// Adds a node's sets to the list, until that wants no more or the deadline passes.
void diagram_list(const Diagram *diagram, int32_t root, Optima *optima);
