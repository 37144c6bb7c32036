/* The expected results in cases/cases.tsv are model-labelled. Those marked (Cim) agree with GNU Cim on a
 * translation to Simula. */
#include "support/cases.h"
#include "support/testing.h"

static void check_all(void **more_options)
{
    assert_true(run_cases("tests/heap/cases", *more_options) > 200);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        {"as they are", check_all, .initial_state = ""},
        {"moving every object, on the fast tree", check_all, .initial_state = "--stress-heap"},
        {"moving every object, on another record", check_all,
         .initial_state = "--stress-heap --record=dragon-display --blocks=records"},
    };

    return RUN_TESTS(tests);
}
