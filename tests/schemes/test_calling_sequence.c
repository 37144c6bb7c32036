/* The calling sequence: published stacks, and one list of steps behind the trace, the pictures and the
 * listing. */
#include <jansson.h>

#include "session/session.h"
#include "support/command.h"
#include "support/testing.h"
#include "view/stack/snapshot.h"

static const char factorial[] = "begin integer k;\n"
                                "  integer procedure F(n); value n; integer n;\n"
                                "    if n <= 0 then F := 1 else F := n * F(n - 1);\n"
                                "  k := F(10)\n"
                                "end\n";

static const char nested[] = "begin integer a, x;\n"
                             "  procedure Q(b); value b; integer b;\n"
                             "  begin integer i;\n"
                             "    procedure R(u, v); value u; reference v; integer u, v;\n"
                             "    begin integer c, d;\n"
                             "      if u = 1 then R(u + 1, v);\n"
                             "      v := (a + c) * (b - d)\n"
                             "    end;\n"
                             "    R(1, x)\n"
                             "  end;\n"
                             "  procedure S; begin integer c, i; a := 1; Q(c) end;\n"
                             "  a := 0; S\n"
                             "end\n";

static const char sum[] = "begin\n"
                          "  procedure f(a, b); value a, b; integer a, b;\n"
                          "  begin integer c; c := a + b end;\n"
                          "  f(1, 2)\n"
                          "end\n";

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

/* The values of all cells, with "|" and the address before each record. A return address is "ra". */
static const char *values_at(const char *program, const char *record, const char *place)
{
    Result result = ALGOL60(program, formatted("--record=%s", record), formatted("--stack-at=%s", place),
                            "--format=json", "-");
    json_t *picture = json_loads(result.err, 0, NULL), *shown, *cell;
    const char *values = "";
    size_t i, j;

    assert_non_null(picture);
    json_array_foreach(json_object_get(picture, "records"), i, shown)
    {
        json_array_foreach(json_object_get(shown, "cells"), j, cell)
        {
            if (j == 0)
                values =
                    formatted("%s|%d:", values, (int)json_integer_value(json_object_get(cell, "address")));
            values = formatted("%s %s", values,
                               strcmp(text_at(cell, "role"), "return") == 0 ? "ra" : text_at(cell, "value"));
        }
    }
    json_decref(picture);
    return values;
}

static void the_published_stacks_come_out_cell_for_cell(void **state)
{
    (void)state;
    assert_string_equal(values_at(factorial, "display", "F:2"), "|0: none ra 0 ?"
                                                                "|4: 0 ra 2 1 10 0 4"
                                                                "|11: 4 ra 9 1 9 0 11");
    assert_string_equal(values_at(nested, "display", "R:2"), "|0: none ra 0 1 ?"
                                                             "|5: 0 ra 2 0 0 5 ? ?"
                                                             "|13: 5 ra 9 1 ? 0 13 ?"
                                                             "|21: 13 ra 18 2 1 4 0 13 21 ? ?"
                                                             "|32: 21 ra 27 2 2 4 0 13 32 ? ?");
}

static void a_formal_procedure_gets_the_display_of_its_environment(void **state)
{
    static const char program[] = "begin procedure p(f); procedure f; f;\n"
                                  "  procedure q; begin procedure r; ; p(r) end; q end";

    (void)state;
    assert_string_equal(values_at(program, "display", "r"), "|0: none ra 0"
                                                            "|3: 0 ra 2 0 0 3"
                                                            "|9: 3 ra 7 1 r 3 0 9"
                                                            "|17: 9 ra 7 0 0 3 17");
}

static void the_variables_of_the_body_are_there_at_entry_and_return(void **state)
{
    static const char array[] = "begin procedure f; begin integer array a[1:2]; a[2] := 7 end; f; f end";

    (void)state;
    assert_string_equal(values_at(sum, "simple", "f"), "|0: none ra|2: 0 ra 2 1 2 ?");
    assert_string_equal(values_at(sum, "simple", "return f"), "|0: none ra|2: 0 ra 2 1 2 3");
    assert_string_equal(values_at(array, "simple", "f:2"), "|0: none ra|2: 0 ra 0 ? ? ? ? ?");
    assert_string_equal(values_at(array, "simple", "return f:2"), "|0: none ra|2: 0 ra 0 10 1 1 2 2 ? 7");
}

static void a_result_without_a_cell_is_in_a_register(void **state)
{
    static const char early[] = "begin integer procedure f(n); value n; integer n;\n"
                                "  begin procedure set; f := n; set; if n > 0 then f(n - 1) end;\n"
                                "  outinteger(1, f(3)) end";

    (void)state;
    assert_contains(ALGOL60(factorial, "--record=links", "--stack-at=F:2", "-").err,
                    "R | F #2            | ?      | result\n");
    assert_contains(ALGOL60(factorial, "--record=links", "--stack-at=return F(10)", "--format=json", "-").err,
                    "\"registers\": {\"cells\": [{\"address\": 0, \"role\": \"result\", \"name\": \"F\", "
                    "\"value\": \"3628800\"");
    assert_string_equal(ALGOL60(early, "--record=links", "-").out, "3 ");
    assert_string_equal(values_at(factorial, "old-sp,return,count,formals,result,locals", "F:1"),
                        "|0: none ra ?|3: 0 ra 1 10 ?");
}

static void the_ustc_record_has_sp_in_the_middle(void **state)
{
    const char *layout = ALGOL60(factorial, "--record=ustc", "--layout", "-").out;

    (void)state;
    assert_string_equal(values_at(factorial, "ustc", "F:2"), "|0: none none ra none ?"
                                                             "|5: ? 10 0 0 ra saved"
                                                             "|11: ? 9 7 0 ra saved");
    assert_contains(ALGOL60(factorial, "--record=ustc", "--stack-at=F:2", "-").err,
                    "base_sp = 13, top_sp = 16\n");
    assert_contains(layout, "    -2  F ");
    assert_contains(layout, "    -1  n ");
    assert_contains(
        layout, "     0  control link\n     1  access link\n     2  return address\n     3  machine state\n");
}

static void a_list_can_place_sp_and_name_its_parts(void **state)
{
    const char *record = "--record=formals,return=RA,sp=fp,old-sp=saved fp,state,locals,end=sp";
    const char *picture = ALGOL60(sum, record, "--stack-at=f", "--trace", "--sequences", "-").err;

    (void)state;
    assert_contains(picture, "fp = 5, sp = 7\n");
    assert_contains(picture, "    4 | RA ");
    assert_contains(picture, "fp  5 | saved fp ");
    assert_contains(picture, "f sets fp to 5, in the record of f.");
    assert_contains(ALGOL60(sum, record, "--quadruples", "--sequences", "-").out, "fp := sp + 4");
}

static void assert_in_order(const char *text, const char *const *parts)
{
    for (; *parts; parts++) {
        assert_contains(text, *parts);
        text = strstr(text, *parts);
    }
}

#define ASSERT_IN_ORDER(text, ...) assert_in_order(text, (const char *const[]){__VA_ARGS__, NULL})

static void the_trace_and_the_listing_divide_the_work_alike(void **state)
{
    (void)state;
    ASSERT_IN_ORDER(ALGOL60(sum, "--record=simple", "--trace", "--sequences", "-").err,
                    "The caller stores SP = 0 in cell 2", "The caller stores 2 in cell 4",
                    "The caller jumps to f.", "f sets SP to 2", "f stores the return address in cell 3.",
                    "f sets TOP to 7", "f sets TOP to 1", "f restores SP = 0",
                    "f jumps to the return address in cell 3.");
    ASSERT_IN_ORDER(ALGOL60(sum, "--record=simple", "--quadruples", "--sequences", "-").out, "1[TOP] := SP",
                    "3[TOP] := 2", "JSR f", "entry f", "SP := TOP + 1", "1[SP] := return address",
                    "TOP := TOP + 6", "TOP := SP - 1", "SP := 0[SP]", "UJ 0[X]");
    ASSERT_IN_ORDER(ALGOL60(factorial, "--record=ustc", "--trace", "--sequences", "-").err,
                    "The caller keeps cell 5 free for the result.",
                    "The caller passes the actual for n in cell 6. This sets top_sp to 6.",
                    "The caller stores the return address in cell 9.",
                    "The caller stores base_sp = 0 in cell 7",
                    "The caller stores 0 in cell 8, the access link", "The caller sets base_sp to 7",
                    "F saves the machine state in cell 10.", "F sets top_sp to 10",
                    "F leaves its result in cell 5,", "F sets top_sp to 6,",
                    "F restores the machine state from cell 10.", "F restores base_sp = 0 from cell 7",
                    "The caller sets top_sp to 4,", "The caller takes the result of F.");
    ASSERT_IN_ORDER(ALGOL60(factorial, "--record=ustc", "--quadruples", "--sequences", "-").out,
                    "0[top_sp] := 10", "3[top_sp] := return address", "1[top_sp] := base_sp",
                    "2[top_sp] := base_sp", "base_sp := top_sp + 1", "JSR F", "top_sp := top_sp - 2",
                    "T1 := 1[top_sp]", "entry F", "3[base_sp] := machine state", "top_sp := top_sp + 4",
                    "-2[base_sp] := F", "top_sp := base_sp - 1", "machine state := 3[base_sp]",
                    "base_sp := 0[base_sp]");
}

typedef struct {
    Observer observer;
    const char *marks;
} MarkLog;

/* "SP,TOP" for each step, from the rows that the picture marks. */
static void note_marks(Observer *observer, const Event *event)
{
    MarkLog *log = (MarkLog *)observer;
    Arena arena = {.memory = event->origin->machine->memory};

    if (event->kind != EVENT_STEP || event->step->step.kind == STEP_FOLLOW_LINKS)
        return;

    const Snapshot *snapshot = snapshot_take(&arena, event->origin->machine, event->origin->point, event->sp,
                                             snapshot_style(LANGUAGE_ENGLISH, false));
    const Record *newest = &LAST(snapshot->records);

    assert_int_not_equal(newest->level, 0);
    log->marks = formatted("%s%d,%d ", log->marks, (int)snapshot->sp, (int)snapshot->top);
    for (size_t i = 0; i < newest->rows.count; i++) {
        if (event->step->count && newest->rows.items[i].address == event->step->cell &&
            event->step->step.part != PART_RESULT)
            assert_string_not_equal(newest->rows.items[i].value, "?");
    }
    arena_clear(&arena);
}

static const char *marks_of(const char *program, const char *record)
{
    Settings settings = {.is_probed = true, .tells_steps = true};
    MarkLog log = {.observer.notice = note_marks, .marks = ""};

    assert_null(scheme_read_record(NULL, record, &settings.scheme.record));

    Session *session = session_new(&settings, (Host){0}, NULL, NULL);
    session_add_observer(session, &log.observer);
    assert_int_equal(
        session_run(session,
                    &(Request){.inputs = &(Input){.name = "p.alg", .text = string_of(program)}, .count = 1}),
        OUTCOME_DONE);
    session_free(session);
    return log.marks;
}

static void sp_and_top_move_at_the_step_that_says_so(void **state)
{
    static const char inner_call[] =
        "begin integer procedure g; g := 1; procedure f(a, b); value a, b; integer a, b; ; f(1, g) end";

    (void)state;
    assert_string_equal(marks_of(sum, "simple"), "0,1 0,1 0,1 0,1 0,1 2,1 2,1 2,7 2,1 0,1 0,1 ");
    assert_string_equal(marks_of(sum, "ustc"), "0,4 0,5 0,5 0,5 0,5 6,5 6,5 6,5 6,10 6,5 6,5 0,5 0,5 0,3 ");
    assert_string_equal(marks_of(inner_call, "simple"), "0,1 0,5 "
                                                        "0,5 0,5 0,5 6,5 6,5 6,8 6,8 6,5 0,5 0,5 0,5 "
                                                        "0,5 0,1 0,1 0,1 0,1 2,1 2,1 2,6 2,1 0,1 0,1 ");
}

static void chinese_steps_have_a_blank_only_after_a_latin_name(void **state)
{
    const char *trace =
        ALGOL60("begin procedure p; ; p end", "--language=zh", "--trace", "--sequences", "-").err;

    (void)state;
    assert_contains(trace, "调用者把 SP = 0 存入单元");
    assert_contains(trace, "p 把 SP 置为");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_published_stacks_come_out_cell_for_cell),
        cmocka_unit_test(a_formal_procedure_gets_the_display_of_its_environment),
        cmocka_unit_test(the_variables_of_the_body_are_there_at_entry_and_return),
        cmocka_unit_test(a_result_without_a_cell_is_in_a_register),
        cmocka_unit_test(the_ustc_record_has_sp_in_the_middle),
        cmocka_unit_test(a_list_can_place_sp_and_name_its_parts),
        cmocka_unit_test(the_trace_and_the_listing_divide_the_work_alike),
        cmocka_unit_test(sp_and_top_move_at_the_step_that_says_so),
        cmocka_unit_test(chinese_steps_have_a_blank_only_after_a_latin_name),
    };

    return RUN_TESTS(tests);
}
