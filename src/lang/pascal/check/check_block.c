/* Declarations, blocks and the program (6.2, 6.6.1, 6.10). */
#include "lang/pascal/check/checker.h"

static void check_block(PascalChecker *checker, const PascalBlock *block, const PascalProgram *program);

/* Adds an assignment for each scalar of an initial value. */
static void initialise(PascalChecker *checker, CheckedExpr *target, const PascalExpr *value,
                       StmtVector *steps)
{
    const DataType *type = target->datatype;
    Span span = value->span;

    if (value->kind == PASCAL_EXPR_GROUP && type->kind == DATA_ARRAY) {
        size_t count = (size_t)(type->high - type->low) + 1;

        if (value->list.count != count)
            diag_error(checker->diags, span, "the array has %zu elements, but this list has %zu", count,
                       value->list.count);
        for (size_t i = 0; i < count && i < value->list.count; i++) {
            CheckedExpr *subscript = pascal_ordinal(checker, type->index, span, type->low + (int64_t)i);

            initialise(checker, pascal_element(checker, target, subscript, target->point.span),
                       value->list.items[i], steps);
        }
    } else if (value->kind == PASCAL_EXPR_GROUP && type->kind == DATA_RECORD) {
        for (size_t i = 0; i < value->list.count; i++) {
            const PascalExpr *item = value->list.items[i];
            const Member *member =
                item->kind == PASCAL_EXPR_FIELD_VALUE ? pascal_find_field(type, item->name.name) : NULL;

            if (member)
                initialise(checker, pascal_field(checker, target, member, target->point.span), item->right,
                           steps);
            else
                diag_error(checker->diags, item->span,
                           "expected a field of %s and its value, as in (x: 1; y: 2)", type->name);
        }
    } else if (value->kind == PASCAL_EXPR_GROUP && type->kind == DATA_DYNAMIC_ARRAY && !is_string(type) &&
               value->list.count) {
        const DataType *index =
            pascal_subrange(checker, checker->types.whole, 0, (int64_t)value->list.count - 1);
        const Symbol *fixed = pascal_temporary(
            checker, N_("array"), pascal_array_type(checker, index, type->element), MODE_VALUE, span);

        initialise(checker, pascal_variable(checker, fixed, span), value, steps);

        CheckedExpr *elements = pascal_to_dynamic_array(checker, pascal_variable(checker, fixed, span), type);
        PUSH(checker->arena, *steps, implicit(new_assignment(&checker->base, span, target, elements)));
    } else if (!is_error(target)) {
        size_t busy = checker->block->busy_temporaries.count;
        CheckedExpr *checked = is_string(type)
                                   ? pascal_convert(checker, pascal_check_constant(checker, value), type)
                                   : pascal_check_as(checker, value, type);

        if (!is_error(checked) && !is_constant(checked) && !is_string(type) &&
            checked->kind != CHECKED_PROCEDURE_VALUE && checked->kind != CHECKED_ADDRESS)
            diag_error(checker->diags, span, "'%s' is not a constant", quote(checker, span));
        PUSH(checker->arena, *steps, implicit(new_assignment(&checker->base, span, target, checked)));
        pascal_release_temporaries(checker, busy);
    }
}

/* A typed constant keeps its value from one call to the next. So inside a procedure it is an own variable,
 * which the program initialises. */
static void declare_variable(PascalChecker *checker, const PascalDecl *decl, PascalName name,
                             const DataType *type)
{
    Symbol *variable = pascal_declare(checker, name, KIND_SIMPLE, type);
    Scope *scope = checker->base.scope;
    BlockState *block = checker->block;
    bool is_global = symbol_level(variable) == 0;

    variable->storage = decl->kind == PASCAL_DECL_CONSTANT && !is_global ? STORAGE_OWN : STORAGE_LOCAL;
    variable->starts_at_zero = decl->value || (is_global && !checker->mode.is_iso);
    checker_allocate(&checker->base, variable);
    if (!decl->value)
        return;
    if (variable->storage == STORAGE_OWN) {
        checker->base.scope = checker->program_scope;
        checker->block = checker->program;
    }
    initialise(checker, pascal_variable(checker, variable, name.span), decl->value,
               &checker->block->prologue);
    checker->base.scope = scope;
    checker->block = block;
}

static void variable_declaration(PascalChecker *checker, const PascalDecl *decl)
{
    const DataType *type = pascal_check_type(checker, decl->type, NULL);

    pascal_resolve_pointers(checker);
    if (decl->value && decl->names.count > 1)
        diag_error(checker->diags, decl->value->span,
                   "an initial value belongs to one variable; declare the others apart");
    for (size_t i = 0; i < decl->names.count; i++)
        declare_variable(checker, decl, decl->names.items[i], type);
}

static void constant_definition(PascalChecker *checker, const PascalDecl *decl)
{
    const CheckedExpr *value = pascal_check_constant(checker, decl->value);

    pascal_declare(checker, decl->names.items[0], KIND_CONSTANT, value->datatype)->value = value;
}

static void type_definition(PascalChecker *checker, const PascalDecl *decl)
{
    PascalName name = decl->names.items[0];

    pascal_declare(checker, name, KIND_TYPE,
                   pascal_check_type(checker, decl->type, pascal_spelled(checker, name).name->text));
}

static Symbol *declare_routine(PascalChecker *checker, const PascalDecl *decl)
{
    static const char *const mode_words[] = {
        [PASCAL_BY_VAR] = "var", [PASCAL_BY_CONST] = "const", [PASCAL_BY_OUT] = "out"};
    PascalName name = decl->names.items[0];
    DataType *type = pascal_check_signature(checker, decl->type);
    const PascalDetails *details = details_of(type);

    pascal_resolve_pointers(checker);
    if (decl->is_function && !type->element) {
        diag_error(checker->diags, name.span, "the function '%s' needs ':' and the type of its result",
                   quote(checker, name.span));
        type->element = checker->types.error;
    }

    const Symbol *earlier = environment_find(checker->base.environment, name.name);
    size_t errors = checker->diags->errors;
    Symbol *symbol = pascal_declare(checker, name, KIND_PROCEDURE, type);
    if (earlier && earlier->procedure && checker->diags->errors > errors && !diags_full(checker->diags) &&
        !checker->mode.is_iso)
        diag_note(LAST(checker->diags->list), (Span){0},
                  "this Pascal has no overloading; give each procedure a name of its own");
    symbol->procedure =
        new_procedure(&checker->base, symbol->name->text, name.span, checker->base.scope->procedure);
    for (size_t i = 0; i < details->formals.count; i++) {
        const PascalFormal *formal = &details->formals.items[i];
        FormalSpec spec = pascal_formal_spec(checker, formal);

        Symbol *declared = add_formal(&checker->base, symbol->procedure,
                                      pascal_spelled(checker, formal->name), spec.kind, spec.type, spec.mode);

        declared->datatype = formal->type;
        if (spec.mode == MODE_REFERENCE || formal->passing == PASCAL_BY_CONST)
            declared->mode_word = mode_words[formal->passing];
    }
    if (type->element) {
        Symbol *result =
            add_result(&checker->base, symbol->procedure, pascal_spelled(checker, name), symbol->type);

        result->datatype = type->element;
    }
    return symbol;
}

/* ISO Pascal gives the heading only once. Free Pascal also lets it be repeated. */
static void check_second_heading(PascalChecker *checker, const PascalDecl *decl, const Symbol *symbol)
{
    Span span = decl->names.items[0].span;
    bool is_repeated = decl->type->formals.count || decl->type->element;
    bool agrees = decl->is_function == (symbol->type != TYPE_NONE);

    if (is_repeated) {
        const DataType *type = pascal_check_signature(checker, decl->type);

        pascal_check_extension(checker, decl->type->span, N_("a heading that is repeated after 'forward'"));
        agrees = agrees && pascal_congruent(checker, type, symbol->datatype);
        for (size_t i = 0; agrees && i < details_of(type)->formals.count; i++) {
            Symbol *formal = symbol->procedure->formals.items[i];

            formal->name = pascal_spelled(checker, details_of(type)->formals.items[i].name).name;
        }
    }
    if (!agrees)
        pascal_note_declaration(diag_error(checker->diags, span,
                                           "this heading differs from the 'forward' declaration of '%s'",
                                           symbol->name->text),
                                symbol);
}

static void routine_declaration(PascalChecker *checker, const PascalDecl *decl)
{
    Symbol *symbol = environment_find(checker->base.environment, decl->names.items[0].name);

    if (decl->block && symbol && symbol->scope == checker->base.scope &&
        pascal_facts(checker, symbol)->is_forward)
        check_second_heading(checker, decl, symbol);
    else
        symbol = declare_routine(checker, decl);
    pascal_facts(checker, symbol)->is_forward = !decl->block;
    if (!decl->block)
        return;

    Procedure *procedure = symbol->procedure;
    size_t errors = checker->diags->errors, outer_blocks = open_procedure(&checker->base, procedure);
    for (size_t i = 0; i < procedure->formals.count; i++)
        pascal_facts(checker, procedure->formals.items[i])->is_read_only =
            details_of(symbol->datatype)->formals.items[i].passing == PASCAL_BY_CONST;
    check_block(checker, decl->block, NULL);
    if (checker->mode.is_iso && procedure->result && !procedure->assigns_result &&
        checker->diags->errors == errors)
        diag_error(checker->diags, procedure->span, "the function '%s' never assigns its result",
                   procedure->name);
    close_procedure(&checker->base, procedure, outer_blocks);
}

static void declaration(PascalChecker *checker, const PascalDecl *decl)
{
    if (decl->kind != PASCAL_DECL_TYPE)
        pascal_resolve_pointers(checker);
    switch (decl->kind) {
    case PASCAL_DECL_LABEL:
        for (size_t i = 0; i < decl->names.count; i++)
            pascal_declare(checker, decl->names.items[i], KIND_LABEL, NULL);
        break;
    case PASCAL_DECL_CONSTANT:
        (decl->type ? variable_declaration : constant_definition)(checker, decl);
        break;
    case PASCAL_DECL_TYPE: type_definition(checker, decl); break;
    case PASCAL_DECL_VARIABLE: variable_declaration(checker, decl); break;
    case PASCAL_DECL_ROUTINE: routine_declaration(checker, decl); break;
    }
}

static int64_t standard_file_number(PascalName name)
{
    return strcmp(name.name->text, "input") == 0    ? STANDARD_INPUT
           : strcmp(name.name->text, "output") == 0 ? STANDARD_OUTPUT
                                                    : 0;
}

/* A file in the program's heading is the real file with the name of its variable. */
static void bind_parameters(PascalChecker *checker, PascalNames parameters)
{
    PascalNames sorted = {0};

    for (size_t i = 0; i < parameters.count; i++)
        PUSH(checker->arena, sorted, parameters.items[i]);
    pascal_check_distinct(checker, sorted);
    for (size_t i = 0; i < parameters.count; i++) {
        PascalName name = parameters.items[i];
        const Symbol *variable = environment_find(checker->base.environment, name.name);
        bool is_variable = variable && variable->kind == KIND_SIMPLE;

        if (checker->mode.is_iso && standard_file_number(name) && variable)
            diag_error(checker->diags, variable->span, "'%s' is declared twice in this block",
                       variable->name->text);
        else if (checker->mode.is_iso && !standard_file_number(name) && !is_variable)
            diag_error(checker->diags, name.span,
                       "'%s' stands in the heading, so the program must declare it as a variable",
                       quote(checker, name.span));
        if (!is_variable || variable->datatype->kind != DATA_FILE)
            continue;

        CheckedExprList operands =
            OPERANDS(checker, pascal_variable(checker, variable, name.span),
                     pascal_string(checker, name.span, string_of(variable->name->text)));
        PUSH(checker->arena, checker->block->prologue,
             implicit(pascal_call_routine(checker, "assign", name.span, operands)));
    }
}

/* `program` is NULL for the block of a procedure. */
static void check_block(PascalChecker *checker, const PascalBlock *block, const PascalProgram *program)
{
    BlockState state = {
        .start = block->start, .body = block->body, .reach = block->body->span, .is_outermost = true};
    BlockState *outer = checker->block;
    Procedure *procedure = checker->base.scope->procedure;
    Span span = {block->body->span.source, block->start, block->body->span.end};
    size_t earlier_jumps = checker->jumps.count;

    open_body(&checker->base, procedure);

    Scope *scope = checker->base.scope;
    checker->block = &state;
    if (program) {
        checker->program = &state;
        checker->program_scope = scope;
    }
    for (size_t i = 0; i < block->declarations.count; i++)
        declaration(checker, block->declarations.items[i]);
    pascal_resolve_pointers(checker);
    for (size_t i = 0; i < scope->symbols.count; i++) {
        const Symbol *symbol = scope->symbols.items[i];

        if (pascal_facts(checker, symbol)->is_forward)
            diag_error(checker->diags, symbol->span,
                       "'%s' is declared 'forward', but its block never follows", symbol->name->text);
    }
    if (program)
        bind_parameters(checker, program->parameters);

    state.is_in_statements = true;

    CheckedStmt *body = pascal_check_statement(checker, block->body);
    if (program && program->shown)
        PUSH(checker->arena, body->block.statements, pascal_check_shown(checker, program->shown));
    pascal_check_jumps(checker, earlier_jumps);
    for (size_t i = 0; i < body->block.statements.count; i++)
        PUSH(checker->arena, state.prologue, body->block.statements.items[i]);
    body->block.statements.items = state.prologue.items;
    body->block.statements.count = body->block.statements.capacity = state.prologue.count;
    close_body(&checker->base, procedure, span, body);
    checker->block = outer;
}

static void use_units(PascalChecker *checker, PascalNames units)
{
    checker->units = checker->mode.is_iso ? 1U << FROM_ISO : 1U << FROM_ISO | 1U << FROM_SYSTEM;
    for (size_t i = 0; i < units.count; i++) {
        PascalUnit unit = FROM_SYSTEM;

        while (unit <= FROM_CRT && strcmp(units.items[i].name->text, pascal_unit_names[unit]) != 0)
            unit++;
        if (unit > FROM_CRT)
            diag_error(checker->diags, units.items[i].span,
                       "this Pascal does not have the unit '%s'; it has crt, math and sysutils",
                       quote(checker, units.items[i].span));
        checker->units |= 1U << unit;
    }
}

void pascal_check(Compilation *compilation, const PascalProgram *program)
{
    compilation->options.dialect = program->mode.is_iso ? PASCAL_DIALECT_ISO : 0;
    compilation->options.has_macros |= compilation->options.pass == MODE_MACRO;

    PascalChecker checker = {.base = checker_start(compilation, program->span),
                             .arena = compilation->code,
                             .diags = compilation->diags,
                             .mode = program->mode,
                             .text = program->block};
    Procedure *main = checker.base.unit->main;

    checker.base.unit->has_datatypes = true;
    pascal_make_standard_types(&checker);
    use_units(&checker, program->units);
    /* An entry at a stop may use all that the dialect has. */
    if (compilation->is_entry) {
        checker.units |= checker.mode.is_iso ? 0 : ~0U;
        checker.has_standard_file[STANDARD_INPUT] = checker.has_standard_file[STANDARD_OUTPUT] = true;
    }
    if (program->name.name)
        main->name = main->shown_name = pascal_spelled(&checker, program->name).name->text;
    for (size_t i = 0; i < program->parameters.count; i++)
        checker.has_standard_file[standard_file_number(program->parameters.items[i])] = true;

    size_t outer_blocks = open_procedure(&checker.base, main);
    check_block(&checker, program->block, program);

    close_procedure(&checker.base, main, outer_blocks);
    checker_finish(&checker.base);
}
