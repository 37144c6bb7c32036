/* The JSON form holds all that is needed to run the code. algol60-schemes(7) lists the fields. */
#include <string.h>

#include "view/json.h"
#include "view/quadruples/listing.h"
#include "view/quadruples/notation.h"
#include "view/quadruples/sequences.h"

typedef struct {
    const Listing *listing;
    Arena scratch; /* holds the texts of one quadruple */
    bool shows_sequences;
} JsonWriter;

static json_t *json_size(size_t number)
{
    return json_integer((json_int_t)number);
}

static json_t *with_type(json_t *object, Type type)
{
    return type == TYPE_NONE ? object : with_field(object, "type", json_string(type_name(type)));
}

static json_t *ids_json(const Listing *listing, const Symbol *const *symbols, size_t count)
{
    json_t *ids = json_array();

    for (size_t i = 0; i < count; i++)
        ids = with_item(ids, json_size(listing_entry(listing, symbols[i])->id));
    return ids;
}

static json_t *symbols_json(const Listing *listing, SymbolList symbols)
{
    return ids_json(listing, (const Symbol *const *)symbols.items, symbols.count);
}

static json_t *operand_json(JsonWriter *writer, Operand operand)
{
    static const char *const kinds[] = {
        [OPERAND_CONSTANT] = "constant",
        [OPERAND_NAME] = "name",
        [OPERAND_STANDARD] = "standard",
        [OPERAND_TEMPORARY] = "temporary",
        [OPERAND_TARGET] = "target",
        [OPERAND_SECTION] = "section",
        [OPERAND_BLOCK] = "block",
        [OPERAND_EXTENT] = "extent",
        [OPERAND_ARRAY_OFFSET] = "array_offset",
    };

    if (operand.kind == OPERAND_NONE)
        return json_null();

    json_t *object = json_pack("{s:s, s:s}", "kind", kinds[operand.kind], "text",
                               operand_text(&writer->scratch, writer->listing, operand));
    if (operand.is_address)
        object = with_field(object, "address", json_true());
    switch (operand.kind) {
    case OPERAND_NONE:
    case OPERAND_STANDARD: break;
    case OPERAND_CONSTANT:
        if (operand.type == TYPE_STRING)
            object = with_field(object, "string", valid_json_string(&writer->scratch, *operand.string));
        return with_type(object, operand.type);
    case OPERAND_EXTENT:
        object = with_field(object, "number", json_size(operand.number));
        return with_field(object, "id", json_size(operand.name->id));
    case OPERAND_NAME:
    case OPERAND_ARRAY_OFFSET: return with_field(object, "id", json_size(operand.name->id));
    case OPERAND_TEMPORARY: return with_field(object, "number", json_size(operand.number));
    case OPERAND_TARGET: return with_field(object, "number", json_size(operand.target->number));
    case OPERAND_SECTION: return with_field(object, "number", json_size(operand.section->first));
    case OPERAND_BLOCK:
        return with_field(object, "names", symbols_json(writer->listing, operand.block->symbols));
    }
    return object;
}

/* The standard procedure print shows the name of an actual that is only a name. */
static const Symbol *actual_name(const Quadruple *par)
{
    const CheckedExpr *actual = par->call->kind == CHECKED_PRIMITIVE
                                    ? par->call->primitive.operands.items[par->index]
                                    : par->call->named.arguments[par->index].expr;

    return actual->kind == CHECKED_VARIABLE || actual->kind == CHECKED_WHOLE_NAME ? actual->named.use.symbol
                                                                                  : NULL;
}

static json_t *sequence_json(InstructionList sequence)
{
    json_t *instructions = json_array();

    for (size_t i = 0; i < sequence.count; i++)
        instructions = with_item(instructions, json_pack("{s:s, s:s}", "instruction", sequence.items[i].text,
                                                         "purpose", sequence.items[i].purpose));
    return instructions;
}

static json_t *quadruple_json(JsonWriter *writer, const CodeSection *section, size_t index)
{
    const Quadruple *quadruple = &section->quadruples.items[index];
    json_t *object = json_pack(
        "{s:o, s:s, s:o, s:o, s:o, s:s, s:o}", "number", json_size(section->first + index), "op",
        operator_text(&writer->scratch, quadruple), "arg1", operand_json(writer, quadruple->arg1), "arg2",
        operand_json(writer, quadruple->arg2), "result", operand_json(writer, quadruple->result), "text",
        statement_text(&writer->scratch, writer->listing, quadruple), "line",
        json_size(span_line(quadruple->point->span)));

    object = with_type(object, quadruple->type);
    if (quadruple->opcode == QUAD_PAR || quadruple->opcode == QUAD_PAR_WITH_VALUE) {
        object = with_field(object, "mode", json_string(mode_name(quadruple->mode)));
        if (actual_name(quadruple))
            object = with_field(object, "actual", json_string(actual_name(quadruple)->name->text));
    }
    if (writer->shows_sequences)
        object = with_field(
            object, "sequence",
            sequence_json(quadruple_sequence(&writer->scratch, writer->listing, section, quadruple)));
    arena_clear(&writer->scratch);
    return object;
}

static json_t *section_json(JsonWriter *writer, const CodeSection *section)
{
    const Procedure *procedure = section->procedure;
    const char *kind = procedure->level ? "procedure" : "program";
    json_t *object = json_pack("{s:s, s:s, s:o}", "kind", section->thunk_number ? "thunk" : kind, "procedure",
                               procedure->name, "level", json_size(procedure->level));

    if (section->thunk_number) {
        object = with_field(object, "name", json_sprintf("thunk%zu", section->thunk_number));
        object = with_field(object, "actual",
                            json_string(span_excerpt(&writer->scratch, section->actual->point.span)));
        object = with_type(object, section->type);
        if (section->argument && section->argument->integer_labels.count)
            object = with_field(object, "labels",
                                ids_json(writer->listing, section->argument->integer_labels.items,
                                         section->argument->integer_labels.count));
    } else {
        object = with_type(object, procedure->result ? procedure->result->type : TYPE_NONE);
        object = with_field(object, "formals", symbols_json(writer->listing, procedure->formals));
        object = with_field(
            object, "names",
            symbols_json(writer->listing, section->block ? section->block->symbols : (SymbolList){0}));
    }
    return object;
}

static json_t *name_json(JsonWriter *writer, const NameEntry *entry)
{
    static const char *const kinds[] = {
        [KIND_UNSPECIFIED] = "unspecified", [KIND_SIMPLE] = "variable",   [KIND_ARRAY] = "array",
        [KIND_PROCEDURE] = "procedure",     [KIND_LABEL] = "label",       [KIND_SWITCH] = "switch",
        [KIND_STRING] = "string",           [KIND_CONSTANT] = "constant", [KIND_TYPE] = "type",
    };
    const Symbol *symbol = entry->symbol;
    json_t *object = json_pack("{s:s, s:s, s:o}", "name", symbol->name->text, "kind", kinds[symbol->kind],
                               "level", json_size(symbol_level(symbol)));
    json_t *list = entry->bounds || entry->elements.count ? json_array() : NULL;

    object = with_type(object, symbol->type);
    if (symbol_is_data(symbol))
        object = with_field(object, "size", json_integer(symbol->datatype->size));
    if (symbol_is_own(symbol))
        object = with_field(object, "own", json_true());
    if (symbol->storage == STORAGE_FORMAL)
        object = with_field(object, "mode", json_string(mode_name(symbol->mode)));
    if (entry->target.number)
        object = with_field(object, "number", json_size(entry->target.number));
    if (symbol->procedure)
        object = with_field(object, "number",
                            json_size(writer->listing->procedures[symbol->procedure->index].first));
    for (size_t i = 0; entry->bounds && i < 2 * symbol->rank; i++)
        list = with_item(list, json_sprintf("%lld", (long long)entry->bounds[i]->integer));
    for (size_t i = 0; i < entry->elements.count; i++)
        list = with_item(list, operand_json(writer, entry->elements.items[i]));
    if (entry->bounds || entry->elements.count)
        object = with_field(object, entry->bounds ? "bounds" : "elements", list);
    return object;
}

/* A listing can have a million quadruples. So each one becomes text at once, and no large tree is built.
 * This adds the object with one more field, a list that is still open. The caller closes it with "]}". */
static void add_with_open_list(Text *out, json_t *object, const char *key)
{
    text_add_json(out, with_field(object, key, json_array()));
    text_truncate(out, out->length - strlen("]}\n"));
}

static void add_section(Text *out, JsonWriter *writer, const CodeSection *section)
{
    add_with_open_list(out, section_json(writer, section), "quadruples");
    for (size_t i = 0; i < section->quadruples.count; i++) {
        text_add(out, i ? ", " : "");
        text_add_json(out, quadruple_json(writer, section, i));
        text_truncate(out, out->length - strlen("\n"));
    }
    text_add(out, "]}");
}

void listing_json(Text *out, const Listing *listing, bool shows_sequences)
{
    JsonWriter writer = {listing, .scratch.memory = out->arena->memory, .shows_sequences = shows_sequences};
    json_t *names = json_array();

    for (size_t i = 0; i < listing->names.count; i++)
        names = with_item(names, name_json(&writer, listing->names.items[i]));
    add_with_open_list(out, json_pack("{s:i, s:o}", "version", JSON_VERSION, "names", names), "sections");
    for (size_t i = 0; i < listing->sections.count; i++) {
        text_add(out, i ? ", " : "");
        add_section(out, &writer, listing->sections.items[i]);
    }
    text_add(out, "]}\n");
}
