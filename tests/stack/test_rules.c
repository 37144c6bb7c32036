/* The rules of the activation record, checked on a snapshot at every event of many runs. */
#include <glob.h>

#include "session/session.h"
#include "support/command.h"
#include "support/testing.h"
#include "view/naming.h"
#include "view/stack/snapshot.h"

enum { STEPS = 120, EVENTS = 600 };

/* Every kind of formal and actual, calls in bounds, thunks and later actuals, and a fault at the end. */
static const char awkward_program[] =
    "begin integer n, i; own array kept[1:2]; switch ways := if twice(1) = 2 then out else out;\n"
    "  integer procedure twice(v); integer v; twice := 2 * v;\n"
    "  procedure open(a, b, c, d, e, f); begin integer x; x := a + b[1] + c(x); if x < 0 then goto d end;\n"
    "  procedure all(a, s, b, l, w, p, r); value l; array a; string s; Boolean b; label l; switch w;\n"
    "    integer procedure p; real r;\n"
    "  begin own integer array sizes[1:n]; n := n + 1; r := p(twice(3)); goto w[1] end;\n"
    "  n := 2; i := 0;\n"
    "  begin array a[1:twice(n)], none[1:0], b[1:2, twice(0):1];\n"
    "    for i := 1, 2 step n until 3 do begin integer j; open(i + 1, a, twice, out, ways, twice(1)) end;\n"
    "    all(a, \"text\", true, out, ways, twice, kept[twice(1)])\n"
    "  end;\n"
    "out: begin array late[1:2], never[1:twice(n) div 0]; end\n"
    "end\n";

typedef struct {
    Observer observer;
    size_t events;
} Inspector;

/* The offsets that algol60-stack(7) gives. */
enum { CELL_TOP, CELL_OLD_SP, CELL_RETURN, CELL_GLOBAL_DISPLAY, CELL_OLD_TOP, CELL_COUNT, CELL_FORMALS };

static const Row *row_at(const Record *record, int64_t offset)
{
    assert_in_range(offset, 0, record->rows.count - 1);
    return &record->rows.items[offset];
}

static const Record *record_at(const Snapshot *snapshot, int64_t sp)
{
    for (size_t i = 0; i < snapshot->records.count; i++) {
        if (snapshot->records.items[i].sp == sp)
            return &snapshot->records.items[i];
    }
    fail_msg("no record starts at %lld", (long long)sp);
    return NULL;
}

static int64_t display_offset(const Record *record)
{
    int64_t offset = CELL_FORMALS;

    while (row_at(record, offset)->role == ROLE_FORMAL)
        offset++;
    assert_int_equal(row_at(record, offset)->role, ROLE_DISPLAY);
    return offset;
}

static void check_cells(const Snapshot *snapshot, const Record *record)
{
    static const Role link_data[] = {ROLE_TOP,     ROLE_OLD_SP,         ROLE_RETURN, ROLE_GLOBAL_DISPLAY,
                                     ROLE_OLD_TOP, ROLE_PARAMETER_COUNT};

    assert_int_equal(record->rows.count, record->top - record->sp + 1);
    for (size_t i = 0; i < record->rows.count; i++) {
        const Row *row = &record->rows.items[i];

        assert_int_equal(row->address, record->sp + (int64_t)i);
        if (i < COUNT_OF(link_data))
            assert_int_equal(row->role, link_data[i]);
        /* A formal of a call in preparation may refer to the record that is still to be. */
        if (row->role != ROLE_TEMPORARY &&
            (row->pointer == POINTER_ENVIRONMENT || row->pointer == POINTER_SEARCH))
            assert_true(record_at(snapshot, row->points_to)->sp <= record->sp);
    }
}

static void check_links(const Snapshot *snapshot, const Record *record, const Record *below)
{
    const Record *declarer = record_at(snapshot, record->access_link);
    int64_t display = display_offset(record), outer_display = display_offset(declarer);

    assert_int_equal(record->sp, below->top + 1);
    assert_int_equal(row_at(record, CELL_OLD_SP)->points_to, below->sp);
    assert_int_equal(row_at(record, CELL_OLD_TOP)->points_to, below->top);
    assert_int_equal(declarer->level + 1, record->level);

    /* The global display is the display of an older record, and the callee's first entries come from there.
     */
    int64_t global = row_at(record, CELL_GLOBAL_DISPLAY)->points_to;
    const Record *source = below;
    while (source->sp > global)
        source--;
    assert_int_equal(global, source->sp + display_offset(source));
    for (int64_t i = 0; i < (int64_t)record->level; i++) {
        assert_int_equal(row_at(record, display + i)->points_to,
                         row_at(declarer, outer_display + i)->points_to);
        assert_int_equal(row_at(record, display + i)->points_to,
                         row_at(source, global - source->sp + i)->points_to);
    }
    assert_int_equal(row_at(record, display + (int64_t)record->level)->points_to, record->sp);
}

/* The procedure's TOP is old TOP + L, plus its copies. A block's is that of the one around it, plus its
 * arrays. */
static void check_tops(const Record *record, int32_t length)
{
    int64_t top = record->sp - 1 + length;

    for (int32_t i = 0; i < length; i++) {
        const Row *row = row_at(record, i);

        if (row->role != ROLE_TOP)
            continue;
        for (; top < row->points_to; top++) {
            const Row *above = row_at(record, top + 1 - record->sp);

            assert_int_equal(above->block, row->block);
            assert_true(above->role == ROLE_ELEMENT ||
                        (!row->block && (above->role == ROLE_DOPE || above->role == ROLE_TEMPORARY)));
        }
        assert_int_equal(top, row->points_to);
    }
    for (; top < record->top; top++)
        assert_int_equal(row_at(record, top + 1 - record->sp)->role, ROLE_TEMPORARY);
}

static void check_names(Arena *arena, const Event *event, const Rows *rows)
{
    const Machine *machine = event->origin->machine;

    for (size_t i = 0; i < rows->count; i++) {
        const Row *row = &rows->items[i];

        if (row->role == ROLE_LOCAL || row->role == ROLE_ELEMENT || row->role == ROLE_FORMAL)
            assert_string_equal(
                name_cell(arena, machine, event->origin->point, event->sp, machine->base + row->address, NULL)
                    .text,
                row->name);
    }
}

static void inspect(Observer *observer, const Event *event)
{
    Inspector *inspector = (Inspector *)observer;
    const Machine *machine = event->origin->machine;
    Arena arena = {.memory = machine->memory};

    if (++inspector->events > EVENTS)
        failure_throw(machine->memory, OUTCOME_STOPPED);

    const Snapshot *snapshot =
        snapshot_take(&arena, machine, event->origin->point, event->sp,
                      (SnapshotStyle){.elements = SIZE_MAX, .cells = SIZE_MAX, .records = SIZE_MAX});
    Activation frame = activation_newest(machine, event->origin->point, event->sp);
    assert_int_equal(snapshot->records.count, snapshot->depth);
    for (size_t i = snapshot->records.count; i-- > 0; activation_older(&frame)) {
        const Record *record = &snapshot->records.items[i];

        check_cells(snapshot, record);
        check_tops(record, activation_procedure(&frame)->length);
        if (i > 0)
            check_links(snapshot, record, record - 1);
        if (event->kind == EVENT_CALL)
            check_names(&arena, event, &record->rows);
    }
    check_names(&arena, event, &snapshot->statics);
    arena_clear(&arena);
}

/* Returns how many snapshots it checked. */
static size_t inspect_run(const char *text, Mode mode, bool dynamic_scope)
{
    Settings settings = {.pass = mode,
                         .dynamic_scope = dynamic_scope,
                         .is_probed = true,
                         .files = FILES_REFUSED,
                         .max_memory = 64 << 10,
                         .max_steps = STEPS};
    Session *session = session_new(&settings, (Host){0}, NULL, NULL);
    Input input = {.name = "test", .text = string_of(text)};
    Inspector inspector = {.observer.notice = inspect};

    assert_non_null(session);
    session_add_observer(session, &inspector.observer);
    session_run(session, &(Request){.inputs = &input, .count = 1});
    session_free(session);
    return inspector.events;
}

static void awkward_calls_keep_the_rules_in_every_mode(void **state)
{
    (void)state;
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        assert_true(inspect_run(awkward_program, (Mode)mode, false) > 30);
        assert_true(inspect_run(awkward_program, (Mode)mode, true) > 30);
    }
}

static void the_examples_keep_the_rules_in_every_mode(void **state)
{
    glob_t found;

    (void)state;
    assert_int_equal(glob("examples/*.alg", 0, NULL, &found), 0);
    assert_int_equal(glob("examples/passing/*.alg", GLOB_APPEND, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *text = file_text(found.gl_pathv[i], NULL);
        size_t events = inspect_run(text, MODE_NAME, true);

        for (int mode = 0; mode < MODE_COUNT; mode++)
            events += inspect_run(text, (Mode)mode, false);
        assert_true(events > 0);
    }
    globfree(&found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(awkward_calls_keep_the_rules_in_every_mode),
        cmocka_unit_test(the_examples_keep_the_rules_in_every_mode),
    };

    return RUN_TESTS(tests);
}
