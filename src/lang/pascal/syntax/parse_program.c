/* Declarations, blocks and the program (6.2, 6.10). */
#include "lang/pascal/syntax/parser.h"

static PascalBlock *block(PascalParser *parser);

static PascalDecl *add_declaration(PascalParser *parser, PascalBlock *into, PascalDeclKind kind)
{
    PUSH(parser->arena, into->declarations, NEW(parser->arena, PascalDecl));
    LAST(into->declarations)->kind = kind;
    return LAST(into->declarations);
}

static void declared_name(PascalParser *parser, PascalDecl *decl)
{
    parser->declares_return |= pascal_at_word(parser, "return");
    PUSH(parser->arena, decl->names, pascal_identifier(parser));
}

static PascalExpr *initial_value(PascalParser *parser)
{
    pascal_extension(parser, parser->token.span, N_("a typed constant or an initial value"));
    pascal_expect(parser, PASCAL_EQUAL);
    parser->is_in_initial_value = true;

    PascalExpr *value = pascal_expression(parser);
    parser->is_in_initial_value = false;
    return value;
}

/* label-declaration = label { "," label }                                                        (6.2.1) */
static void label_declaration(PascalParser *parser, PascalDecl *decl)
{
    do
        PUSH(parser->arena, decl->names, pascal_label(parser));
    while (pascal_accept(parser, PASCAL_COMMA));
}

/* variable-declaration = identifier-list ":" type-denoter [ "=" expression ]                     (6.5.1) */
static void variable_declaration(PascalParser *parser, PascalDecl *decl)
{
    decl->names = pascal_identifier_list(parser);
    if (at(parser, PASCAL_ASSIGN) || at(parser, PASCAL_OPEN))
        pascal_fail(parser, LAST(decl->names).span, "this is a statement, so a 'begin' must come before it");
    if (at(parser, PASCAL_NAME) && !pascal_starts_line(parser) &&
        !pascal_absent_feature(LAST(decl->names).name))
        diag_note(pascal_expected(parser, "':'"), (Span){0},
                  "a declaration is written as in  var x, y: integer;");
    pascal_expect(parser, PASCAL_COLON);
    decl->type = pascal_type_denoter(parser);
    if (at(parser, PASCAL_EQUAL) || at(parser, PASCAL_ASSIGN))
        decl->value = initial_value(parser);
}

static void mend_missing_var(PascalParser *parser, Span name)
{
    pascal_mend(parser, name, "this declares a variable, so 'var' must come before it");
}

/* constant-definition = identifier ( "=" constant | ":" type-denoter "=" expression )              (6.3) */
static void constant_definition(PascalParser *parser, PascalDecl *decl)
{
    declared_name(parser, decl);
    if (!pascal_accept(parser, PASCAL_COLON)) {
        pascal_expect(parser, PASCAL_EQUAL);
        decl->value = parser->lexer.mode.is_iso ? pascal_constant(parser) : pascal_expression(parser);
        return;
    }
    decl->type = pascal_type_denoter(parser);
    if (at(parser, PASCAL_SEMICOLON)) {
        mend_missing_var(parser, decl->names.items[0].span);
        decl->kind = PASCAL_DECL_VARIABLE;
    } else {
        decl->value = initial_value(parser);
    }
}

/* type-definition = identifier "=" type-denoter                                                  (6.4.1) */
static void type_definition(PascalParser *parser, PascalDecl *decl)
{
    declared_name(parser, decl);
    pascal_expect(parser, PASCAL_EQUAL);
    decl->type = pascal_type_denoter(parser);
}

/* Takes the words that only tell Free Pascal how to compile a procedure. */
static void skip_modifiers(PascalParser *parser)
{
    static const char *const modifiers[] = {"inline", "register", "cdecl",   "stdcall",
                                            "pascal", "far",      "overload"};

    for (size_t i = 0; i < COUNT_OF(modifiers);) {
        if (!pascal_accept_word(parser, modifiers[i++]))
            continue;
        pascal_extension(parser, parser->previous.span, N_("a directive other than 'forward'"));
        pascal_expect(parser, PASCAL_SEMICOLON);
        i = 0;
    }
}

/* routine-declaration = ( "procedure" | "function" ) identifier signature ";" ( "forward" | block )
 *                                                                                         (6.6.1, 6.6.2) */
static void routine_declaration(PascalParser *parser, PascalDecl *decl)
{
    decl->is_function = parser->previous.kind == PASCAL_FUNCTION;
    declared_name(parser, decl);
    decl->type = pascal_signature(parser, decl->is_function, true);
    pascal_expect(parser, PASCAL_SEMICOLON);
    skip_modifiers(parser);
    if (!pascal_accept_word(parser, "forward"))
        decl->block = block(parser);
    if (at(parser, PASCAL_DOT))
        pascal_fail(parser, parser->token.span,
                    "this ends '%s', so it needs ';' and then the 'begin' of the program",
                    span_excerpt(parser->arena, decl->names.items[0].span));
}

static bool at_variable_declaration(const PascalParser *parser, bool may_be_constant)
{
    PascalTokenKind second = at(parser, PASCAL_NAME) ? pascal_peek(parser, 1).kind : PASCAL_BAD;

    return second == PASCAL_COMMA || (second == PASCAL_COLON && !may_be_constant);
}

/* part = "label" label-declaration ";" | "const" { constant-definition ";" } | "type" { type-definition ";" }
 *      | "var" { variable-declaration ";" } | routine-declaration ";"                            (6.2.1) */
static void part(PascalParser *parser, PascalBlock *into, PascalDeclKind kind)
{
    static void (*const parse[])(PascalParser *, PascalDecl *) = {
        [PASCAL_DECL_LABEL] = label_declaration,     [PASCAL_DECL_CONSTANT] = constant_definition,
        [PASCAL_DECL_TYPE] = type_definition,        [PASCAL_DECL_VARIABLE] = variable_declaration,
        [PASCAL_DECL_ROUTINE] = routine_declaration,
    };

    do {
        parse[kind](parser, add_declaration(parser, into, kind));
        kind = LAST(into->declarations)->kind;
        pascal_expect(parser, PASCAL_SEMICOLON);
    } while (
        at(parser, PASCAL_NAME) && kind != PASCAL_DECL_LABEL && kind != PASCAL_DECL_ROUTINE &&
        (kind == PASCAL_DECL_VARIABLE || !at_variable_declaration(parser, kind == PASCAL_DECL_CONSTANT)));
}

static bool accept_part_keyword(PascalParser *parser, PascalDeclKind *kind)
{
    while (pascal_accept(parser, PASCAL_ELLIPSIS))
        pascal_accept(parser, PASCAL_SEMICOLON);
    if (pascal_accept(parser, PASCAL_LABEL)) {
        *kind = PASCAL_DECL_LABEL;
    } else if (pascal_accept(parser, PASCAL_CONST)) {
        *kind = PASCAL_DECL_CONSTANT;
    } else if (pascal_accept(parser, PASCAL_TYPE)) {
        *kind = PASCAL_DECL_TYPE;
    } else if (pascal_accept(parser, PASCAL_PROCEDURE) || pascal_accept(parser, PASCAL_FUNCTION)) {
        *kind = PASCAL_DECL_ROUTINE;
    } else if (pascal_accept(parser, PASCAL_VAR)) {
        *kind = PASCAL_DECL_VARIABLE;
    } else if (at_variable_declaration(parser, false)) {
        mend_missing_var(parser, parser->token.span);
        *kind = PASCAL_DECL_VARIABLE;
    } else {
        return false;
    }
    return true;
}

/* block = { part } compound-statement                                                            (6.2.1) */
static PascalBlock *block(PascalParser *parser)
{
    PascalBlock *parsed = NEW(parser->arena, PascalBlock);
    PascalDeclKind kind;

    parsed->start = parser->token.span.start;
    parser->depth++;
    pascal_within_limit(parser, 0);
    while (accept_part_keyword(parser, &kind)) {
        if (parsed->declarations.count && kind != PASCAL_DECL_ROUTINE &&
            !parser->lexer.mode.has_free_declarations && kind <= LAST(parsed->declarations)->kind)
            pascal_extension(parser, parser->previous.span,
                             N_("declarations out of the order label, const, type, var, procedures"));
        part(parser, parsed, kind);
    }
    /* After a mistake, the parser may have paired 'begin' and 'end' wrongly. */
    if (parser->is_damaged && !at(parser, PASCAL_BEGIN))
        parser->is_lost = true;
    parser->misaligned_begin = (Span){0};
    parsed->body = pascal_compound_statement(parser);
    parser->depth--;
    return parsed;
}

/* program-heading = "program" identifier [ "(" identifier-list ")" ] ";"                          (6.10) */
static void program_heading(PascalParser *parser, PascalProgram *program)
{
    program->name = pascal_identifier(parser);

    Span open = parser->token.span;
    if (pascal_accept(parser, PASCAL_OPEN)) {
        if (parser->lexer.mode.is_iso || !at(parser, PASCAL_CLOSE))
            program->parameters = pascal_identifier_list(parser);
        pascal_close(parser, PASCAL_CLOSE, open);
    }
    pascal_expect(parser, PASCAL_SEMICOLON);
}

/* Nothing after the period is read. */
static void final_period(PascalParser *parser)
{
    Span end = parser->previous.span;

    if (at(parser, PASCAL_DOT) || at(parser, PASCAL_RANGE) || parser->is_damaged)
        return;
    pascal_accept(parser, PASCAL_SEMICOLON);
    if (at(parser, PASCAL_END_OF_TEXT))
        pascal_extension(parser, end, N_("a program without its final period"));
    else
        pascal_fail(parser, end, "this 'end' closes the program, but more follows; is a 'begin' missing?");
}

static PascalParser start_parser(Arena *arena, Names *names, Diags *diags, const Source *source, bool is_iso)
{
    PascalParser parser = {
        .arena = arena,
        .diags = diags,
        .lexer = {.arena = arena, .names = names, .source = source, .cursor.text = source->text},
        .token.span.source = source,
    };

    parser.lexer.mode.is_iso = parser.lexer.ignores_directives = is_iso;
    pascal_advance(&parser);
    return parser;
}

/* program = [ program-heading ] [ "uses" identifier-list ";" ] block [ "." ]                      (6.10) */
PascalProgram *pascal_parse(Arena *arena, Names *names, Diags *diags, const Source *source, bool is_iso)
{
    PascalProgram *program = NEW(arena, PascalProgram);
    PascalParser parser = start_parser(arena, names, diags, source, is_iso);
    Span start = parser.token.span;

    if (pascal_accept(&parser, PASCAL_PROGRAM))
        program_heading(&parser, program);
    else
        pascal_extension(&parser, start, N_("a program without a heading"));
    while (pascal_accept(&parser, PASCAL_USES)) {
        program->units = pascal_identifier_list(&parser);
        pascal_expect(&parser, PASCAL_SEMICOLON);
    }
    program->block = block(&parser);
    program->span = since(&parser, start);
    program->mode = parser.lexer.mode;
    final_period(&parser);
    return parser.is_damaged ? NULL : program;
}

static bool is_only_expression(PascalParser parser)
{
    Diags quiet = {.arena = parser.arena};

    parser.diags = &quiet;
    if (next_kind(&parser) >= PASCAL_AND && next_kind(&parser) <= PASCAL_XOR)
        return at(&parser, PASCAL_NOT) || at(&parser, PASCAL_NIL);
    pascal_expression(&parser);
    return !at(&parser, PASCAL_ASSIGN) &&
           (!pascal_accept(&parser, PASCAL_SEMICOLON) || at(&parser, PASCAL_END_OF_TEXT));
}

/* entry = expression [ ";" ] | statement-sequence */
PascalProgram *pascal_parse_entry(Arena *arena, Names *names, Diags *diags, const Source *source, bool is_iso)
{
    PascalProgram *entry = NEW(arena, PascalProgram);
    PascalParser parser = start_parser(arena, names, diags, source, is_iso);
    Span start = parser.token.span;

    if (is_only_expression(parser))
        entry->shown = pascal_expression(&parser);
    entry->block = NEW(arena, PascalBlock);
    entry->block->body = pascal_statement_sequence(&parser);
    if (!at(&parser, PASCAL_END_OF_TEXT))
        pascal_expected(&parser, N_("the end of the text"));
    entry->span = entry->block->body->span = since(&parser, start);
    entry->mode = parser.lexer.mode;
    return parser.is_damaged ? NULL : entry;
}
