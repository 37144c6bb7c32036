/* References and attributes in expressions: `none`, `new`, `this`, the dot, `is`, `in`, `qua` and `==`. */
#include <string.h>

#include "lang/algol/check/checker.h"
#include "lang/algol/syntax/hints.h"

const char *describe_type(Checker *checker, Kind kind, Type type, const Class *qualification)
{
    if (type != TYPE_REFERENCE || !qualification)
        return kind_description(kind, type);
    if (kind == KIND_ARRAY)
        return arena_format(checker->arena, _("a ref(%s) array"), qualification->name);
    return arena_format(checker->arena, kind == KIND_PROCEDURE ? _("a ref(%s) procedure") : _("a ref(%s)"),
                        qualification->name);
}

const char *describe_symbol_type(Checker *checker, const Symbol *symbol)
{
    return describe_type(checker, symbol->kind, symbol->type, symbol->qualification);
}

const Class *checker_find_class(Checker *checker, Identifier identifier)
{
    const Symbol *symbol = environment_find(checker->environment, identifier.name);

    checker->unit->uses_heap = true;
    if (symbol && symbol->kind == KIND_CLASS) {
        record_global_use(checker, identifier.span, symbol, false);
        return symbol->qualification;
    }
    if (symbol)
        checker_misuse(checker, identifier.span, symbol, "'%s' is %s, not a class");
    else if (strcmp(identifier.name->text, block_class.name) == 0)
        return &block_class;
    else if (checker_is_new_mistake(checker, identifier.name))
        diag_error(checker->diags, identifier.span,
                   hint_is_simula_class(identifier.name->text)
                       ? _("no class '%s' is declared; this interpreter does not have the classes of "
                           "Simula's library")
                       : _("no class '%s' is declared"),
                   identifier.name->text);
    return NULL;
}

void checker_qualify(Checker *checker, Symbol *symbol, Identifier class_name)
{
    if (symbol->type != TYPE_REFERENCE)
        return;
    symbol->qualification = checker_find_class(checker, class_name);
    if (!symbol->qualification)
        symbol->type = TYPE_ERROR;
}

CheckedExpr *convert_reference(Checker *checker, CheckedExpr *checked, const Class *wanted)
{
    const Class *found = checked->qualification;

    if (checked->type != TYPE_REFERENCE) {
        checked = convert(checker, checked, TYPE_REFERENCE);
        checked->qualification = wanted;
        return checked;
    }
    if (!found || !wanted || class_is_in(found, wanted))
        return checked;
    if (!class_is_in(wanted, found)) {
        diag_error(
            checker->diags, checked->point.span,
            "'%s' is a ref(%s), but a ref(%s) is needed here, and neither class is a subclass of the other",
            checker_quote(checker, checked->point.span), found->name, wanted->name);
        return error_expr(checker, checked->point.span);
    }

    CheckedExpr *narrowed = new_expr(checker, CHECKED_CONVERT, TYPE_REFERENCE, checked->point.span);
    narrowed->qualification = wanted;
    narrowed->operation.right = checked;
    return narrowed;
}

/* The formal `this` of the member that holds the code in hand. NULL if there is none. */
static CheckedExpr *this_variable(Checker *checker, Span span)
{
    const Procedure *member = procedure_at_level(checker->scope->procedure, 1);

    if (!member->has_this)
        return NULL;
    check_reach(checker, span, member->formals.items[0]);
    return named_expr(checker, CHECKED_VARIABLE, (NameUse){.symbol = member->formals.items[0]}, span);
}

/* A call goes through the dispatch table, so it knows only the specification. */
static NameUse attribute_use(const Class *owner, const Symbol *attribute, CheckedExpr *object)
{
    bool is_virtual = attribute->storage == STORAGE_VIRTUAL;

    return (NameUse){.symbol =
                         is_virtual ? owner->dispatch.items[attribute->offset].specification : attribute,
                     .object = object};
}

NameUse resolve_own_attribute(Checker *checker, Identifier identifier, const Symbol *attribute)
{
    const Class *owner = class_around(checker->scope);

    if (!symbol_is_attribute(attribute))
        return (NameUse){.symbol = attribute};

    CheckedExpr *object = this_variable(checker, identifier.span);
    if (object)
        return attribute_use(owner, attribute, object);
    for (size_t i = 0; i < owner->parameters.count; i++) {
        if (owner->parameters.items[i] == attribute)
            return (NameUse){.symbol = procedure_at_level(checker->scope->procedure, 1)->formals.items[i]};
    }
    note_declaration(diag_error(checker->diags, identifier.span,
                                "'%s' cannot be used in this bound, because the object does not exist yet; a "
                                "bound may use the parameters of the class",
                                attribute->name->text),
                     attribute);
    return (NameUse){0};
}

static void report_missing_attribute(Checker *checker, const Expr *expr, const Class *owner)
{
    Identifier wanted = expr->named.identifier;
    Diag *diag = diag_error(checker->diags, wanted.span, "the class '%s' has no attribute '%s'", owner->name,
                            wanted.name->text);
    Nearest nearest = {.wanted = wanted.name->text};

    for (size_t i = 0; diag && i < checker->environment->shadows.count; i++) {
        const Symbol *other =
            environment_find(checker->environment, checker->environment->shadows.items[i].name);

        if (other->kind == KIND_CLASS && class_is_in(other->qualification, owner) &&
            other->qualification->scope && scope_find(other->qualification->scope, wanted.name)) {
            diag_note(diag, other->span, "its subclass '%s' has one; write '%s qua %s.%s'", other->name->text,
                      checker_quote(checker, expr->named.object->span), other->name->text, wanted.name->text);
            return;
        }
    }
    for (const Class *each = owner; diag && each && each->scope; each = each->prefix) {
        for (size_t i = 0; i < each->scope->symbols.count; i++)
            nearest_offer(&nearest, each->scope->symbols.items[i]->name->text);
    }
    if (nearest.best)
        diag_note(diag, (Span){0}, "did you mean '%s'?", nearest.best);
}

NameUse resolve_remote(Checker *checker, const Expr *expr)
{
    CheckedExpr *object = check_expression(checker, expr->named.object);
    Span span = object->point.span;

    if (object->type == TYPE_ERROR)
        return (NameUse){0};

    const Symbol *attribute = class_find(object->qualification, expr->named.identifier.name);
    if (object->type == TYPE_ANY)
        diag_error(checker->diags, span,
                   "the class of '%s' is not known; specify it with 'ref(…)', or name the class with 'qua'",
                   checker_quote(checker, span));
    else if (object->type != TYPE_REFERENCE)
        diag_error(checker->diags, span, "'%s' is %s, but only a reference can stand before a dot",
                   checker_quote(checker, span), kind_description(KIND_SIMPLE, object->type));
    else if (!object->qualification)
        diag_error(checker->diags, span, "'none' has no attributes");
    else if (!attribute)
        report_missing_attribute(checker, expr, object->qualification);
    else if (checker_can_use(checker, expr->named.identifier, attribute))
        return attribute_use(object->qualification, attribute, object);
    return (NameUse){0};
}

static CheckedExpr *class_test(Checker *checker, ClassTest kind, CheckedExpr *object, const Class *wanted,
                               Span span)
{
    bool is_relation = kind == TEST_IS || kind == TEST_IN;
    CheckedExpr *checked =
        new_expr(checker, CHECKED_CLASS_TEST, is_relation ? TYPE_BOOLEAN : TYPE_REFERENCE, span);

    checked->qualification = is_relation ? NULL : wanted;
    checked->test.kind = kind;
    checked->test.object = object;
    checked->test.wanted = wanted;
    return checked;
}

Argument object_argument(Checker *checker, CheckedExpr *object)
{
    const Procedure *member = procedure_at_level(checker->scope->procedure, 1);
    bool is_this = member->has_this && object->kind == CHECKED_VARIABLE &&
                   object->named.use.symbol == member->formals.items[0];

    if (!is_this)
        object = class_test(checker, TEST_OBJECT, object, object->qualification, object->point.span);
    return (Argument){.point = object->point, .kind = KIND_SIMPLE, .expr = object};
}

CheckedExpr *with_defined_class(Checker *checker, CheckedExpr *call)
{
    const Symbol *callee = call->named.use.symbol;

    if (callee->storage != STORAGE_VIRTUAL || call->type != TYPE_REFERENCE)
        return call;

    const Symbol *definition =
        call->named.arguments[0].expr->qualification->dispatch.items[callee->offset].definition;
    return definition ? convert_reference(checker, call, definition->qualification) : call;
}

CheckedExpr *check_class_test(Checker *checker, const Expr *expr)
{
    CheckedExpr *object = check_as(checker, expr->test.object, TYPE_REFERENCE);
    const Class *wanted = checker_find_class(checker, expr->test.class_name);

    if (!wanted || object->type == TYPE_ERROR)
        return error_expr(checker, expr->span);
    if (expr->test.kind == TEST_QUA && !classes_are_related(object->qualification, wanted))
        return convert_reference(checker, object, wanted); /* it reports the error */
    return class_test(checker, expr->test.kind, object, wanted, expr->span);
}

CheckedExpr *check_this(Checker *checker, const Expr *expr)
{
    const Class *wanted = checker_find_class(checker, expr->named.identifier),
                *around = class_around(checker->scope);

    if (!wanted)
        return error_expr(checker, expr->span);

    CheckedExpr *object = around && class_is_in(around, wanted) ? this_variable(checker, expr->span) : NULL;
    if (object) {
        object = as_value(checker, object, expr->span);
        object->qualification = wanted;
        return object;
    }
    if (around && class_is_in(around, wanted))
        diag_error(checker->diags, expr->span,
                   "'this' cannot be used in this bound, because the object does not exist yet");
    else
        diag_error(checker->diags, expr->span,
                   "'this %s' can stand only in the class '%s' and its subclasses", wanted->name,
                   wanted->name);
    return error_expr(checker, expr->span);
}

static void report_actual_count(Checker *checker, const Expr *expr, const Class *made, size_t expected)
{
    Diag *diag = diag_error(checker->diags, expr->span,
                            PLURAL("'%s' takes %zu parameter but is given %zu",
                                   "'%s' takes %zu parameters but is given %zu", expected),
                            made->name, expected, expr->named.items.count);

    if (made->prefix && made->prefix->parameters.count)
        diag_note(diag, made->prefix->span, "the parameters of its prefix '%s' come first",
                  made->prefix->name);
    else if (made->symbol)
        note_declaration(diag, made->symbol);
}

CheckedExpr *check_new(Checker *checker, const Expr *expr)
{
    const Class *made = checker_find_class(checker, expr->named.identifier);

    if (!made || (made->symbol && !made->scope))
        return error_expr(checker, expr->span);

    size_t count = made == &block_class ? 1 : made->parameters.count;
    if (expr->named.items.count != count) {
        report_actual_count(checker, expr, made, count);
        return error_expr(checker, expr->span);
    }

    CheckedExpr *checked = new_expr(checker, CHECKED_NEW, TYPE_REFERENCE, expr->span);
    checked->qualification = made;
    checked->named.use.symbol = made->symbol;
    checked->named.arguments = NEW_ARRAY(checker->arena, Argument, count);
    checked->named.argument_count = count;
    for (size_t i = 0; i < count; i++) {
        const Symbol *parameter = made == &block_class ? NULL : made->parameters.items[i];
        CheckedExpr *value = check_expression(checker, expr->named.items.items[i]);

        value = parameter && parameter->type == TYPE_REFERENCE
                    ? convert_reference(checker, value, parameter->qualification)
                    : convert(checker, value, parameter ? parameter->type : TYPE_INTEGER);
        checked->named.arguments[i] = (Argument){.point = value->point, .kind = KIND_SIMPLE, .expr = value};
    }
    return checked;
}

CheckedExpr *check_identity(Checker *checker, Operator op, Span span, CheckedExpr *left, CheckedExpr *right)
{
    if (left->type == TYPE_BOOLEAN || right->type == TYPE_BOOLEAN) {
        diag_error(checker->diags, span,
                   "in a program with classes this operator compares references; Boolean values are compared "
                   "with 'eqv'");
        return error_expr(checker, span);
    }
    if (type_is_arithmetic(left->type) && type_is_arithmetic(right->type)) {
        diag_error(checker->diags, span,
                   "numbers are compared with '=' and '!='; this operator is for references");
        return error_expr(checker, span);
    }

    CheckedExpr *checked = new_expr(checker, CHECKED_BINARY, TYPE_BOOLEAN, span);
    checked->operation.op = op;
    checked->operation.left = convert(checker, left, TYPE_REFERENCE);
    checked->operation.right = convert(checker, right, TYPE_REFERENCE);
    return checked;
}

CheckedExpr *choose_reference(Checker *checker, CheckedExpr *choice, CheckedExpr *then,
                              CheckedExpr *otherwise)
{
    const Class *first = then->qualification, *second = otherwise->qualification;

    choice->qualification = first && second ? class_common_prefix(first, second) : first ? first : second;
    if (first && second && !choice->qualification) {
        diag_error(checker->diags, choice->point.span,
                   "this chooses between a ref(%s) and a ref(%s), but these classes have no common prefix",
                   first->name, second->name);
        return error_expr(checker, choice->point.span);
    }
    choice->conditional.then = convert_reference(checker, then, choice->qualification);
    choice->conditional.otherwise = convert_reference(checker, otherwise, choice->qualification);
    return choice;
}

const char *class_misfit(FormalSpec spec, const Argument *argument, bool is_variable)
{
    const Class *found = argument->expr->qualification;

    if (!found || !spec.qualification || found == spec.qualification)
        return NULL;
    if (!classes_are_related(found, spec.qualification))
        return _("; neither class is a subclass of the other");
    if (spec.kind == KIND_ARRAY && !mode_copies(spec.mode))
        return _("; only an array that is copied can change its class");
    if (spec.kind == KIND_SIMPLE && spec.mode == MODE_REFERENCE && is_variable)
        return _("; a variable passed by reference cannot change its class");
    return NULL;
}
