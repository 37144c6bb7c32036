/* Every use of a name becomes a place, or a closure. */
#include "eval/builder.h"
#include "eval/lookup.h"
#include "eval/thunks.h"
#include "eval/variables.h"

static int32_t display_entry(const Site *site, size_t level)
{
    return site->scope->procedure->display + (int32_t)level;
}

Place place_of(const Site *site, const Symbol *symbol)
{
    return place_at(display_entry(site, symbol->storage == STORAGE_OWN ? 0 : symbol_level(symbol)),
                    symbol->offset);
}

/* A cell of this very record that holds an address can be the base of a place itself. */
static bool is_in_own_record(const Site *site, Place place)
{
    return place_base(place) == display_entry(site, site->scope->procedure->level);
}

Access build_cells(Builder *builder, const Site *site, const Symbol *symbol, Type type, Mode mode,
                   Place place)
{
    Pool *pool = &builder->pool;
    Node *variable;

    if (mode == MODE_NEED)
        return (Access){node_need(pool, site, symbol, type, place),
                        node_need_variable(pool, site, symbol, type, place)};
    if (mode != MODE_REFERENCE)
        variable = node_variable(pool, site, symbol, type,
                                 place_at(place_base(place), place_offset(place) + formal_value_cell(mode)));
    else if (is_in_own_record(site, place))
        variable = node_variable(pool, site, symbol, type, place_at(place_offset(place), 0));
    else
        variable = node_referent(pool, site, symbol, type, place);
    return (Access){node_load(pool, site, type, variable), variable};
}

static Access build_simple(Builder *builder, const Site *site, const Symbol *symbol)
{
    Mode mode = symbol->storage == STORAGE_FORMAL ? symbol->mode : MODE_VALUE;

    return build_cells(builder, site, symbol, symbol->type, mode, place_of(site, symbol));
}

static Node *build_dope(Builder *builder, const Site *site, const Symbol *array)
{
    Place place = place_of(site, array);

    if (array->storage == STORAGE_FORMAL && is_in_own_record(site, place))
        return node_dope(&builder->pool, site, place_at(place_offset(place), 0), false);
    return node_dope(&builder->pool, site, place, array->storage == STORAGE_FORMAL);
}

Actual *build_storage_code(Builder *builder, const Site *site, const Symbol *symbol)
{
    Actual *code = actual_new(&builder->pool, symbol->kind, symbol->type, site);

    code->symbol = symbol;
    if (symbol->kind == KIND_ARRAY)
        code->dope = build_dope(builder, site, symbol);
    else
        actual_set(code, build_simple(builder, site, symbol));
    return code;
}

static Node *static_closure(Builder *builder, const Site *site, Symbol *symbol)
{
    Pool *pool = &builder->pool;
    int32_t here = display_entry(site, site->scope->procedure->level);

    if (symbol->builtin) {
        Actual *code = actual_new(pool, KIND_PROCEDURE, symbol->type, site);

        code->symbol = symbol;
        return node_closure(pool, site, code, display_entry(site, 0));
    }
    if (symbol_holds_closure(symbol) || symbol->kind == KIND_STRING)
        return node_formal(pool, site, symbol, place_of(site, symbol));
    if (symbol->kind == KIND_SIMPLE || symbol->kind == KIND_ARRAY)
        return node_closure(pool, site, build_storage_code(builder, site, symbol), here);
    if (symbol->kind == KIND_LABEL)
        symbol->scope->procedure->needs_landing = true;
    return node_closure(pool, site, symbol->code, display_entry(site, symbol_level(symbol)));
}

Node *build_closure(Builder *builder, const Site *site, Use use)
{
    Node *closure = NULL;

    if (!use.is_dynamic || use.symbol->builtin)
        closure = static_closure(builder, site, use.symbol);
    if (use.is_dynamic)
        closure = node_dynamic(&builder->pool, site, use.symbol, closure);
    return use.is_capturable ? node_capturable(&builder->pool, site, use.symbol, closure) : closure;
}

static Access build_element(Builder *builder, const Term *term, bool wants_value, bool wants_variable)
{
    Pool *pool = &builder->pool;
    const Site *site = &term->site;
    const Symbol *symbol = term->named.use.symbol;
    Node **subscripts = build_terms(builder, term->named.subscripts);
    size_t count = term->named.subscripts.count;

    if (use_is_static(term->named.use) && symbol->kind == KIND_ARRAY) {
        Node *element = node_element(pool, site, symbol, term->type, build_dope(builder, site, symbol),
                                     subscripts, count);

        return (Access){wants_value ? node_load(pool, site, term->type, element) : NULL, element};
    }

    Node *closure = build_closure(builder, site, term->named.use);
    return (Access){
        wants_value ? node_select(pool, site, symbol, term->type, closure, subscripts, count) : NULL,
        wants_variable ? node_element(pool, site, symbol, TYPE_ANY, closure, subscripts, count) : NULL};
}

Access build_access(Builder *builder, const Term *term, bool wants_value, bool wants_variable)
{
    const Site *site = &term->site;
    const Symbol *symbol = term->named.use.symbol;

    if (term->named.subscripts.count)
        return build_element(builder, term, wants_value, wants_variable);
    if (use_is_static(term->named.use) && !symbol_holds_closure(symbol))
        return build_simple(builder, site, symbol);

    Node *closure = build_closure(builder, site, term->named.use);
    return (Access){wants_value ? node_force(&builder->pool, site, symbol, term->type, closure) : NULL,
                    wants_variable ? node_force_variable(&builder->pool, site, symbol, term->type, closure)
                                   : NULL};
}
