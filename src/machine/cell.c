#include "machine/cell.h"

#include <inttypes.h>

#include "base/number.h"
#include "machine/heap/heap.h"

const char *value_text(Arena *arena, Type type, Cell cell)
{
    if (type == TYPE_BOOLEAN)
        return cell.integer ? "true" : "false";
    if (type == TYPE_LABEL)
        return cell.code->symbol->name->text;
    if (type == TYPE_REFERENCE)
        return cell.integer ? arena_format(arena, "H%" PRIu32, reference_address(cell.integer)) : "none";
    if (type == TYPE_REAL)
        return arena_format(arena, "%s", numeral_rounded(cell.real, 12).chars);
    return arena_format(arena, "%" PRId64, cell.integer);
}
