/* The rows of matrices that an innermost loop walks along.
 *
 * In `for j := 1 step 1 until n do s := s + a[i, j]`, every round would check i and find row i again. If the
 * loop calls nothing and does not assign to i, one node does that before the loop. It makes a dope vector for
 * the row, and the loop reads a[i, j] as a vector. If i is outside the bounds, the row gets no elements. So
 * the fault still comes at the first use, if there is one. */
#include "eval/fast/translator.h"
#include "machine/array.h"
#include "program/walk.h"

enum { MOST_ASSIGNED = 32 };

static FORM(find_row)
{
    const Cell *matrix = place_cell(node->right.place, sp), *rows = dope_dimension(matrix, 0);
    Cell *vector = place_cell(node->target, sp), *columns = vector + DOPE_DIMENSIONS;
    int64_t subscript;
    bool exists =
        !__builtin_add_overflow(place_cell(node->left, sp)->integer, node->right.offset, &subscript) &&
        dimension_index(rows, subscript) < dimension_extent(rows);
    uint64_t extent = exists ? dimension_extent(dope_dimension(matrix, 1)) : 0;

    vector[DOPE_ELEMENTS].address =
        exists ? matrix[DOPE_ELEMENTS].address + dimension_index(rows, subscript) * extent : NULL;
    columns[DIMENSION_LOWER] = dope_dimension(matrix, 1)[DIMENSION_LOWER];
    columns[DIMENSION_EXTENT].integer = (int64_t)extent;
    return go_on(node, sp, 0, fuel, real);
}

/* No jump can enter it, and it has neither a loop nor a block. */
static bool is_flat(const CheckedStmt *stmt)
{
    if (!stmt)
        return true;
    if (stmt->labels.count)
        return false;
    if (stmt->kind == CHECKED_IF)
        return is_flat(stmt->branch.then) && is_flat(stmt->branch.otherwise);
    if (stmt->kind != CHECKED_BLOCK)
        return stmt->kind == CHECKED_ASSIGN || stmt->kind == CHECKED_DUMMY || stmt->kind == CHECKED_GOTO;
    for (size_t i = 0; i < stmt->block.statements.count; i++) {
        if (!is_flat(stmt->block.statements.items[i]))
            return false;
    }
    return !stmt->block.scope;
}

typedef struct {
    Translator *translator;
    bool is_pure;
    MatrixRows rows;
    Place assigned[MOST_ASSIGNED]; /* by the loop */
    size_t assigned_count;
} Search;

/* False unless the term is an element of a matrix, with a simple first subscript. */
static bool lies_in_row(const Term *term, MatrixRow *row)
{
    Move move;

    if (!term_is_direct_element(term) || term->count != 2 || !term_is_shifted(term->operands[0], &move))
        return false;
    *row = (MatrixRow){.matrix = term->place, .subscript = move.place, .shift = move.shift};
    return true;
}

static const MatrixRow *find_among(const MatrixRows *rows, MatrixRow row)
{
    for (const MatrixRow *other = rows->items; other < rows->items + rows->count; other++) {
        if (other->matrix == row.matrix && other->subscript == row.subscript && other->shift == row.shift)
            return other;
    }
    return NULL;
}

static void note_rows(MatrixRows *rows, const Term *term)
{
    MatrixRow row;

    if (lies_in_row(term, &row) && !find_among(rows, row) && rows->count < MOST_ROWS)
        rows->items[rows->count++] = row;
    for (size_t i = 0; i < term->count; i++)
        note_rows(rows, term->operands[i]);
}

static void visit(void *context, const CheckedStmt *stmt, CheckedExpr *expr)
{
    Search *search = context;

    if (!search->is_pure ||
        (expr->kind == CHECKED_LABEL && expr->named.use.symbol->storage != STORAGE_FORMAL))
        return;
    begin_statement(search->translator, &stmt->point);

    const Term *term =
        type_is_simple(known_type(search->translator, expr)) ? lower(search->translator, expr) : NULL;
    search->is_pure = term && term_is_pure(term) && search->assigned_count < MOST_ASSIGNED;
    if (!search->is_pure)
        return;
    note_rows(&search->rows, term);
    if (stmt->kind == CHECKED_ASSIGN && expr != stmt->assign.value && term->kind == TERM_PLACE)
        search->assigned[search->assigned_count++] = term->place;
}

static bool may_change(const Search *search, Place place)
{
    for (size_t i = 0; i < search->assigned_count; i++) {
        if (places_may_be_equal(search->assigned[i], place))
            return true;
    }
    return !place_offset(place);
}

void choose_rows(Translator *translator, const CheckedStmt *loop)
{
    Search search = {translator, .is_pure = is_flat(loop->loop.body)};

    if (search.is_pure)
        walk_expressions(loop, visit, &search);
    for (size_t i = 0; search.is_pure && i < search.rows.count; i++) {
        MatrixRow row = search.rows.items[i];
        int32_t last = 0;

        for (size_t j = 0; j < dope_cells(1) && !may_change(&search, row.subscript); j++)
            last = machine_constant(translator->machine, (Cell){0});
        row.vector = place_at(translator->display, last + 1 - (int32_t)dope_cells(1));
        if (last)
            translator->rows.items[translator->rows.count++] = row;
    }
}

const Term *through_row(Translator *translator, const Term *element)
{
    MatrixRow wanted;
    const MatrixRow *row =
        element && lies_in_row(element, &wanted) ? find_among(&translator->rows, wanted) : NULL;

    if (!row)
        return element;

    Term *vector = term_copy(translator, element);
    vector->place = row->vector;
    vector->rank = vector->count = 1;
    vector->operands[0] = element->operands[1];
    return vector;
}

const Fast *find_rows_before(Translator *translator, const ProgramPoint *point, const Fast *next)
{
    for (; translator->rows.count; translator->rows.count--) {
        const MatrixRow *row = &LAST(translator->rows);
        Fast *node = node_before(translator, find_row, "find row", point, next);

        node->right.place = row->matrix;
        node->right.offset = row->shift;
        node->left = row->subscript;
        node->target = row->vector;
        next = node;
    }
    return next;
}
