#include "driver/cover/method.h"

// Each is defined under methods/. The bound comes before the windows, which need its duals.
// clang-format off
#define METHODS(entry) \
  entry(tree_method) \
  entry(clique_bound_method) \
  entry(frontier_method) \
  entry(clique_sat_method) \
  entry(bitset_method) \
  entry(branch_method) \
  entry(strip_bound_method) \
  entry(relaxation_method) \
  entry(beam_windows_method) \
  entry(search_windows_method) \
  entry(core_method) \
  entry(local_search_method)
// clang-format on

#define DECLARE(name) extern const CoverMethod name;
#define ADDRESS(name) &(name),
METHODS(DECLARE)

const CoverMethod *cover_method_at(size_t index) {
  static const CoverMethod *const methods[] = {METHODS(ADDRESS)};
  _Static_assert(COUNT_OF(methods) <= COVER_METHODS_MAX, "raise COVER_METHODS_MAX");
  return index < COUNT_OF(methods) ? methods[index] : NULL;
}
