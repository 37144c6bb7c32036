#include "debug/describe.h"

#include "debug/position.h"
#include "machine/array.h"
#include "machine/bytes/parts.h"
#include "machine/data_text.h"
#include "machine/marks.h"
#include "machine/record.h"
#include "program/class.h"

const char *describe_line(Arena *arena, Span span)
{
    Text text = {.arena = arena};

    text_add_printable(&text, string_of(span.source->name));
    text_format(&text, ":%zu", span_line(span));
    return text_chars(&text);
}

const char *describe_kind(Arena *arena, Kind kind, Type type, const Class *qualification)
{
    const char *type_text = type == TYPE_REFERENCE && qualification
                                ? arena_format(arena, "ref(%s)", qualification->name)
                                : type_name(type);
    const char *word = kind == KIND_ARRAY ? "array" : "procedure";

    switch (kind) {
    case KIND_SIMPLE: return type_text;
    case KIND_LABEL: return "label";
    case KIND_SWITCH: return "switch";
    case KIND_CLASS: return "class";
    case KIND_CONSTANT: return "const";
    case KIND_TYPE: return "type";
    case KIND_STRING: return "string";
    case KIND_UNSPECIFIED: return _("unspecified");
    case KIND_ARRAY:
    case KIND_PROCEDURE: break;
    }
    if (type_is_simple(type))
        return arena_format(arena, "%s %s", type_text, word);
    return word;
}

static void add_value(Text *out, const Machine *machine, const Symbol *symbol, Type type, const Cell *cell)
{
    text_format(out, " = %s",
                symbol->datatype ? data_text(out->arena, machine, symbol->datatype, cell)
                                 : cell_text(out->arena, machine, type, cell));
}

static void describe_formal(Text *out, const Machine *machine, const Symbol *formal, const Cell *record)
{
    FormalState state = formal_state(machine, formal, record);
    const ClosureCode *code = state.closure.code;

    if (code && code->argument)
        text_format(out, " → %s", span_excerpt(out->arena, code->point->span));
    else if (code && code->symbol)
        text_format(out, " → %s", code->symbol->name->text);
    else if (state.dope)
        text_add(out, dope_bounds_text(out->arena, state.dope));
    else if (state.value)
        add_value(out, machine, formal, state.type, state.value);
}

void describe_content(Text *out, const Machine *machine, const Symbol *symbol, Cell *record)
{
    if (!record)
        return;
    if (symbol_is_data(symbol) && symbol->scope->procedure->model) {
        bool is_by_name = symbol->storage == STORAGE_FORMAL && symbol->mode == MODE_NAME;

        text_format(out, " %s %s", is_by_name ? "→" : "=",
                    bytes_variable_text(out->arena, machine->bytes, frame_of(record), symbol));
    } else if (symbol->storage == STORAGE_FORMAL) {
        describe_formal(out, machine, symbol, record);
    } else if (symbol->kind == KIND_SIMPLE) {
        add_value(out, machine, symbol, symbol->type, symbol_cell(machine, symbol, record));
    } else if (symbol->kind == KIND_ARRAY) {
        text_add(out, dope_bounds_text(out->arena, symbol_cell(machine, symbol, record)));
    } else if (symbol->procedure && symbol->procedure->formals.count > symbol->procedure->has_this) {
        const SymbolList *formals = &symbol->procedure->formals;
        size_t first = symbol->procedure->has_this;

        for (size_t i = first; i < formals->count; i++)
            text_format(out, "%s%s", i > first ? ", " : "(", formals->items[i]->name->text);
        text_add(out, ")");
    }
}

void describe_elements(Text *out, const Machine *machine, const Symbol *symbol, Cell *record)
{
    enum { SHOWN_ELEMENTS = 12 };

    if (!record || symbol->kind != KIND_ARRAY)
        return;

    const Cell *dope = symbol->storage == STORAGE_FORMAL ? formal_state(machine, symbol, record).dope
                                                         : symbol_cell(machine, symbol, record);
    size_t size = dope && dope[DOPE_ELEMENTS].address ? dope_size(dope) : 0;

    for (size_t i = 0; i < size && i < SHOWN_ELEMENTS; i++)
        text_format(out, "%s%s", i ? ", " : " = ",
                    cell_text(out->arena, machine, symbol->type, dope[DOPE_ELEMENTS].address + i));
    text_add(out, size > SHOWN_ELEMENTS ? ", …" : "");
}

void describe_heading(Text *out, const Symbol *symbol)
{
    if (symbol_is_data(symbol))
        text_format(out, "%s: %s", symbol->name->text, datatype_name(symbol->datatype));
    else
        text_format(out, "%s%s %s", symbol_is_own(symbol) ? "own " : "",
                    describe_kind(out->arena, symbol->kind, symbol->type, symbol->qualification),
                    symbol->name->text);
}

void describe_symbol(Text *out, const Machine *machine, const Symbol *symbol, Cell *record)
{
    describe_heading(out, symbol);
    describe_content(out, machine, symbol, record);
    if (symbol->storage == STORAGE_FORMAL && (symbol->kind == KIND_SIMPLE || symbol->mode != MODE_NAME))
        text_format(out, _(", called %s"), _(mode_phrase(symbol->mode)));
}
