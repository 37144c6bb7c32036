/* The names that a program need not declare. Each gets its symbol when it is first used. */
#include <math.h>

#include "lang/pascal/check/checker.h"

static const struct {
    const char *name;
    int64_t low, high;
} integer_types[] = {
    {"shortint", INT8_MIN, INT8_MAX},
    {"int8", INT8_MIN, INT8_MAX},
    {"byte", 0, UINT8_MAX},
    {"uint8", 0, UINT8_MAX},
    {"smallint", INT16_MIN, INT16_MAX},
    {"int16", INT16_MIN, INT16_MAX},
    {"word", 0, UINT16_MAX},
    {"uint16", 0, UINT16_MAX},
    {"longint", INT32_MIN, INT32_MAX},
    {"int32", INT32_MIN, INT32_MAX},
    {"longword", 0, UINT32_MAX},
    {"cardinal", 0, UINT32_MAX},
    {"dword", 0, UINT32_MAX},
    {"uint32", 0, UINT32_MAX},
    {"int64", INT64_MIN, INT64_MAX},
    {"nativeint", INT64_MIN, INT64_MAX},
    {"sizeint", INT64_MIN, INT64_MAX},
    {"ptrint", INT64_MIN, INT64_MAX},
};

#define TYPE_AT(member) offsetof(StandardTypes, member)

static const struct {
    const char *name;
    PascalUnit unit;
    size_t offset;
} other_types[] = {
    {"integer", FROM_ISO, TYPE_AT(integer)},
    {"boolean", FROM_ISO, TYPE_AT(boolean)},
    {"char", FROM_ISO, TYPE_AT(character)},
    {"real", FROM_ISO, TYPE_AT(reals[PASCAL_DOUBLE])},
    {"text", FROM_ISO, TYPE_AT(text)},
    {"qword", FROM_SYSTEM, TYPE_AT(qword)},
    {"uint64", FROM_SYSTEM, TYPE_AT(qword)},
    {"nativeuint", FROM_SYSTEM, TYPE_AT(qword)},
    {"sizeuint", FROM_SYSTEM, TYPE_AT(qword)},
    {"textfile", FROM_SYSTEM, TYPE_AT(text)},
    {"ansichar", FROM_SYSTEM, TYPE_AT(character)},
    {"single", FROM_SYSTEM, TYPE_AT(reals[PASCAL_SINGLE])},
    {"double", FROM_SYSTEM, TYPE_AT(reals[PASCAL_DOUBLE])},
    {"extended", FROM_SYSTEM, TYPE_AT(reals[PASCAL_EXTENDED])},
    {"float", FROM_MATH, TYPE_AT(reals[PASCAL_EXTENDED])},
    {"string", FROM_SYSTEM, TYPE_AT(string)},
    {"shortstring", FROM_SYSTEM, TYPE_AT(string)},
    {"ansistring", FROM_SYSTEM, TYPE_AT(long_string)},
};

const char *const pascal_unit_names[] = {
    [FROM_SYSTEM] = "system", [FROM_MATH] = "math", [FROM_SYSUTILS] = "sysutils", [FROM_CRT] = "crt"};

static const char *const colours[] = {
    "black",    "blue",      "green",      "cyan",      "red",      "magenta",      "brown",  "lightgray",
    "darkgray", "lightblue", "lightgreen", "lightcyan", "lightred", "lightmagenta", "yellow", "white"};
static const char *const standard_files[] = {
    [STANDARD_INPUT] = "input", [STANDARD_OUTPUT] = "output", [STANDARD_ERROR] = "stderr"};
static const PascalRoutine *const routine_lists[] = {pascal_number_routines, pascal_string_routines,
                                                     pascal_file_routines};

static DataType *standard_type(PascalChecker *checker, DataType *type, const char *name)
{
    pascal_describe(checker, type, name)->is_standard = true;
    return type;
}

static DataType *ordinal_type(PascalChecker *checker, DataKind kind, const char *name, int64_t low,
                              int64_t high)
{
    return standard_type(checker, datatype_new(checker->arena, kind, low, high), name);
}

void pascal_make_standard_types(PascalChecker *checker)
{
    static const char *const reals[] = {"single", "real", "extended"};
    static const int64_t sizes[] = {4, 8, 10}, alignments[] = {4, 8, 16};
    StandardTypes *types = &checker->types;
    DataType *error = datatype_new(checker->arena, DATA_INTEGER, 0, 0);
    DataType *qword = ordinal_type(checker, DATA_INTEGER, "qword", INT64_MIN, INT64_MAX);
    DataType *stream = ordinal_type(checker, DATA_ENUMERATION, "text", STANDARD_INPUT, STANDARD_ERROR);

    pascal_describe(checker, error, "?")->is_error = true;
    types->error = error;
    types->wide = ordinal_type(checker, DATA_INTEGER, "integer", INT64_MIN, INT64_MAX);
    types->integer = ordinal_type(checker, DATA_INTEGER, "integer",
                                  checker->mode.is_iso ? -INT32_MAX : INT32_MIN, INT32_MAX);
    types->whole = checker->mode.is_iso ? types->integer : types->wide;
    types->cardinal = ordinal_type(checker, DATA_INTEGER, "cardinal", 0, UINT32_MAX);
    types->natural = ordinal_type(checker, DATA_INTEGER, "integer", 0, INT64_MAX);
    qword->is_unsigned = true;
    types->qword = qword;
    stream->constants = standard_files;
    stream->constant_count = COUNT_OF(standard_files);
    types->stream = stream;
    types->boolean = ordinal_type(checker, DATA_BOOLEAN, "boolean", 0, 1);
    types->character = ordinal_type(checker, DATA_CHARACTER, "char", 0, UINT8_MAX);
    for (PascalPrecision precision = PASCAL_SINGLE; precision <= PASCAL_EXTENDED; precision++) {
        DataType *real = datatype_new(checker->arena, DATA_REAL, 0, 0);

        *pascal_describe(checker, real, reals[precision]) =
            (PascalDetails){.bytes = sizes[precision],
                            .alignment = alignments[precision],
                            .precision = precision,
                            .is_standard = true};
        types->reals[precision] = real;
    }

    DataType *text = datatype_of(checker->arena, DATA_FILE, types->character);
    PascalDetails *details = pascal_describe(checker, text, "text");
    details->is_text = details->is_standard = true;
    types->text = text;
    types->nil = standard_type(checker, datatype_of(checker->arena, DATA_POINTER, NULL), "nil");
    types->string = standard_type(checker, pascal_string_type(checker, PASCAL_SHORT_STRING), "string");

    DataType *long_string = datatype_of(checker->arena, DATA_DYNAMIC_ARRAY, types->character);
    long_string->low = 1;
    types->long_string = standard_type(checker, long_string, "ansistring");
}

static const DataType *find_type(PascalChecker *checker, const char *name, PascalUnit *unit)
{
    *unit = checker->mode.has_free_declarations ? FROM_ISO : FROM_SYSTEM;
    if (pascal_switch_is_on(checker->mode, 'h') && strcmp(name, "string") == 0)
        return checker->types.long_string;
    for (size_t i = 0; i < COUNT_OF(integer_types); i++) {
        if (strcmp(integer_types[i].name, name) == 0)
            return ordinal_type(checker, DATA_INTEGER, integer_types[i].name, integer_types[i].low,
                                integer_types[i].high);
    }
    for (size_t i = 0; i < COUNT_OF(other_types); i++) {
        *unit = other_types[i].unit;
        if (strcmp(other_types[i].name, name) == 0)
            return *(const DataType **)(void *)((char *)&checker->types + other_types[i].offset);
    }
    return NULL;
}

static CheckedExpr *find_constant(PascalChecker *checker, const char *name, Span span, PascalUnit *unit)
{
    *unit = FROM_ISO;
    if (strcmp(name, "true") == 0 || strcmp(name, "false") == 0)
        return pascal_ordinal(checker, checker->types.boolean, span, name[0] == 't');
    if (strcmp(name, "maxint") == 0)
        return pascal_integer(checker, span, INT32_MAX);
    *unit = FROM_SYSTEM;
    if (strcmp(name, "maxlongint") == 0 || strcmp(name, "maxsmallint") == 0)
        return pascal_integer(checker, span, strcmp(name, "maxlongint") == 0 ? INT32_MAX : INT16_MAX);
    if (strcmp(name, "pi") == 0)
        return pascal_real(checker, span, M_PI);
    if (strcmp(name, "lineending") == 0 || strcmp(name, "slinebreak") == 0)
        return pascal_string(checker, span, string_of("\n"));
    *unit = FROM_CRT;
    if (strcmp(name, "blink") == 0)
        return pascal_integer(checker, span, 128);
    for (size_t i = 0; i < COUNT_OF(colours); i++) {
        if (strcmp(name, colours[i]) == 0)
            return pascal_integer(checker, span, (int64_t)i);
    }
    return NULL;
}

static bool find_routine(StandardSymbol *found, const char *name, PascalUnit *unit)
{
    for (const SpecialRoutine *special = pascal_special_routines; special->name; special++) {
        if (strcmp(special->name, name) == 0) {
            *unit = special->unit;
            found->special = special;
            found->symbol.type = special->function ? TYPE_ANY : TYPE_NONE;
            return true;
        }
    }
    found->routine = pascal_find_routine(name);
    if (!found->routine)
        return false;
    *unit = found->routine->unit;
    found->symbol.type = found->routine->result ? TYPE_ANY : TYPE_NONE;
    return true;
}

const PascalRoutine *pascal_find_routine(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(routine_lists); i++) {
        for (const PascalRoutine *routine = routine_lists[i]; routine->primitive.name; routine++) {
            if (strcmp(routine->primitive.name, name) == 0)
                return routine;
        }
    }
    return NULL;
}

/* `input` and `output` take no cells of the program's record, so that its picture is the book's. They are own
 * variables, and only a program that uses their names has them. */
static Symbol *standard_file_variable(PascalChecker *checker, PascalName name, int64_t number)
{
    Scope *scope = checker->base.scope;

    checker->base.scope = checker->program_scope;

    Symbol *file =
        checker_new_symbol(&checker->base, (Identifier){name.name, name.span}, KIND_SIMPLE, TYPE_AGGREGATE);
    file->datatype = checker->types.text;
    file->storage = STORAGE_OWN;
    file->id = checker->base.unit->next_id++;
    checker_allocate(&checker->base, file);

    CheckedExpr *variable = pascal_variable(checker, file, name.span);
    CheckedExprList operands = OPERANDS(checker, variable, pascal_standard_file(checker, number, name.span));
    PUSH(checker->arena, checker->program->prologue,
         implicit(
             pascal_evaluate(checker, pascal_apply(checker, &pascal_connect, NULL, name.span, operands))));
    checker->base.scope = scope;
    return file;
}

Symbol *pascal_standard_name(PascalChecker *checker, PascalName name, PascalUnit *unit)
{
    const char *text = name.name->text;
    StandardSymbol found = {.symbol = {.name = name.name}};

    for (int64_t number = STANDARD_INPUT; number <= (checker->mode.is_iso ? STANDARD_OUTPUT : STANDARD_ERROR);
         number++) {
        if (strcmp(text, standard_files[number]) == 0)
            return standard_file_variable(checker, name, number);
    }
    if ((found.symbol.datatype = find_type(checker, text, unit))) {
        found.symbol.kind = KIND_TYPE;
    } else if ((found.symbol.value = find_constant(checker, text, name.span, unit))) {
        found.symbol.kind = KIND_CONSTANT;
    } else if (find_routine(&found, text, unit)) {
        found.symbol.kind = KIND_PROCEDURE;
    } else {
        *unit = FROM_ISO;
        return NULL;
    }
    if (!(checker->units >> *unit & 1))
        return NULL;

    StandardSymbol *kept = NEW(checker->arena, StandardSymbol);
    *kept = found;
    kept->symbol.id = checker->base.unit->next_id++;
    return &kept->symbol;
}

void pascal_offer_standard_names(const PascalChecker *checker, Nearest *nearest)
{
    static const char *const common[] = {"true", "false", "maxint", "longint", "begin", "end"};

    for (size_t i = 0; i < COUNT_OF(common); i++)
        nearest_offer(nearest, common[i]);
    for (size_t i = 0; i < COUNT_OF(other_types); i++)
        nearest_offer(nearest, other_types[i].name);
    for (const SpecialRoutine *special = pascal_special_routines; special->name; special++)
        nearest_offer(nearest, special->name);
    for (size_t i = 0; i < COUNT_OF(routine_lists); i++) {
        for (const PascalRoutine *routine = routine_lists[i]; routine->primitive.name; routine++) {
            if (checker->units >> routine->unit & 1)
                nearest_offer(nearest, routine->primitive.name);
        }
    }
}
