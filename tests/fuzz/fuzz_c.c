/* Any bytes are preprocessed, parsed and run as C, in each data model, with and without the checks. */
#include "fuzz/languages.h"

int LLVMFuzzerInitialize(int *count, char ***arguments);

static Settings choose_settings(uint64_t choices)
{
    static const Mode modes[] = {MODE_REFERENCE, MODE_VALUE_RESULT, MODE_NAME};
    Settings settings = limited_settings("c");

    settings.heap = choose_heap(&choices);
    settings_choose_language(&settings, NULL);
    settings.pass = choose(&choices, 4) ? MODE_VALUE : modes[choose(&choices, COUNT_OF(modes))];
    settings.data_model = (DataModelKind)choose(&choices, MODEL_WIN32 + 1);
    settings.is_unchecked = choose(&choices, 2);
    settings.no_fuse = choose(&choices, 2);
    return settings;
}

/* If C refused the settings, no input would get as far as the parser, and nothing would ever be found. */
int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    Input input = {.name = "fuzz.c", .text = string_of("int main(void) { return 0; }")};

    (void)count;
    (void)arguments;
    for (uint64_t i = 0; i < 50; i++) {
        Settings settings = choose_settings(choices_for((String){(const char *)&i, sizeof i}));
        Session *session = session_new(&settings, (Host){0}, NULL, NULL);

        require(session && session_run(session, &(Request){.inputs = &input, .count = 1}) == OUTCOME_DONE);
        session_free(session);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Input input = {.name = "fuzz.c", .text = {(const char *)data, size}};
    Settings settings = choose_settings(choices_for(input.text));

    read_and_run(&settings, input);
    return 0;
}
