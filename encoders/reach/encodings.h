// The encodings of timed reachability. Each is defined at the top of its file.
#pragma once

#include "encoders/encoding.h"

extern const Encoding reach_tiles_encoding, reach_path_encoding; // tiles.c
extern const Encoding reach_xy_encoding;                         // xy.c
extern const Encoding reach_flow_encoding;                       // flow.c
