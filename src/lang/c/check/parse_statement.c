/* Statements (6.8). */
#include "lang/c/check/parser.h"

struct CSwitch {
    const CType *type;
    CheckedStmt *choice; /* its arms and its `otherwise` are jumps */
    PlacedLabels labels;
    Symbol *end;
    const Symbol *variable_array; /* the newest that is visible at its head */
};

CheckedStmt *c_evaluation(CParser *parser, CheckedExpr *expr, bool is_implicit)
{
    CheckedStmt *stmt = new_procedure_statement(parser->checker, expr);

    stmt->is_implicit = is_implicit;
    return stmt;
}

CheckedStmt *c_group(CParser *parser, CStatements statements, Span span)
{
    CheckedStmt *group = implicit(new_stmt(parser->checker, CHECKED_BLOCK, span));

    for (size_t i = 0; i < statements.count; i++)
        PUSH(parser->checker->arena, group->block.statements, statements.items[i]);
    return group;
}

/* Labels */

static Symbol *label_named(CParser *parser, Identifier identifier)
{
    CName *about = c_about(parser, identifier.name);

    if (!about->label) {
        about->label = new_label(parser->checker, identifier);
        PUSH(parser->compilation->syntax, parser->labels, identifier.name);
    }
    return about->label;
}

static Symbol *hidden_label(CParser *parser, const char *name, Span span)
{
    return new_label(parser->checker,
                     (Identifier){names_intern(parser->checker->names, string_of(name)), span});
}

static void report_jump_past(CParser *parser, Span span, const Symbol *array)
{
    diag_note(c_error(parser, span, "a jump cannot go past the declaration of an array of variable length"),
              array->span, "'%s' is declared here", array->name->text);
}

void c_finish_labels(CParser *parser)
{
    for (size_t i = 0; i < parser->jumps.count; i++) {
        Span span = parser->jumps.items[i]->point.span;
        const Name *name = parser->jumps.items[i]->expr->named.use.symbol->name;
        const CName *about = c_about(parser, name);
        const Symbol *array = about->array_around_label;

        if (!about->is_label_placed)
            c_error(parser, span, "this function has no label '%s'", name->text);
        else if (array && (span.start < array->span.start ||
                           (!array->scope->is_body && span.start >= array->scope->span.end)))
            report_jump_past(parser, span, array);
    }
    for (size_t i = 0; i < parser->labels.count; i++) {
        CName *about = c_about(parser, parser->labels.items[i]);

        about->label = NULL;
        about->is_label_placed = false;
    }
    parser->jumps.count = parser->labels.count = 0;
}

static Symbol *named_label(CParser *parser)
{
    Identifier identifier = c_name(parser);
    CName *about = c_about(parser, identifier.name);
    Symbol *label = label_named(parser, identifier);

    if (about->is_label_placed)
        diag_note(c_error(parser, identifier.span, "'%s' is defined twice", identifier.name->text),
                  label->span, "the other declaration is here");
    label->span = identifier.span;
    about->is_label_placed = true;
    about->array_around_label = parser->variable_array;
    return label;
}

static void add_case(CParser *parser, CSwitch *around, int64_t value, Span span, CheckedStmt *jump)
{
    PUSH(parser->compilation->syntax, around->labels,
         (PlacedLabel){{value, value, around->labels.count}, span});
    PUSH(parser->checker->arena, around->choice->cases.arms, jump);
}

/* label = (name | "case" constant-expression | "default") ":" */
static Symbol *label(CParser *parser)
{
    Checker *checker = parser->checker;
    CSwitch *around = parser->innermost_switch;
    Span span = parser->token->span;

    if (c_at(parser, C_NAME))
        return named_label(parser);

    bool is_default = c_take(parser, C_DEFAULT);
    int64_t value = c_take(parser, C_CASE) ? c_constant_expression(parser) : 0;
    if (c_at(parser, C_ELLIPSIS))
        c_refuse(parser, parser->token->span, _("the extensions of GNU C"));
    span = c_span_from(parser, span);

    Symbol *label = hidden_label(parser, checker_quote(checker, span), span);
    CheckedStmt *jump = implicit(new_jump(checker, label, span));
    if (!around)
        c_error(parser, span, "this label is not inside a switch");
    else if (around->variable_array != parser->variable_array)
        report_jump_past(parser, span, parser->variable_array);
    else if (!is_default)
        add_case(parser, around, c_wrapped(&around->type->data, value), span, jump);
    else if (around->choice->cases.otherwise)
        c_error(parser, span, "this switch has the label '%s' already", label->name->text);
    else
        around->choice->cases.otherwise = jump;
    return label;
}

static bool at_label(const CParser *parser)
{
    return c_at(parser, C_CASE) || c_at(parser, C_DEFAULT) ||
           (c_at(parser, C_NAME) && c_second(parser)->kind == C_COLON);
}

/* Blocks */

static bool at_declaration(CParser *parser)
{
    return !at_label(parser) && c_starts_declaration(parser, parser->token);
}

/* block = "{" {declaration | statement} "}" */
CheckedStmt *c_block_items(CParser *parser, CStatements first)
{
    Span opening = parser->token->span;
    CStatements items = first;

    c_expect(parser, C_OPEN_BRACE);
    while (!c_at(parser, C_CLOSE_BRACE) && !c_at(parser, C_END_OF_TEXT)) {
        if (at_declaration(parser))
            c_declaration(parser, &items);
        else
            PUSH(parser->checker->arena, items, c_statement(parser));
    }
    c_expect_closing(parser, C_CLOSE_BRACE, opening);

    CheckedStmt *block = c_group(parser, items, c_span_from(parser, opening));
    block->is_implicit = false;
    block->block.end = checker_point(parser->checker, parser->previous);
    return block;
}

/* Braces without declarations are no block of the frame. A long text between them counts as one anyway. */
static bool holds_declaration(CParser *parser)
{
    enum { FARTHEST = 2000 };
    size_t depth = 1;

    for (const CToken *token = parser->token + 1; depth && token->kind != C_END_OF_TEXT; token++) {
        CTokenKind before = token[-1].kind;
        bool is_first = before == C_SEMICOLON || before == C_OPEN_BRACE || before == C_CLOSE_BRACE ||
                        before == C_ELLIPSIS;

        if (token - parser->token > FARTHEST ||
            (depth == 1 && is_first && c_starts_declaration(parser, token)))
            return true;
        depth += (size_t)((token->kind == C_OPEN_BRACE) - (token->kind == C_CLOSE_BRACE));
    }
    return false;
}

/* What `read` gives becomes a block with a scope of its own. */
static CheckedStmt *in_new_scope(CParser *parser, CheckedStmt *(*read)(CParser *))
{
    Checker *checker = parser->checker;
    const Symbol *variable_array = parser->variable_array;
    Scope *scope = scope_open(checker, SCOPE_BLOCK, parser->token->span, checker->scope->procedure);
    CheckedStmt *block = read(parser);

    scope->span = c_span_from(parser, scope->span);
    block->block.scope = scope;
    block->block.end = checker_point(checker, parser->previous);
    scope_close(checker);
    block->point.scope = checker->scope;
    parser->variable_array = variable_array;
    return block;
}

static CheckedStmt *block(CParser *parser)
{
    return c_block_items(parser, (CStatements){0});
}

/* Selection and iteration */

static CheckedExpr *without_conversions(CheckedExpr *expr)
{
    while (expr->kind == CHECKED_CONVERT)
        expr = expr->operation.right;
    return expr;
}

/* The idioms while (*to++ = *from++), while (p = p->next) and if (c = getchar()) get no warning. */
static CheckedExpr *condition(CParser *parser)
{
    CheckedExpr *test = c_scalar(parser, c_expression(parser));

    if (test->kind == CHECKED_PRIMITIVE && test->primitive.function == &bytes_store &&
        test != parser->bracketed) {
        const CheckedExpr *value = without_conversions(test->primitive.operands.items[1]);

        if (value->kind == CHECKED_CONSTANT ||
            (value->kind != CHECKED_CALL && value->kind != CHECKED_DEREFERENCE && test->type != TYPE_POINTER))
            c_warning(parser, test->point.span, "this condition assigns with '='; to compare, write '=='");
    }
    return test;
}

static CheckedExpr *bracketed(CParser *parser, CheckedExpr *(*read)(CParser *))
{
    size_t depth = parser->depth;

    c_expect(parser, C_OPEN);

    Span opening = parser->previous;
    CheckedExpr *expr = read(parser);
    c_expect_closing(parser, C_CLOSE, opening);
    parser->depth = depth;
    return expr;
}

static CheckedStmt *body(CParser *parser)
{
    if (c_at(parser, C_SEMICOLON) && !parser->token->starts_line && c_second(parser)->kind == C_OPEN_BRACE)
        c_warning(parser, parser->token->span,
                  "this ';' is the whole body, so the block after it runs just once");
    return c_statement(parser);
}

static CheckedStmt *loop_body(CParser *parser)
{
    bool breaks_switch = parser->breaks_switch;

    parser->breaks_switch = false;
    parser->loops++;

    CheckedStmt *stmt = body(parser);
    parser->loops--;
    parser->breaks_switch = breaks_switch;
    return stmt;
}

/* if = "if" "(" expression ")" statement ["else" statement] */
static CheckedStmt *if_statement(CParser *parser)
{
    CheckedStmt *stmt = new_stmt(parser->checker, CHECKED_IF, parser->previous);

    stmt->branch.condition = bracketed(parser, condition);
    stmt->branch.then = body(parser);
    if (c_take(parser, C_ELSE))
        stmt->branch.otherwise = c_statement(parser);
    return stmt;
}

/* switch = "switch" "(" expression ")" statement */
static CheckedStmt *switch_statement(CParser *parser)
{
    Checker *checker = parser->checker;
    CheckedStmt *choice = new_stmt(checker, CHECKED_CASE, parser->previous);
    CheckedExpr *selector = c_integer_value(parser, bracketed(parser, c_expression));
    CSwitch *outer = parser->innermost_switch;
    CSwitch inner = {.type = parser->basic[c_promoted(c_type_of(parser, selector))],
                     .choice = choice,
                     .end = hidden_label(parser, "break", choice->point.span),
                     .variable_array = parser->variable_array};
    bool breaks_switch = parser->breaks_switch;

    choice->point.span = c_span_from(parser, choice->point.span);
    choice->cases.selector = c_converted(parser, selector, inner.type);
    parser->innermost_switch = &inner;
    parser->breaks_switch = true;

    CheckedStmt *all[] = {choice, body(parser), NULL};
    parser->innermost_switch = outer;
    parser->breaks_switch = breaks_switch;
    if (!parser->compilation->is_unreadable)
        sort_case_labels(checker, &inner.labels);
    for (size_t i = 0; i < inner.labels.count; i++)
        PUSH(checker->arena, choice->cases.labels, inner.labels.items[i].label);
    if (!choice->cases.otherwise)
        choice->cases.otherwise = implicit(new_jump(checker, inner.end, choice->point.span));
    /* The jumps start at the switch, so they enter the blocks around their labels. */
    for (size_t i = 0; i < choice->cases.arms.count; i++)
        choice->cases.arms.items[i]->point.scope = choice->point.scope;
    choice->cases.otherwise->point.scope = choice->point.scope;
    all[2] = implicit(new_stmt(checker, CHECKED_DUMMY, parser->previous));
    place_label(checker, inner.end, all[2]);
    return c_group(parser, (CStatements){all, COUNT_OF(all), 0}, choice->point.span);
}

/* while = "while" "(" expression ")" statement */
static CheckedStmt *while_statement(CParser *parser)
{
    CheckedStmt *loop = new_stmt(parser->checker, CHECKED_LOOP, parser->previous);

    loop->repeat.test = bracketed(parser, condition);
    loop->repeat.body = loop_body(parser);
    return loop;
}

/* do = "do" statement "while" "(" expression ")" ";" */
static CheckedStmt *do_statement(CParser *parser)
{
    CheckedStmt *loop = new_stmt(parser->checker, CHECKED_LOOP, parser->previous);

    loop->repeat.body = loop_body(parser);
    c_expect(parser, C_WHILE);

    CheckedExpr *test = bracketed(parser, condition);
    loop->repeat.until = c_unary(parser, C_NOT, test, test->point.span);
    c_expect(parser, C_SEMICOLON);
    return loop;
}

/* An expression whose value is dropped. */
static CheckedStmt *effect(CParser *parser)
{
    CheckedExpr *expr = c_value(parser, c_expression(parser));

    if (expr->kind == CHECKED_BINARY && expr->operation.op == OP_EQUAL && expr != parser->bracketed)
        c_warning(parser, expr->point.span, "this compares, and has no effect; to assign, write '='");
    return c_evaluation(parser, expr, false);
}

/* for = "for" "(" (declaration | [expression] ";") [expression] ";" [expression] ")" statement */
static CheckedStmt *for_statement(CParser *parser)
{
    Checker *checker = parser->checker;
    CheckedStmt *loop = new_stmt(checker, CHECKED_LOOP, parser->previous);
    CStatements all = {0};
    size_t depth = parser->depth;

    c_expect(parser, C_OPEN);
    if (at_declaration(parser)) {
        c_declaration(parser, &all);
        for (size_t i = 0; i < checker->scope->symbols.count; i++) {
            const Symbol *symbol = checker->scope->symbols.items[i];

            if (symbol->kind != KIND_SIMPLE || symbol->storage != STORAGE_LOCAL)
                c_error(parser, symbol->span, "the head of a for statement may declare only plain variables");
        }
    } else {
        if (!c_at(parser, C_SEMICOLON))
            PUSH(checker->arena, all, effect(parser));
        c_expect(parser, C_SEMICOLON);
    }
    if (!c_at(parser, C_SEMICOLON))
        loop->repeat.test = condition(parser);
    c_expect(parser, C_SEMICOLON);
    if (!c_at(parser, C_CLOSE))
        loop->repeat.advance = effect(parser);
    c_expect(parser, C_CLOSE);
    parser->depth = depth;
    loop->repeat.body = loop_body(parser);
    loop->point.span = c_span_from(parser, loop->point.span);
    PUSH(checker->arena, all, loop);
    return c_group(parser, all, loop->point.span);
}

/* Jumps */

/* return = "return" [expression] */
static CheckedStmt *return_statement(CParser *parser)
{
    Checker *checker = parser->checker;
    Span span = parser->previous;
    const Symbol *function = parser->function, *result = function ? function->procedure->result : NULL;
    CheckedExpr *value =
        c_at(parser, C_SEMICOLON) || c_at(parser, C_END_OF_TEXT) ? NULL : c_expression(parser);

    span = c_span_from(parser, span);
    if (!function)
        c_error(parser, span, "'%s' is not allowed here", c_spellings[C_RETURN]);
    else if (value && !function->datatype->element)
        c_error(parser, span, "'%s' is declared void, so it returns no value", function->name->text);
    else if (!value && result && !parser->has_implicit_result)
        c_error(parser, span, "'%s' must return a value of the type '%s'", function->name->text,
                result->datatype->name);
    if (!value || !result)
        return new_stmt(checker, CHECKED_RETURN, span);
    value = c_assigned(parser, value, c_type(result->datatype));

    CheckedStmt *both[] = {
        c_evaluation(parser, new_store(checker, c_use_symbol(parser, result, span), value, span), false),
        implicit(new_stmt(checker, CHECKED_RETURN, span))};
    return c_group(parser, (CStatements){both, COUNT_OF(both), 0}, span);
}

/* simple = "goto" name | "continue" | "break" | return | [expression] */
static CheckedStmt *simple_statement(CParser *parser)
{
    Checker *checker = parser->checker;
    const CToken *first = parser->token;

    if (c_take(parser, C_GOTO)) {
        PUSH(parser->compilation->syntax, parser->jumps,
             new_jump(checker, label_named(parser, c_name(parser)), first->span));
        return LAST(parser->jumps);
    }
    if (parser->breaks_switch && c_take(parser, C_BREAK))
        return new_jump(checker, parser->innermost_switch->end, first->span);
    if (c_take(parser, C_BREAK) || c_take(parser, C_CONTINUE)) {
        if (!parser->loops)
            c_error(parser, first->span, "this '%s' is not inside a loop", first->text->text);
        return new_stmt(checker, first->kind == C_BREAK ? CHECKED_BREAK : CHECKED_CONTINUE, first->span);
    }
    if (c_take(parser, C_RETURN))
        return return_statement(parser);
    if (c_at(parser, C_SEMICOLON))
        return new_stmt(checker, CHECKED_DUMMY, first->span);
    if (c_at(parser, C_ELSE))
        c_error(parser, first->span,
                "this 'else' has no 'if'; look for a ';' after the condition, or for missing braces");
    else if (at_declaration(parser))
        c_error(parser, first->span, "a declaration cannot stand here; put braces around it");
    else
        return effect(parser);
    c_give_up(parser);
    return new_stmt(checker, CHECKED_DUMMY, first->span);
}

static CheckedStmt *unlabelled_statement(CParser *parser)
{
    Span start = parser->token->span;

    if (c_at(parser, C_OPEN_BRACE))
        return holds_declaration(parser) ? in_new_scope(parser, block) : block(parser);
    if (c_take(parser, C_IF))
        return if_statement(parser);
    if (c_take(parser, C_SWITCH))
        return switch_statement(parser);
    if (c_take(parser, C_WHILE))
        return while_statement(parser);
    if (c_take(parser, C_DO))
        return do_statement(parser);
    if (c_take(parser, C_FOR))
        return c_starts_declaration(parser, c_second(parser)) ? in_new_scope(parser, for_statement)
                                                              : for_statement(parser);
    /* Books leave statements out in this way. */
    if (c_take(parser, C_ELLIPSIS)) {
        while (c_take(parser, C_ELLIPSIS) || c_take(parser, C_SEMICOLON))
            continue;
        return new_stmt(parser->checker, CHECKED_DUMMY, start);
    }

    CheckedStmt *stmt = simple_statement(parser);
    stmt->point.span = c_span_from(parser, start);
    c_expect(parser, C_SEMICOLON);
    return stmt;
}

/* statement = {label} (block | if | switch | while | do | for | "..." | simple ";") */
CheckedStmt *c_statement(CParser *parser)
{
    size_t depth = parser->depth;
    SymbolList labels = {0};

    c_descend(parser);
    while (at_label(parser)) {
        PUSH(parser->compilation->syntax, labels, label(parser));
        c_expect(parser, C_COLON);
        parser->depth = depth + 1;
    }
    if (labels.count && c_at(parser, C_CLOSE_BRACE))
        c_expected(parser, _("a statement after the label, if only ';'"));

    CTokenKind first = parser->token->kind;
    CheckedStmt *stmt = unlabelled_statement(parser);
    if (first == C_IF || first == C_WHILE || first == C_DO || first == C_SWITCH)
        stmt->point.span = c_span_from(parser, stmt->point.span);
    for (size_t i = 0; i < labels.count; i++)
        place_label(parser->checker, labels.items[i], stmt);
    parser->depth = depth;
    return stmt;
}
