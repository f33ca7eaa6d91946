// CaDiCaL for C. No exception gets past these functions: once the library has thrown, which it does
// only for lack of memory, the shim is broken and they do nothing.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct CadicalShim CadicalShim;

enum { CADICAL_SATISFIABLE = 10, CADICAL_UNSATISFIABLE = 20 };

const char *cadical_shim_version(void);

// NULL for lack of memory.
CadicalShim *cadical_shim_new(int32_t seed, bool (*should_stop)(void *state), void *state);
void cadical_shim_free(CadicalShim *shim);
bool cadical_shim_is_broken(const CadicalShim *shim);

void cadical_shim_add(CadicalShim *shim, const int32_t *literals, int32_t count);
void cadical_shim_prefer(CadicalShim *shim, int32_t literal);
void cadical_shim_limit(CadicalShim *shim, int32_t conflicts);
int32_t cadical_shim_solve(CadicalShim *shim, const int32_t *assumptions, int32_t count);
bool cadical_shim_value(CadicalShim *shim, int32_t variable);
bool cadical_shim_failed(CadicalShim *shim, int32_t assumption);

#ifdef __cplusplus
}
#endif
