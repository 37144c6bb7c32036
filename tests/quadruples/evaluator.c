#include "quadruples/evaluator.h"

#include <stdlib.h>
#include <string.h>

#include "quadruples/values.h"

#define IS(text, word) (strcmp(text, word) == 0)

enum { MOST_STEPS = 1000000, MOST_DEPTH = 1500, MOST_ELEMENTS = 1000000, FIRST_NUMBER = 100 };

/* One activation of a procedure. It has a place for every name of the program, and uses only its own. */
struct Frame {
    Frame *access_link;
    int64_t level;
    Value **cells;
    Value *originals; /* of the formals that are copied back */
    jmp_buf landing;
    int64_t landing_number;
};

typedef struct {
    const json_t *quadruple, *section;
} Line;

typedef struct {
    Run run;
    Arena *arena;
    const json_t *names;
    VECTOR(Line) code;
    Value **owns;
    size_t steps, depth, enough_output;
} Evaluator;

/* One run of a procedure's code, or of a thunk's. */
typedef struct {
    Evaluator *evaluator;
    Frame *frame;
    VECTOR(Value *) temporaries;
    VECTOR(Parameter) parameters; /* of the par and bounds quadruples that wait for their call or array */
} Context;

static Value execute(Context *context, int64_t number);
static Value call(Evaluator *evaluator, Value procedure, const Parameter *parameters, size_t count);

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));

    return text ? text : "";
}

static int64_t number_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static Tag type_at(const json_t *object)
{
    const char *type = text_at(object, "type");

    if (IS(type, "integer") || IS(type, "real"))
        return IS(type, "real") ? REAL : INTEGER;
    if (IS(type, "label"))
        return LABEL;
    return IS(type, "Boolean") ? BOOLEAN : NOTHING;
}

static const json_t *section_at(const Evaluator *evaluator, int64_t number)
{
    return evaluator->code.items[number - FIRST_NUMBER].section;
}

static Value *new_cell(Evaluator *evaluator, Value value)
{
    Value *cell = NEW(evaluator->arena, Value);

    *cell = value;
    return cell;
}

/* Names */

static const json_t *name_entry(const Evaluator *evaluator, int64_t id)
{
    return json_array_get(evaluator->names, (size_t)id);
}

static Frame *frame_of(Frame *frame, const json_t *name)
{
    while (frame->level > number_at(name, "level"))
        frame = frame->access_link;
    return frame;
}

/* A variable starts at zero. A label, procedure or switch is its code together with its environment. */
static Value *cell_of(Evaluator *evaluator, Frame *frame, int64_t id)
{
    const json_t *name = name_entry(evaluator, id);
    const char *kind = text_at(name, "kind");
    Frame *owner = frame_of(frame, name);
    Value **cell = json_object_get(name, "own") ? &evaluator->owns[id] : &owner->cells[id];

    if (!*cell) {
        Value value = {type_at(name), number_at(name, "number"), .environment = owner};

        if (IS(kind, "procedure") || IS(kind, "switch"))
            value.tag = IS(kind, "switch") ? SWITCH : PROCEDURE;
        value.json = json_object_get(name, "elements");
        *cell = new_cell(evaluator, value);
    }
    return *cell;
}

static Value *cell_at(Evaluator *evaluator, Value address)
{
    if (address.tag != ADDRESS)
        end_run(&evaluator->run, "an actual is not a variable");
    if (!address.array)
        return address.cell;
    if ((uint64_t)address.integer >= address.array->size)
        return new_cell(evaluator, (Value){.tag = address.array->type});
    return address.array->cells[address.integer];
}

static Value load(Evaluator *evaluator, Value value)
{
    if (value.tag != ADDRESS)
        return value;
    return converted(*cell_at(evaluator, value), value.rounds ? INTEGER : NOTHING);
}

static void store(Evaluator *evaluator, Value address, Value value)
{
    Value *cell = cell_at(evaluator, address);

    value = converted(value, address.rounds ? INTEGER : NOTHING);
    *cell = converted(value, cell->tag);
}

/* Arrays */

static Array *new_array(Evaluator *evaluator, Array shape)
{
    Array *array = NEW(evaluator->arena, Array);

    *array = shape;
    array->size = 1;
    for (size_t k = 0; k < shape.rank; k++) {
        if (shape.extent[k] > MOST_ELEMENTS || (array->size *= (size_t)shape.extent[k]) > MOST_ELEMENTS)
            end_run(&evaluator->run, "an array is too large");
    }
    array->cells = NEW_ARRAY(evaluator->arena, Value *, array->size);
    for (size_t i = 0; i < array->size; i++)
        array->cells[i] = new_cell(evaluator, (Value){.tag = shape.type});
    evaluator->steps += array->size / 4;
    return array;
}

static Value copy_array(Evaluator *evaluator, Value original, Tag type)
{
    if (original.tag != ARRAY)
        end_run(&evaluator->run, "an actual is not an array");

    Array shape = *original.array;
    shape.type = type ? type : shape.type;

    Array *copy = new_array(evaluator, shape);
    for (size_t i = 0; i < copy->size; i++)
        *copy->cells[i] = converted(*original.array->cells[i], type);
    return (Value){ARRAY, .array = copy};
}

/* An own array keeps the elements that are inside both the old bounds and the new ones. */
static void keep_elements(const Array *old, Array *array)
{
    for (size_t i = 0; i < old->size; i++) {
        int64_t rest = (int64_t)i, index = 0, stride = 1;
        bool is_kept = true;

        for (size_t k = old->rank; k-- > 0; rest /= old->extent[k], stride *= array->extent[k]) {
            int64_t along = old->lower[k] + rest % old->extent[k] - array->lower[k];

            is_kept = is_kept && along >= 0 && along < array->extent[k];
            index += along * stride;
        }
        if (is_kept)
            array->cells[index] = old->cells[i];
    }
}

static void add_dimension(Evaluator *evaluator, Array *shape, int64_t lower, int64_t upper)
{
    if (shape->rank == MOST_DIMENSIONS)
        end_run(&evaluator->run, "an array has too many dimensions");
    shape->lower[shape->rank] = lower;
    shape->extent[shape->rank++] = upper < lower ? 0 : upper - lower + 1;
}

static void declare_array(Evaluator *evaluator, Frame *frame, int64_t id, Array shape)
{
    Value *cell = cell_of(evaluator, frame, id);

    shape.type = type_at(name_entry(evaluator, id));

    Array *array = new_array(evaluator, shape);
    if (!cell->array) {
        *cell = (Value){ARRAY, .array = array, .cell = cell};
        return;
    }
    keep_elements(cell->array, array);
    cell->array = array;
}

static void open_block(Evaluator *evaluator, Frame *frame, const json_t *ids)
{
    for (size_t i = 0; i < json_array_size(ids); i++) {
        int64_t id = json_integer_value(json_array_get(ids, i));
        const json_t *bounds = json_object_get(name_entry(evaluator, id), "bounds");
        Array shape = {0};

        frame->cells[id] = NULL;
        for (size_t k = 0; k < json_array_size(bounds); k += 2)
            add_dimension(evaluator, &shape, strtoll(json_string_value(json_array_get(bounds, k)), NULL, 10),
                          strtoll(json_string_value(json_array_get(bounds, k + 1)), NULL, 10));
        if (bounds)
            declare_array(evaluator, frame, id, shape);
    }
}

/* Operands */

static Value *temporary(Context *context, int64_t number)
{
    while (context->temporaries.count <= (size_t)number)
        PUSH(context->evaluator->arena, context->temporaries, new_cell(context->evaluator, (Value){0}));
    return context->temporaries.items[number];
}

static Value constant(const json_t *operand)
{
    const char *text = text_at(operand, "text");

    switch (type_at(operand)) {
    case INTEGER: return integer_value(strtoll(text, NULL, 10));
    case REAL: return real_value(strtod(text, NULL));
    case BOOLEAN: return (Value){BOOLEAN, .integer = IS(text, "true")};
    default: return (Value){STRING, .json = json_object_get(operand, "string")};
    }
}

static Value array_field(Evaluator *evaluator, const Array *array, int64_t dimension)
{
    uint64_t offset = 0;

    if (!array || (size_t)dimension > array->rank)
        end_run(&evaluator->run, "an actual is not an array of this rank");
    for (size_t k = 0; k < array->rank; k++)
        offset = offset * (uint64_t)array->extent[k] + (uint64_t)array->lower[k];
    return integer_value(dimension ? array->extent[dimension - 1] : (int64_t)offset);
}

static Value fetch(Context *context, const json_t *operand)
{
    Evaluator *evaluator = context->evaluator;
    const char *kind = text_at(operand, "kind");
    int64_t number = number_at(operand, "number");

    if (!json_is_object(operand))
        return (Value){0};
    if (IS(kind, "constant"))
        return constant(operand);
    if (IS(kind, "section")) {
        bool is_thunk = IS(text_at(section_at(evaluator, number), "kind"), "thunk");

        return (Value){is_thunk ? THUNK : PROCEDURE, number, .environment = context->frame};
    }
    if (IS(kind, "standard"))
        return (Value){PROCEDURE, .json = operand};

    Value *cell = IS(kind, "temporary") ? temporary(context, number)
                                        : cell_of(evaluator, context->frame, number_at(operand, "id"));
    /* An array stands for its dope vector, which can get new bounds if the array is own. */
    Value value = cell->tag == ARRAY && cell->cell ? *cell->cell : *cell;
    if (IS(kind, "extent") || IS(kind, "array_offset"))
        return array_field(evaluator, value.array, number);
    return json_object_get(operand, "address") ? (Value){ADDRESS, .cell = cell} : value;
}

static void assign(Context *context, const json_t *quadruple, Value value)
{
    Evaluator *evaluator = context->evaluator;
    const json_t *result = json_object_get(quadruple, "result");

    value = converted(value, type_at(quadruple));
    if (IS(text_at(result, "kind"), "temporary"))
        *temporary(context, number_at(result, "number")) = value;
    else if (json_is_object(result))
        *cell_of(evaluator, context->frame, number_at(result, "id")) = value;
}

/* Thunks and calls */

/* Gives the address of a variable, and otherwise a value. */
static Value run_thunk(Evaluator *evaluator, Value value)
{
    if (value.tag == PROCEDURE)
        return call(evaluator, value, NULL, 0);
    if (value.tag != THUNK)
        return value;

    Value result = execute(&(Context){evaluator, .frame = value.environment}, value.integer);
    result.rounds = result.rounds || type_at(section_at(evaluator, value.integer)) == INTEGER;
    return result;
}

/* An unsigned integer that was passed to a formal without a specification can be a label. */
static Value thunk_value(Evaluator *evaluator, Value thunk, Tag type)
{
    Value value = load(evaluator, run_thunk(evaluator, thunk));

    if (thunk.tag != THUNK)
        return value;

    const json_t *section = section_at(evaluator, thunk.integer),
                 *labels = json_object_get(section, "labels");
    for (size_t i = 0; type == LABEL && value.tag == INTEGER && i < json_array_size(labels); i++) {
        int64_t id = json_integer_value(json_array_get(labels, i));

        if (strtoll(text_at(name_entry(evaluator, id), "name"), NULL, 10) == value.integer)
            return *cell_of(evaluator, thunk.environment, id);
    }
    return converted(value, type_at(section));
}

static Value parameter_value(void *context, const Parameter *parameter)
{
    Evaluator *evaluator = context;

    return converted(thunk_value(evaluator, parameter->value, NOTHING), parameter->type);
}

/* Whether a formal without a specification applies its mode to this actual. */
static bool is_expression(const Evaluator *evaluator, Value actual)
{
    if (actual.tag != PROCEDURE && actual.tag != THUNK)
        return true;

    const json_t *section = actual.json ? NULL : section_at(evaluator, actual.integer);
    if (actual.tag == PROCEDURE)
        return type_at(section) && !json_array_size(json_object_get(section, "formals"));
    return type_at(section) != LABEL && !json_array_size(json_object_get(section, "labels"));
}

/* For value-result and result. Returns the formal's cell, and sets where its value goes at the return. */
static Value *bind_copy(Evaluator *evaluator, const json_t *formal, const Parameter *parameter,
                        Value *original)
{
    bool copies_in = IS(text_at(formal, "mode"), "value-result");
    Tag type = type_at(formal);

    *original = run_thunk(evaluator, parameter->value);
    if (original->tag == ARRAY) {
        Value copy = copy_array(evaluator, parameter->early.tag ? parameter->early : *original, type);

        for (size_t i = 0; !copies_in && i < copy.array->size; i++)
            *copy.array->cells[i] = (Value){.tag = copy.array->type};
        return new_cell(evaluator, copy);
    }
    if (original->tag == ADDRESS)
        *original = (Value){ADDRESS, .cell = cell_at(evaluator, *original), .rounds = original->rounds};

    Value value = parameter->early.tag ? parameter->early : load(evaluator, *original);
    if (!type && original->tag == ADDRESS)
        type = original->rounds ? INTEGER : original->cell->tag;
    value = converted(value, type);

    Value *cell = new_cell(evaluator, copies_in ? value : (Value){.tag = value.tag});
    return IS(text_at(formal, "kind"), "unspecified") ? new_cell(evaluator, (Value){ADDRESS, .cell = cell})
                                                      : cell;
}

static void copy_back(Evaluator *evaluator, Value original, Value formal)
{
    if (original.tag == ADDRESS)
        store(evaluator, original, load(evaluator, formal));
    for (size_t i = 0; original.tag == ARRAY && formal.array && i < original.array->size; i++)
        *original.array->cells[i] = converted(*formal.array->cells[i], original.array->type);
}

/* Returns the formal's cell. A formal called by reference uses the cell of its actual. */
static Value *bind(Evaluator *evaluator, const json_t *formal, const Parameter *parameter, Value *original)
{
    const char *mode = text_at(formal, "mode");
    bool is_unspecified = IS(text_at(formal, "kind"), "unspecified");
    Value actual = parameter->value;
    Tag type = type_at(formal);

    if (strstr(mode, "result") && (!is_unspecified || is_expression(evaluator, actual)))
        return bind_copy(evaluator, formal, parameter, original);
    if (actual.tag == ARRAY)
        return new_cell(evaluator, IS(mode, "value") ? copy_array(evaluator, actual, type) : actual);
    if (IS(mode, "name") || (is_unspecified && !is_expression(evaluator, actual)))
        return new_cell(evaluator, actual);
    if (type == LABEL)
        return new_cell(evaluator, thunk_value(evaluator, actual, LABEL));

    Value value = IS(mode, "value") ? parameter_value(evaluator, parameter) : run_thunk(evaluator, actual);
    bool is_number = value.tag == INTEGER || value.tag == REAL || value.tag == BOOLEAN;
    Value *cell =
        value.tag == ADDRESS ? cell_at(evaluator, value) : new_cell(evaluator, converted(value, type));
    if (is_unspecified && (is_number || value.tag == ADDRESS))
        return new_cell(evaluator, (Value){ADDRESS, .cell = cell});
    return cell;
}

static Value run_procedure(Evaluator *evaluator, Frame *frame, int64_t number)
{
    Context *context = NEW(evaluator->arena, Context);
    const size_t depth = evaluator->depth;

    *context = (Context){evaluator, .frame = frame};
    open_block(evaluator, frame, json_object_get(section_at(evaluator, number), "names"));
    frame->landing_number = number;
    setjmp(frame->landing);
    evaluator->depth = depth;
    return execute(context, frame->landing_number);
}

static Frame *new_frame(Evaluator *evaluator, Frame *access_link, int64_t level)
{
    Frame *frame = NEW(evaluator->arena, Frame);

    frame->access_link = access_link;
    frame->level = level;
    frame->cells = NEW_ARRAY(evaluator->arena, Value *, json_array_size(evaluator->names));
    frame->originals = NEW_ARRAY(evaluator->arena, Value, json_array_size(evaluator->names));
    return frame;
}

static Value call(Evaluator *evaluator, Value procedure, const Parameter *parameters, size_t count)
{
    if (procedure.tag != PROCEDURE)
        end_run(&evaluator->run, "an actual is not a procedure");
    if (procedure.json)
        return call_standard(&evaluator->run, text_at(procedure.json, "text"), parameters, count,
                             parameter_value, evaluator);

    const json_t *section = section_at(evaluator, procedure.integer);
    const json_t *formals = json_object_get(section, "formals");
    Frame *frame = new_frame(evaluator, procedure.environment, number_at(section, "level"));
    if (json_array_size(formals) != count)
        end_run(&evaluator->run, "the number of actuals is wrong");
    for (size_t i = 0; i < count; i++) {
        int64_t id = json_integer_value(json_array_get(formals, i));

        frame->cells[id] = bind(evaluator, name_entry(evaluator, id), &parameters[i], &frame->originals[id]);
    }
    return run_procedure(evaluator, frame, procedure.integer);
}

/* Gives a label if `list` is a switch, and the address of an element if it is an array. */
static Value select_item(Evaluator *evaluator, Value list, int64_t index)
{
    if (list.tag == ARRAY)
        return (Value){ADDRESS, (int64_t)((uint64_t)index - (uint64_t)list.array->lower[0]),
                       .array = list.array};

    const json_t *element = json_array_get(list.json, (size_t)index - 1);
    if (!element)
        end_run(&evaluator->run, "an index is outside its switch");
    return thunk_value(evaluator, fetch(&(Context){evaluator, .frame = list.environment}, element), LABEL);
}

/* Quadruples */

static Tag declared_type(const Evaluator *evaluator, const json_t *operand)
{
    return json_object_get(operand, "id") ? type_at(name_entry(evaluator, number_at(operand, "id")))
                                          : NOTHING;
}

/* The quadruples that have a result. */
static Value compute(Context *context, const json_t *quadruple, Value first, Value second)
{
    Evaluator *evaluator = context->evaluator;
    const char *op = text_at(quadruple, "op");

    if (IS(op, ":=") || IS(op, "inttoreal") || IS(op, "round"))
        return first;
    if (IS(op, "=[]"))
        return load(evaluator, apply_operator("+", first, second));
    if (IS(op, "=*"))
        return load(evaluator, first);
    if (IS(op, "thunk"))
        return thunk_value(evaluator, first, type_at(quadruple));
    if (IS(op, "&thunk")) {
        Value address = run_thunk(evaluator, first);

        address.rounds =
            address.rounds || declared_type(evaluator, json_object_get(quadruple, "arg1")) == INTEGER;
        return address;
    }
    if (IS(op, "select") || IS(op, "&select")) {
        Value item = select_item(evaluator, first, second.integer);

        return *op == '&' ? item : load(evaluator, item);
    }
    if (IS(op, "copy"))
        return copy_array(evaluator, first, type_at(quadruple));
    if (!IS(op, "call"))
        return apply_operator(op, first, second);

    const Parameter *parameters = context->parameters.items;
    context->parameters.count = 0;
    return call(evaluator, first, parameters, (size_t)second.integer);
}

/* The quadruples that neither jump nor return. */
static void perform(Context *context, const json_t *quadruple, Value first, Value second)
{
    Evaluator *evaluator = context->evaluator;
    const char *op = text_at(quadruple, "op");
    const json_t *arg1 = json_object_get(quadruple, "arg1"), *result = json_object_get(quadruple, "result");

    if (IS(op, "par")) {
        PUSH(evaluator->arena, context->parameters,
             (Parameter){first, json_string_value(json_object_get(quadruple, "actual")),
                         declared_type(evaluator, arg1), second});
    } else if (IS(op, "copyback")) {
        copy_back(evaluator, context->frame->originals[number_at(arg1, "id")], first);
    } else if (IS(op, "bounds")) {
        PUSH(evaluator->arena, context->parameters, (Parameter){.value = first});
        PUSH(evaluator->arena, context->parameters, (Parameter){.value = second});
    } else if (IS(op, "array")) {
        const Parameter *bounds = context->parameters.items;
        Array shape = {0};

        for (size_t k = 0; k < context->parameters.count; k += 2)
            add_dimension(evaluator, &shape, bounds[k].value.integer, bounds[k + 1].value.integer);
        context->parameters.count = 0;
        declare_array(evaluator, context->frame, number_at(arg1, "id"), shape);
    } else if (IS(op, "[]=")) {
        store(evaluator, apply_operator("+", fetch(context, result), second), first);
    } else if (IS(op, "*=")) {
        store(evaluator, fetch(context, result), first);
    } else if (!IS(op, "entry")) {
        assign(context, quadruple, compute(context, quadruple, first, second));
    }
}

static bool jump_is_taken(const char *op, Value first, Value second)
{
    if (IS(op, "j") || IS(op, "jnz"))
        return IS(op, "j") || first.integer;
    return apply_operator(op + 1, first, second).integer;
}

static Value execute(Context *context, int64_t number)
{
    Evaluator *evaluator = context->evaluator;

    if (++evaluator->depth > MOST_DEPTH)
        end_run(&evaluator->run, "the calls are too deep");
    while (++evaluator->steps < MOST_STEPS) {
        const json_t *quadruple = evaluator->code.items[number++ - FIRST_NUMBER].quadruple;
        const json_t *arg1 = json_object_get(quadruple, "arg1");
        const char *op = text_at(quadruple, "op");

        if (evaluator->run.out->length >= evaluator->enough_output)
            end_run(&evaluator->run, "there is enough output");
        if (IS(op, "block")) {
            open_block(evaluator, context->frame, json_object_get(arg1, "names"));
            continue;
        }

        Value first = fetch(context, arg1), second = fetch(context, json_object_get(quadruple, "arg2"));
        if (IS(op, "return") || IS(op, "halt")) {
            evaluator->depth--;
            return first;
        }
        if (IS(op, "goto")) {
            if (first.tag != LABEL)
                end_run(&evaluator->run, "an actual is not a label");
            first.environment->landing_number = first.integer;
            longjmp(first.environment->landing, 1);
        }
        if (*op != 'j')
            perform(context, quadruple, first, second);
        else if (jump_is_taken(op, first, second))
            number = number_at(json_object_get(quadruple, "result"), "number");
    }
    end_run(&evaluator->run, TOO_MANY_STEPS);
}

static void run_program(Evaluator *evaluator, const json_t *sections)
{
    for (size_t i = 0; i < json_array_size(sections); i++) {
        const json_t *section = json_array_get(sections, i),
                     *quadruples = json_object_get(section, "quadruples");

        for (size_t j = 0; j < json_array_size(quadruples); j++) {
            const json_t *quadruple = json_array_get(quadruples, j);

            if (number_at(quadruple, "number") != FIRST_NUMBER + (int64_t)evaluator->code.count)
                end_run(&evaluator->run, "the numbers are not in order");
            PUSH(evaluator->arena, evaluator->code, (Line){quadruple, section});
        }
    }
    if (!evaluator->code.count)
        end_run(&evaluator->run, "there is no code");
    evaluator->owns = NEW_ARRAY(evaluator->arena, Value *, json_array_size(evaluator->names));
    run_procedure(evaluator, new_frame(evaluator, NULL, 0), FIRST_NUMBER);
}

const char *evaluate_quadruples(const char *json, Text *out, size_t enough_output)
{
    json_t *listing = json_loads(json, JSON_ALLOW_NUL, NULL);
    Evaluator *evaluator = NEW(out->arena, Evaluator);

    evaluator->run.out = out;
    evaluator->enough_output = enough_output;
    evaluator->arena = out->arena;
    evaluator->names = json_object_get(listing, "names");
    if (!setjmp(evaluator->run.exit))
        run_program(evaluator, json_object_get(listing, "sections"));
    json_decref(listing);
    return evaluator->run.failure;
}
