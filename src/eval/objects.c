#include "eval/objects.h"

#include "eval/operators.h"
#include "machine/fault.h"
#include "machine/heap/count.h"
#include "machine/heap/dispose.h"
#include "machine/heap/holds.h"
#include "machine/record.h"

void reference_will_be_stored(const EventOrigin *origin, Cell *sp, LValue lvalue, Reference reference)
{
    Heap *heap = &origin->machine->heap;

    object_check_class(origin, sp, reference, lvalue_class(origin->machine, lvalue));
    if (heap->counts_references)
        count_assignment(heap, lvalue.cell, reference);
}

void release_used_object(const EventOrigin *origin, Cell *sp, size_t hold)
{
    Reference object = held_reference(origin->machine, hold);

    if (!heap_key_fits(&origin->machine->heap, object))
        fault_dangling(origin, sp, object,
                       fault_message(origin, "'%s' lies in an object that has just been disposed of",
                                     fault_quote(origin)));
    holds_release(origin->machine, hold);
}

ALWAYS_INLINE Cell *eval_object(const Node *reference, Cell *sp)
{
    return object_use(&reference->origin, sp, eval_integer(reference, sp));
}

/* An own variable of a class lies in the static area, but it is still reached through an object. */
static Cell *attribute_cell(const Node *node, Cell *sp)
{
    return symbol_cell(node->origin.machine, node->origin.symbol, eval_object(node->operand, sp));
}

static LValue attribute_variable(const Node *node, Cell *sp)
{
    return (LValue){.cell = attribute_cell(node, sp), .type = node->type};
}

Node *node_attribute(NodeMaker *maker, const ProgramPoint *point, const Symbol *attribute, Node *object)
{
    Node *node = node_with_operand(maker, attribute->type, point, object);

    node->origin.symbol = attribute;
    node->as = attribute->kind == KIND_ARRAY ? (Evaluator){.address = attribute_cell}
                                             : (Evaluator){.lvalue = attribute_variable};
    return node;
}

static Closure attribute_closure(const Node *node, Cell *sp)
{
    return (Closure){node->rewrap.instead, eval_object(node->rewrap.source, sp)};
}

void fault_undefined_virtual(const EventOrigin *origin, Cell *sp, const Cell *object)
{
    fault(origin, sp, "the class '%s' does not define the virtual procedure '%s'",
          object_class(origin->machine, object)->class->name, origin->symbol->name->text);
}

static Closure virtual_closure(const Node *node, Cell *sp)
{
    const Symbol *procedure = node->origin.symbol;
    Cell *object = eval_object(node->rewrap.source, sp);
    const LoadedClass *class = object_class(node->origin.machine, object);

    if (!class->dispatch[procedure->offset])
        fault_undefined_virtual(&node->origin, sp, object);
    return (Closure){class->dispatch[procedure->offset], object};
}

Node *node_attribute_closure(NodeMaker *maker, const ProgramPoint *point, const Symbol *attribute,
                             const ClosureCode *code, Node *object)
{
    Node *node = node_new(maker, TYPE_NONE, point, attribute);

    node->as.closure = code ? attribute_closure : virtual_closure;
    node->rewrap.source = object;
    node->rewrap.instead = code;
    return node;
}

static Cell *dope_in_object(const Node *node, Cell *object)
{
    return symbol_cell(node->origin.machine, node->origin.symbol, object);
}

Node *node_dope_in_object(NodeMaker *maker, const ProgramPoint *point, const Symbol *array)
{
    Node *node = node_new(maker, TYPE_NONE, point, array);

    node->as.address = dope_in_object;
    return node;
}

static Node *node_with_class(NodeMaker *maker, Type type, const ProgramPoint *point, const Node *operand,
                             const Class *class)
{
    Node *node = node_new(maker, type, point, operand->origin.symbol);

    node->qualified.operand = operand;
    node->qualified.class = class;
    node->may_call = operand->may_call;
    return node;
}

static LValue qualified_variable(const Node *node, Cell *sp)
{
    LValue lvalue = eval_lvalue(node->qualified.operand, sp);

    lvalue.class_limit = class_limit(node->qualified.class);
    return lvalue;
}

Node *node_qualified_variable(NodeMaker *maker, const Node *variable, const Class *qualification)
{
    Node *node = node_with_class(maker, TYPE_REFERENCE, variable->origin.point, variable, qualification);

    node->as.lvalue = qualified_variable;
    return node;
}

static int64_t narrow(const Node *node, Cell *sp)
{
    Reference reference = eval_integer(node->qualified.operand, sp);

    object_check_class(&node->origin, sp, reference, node->qualified.class);
    return reference;
}

Node *node_narrow(NodeMaker *maker, const ProgramPoint *point, Node *operand, const Class *qualification)
{
    if (!qualification)
        return operand;

    Node *node = node_with_class(maker, TYPE_REFERENCE, point, operand, qualification);
    node->as.integer = narrow;
    return node;
}

/* NULL for `none`. */
static const Class *tested_class(const Node *node, Cell *sp)
{
    const Node *operand = node->qualified.operand;
    Reference reference = eval_integer(operand, sp);

    if (reference == NONE_REFERENCE)
        return NULL;
    return object_class(node->origin.machine, object_use(&operand->origin, sp, reference))->class;
}

static int64_t test_is(const Node *node, Cell *sp)
{
    return tested_class(node, sp) == node->qualified.class;
}

static int64_t test_in(const Node *node, Cell *sp)
{
    const Class *class = tested_class(node, sp);

    return class && class_is_in(class, node->qualified.class);
}

/* Without a class, it only checks that there is an object. */
static int64_t test_qua(const Node *node, Cell *sp)
{
    const Node *operand = node->qualified.operand;
    Reference reference = eval_integer(operand, sp);

    object_use(&operand->origin, sp, reference);
    object_check_class(&operand->origin, sp, reference, node->qualified.class);
    return reference;
}

Node *node_class_test(NodeMaker *maker, const ProgramPoint *point, ClassTest test, Node *operand,
                      const Class *wanted)
{
    bool is_relation = test == TEST_IS || test == TEST_IN;
    Node *node = node_with_class(maker, is_relation ? TYPE_BOOLEAN : TYPE_REFERENCE, point, operand,
                                 test == TEST_OBJECT ? NULL : wanted);

    node->as.integer = !is_relation ? test_qua : test == TEST_IS ? test_is : test_in;
    return node;
}

static int64_t compare_references(const Node *node, Cell *sp)
{
    Machine *machine = node->origin.machine;
    Reference left = eval_integer(node->binary.left, sp), right;

    if (node->binary.right->may_call) {
        size_t hold = hold_reference(machine, left);

        right = eval_integer(node->binary.right, sp);
        left = held_reference(machine, hold);
        holds_release(machine, hold);
    } else {
        right = eval_integer(node->binary.right, sp);
    }
    return (left == right) == (node->binary.op == OP_EQUAL);
}

Node *node_compare_references(NodeMaker *maker, const ProgramPoint *point, Operator op, Node *left,
                              Node *right)
{
    Node *node = node_new(maker, TYPE_BOOLEAN, point, NULL);

    node->as.integer = compare_references;
    node->binary.op = op;
    node->binary.left = left;
    node->binary.right = right;
    return node;
}

static const Node *count_block(const Node *node, Cell *sp, unsigned fuel)
{
    hold_block(node->origin.machine, node->origin.point->scope, sp);
    return proceed(node->next, sp, fuel);
}

Node *node_count_block(NodeMaker *maker, const ProgramPoint *point, Node *next)
{
    return node_statement(maker, point, count_block, next);
}

static const Node *count_exits(const Node *node, Cell *sp, unsigned fuel)
{
    holds_leave_blocks(node->origin.machine, node->origin.point->scope, sp);
    if (!node->origin.machine->registers.heap_is_frozen)
        count_free_garbage(&node->origin, sp);
    return proceed(node->next, sp, fuel);
}

Node *node_count_exits(NodeMaker *maker, const ProgramPoint *point, Node *next)
{
    return node_statement(maker, point, count_exits, next);
}
