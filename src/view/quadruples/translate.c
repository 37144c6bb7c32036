/* The symbol table, the sections of code, and the making of single quadruples. */
#include <string.h>

#include "view/quadruples/translator.h"

static bool looks_like_temporary(const char *name)
{
    return name[0] == 'T' && name[1] && !name[1 + strspn(name + 1, "0123456789")];
}

static void add_name(Translator *translator, const Symbol *symbol)
{
    Listing *listing = translator->listing;
    NameEntry *entry = NEW(translator->arena, NameEntry);

    *entry = (NameEntry){.symbol = symbol, .id = listing->names.count};
    PUSH(translator->arena, listing->names, entry);
    if (symbol->storage == STORAGE_RESULT)
        listing->results[symbol->scope->procedure->index] = entry;
    else
        listing->by_symbol[symbol->id] = entry;
    if (symbol->kind == KIND_CLASS || symbol->type == TYPE_REFERENCE)
        refuse(translator, symbol->span,
               _("--quadruples covers ALGOL 60 only, so it does not cover classes and references"));
    if (looks_like_temporary(symbol->name->text))
        listing->temporary_prefix = "$T";
}

static void make_symbol_table(Translator *translator)
{
    Listing *listing = translator->listing;

    listing->by_symbol = NEW_ARRAY(translator->arena, NameEntry *, listing->unit->next_id);
    listing->results = NEW_ARRAY(translator->arena, NameEntry *, listing->unit->procedures.count);
    for (size_t i = 0; i < listing->unit->scopes.count; i++) {
        const Scope *scope = listing->unit->scopes.items[i];

        for (size_t j = 0; j < scope->symbols.count; j++)
            add_name(translator, scope->symbols.items[j]);
        if (scope->kind == SCOPE_PROCEDURE && scope->procedure->result)
            add_name(translator, scope->procedure->result);
    }
}

Operand name_operand(Translator *translator, const Symbol *symbol)
{
    if (symbol->builtin)
        return (Operand){.kind = OPERAND_STANDARD, .standard = symbol};
    /* The only cell without a name that an expression can mention is the step of a for statement. */
    if (symbol->storage == STORAGE_TEMPORARY)
        return translator->step;
    return (Operand){.kind = OPERAND_NAME, .name = listing_entry(translator->listing, symbol)};
}

Operand procedure_operand(const Translator *translator, const Procedure *procedure)
{
    return (Operand){.kind = OPERAND_SECTION, .section = &translator->listing->procedures[procedure->index]};
}

Operand integer_operand(int64_t value)
{
    return (Operand){.kind = OPERAND_CONSTANT, .type = TYPE_INTEGER, .integer = value};
}

Operand new_temporary(Translator *translator)
{
    return (Operand){.kind = OPERAND_TEMPORARY, .number = ++translator->temporaries};
}

Operand address_of(Operand operand)
{
    if (operand.kind == OPERAND_NAME)
        operand.name->may_change_in_call = true;
    operand.is_address = true;
    return operand;
}

Operand new_thunk(Translator *translator, const CheckedExpr *actual, Type type, const Argument *argument)
{
    CodeSection *thunk = NEW(translator->arena, CodeSection);

    *thunk = (CodeSection){.procedure = translator->section->procedure,
                           .thunk_number = ++translator->thunks,
                           .actual = actual,
                           .type = type,
                           .argument = argument};
    PUSH(translator->arena, translator->waiting_thunks, thunk);
    return (Operand){.kind = OPERAND_SECTION, .section = thunk};
}

void refuse(Translator *translator, Span span, const char *reason)
{
    if (translator->listing->refusal)
        return;
    translator->listing->refusal = reason;
    translator->listing->refusal_span = span;
}

static size_t next_number(const Translator *translator)
{
    return translator->section ? translator->section->first + translator->section->quadruples.count
                               : FIRST_QUADRUPLE;
}

JumpTarget *new_target(Translator *translator)
{
    return NEW(translator->arena, JumpTarget);
}

void place_target(Translator *translator, JumpTarget *target)
{
    target->number = next_number(translator);
}

Quadruple *emit(Translator *translator, Opcode opcode, Operand arg1, Operand arg2, Operand result)
{
    CodeSection *section = translator->section;

    if (result.kind == OPERAND_NAME && result.name->symbol->scope->procedure != section->procedure)
        result.name->may_change_in_call = true;
    PUSH(translator->arena, section->quadruples,
         (Quadruple){.opcode = opcode,
                     .arg1 = arg1,
                     .arg2 = arg2,
                     .result = result,
                     .point = translator->point,
                     .labels = translator->labels});
    translator->labels = (SymbolList){0};
    return &LAST(section->quadruples);
}

Operand emit_value(Translator *translator, Opcode opcode, Operand arg1, Operand arg2, Type type)
{
    Operand result = new_temporary(translator);

    emit(translator, opcode, arg1, arg2, result)->type = type;
    return result;
}

Operand emit_operation(Translator *translator, Operand left, Operator op, Operand right, Type type)
{
    Operand result = emit_value(translator, right.kind ? QUAD_BINARY : QUAD_UNARY, left, right, type);

    LAST(translator->section->quadruples).op = op;
    return result;
}

void emit_jump(Translator *translator, const JumpTarget *target)
{
    emit(translator, QUAD_JUMP, NO_OPERAND, NO_OPERAND, target_operand(target));
}

void emit_relation(Translator *translator, Operand left, Operator op, Operand right, const JumpTarget *target)
{
    emit(translator, QUAD_JUMP_IF_RELATION, left, right, target_operand(target))->op = op;
}

static void begin_section(Translator *translator, CodeSection *section, const ProgramPoint *point)
{
    section->first = next_number(translator);
    translator->section = section;
    translator->point = point;
    translator->temporaries = 0;
    PUSH(translator->arena, translator->listing->sections, section);
}

/* A thunk returns the address of a variable, and the value of any other expression. */
static void translate_thunk(Translator *translator, CodeSection *thunk)
{
    begin_section(translator, thunk, &thunk->actual->point);

    Operand result = is_variable(thunk->actual) ? translate_address(translator, thunk->actual)
                                                : translate_value_as(translator, thunk->actual, thunk->type);
    emit(translator, QUAD_RETURN_VALUE, result, NO_OPERAND, NO_OPERAND);
}

static void check_modes(Translator *translator, const Procedure *procedure)
{
    if (procedure->has_dynamic_scope)
        refuse(translator, (Span){0}, _("--quadruples covers static scope only; leave out --scope=dynamic"));
    for (size_t i = 0; i < procedure->formals.count; i++) {
        const Symbol *formal = procedure->formals.items[i];

        if (formal->mode != MODE_VALUE && formal->mode != MODE_NAME && formal->mode != MODE_REFERENCE)
            refuse(translator, formal->span,
                   arena_format(translator->arena,
                                _("'%s' is called %s, but --quadruples covers only the modes value, name "
                                  "and reference"),
                                formal->name->text, _(mode_phrase(formal->mode))));
    }
}

static void translate_procedure(Translator *translator, const Procedure *procedure)
{
    CodeSection *section = &translator->listing->procedures[procedure->index];
    const CheckedStmt *body = procedure->body;
    JumpTarget *end = new_target(translator);

    *section = (CodeSection){.procedure = procedure};
    /* A jump to a label before the body enters the block again, so such a block needs its own quadruple. */
    if (body->kind == CHECKED_BLOCK && !body->labels.count)
        section->block = body->block.scope;
    begin_section(translator, section, &body->point);
    if (procedure->level)
        emit(translator, QUAD_ENTRY, procedure_operand(translator, procedure), NO_OPERAND, NO_OPERAND);
    translate_statement(translator, body, end);
    place_target(translator, end);
    if (body->kind == CHECKED_BLOCK && body->block.end.span.source)
        translator->point = &body->block.end;
    if (procedure->result)
        emit(translator, QUAD_RETURN_VALUE, name_operand(translator, procedure->result), NO_OPERAND,
             NO_OPERAND);
    else
        emit(translator, procedure->level ? QUAD_RETURN : QUAD_HALT, NO_OPERAND, NO_OPERAND, NO_OPERAND);

    /* A thunk can add more thunks to the list. */
    for (size_t i = 0; i < translator->waiting_thunks.count; i++)
        translate_thunk(translator, translator->waiting_thunks.items[i]);
    translator->waiting_thunks.count = 0;
}

static void translate_program(Translator *translator)
{
    Listing *listing = translator->listing;

    listing->sections.count = 0;
    translator->section = NULL;
    translator->thunks = 0;
    for (size_t i = 0; i < listing->unit->procedures.count; i++)
        translate_procedure(translator, listing->unit->procedures.items[i]);
}

Listing *translate_to_quadruples(Arena *arena, const CheckedUnit *unit)
{
    Listing *listing = NEW(arena, Listing);
    Translator translator = {.arena = arena, .listing = listing};

    *listing = (Listing){.unit = unit, .temporary_prefix = "T"};
    for (size_t i = 0; i < unit->procedures.count; i++)
        check_modes(&translator, unit->procedures.items[i]);
    make_symbol_table(&translator);
    if (listing->refusal)
        return listing;
    listing->procedures = NEW_ARRAY(arena, CodeSection, unit->procedures.count);
    /* The first pass finds the variables that a call can change. The second pass protects only those. */
    translate_program(&translator);
    translate_program(&translator);
    return listing;
}
