// Branch and bound for set cover: slow beside the frontier search, but complete on a problem of any
// shape, in memory linear in its size.
#pragma once

#include "base/deadline.h"
#include "core/incumbent.h"

typedef struct Brancher Brancher;

// `cover` must outlive the brancher.
Brancher *brancher_new(const SetCover *cover);
void brancher_free(Brancher *brancher);

// Goes on for about `work` nanoseconds' worth, looking for covers that `incumbent` wants. Publishes
// each, and the bound once none is left. Work that is too little for a node is saved up. Every call
// must be given the same incumbent.
void brancher_run(Brancher *brancher, int64_t work, Incumbent *incumbent, const Deadline *deadline);
