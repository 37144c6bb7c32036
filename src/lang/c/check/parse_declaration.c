/* Declarations, functions and the whole program (6.7, 6.9). */
#include <string.h>

#include "lang/c/check/parser.h"

static bool is_main(const Symbol *function)
{
    return strcmp(function->name->text, "main") == 0;
}

static Symbol *formal_named(const CHeading *heading, const Name *name)
{
    for (size_t i = 0; i < heading->formals.count; i++) {
        if (heading->formals.items[i]->name == name)
            return heading->formals.items[i];
    }
    return NULL;
}

/* old-formals = {specifiers declarator {"," declarator} ";"} */
static void old_formals(CParser *parser, const CHeading *heading)
{
    while (c_starts_declaration(parser, parser->token)) {
        CSpecifiers specifiers = c_specifiers(parser);

        do {
            CDeclarator declarator = c_declarator(parser, specifiers.type, NAME_OPTIONAL);
            Symbol *formal = formal_named(heading, declarator.identifier.name);

            if (formal && formal->span.start < specifiers.span.start) {
                formal->span = declarator.identifier.span;
                formal->is_promoted = true;
                c_give_formal_type(parser, formal, specifiers, declarator);
            } else {
                c_error(parser, declarator.identifier.span,
                        "before the '{' of a function, only its formals are declared, and each only once");
                c_give_up(parser);
            }
        } while (c_take(parser, C_COMMA));
        c_expect(parser, C_SEMICOLON);
    }
}

/* An old definition must fit a prototype that has come before it. */
static void check_old_definition(CParser *parser, const Symbol *function, const CHeading *heading, Span span)
{
    const CHeading *prototype = c_type(function->datatype)->heading;
    bool fits = prototype->formals.count == heading->formals.count;

    for (size_t i = 0; fits && i < heading->formals.count; i++) {
        const CType *given = c_type(prototype->formals.items[i]->datatype);
        const CType *taken = c_type(heading->formals.items[i]->datatype);

        fits = c_is_arithmetic(taken)
                   ? given->kind == (taken->kind == CT_FLOAT ? CT_DOUBLE : c_promoted(taken))
                   : c_are_alike(given, taken);
    }
    if (prototype->is_prototype && !fits)
        c_error(parser, span, "the formals of '%s' do not fit its prototype, '%s'", function->name->text,
                function->datatype->name);
}

/* What the heading has declared besides the formals now belongs to the function. */
static void adopt_heading(CParser *parser, const CHeading *heading)
{
    Checker *checker = parser->checker;
    Scope *scope = heading->scope;

    for (size_t i = 0; i < scope->temporaries.count; i++) {
        scope->temporaries.items[i]->scope = checker->scope;
        PUSH(checker->arena, checker->scope->temporaries, scope->temporaries.items[i]);
    }
    for (size_t i = 0; i < scope->symbols.count; i++) {
        if (scope->symbols.items[i]->storage != STORAGE_FORMAL)
            checker_admit(checker, scope->symbols.items[i]);
    }
    *scope = (Scope){.kind = SCOPE_LABELS,
                     .parent = checker->scope,
                     .procedure = checker->scope->procedure,
                     .block = checker->scope};
}

static void finish_formals(CParser *parser, const Symbol *function)
{
    SymbolList formals = function->procedure->formals;

    for (size_t i = 0; i < formals.count; i++) {
        Symbol *formal = formals.items[i];

        if (is_main(function))
            formal->mode = MODE_VALUE;
        else if (c_is_scalar(c_type(formal->datatype)) && !c_is_reference(formal))
            formal->mode = checker_formal_mode(parser->checker, formal->name->text, formal->mode);
        c_check_size(parser, c_type(formal->datatype), formal->span);
    }
}

/* To reach the end of main is to return 0. */
static void finish_main(CParser *parser, const Symbol *result, CheckedStmt *body)
{
    Span end = body->block.end.span;
    CheckedExpr *zero = c_converted(parser, c_integer(parser, CT_INT, 0, end), c_type(result->datatype));

    PUSH(
        parser->checker->arena, body->block.statements,
        c_evaluation(parser, new_store(parser->checker, c_use_symbol(parser, result, end), zero, end), true));
}

/* function = specifiers declarator old-formals block */
static void function(CParser *parser, CSpecifiers specifiers, CDeclarator declarator, CExternal *external)
{
    Checker *checker = parser->checker;
    Symbol *symbol = external->symbol;
    const CHeading *heading = declarator.type->heading;
    const CType *result = declarator.type->target;

    for (size_t i = 0; i < heading->formals.count; i++) {
        if (!heading->formals.items[i]->name) {
            c_error(parser, heading->formals.items[i]->span,
                    "in the definition of a function, each formal needs a name");
            c_give_up(parser);
            return;
        }
    }
    c_define_external(parser, external, declarator.identifier.span);
    give_code(checker, symbol);

    Procedure *procedure = symbol->procedure =
        new_procedure(checker, symbol->name->text, symbol->span, checker->unit->main);
    procedure->formals = heading->formals;
    procedure->pops_actuals = external->is_stdcall && !heading->is_variadic;
    if (result->kind != CT_VOID && c_check_size(parser, result, symbol->span))
        add_result(checker, procedure, declarator.identifier, symbol->type)->datatype = &result->data;
    parser->function = symbol;
    parser->has_implicit_result = specifiers.lacks_type;
    parser->sizes = heading->sizes;

    size_t outer = open_procedure(checker, procedure);
    if (!heading->is_prototype) {
        old_formals(parser, heading);
        check_old_definition(parser, symbol, heading, declarator.identifier.span);
    }
    finish_formals(parser, symbol);
    open_body(checker, procedure);
    adopt_heading(parser, heading);

    CheckedStmt *body = c_block_items(parser, c_take_sizes(parser));
    if (is_main(symbol) && result->kind == CT_INT)
        finish_main(parser, procedure->result, body);
    c_finish_labels(parser);
    close_body(checker, procedure, body->point.span, body);
    close_procedure(checker, procedure, outer);
    parser->function = parser->variable_array = NULL;
}

/* The first value of a static is found before the run of main, so it lies outside all functions. */
static void static_initializer(CParser *parser, Symbol *variable)
{
    Scope *scope = parser->checker->scope;

    parser->checker->scope = parser->file_scope;
    c_initializer(parser, variable, &parser->statics);
    parser->checker->scope = scope;
    variable->starts_at_zero = false;
}

static void external_variable(CParser *parser, CSpecifiers specifiers, CDeclarator declarator)
{
    CExternal *external =
        c_declare_external(parser, declarator.identifier, declarator.type, specifiers.storage);
    bool has_value = c_take(parser, C_ASSIGN);

    if (has_value && parser->checker->scope != parser->file_scope)
        c_error(parser, parser->previous, "inside a function, an extern variable cannot be given a value");
    if (!external->has_bytes && (has_value || specifiers.storage != C_EXTERN)) {
        external->has_bytes = true;
        give_bytes(parser->checker, external->symbol);
    }
    if (has_value) {
        c_define_external(parser, external, declarator.identifier.span);
        static_initializer(parser, external->symbol);
    }
}

/* For the debugger and the trace, the whole initializer is one step. */
static void local_initializer(CParser *parser, Symbol *variable, Span start, CStatements *statements)
{
    size_t first = statements->count;

    c_initializer(parser, variable, statements);
    if (statements->count == first)
        return;

    CheckedStmt *step = statements->items[first];
    step->is_implicit = false;
    step->point.span = c_span_from(parser, start);
    if (statements->count == first + 1)
        step->expr->point.span = step->point.span;
}

static void local_variable(CParser *parser, CSpecifiers specifiers, CDeclarator declarator,
                           CStatements *statements)
{
    Checker *checker = parser->checker;
    const CType *type =
        specifiers.storage == C_REGISTER ? c_in_register(checker, declarator.type) : declarator.type;
    Symbol *variable = c_declare(parser, declarator.identifier, KIND_SIMPLE, type);
    Span span = c_span_from(parser, variable->span);

    if (specifiers.storage == C_STATIC) {
        variable->storage = STORAGE_OWN;
        variable->starts_at_zero = true;
    }
    give_bytes(checker, variable);
    if (type->data.size_in)
        PUSH(checker->arena, *statements,
             c_evaluation(parser, new_elements(checker, c_use_symbol(parser, variable, span), span), false));
    if (type->is_variably_modified)
        parser->variable_array = variable;
    if (!c_take(parser, C_ASSIGN))
        c_check_size(parser, type, variable->span);
    else if (specifiers.storage == C_STATIC)
        static_initializer(parser, variable);
    else
        local_initializer(parser, variable, declarator.start, statements);
}

static void check_specifiers(CParser *parser, CSpecifiers specifiers, CDeclarator declarator,
                             bool is_in_block)
{
    CTokenKind storage = specifiers.storage;
    bool is_function = declarator.type->kind == CT_FUNCTION && storage != C_TYPEDEF;

    if (specifiers.is_inline && !is_function)
        c_error(parser, specifiers.span, "'%s' is not allowed here", c_spellings[C_INLINE]);
    if (((storage == C_AUTO || storage == C_REGISTER) && (is_function || !is_in_block)) ||
        (storage == C_STATIC && is_function && is_in_block))
        c_error(parser, specifiers.span, "'%s' is not allowed here", c_spellings[storage]);
    if ((storage == C_STATIC && declarator.type->data.size_in) ||
        (storage == C_EXTERN && declarator.type->is_variably_modified))
        c_error(parser, declarator.identifier.span,
                "the length of a static or extern array must be a constant");
    c_warn_of_implicit_int(parser, specifiers, declarator);
}

static void declare_type(CParser *parser, CDeclarator declarator)
{
    const char *name = declarator.identifier.name->text;
    Symbol *symbol = c_declare(parser, declarator.identifier, KIND_TYPE,
                               c_copy_type(parser->checker, declarator.type, name));

    if (declarator.type->is_variably_modified)
        parser->variable_array = symbol;
}

static void declare_function(CParser *parser, CSpecifiers specifiers, CDeclarator declarator, bool has_body)
{
    CExternal *external =
        c_declare_external(parser, declarator.identifier, declarator.type, specifiers.storage);
    const CHeading *heading = declarator.type->heading;

    external->is_stdcall |= specifiers.is_stdcall || declarator.is_stdcall;
    if (has_body)
        function(parser, specifiers, declarator, external);
    else if (!heading->is_prototype && heading->formals.count)
        c_error(parser, heading->formals.items[0]->span, "a prototype gives the type of each formal");
}

/* Returns true if it has read the body of a function, which ends the declaration. */
static bool init_declarator(CParser *parser, CSpecifiers specifiers, CStatements *statements, bool is_first)
{
    Checker *checker = parser->checker;
    CDeclarator declarator = c_declarator(parser, specifiers.type, NAME_NEEDED);
    const CType *type = declarator.type;
    bool has_body = is_first && declarator.has_heading && specifiers.storage != C_TYPEDEF &&
                    (c_at(parser, C_OPEN_BRACE) ||
                     (type->heading && !type->heading->is_prototype && type->heading->formals.count &&
                      c_starts_declaration(parser, parser->token)));
    bool is_stray = !has_body && specifiers.span.start == specifiers.span.end;

    if (has_body && statements)
        c_error(parser, declarator.identifier.span,
                "a function cannot be defined inside another; is a '}' missing before it?");
    else if (is_stray)
        c_error(parser, declarator.identifier.span, "only declarations may stand outside a function");
    if (is_stray || (has_body && (statements || type->kind == CT_ERROR)) ||
        parser->compilation->is_unreadable) {
        c_give_up(parser);
        return true;
    }
    check_specifiers(parser, specifiers, declarator, statements != NULL);
    for (CStatements sizes = c_take_sizes(parser); statements && sizes.count; sizes.count--)
        PUSH(checker->arena, *statements, *sizes.items++);
    if (type->kind == CT_VOID && specifiers.storage != C_TYPEDEF) {
        c_error(parser, declarator.identifier.span, "a formal or a variable cannot have the type 'void'");
        declarator.type = parser->basic[CT_ERROR];
    }
    if (specifiers.storage == C_TYPEDEF)
        declare_type(parser, declarator);
    else if (type->kind == CT_FUNCTION)
        declare_function(parser, specifiers, declarator, has_body);
    else if (!statements || specifiers.storage == C_EXTERN)
        external_variable(parser, specifiers, declarator);
    else
        local_variable(parser, specifiers, declarator, statements);
    return has_body;
}

/* declaration     = specifiers [init-declarator {"," init-declarator}] ";" | function
 * init-declarator = declarator ["=" initializer] */
void c_declaration(CParser *parser, CStatements *statements)
{
    const CToken *first = parser->token;
    CSpecifiers specifiers = c_specifiers(parser);

    if (parser->token == first)
        specifiers.span.end = specifiers.span.start;
    if (c_at(parser, C_SEMICOLON) && !specifiers.declares_tag)
        c_error(parser, specifiers.span, "this declares nothing");
    for (bool is_first = true; is_first ? !c_at(parser, C_SEMICOLON) : c_take(parser, C_COMMA);
         is_first = false) {
        if (init_declarator(parser, specifiers, statements, is_first))
            return;
    }
    c_expect(parser, C_SEMICOLON);
}

/* argc is 1, and argv holds the name of the file. The environment, which may come third, is empty. */
static CheckedExpr *actual_of_main(CParser *parser, size_t index, Span span)
{
    CheckedExpr *one = c_integer(parser, CT_INT, 1, span);

    if (index == 0)
        return one;

    CheckedExpr *argv =
        c_call(parser, c_use_library(parser, "__arguments", span), (CheckedExprList){0}, span);
    return index == 1 ? argv : c_binary(parser, C_PLUS, argv, one);
}

/* The run of a program is exit(main(argc, argv)). */
static CheckedStmt *start(CParser *parser, const Symbol *main)
{
    Checker *checker = parser->checker;
    Span span = main->span;
    SymbolList formals = main->procedure->formals;
    const CType *result = c_type(main->datatype)->target;
    CheckedExprList actuals = {0}, status = {0};
    bool fits = (result->kind == CT_INT || result->kind == CT_VOID) && formals.count <= 3;

    for (size_t i = 0; i < formals.count; i++) {
        const CType *type = c_type(formals.items[i]->datatype);

        fits = fits && (i ? c_points_to(type, CT_POINTER) && type->target->target->kind == CT_CHAR
                          : type->kind == CT_INT);
        PUSH(checker->arena, actuals, actual_of_main(parser, i, span));
    }
    if (!fits)
        c_error(parser, span, "main must be 'int main(void)' or 'int main(int argc, char *argv[])'");

    CheckedExpr *call = new_call(checker, c_use_symbol(parser, main, span), actuals, c_data(result), span);
    PUSH(checker->arena, status,
         result->kind == CT_INT
             ? call
             : c_after(parser, c_evaluation(parser, call, true), c_integer(parser, CT_INT, 0, span), span));
    return c_evaluation(parser, c_call(parser, c_use_library(parser, "exit", span), status, span), true);
}

/* translation-unit = declaration {declaration} */
void c_translation_unit(CParser *parser)
{
    Checker *checker = parser->checker;

    do {
        CTokenKind second = c_second(parser)->kind;

        if (c_take(parser, C_ELLIPSIS))
            continue;
        if (c_take(parser, C_SEMICOLON)) {
            c_warning(parser, parser->previous, "outside a function, a ';' may only end a declaration");
        } else if (c_starts_declaration(parser, parser->token) ||
                   (c_at(parser, C_NAME) && second != C_NAME && second != C_TIMES)) {
            c_declaration(parser, NULL);
        } else if (c_at(parser, C_NAME)) {
            c_report_undeclared(parser, c_name(parser));
            c_give_up(parser);
        } else if (c_at(parser, C_OPEN_BRACE)) {
            c_error(parser, parser->token->span,
                    "this block belongs to no function; no ';' may follow a heading");
            c_give_up(parser);
        } else {
            c_expected(parser, _("a declaration or a function"));
        }
    } while (!c_at(parser, C_END_OF_TEXT));

    const CExternal *main = c_about(parser, names_intern(checker->names, string_of("main")))->external;
    if (checker->diags->errors)
        return;
    if (main && main->symbol->procedure)
        PUSH(checker->arena, parser->statics, start(parser, main->symbol));
    else
        c_report(parser, c_severity_of_missing_part(parser), (Span){.source = parser->previous.source},
                 "the program has no function 'main', where a run would start");
}
