/* Any bytes are preprocessed, parsed and run as C, in each data model, with and without the checks. */
#include "fuzz/languages.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const Mode modes[] = {MODE_REFERENCE, MODE_VALUE_RESULT, MODE_NAME};
    Input input = {.name = "fuzz.c", .text = {(const char *)data, size}};
    uint64_t choices = choices_for(input.text);
    Settings settings = limited_settings("c");

    settings.pass = choose(&choices, 4) ? MODE_VALUE : modes[choose(&choices, COUNT_OF(modes))];
    settings.data_model = (DataModelKind)choose(&choices, MODEL_WIN32 + 1);
    settings.is_unchecked = choose(&choices, 2);
    settings.no_fuse = choose(&choices, 2);
    read_and_run(&settings, input);
    return 0;
}
