/* Every use of a name becomes a place, or a closure. */
#include "eval/builder.h"
#include "eval/lookup.h"
#include "eval/thunks.h"
#include "eval/variables.h"

static int32_t display_entry(const ProgramPoint *point, size_t level)
{
    return point->scope->procedure->display + (int32_t)level;
}

BasedAddress place_of(const ProgramPoint *point, const Symbol *symbol)
{
    return based_at(display_entry(point, symbol->storage == STORAGE_OWN ? 0 : symbol_level(symbol)),
                    symbol->offset);
}

/* A cell of this very record that holds an address can be the base of a place itself. */
static bool is_in_own_record(const ProgramPoint *point, BasedAddress place)
{
    return based_base(place) == display_entry(point, point->scope->procedure->level);
}

Access build_cells(Builder *builder, const ProgramPoint *point, const Symbol *symbol, Type type, Mode mode,
                   BasedAddress place)
{
    NodeList *pool = &builder->pool;
    Node *variable;

    if (mode == MODE_NEED)
        return (Access){node_need(pool, point, symbol, type, place),
                        node_need_variable(pool, point, symbol, type, place)};
    if (mode != MODE_REFERENCE)
        variable = node_variable(pool, point, symbol, type,
                                 based_at(based_base(place), based_offset(place) + formal_value_cell(mode)));
    else if (is_in_own_record(point, place))
        variable = node_variable(pool, point, symbol, type, based_at(based_offset(place), 0));
    else
        variable = node_referent(pool, point, symbol, type, place);
    return (Access){node_load(pool, point, type, variable), variable};
}

static Access build_simple(Builder *builder, const ProgramPoint *point, const Symbol *symbol)
{
    Mode mode = symbol->storage == STORAGE_FORMAL ? symbol->mode : MODE_VALUE;

    return build_cells(builder, point, symbol, symbol->type, mode, place_of(point, symbol));
}

static Node *build_dope(Builder *builder, const ProgramPoint *point, const Symbol *array)
{
    BasedAddress place = place_of(point, array);

    if (array->storage == STORAGE_FORMAL && is_in_own_record(point, place))
        return node_dope(&builder->pool, point, based_at(based_offset(place), 0), false);
    return node_dope(&builder->pool, point, place, array->storage == STORAGE_FORMAL);
}

Actual *build_storage_code(Builder *builder, const ProgramPoint *point, const Symbol *symbol)
{
    Actual *code = actual_new(&builder->pool, symbol->kind, symbol->type, point);

    code->symbol = symbol;
    if (symbol->kind == KIND_ARRAY)
        code->dope = build_dope(builder, point, symbol);
    else
        actual_set(code, build_simple(builder, point, symbol));
    return code;
}

static Node *static_closure(Builder *builder, const ProgramPoint *point, Symbol *symbol)
{
    NodeList *pool = &builder->pool;
    int32_t here = display_entry(point, point->scope->procedure->level);

    if (symbol->builtin) {
        Actual *code = actual_new(pool, KIND_PROCEDURE, symbol->type, point);

        code->symbol = symbol;
        return node_closure(pool, point, code, display_entry(point, 0));
    }
    if (symbol_holds_closure(symbol) || symbol->kind == KIND_STRING)
        return node_formal(pool, point, symbol, place_of(point, symbol));
    if (symbol->kind == KIND_SIMPLE || symbol->kind == KIND_ARRAY)
        return node_closure(pool, point, build_storage_code(builder, point, symbol), here);
    if (symbol->kind == KIND_LABEL)
        symbol->scope->procedure->needs_landing = true;
    return node_closure(pool, point, symbol->code, display_entry(point, symbol_level(symbol)));
}

Node *build_closure(Builder *builder, const ProgramPoint *point, NameUse use)
{
    Node *closure = NULL;

    if (!use.is_dynamic || use.symbol->builtin)
        closure = static_closure(builder, point, use.symbol);
    if (use.is_dynamic)
        closure = node_dynamic(&builder->pool, point, use.symbol, closure);
    return use.is_capturable ? node_capturable(&builder->pool, point, use.symbol, closure) : closure;
}

static Access build_element(Builder *builder, const CheckedExpr *expr, bool wants_value, bool wants_variable)
{
    NodeList *pool = &builder->pool;
    const ProgramPoint *point = &expr->point;
    const Symbol *symbol = expr->named.use.symbol;
    Node **subscripts = build_exprs(builder, expr->named.subscripts);
    size_t count = expr->named.subscripts.count;

    if (use_is_static(expr->named.use) && symbol->kind == KIND_ARRAY) {
        Node *element = node_element(pool, point, symbol, expr->type, build_dope(builder, point, symbol),
                                     subscripts, count);

        return (Access){wants_value ? node_load(pool, point, expr->type, element) : NULL, element};
    }

    Node *closure = build_closure(builder, point, expr->named.use);
    return (Access){
        wants_value ? node_select(pool, point, symbol, expr->type, closure, subscripts, count) : NULL,
        wants_variable ? node_element(pool, point, symbol, TYPE_ANY, closure, subscripts, count) : NULL};
}

Access build_access(Builder *builder, const CheckedExpr *expr, bool wants_value, bool wants_variable)
{
    const ProgramPoint *point = &expr->point;
    const Symbol *symbol = expr->named.use.symbol;

    if (expr->named.subscripts.count)
        return build_element(builder, expr, wants_value, wants_variable);
    if (use_is_static(expr->named.use) && !symbol_holds_closure(symbol))
        return build_simple(builder, point, symbol);

    Node *closure = build_closure(builder, point, expr->named.use);
    return (Access){wants_value ? node_force(&builder->pool, point, symbol, expr->type, closure) : NULL,
                    wants_variable ? node_force_variable(&builder->pool, point, symbol, expr->type, closure)
                                   : NULL};
}
