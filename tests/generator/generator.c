#include "generator/generator.h"

#include <string.h>

#include "generator/grammar.h"

enum { STATEMENT_DEPTH = 3, EXPRESSION_DEPTH = 3, LABELS = 3 };

typedef struct {
    Text text;
    uint64_t state;
    bool has_objects;
    size_t calm;                 /* one shape in so many is a risk */
    int statements, expressions; /* how much deeper each may nest */
} Generator;

static void write_block(Generator *generator, const Heading *owner);

/* SplitMix64, so that the C library has no say. */
static size_t below(Generator *generator, size_t bound)
{
    uint64_t bits = generator->state += 0x9E3779B97F4A7C15U;

    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return (size_t)((bits ^ bits >> 31) % bound);
}

static bool one_in(Generator *generator, size_t count)
{
    return below(generator, count) == 0;
}

static const char *pick(Generator *generator, const char *const *shapes)
{
    size_t count = 1;

    while (shapes[count])
        count++;
    return shapes[below(generator, count)];
}

static void write_shape(Generator *generator, const char *shape);

static void write_rule(Generator *generator, char letter)
{
    const Rule *rule = &grammar_rules[(unsigned char)letter];
    int *depth = letter == 's' || letter == 'a' ? &generator->statements : &generator->expressions;

    if (generator->has_objects && object_rules[(unsigned char)letter].leaves &&
        (!rule->leaves || one_in(generator, 4)))
        rule = &object_rules[(unsigned char)letter];
    if (rule->risks && one_in(generator, generator->calm)) {
        write_shape(generator, pick(generator, rule->risks));
    } else if (rule->branches && *depth > 0 && below(generator, 5) < (letter == 'a' ? 2U : 3U)) {
        --*depth;
        write_shape(generator, pick(generator, rule->branches));
        ++*depth;
    } else {
        write_shape(generator, pick(generator, rule->leaves));
    }
}

static void write_shape(Generator *generator, const char *shape)
{
    Text *text = &generator->text;
    const char *remembered = "";

    for (; *shape; shape++) {
        size_t start = text->length;

        if (*shape == '~') {
            text_add(text, remembered);
        } else if (*shape == '&') {
            write_rule(generator, *++shape);
            remembered = arena_copy(text->arena, text->bytes + start, text->length - start);
        } else if (*shape != '$') {
            text_add_bytes(text, shape, 1);
        } else if (*++shape == '$') {
            text_add(text, "\n");
        } else if (*shape == 'B') {
            write_block(generator, NULL);
        } else {
            write_rule(generator, *shape);
        }
    }
}

static void write_heading(Generator *generator, const Heading *heading)
{
    static const char *const clauses[] = {"value",        "value",     "value", "value", "value",
                                          "value",        "value",     "name",  "need",  "result",
                                          "value result", "reference", NULL};
    Text *text = &generator->text, specifications = {.arena = text->arena};

    text_format(text, "%sprocedure %s", heading->type, heading->name);
    for (const Formal *formal = heading->formals; formal->name; formal++)
        text_format(text, "%s%s", formal == heading->formals ? "(" : ", ", formal->name);
    text_add(text, heading->formals[0].name ? "); " : "; ");
    for (const Formal *formal = heading->formals; formal->name; formal++) {
        bool has_value =
            !strstr(formal->specifier, "procedure") && !strstr("label switch string", formal->specifier);
        bool has_clause = has_value && one_in(generator, 2);

        if (has_clause)
            text_format(text, "%s %s; ", pick(generator, clauses), formal->name);
        if (has_clause || strstr(formal->specifier, "ref(") || !one_in(generator, 5))
            text_format(&specifications, "%s %s; ", formal->specifier, formal->name);
    }
    text_add(text, text_chars(&specifications));
}

static void write_procedure(Generator *generator, const Heading *heading)
{
    write_heading(generator, heading);
    /* Such a function calls nothing, so it needs no fuel. The fast tree puts it in the place of its call. */
    if (heading->leaf && one_in(generator, 4)) {
        text_format(&generator->text, "%s := ", heading->name);
        write_shape(generator, heading->leaf);
        write_shape(generator, ";$$");
        return;
    }
    generator->statements--;
    write_shape(generator, "$$begin fuel := fuel - 1; ");
    if (strstr(heading->type, "ref("))
        text_format(&generator->text, "%s :- first; ", heading->name);
    write_shape(generator, "if fuel > 0 then ");
    if (heading->result && one_in(generator, 2)) {
        text_format(&generator->text, "%s := ", heading->name);
        write_shape(generator, heading->result);
    } else {
        write_block(generator, heading);
    }
    write_shape(generator, " end;$$");
    generator->statements++;
}

/* `owner` is the procedure whose body this is, if any. */
static void write_block(Generator *generator, const Heading *owner)
{
    write_shape(generator, "begin integer unused; ");
    for (const char *const *declaration = grammar_declarations; *declaration; declaration++) {
        if (one_in(generator, 8)) {
            write_shape(generator, *declaration);
            write_shape(generator, "; ");
        }
    }
    write_shape(generator, "$$");
    for (const Heading *heading = grammar_headings; heading->name; heading++) {
        if (heading != owner && generator->statements > 0 && one_in(generator, 30))
            write_procedure(generator, heading);
    }
    for (size_t label = 1, count = 1 + below(generator, LABELS); label <= count; label++) {
        if (one_in(generator, 4))
            text_format(&generator->text, "l%zu: ", label);
        write_shape(generator, "$s;$$");
    }
    if (owner && owner->result) {
        text_format(&generator->text, "%s := ", owner->name);
        write_shape(generator, owner->result);
    }
    write_shape(generator, " end");
}

const char *generate_program(Arena *arena, uint64_t seed, bool has_objects)
{
    Generator generator = {
        .text.arena = arena, .state = seed, .has_objects = has_objects, .statements = STATEMENT_DEPTH};

    generator.calm = (size_t)40 << below(&generator, 7);
    generator.expressions = 1 + (int)below(&generator, EXPRESSION_DEPTH);
    write_shape(&generator, "begin ");
    write_shape(&generator, has_objects ? object_declarations : "");
    write_shape(&generator, grammar_prologue);
    for (const char *const *declaration = grammar_declarations; *declaration; declaration++) {
        write_shape(&generator, *declaration);
        write_shape(&generator, ";$$");
    }
    generator.statements--;
    for (const Heading *heading = grammar_headings; heading->name; heading++)
        write_procedure(&generator, heading);
    for (const Heading *heading = object_headings; has_objects && heading->name; heading++)
        write_procedure(&generator, heading);
    generator.statements++;
    write_shape(&generator, has_objects ? object_first_values : "");
    write_shape(&generator, grammar_first_values);
    for (int label = 1; label <= LABELS; label++) {
        text_format(&generator.text, "l%d: ", label);
        write_shape(&generator, "$s;$$$s;$$$s;$$$s;$$");
    }
    write_shape(&generator, has_objects ? object_last_values : "");
    write_shape(&generator, grammar_epilogue);
    return text_chars(&generator.text);
}
