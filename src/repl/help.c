/* The command :help. */
#include <string.h>

#include "cli/console.h"
#include "library/library.h"
#include "repl/order.h"

static void add_help_line(Text *out, const Command *command)
{
    text_add_padded(out, arena_format(out->arena, "  :%s %s", command->name, command->argument), 25);
    text_format(out, "%s\n", command->help);
}

static void add_overview(Text *out)
{
    text_add(out, "Type declarations, statements, an expression or a whole program:\n"
                  "  integer procedure twice(n); value n; integer n; twice := 2 * n\n"
                  "  twice(21)\n"
                  "Tab completes, Ctrl-R searches, and Ctrl-C drops an entry or ends a run.\n\n");
    for (const Command *command = commands; command->name; command++) {
        if (command->run == command_pass || command->run == command_break)
            text_add(out, "\n");
        add_help_line(out, command);
    }
    text_add(out, "\n:help procedures lists the standard procedures. The manual is algol60-repl(7).\n");
}

static void add_procedure_list(Text *out, Dialect dialect)
{
    const Builtin *builtin;
    size_t column = 0;

    for (size_t i = 0; (builtin = library_registry.at(i, dialect)); i++) {
        if (library_registry.find(builtin->name, dialect) != builtin)
            continue;
        if (column + strlen(builtin->name) > 78)
            column = 0;
        text_format(out, "%s%s", column ? " " : i ? "\n" : "", builtin->name);
        column += strlen(builtin->name) + 1;
    }
    text_add(out, "\n");
}

static const char mode_help[] = "  name          the default: evaluated at each use (传名)\n"
                                "  value         copied in (传值)\n"
                                "  reference     the variable itself: Pascal's var (传地址)\n"
                                "  value-result  copied in and back: copy-restore (传结果)\n"
                                "  result        only copied back\n"
                                "  need          evaluated at the first use\n"
                                "  macro         like name, but the callee's names capture the actual's\n";

Outcome command_help(const Order *order)
{
    const char *name = order->argument + (order->argument[0] == ':');
    Dialect dialect = order->repl->session->settings.dialect;
    const Command *command = command_named(string_of(name));
    const Builtin *builtin = name == order->argument ? library_registry.find(name, dialect) : NULL;
    Text out = {.arena = order->arena};

    if (!*name)
        add_overview(&out);
    if (strcmp(name, "procedures") == 0)
        add_procedure_list(&out, dialect);
    if (builtin)
        text_format(&out, "%s%s%s%s\n", builtin->result == TYPE_NONE ? "" : type_name(builtin->result),
                    builtin->result == TYPE_NONE ? "" : " ", builtin->name, builtin->help);
    if (command)
        add_help_line(&out, command);
    if (command && command->run == command_compare)
        text_add(&out, "  :compare=name,value ENTRY picks modes; static and dynamic add the scope rules\n");
    if (command && command->run == command_pass)
        text_add(&out, mode_help);
    if (out.length)
        return answer(text_chars(&out));
    complain("there is no command or standard procedure '%s'; try :help, or :help procedures", name);
    return OUTCOME_REJECTED;
}
