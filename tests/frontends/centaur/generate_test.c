#include "frontends/centaur/generate.h"
#include "frontends/centaur/lower.h"
#include "tests/frontends/centaur/support.h"
#include "tests/unit.h"

static void check_recipe(FarmRecipe recipe, Random *random) {
  Farm farm;
  Error error;
  assert_true(farm_generate(&recipe, random, &farm, &error));
  for (int32_t field = 0; field < farm_field_count(&farm); field++) {
    assert_true(__builtin_popcount(farm.open[field]) >= 4);
  }
  Problem problem;
  farm_lower(&farm, &(Rules){.barriers = FEWEST_BARRIERS}, &problem);
  assert_in_range(swept_cut(&problem.cut), MIN(recipe.crossing, 4), recipe.crossing);
  problem_free(&problem);
  farm_free(&farm);
}

TEST(the_hidden_cut_is_the_only_small_one) {
  Random random = {7};
  for (int32_t i = 0; i < test_scaled(600); i++) {
    const int32_t longer = 4 + i % 10, other = 3 + i / 10 % 10;
    const bool wide = random_below(&random, 2);
    const int32_t crossing = random_below(&random, 7);
    check_recipe((FarmRecipe){wide ? longer : other, wide ? other : longer, crossing,
                              random_below(&random, 5) / 4.0},
                 &random);
  }
}

TEST(impossible_recipes_are_refused) {
  const FarmRecipe recipes[] = {
      {3, 3, 3, 0.5}, {2, 9, 3, 0.5}, {5, 5, 99, 0.5}, {5000, 5000, 3, 1}};
  for (size_t i = 0; i < COUNT_OF(recipes); i++) {
    Farm farm;
    Error error;
    assert_false(farm_generate(&recipes[i], &(Random){8}, &farm, &error));
    assert_int_equal(error.kind, ERROR_INPUT);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_hidden_cut_is_the_only_small_one),
      cmocka_unit_test(impossible_recipes_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
