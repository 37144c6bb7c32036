#include "cli/compare.h"

#include <string.h>

#include "cli/console.h"
#include "machine/array.h"
#include "machine/marks.h"
#include "view/compare/comparison.h"

enum {
    DEFAULT_STEPS = 10 * 1000 * 1000,
    KEPT_OUTPUT = 1 << 20, /* bytes of each run */
    KEPT_MESSAGE = 1 << 10,
    KEPT_ELEMENTS = 1000, /* of each array */
};

static void add_variant(Variants *variants, Arena *arena, Variant variant)
{
    for (size_t i = 0; i < variants->count; i++) {
        if (variants->items[i].pass == variant.pass &&
            variants->items[i].dynamic_scope == variant.dynamic_scope)
            return;
    }
    PUSH(arena, *variants, variant);
}

bool variants_parse(Variants *variants, Arena *arena, const char *list, const Settings *settings)
{
    Variants modes = {0}, rules = {0};

    while (list) {
        size_t length = strcspn(list, ",");
        const char *word = arena_copy(arena, list, length);
        Variant variant = {.dynamic_scope = strcmp(word, "dynamic") == 0};

        if (variant.dynamic_scope || strcmp(word, "static") == 0) {
            add_variant(&rules, arena, variant);
        } else if (mode_from_name(word, &variant.pass)) {
            add_variant(&modes, arena, variant);
        } else {
            complain("cannot compare '%s'; choose from name, value, reference, value-result, result, need, "
                     "macro, static and dynamic",
                     arena_excerpt(arena, string_of(word), 40));
            return false;
        }
        list = list[length] ? list + length + 1 : NULL;
    }
    if (!rules.count)
        add_variant(&rules, arena, (Variant){.dynamic_scope = settings->dynamic_scope});
    if (!modes.count && rules.count > 1)
        add_variant(&modes, arena, (Variant){.pass = settings->pass});
    if (!modes.count) {
        for (Mode mode = MODE_NAME; mode <= MODE_MACRO; mode++)
            add_variant(&modes, arena, (Variant){.pass = mode});
    }

    *variants = (Variants){0};
    for (size_t i = 0; i < rules.count; i++) {
        for (size_t j = 0; j < modes.count; j++)
            add_variant(variants, arena, (Variant){modes.items[j].pass, rules.items[i].dynamic_scope});
    }
    return true;
}

Settings variant_settings(Variant variant, const Settings *settings)
{
    Settings varied = *settings;

    varied.pass = variant.pass;
    varied.dynamic_scope = variant.dynamic_scope;
    varied.max_steps = settings->max_steps ? settings->max_steps : DEFAULT_STEPS;
    varied.files = settings->files == FILES_REFUSED ? FILES_REFUSED : FILES_SCRATCH;
    return varied;
}

static void record_byte(void *context)
{
    Replay *replay = context;
    int byte = replay->source.read ? replay->source.read(replay->source.context) : EOF;

    if (byte == EOF)
        replay->has_ended = true;
    else
        text_add_bytes(&replay->bytes, &(char){(char)byte}, 1);
}

int replay_read(Replay *replay)
{
    if (replay->position == replay->bytes.length && !replay->has_ended &&
        failure_catch(replay->bytes.arena->memory, record_byte, replay) != OUTCOME_DONE)
        replay->has_ended = true;
    return replay->position < replay->bytes.length ? (unsigned char)replay->bytes.bytes[replay->position++]
                                                   : EOF;
}

/* A comparison on its way. It is the host of each run, and a host must not throw: hence the fixed buffers. */
typedef struct {
    Arena *arena;
    const Settings *settings;
    Session *lasting; /* in which entries are rehearsed; NULL if each run has a session of its own */
    const Request *request;
    Host console;
    Variants variants;
    Replay input;
    Comparison comparison;

    Session *session;
    const CompiledUnit *compiled;
    ComparedRun run;
    char *output;
    char message[KEPT_MESSAGE];
    bool has_warnings;
} Comparer;

/* FNV-1a. */
static void hash_bytes(uint64_t *hash, const void *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        *hash = (*hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3;
}

static const uint64_t empty_hash = 0xcbf29ce484222325;

static int read_input(void *context)
{
    return replay_read(&((Comparer *)context)->input);
}

static int keep_output(void *context, const char *bytes, size_t length)
{
    Comparer *comparer = context;
    ComparedRun *run = &comparer->run;
    size_t room = KEPT_OUTPUT - run->output.length, kept = length < room ? length : room;

    memcpy(comparer->output + run->output.length, bytes, kept);
    run->output.length += kept;
    run->is_output_cut = run->is_output_cut || kept < length;
    hash_bytes(&run->output_hash, bytes, length);
    return 0;
}

/* Keeps the first line of the first error or fault. */
static void keep_message(void *context, const char *text)
{
    Comparer *comparer = context;
    char *message = comparer->message;

    if (*message)
        return;
    snprintf(message, KEPT_MESSAGE, "%.*s", (int)strcspn(text, "\n"), text);
    if (!strstr(message, ": error: ") && !strstr(message, ": fault: ")) {
        comparer->has_warnings = true;
        *message = '\0';
    }
}

static FinalValue final_value(Comparer *comparer, const Symbol *symbol)
{
    const Machine *machine = &comparer->session->machine;
    const Cell *cells = symbol_cell(symbol, machine->base);
    const char *name = arena_format(comparer->arena, "%s", symbol->name->text);
    Text text = {.arena = comparer->arena};
    size_t count = 1;

    if (symbol->kind == KIND_ARRAY) {
        name = arena_format(comparer->arena, "%s%s", name, dope_bounds_text(comparer->arena, cells));
        count = dope_size(cells);
        cells = cells[DOPE_ELEMENTS].address;
    }
    for (size_t i = 0; i < count && i < KEPT_ELEMENTS; i++)
        text_format(&text, "%s%s", i ? " " : "",
                    is_unassigned(machine, &cells[i]) ? "?"
                                                      : value_text(comparer->arena, symbol->type, cells[i]));
    if (count > KEPT_ELEMENTS)
        text_add(&text, " …");
    hash_bytes(&comparer->run.values_hash, text_chars(&text), text.length + 1);
    if (count > KEPT_ELEMENTS)
        hash_bytes(&comparer->run.values_hash, cells, count * sizeof *cells);
    return (FinalValue){name, text_chars(&text)};
}

/* The variables that can be named once the run is over, oldest first. */
static void collect_values(void *context)
{
    Comparer *comparer = context;
    const CompiledUnit *compiled = comparer->compiled;
    const Scope *scope = compiled->checked->kept && compiled->has_declared
                             ? compiled->checked->kept
                             : comparer->session->code.environment.scope;
    bool *is_hidden = NEW_ARRAY(comparer->arena, bool, comparer->session->names.count);
    SymbolList variables = {0};

    for (; scope; scope = scope->parent) {
        for (size_t i = scope->symbols.count; i-- > 0;) {
            Symbol *symbol = scope->symbols.items[i];

            if (!is_hidden[symbol->name->id] && (symbol->kind == KIND_SIMPLE || symbol->kind == KIND_ARRAY))
                PUSH(comparer->arena, variables, symbol);
            is_hidden[symbol->name->id] = true;
        }
    }
    for (size_t i = variables.count; i-- > 0;)
        PUSH(comparer->arena, comparer->run.values, final_value(comparer, variables.items[i]));
}

static void run_ended(void *context, const CompiledUnit *compiled, Outcome outcome)
{
    Comparer *comparer = context;

    comparer->compiled = compiled;
    /* A throw to the comparison's own trap would jump from one thread to another. */
    if (!comparer->run.output.length && outcome != OUTCOME_INTERRUPTED &&
        failure_catch(comparer->arena->memory, collect_values, comparer) != OUTCOME_DONE)
        failure_throw(&comparer->session->memory, OUTCOME_NO_MEMORY);
}

static Outcome perform(Comparer *comparer, const Request *request, const Settings *settings, Host host)
{
    comparer->session = comparer->lasting;
    if (comparer->lasting)
        return session_run_and_undo(comparer->lasting, request, settings, host);
    comparer->session = console_open_session(settings, host);
    if (!comparer->session)
        return OUTCOME_NO_MEMORY;

    Outcome outcome = session_run(comparer->session, request);
    console_close_session(comparer->session);
    return outcome;
}

/* "FILE:6:5: fault" becomes "line 6: fault" if there is only one file that it could be. */
static const char *shortened(const Comparer *comparer, const char *message)
{
    const char *file = comparer->request->inputs[0].name;
    size_t length = strlen(file);

    if (comparer->lasting || comparer->request->count > 1 || strncmp(message, file, length) != 0 ||
        message[length] != ':')
        return message;

    const char *line = message + length + 1;
    return arena_format(comparer->arena, "line %.*s:%s", (int)strcspn(line, ":"), line,
                        line + strcspn(line, " "));
}

static Outcome run_variant(Comparer *comparer, Variant variant)
{
    Settings settings = variant_settings(variant, comparer->settings);
    Request request = *comparer->request;
    ComparedRun *run = &comparer->run;

    settings.colour = settings.is_probed = false;
    request.keeps = true;
    request.built = NULL;
    request.ended = run_ended;
    request.context = comparer;
    *run = (ComparedRun){.pass = variant.pass,
                         .dynamic_scope = variant.dynamic_scope,
                         .output_hash = empty_hash,
                         .values_hash = empty_hash};
    comparer->input.position = 0;
    *comparer->message = '\0';

    Outcome outcome = perform(
        comparer, &request, &settings,
        (Host){.read = read_input, .write = keep_output, .message = keep_message, .context = comparer});
    run->status = outcome_status(outcome);
    run->output.bytes = arena_copy(comparer->arena, comparer->output, run->output.length);
    run->message = arena_format(comparer->arena, "%s", comparer->message);
    run->short_message = shortened(comparer, run->message);
    PUSH(comparer->arena, comparer->comparison, *run);
    return outcome;
}

/* Shows the errors and warnings in full, as a single run would. */
static void show_messages(Comparer *comparer, Variant variant)
{
    Settings settings = variant_settings(variant, comparer->settings);
    Request check = {.inputs = comparer->request->inputs,
                     .count = comparer->request->count,
                     .is_entry = comparer->request->is_entry,
                     .only_checks = true};

    perform(comparer, &check, &settings, comparer->console);
}

/* DONE if there is something to make a table of. */
static Outcome run_variants(Comparer *comparer)
{
    const Variants variants = comparer->variants;
    Variant shown = {0}; /* whose messages are shown: the first that is accepted, if any is */
    bool is_accepted = false;

    comparer->output = arena_allocate(comparer->arena, KEPT_OUTPUT, 1);
    comparer->input = (Replay){.source = comparer->console, .bytes.arena = comparer->arena};
    console_take_interrupt();
    for (size_t i = 0; i < variants.count; i++) {
        Outcome outcome = run_variant(comparer, variants.items[i]);

        /* Ctrl-C may have come between two runs. */
        if (console_take_interrupt())
            outcome = OUTCOME_INTERRUPTED;
        if (outcome == OUTCOME_INTERRUPTED && comparer->console.message)
            comparer->console.message(comparer->console.context, "algol60: the comparison was interrupted\n");
        /* That is the system's doing, not the mode's. */
        if (outcome == OUTCOME_NO_MEMORY)
            failure_throw(comparer->arena->memory, outcome);
        if (outcome == OUTCOME_INCOMPLETE || outcome == OUTCOME_INTERRUPTED)
            return outcome;
        if (i == 0 || (outcome != OUTCOME_REJECTED && !is_accepted))
            shown = variants.items[i];
        is_accepted |= outcome != OUTCOME_REJECTED;
    }
    if (!is_accepted || comparer->has_warnings)
        show_messages(comparer, shown);
    return is_accepted ? OUTCOME_DONE : OUTCOME_REJECTED;
}

int compare_program(Arena *arena, const Options *options, const Input *inputs, FILE *stream)
{
    Request request = {.inputs = inputs, .count = options->files.count};
    Comparer comparer = {
        .arena = arena, .settings = &options->settings, .request = &request, .console = console_host()};

    if (!variants_parse(&comparer.variants, arena, options->compared, &options->settings))
        return STATUS_USAGE;

    Outcome outcome = run_variants(&comparer);
    if (outcome == OUTCOME_DONE && options->format == FORMAT_JSON)
        comparison_write_json(&comparer.comparison, arena, stream);
    else if (outcome == OUTCOME_DONE)
        comparison_write_table(&comparer.comparison, arena, stream);
    return outcome_status(outcome);
}

typedef struct {
    Comparer comparer;
    const char *list;
} Rehearsals;

static void rehearse_variants(void *context)
{
    Rehearsals *rehearsals = context;
    Comparer *comparer = &rehearsals->comparer;

    if (!variants_parse(&comparer->variants, comparer->arena, rehearsals->list, comparer->settings))
        failure_throw(comparer->arena->memory, OUTCOME_REJECTED);

    Outcome outcome = run_variants(comparer);
    if (outcome != OUTCOME_DONE)
        failure_throw(comparer->arena->memory, outcome);
    console_fresh_line();
    comparison_write_table(&comparer->comparison, comparer->arena, stdout);
}

Outcome compare_entry(Session *session, const Request *request, const char *list)
{
    Memory memory = {0};
    Arena arena = {.memory = &memory};
    Rehearsals rehearsals = {{.arena = &arena,
                              .settings = &session->settings,
                              .lasting = session,
                              .request = request,
                              .console = session->machine.channels.host},
                             list};
    Outcome outcome = failure_catch(&memory, rehearse_variants, &rehearsals);

    if (outcome == OUTCOME_NO_MEMORY)
        complain_of_memory();
    memory_free_all(&memory);
    return outcome;
}
