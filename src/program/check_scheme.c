/* What a storage scheme cannot run. Each message names a scheme that can. */
#include "program/checker.h"
#include "program/fold.h"
#include "program/layout.h"

bool check_reach(Checker *checker, Span span, const Symbol *symbol)
{
    const Procedure *user = checker->scope->procedure;
    size_t level = symbol_level(symbol);

    /* An entry at a breakpoint has an access link under every scheme. */
    while (user->level > level && user->reach == REACH_ACCESS_LINKS)
        user = user->enclosing;
    /* A call needs no link to the record that declares the procedure, and an own variable is in no record. */
    if (user->reach != REACH_PROGRAM_ONLY || level == user->level || level == 0 || symbol->procedure ||
        symbol->storage == STORAGE_OWN)
        return true;

    Diag *diag =
        diag_error(checker->diags, span,
                   "'%s' belongs to '%s', but with this record '%s' reaches only its own names and those of "
                   "the program; --record=links or --record=display can run it",
                   symbol->name->text, symbol->scope->procedure->name, user->name);
    note_declaration(diag, symbol);
    return false;
}

/* Integer constants, and operations on them. */
static bool constant_value(const CheckedExpr *expr, int64_t *value)
{
    int64_t left, right;

    if (expr->kind == CHECKED_CONSTANT && expr->type == TYPE_INTEGER) {
        *value = expr->integer;
        return true;
    }
    return expr->kind == CHECKED_BINARY && constant_value(expr->operation.left, &left) &&
           constant_value(expr->operation.right, &right) &&
           fold_integers(expr->operation.op, true, left, right, value);
}

static bool has_fixed_places(const Checker *checker)
{
    return scheme_storage(checker->scheme)->is_permanent;
}

void check_static_arrays(Checker *checker, const ArraySegment *segment)
{
    double count = 1; /* a real cannot overflow */
    int64_t *all_bounds = NEW_ARRAY(checker->arena, int64_t, segment->bounds.count);

    if (!has_fixed_places(checker))
        return;
    for (size_t i = 0; i < segment->bounds.count; i++) {
        const CheckedExpr *bound = segment->bounds.items[i];
        int64_t *bounds = all_bounds + i - i % 2;

        if (!constant_value(bound, &bounds[i % 2]) && bound->type != TYPE_ERROR) {
            diag_error(checker->diags, bound->point.span,
                       "the bound '%s' is not an integer constant, so the array cannot have a fixed place; "
                       "--storage=stack can run it",
                       checker_quote(checker, bound->point.span));
            return;
        }
        if (i % 2)
            count =
                bounds[1] < bounds[0] ? 0 : count * ((double)((uint64_t)bounds[1] - (uint64_t)bounds[0]) + 1);
    }
    for (size_t i = 0; i < segment->arrays.count; i++) {
        segment->arrays.items[i]->fixed_elements.count =
            count <= OFFSET_LIMIT ? (int32_t)count : OFFSET_LIMIT;
        segment->arrays.items[i]->fixed_elements.bounds = all_bounds;
    }
}

void check_static_formal(Checker *checker, const Symbol *formal)
{
    if (has_fixed_places(checker) && formal->kind == KIND_ARRAY && mode_copies(formal->mode))
        diag_error(checker->diags, formal->span,
                   "the array '%s' is called %s, but a copy of unknown size cannot have a fixed place; "
                   "--storage=stack can run it",
                   formal->name->text, _(mode_phrase(formal->mode)));
}

static void place_dope_vectors(CheckedUnit *unit)
{
    for (size_t i = 0; i < unit->scopes.count; i++) {
        const Scope *scope = unit->scopes.items[i];

        /* The arrays of a class lie in its objects. */
        for (size_t j = 0; scope->kind != SCOPE_CLASS && j < scope->arrays.count; j++) {
            unit->own_cells += dope_cells(scope->arrays.items[j]->rank);
            scope->arrays.items[j]->offset = -(int32_t)unit->own_cells - scope->procedure->address;
        }
    }
}

void place_static_records(Checker *checker)
{
    CheckedUnit *unit = checker->unit;
    int64_t address = 0;

    if (!has_fixed_places(checker))
        return;
    for (size_t i = 0; i < unit->procedures.count; i++) {
        Procedure *procedure = unit->procedures.items[i];

        address = layout_fixed_address(procedure, address);
        if (address > OFFSET_LIMIT) {
            diag_error(
                checker->diags, procedure->span,
                "under static storage the records and arrays take more than %d cells, which is the limit; "
                "--storage=stack has no such limit",
                OFFSET_LIMIT);
            return;
        }
        if (address < checker->options->first_free_address)
            address = checker->options->first_free_address;
    }
    unit->fixed_end = (int32_t)address;
    place_dope_vectors(unit);
}
