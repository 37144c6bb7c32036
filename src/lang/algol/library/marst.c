/* GNU MARST's print, and the similar procedure that shows a value at the prompt. */
#include "lang/algol/library/tables.h"
#include "machine/array.h"
#include "program/checked.h"

static void put_shown(const Call *call, Value value)
{
    if (value.type == TYPE_REFERENCE)
        put_object(call, value.cell.integer);
    else
        put_value(call, CHANNEL_OUTPUT, value);
}

static void print_array(Call *call, const char *name)
{
    Type type;
    const Cell *dope =
        call->builtin == &show_procedure ? take_any_array(call, &type) : take_array(call, &type);
    Arena scratch = {.memory = call_origin(call)->machine->memory};

    if (dope_size(dope) == 0) {
        put_text(call, CHANNEL_OUTPUT, name);
        put_text(call, CHANNEL_OUTPUT, " is an empty array\n");
    }
    for (size_t i = 0, size = dope_size(dope); i < size; i++) {
        Value element = element_value(call, dope, type, i);

        put_text(call, CHANNEL_OUTPUT, name);
        put_text(call, CHANNEL_OUTPUT, dope_subscripts_text(&scratch, dope, i));
        arena_clear(&scratch);
        put_text(call, CHANNEL_OUTPUT, " = ");
        put_shown(call, element);
        put_text(call, CHANNEL_OUTPUT, "\n");
    }
}

static void put_quoted(const Call *call, String string, bool has_escapes)
{
    put_text(call, CHANNEL_OUTPUT, "\"");
    for (size_t i = 0; i < string.length; i++) {
        uint8_t byte = (uint8_t)string.bytes[i];

        if (has_escapes && (byte < ' ' || byte == 0x7F))
            put_format(call, CHANNEL_OUTPUT, "\\x%02X", byte);
        else if (has_escapes && byte == '"')
            put_text(call, CHANNEL_OUTPUT, "\\\"");
        else
            put_bytes(call, CHANNEL_OUTPUT, &string.bytes[i], 1);
    }
    put_text(call, CHANNEL_OUTPUT, "\"");
}

static void print_next(Call *call)
{
    const Symbol *symbol = call->node->call.site->actuals[call->taken]->symbol;
    Kind kind = peek_actual(call)->kind;

    if (kind == KIND_ARRAY) {
        print_array(call, symbol->name->text);
        return;
    }

    Value value = kind == KIND_STRING ? (Value){0} : take_value(call, TYPE_ANY);
    if (symbol && (kind == KIND_SIMPLE || kind == KIND_STRING)) {
        put_text(call, CHANNEL_OUTPUT, symbol->name->text);
        put_text(call, CHANNEL_OUTPUT, " = ");
    }
    if (kind == KIND_STRING)
        put_quoted(call, take_string(call), call->builtin != &show_procedure);
    else
        put_value(call, CHANNEL_OUTPUT, value);
    put_text(call, CHANNEL_OUTPUT, "\n");
}

static void print(Call *call)
{
    while (call_has_more(call))
        print_next(call);
}

/* The value gets a line of its own, even if the entry printed something while it was evaluated. */
static void show(Call *call)
{
    const ClosureCode *code = peek_actual(call);
    bool is_code = code->kind == KIND_PROCEDURE || code->kind == KIND_SWITCH || code->kind == KIND_LABEL;
    bool is_value = !is_code && code->kind != KIND_ARRAY && code->kind != KIND_STRING;
    Value value = is_value ? take_value(call, TYPE_ANY) : (Value){0};

    if (call_origin(call)->machine->channels.is_mid_line)
        put_text(call, CHANNEL_OUTPUT, "\n");
    if (is_value) {
        put_shown(call, value);
        put_text(call, CHANNEL_OUTPUT, "\n");
    } else if (is_code) {
        put_format(call, CHANNEL_OUTPUT, "%s\n", kind_description(code->kind, code->type));
    } else {
        print_next(call);
    }
}

const Builtin marst_procedures[] = {
    {.name = "print",
     .parameters = "*",
     .run = print,
     .is_unpassable = true,
     .help = N_("(…): writes a line for each variable, value, array element or string")},
    {0},
};

const Builtin show_procedure = {
    .name = "the prompt", .parameters = "*", .run = show, .help = "", .shows_entry = true};
