/* The heap in pictures, JSON, layouts, comparisons and at the prompt. The tour tests the text of the trace.
 */
#include <jansson.h>

#include "support/command.h"
#include "support/testing.h"

#define COLLECTORS "examples/heap/6-collectors.alg"

/* Compares the part of the JSON at this path, such as "heap.free", with a text that has ' for ". */
static void assert_json(const char *text, const char *path, const char *expected)
{
    json_t *whole = json_loads(text, JSON_DISABLE_EOF_CHECK, NULL), *part = whole;
    char *wanted = (char *)formatted("%s", expected);

    for (char *rest = (char *)formatted("%s", path); rest;) {
        const char *key = strsep(&rest, ".");

        part = json_is_array(part) ? json_array_get(part, (size_t)(*key - '0')) : json_object_get(part, key);
    }
    for (char *quote; (quote = strchr(wanted, '\''));)
        *quote = '"';

    char found[1000] = "";
    json_dumpb(part, found, sizeof found - 1, JSON_ENCODE_ANY | JSON_COMPACT);
    json_decref(whole);
    assert_string_equal(found, wanted);
}

static void json_has_the_blocks_and_the_free_list(void **state)
{
    const char *before = ALGOL60("", "--heap=24", "--stack-at=10", "--format=json", COLLECTORS).err;
    const char *after = ALGOL60("", "--heap=24", "--stack-at=11", "--format=json", COLLECTORS).err;

    (void)state;
    assert_json(before, "heap.blocks.0.reachable", "false");
    assert_json(before, "heap.blocks.1.reachable", "true");
    assert_json(before, "heap.blocks.1.count", "");
    assert_json(before, "heap.blocks.3.cells.2",
                "{'address':11,'role':'local','name':'next','value':'H3','block':0,'points_to_heap':3}");
    assert_json(before, "records.0.cells.8.points_to_heap", "9");
    assert_json(after, "heap.free",
                "[{'address':0,'size':3},{'address':6,'size':3},{'address':12,'size':12}]");
    assert_json(after, "heap.blocks.1.class", "'node'");
    assert_json(ALGOL60("", "--stack-at=1", "--format=json", "examples/hello.alg").err, "heap", "");
}

static void counts_and_dangling_references_are_shown(void **state)
{
    const char *cycle =
        ALGOL60("", "--collect=count", "--stack-at=10", "--format=json", "examples/heap/5-cycle.alg").err;
    const char *dangling = ALGOL60("", "--stack-at=9", "--format=json", "examples/heap/2-dangling.alg").err;

    (void)state;
    assert_json(cycle, "heap.blocks.1.count", "1");
    assert_json(cycle, "heap.blocks.2", "");
    assert_json(dangling, "records.0.cells.9",
                "{'address':9,'role':'local','name':'q','value':'H0','block':1,'dangling':true}");
}

static void fixed_blocks_are_listed_in_the_order_of_reuse(void **state)
{
    (void)state;
    assert_contains(ALGOL60("", "--heap=20", "--fit=fixed:4", "--stack-at=11", COLLECTORS).err,
                    "free list: 4 at H8, 4 at H0, 4 at H16\n");
}

static void a_layout_has_the_dispatch_tables(void **state)
{
    const char *json = ALGOL60("", "--layout", "--format=json", "examples/heap/7-dispatch.alg").out;

    (void)state;
    assert_json(json, "classes.0.prefix", "null");
    assert_json(json, "classes.1.prefix", "'shape'");
    assert_json(json, "classes.1.cells.1", "{'offset':1,'role':'local','name':'side','block':0}");
    assert_json(json, "classes.1.dispatch", "[{'name':'area','defined_in':'square'}]");
    assert_contains(ALGOL60("", "--layout", "--format=svg", "examples/heap/7-dispatch.alg").out,
                    "defined in square");
}

static void a_drawing_tells_garbage_from_live_objects(void **state)
{
    const char *svg = ALGOL60("", "--heap=24", "--stack-at=10", "--format=svg", COLLECTORS).err;
    const char *blank =
        ALGOL60("", "--heap=24", "--stack-at=10", "--format=svg", "--blank=heap", COLLECTORS).err;

    (void)state;
    assert_contains(svg, "<g class=\"garbage\">");
    assert_contains(svg, "<g class=\"object\">");
    assert_contains(svg, "<g class=\"arrow reference\">");
    assert_lacks(blank, "garbage");
    assert_lacks(blank, "unreachable");
}

static void a_large_heap_keeps_its_ends_and_what_the_stack_refers_to(void **state)
{
    const char *picture =
        ALGOL60("begin class n(k, next); integer k; ref(n) next; ; ref(n) list, middle; integer i;\n"
                "for i := 1 step 1 until 100000 do begin list :- new n(i, list); if i = 777 then middle :- "
                "list end;\n"
                "i := 0 end",
                "--stack-at=3", "-")
            .err;

    (void)state;
    assert_contains(picture, "| 777 ");
    assert_contains(picture, "| 100000 ");
    assert_contains(picture, "blocks and chunks left out");
    assert_true(strlen(picture) < 10000);
}

static void an_address_inside_an_object_has_a_name(void **state)
{
    const char *picture = ALGOL60("begin class c(k); integer k; ; ref(c) p;\n"
                                  "procedure q(x); reference x; integer x; x := 2;\n"
                                  "p :- new c(1); q(p.k) end",
                                  "--stack-at=q", "-")
                              .err;

    (void)state;
    assert_contains(picture, "--> H1 | formal, by reference → H0.k\n");
}

static void a_comparison_has_each_final_heap(void **state)
{
    const char *json = ALGOL60("", "--heap=24", "--compare=none,count,copy", "--format=json", COLLECTORS).out;

    (void)state;
    assert_json(json, "runs.0.heap.leaked", "6");
    assert_json(json, "runs.1.heap.live", "6");
    assert_json(json, "runs.2.heap",
                "{'fit':'first','collect':'copy','free':[{'address':18,'size':6}],'live':6,'leaked':0,'"
                "collections':1}");
}

static void a_comparison_tells_a_dangling_reference_from_a_live_one(void **state)
{
    (void)state;
    assert_contains(ALGOL60("begin ref(block) a, c; c :- new block(4); dispose(c); a :- new block(4) end",
                            "--compare=first,best", "-")
                        .out,
                    "a = H0   c = H0 (dangling)\n");
}

static void counting_keeps_the_objects_of_a_program_for_the_prompt(void **state)
{
    (void)state;
    assert_string_equal(ALGOL60("", "--collect=count", COLLECTORS, "-e", "list.next").out,
                        "node at H3: key = 2, next = none\n");
}

#define NODE "class node(key, next); integer key; ref(node) next; begin integer array a[1:key]; end;\n"

static void a_comparison_at_the_prompt_leaves_the_heap_as_it_was(void **state)
{
    Result result = ALGOL60(NODE "ref(node) p; p :- new node(1, none)\n"
                                 ":compare=count,copy begin dispose(p); p :- new node(2, none); collect end\n"
                                 "p\n",
                            "--heap=40");

    (void)state;
    assert_contains(result.out, "\nnode at H0: key = 1, next = none, a[1:1]\n");
}

static void a_saved_session_has_its_objects(void **state)
{
    const char *path = scratch_path("objects.txt");

    (void)state;
    ALGOL60(formatted(NODE "ref(node) p, q; ref(block) b; p :- new node(1, none); b :- new block(3)\n"
                           "begin p.key := 7; p.next.key := 0 end\n"
                           ":save %s\n"
                           "begin q :- new node(2, p); q.a[2] := 5; p.next :- q; l: goto l end\n"
                           ":save %s2\n",
                      path, path),
            "--max-steps=100");
    assert_string_equal(ALGOL60(formatted(":load %s\np.key\n", path), "--heap=40").out, "7\n");
    assert_contains(
        ALGOL60(formatted(":load %s2\np.key\np.next.a[2]\nq.next == p\nb\n", path), "--collect=copy").out,
        "7\n5\ntrue\nblock(3) at H9\n");
}

/* The procedures were built before there was a heap, and the array moves while they pass it on. */
static void earlier_entries_can_take_an_array_of_an_object(void **state)
{
    Result result = ALGOL60("procedure inner(a, f); integer array a; procedure f; begin f; a[1] := 9 end\n"
                            "procedure outer(a, f); integer array a; procedure f; inner(a, f)\n" NODE
                            "ref(node) p, q; procedure grow; q :- new node(1, q)\n"
                            "p :- new node(1, none); outer(p.a, grow); p.a[1]\n",
                            "--stress-heap");

    (void)state;
    assert_string_equal(result.out, "9\n");
}

static void the_debugger_explains_attributes(void **state)
{
    Result result = ALGOL60(":break square.area\n:continue\n:explain side\n:explain s\n:layout square\n",
                            "--debug", "examples/heap/7-dispatch.alg");

    (void)state;
    assert_contains(result.out, "real side = 3\n");
    assert_contains(result.out, "  address   H0 + offset 1 = H1\n");
    assert_contains(result.out,
                    "  object    the square at H0, which was made at examples/heap/7-dispatch.alg:14\n");
    assert_contains(result.out, "class square, prefix shape, 2 cells\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_has_the_blocks_and_the_free_list),
        cmocka_unit_test(counts_and_dangling_references_are_shown),
        cmocka_unit_test(fixed_blocks_are_listed_in_the_order_of_reuse),
        cmocka_unit_test(a_layout_has_the_dispatch_tables),
        cmocka_unit_test(a_drawing_tells_garbage_from_live_objects),
        cmocka_unit_test(a_large_heap_keeps_its_ends_and_what_the_stack_refers_to),
        cmocka_unit_test(an_address_inside_an_object_has_a_name),
        cmocka_unit_test(a_comparison_has_each_final_heap),
        cmocka_unit_test(a_comparison_tells_a_dangling_reference_from_a_live_one),
        cmocka_unit_test(counting_keeps_the_objects_of_a_program_for_the_prompt),
        cmocka_unit_test(a_comparison_at_the_prompt_leaves_the_heap_as_it_was),
        cmocka_unit_test(a_saved_session_has_its_objects),
        cmocka_unit_test(earlier_entries_can_take_an_array_of_an_object),
        cmocka_unit_test(the_debugger_explains_attributes),
    };

    return RUN_TESTS(tests);
}
