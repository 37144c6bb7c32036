/* The lines of an image, and those for the variables, the channels and the random numbers. */
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "eval/declare.h"
#include "lang/languages.h"
#include "machine/array.h"
#include "repl/image_parts.h"
#include "repl/lines.h"

/* Keys */

static bool is_variable(const Symbol *symbol)
{
    return (symbol->kind == KIND_SIMPLE || symbol->kind == KIND_ARRAY) &&
           (symbol->storage == STORAGE_LOCAL || symbol->storage == STORAGE_OWN);
}

static const char *new_key(VariableKeys *keys, const Symbol *symbol)
{
    Arena *arena = keys->names.arena;
    const Procedure *owner = procedure_as_written(symbol->scope->procedure);
    const char *path =
        owner->level ? arena_format(arena, "%s.%s", owner->name, symbol->name->text) : symbol->name->text;
    const Name *name = names_intern(&keys->names, string_of(path));

    if (name->id == keys->counts.count)
        PUSH(arena, keys->counts, 0);

    size_t count = ++keys->counts.items[name->id];
    return count == 1 ? name->text : arena_format(arena, "%s#%zu", name->text, count);
}

/* Every variable is counted, also if it does not last. So a key is the same under every scheme. */
static void add_keys(VariableKeys *keys, const Machine *machine, const CheckedUnit *unit)
{
    for (size_t i = 0; i < unit->scopes.count; i++) {
        const Scope *scope = unit->scopes.items[i];
        bool lasts = scope->stays_open || scope == unit->kept || machine->storage.is_permanent;

        for (size_t j = 0; j < scope->symbols.count; j++) {
            const Symbol *symbol = scope->symbols.items[j];
            const char *key = is_variable(symbol) ? new_key(keys, symbol) : NULL;

            while (keys->by_id.count <= symbol->id)
                PUSH(keys->names.arena, keys->by_id, NULL);
            keys->by_id.items[symbol->id] = lasts || symbol->storage == STORAGE_OWN ? key : NULL;
        }
    }
}

static const char *key_of(const VariableKeys *keys, const Symbol *symbol)
{
    return symbol->id < keys->by_id.count ? keys->by_id.items[symbol->id] : NULL;
}

/* The variables that have a key, in order of declaration. */
static SymbolList keyed_variables(const VariableKeys *keys, const Session *session)
{
    SymbolList variables = {0};

    for (size_t u = 0; u < session->code.units.count; u++) {
        const CheckedUnit *unit = session->code.units.items[u]->checked;

        for (size_t i = 0; i < unit->scopes.count; i++) {
            const SymbolList *symbols = &unit->scopes.items[i]->symbols;

            for (size_t j = 0; j < symbols->count; j++) {
                if (key_of(keys, symbols->items[j]))
                    PUSH(keys->names.arena, variables, symbols->items[j]);
            }
        }
    }
    return variables;
}

/* Where the variables are */

/* A procedure has an address only under static storage. */
static Cell *variable_record(const Machine *machine, const Symbol *symbol)
{
    return machine->base + symbol->scope->procedure->address;
}

static Cell *variable_cell(const Machine *machine, const Symbol *symbol)
{
    return symbol_cell(machine, symbol, variable_record(machine, symbol));
}

static int compare_ranges(const void *a, const void *b)
{
    int64_t left = ((const CellRange *)a)->address, right = ((const CellRange *)b)->address;

    return (left > right) - (left < right);
}

static CellRanges map_between_runs(Arena *arena, const Session *session)
{
    const Machine *machine = &session->machine;
    CellRanges map = map_owns(arena, machine);

    for (size_t i = 0; i < (machine->storage.is_permanent ? machine->declared.procedures.count : 1); i++) {
        CellRanges more = machine->storage.is_permanent
                              ? map_static_record(arena, machine, machine->declared.procedures.items[i])
                              : map_scope(arena, machine, session->code.environment.scope, machine->base);

        for (size_t j = 0; j < more.count; j++)
            PUSH(arena, map, more.items[j]);
    }
    if (map.count)
        qsort(map.items, map.count, sizeof *map.items, compare_ranges);
    return map;
}

/* An own array has no elements until its block has been entered. */
static bool lacks_elements(const Machine *machine, const Symbol *symbol)
{
    return symbol->kind == KIND_ARRAY && !variable_cell(machine, symbol)[DOPE_ELEMENTS].address;
}

/* Writing */

static void write_variables(Text *out, const Session *session)
{
    const Machine *machine = &session->machine;
    VariableKeys keys = {.names.arena = out->arena};
    CellRanges map = map_between_runs(out->arena, session);

    for (size_t i = 0; i < session->code.units.count; i++)
        add_keys(&keys, machine, session->code.units.items[i]->checked);

    SymbolList variables = keyed_variables(&keys, session);
    for (size_t i = 0; i < variables.count; i++) {
        const Symbol *symbol = variables.items[i];

        if (lacks_elements(machine, symbol))
            continue;
        text_add(out, "variable");
        text_add_word(out, string_of(key_of(&keys, symbol)));
        if (symbol->kind == KIND_ARRAY)
            image_write_bounds(out, variable_cell(machine, symbol));
        image_write_values(out, machine, &map, symbol, variable_cell(machine, symbol));
        text_add(out, "\n");
    }
}

static void write_channels(Text *out, const Channels *channels)
{
    for (int number = 0; number < CHANNEL_COUNT; number++) {
        const Channel *channel = &channels->open[number];

        if (!channel_is_open(channel))
            continue;
        text_format(out, "channel %d %s %ld %d", number, channel->is_writing ? "write" : "read",
                    channel_position(channel), channel->skips_line_feed);
        if (channel->name)
            text_add_word(out, string_of(channel->name));
        text_add(out, "\n");
    }
}

void image_write(Text *out, const Session *session)
{
    const Machine *machine = &session->machine;

    write_variables(out, session);
    image_write_heap(out, machine);
    text_format(out, "random %" PRId64 "\n", (int64_t)machine->random_state);
    write_channels(out, &machine->channels);
    FIRST_LANGUAGE->prompt->save_state(machine, out);
}

/* Reading */

Image *image_read(Arena *arena, Session *session, const Input *text, bool is_partial)
{
    Image *image = NEW(arena, Image);
    size_t classes = session->machine.declared.classes.count;

    *image = (Image){.arena = arena,
                     .session = session,
                     .machine = &session->machine,
                     .is_partial = is_partial,
                     .first_line = text->first_line,
                     .earlier_classes = classes && !is_partial ? classes - 1 : 0};
    image->variable_names.arena = image->keys.names.arena = image->labels.arena = arena;
    for (Lines lines = {.rest = text->text}; lines_take(&lines, NULL) == LINE_TAKEN;) {
        String words = trimmed(lines.line);
        ImageLine line = {"", {arena_copy(arena, words.bytes, words.length), false}};

        if (words.length)
            line.kind = !is_partial ? words_next(&line.words) : *words.bytes == '@' ? "object" : "variable";
        if (strcmp(line.kind, "variable") == 0 &&
            names_intern(&image->variable_names, words_string(&line.words))->id ==
                image->variable_lines.count)
            PUSH(arena, image->variable_lines, image->lines.count);
        PUSH(arena, image->lines, line);
    }
    return image;
}

/* The rest of the variable's line, or NULL. */
static WordReader *words_of(Image *image, const Symbol *symbol)
{
    size_t index = names_intern(&image->variable_names, string_of(key_of(&image->keys, symbol)))->id;

    if (index >= image->variable_lines.count)
        return NULL;
    return &image->lines.items[image->variable_lines.items[index]].words;
}

/* An array that the image does not have gets no elements. */
static void make_array(void *context, const EventOrigin *origin)
{
    Image *image = context;
    Machine *machine = image->machine;
    const Symbol *array = origin->symbol;
    WordReader missing = {(char[]){""}, false}, *words = words_of(image, array);
    size_t cells = dope_cells(array->rank);
    Cell *dope = variable_cell(machine, array), *wanted = NEW_ARRAY(image->arena, Cell, cells);
    Cell **top = machine_block_top(machine, machine->base, origin->point->scope->block->top);

    image_read_bounds(words ? words : &missing, wanted, array->rank);
    if (array->storage == STORAGE_OWN) {
        array_reshape_own(origin, machine->base, dope, wanted, *top);
    } else if (machine->storage.is_ordered) {
        array_place(origin, machine->base, memcpy(dope, wanted, cells * sizeof(Cell)), top);
    } else if (dope_size(wanted) <= (size_t)array->fixed_elements.count) {
        wanted[DOPE_ELEMENTS].address = variable_record(machine, array) + array->fixed_elements.offset;
        memcpy(dope, wanted, cells * sizeof(Cell));
    } else if (words) {
        words->is_damaged = true;
    }
}

/* A fixed array has its elements from the start, whether or not its block is entered. */
static void make_declared_array(void *context, const EventOrigin *origin)
{
    if (!symbol_is_fixed_array(origin->symbol))
        make_array(context, origin);
}

void image_declare(Image *image, CompiledUnit *unit)
{
    add_keys(&image->keys, image->machine, unit->checked);
    declare_without_running(image->arena, image->machine, unit, make_declared_array, image);
}

static void use_visible_names_as_keys(Image *image)
{
    const Environment *environment = &image->session->code.environment;

    while (image->keys.by_id.count < image->machine->declared.codes.count)
        PUSH(image->arena, image->keys.by_id, NULL);
    for (size_t i = 0; i < environment->visible.count; i++) {
        const Symbol *symbol = environment->visible.items[i];

        if (symbol && is_variable(symbol))
            image->keys.by_id.items[symbol->id] = symbol->name->text;
    }
}

static void restore_variables(Image *image)
{
    const Machine *machine = image->machine;
    SymbolList variables = keyed_variables(&image->keys, image->session);

    for (size_t i = 0; i < variables.count; i++) {
        const Symbol *variable = variables.items[i];
        bool awaits_bounds =
            symbol_is_fixed_array(variable) || (!image->is_partial && lacks_elements(machine, variable));

        if (awaits_bounds && words_of(image, variable))
            make_array(image, &(EventOrigin){image->machine, &image->prompt, variable});
    }

    CellRanges map = map_between_runs(image->arena, image->session);
    for (size_t i = 0; i < variables.count; i++) {
        WordReader *words = words_of(image, variables.items[i]);

        if (!words || lacks_elements(machine, variables.items[i]))
            continue;
        image_read_values(image, words, &map, variables.items[i], variable_cell(machine, variables.items[i]));
        words->is_damaged |= *words->rest != '\0';
    }
}

static void restore_channel(Channels *channels, WordReader *words)
{
    int64_t number = words_integer(words, CHANNEL_OUTPUT + 1, CHANNEL_COUNT - 1);
    Channel saved = {.is_writing = strcmp(words_next(words), "write") == 0};

    saved.position = (long)words_integer(words, 0, LONG_MAX);
    saved.skips_line_feed = words_integer(words, 0, 1);
    saved.name = *words->rest ? (char *)words_string(words).bytes : NULL;
    words->is_damaged = words->is_damaged || !channel_restore(channels, number, saved);
}

size_t image_restore(Image *image)
{
    Machine *machine = image->machine;
    const Scope *scope = image->session->code.environment.scope;
    size_t damaged = 0;

    image->prompt = (ProgramPoint){.span = scope->span, .scope = scope};
    if (image->is_partial)
        use_visible_names_as_keys(image);
    image_restore_heap(image);
    restore_variables(image);
    for (size_t i = 0; i < image->lines.count; i++) {
        ImageLine *line = &image->lines.items[i];

        if (strcmp(line->kind, "random") == 0)
            machine->random_state = (uint64_t)words_integer(&line->words, INT64_MIN, INT64_MAX);
        else if (strcmp(line->kind, "channel") == 0)
            restore_channel(&machine->channels, &line->words);
        else if (strcmp(line->kind, "library") == 0)
            FIRST_LANGUAGE->prompt->restore_state(machine, &line->words);
        else if (*line->kind && !strstr(" variable heap place object name free disposed ",
                                        arena_format(image->arena, " %s ", line->kind)))
            line->words.is_damaged = true;
        if (line->words.is_damaged && !damaged)
            damaged = image->first_line + i;
    }
    return damaged;
}
