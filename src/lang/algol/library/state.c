/* What the standard procedures remember between calls, and its lines in a saved session. */
#include <inttypes.h>
#include <string.h>

#include "lang/algol/library/io.h"
#include "lang/algol/library/library.h"

static LibraryState *library_state_of(Machine *machine)
{
    if (!machine->library_state) {
        Arena arena = {.memory = machine->memory};

        machine->library_state = NEW(&arena, LibraryState);
        machine->library_state->arena = arena;
    }
    return machine->library_state;
}

LibraryState *library_state(const Call *call)
{
    return library_state_of(call_origin(call)->machine);
}

void library_save_state(const Machine *machine, Text *out)
{
    const LibraryState *state = machine->library_state;

    if (!state)
        return;
    for (int i = 0; i < CHANNEL_COUNT; i++) {
        const Page *page = &state->pages[i];

        if (state->inputs[i].is_peeked || state->inputs[i].last_byte)
            text_format(out, "library input %d %d %d\n", i, state->inputs[i].is_peeked,
                        state->inputs[i].last_byte);
        if (memcmp(page, &(Page){0}, sizeof *page) != 0)
            text_format(out, "library page %d %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 "\n",
                        i, page->column, page->line, page->line_length, page->page_length, page->gap);
    }
    if (state->selected_input || state->selected_output)
        text_format(out, "library selected %" PRId64 " %" PRId64 "\n", state->selected_input,
                    state->selected_output);
    for (size_t i = 0; i < state->layouts.count; i++) {
        text_format(out, "library layout %zu", i);
        text_add_word(out, state->layouts.items[i]);
        text_add(out, "\n");
    }
}

static void restore_page(Page *page, WordReader *words)
{
    int64_t *numbers[] = {&page->column, &page->line, &page->line_length, &page->page_length, &page->gap};

    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        *numbers[i] = words_integer(words, 0, INT64_MAX - 1);
}

/* A saved variable may hold the number of a layout, so the layout must get that number again. */
static void restore_layout(LibraryState *state, WordReader *words)
{
    size_t index = (size_t)words_integer(words, 0, (int64_t)state->layouts.count);
    String layout = words_string(words);

    layout.bytes = arena_copy(&state->arena, layout.bytes, layout.length);
    if (index == state->layouts.count)
        PUSH(&state->arena, state->layouts, layout);
    state->layouts.items[index] = layout;
}

void library_restore_state(Machine *machine, WordReader *words)
{
    LibraryState *state = library_state_of(machine);
    const char *kind = words_next(words);

    if (strcmp(kind, "input") == 0) {
        int64_t channel = words_integer(words, 0, CHANNEL_COUNT - 1);

        state->inputs[channel].is_peeked = words_integer(words, 0, 1);
        state->inputs[channel].last_byte = (int)words_integer(words, EOF, UINT8_MAX);
    } else if (strcmp(kind, "page") == 0) {
        restore_page(&state->pages[words_integer(words, 0, CHANNEL_COUNT - 1)], words);
    } else if (strcmp(kind, "selected") == 0) {
        state->selected_input = words_integer(words, INT64_MIN, INT64_MAX);
        state->selected_output = words_integer(words, INT64_MIN, INT64_MAX);
    } else if (strcmp(kind, "layout") == 0) {
        restore_layout(state, words);
    } else {
        words->is_damaged = true;
    }
}
