/* What a name stands for. Scopes hold the program's own names. A name of the library is declared only when it
 * is first used, from the text in its row, and it stands in no scope. */
#include <assert.h>
#include <string.h>

#include "lang/c/check/parser.h"

CName *c_about(CParser *parser, const Name *name)
{
    Arena *arena = parser->compilation->syntax;

    while (parser->names.count <= name->id)
        PUSH(arena, parser->names, NULL);
    if (!parser->names.items[name->id])
        parser->names.items[name->id] = NEW(arena, CName);
    return parser->names.items[name->id];
}

static Name *interned(CParser *parser, const char *text)
{
    return names_intern(parser->checker->names, string_of(text));
}

void c_index_library(CParser *parser)
{
    for (CHeader header = 0; header < HEADER_COUNT; header++) {
        for (const CLibraryEntry *entry = c_library(header); entry && entry->type; entry++) {
            CName *about = c_about(parser, interned(parser, entry->primitive.name));

            about->entry = entry;
            about->header = header;
        }
    }
}

static bool is_included(const CParser *parser, const CName *about)
{
    return parser->checker->is_in_library || parser->preprocessor->headers & 1U << about->header;
}

static bool is_library_function(const CName *about)
{
    return about->entry && about->entry->primitive.run;
}

static const CType *type_of_entry(CParser *parser, const CLibraryEntry *entry)
{
    Checker *checker = parser->checker;
    CParser outer = *parser;
    bool was_in_library = checker->is_in_library;
    const char *text =
        checker_model(checker)->word == 4 && entry->type_of_32_bits ? entry->type_of_32_bits : entry->type;

    if (parser->compilation->is_unreadable)
        return parser->basic[CT_ERROR];
    checker->is_in_library = true;
    parser->is_in_directive = false;
    parser->depth = 0;
    parser->token = c_tokens_of(parser->compilation->syntax, checker->names, text, outer.token->span).items;

    const CType *type = c_type_name(parser);
    checker->is_in_library = was_in_library;
    parser->is_in_directive = outer.is_in_directive;
    parser->depth = outer.depth;
    parser->token = outer.token;
    parser->previous = outer.previous;
    return type;
}

static Symbol *new_symbol(CParser *parser, Identifier identifier, Kind kind, const CType *type)
{
    const DataType *held = c_data(type->kind == CT_FUNCTION ? type->target : type);
    Symbol *symbol =
        checker_new_symbol(parser->checker, identifier, kind, held ? datatype_held_as(held) : TYPE_NONE);

    symbol->datatype = &type->data;
    return symbol;
}

/* A typedef or a tag. */
static const Symbol *find_type(CParser *parser, Name *name)
{
    const Symbol *symbol =
        parser->checker->is_in_library ? NULL : environment_find(parser->checker->environment, name);
    CName *about = c_about(parser, name);

    if (symbol || !about->entry || is_library_function(about) || !is_included(parser, about))
        return symbol && symbol->kind == KIND_TYPE ? symbol : NULL;
    if (!about->library_type) {
        CType *type = c_copy_type(parser->checker, type_of_entry(parser, about->entry), name->text);

        type->origin->before = type->kind == CT_RECORD ? name->text : type->origin->before;
        about->library_type = new_symbol(parser, (Identifier){.name = name}, KIND_TYPE, type);
        about->library_type->scope = NULL;
    }
    return about->library_type;
}

const CType *c_named_type(CParser *parser, const CToken *token)
{
    const Symbol *symbol = token->kind == C_NAME ? find_type(parser, token->text) : NULL;

    return symbol ? c_type(symbol->datatype) : NULL;
}

const Symbol *c_find_tag(CParser *parser, const Name *tag)
{
    const Symbol *innermost = NULL;

    for (CTokenKind kind = C_STRUCT; kind <= C_ENUM; kind++) {
        const Symbol *symbol =
            find_type(parser, interned(parser, arena_format(parser->compilation->syntax, "%s %s",
                                                            c_spellings[kind], tag->text)));

        if (symbol && (!innermost || symbol->id > innermost->id))
            innermost = symbol;
    }
    return innermost;
}

Symbol *c_declare(CParser *parser, Identifier identifier, Kind kind, const CType *type)
{
    Symbol *symbol = new_symbol(parser, identifier, kind, type);

    if (!parser->compilation->is_unreadable)
        checker_admit(parser->checker, symbol);
    return symbol;
}

/* Linkage */

static CExternal *new_external(CParser *parser, Identifier identifier, const CType *type)
{
    CExternal *external = NEW(parser->compilation->syntax, CExternal);
    Symbol *symbol =
        new_symbol(parser, identifier, type->kind == CT_FUNCTION ? KIND_PROCEDURE : KIND_SIMPLE, type);

    symbol->scope = parser->file_scope;
    symbol->id = parser->checker->unit->next_id++;
    if (symbol->kind == KIND_SIMPLE) {
        symbol->storage = STORAGE_OWN;
        symbol->starts_at_zero = true;
    }
    external->symbol = symbol;
    PUSH(parser->compilation->syntax, parser->externals, external);
    return external;
}

/* A block that declares an external name gets a constant, whose value is a use of the one symbol. */
static const Symbol *meaning_of(const Symbol *symbol)
{
    bool is_alias = symbol && symbol->kind == KIND_CONSTANT && symbol->value->kind != CHECKED_CONSTANT;

    return is_alias ? symbol->value->named.use.symbol : symbol;
}

static void report_conflict(CParser *parser, const CExternal *external, Identifier identifier,
                            const CType *type)
{
    const Symbol *symbol = external->symbol;
    Diag *diag =
        c_error(parser, identifier.span, "'%s' has the type '%s' here, but it had the type '%s' before",
                symbol->name->text, type->data.name, symbol->datatype->name);

    diag_note(diag, symbol->span,
              symbol->is_from_library ? _("this use has taken it from the library")
              : external->is_implicit ? _("this call comes before any declaration; put a prototype above it")
                                      : _("the other declaration is here"));
}

CExternal *c_declare_external(CParser *parser, Identifier identifier, const CType *type, CTokenKind storage)
{
    Checker *checker = parser->checker;
    CName *about = c_about(parser, identifier.name);
    const Symbol *visible = environment_find(checker->environment, identifier.name);
    bool is_visible = about->external && meaning_of(visible) == about->external->symbol;
    bool takes_linkage = is_visible && (storage == C_EXTERN || type->kind == CT_FUNCTION);

    if (!about->external) {
        about->external = new_external(parser, identifier, type);
        about->external->is_static = storage == C_STATIC;
    }

    CExternal *external = about->external;
    Symbol *symbol = external->symbol;
    assert(symbol);

    const CType *known = c_type(symbol->datatype);
    if (!c_are_compatible(known, type) || (known->kind == CT_FUNCTION) != (type->kind == CT_FUNCTION)) {
        if (known->kind != CT_ERROR && type->kind != CT_ERROR)
            report_conflict(parser, external, identifier, type);
        external->first_use = (Span){0}; /* or it would be reported as missing too */
        return new_external(parser, identifier, type);
    }
    if (storage == C_STATIC ? !external->is_static && !external->is_implicit
                            : external->is_static && !takes_linkage)
        diag_note(c_error(parser, identifier.span, "only one of the declarations of '%s' is static",
                          symbol->name->text),
                  symbol->span, "the other declaration is here");
    if (type->kind == CT_FUNCTION ? type->heading->is_prototype : !known->is_complete)
        symbol->datatype = &type->data;
    if (external->is_implicit)
        c_warning(parser, symbol->span,
                  "'%s' is called before it is declared; put a prototype above this call",
                  symbol->name->text);
    if (external->is_implicit || symbol->is_from_library)
        symbol->span = identifier.span;
    external->is_static |= storage == C_STATIC;
    external->is_implicit = symbol->is_from_library = false;

    if (is_visible && visible->scope == checker->scope)
        return external;
    if (checker->scope == parser->file_scope)
        checker_admit(checker, symbol);
    else
        c_declare(parser, identifier, KIND_CONSTANT, type)->value =
            named_expr(checker, CHECKED_WHOLE_NAME, (NameUse){.symbol = symbol}, identifier.span);
    return external;
}

void c_define_external(CParser *parser, CExternal *external, Span span)
{
    if (external->definition.source)
        diag_note(c_error(parser, span, "'%s' is defined twice", external->symbol->name->text),
                  external->definition, "the other declaration is here");
    external->definition = external->symbol->span = span;
}

/* Uses */

static const char *refused_part(const char *name)
{
    static const struct {
        const char *name, *what;
    } parts[] = {{"system", N_("a way to run other programs")},
                 {"setjmp", N_("setjmp and longjmp")},
                 {"longjmp", N_("setjmp and longjmp")},
                 {"signal", N_("signals")},
                 {"wchar_t", N_("wide characters")},
                 {"asm", N_("the extensions of GNU C")},
                 {"typeof", N_("the extensions of GNU C")},
                 {"alloca", N_("the extensions of GNU C")}};

    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (strcmp(parts[i].name, name) == 0)
            return _(parts[i].what);
    }
    return NULL;
}

static const char *nearest_name(CParser *parser, const Name *name)
{
    Nearest nearest = checker_nearest_name(parser->checker, name);

    for (CTokenKind kind = C_NAME + 1; c_spellings[kind]; kind++)
        nearest_offer(&nearest, c_spellings[kind]);
    for (size_t i = 0; i < parser->names.count; i++) {
        const CName *about = parser->names.items[i];

        if (about && about->entry && is_included(parser, about))
            nearest_offer(&nearest, about->entry->primitive.name);
    }
    return nearest.best;
}

void c_report_undeclared(CParser *parser, Identifier identifier)
{
    const char *name = identifier.name->text;
    const CName *about = c_about(parser, identifier.name);

    if (!checker_is_new_mistake(parser->checker, identifier.name))
        return;

    const char *header = about->entry ? c_header_name(about->header) : c_header_with_macro(name);
    const char *nearest = nearest_name(parser, identifier.name);
    const Symbol *tag = c_find_tag(parser, identifier.name);
    if (refused_part(name))
        c_error(parser, identifier.span, "'%s' is refused: this interpreter does not have %s", name,
                refused_part(name));
    else if (header)
        c_error(parser, identifier.span, "'%s' is not declared; it needs #include <%s>", name, header);
    else if (tag || nearest)
        c_error(parser, identifier.span, "'%s' is not declared; did you mean '%s'?", name,
                tag ? tag->name->text : nearest);
    else
        c_error(parser, identifier.span, "'%s' is not declared", name);
}

CheckedExpr *c_use_symbol(CParser *parser, const Symbol *symbol, Span span)
{
    return named_expr(parser->checker, symbol->kind == KIND_PROCEDURE ? CHECKED_WHOLE_NAME : CHECKED_VARIABLE,
                      (NameUse){.symbol = symbol}, span);
}

static CheckedExpr *use_external(CParser *parser, CExternal *external, Span span)
{
    if (!parser->is_in_sizeof && !external->first_use.source)
        external->first_use = span;
    return c_use_symbol(parser, external->symbol, span);
}

static CExternal *library_function(CParser *parser, Identifier identifier)
{
    CExternal *external =
        new_external(parser, identifier, type_of_entry(parser, c_about(parser, identifier.name)->entry));

    external->symbol->is_from_library = true;
    return external;
}

CheckedExpr *c_use_library(CParser *parser, const char *name, Span span)
{
    return use_external(parser, library_function(parser, (Identifier){interned(parser, name), span}), span);
}

/* A function that no scope has: one of the library, or one that its first call declares. */
static CExternal *undeclared_function(CParser *parser, Identifier identifier, bool is_called)
{
    CName *about = c_about(parser, identifier.name);
    bool is_known = is_library_function(about) && is_included(parser, about);

    if (!is_known && (!is_called || refused_part(identifier.name->text) ||
                      (!about->entry && !about->external && c_header_with_macro(identifier.name->text))))
        return NULL;
    if (about->external)
        return about->external->symbol->is_from_library || about->external->is_implicit ? about->external
                                                                                        : NULL;
    if (is_library_function(about)) {
        if (!is_known)
            c_warning(parser, identifier.span, "'%s' is not declared; it needs #include <%s>",
                      identifier.name->text, c_header_name(about->header));
        return about->external = library_function(parser, identifier);
    }
    about->external = new_external(
        parser, identifier,
        c_function(parser->checker, parser->basic[CT_INT], NEW(parser->checker->arena, CHeading)));
    about->external->is_implicit = true;
    return about->external;
}

CheckedExpr *c_use_name(CParser *parser, Identifier identifier, bool is_called)
{
    const Symbol *symbol = meaning_of(environment_find(parser->checker->environment, identifier.name));
    CExternal *external = symbol ? c_about(parser, identifier.name)->external
                                 : undeclared_function(parser, identifier, is_called);

    if (external && (!symbol || external->symbol == symbol))
        return use_external(parser, external, identifier.span);
    if (symbol && symbol->kind == KIND_CONSTANT)
        return c_integer(parser, CT_INT, symbol->value->integer, identifier.span);
    if (symbol)
        return c_use_symbol(parser, symbol, identifier.span);
    if (parser->function && strcmp(identifier.name->text, "__func__") == 0)
        return c_literal(parser, string_of(parser->function->name->text), identifier.span);
    c_report_undeclared(parser, identifier);
    return c_failed(parser, identifier.span);
}

/* A program may declare a function of the library itself, as older books do: char *malloc(); */
static bool link_to_library(CParser *parser, const CExternal *external)
{
    Symbol *symbol = external->symbol;
    const CName *about = c_about(parser, symbol->name);

    if (symbol->kind != KIND_PROCEDURE || !is_library_function(about) || external->is_static)
        return false;
    symbol->primitive = &about->entry->primitive;
    if (symbol->is_from_library)
        return true;

    const CType *true_type = type_of_entry(parser, about->entry);
    const DataType *result = symbol->datatype->element, *true_result = true_type->data.element;
    if (result && true_result && result->kind != true_result->kind &&
        !(datatype_is_ordinal(result) && datatype_is_ordinal(true_result)))
        c_error(parser, symbol->span, "in the library, '%s' has the type '%s'", symbol->name->text,
                true_type->data.name);
    return true;
}

static void report_missing(CParser *parser, const CExternal *external)
{
    Symbol *symbol = external->symbol;

    symbol->primitive = symbol->kind == KIND_PROCEDURE ? &c_missing : NULL;
    if (external->is_implicit)
        c_report_undeclared(parser, (Identifier){symbol->name, external->first_use});
    else if (!parser->checker->diags->errors)
        diag_note(c_report(parser, c_severity_of_missing_part(parser), external->first_use,
                           "'%s' is declared, but this file does not define it", symbol->name->text),
                  symbol->span, "'%s' is declared here", symbol->name->text);
}

void c_link(CParser *parser)
{
    Checker *checker = parser->checker;

    for (size_t i = 0; i < parser->externals.count; i++) {
        CExternal *external = parser->externals.items[i];
        Symbol *symbol = external->symbol;
        const CType *type = c_type(symbol->datatype);

        if (external->has_bytes && type->kind == CT_ARRAY && !type->is_complete && !external->is_static)
            symbol->datatype = &c_array(checker, type->target, 1, NULL)->data;
        if (external->has_bytes)
            c_check_size(parser, c_type(symbol->datatype), symbol->span);
        if (!external->first_use.source || external->definition.source || external->has_bytes)
            continue;
        if (!link_to_library(parser, external))
            report_missing(parser, external);
        (symbol->kind == KIND_PROCEDURE ? give_code : give_bytes)(checker, symbol);
    }
}
