/* The symbol table, the sections of code, and the making of single quadruples. */
#include <string.h>

#include "program/bytes.h"
#include "view/quadruples/emitter.h"

static bool looks_like_temporary(const char *name)
{
    return name[0] == 'T' && name[1] && !name[1 + strspn(name + 1, "0123456789")];
}

static void add_name(Emitter *emitter, const Symbol *symbol)
{
    Listing *listing = emitter->listing;
    NameEntry *entry = NEW(emitter->arena, NameEntry);

    *entry = (NameEntry){.symbol = symbol, .id = listing->names.count};
    PUSH(emitter->arena, listing->names, entry);
    if (symbol->storage == STORAGE_RESULT)
        listing->results[symbol->scope->procedure->index] = entry;
    else
        listing->by_symbol[symbol->id] = entry;
    if (symbol->kind == KIND_CLASS || symbol->type == TYPE_REFERENCE)
        refuse(emitter, symbol->span, _("--quadruples does not cover classes and references"));
    if (looks_like_temporary(symbol->name->text))
        listing->temporary_prefix = "$T";
}

static void make_symbol_table(Emitter *emitter)
{
    Listing *listing = emitter->listing;

    listing->by_symbol = NEW_ARRAY(emitter->arena, NameEntry *, listing->unit->next_id);
    listing->results = NEW_ARRAY(emitter->arena, NameEntry *, listing->unit->procedures.count);
    for (size_t i = 0; i < listing->unit->scopes.count; i++) {
        const Scope *scope = listing->unit->scopes.items[i];

        for (size_t j = 0; j < scope->symbols.count; j++)
            add_name(emitter, scope->symbols.items[j]);
        if (scope->kind == SCOPE_PROCEDURE && scope->procedure->result)
            add_name(emitter, scope->procedure->result);
    }
    for (size_t i = 0; listing->unit->image && i < listing->unit->image->labels.count; i++)
        add_name(emitter, listing->unit->image->labels.items[i]);
}

static bool is_unlisted(const Listing *listing, const Symbol *symbol)
{
    if (symbol->storage == STORAGE_TEMPORARY)
        return false;

    const NameEntry *entry = listing_entry(listing, symbol);
    return !entry || entry->symbol != symbol || (symbol->kind == KIND_PROCEDURE && !symbol->procedure);
}

Operand name_operand(Emitter *emitter, const Symbol *symbol)
{
    /* In a memory of bytes, a function or a static may be declared in no scope. */
    if (symbol->builtin || (emitter->listing->unit->image && is_unlisted(emitter->listing, symbol)))
        return (Operand){.kind = OPERAND_STANDARD, .text = symbol->name->text};
    if (symbol->storage == STORAGE_TEMPORARY && symbol->datatype)
        return cell_operand(emitter, symbol);
    /* The only other cell without a name that an expression can mention is the step of a for statement. */
    if (symbol->storage == STORAGE_TEMPORARY)
        return emitter->step;
    return (Operand){.kind = OPERAND_NAME, .name = listing_entry(emitter->listing, symbol)};
}

Operand procedure_operand(const Emitter *emitter, const Procedure *procedure)
{
    return (Operand){.kind = OPERAND_SECTION, .section = &emitter->listing->procedures[procedure->index]};
}

Operand integer_operand(int64_t value)
{
    return (Operand){.kind = OPERAND_CONSTANT, .type = TYPE_INTEGER, .integer = value};
}

Operand new_temporary(Emitter *emitter)
{
    return (Operand){.kind = OPERAND_TEMPORARY, .number = ++emitter->temporaries};
}

Operand address_of(Operand operand)
{
    if (operand.kind == OPERAND_NAME)
        operand.name->may_change_in_call = true;
    operand.is_address = true;
    return operand;
}

Operand new_thunk(Emitter *emitter, const CheckedExpr *actual, Type type, const Argument *argument)
{
    CodeSection *thunk = NEW(emitter->arena, CodeSection);

    *thunk = (CodeSection){.procedure = emitter->section->procedure,
                           .thunk_number = ++emitter->thunks,
                           .actual = actual,
                           .type = type,
                           .argument = argument};
    PUSH(emitter->arena, emitter->waiting_thunks, thunk);
    return (Operand){.kind = OPERAND_SECTION, .section = thunk};
}

void refuse(Emitter *emitter, Span span, const char *reason)
{
    if (emitter->listing->refusal)
        return;
    emitter->listing->refusal = reason;
    emitter->listing->refusal_span = span;
}

static size_t next_number(const Emitter *emitter)
{
    return emitter->section ? emitter->section->first + emitter->section->quadruples.count : FIRST_QUADRUPLE;
}

JumpTarget *new_target(Emitter *emitter)
{
    return NEW(emitter->arena, JumpTarget);
}

void place_target(Emitter *emitter, JumpTarget *target)
{
    target->number = next_number(emitter);
}

Quadruple *emit(Emitter *emitter, Opcode opcode, Operand arg1, Operand arg2, Operand result)
{
    CodeSection *section = emitter->section;

    if (result.kind == OPERAND_NAME && result.name->symbol->scope->procedure != section->procedure)
        result.name->may_change_in_call = true;
    PUSH(emitter->arena, section->quadruples,
         (Quadruple){.opcode = opcode,
                     .arg1 = arg1,
                     .arg2 = arg2,
                     .result = result,
                     .point = emitter->point,
                     .labels = emitter->labels});
    emitter->labels = (SymbolList){0};
    return &LAST(section->quadruples);
}

Operand emit_value(Emitter *emitter, Opcode opcode, Operand arg1, Operand arg2, Type type)
{
    Operand result = new_temporary(emitter);

    emit(emitter, opcode, arg1, arg2, result)->type = type;
    return result;
}

Operand emit_operation(Emitter *emitter, Operand left, Operator op, Operand right, Type type)
{
    Operand result = emit_value(emitter, right.kind ? QUAD_BINARY : QUAD_UNARY, left, right, type);

    LAST(emitter->section->quadruples).op = op;
    return result;
}

void emit_jump(Emitter *emitter, const JumpTarget *target)
{
    emit(emitter, QUAD_JUMP, NO_OPERAND, NO_OPERAND, target_operand(target));
}

void emit_relation(Emitter *emitter, Operand left, Operator op, Operand right, const JumpTarget *target)
{
    emit(emitter, QUAD_JUMP_IF_RELATION, left, right, target_operand(target))->op = op;
}

static void begin_section(Emitter *emitter, CodeSection *section, const ProgramPoint *point)
{
    section->first = next_number(emitter);
    emitter->section = section;
    emitter->point = point;
    emitter->temporaries = 0;
    PUSH(emitter->arena, emitter->listing->sections, section);
}

/* A thunk returns the address of a variable, and the value of any other expression. */
static void translate_thunk(Emitter *emitter, CodeSection *thunk)
{
    begin_section(emitter, thunk, &thunk->actual->point);

    Operand result = is_variable(thunk->actual) ? translate_address(emitter, thunk->actual)
                                                : translate_value_as(emitter, thunk->actual, thunk->type);
    emit(emitter, QUAD_RETURN_VALUE, result, NO_OPERAND, NO_OPERAND);
}

static void check_modes(Emitter *emitter, const Procedure *procedure)
{
    if (procedure->has_dynamic_scope)
        refuse(emitter, (Span){0}, _("--quadruples covers static scope only; leave out --scope=dynamic"));
    for (size_t i = 0; i < procedure->formals.count; i++) {
        const Symbol *formal = procedure->formals.items[i];

        if (formal->mode == MODE_NEED || formal->mode == MODE_MACRO)
            refuse(emitter, formal->span,
                   arena_format(emitter->arena,
                                _("'%s' is called %s, but --quadruples does not cover need and macro"),
                                formal->name->text, _(mode_phrase(formal->mode))));
    }
}

static void translate_body(Emitter *emitter, const Procedure *procedure)
{
    const CheckedStmt *body = procedure->body;
    JumpTarget *end = new_target(emitter);

    emitter->end = end;
    translate_statement(emitter, body, end);
    place_target(emitter, end);
    if (body->kind == CHECKED_BLOCK && body->block.end.span.source)
        emitter->point = &body->block.end;
    for (size_t i = 0; i < procedure->formals.count; i++) {
        if (mode_copies_back(procedure->formals.items[i]->mode))
            emit(emitter, QUAD_COPY_BACK, name_operand(emitter, procedure->formals.items[i]), NO_OPERAND,
                 NO_OPERAND);
    }
    if (procedure->result)
        emit(emitter, QUAD_RETURN_VALUE, name_operand(emitter, procedure->result), NO_OPERAND, NO_OPERAND);
    else
        emit(emitter, procedure->level ? QUAD_RETURN : QUAD_HALT, NO_OPERAND, NO_OPERAND, NO_OPERAND);
}

static void translate_procedure(Emitter *emitter, const Procedure *procedure)
{
    CodeSection *section = &emitter->listing->procedures[procedure->index];
    const CheckedStmt *body = procedure->body;

    *section = (CodeSection){.procedure = procedure};
    /* A jump to a label before the body enters the block again, so such a block needs its own quadruple. */
    if (body->kind == CHECKED_BLOCK && !body->labels.count)
        section->block = body->block.scope;
    begin_section(emitter, section, &body->point);
    if (procedure->level)
        emit(emitter, QUAD_ENTRY, procedure_operand(emitter, procedure), NO_OPERAND, NO_OPERAND);
    emitter->cells.count = 0;
    if (procedure->model)
        translate_byte_body(emitter, body);
    else
        translate_body(emitter, procedure);

    /* A thunk can add more thunks to the list. */
    for (size_t i = 0; i < emitter->waiting_thunks.count; i++)
        translate_thunk(emitter, emitter->waiting_thunks.items[i]);
    emitter->waiting_thunks.count = 0;
}

static void translate_program(Emitter *emitter)
{
    Listing *listing = emitter->listing;

    listing->sections.count = 0;
    emitter->section = NULL;
    emitter->thunks = 0;
    /* In a memory of bytes, the first values of the statics are data, and need no code. */
    for (size_t i = listing->unit->image != NULL; i < listing->unit->procedures.count; i++)
        translate_procedure(emitter, listing->unit->procedures.items[i]);
}

Listing *translate_to_quadruples(Arena *arena, const CheckedUnit *unit, bool follows_run)
{
    Listing *listing = NEW(arena, Listing);
    Emitter emitter = {.arena = arena, .listing = listing};

    *listing = (Listing){.unit = unit, .temporary_prefix = "T", .follows_run = follows_run};
    for (size_t i = 0; i < unit->procedures.count; i++)
        check_modes(&emitter, unit->procedures.items[i]);
    make_symbol_table(&emitter);
    if (listing->refusal)
        return listing;
    listing->procedures = NEW_ARRAY(arena, CodeSection, unit->procedures.count);
    /* The first pass finds the variables that a call can change. The second pass protects only those. */
    translate_program(&emitter);
    translate_program(&emitter);
    return listing;
}
