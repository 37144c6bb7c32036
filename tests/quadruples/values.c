#include "quadruples/values.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#define IS(text, word) (strcmp(text, word) == 0)

void end_run(Run *run, const char *failure)
{
    run->failure = failure;
    longjmp(run->exit, 1);
}

Value integer_value(int64_t integer)
{
    return (Value){.tag = INTEGER, .integer = integer};
}

Value real_value(double real)
{
    return (Value){.tag = REAL, .real = real};
}

static Value truth(bool holds)
{
    return (Value){.tag = BOOLEAN, .integer = holds};
}

static int64_t entier(double real)
{
    return real >= -0x1p63 && real < 0x1p63 ? (int64_t)floor(real) : 0;
}

Value converted(Value value, Tag type)
{
    if (type == REAL && value.tag == INTEGER)
        return real_value((double)value.integer);
    if (type == INTEGER && value.tag == REAL)
        return integer_value(entier(value.real) + (value.real - floor(value.real) >= 0.5));
    return value;
}

static Value power(Value base, Value exponent)
{
    double real = converted(base, REAL).real, product = 1;
    int64_t count = exponent.integer;

    if (exponent.tag == REAL)
        return real_value(pow(real, exponent.real));
    if (base.tag == INTEGER) {
        uint64_t whole = 1, square = (uint64_t)base.integer;

        for (; count > 0; count /= 2, square *= square)
            whole *= count % 2 ? square : 1;
        return integer_value((int64_t)whole);
    }
    if (count > 64 || count < -64)
        return real_value(copysign(pow(fabs(real), (double)count), count % 2 ? real : 1));
    for (int64_t i = 0; i < count || i < -count; i++)
        product *= real;
    return real_value(count < 0 ? 1 / product : product);
}

static Value relation(const char *op, bool is_less, bool is_equal, bool is_greater)
{
    if (IS(op, "<>"))
        return truth(!is_equal);
    return truth((is_less && strchr(op, '<')) || (is_equal && strchr(op, '=')) ||
                 (is_greater && strchr(op, '>')));
}

static Value on_integers(const char *op, int64_t left, int64_t right)
{
    switch (*op) {
    case '+': return integer_value((int64_t)((uint64_t)left + (uint64_t)right));
    case '-': return integer_value((int64_t)((uint64_t)left - (uint64_t)right));
    case '*': return integer_value((int64_t)((uint64_t)left * (uint64_t)right));
    case 'u': return integer_value((int64_t) - (uint64_t)left);
    case 'd': return integer_value(right == 0 || (right == -1 && left == INT64_MIN) ? 0 : left / right);
    case 'a': return truth(left && right);
    case 'o': return truth(left || right);
    case 'i': return truth(!left || right);
    case 'e': return truth(left == right);
    case 'n': return truth(!left);
    default: return relation(op, left<right, left == right, left> right);
    }
}

Value apply_operator(const char *op, Value left, Value right)
{
    if (left.tag == ARRAY || left.tag == ADDRESS) {
        int64_t index = on_integers(op, left.tag == ARRAY ? 0 : left.integer, right.integer).integer;

        return (Value){.tag = ADDRESS, .array = left.array, .integer = index};
    }
    if (*op == '^')
        return power(left, right);
    if (left.tag != REAL && right.tag != REAL && *op != '/')
        return on_integers(op, left.integer, right.integer);

    double a = converted(left, REAL).real, b = converted(right, REAL).real;
    switch (*op) {
    case '+': return real_value(a + b);
    case '-': return real_value(a - b);
    case '*': return real_value(a * b);
    case '/': return real_value(a / b);
    case 'u': return real_value(-a);
    default: return relation(op, a<b, a == b, a> b);
    }
}

static void write_value(Run *run, Value value)
{
    if (value.tag == INTEGER)
        text_format(run->out, "%" PRId64, value.integer);
    else if (value.tag == REAL)
        text_format(run->out, "%.12g", isnan(value.real) ? NAN : value.real);
    else if (value.tag == STRING)
        text_add_bytes(run->out, json_string_value(value.json), json_string_length(value.json));
    else
        text_add(run->out, value.integer ? "true" : "false");
}

static void print_array(Run *run, const char *name, const Array *array)
{
    for (size_t i = 0; i < array->size; i++) {
        size_t stride = array->size;

        text_add(run->out, name);
        for (size_t k = 0; k < array->rank; k++) {
            size_t extent = (size_t)array->extent[k];

            stride /= extent;
            text_format(run->out, "%s%" PRId64, k ? "," : "[",
                        array->lower[k] + (int64_t)(i / stride % extent));
        }
        text_add(run->out, "] = ");
        write_value(run, *array->cells[i]);
        text_add(run->out, "\n");
    }
}

static void print(Run *run, const char *name, Value value)
{
    const char *quote = value.tag == STRING ? "\"" : "";

    if (value.tag == ARRAY) {
        print_array(run, name, value.array);
        return;
    }
    if (name && value.tag != STRING)
        text_format(run->out, "%s = ", name);
    text_add(run->out, quote);
    write_value(run, value);
    text_format(run->out, "%s\n", quote);
}

/* `x` is the last actual. */
static Value standard_function(Run *run, const char *name, Value x)
{
    static const struct {
        const char *name;
        double (*function)(double);
    } functions[] = {{"abs", fabs},    {"sqrt", sqrt}, {"sin", sin}, {"cos", cos},
                     {"arctan", atan}, {"ln", log},    {"exp", exp}};
    double real = converted(x, REAL).real;

    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (IS(name, functions[i].name))
            return real_value(functions[i].function(real));
    }
    if (IS(name, "iabs"))
        return on_integers(real < 0 ? "uminus" : "+", converted(x, INTEGER).integer, 0);
    if (IS(name, "sign"))
        return integer_value((real > 0) - (real < 0));
    if (IS(name, "entier"))
        return x.tag == INTEGER ? x : integer_value(entier(real));
    if (IS(name, "length"))
        return integer_value((int64_t)json_string_length(x.json));
    if (IS(name, "maxint"))
        return integer_value(INT64_MAX);
    if (IS(name, "maxreal"))
        return real_value(DBL_MAX);
    end_run(run, IS(name, "stop") ? NULL : "the evaluator lacks a standard procedure");
}

Value call_standard(Run *run, const char *name, const Parameter *parameters, size_t count,
                    Value (*argument)(void *context, const Parameter *parameter), void *context)
{
    Value last = {0};

    for (size_t i = 0; i < count; i++) {
        last = argument(context, &parameters[i]);
        if (IS(name, "print"))
            print(run, parameters[i].name, last);
    }
    if (IS(name, "outinteger") || IS(name, "outreal")) {
        write_value(run, converted(last, IS(name, "outreal") ? REAL : INTEGER));
        text_add(run->out, " ");
    } else if (IS(name, "outstring")) {
        write_value(run, last);
    } else if (!IS(name, "print")) {
        return standard_function(run, name, last);
    }
    return (Value){0};
}
