/* Loops, `case` and `with` become nodes. To leave a loop is only another successor. */
#include "eval/builder.h"
#include "eval/bytes/bytes.h"
#include "eval/data_nodes.h"
#include "eval/statements.h"
#include "program/walk.h"

/* A loop or a `with` whose body is being built. */
typedef struct Enclosing {
    const CheckedStmt *stmt;
    Node *on_break, *on_continue; /* of a loop */
    const struct Enclosing *outer;
} Enclosing;

static Node *build_inside(Builder *builder, Enclosing enclosing, const CheckedStmt *body, Node *next)
{
    enclosing.outer = builder->enclosing;
    builder->enclosing = &enclosing;
    next = build_stmt(builder, body, next);
    builder->enclosing = enclosing.outer;
    return next;
}

static Node *build_test(Builder *builder, const CheckedStmt *loop, const CheckedExpr *test, Node *then,
                        Node *otherwise)
{
    return node_branch(&builder->maker, &loop->point, build_expr(builder, test), then, otherwise);
}

Node *build_loop(Builder *builder, const CheckedStmt *loop, Node *next)
{
    NodeMaker *maker = &builder->maker;
    const ProgramPoint *point = &loop->point;
    Node *again = node_jump(maker, point, NULL);
    Node *after_body = loop->repeat.advance ? build_stmt(builder, loop->repeat.advance, again) : again;

    if (loop->repeat.until)
        after_body = build_test(builder, loop, loop->repeat.until, next, after_body);
    after_body = with_round(builder, loop, after_body);

    Node *start =
        build_inside(builder, (Enclosing){loop, next, after_body, NULL}, loop->repeat.body, after_body);
    if (loop->repeat.test)
        start = build_test(builder, loop, loop->repeat.test, start, next);
    again->next = start;
    return start;
}

Node *build_case(Builder *builder, const CheckedStmt *stmt, Node *next)
{
    size_t count = stmt->cases.arms.count;
    Node **arms = NEW_ARRAY(builder->maker.arena, Node *, count + 1);

    for (size_t i = 0; i < count; i++)
        arms[i] = build_stmt(builder, stmt->cases.arms.items[i], next);
    if (stmt->cases.otherwise)
        arms[count] = build_stmt(builder, stmt->cases.otherwise, next);
    return node_case(&builder->maker, stmt, build_expr(builder, stmt->cases.selector), arms);
}

static Node *build_with_exit(Builder *builder, const CheckedStmt *with, Node *next)
{
    return node_leave_with(&builder->maker, with, build_own_cells(builder, &with->point, with->with.holder),
                           next);
}

Node *build_with(Builder *builder, const CheckedStmt *with, Node *next)
{
    Node *body = build_inside(builder, (Enclosing){.stmt = with}, with->with.body,
                              build_with_exit(builder, with, next));

    return node_enter_with(&builder->maker, with, build_own_cells(builder, &with->point, with->with.holder),
                           build_place(builder, with->with.variable), body);
}

/* Ends the `with` statements from `inner` out to `outer`, innermost first. */
static Node *build_exits(Builder *builder, const Enclosing *inner, const Enclosing *outer, Node *next)
{
    if (inner == outer)
        return next;
    next = build_exits(builder, inner->outer, outer, next);
    return inner->stmt->kind == CHECKED_WITH ? build_with_exit(builder, inner->stmt, next) : next;
}

Node *build_loop_exit(Builder *builder, const CheckedStmt *stmt)
{
    const Enclosing *loop = builder->enclosing;

    while (loop->stmt->kind != CHECKED_LOOP)
        loop = loop->outer;

    Node *next = stmt->kind == CHECKED_BREAK ? loop->on_break : loop->on_continue;
    return point_has_bytes(&stmt->point)
               ? with_block_changes(builder, &stmt->point, loop->stmt->point.scope, next)
               : build_exits(builder, builder->enclosing, loop, next);
}

Node *with_exits_for_jump(Builder *builder, const Symbol *label, Node *jump)
{
    const Enclosing *kept = builder->enclosing;

    while (kept &&
           !(kept->stmt->kind == CHECKED_WITH && label && stmt_has_label(kept->stmt->with.body, label)))
        kept = kept->outer;
    return build_exits(builder, builder->enclosing, kept, jump);
}
