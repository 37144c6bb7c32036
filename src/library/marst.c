/* GNU MARST's print, and the REPL's way of showing a value, which is much like it. */
#include "library/tables.h"
#include "machine/array.h"
#include "program/checked.h"

static void print_array(Call *call, const char *name)
{
    Type type;
    const Cell *dope = take_array(call, &type);
    Arena scratch = {.memory = call_origin(call)->machine->memory};

    for (size_t i = 0, size = dope_size(dope); i < size; i++) {
        if (call_origin(call)->machine->is_interrupted)
            fault_no_room(call_origin(call), call->sp);
        put_text(call, CHANNEL_OUTPUT, name);
        put_text(call, CHANNEL_OUTPUT, dope_subscripts_text(&scratch, dope, i));
        arena_clear(&scratch);
        put_text(call, CHANNEL_OUTPUT, " = ");
        put_value(call, CHANNEL_OUTPUT, (Value){.type = type, .cell = dope[DOPE_ELEMENTS].address[i]});
        put_text(call, CHANNEL_OUTPUT, "\n");
    }
}

static void print_next(Call *call)
{
    const Symbol *symbol = call->node->call.site->actuals[call->taken]->symbol;
    Kind kind = peek_actual(call)->kind;

    if (kind == KIND_ARRAY) {
        print_array(call, symbol->name->text);
        return;
    }
    if (kind == KIND_STRING) {
        put_text(call, CHANNEL_OUTPUT, "\"");
        put_string(call, CHANNEL_OUTPUT, take_string(call));
        put_text(call, CHANNEL_OUTPUT, "\"");
    } else {
        Value value = take_value(call, TYPE_ANY);

        if (symbol && kind == KIND_SIMPLE) {
            put_text(call, CHANNEL_OUTPUT, symbol->name->text);
            put_text(call, CHANNEL_OUTPUT, " = ");
        }
        put_value(call, CHANNEL_OUTPUT, value);
    }
    put_text(call, CHANNEL_OUTPUT, "\n");
}

static void print(Call *call)
{
    while (call_has_more(call))
        print_next(call);
}

/* A value stands alone on its line, whatever was printed before it or while it was found. */
static void show(Call *call)
{
    const Actual *code = peek_actual(call);
    bool is_code = code->kind == KIND_PROCEDURE || code->kind == KIND_SWITCH || code->kind == KIND_LABEL;
    bool is_value = !is_code && code->kind != KIND_ARRAY && code->kind != KIND_STRING;
    Value value = is_value ? take_value(call, TYPE_ANY) : (Value){0};

    if (call_origin(call)->machine->channels.is_mid_line)
        put_text(call, CHANNEL_OUTPUT, "\n");
    if (is_value) {
        put_value(call, CHANNEL_OUTPUT, value);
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
     .help = "(…): writes a line for each variable, value, array element or string"},
    {0},
};

const Builtin show_procedure = PROCEDURE("the prompt", "*", show, "");
