#include "core/optima.h"

#include <string.h>

static bool add_new(Optima *optima, const IntVec *items) {
  const bool is_wanted = optima->listed < optima->wanted && !optima->is_full;
  const bool added = is_wanted && optima->list(optima, items);
  optima->is_full |= is_wanted && !added;
  optima->has_more |= !added;
  optima->listed += added;
  return added;
}

void optima_start(Optima *optima, const Solution *known) {
  optima_free(optima);
  optima->listed = 0;
  optima->is_full = optima->has_more = false;
  optima->known = (Solution){vec_clone(&known->items), known->cost};
  ints_sort(optima->known.items.at, optima->keeps_order ? 0 : known->items.count);
  add_new(optima, &optima->known.items);
}

void optima_free(Optima *optima) {
  vec_free(&optima->known.items);
  natural_free(&optima->count);
}

bool optima_add(Optima *optima, IntVec *items) {
  ints_sort(items->at, optima->keeps_order ? 0 : items->count);
  const IntVec *known = &optima->known.items;
  const size_t bytes = (size_t)known->count * sizeof *known->at;
  const bool is_known =
      items->count == known->count && (bytes == 0 || memcmp(items->at, known->at, bytes) == 0);
  return is_known || add_new(optima, items);
}

void optima_set_count(Optima *optima, Natural count) {
  natural_free(&optima->count);
  optima->count = count;
  optima->has_more = natural_saturated(count.limbs, count.size) > optima->listed;
}

bool optima_are_settled(const Optima *optima) {
  const bool is_counted = optima->count.size > 0;
  return (is_counted || !optima->wants_count) &&
         (optima->has_more ? optima->listed >= optima->wanted : is_counted);
}
