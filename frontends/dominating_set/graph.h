// Undirected graphs as people store them. Each line of the result is an edge.
#pragma once

#include "frontends/pace/pace.h"

// That of PACE 2025.
extern const PaceFormat graph_format;

// Reads PACE's format, DIMACS, Matrix Market, or failing those an edge list.
Puzzle *graph_parse(const Source *source, Error *error);

// As an edge list if the vertices have names, and otherwise in PACE's format.
void graph_write(const Puzzle *puzzle, FILE *out);

// Fills in an empty graph, whose vertices are numbered as their names first appear.
bool edge_list_read(Pace *graph, const Source *source, Error *error);
void edge_list_write(const Pace *graph, FILE *out);
