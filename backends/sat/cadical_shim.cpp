#include "backends/sat/cadical_shim.h"

#include <cadical.hpp>
#include <new>

struct CadicalShim final : CaDiCaL::Terminator {
  CaDiCaL::Solver *solver = nullptr; // also once it has thrown
  bool (*should_stop)(void *state) = nullptr;
  void *state = nullptr;

  bool terminate() override {
    return should_stop(state);
  }

  // A solver that has thrown is abandoned, as its destructor assumes that its tables agree.
  template <typename Call> void guard(Call call) noexcept {
    try {
      if (solver) {
        call(*solver);
      }
    } catch (...) {
      solver = nullptr;
    }
  }
};

const char *cadical_shim_version(void) {
  return CaDiCaL::Solver::version();
}

CadicalShim *cadical_shim_new(int32_t seed, bool (*should_stop)(void *state), void *state) {
  auto *shim = new (std::nothrow) CadicalShim;
  if (!shim) {
    return nullptr;
  }
  shim->should_stop = should_stop;
  shim->state = state;
  try {
    shim->solver = new CaDiCaL::Solver;
  } catch (...) {
    return shim;
  }
  shim->guard([&](CaDiCaL::Solver &solver) {
    solver.set("quiet", 1);
    solver.set("lucky", 0); // its guesses pass over the preferred phases
    solver.set("seed", seed);
    solver.connect_terminator(shim);
  });
  return shim;
}

void cadical_shim_free(CadicalShim *shim) {
  if (shim) {
    delete shim->solver;
    delete shim;
  }
}

bool cadical_shim_is_broken(const CadicalShim *shim) {
  return !shim || !shim->solver;
}

void cadical_shim_add(CadicalShim *shim, const int32_t *literals, int32_t count) {
  shim->guard([&](CaDiCaL::Solver &solver) {
    for (int32_t i = 0; i < count; i++) {
      solver.add(literals[i]);
    }
    solver.add(0);
  });
}

void cadical_shim_prefer(CadicalShim *shim, int32_t literal) {
  shim->guard([&](CaDiCaL::Solver &solver) { solver.phase(literal); });
}

void cadical_shim_limit(CadicalShim *shim, int32_t conflicts) {
  shim->guard([&](CaDiCaL::Solver &solver) { solver.limit("conflicts", conflicts); });
}

int32_t cadical_shim_solve(CadicalShim *shim, const int32_t *assumptions, int32_t count) {
  int32_t result = 0;
  shim->guard([&](CaDiCaL::Solver &solver) {
    for (int32_t i = 0; i < count; i++) {
      solver.assume(assumptions[i]);
    }
    result = solver.solve();
  });
  return result;
}

bool cadical_shim_value(CadicalShim *shim, int32_t variable) {
  bool value = false;
  shim->guard([&](CaDiCaL::Solver &solver) {
    value = variable <= solver.vars() && solver.val(variable) > 0;
  });
  return value;
}

bool cadical_shim_failed(CadicalShim *shim, int32_t assumption) {
  bool failed = false;
  shim->guard([&](CaDiCaL::Solver &solver) { failed = solver.failed(assumption); });
  return failed;
}
