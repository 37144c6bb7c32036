/* Every use of a name becomes an address, or a closure. */
#include "eval/builder.h"
#include "eval/lookup.h"
#include "eval/objects.h"
#include "eval/reach.h"
#include "eval/thunks.h"
#include "eval/variables.h"

Access build_cells(Builder *builder, const ProgramPoint *point, const Symbol *symbol, Type type, Mode mode,
                   NameAddress address)
{
    NodeMaker *maker = &builder->maker;

    if (mode == MODE_NEED)
        return (Access){node_need(maker, point, symbol, type, address),
                        node_need_variable(maker, point, symbol, type, address), NULL};
    address.offset += formal_value_cell(mode);

    Node *variable =
        (mode == MODE_REFERENCE ? node_referent : node_variable)(maker, point, symbol, type, address);
    return (Access){node_load(maker, variable), variable, NULL};
}

static Access build_simple(Builder *builder, const ProgramPoint *point, const Symbol *symbol)
{
    Mode mode = symbol->storage == STORAGE_FORMAL ? symbol->mode : MODE_VALUE;

    return build_cells(builder, point, symbol, symbol->type, mode, reach_symbol(point, symbol));
}

static Node *build_dope(Builder *builder, const ProgramPoint *point, const Symbol *array)
{
    return node_dope(&builder->maker, point, array, reach_symbol(point, array));
}

static const CheckedExpr *use_of(Builder *builder, const ProgramPoint *point, const Symbol *symbol)
{
    CheckedExpr *use = NEW(builder->maker.arena, CheckedExpr);

    *use = (CheckedExpr){.kind = CHECKED_VARIABLE,
                         .type = symbol->type,
                         .datatype = symbol->datatype,
                         .point = *point,
                         .named.use.symbol = symbol};
    return use;
}

const ClosureCode *build_storage_code(Builder *builder, const ProgramPoint *point, const Symbol *symbol)
{
    ClosureNodes *nodes = closure_nodes_new(&builder->maker, symbol->kind, symbol->type, point);

    nodes->code.symbol = symbol;
    nodes->code.qualification = symbol->qualification;
    nodes->code.datatype = symbol->datatype;
    if (symbol->kind == KIND_ARRAY)
        nodes->dope = build_dope(builder, point, symbol);
    else if (symbol->datatype)
        set_access(nodes, build_data_access(builder, use_of(builder, point, symbol)));
    else
        set_access(nodes, build_simple(builder, point, symbol));
    if (symbol->kind == KIND_SIMPLE && symbol->type == TYPE_REFERENCE)
        nodes->variable = node_qualified_variable(&builder->maker, nodes->variable, symbol->qualification);
    return &nodes->code;
}

static Node *static_closure(Builder *builder, const ProgramPoint *point, const Symbol *symbol)
{
    NodeMaker *maker = &builder->maker;

    if (symbol->builtin) {
        ClosureNodes *nodes = closure_nodes_new(maker, KIND_PROCEDURE, symbol->type, point);

        nodes->code.symbol = symbol;
        return node_closure(maker, point, &nodes->code, reach_base(point));
    }
    if (symbol_holds_closure(symbol) || symbol->kind == KIND_STRING)
        return node_formal(maker, point, symbol, reach_symbol(point, symbol));
    if (symbol->kind == KIND_SIMPLE || symbol->kind == KIND_ARRAY)
        return node_closure(maker, point, build_storage_code(builder, point, symbol),
                            reach_record(point, point->scope->procedure->level));

    const ClosureNodes *declared = declared_nodes(builder, symbol);
    if (symbol->kind == KIND_LABEL)
        declared->home->needs_landing = true;
    return node_closure(maker, point, &declared->code, reach_record(point, symbol_level(symbol)));
}

Node *build_closure(Builder *builder, const ProgramPoint *point, NameUse use)
{
    Node *closure = NULL;

    if (use.object)
        return build_attribute_closure(builder, point, use.symbol, use.object);
    if (!use.is_dynamic || use.symbol->builtin)
        closure = static_closure(builder, point, use.symbol);
    if (use.is_dynamic)
        closure = node_dynamic(&builder->maker, point, use.symbol, closure);
    return use.is_capturable ? node_capturable(&builder->maker, point, use.symbol, closure) : closure;
}

static Access build_element(Builder *builder, const CheckedExpr *expr, bool wants_value, bool wants_variable)
{
    NodeMaker *maker = &builder->maker;
    const ProgramPoint *point = &expr->point;
    const Symbol *symbol = expr->named.use.symbol;
    NodeList subscripts = build_exprs(builder, expr->named.subscripts);

    if (use_is_static(expr->named.use) && symbol->kind == KIND_ARRAY) {
        const CheckedExpr *object = expr->named.use.object;
        Node *dope = object ? node_attribute(maker, point, symbol, build_expr(builder, object))
                            : build_dope(builder, point, symbol);
        Node *element = node_element(maker, point, symbol, expr->type, dope, subscripts);

        return (Access){wants_value ? node_load(maker, element) : NULL, element, NULL};
    }

    Node *closure = build_closure(builder, point, expr->named.use);
    return (Access){wants_value ? node_select(maker, point, symbol, expr->type, closure, subscripts) : NULL,
                    wants_variable ? node_element(maker, point, symbol, TYPE_ANY, closure, subscripts) : NULL,
                    NULL};
}

static Access build_name_access(Builder *builder, const CheckedExpr *expr, bool wants_value,
                                bool wants_variable)
{
    const ProgramPoint *point = &expr->point;
    const Symbol *symbol = expr->named.use.symbol;

    if (expr->named.subscripts.count)
        return build_element(builder, expr, wants_value, wants_variable);
    if (expr->named.use.object) {
        Node *attribute =
            node_attribute(&builder->maker, point, symbol, build_expr(builder, expr->named.use.object));

        return (Access){wants_value ? node_load(&builder->maker, attribute) : NULL, attribute, NULL};
    }
    if (use_is_static(expr->named.use) && symbol->storage != STORAGE_FORMAL && !wants_value)
        return (Access){
            NULL, node_variable(&builder->maker, point, symbol, symbol->type, reach_symbol(point, symbol)),
            NULL};
    if (use_is_static(expr->named.use) && !symbol_holds_closure(symbol))
        return build_simple(builder, point, symbol);

    Node *closure = build_closure(builder, point, expr->named.use);
    return (Access){wants_value ? node_force(&builder->maker, point, symbol, expr->type, closure) : NULL,
                    wants_variable ? node_force_variable(&builder->maker, point, symbol, expr->type, closure)
                                   : NULL,
                    NULL};
}

/* A closure may give a reference of any class, so that is checked. It knows the class of its own variable. */
Access build_access(Builder *builder, const CheckedExpr *expr, bool wants_value, bool wants_variable)
{
    const Symbol *symbol = expr->named.use.symbol;
    Access access = build_name_access(builder, expr, wants_value, wants_variable);
    bool uses_closure = !use_is_static(expr->named.use) || symbol_holds_closure(symbol);

    if (access.value)
        access.value->may_call = expr_may_call(expr);
    if (access.variable)
        access.variable->may_call = expr_may_call(expr);
    if (expr->type != TYPE_REFERENCE)
        return access;
    if (access.value && (uses_closure || (symbol->storage == STORAGE_FORMAL && symbol->mode == MODE_NEED)))
        access.value = node_narrow(&builder->maker, &expr->point, access.value, symbol->qualification);
    if (access.variable && !uses_closure)
        access.variable = node_qualified_variable(&builder->maker, access.variable, symbol->qualification);
    return access;
}
