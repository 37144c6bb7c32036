/* Initializers (6.7.8). Each value in the list is one store. If they leave any bytes out, the whole is first
 * filled with zeros. */
#include "lang/c/check/parser.h"

typedef struct {
    CParser *parser;
    CStatements *statements;
    bool is_static, starts_with_zeros;
    bool has_designator; /* so a part may get a value twice */
    int64_t bytes_given;
    CheckedExpr *pending; /* it was read for a struct without braces, and is the value of its first scalar */
} Initializer;

static int64_t initializer(Initializer *job, CheckedExpr *target, bool is_whole);

static void add(Initializer *job, CheckedExpr *action)
{
    PUSH(job->parser->checker->arena, *job->statements, c_evaluation(job->parser, action, true));
}

static void fill(Initializer *job, CheckedExpr *target, String bytes)
{
    add(job, new_fill(job->parser->checker, target, bytes, target->point.span));
}

static int64_t part_count(const CType *type)
{
    if (type->kind == CT_ARRAY)
        return type->is_complete ? type->data.high + 1 : DATA_SIZE_LIMIT;

    size_t count = type->data.fields.members.count;
    return (int64_t)count - (count && !c_type(LAST(type->data.fields.members)->type)->is_complete);
}

static CheckedExpr *part(CParser *parser, CheckedExpr *whole, int64_t index)
{
    const CType *type = c_type_of(parser, whole);
    Span span = parser->token->span;

    if (type->kind == CT_RECORD)
        return c_field(parser, whole, type->data.fields.members.items[index], span);

    CheckedExpr *element = c_node(parser, CHECKED_INDEX, type->target, span);
    element->access.base = whole;
    element->access.subscript = c_integer(parser, CT_INT, index, span);
    return element;
}

static bool is_designator(const CToken *token)
{
    return token->kind == C_DOT || token->kind == C_OPEN_BRACKET;
}

/* designator = "[" constant-expression "]" | "." name. It gives the index of the part, or -1. */
static int64_t designator(CParser *parser, const CType *type)
{
    Span start = parser->token->span;
    int64_t index = -1;

    if (type->kind == CT_ARRAY && c_take(parser, C_OPEN_BRACKET)) {
        index = c_constant_expression(parser);
        c_expect(parser, C_CLOSE_BRACKET);
    } else if (type->kind == CT_RECORD && c_take(parser, C_DOT)) {
        const Member *member = c_find_member(parser, type, c_name(parser));

        if (!member)
            c_give_up(parser);
        while (member && type->data.fields.members.items[++index] != member)
            continue;
    }
    if (index >= 0 && index < part_count(type))
        return index;
    c_error(parser, c_span_from(parser, start), "the type '%s' has no such part", type->data.name);
    c_give_up(parser);
    return -1;
}

static int64_t parts(Initializer *job, CheckedExpr *whole, int64_t done, bool has_braces);

/* designation = designator {designator} "=" initializer. It gives the index of the part of `whole`. */
static int64_t designation(Initializer *job, CheckedExpr *whole)
{
    CParser *parser = job->parser;
    int64_t index = designator(parser, c_type_of(parser, whole));

    job->has_designator = true;
    if (index < 0)
        return 0;

    CheckedExpr *inner = part(parser, whole, index);
    if (is_designator(parser->token)) {
        parts(job, inner, designation(job, inner) + 1, false);
    } else {
        c_expect(parser, C_ASSIGN);
        initializer(job, inner, false);
    }
    return index;
}

/* parts = (designation | initializer) {"," (designation | initializer)}
 * `done` parts have been read. Without braces of its own, an aggregate takes only as many values as it needs.
 * This gives the length that the values need. */
static int64_t parts(Initializer *job, CheckedExpr *whole, int64_t done, bool has_braces)
{
    CParser *parser = job->parser;
    const CType *type = c_type_of(parser, whole);

    for (int64_t length = done;; length = done > length ? done : length) {
        bool is_full = done >= part_count(type) || (done && type->data.is_union);

        if (done && (!c_at(parser, C_COMMA) || c_second(parser)->kind == C_CLOSE_BRACE ||
                     (!has_braces && (is_full || is_designator(c_second(parser))))))
            return length;
        if (done)
            c_take(parser, C_COMMA);
        if (has_braces && is_designator(parser->token)) {
            done = designation(job, whole) + 1;
        } else if (is_full) {
            c_error(parser, parser->token->span, "there are too many values for the type '%s'",
                    type->data.name);
            c_give_up(parser);
            return length;
        } else {
            initializer(job, part(parser, whole, done++), false);
        }
    }
}

/* Whether a string comes next that is the whole value of this array. */
static bool takes_string(const CParser *parser, const CType *type)
{
    return type->kind == CT_ARRAY && c_is_character(type->target) && c_at(parser, C_STRING) &&
           c_second(parser)->kind != C_OPEN_BRACKET;
}

static int64_t string(Initializer *job, CheckedExpr *target)
{
    CParser *parser = job->parser;
    Span start = parser->token->span;
    String bytes = c_strings(parser);

    if ((int64_t)bytes.length > part_count(c_type_of(parser, target)))
        c_error(parser, c_span_from(parser, start), "this string is too long for the type '%s'",
                target->datatype->name);
    fill(job, target, bytes);
    job->bytes_given += target->datatype->size;
    return (int64_t)bytes.length + 1;
}

static void store(Initializer *job, CheckedExpr *target)
{
    CParser *parser = job->parser;
    CheckedExpr *value = c_assigned(parser, job->pending ? job->pending : c_assignment_expression(parser),
                                    c_type_of(parser, target));

    job->pending = NULL;
    job->bytes_given += c_type_of(parser, target)->data.size;
    if (job->is_static && !c_has_failed(value) && !c_is_constant(value))
        c_error(parser, value->point.span,
                "the first value of a static or global variable must be a constant");
    add(job, new_store(parser->checker, target, value, value->point.span));
}

/* braces = "{" (parts | string | initializer) [","] "}" */
static int64_t braces(Initializer *job, CheckedExpr *target, bool is_whole)
{
    CParser *parser = job->parser;
    const CType *type = c_type_of(parser, target);
    Span opening = parser->previous;
    int64_t length = 1;

    if (type->kind == CT_ERROR) {
        c_give_up(parser);
    } else if (takes_string(parser, type)) {
        length = string(job, target);
    } else if (c_is_scalar(type)) {
        initializer(job, target, is_whole);
    } else {
        job->starts_with_zeros |= is_whole && !job->is_static;
        if (is_whole ? !job->is_static : job->has_designator)
            fill(job, target, (String){0});
        length = parts(job, target, 0, true);
    }
    if (c_take(parser, C_COMMA) && !c_at(parser, C_CLOSE_BRACE)) {
        c_error(parser, parser->token->span, "there are too many values for the type '%s'", type->data.name);
        c_give_up(parser);
    }
    c_expect_closing(parser, C_CLOSE_BRACE, opening);
    return length;
}

/* initializer = assignment-expression | braces. It gives the length that an array needs for it. */
static int64_t initializer(Initializer *job, CheckedExpr *target, bool is_whole)
{
    CParser *parser = job->parser;
    const CType *type = c_type_of(parser, target);
    size_t depth = parser->depth;
    int64_t length = 1;

    c_descend(parser);
    if (parser->compilation->is_unreadable)
        return length;
    if (!job->pending && c_take(parser, C_OPEN_BRACE)) {
        length = braces(job, target, is_whole);
    } else if (!job->pending && takes_string(parser, type)) {
        length = string(job, target);
    } else if (type->kind == CT_ARRAY && is_whole) {
        c_expected(parser, _("the values of the array between '{' and '}'"));
    } else {
        if (type->kind == CT_RECORD && !job->pending && !c_at(parser, C_STRING))
            job->pending = c_assignment_expression(parser);
        if (is_whole || type->kind < CT_ARRAY ||
            (job->pending && c_are_alike(c_type_of(parser, job->pending), type)))
            store(job, target);
        else
            parts(job, target, 0, false);
    }
    parser->depth = depth;
    return length;
}

void c_initializer(CParser *parser, Symbol *variable, CStatements *statements)
{
    const CType *type = c_type(variable->datatype);
    Initializer job = {parser, statements, .is_static = variable->storage == STORAGE_OWN};
    CheckedExpr *target = c_use_symbol(parser, variable, variable->span);
    size_t first = statements->count;

    if (type->data.size_in)
        c_error(parser, variable->span, "an array of variable length cannot have an initializer");
    if (type->data.size_in || (type->kind != CT_ARRAY && !c_check_size(parser, type, variable->span)))
        target = c_failed(parser, variable->span);

    int64_t length = initializer(&job, target, true);
    if (type->kind == CT_ARRAY && !type->is_complete) {
        type = c_array(parser->checker, type->target, length, NULL);
        variable->datatype = target->datatype = &type->data;
    }
    if (type->kind == CT_ARRAY)
        c_check_size(parser, type, variable->span);
    if (job.starts_with_zeros && !job.has_designator && job.bytes_given == type->data.size) {
        statements->count--;
        for (size_t i = first; i < statements->count; i++)
            statements->items[i] = statements->items[i + 1];
    }
}

/* compound-literal = "(" type-name ")" braces */
CheckedExpr *c_compound_literal(CParser *parser, const CType *type, Span start)
{
    Checker *checker = parser->checker;
    const char *name = arena_format(checker->arena, "(%s){...}", type->data.name);
    CStatements statements = {0};
    Symbol *variable;

    if (checker->scope == parser->file_scope) {
        variable =
            checker_new_symbol(checker, (Identifier){names_intern(checker->names, string_of(name)), start},
                               KIND_SIMPLE, datatype_held_as(&type->data));
        variable->datatype = &type->data;
        variable->storage = STORAGE_OWN;
        variable->id = checker->unit->next_id++;
        give_bytes(checker, variable);
        c_initializer(parser, variable, &parser->statics);
        return c_use_symbol(parser, variable, c_span_from(parser, start));
    }
    variable = checker_typed_temporary(checker, name, start, &type->data);
    c_initializer(parser, variable, &statements);

    Span span = c_span_from(parser, start);
    return c_after(parser, c_group(parser, statements, span), c_use_symbol(parser, variable, span), span);
}
