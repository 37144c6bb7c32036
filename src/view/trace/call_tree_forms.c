/* The activation tree as indented text, as JSON and as a Graphviz graph. */
#include <string.h>

#include "view/json.h"
#include "view/trace/call_tree.h"

enum {
    DEEPEST_INDENT =
        32, /* a deeper call gives its depth as a number, so a recursion's text is not quadratic */
    /* Graphviz rejects a string of more than 16,384 bytes, and a node that is very wide. A byte can take five
     * as an escape. So a long label keeps only both of its ends, and is broken into lines. */
    LABEL_START = 1500,
    LABEL_END = 300,
    LABEL_LINE = 100,
};

static const char *argument_text(const CallArgument *argument)
{
    if (argument->value)
        return argument->value;
    return argument->stands_for ? argument->stands_for : argument->actual;
}

/* "fib(3) = 2" */
static void add_call(Text *out, const CallTreeNode *call)
{
    text_add(out, call->depth || strcmp(call->procedure, "program") != 0 ? call->procedure : _("program"));
    for (size_t i = 0; i < call->argument_count; i++)
        text_format(out, "%s%s", i ? ", " : "(", argument_text(&call->arguments[i]));
    text_add(out, call->argument_count ? ")" : "");
    if (call->result)
        text_format(out, " = %s", call->result);
    if (call->end == CALL_LEFT)
        text_format(out, _(", left by goto %s"), call->label);
    if (call->end == CALL_UNFINISHED && call->depth)
        text_add(out, _(", unfinished"));
}

static void add_omitted(Text *out, const CallTreeNode *call)
{
    text_format(out, PLURAL("… %zu more call", "… %zu more calls", call->omitted), call->omitted);
}

const char *call_label(Arena *arena, const CallTreeNode *call, size_t columns)
{
    Text whole = {.arena = arena}, label = {.arena = arena};

    add_call(&whole, call);
    text_add(&label, whole.length <= columns ? text_chars(&whole)
                                             : arena_excerpt(arena, text_string(&whole), columns));
    if (call->omitted) {
        text_add(&label, " ");
        add_omitted(&label, call);
    }
    return text_chars(&label);
}

static void add_indent(Text *out, size_t depth)
{
    text_add_blanks(out, 2 * (depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT));
    if (depth > DEEPEST_INDENT)
        text_format(out, "[%zu] ", depth);
}

void call_tree_text(Text *out, const CallTree *tree)
{
    for (size_t i = 0; i < tree->calls.count; i++) {
        add_indent(out, tree->calls.items[i].depth);
        add_call(out, &tree->calls.items[i]);
        text_add(out, "\n");
    }
    /* Only the last call and its ancestors were alive when the tree became full, so only they have omitted
     * calls. */
    for (const CallTreeNode *call = &LAST(tree->calls);; call = &tree->calls.items[call->parent]) {
        if (call->omitted) {
            add_indent(out, call->depth + 1);
            add_omitted(out, call);
            text_add(out, "\n");
        }
        if (!call->depth)
            break;
    }
}

static json_t *call_json(const CallTreeNode *call, size_t id)
{
    static const char *const ends[] = {
        [CALL_UNFINISHED] = "unfinished", [CALL_RETURNED] = "return", [CALL_LEFT] = "goto"};
    json_t *arguments = json_array();

    for (size_t i = 0; i < call->argument_count; i++) {
        const CallArgument *argument = &call->arguments[i];

        json_array_append_new(arguments,
                              json_pack("{ss ss ss ss* ss*}", "formal", argument->formal, "mode",
                                        mode_name(argument->mode), "actual", argument->actual, "value",
                                        argument->value, "stands_for", argument->stands_for));
    }
    return json_pack("{sI sI sI ss sI sI so ss ss* ss*}", "id", (json_int_t)id, "parent",
                     (json_int_t)call->parent, "depth", (json_int_t)call->depth, "procedure", call->procedure,
                     "line", (json_int_t)call->line, "sp", (json_int_t)call->sp, "arguments", arguments,
                     "end", ends[call->end], "result", call->result, "label", call->label);
}

/* The list is flat, because JSON readers cannot nest as deeply as a recursion can. */
void call_tree_json(Text *out, const CallTree *tree)
{
    json_t *calls = json_array();
    size_t omitted = tree->calls.items[0].omitted;

    for (size_t i = 1; i < tree->calls.count; i++) {
        json_array_append_new(calls, call_json(&tree->calls.items[i], i));
        omitted += tree->calls.items[i].omitted;
    }
    text_add_json(out, json_pack("{si so sI}", "version", JSON_VERSION, "calls", calls, "omitted",
                                 (json_int_t)omitted));
}

/* Graphviz reads both backslash escapes and HTML entities in a label. */
static void add_dot_string(Text *out, String label)
{
    size_t line_length = 0;

    text_add(out, "\"");
    for (size_t offset = 0; offset < label.length;) {
        size_t start = offset;
        int32_t character = string_next(label, &offset);

        if (start >= LABEL_START && label.length - start > LABEL_END) {
            text_add(out, label.length - offset <= LABEL_END ? "…" : "");
            continue;
        }
        if (line_length++ == LABEL_LINE) {
            text_add(out, "\\n");
            line_length = 1;
        }
        text_add(out, character == '"' || character == '\\' ? "\\" : "");
        text_add_bytes(out, label.bytes + start, offset - start);
        text_add(out, character == '&' ? "amp;" : "");
    }
    text_add(out, "\"");
}

void call_tree_dot(Text *out, const CallTree *tree)
{
    text_add(out, "digraph calls {\n    ordering=out;\n    node [shape=box, fontname=\"monospace\"];\n");
    for (size_t i = 0; i < tree->calls.count; i++) {
        const CallTreeNode *call = &tree->calls.items[i];

        text_format(out, "    n%zu [label=", i);
        add_dot_string(out, string_of(call_label(out->arena, call, SIZE_MAX)));
        text_add(out, i && call->end != CALL_RETURNED ? ", style=dashed];\n" : "];\n");
        if (i)
            text_format(out, "    n%zu -> n%zu;\n", call->parent, i);
    }
    text_add(out, "}\n");
}
