#include <math.h>

#include "base/diag.h"
#include "base/names.h"
#include "base/number.h"
#include "support/testing.h"

static Memory memory;
static Arena arena = {.memory = &memory};

static void allocate_too_much(void *own_arena)
{
    arena_allocate(own_arena, SIZE_MAX / 2, 4);
}

static void catch_then_throw(void *own_arena)
{
    assert_int_equal(failure_catch(&memory, allocate_too_much, own_arena), OUTCOME_NO_MEMORY);
    failure_throw(&memory, OUTCOME_FAULT);
}

static void a_throw_reaches_the_newest_trap(void **state)
{
    (void)state;
    assert_int_equal(failure_catch(&memory, catch_then_throw, &arena), OUTCOME_FAULT);
    assert_null(memory.trap);
}

static void an_adopted_arena_lives_as_long_as_its_new_owner(void **state)
{
    Memory own = {0};
    Arena parent = {.memory = &own}, child = {.memory = &own};
    VECTOR(size_t) numbers = {0};

    (void)state;
    for (size_t i = 0; i < 10000; i++)
        PUSH(&child, numbers, i);
    arena_adopt(&parent, &child);
    arena_clear(&child);
    for (size_t i = 0; i < numbers.count; i++)
        assert_int_equal(numbers.items[i], i);
    arena_clear(&parent);
    assert_null(own.blocks);
}

static void equal_names_are_one_and_flags_can_be_undone(void **state)
{
    Names names = {.arena = &arena};
    Name *first = names_intern(&names, string_of("first"));

    (void)state;
    for (int i = 1; i < 1000; i++)
        assert_int_equal(names_intern(&names, string_of(arena_format(&arena, "n%d", i)))->id, i);
    assert_ptr_equal(names_intern(&names, string_of("first")), first);
    names_flag(&names, first, NAME_DECLARED);

    size_t mark = names.changes.count;
    names_flag(&names, first, NAME_CALLABLE);
    names_undo(&names, mark);
    assert_int_equal(first->flags, NAME_DECLARED);
}

static void only_a_near_name_is_suggested(void **state)
{
    Nearest swapped = {.wanted = "lenght"}, tiny = {.wanted = "x"};

    (void)state;
    nearest_offer(&swapped, "height");
    nearest_offer(&swapped, "length");
    assert_string_equal(swapped.best, "length");
    nearest_offer(&tiny, "y");
    assert_null(tiny.best);
}

static void reals_are_written_with_the_digits_they_need(void **state)
{
    (void)state;
    assert_string_equal(numeral_rounded(2.0 / 3, 3).chars, "0.667");
    assert_string_equal(numeral_rounded(-NAN, 12).chars, "nan");
}

static void text_is_measured_in_columns(void **state)
{
    Text text = {.arena = &arena};

    (void)state;
    assert_int_equal(string_width(string_of("a中b̲")), 4);
    assert_int_equal(string_fit(string_of("中文"), 3).length, 3);
    text_add_printable(&text, string_of("a\tb\xFF"));
    assert_string_equal(text_chars(&text), "a b\xEF\xBF\xBD");
    assert_string_equal(arena_excerpt(&arena, string_of("a  \n b"), 10), "a b");
}

static void a_message_shows_its_line_and_its_notes(void **state)
{
    const Source *source = source_new(&arena, "f.alg", string_of("one\r\n\ttwo three"));
    Diags diags = {.arena = &arena};
    Diag *diag = diag_error(&diags, (Span){source, 9, 14}, "%d is wrong", 3);
    Text text = {.arena = &arena};

    (void)state;
    diag_note(diag, (Span){source, 0, 1}, "see here");
    diag_render(diag, false, &text);
    assert_string_equal(text_chars(&text), "f.alg:2:6: error: 3 is wrong\n"
                                           "    2 |  two three\n"
                                           "      |      ^~~~~\n"
                                           "f.alg:1:1: note: see here\n"
                                           "    1 | one\n"
                                           "      | ^\n");
}

static void a_long_line_is_clipped_around_the_place(void **state)
{
    const char *line = arena_format(&arena, "%01000d?%01000d", 0, 0);
    Diags diags = {.arena = &arena};
    Text text = {.arena = &arena};

    (void)state;
    diag_render(diag_error(&diags, (Span){source_new(&arena, "f", string_of(line)), 1000, 1001}, "here"),
                false, &text);
    assert_contains(text_chars(&text), "f:1:1001: error: here\n    1 | …000");
    assert_contains(text_chars(&text), "0?0");
    assert_contains(text_chars(&text), "000…\n");
    assert_in_range(text.length, 100, 300);
}

static void errors_past_the_limit_are_only_counted(void **state)
{
    Diags diags = {.arena = &arena};

    (void)state;
    for (int i = 0; i < ERROR_LIMIT; i++)
        assert_non_null(diag_error(&diags, (Span){0}, "kept"));
    assert_false(diags_full(&diags));
    assert_null(diag_error(&diags, (Span){0}, "dropped"));
    assert_true(diags_full(&diags));
    assert_int_equal(diags.list.count, ERROR_LIMIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_throw_reaches_the_newest_trap),
        cmocka_unit_test(an_adopted_arena_lives_as_long_as_its_new_owner),
        cmocka_unit_test(equal_names_are_one_and_flags_can_be_undone),
        cmocka_unit_test(only_a_near_name_is_suggested),
        cmocka_unit_test(reals_are_written_with_the_digits_they_need),
        cmocka_unit_test(text_is_measured_in_columns),
        cmocka_unit_test(a_message_shows_its_line_and_its_notes),
        cmocka_unit_test(a_long_line_is_clipped_around_the_place),
        cmocka_unit_test(errors_past_the_limit_are_only_counted),
    };

    return RUN_TESTS(tests);
}
