#include "session/compare.h"

#include <string.h>

#include "machine/array.h"
#include "machine/bytes/blocks.h"
#include "machine/bytes/leaks.h"
#include "machine/bytes/parts.h"
#include "machine/data_parts.h"
#include "machine/data_text.h"
#include "machine/heap/roots.h"
#include "machine/record.h"
#include "session/declarations.h"

enum {
    DEFAULT_STEPS = 10 * 1000 * 1000,
    KEPT_OUTPUT = 1 << 20, /* bytes of each channel */
    KEPT_ELEMENTS = 1000,  /* of each array */
    KEPT_CLAUSES = 3,
};

/* A run happens on the machine's stack, where a failure must go to the session. So a run gathers its results
 * in `scratch`, which is the session's memory, and keep_results copies them to the caller's arena. */
typedef struct {
    Observer observer; /* of faults */
    Arena *arena;
    const CompareRequest *request;
    Comparison *comparison;
    Text input; /* what the earlier runs have read */
    bool has_input_ended, has_warnings, is_refused;
    size_t formal_counts[MODE_COUNT]; /* how many formals had each mode in the last accepted run, */
    bool has_counts;                  /* if there was one */
    bool is_mode_noted[MODE_COUNT];   /* the clauses for this mode are already in the comparison */

    Session *session;
    Arena scratch;
    ComparedRun run;
    size_t input_position;
    uint64_t earlier_collections;
    Text new_input, outputs[CHANNEL_COUNT];
    VECTOR(FixedFormals) fixed;
} Comparer;

/* FNV-1a, except that it starts from zero. The added 1 makes zero bytes count. */
static void hash_bytes(uint64_t *hash, const void *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        *hash = (*hash ^ (((const unsigned char *)bytes)[i] + 1U)) * 0x100000001b3;
}

/* The host of a run */

/* The frontend is asked for a byte only when a run needs one that no earlier run has read. */
static int read_input(void *context)
{
    Comparer *comparer = context;
    const Host *source = &comparer->request->frontend.host;

    if (comparer->input_position < comparer->input.length)
        return (unsigned char)comparer->input.bytes[comparer->input_position++];

    int byte = source->read && !comparer->has_input_ended ? source->read(source->context) : EOF;
    if (byte == EOF)
        comparer->has_input_ended = true;
    else
        text_add_bytes(&comparer->new_input, &(char){(char)byte}, 1);
    return byte;
}

static void keep_output(void *context, int channel, const char *bytes, size_t length)
{
    Comparer *comparer = context;
    ChannelOutput *output = &comparer->run.outputs[channel];
    size_t room = KEPT_OUTPUT - comparer->outputs[channel].length;

    text_add_bytes(&comparer->outputs[channel], bytes, length < room ? length : room);
    output->is_cut |= length > room;
    hash_bytes(&output->hash, bytes, length);
}

static int write_output(void *context, const char *bytes, size_t length)
{
    keep_output(context, CHANNEL_OUTPUT, bytes, length);
    return 0;
}

static void pass_output_on(void *context, String bytes)
{
    const RunWatcher *watcher = &((Comparer *)context)->request->request.watcher;

    if (watcher->printed)
        watcher->printed(watcher->context, bytes);
}

static void keep_problem(void *context, const Diag *diag)
{
    Comparer *comparer = context;
    bool has_one_file = !comparer->request->session && comparer->request->request.count == 1;
    Text text = {.arena = &comparer->scratch};

    if (comparer->run.problem.message)
        return;
    if (diag->severity != SEVERITY_ERROR && diag->severity != SEVERITY_FAULT) {
        comparer->has_warnings = true;
        return;
    }
    diag_render(diag, false, &text);
    comparer->run.problem =
        (RunProblem){.full_text = text_chars(&text),
                     .first_line = arena_copy(text.arena, text.bytes, strcspn(text_chars(&text), "\n")),
                     .message = arena_format(text.arena, "%s", diag->message),
                     .severity = diag->severity,
                     .line = has_one_file && diag->span.source ? span_line(diag->span) : 0};
}

/* Formals that no variant changes. If a formal's mode is not that of the run, a clause has fixed it. */

static bool can_have_a_mode(const Symbol *formal)
{
    return formal->kind == KIND_SIMPLE || formal->kind == KIND_ARRAY || formal->kind == KIND_UNSPECIFIED;
}

static bool is_named_by_option(const Settings *settings, const Procedure *procedure, const Symbol *formal)
{
    for (size_t i = 0; i < settings->formal_modes.count; i++) {
        if (names_match(procedure, settings->formal_modes.items[i].name, formal->name->text))
            return true;
    }
    return false;
}

/* Returns how many of the procedure's formals have this mode. */
static size_t note_formals(Comparer *comparer, const Procedure *procedure, Mode mode)
{
    Text names = {.arena = &comparer->scratch};
    size_t count = 0;

    for (size_t i = 0; i < procedure->formals.count; i++) {
        const Symbol *formal = procedure->formals.items[i];

        if (is_named_by_option(&comparer->run.settings, procedure, formal))
            comparer->comparison->has_named_formal = true;
        else if (can_have_a_mode(formal) && formal->mode == mode)
            text_format(&names, "%s%s", count++ ? ", " : "", formal->name->text);
    }
    if (count && mode != comparer->run.settings.pass && !comparer->is_mode_noted[mode])
        PUSH(names.arena, comparer->fixed,
             (FixedFormals){arena_format(names.arena, "%s", procedure->name), span_line(procedure->span),
                            mode, text_chars(&names)});
    return count;
}

static void note_modes(Comparer *comparer, const CheckedUnit *unit)
{
    ProcedureList procedures = procedures_reached(&comparer->scratch, &comparer->session->code, unit);

    for (Mode mode = 0; mode < (Mode)MODE_COUNT; mode++) {
        size_t count = 0;

        for (size_t i = 0; i < procedures.count; i++)
            count += note_formals(comparer, procedures.items[i], mode);
        comparer->is_mode_noted[mode] |= mode != comparer->run.settings.pass;
        comparer->comparison->has_varied_formal |=
            comparer->has_counts && count != comparer->formal_counts[mode];
        comparer->formal_counts[mode] = count;
    }
    comparer->has_counts = true;
}

/* Final values */

static void hash_parts(Comparer *comparer, const DataType *type, const Cell *cells)
{
    DataPart part;

    for (int64_t offset = 0; offset < type->size; offset += part.size) {
        part = data_part_at(&(PartQuery){.cells = cells}, type, offset);
        if (part.kind != DATA_PART_VALUE)
            continue;

        size_t count = part.type->kind == DATA_STRING ? 1 + data_string_length(part.type, cells + offset)
                                                      : (size_t)part.size;
        /* The bits of a pointer depend on the scheme, and not only on the program. */
        if (part.type->kind < DATA_POINTER || part.type->kind == DATA_STRING || part.type->kind == DATA_SET)
            hash_bytes(&comparer->run.values_hash, cells + offset, count * sizeof *cells);
        if (part.type->kind != DATA_DYNAMIC_ARRAY)
            continue;

        Elements elements = data_elements(&comparer->session->machine, part.type, cells + offset);
        for (int64_t i = 0; i < elements.count; i++)
            hash_parts(comparer, part.type->element, elements.first + i * part.type->element->size);
    }
}

static FinalValue final_value(Comparer *comparer, const Symbol *symbol)
{
    const Machine *machine = &comparer->session->machine;
    Arena *arena = &comparer->scratch;
    const Cell *cells = symbol_cell(machine, symbol, machine->base);
    const char *bounds = "";
    Text text = {.arena = arena};
    size_t count = 1;

    if (symbol->kind == KIND_ARRAY) {
        bounds = dope_bounds_text(arena, cells);
        count = dope_size(cells);
        cells = cells[DOPE_ELEMENTS].address;
    }
    for (size_t i = 0; i < count && i < KEPT_ELEMENTS; i++)
        text_format(&text, "%s%s", i ? " " : "", variable_text(arena, machine, symbol, &cells[i]));
    /* The text of a long array is cut short. */
    if (symbol->datatype && !datatype_is_one_value(symbol->datatype))
        hash_parts(comparer, symbol->datatype, cells);
    if (count > KEPT_ELEMENTS) {
        text_add(&text, " …");
        hash_bytes(&comparer->run.values_hash, cells, count * sizeof *cells);
    }
    hash_bytes(&comparer->run.values_hash, text_chars(&text), text.length + 1);
    return (FinalValue){arena_format(arena, "%s%s", symbol->name->text, bounds), text_chars(&text)};
}

/* Collects the variables that are visible in the scope, the oldest first. */
static void collect_values(Comparer *comparer, const Scope *scope)
{
    bool *is_hidden = NEW_ARRAY(&comparer->scratch, bool, comparer->session->shared.names.count);
    SymbolList variables = {0};

    for (; scope; scope = scope->parent) {
        for (size_t i = scope->symbols.count; i-- > 0;) {
            Symbol *symbol = scope->symbols.items[i];

            if (!is_hidden[symbol->name->id] && (symbol->kind == KIND_SIMPLE || symbol->kind == KIND_ARRAY) &&
                !(symbol->datatype && symbol->datatype->kind == DATA_FILE))
                PUSH(&comparer->scratch, variables, symbol);
            is_hidden[symbol->name->id] = true;
        }
    }
    for (size_t i = variables.count; i-- > 0;)
        PUSH(&comparer->scratch, comparer->run.values, final_value(comparer, variables.items[i]));
}

/* In a memory of bytes, only the statics outlive the first function. */
static void collect_statics(Comparer *comparer, const ByteMemory *memory)
{
    for (size_t i = 0; i < memory->image->statics.count; i++) {
        const Symbol *variable = memory->image->statics.items[i];
        const char *text = bytes_variable_text(&comparer->scratch, memory, NULL, variable);

        hash_bytes(&comparer->run.values_hash, memory_at(memory, (Address)variable->offset),
                   (size_t)variable->datatype->size);
        PUSH(&comparer->scratch, comparer->run.values, (FinalValue){variable->name->text, text});
    }
}

/* The final heap */

/* Its addresses count bytes from the start of the heap. */
static FinalHeap heap_of_bytes(Arena *arena, const ByteMemory *memory)
{
    size_t effort = 0;
    const bool *is_reached = reachable_blocks(arena, memory, (LiveFrames){0}, 0, &effort);
    uint32_t word = (uint32_t)memory->model->word;
    FinalHeap final = {.exists = true, .free = free_list_chunks(arena, &memory->heap)};

    for (size_t i = 0; i < final.free.count; i++)
        final.free.items[i] =
            (Chunk){block_address(memory, final.free.items[i].address), final.free.items[i].size * word};
    FOR_EACH_BLOCK (&memory->heap, block)
        *(is_reached[block] ? &final.live : &final.leaked) += memory->heap.sizes[block] * word;
    return final;
}

static void measure_heap(Comparer *comparer, const ProgramPoint *point, Cell *sp)
{
    const Machine *machine = &comparer->session->machine;
    const Heap *heap = &machine->heap;
    FinalHeap *final = &comparer->run.heap;

    if (machine->bytes && machine->bytes->heap.size && !final->exists)
        *final = heap_of_bytes(&comparer->scratch, machine->bytes);
    if (!heap->cells || final->exists)
        return;

    Roots roots = roots_find(&comparer->scratch, machine, point, sp);
    const bool *is_reached = roots_reach(&comparer->scratch, machine, &roots);

    *final = (FinalHeap){.exists = true,
                         .free = free_list_chunks(&comparer->scratch, heap),
                         .collections = heap->collections - comparer->earlier_collections};
    FOR_EACH_BLOCK (heap, block)
        *(is_reached[block] ? &final->live : &final->leaked) += heap->sizes[block];
}

/* After the fault, the variables of the calls that it ends would be gone. */
static void measure_heap_at_fault(Observer *observer, const Event *event)
{
    if (event->kind == EVENT_FAULT)
        measure_heap((Comparer *)observer, event->origin->point, event->sp);
}

/* One run */

static void start_run(void *context, const WatchedRun *run)
{
    Comparer *comparer = context;
    Session *session = comparer->session;
    const RunWatcher *watcher = &comparer->request->request.watcher;

    note_modes(comparer, run->compiled->checked);
    comparer->earlier_collections = session->machine.heap.collections;
    if (variants_concern_heap(&comparer->request->variants))
        session_add_observer(session, &comparer->observer);
    comparer->is_refused = true; /* unless the watcher returns */
    if (watcher->start)
        watcher->start(watcher->context,
                       &(WatchedRun){session, run->compiled, .index = comparer->comparison->runs.count});
    comparer->is_refused = false;
}

static void finish_run(void *context, const WatchedRun *run)
{
    Comparer *comparer = context;
    const CompiledUnit *compiled = run->compiled;
    const RunWatcher *watcher = &comparer->request->request.watcher;
    const ByteMemory *memory = comparer->session->machine.bytes;
    const Scope *outermost = compiled->checked->kept && compiled->has_declared
                                 ? compiled->checked->kept
                                 : comparer->session->code.environment.scope;

    if (watcher->finish)
        watcher->finish(watcher->context, &(WatchedRun){run->session, compiled,
                                                        comparer->comparison->runs.count, run->outcome});
    if ((outermost || memory) && variants_concern_heap(&comparer->request->variants))
        measure_heap(comparer, &(ProgramPoint){.scope = outermost}, comparer->session->machine.base);
    if (comparer->outputs[CHANNEL_OUTPUT].length || run->outcome == OUTCOME_INTERRUPTED)
        return;
    if (!memory)
        collect_values(comparer, outermost);
    else if (memory->stack_floor < STACK_END) /* it has been loaded, and has run */
        collect_statics(comparer, memory);
}

static const char *copy_of(Arena *arena, const char *text)
{
    return text ? arena_copy(arena, text, strlen(text)) : "";
}

static void keep_results(Comparer *comparer)
{
    Arena *arena = comparer->arena;
    Comparison *comparison = comparer->comparison;
    ComparedRun run = comparer->run;

    text_add_bytes(&comparer->input, text_chars(&comparer->new_input), comparer->new_input.length);
    for (size_t i = 0; i < CHANNEL_COUNT; i++) {
        const Text *output = &comparer->outputs[i];

        run.outputs[i].text = (String){arena_copy(arena, text_chars(output), output->length), output->length};
    }
    run.problem.full_text = copy_of(arena, run.problem.full_text);
    run.problem.first_line = copy_of(arena, run.problem.first_line);
    run.problem.message = copy_of(arena, run.problem.message);
    memset(&run.values, 0, sizeof run.values);
    for (size_t i = 0; i < comparer->run.values.count; i++) {
        FinalValue value = comparer->run.values.items[i];

        PUSH(arena, run.values, (FinalValue){copy_of(arena, value.name), copy_of(arena, value.value)});
    }
    run.heap.free = (Chunks){0};
    for (size_t i = 0; i < comparer->run.heap.free.count; i++)
        PUSH(arena, run.heap.free, comparer->run.heap.free.items[i]);
    PUSH(arena, comparison->runs, run);

    for (size_t i = 0; i < comparer->fixed.count && comparison->fixed.count < KEPT_CLAUSES; i++) {
        FixedFormals fixed = comparer->fixed.items[i];

        fixed.procedure = copy_of(arena, fixed.procedure);
        fixed.formals = copy_of(arena, fixed.formals);
        PUSH(arena, comparison->fixed, fixed);
    }
}

/* Returns the request's session or a new one; NULL if there is no memory. */
static Session *open_session(const CompareRequest *request, const Settings *settings, Host host)
{
    return request->session ? request->session : request->frontend.open_session(settings, host);
}

static void close_session(const CompareRequest *request, Session *session)
{
    if (!request->session)
        request->frontend.close_session(session);
}

static Outcome run_in(Session *session, const CompareRequest *request, const Request *text,
                      const Settings *settings, Host host)
{
    return request->session ? session_run_and_undo(session, text, settings, host)
                            : session_run(session, text);
}

static Settings settings_for(const CompareRequest *request, Variant variant)
{
    Settings settings = variant_apply(variant, request->settings);

    settings.max_steps = settings.max_steps ? settings.max_steps : DEFAULT_STEPS;
    settings.files = settings.files == FILES_REFUSED ? FILES_REFUSED : FILES_SCRATCH;
    settings.is_probed = request->request.watcher.start != NULL;
    /* Only the plain tree can find the roots at every fault. */
    settings.no_fuse = settings.no_fuse || variants_concern_heap(&request->variants);
    return settings;
}

static Outcome run_variant(Comparer *comparer, Variant variant)
{
    const CompareRequest *request = comparer->request;
    Settings settings = settings_for(request, variant);
    Host host = {.read = read_input,
                 .write = write_output,
                 .file_written = keep_output,
                 .report = keep_problem,
                 .wake = request->frontend.host.wake,
                 .context = comparer};
    Request text = request->request;

    text.keeps = true;
    text.watcher = (RunWatcher){
        .start = start_run, .printed = pass_output_on, .finish = finish_run, .context = comparer};
    comparer->session = open_session(request, &settings, host);
    if (!comparer->session)
        return OUTCOME_NO_MEMORY;

    comparer->scratch = (Arena){.memory = &comparer->session->memory};
    comparer->run = (ComparedRun){.variant = variant, .settings = settings};
    comparer->input_position = comparer->fixed.count = comparer->fixed.capacity = 0;
    comparer->new_input = (Text){.arena = &comparer->scratch};
    for (size_t i = 0; i < CHANNEL_COUNT; i++)
        comparer->outputs[i] = (Text){.arena = &comparer->scratch};

    comparer->run.outcome = run_in(comparer->session, request, &text, &settings, host);
    comparer->run.exit_status = session_exit_status(comparer->session, comparer->run.outcome);
    keep_results(comparer);
    arena_clear(&comparer->scratch);
    close_session(request, comparer->session);
    return comparer->run.outcome;
}

/* Checks the text again, so that the frontend gets its errors and warnings in full, as from a single run. */
static void send_messages(const CompareRequest *request, Variant variant)
{
    Settings settings = settings_for(request, variant);
    Request text = request->request;
    Session *session = open_session(request, &settings, request->frontend.host);

    text.only_checks = true;
    text.watcher = (RunWatcher){0};
    if (!session)
        return;
    run_in(session, request, &text, &settings, request->frontend.host);
    close_session(request, session);
}

Outcome compare_runs(Arena *arena, const CompareRequest *request, Comparison *comparison)
{
    Comparer comparer = {.observer.notice = measure_heap_at_fault,
                         .arena = arena,
                         .request = request,
                         .comparison = comparison,
                         .input.arena = arena};
    const Variant *variants = request->variants.list.items, *accepted = NULL;
    const Host *host = &request->frontend.host;

    *comparison = (Comparison){.variants = request->variants};
    if (request->session &&
        (request->variants.counts[AXIS_STORAGE] || request->variants.counts[AXIS_RECORD])) {
        host->message(
            host->context,
            _("algol60: error: a session keeps its storage scheme; compare schemes on the command line\n"));
        return OUTCOME_REJECTED;
    }
    request->frontend.take_interrupt();
    for (size_t i = 0; i < request->variants.list.count; i++) {
        Outcome outcome = run_variant(&comparer, variants[i]);

        if (outcome == OUTCOME_NO_MEMORY && comparer.session && host->message)
            host->message(host->context, _("algol60: fault: the system has no more memory to give\n"));
        /* An interrupt can also come between two runs. */
        if (request->frontend.take_interrupt())
            return OUTCOME_INTERRUPTED;
        /* These outcomes tell nothing about the variant, so they end the whole comparison. */
        if (outcome == OUTCOME_INTERRUPTED || outcome == OUTCOME_INCOMPLETE || outcome == OUTCOME_NO_MEMORY ||
            comparer.is_refused)
            return outcome;
        if (!accepted && outcome != OUTCOME_REJECTED)
            accepted = &variants[i];
    }
    if (!accepted || comparer.has_warnings)
        send_messages(request, accepted ? *accepted : variants[0]);
    return accepted ? OUTCOME_DONE : OUTCOME_REJECTED;
}
