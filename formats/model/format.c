#include "formats/model/format.h"

#include "base/output.h"
#include "formats/model/reader.h"
#include "formats/model/writer.h"

#include <string.h>

static const Format formats[] = {
    {"cnf", "DIMACS CNF, for SAT solvers", "cnf", MODEL_CNF, false, 'c', 160, "", write_cnf,
     read_cnf},
    {"wcnf", "weighted CNF in the form of 2022, for MaxSAT solvers", "wcnf", MODEL_CNF, true, 'c',
     160, "", write_wcnf, read_wcnf},
    {"wcnf-old", "weighted CNF with a top weight, for clasp and older MaxSAT solvers", "wcnf",
     MODEL_CNF, true, 'c', 160, "", write_wcnf_old, read_wcnf},
    {"opb", "OPB, for pseudo-Boolean solvers", "opb", MODEL_PROGRAM, true, '*', 160, "x", write_opb,
     read_opb},
    {"opb-2024", "OPB with the longer first line of 2024, for RoundingSat's proofs", "opb",
     MODEL_PROGRAM, true, '*', 160, "x", write_opb_2024, read_opb},
    {"lp", "CPLEX LP with readable names, for MIP solvers", "lp", MODEL_PROGRAM, true, '\\', 160,
     NULL, write_lp, read_lp},
    {"mps", "MPS that reads as fixed or free, for MIP solvers", "mps", MODEL_PROGRAM, true, '*', 80,
     "x", write_mps, read_mps},
};

const Format *format_at(size_t index) {
  return index < COUNT_OF(formats) ? &formats[index] : NULL;
}

const Format *format_named(const char *name) {
  for (size_t i = 0; i < COUNT_OF(formats); i++) {
    if (strcmp(formats[i].name, name) == 0) {
      return &formats[i];
    }
  }
  return NULL;
}

const Format *format_of_path(const char *path) {
  for (size_t i = 0; i < COUNT_OF(formats); i++) {
    if (path_has_extension(path, formats[i].extension)) {
      return &formats[i];
    }
  }
  return NULL;
}
