/* Any bytes are parsed, checked and run as PL/0, with limits and without files. */
#include "fuzz/languages.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Input input = {.name = "fuzz.pl0", .text = {(const char *)data, size}};
    uint64_t choices = choices_for(input.text);
    Settings settings = limited_settings("pl0");

    settings.pass = choose(&choices, 2) ? MODE_VALUE : (Mode)choose(&choices, MODE_COUNT);
    settings.dynamic_scope = choose(&choices, 8) == 0;
    settings.no_fuse = choose(&choices, 2);
    settings.scheme = choose_scheme(&choices);
    read_and_run(&settings, input);
    return 0;
}
