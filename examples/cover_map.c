// cc cover_map.c $(pkg-config --cflags --libs gridc)
#include <gridc.h>
#include <stdio.h>
#include <string.h>

int main(void) {
  const char *map = "e...e...e\n"
                    "..e...e..\n";
  gridc_solver *solver = gridc_new();
  if (!solver) {
    return 5;
  }
  int code = gridc_set(solver, "range", "disc:2");
  code = code ? code : gridc_load(solver, map, strlen(map));
  code = code ? code : gridc_solve(solver);
  if (code == 0) {
    printf("%s: %g\n%s", gridc_result_text(solver, "status"),
           gridc_result_number(solver, "objective"), gridc_output(solver, NULL));
  } else {
    fprintf(stderr, "exit code %d: %s\n", code, gridc_error(solver));
  }
  gridc_free(solver);
  return code;
}
