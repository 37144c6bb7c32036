/* The command :help. */
#include <string.h>

#include "lang/languages.h"
#include "repl/commands.h"

static void add_help_line(Text *out, const Command *command)
{
    text_add_padded(out, arena_format(out->arena, "  :%s %s", command->name, _(command->argument)), 25);
    text_format(out, "%s\n", _(command->help));
}

static void add_commands(Text *out, unsigned left_out)
{
    for (const Command *command = commands; command->help; command++) {
        if (command->run == command_pass || command->run == command_break)
            text_add(out, "\n");
        if (!(command->flags & left_out))
            add_help_line(out, command);
    }
}

static void add_overview(Text *out)
{
    text_add(out, _("Type declarations, statements, an expression or a whole program:\n"
                    "  integer procedure twice(n); value n; integer n; twice := 2 * n\n"
                    "  twice(21)\n"
                    "Tab completes, Ctrl-R searches, and Ctrl-C drops an entry or ends a run.\n\n"));
    add_commands(out, 0);
    text_add(out, _("\n:help procedures lists the standard procedures, and :help for shows a statement.\n"
                    "The manual is algol60-repl(7).\n"));
}

static void add_procedure_list(Text *out, unsigned dialect)
{
    const Builtin *builtin;
    size_t column = 0;

    for (size_t i = 0; (builtin = FIRST_LANGUAGE->prompt->procedure_at(i, dialect)); i++) {
        if (FIRST_LANGUAGE->prompt->find_procedure(builtin->name, dialect) != builtin)
            continue;
        if (column + strlen(builtin->name) > 78)
            column = 0;
        text_format(out, "%s%s", column ? " " : i ? "\n" : "", builtin->name);
        column += strlen(builtin->name) + 1;
    }
    text_add(out, "\n");
}

static const char *const mode_help =
    N_("  name          the default: evaluated at each use (传名)\n"
       "  value         copied in (传值)\n"
       "  reference     the variable itself: Pascal's var (传地址)\n"
       "  value-result  copied in and back: copy-restore (传结果)\n"
       "  result        only copied back\n"
       "  need          evaluated at the first use\n"
       "  macro         like name, but the callee's names capture the actual's\n");

static const char *const place_help = N_("  12, prog.alg:12  a line\n"
                                         "  L6, fib          a label, or the start of a procedure\n"
                                         "  fib(1), p(_, i)  a call with these actuals; _ stands for any\n"
                                         "  return fib(1)    the end of such a call\n"
                                         "  fib(1):5         only the fifth time\n"
                                         "  fib if n < 2     only when the condition holds there\n");

/* Each row has the keywords that it explains, with a blank on both sides of each. */
static const struct {
    const char *keywords, *text;
} keyword_help[] = {
    {" for step until while do ", N_("  for i := 1 step 1 until n do STATEMENT\n"
                                     "  for i := 2, 3, 5 do STATEMENT\n"
                                     "  for x := x / 2 while x > 1 do STATEMENT\n")},
    {" if then else ", N_("  if x < 0 then STATEMENT\n"
                          "  if x < 0 then STATEMENT else STATEMENT\n"
                          "  y := if x < 0 then -x else x\n")},
    {" begin end ", N_("  begin DECLARATION; ...; STATEMENT; ... end\n"
                       "Declarations come first. A semicolon stands between two parts.\n")},
    {" goto label switch ", N_("  again: STATEMENT; goto again\n"
                               "  switch s := L1, L2; goto s[2]\n")},
    {" integer real Boolean boolean true false own ",
     N_("  integer i, j; real x; Boolean b; b := true\n"
        "  own integer count\n"
        "An own variable keeps its value from one entry into its block to the next.\n")},
    {" array ", "  integer array a[1:10]; real array m[1:n, 1:n]\n"
                "  m[i, j] := a[i]\n"},
    {" procedure value string ",
     N_("  integer procedure twice(n); value n; integer n; twice := 2 * n\n"
        "  procedure say(s); string s; outstring(1, s)\n"
        "A parameter is called by name unless 'value' lists it. :help pass has the other modes.\n")},
    {" while ", N_("  while x > 1 do STATEMENT\n")},
    {" class ref new none this is in qua virtual ",
     N_("  class node(key, next); integer key; ref(node) next; ;\n"
        "  ref(node) p; p :- new node(1, none); p.key := p.key + 1\n"
        "  if p.next == none then dispose(p)\n"
        "algol60-heap(7) describes subclasses, virtual procedures and the collectors.\n")},
    {" comment ", N_("  comment any text up to the next semicolon;\n")},
};

static void add_keyword(Text *out, const char *name)
{
    const char *wanted = arena_format(out->arena, " %s ", name);

    for (size_t i = 0; i < COUNT_OF(keyword_help); i++) {
        if (strstr(keyword_help[i].keywords, wanted))
            text_add(out, _(keyword_help[i].text));
    }
}

static void add_command(Text *out, const Command *command)
{
    /* A word of other debuggers gets the help of the command that does the same. */
    for (const Command *listed = commands; !command->help && listed->help; listed++)
        command = listed->run == command->run ? listed : command;
    if (!command->help)
        return;
    add_help_line(out, command);
    if (command->run == command_compare)
        text_add(out, _("  :compare=name,value ENTRY picks modes; static and dynamic add the scope rules\n"));
    if (command->run == command_pass)
        text_add(out, _(mode_help));
    if (command->run == command_break)
        text_add(out, _(place_help));
}

/* The samples and the standard procedures above are those of the prompt's language, so they are left out. */
static Outcome help_in_other_language(const CommandArgs *args, const SourceLanguage *language,
                                      const char *name)
{
    const Command *command = command_named(string_of(name));

    if (command) {
        add_command(args->reply, command);
    } else if (*name) {
        return repl_error(args->repl, "there is no command '%s'; try :help, or the manual algol60-%s(7)",
                          name, language->name);
    } else {
        text_format(args->reply, _("Type an expression or a statement of %s, or one of these commands:\n\n"),
                    language->title);
        add_commands(args->reply, COMMAND_BETWEEN_RUNS);
        text_format(args->reply, _("\nThe manuals are algol60-repl(7) and algol60-%s(7).\n"), language->name);
    }
    return OUTCOME_DONE;
}

Outcome command_help(const CommandArgs *args)
{
    bool has_colon = args->argument[0] == ':';
    const char *name = args->argument + has_colon;
    unsigned dialect = language_dialect(FIRST_LANGUAGE, args->repl->session->settings.dialect);
    const Command *command = command_named(string_of(name));
    const Builtin *builtin = has_colon ? NULL : FIRST_LANGUAGE->prompt->find_procedure(name, dialect);
    const RunPosition *stop = args->repl->run.stop;
    const SourceLanguage *language = stop ? stop->point->scope->procedure->language : FIRST_LANGUAGE;
    Text *out = args->reply;

    if (!language->prompt)
        return help_in_other_language(args, language, name);
    if (!*name)
        add_overview(out);
    if (strcmp(name, "procedures") == 0)
        add_procedure_list(out, dialect);
    if (builtin)
        text_format(out, "%s%s%s%s\n", builtin->result == TYPE_NONE ? "" : type_name(builtin->result),
                    builtin->result == TYPE_NONE ? "" : " ", builtin->name, _(builtin->help));
    if (command)
        add_command(out, command);
    if (!has_colon)
        add_keyword(out, name);
    if (out->length)
        return OUTCOME_DONE;
    return repl_error(args->repl,
                      "there is no command or standard procedure '%s'; try :help, or :help procedures", name);
}
