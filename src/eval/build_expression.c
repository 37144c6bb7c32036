/* Terms become nodes. */
#include "eval/builder.h"
#include "eval/operators.h"
#include "eval/probes.h"
#include "eval/thunks.h"

Node **build_terms(Builder *builder, TermList terms)
{
    Node **nodes = NEW_ARRAY(builder->pool.arena, Node *, terms.count);

    for (size_t i = 0; i < terms.count; i++)
        nodes[i] = build_term(builder, terms.items[i]);
    return nodes;
}

Node *count_if_limited(Builder *builder, Node *value)
{
    return builder->pool.machine->max_steps && value->may_call ? node_counted(&builder->pool, value) : value;
}

static Node *build_constant(Builder *builder, const Term *term)
{
    Cell value = term->type == TYPE_REAL ? (Cell){.real = term->real} : (Cell){.integer = term->integer};

    return node_constant(&builder->pool, &term->site, term->type, value);
}

static Node *build_conversion(Builder *builder, const Term *term)
{
    const Term *operand = term->operation.right;

    if (operand->kind != TERM_VARIABLE || operand->type != TYPE_ANY)
        return node_convert(&builder->pool, &term->site, term->type, build_term(builder, operand));
    /* A closure converts what it finds by itself, and only it can tell that an integer is a label. */
    return node_force(&builder->pool, &operand->site, operand->named.use.symbol, term->type,
                      build_closure(builder, &operand->site, operand->named.use));
}

Node *build_term(Builder *builder, const Term *term)
{
    Pool *pool = &builder->pool;
    const Site *site = &term->site;

    switch (term->kind) {
    case TERM_ERROR:
    case TERM_STRING:
    case TERM_WHOLE: break; /* the first is never built, and the others only as actuals */
    case TERM_CONSTANT: return build_constant(builder, term);
    case TERM_LABEL:
        if (term->named.use.symbol->storage != STORAGE_FORMAL)
            return build_closure(builder, site, term->named.use);
        return build_access(builder, term, true, false).value;
    case TERM_VARIABLE:
    case TERM_ELEMENT:
    case TERM_SWITCH: return build_access(builder, term, true, false).value;
    case TERM_CALL: return build_call(builder, term, term->type);
    case TERM_CONVERT: return build_conversion(builder, term);
    case TERM_UNARY:
        return node_unary(pool, site, term->operation.op, build_term(builder, term->operation.right));
    case TERM_BINARY:
        return node_binary(pool, site, term->operation.op, term->type,
                           build_term(builder, term->operation.left),
                           build_term(builder, term->operation.right));
    case TERM_CONDITIONAL:
        return node_choice(pool, site, build_term(builder, term->conditional.condition),
                           build_term(builder, term->conditional.then),
                           build_term(builder, term->conditional.otherwise));
    case TERM_WITHIN:
        return node_within(pool, site, build_term(builder, term->within.value),
                           build_term(builder, term->within.limit), build_term(builder, term->within.step));
    }
    __builtin_unreachable();
}
