/* Knuth's formatted output, and the other procedures of CDC ALGOL for the Cyber computers. */
#include "lang/algol/library/tables.h"

static void output(Call *call)
{
    FormatRun run = {.channel = take_integer(call)};

    format_start(call, &run);
    while (call_has_more(call))
        format_print_next(call, &run);
    format_finish(call, &run);
}

/* The procedure that outlist passes to the list procedure. */
static void item(Call *call)
{
    while (call_has_more(call))
        format_print_next(call, &library_state(call)->list);
}

static void format(Call *call)
{
    format_start(call, &library_state(call)->list);
}

/* The list procedure may call outlist too, so the outer format is saved. */
static void outlist(Call *call)
{
    static const Builtin item_procedure = PROCEDURE("item", "*", item, "(x): prints x");
    FormatRun *list = &library_state(call)->list, outer = *list;
    int64_t channel = take_integer(call);

    *list = (FormatRun){.channel = channel, .format = string_of("")};
    call_next_actual(call, NULL);
    call_next_actual(call, &item_procedure);
    format_finish(call, list);
    *list = outer;
}

const Builtin knuth_procedures[] = {
    PROCEDURE("output", "Cs*", output,
              "(channel, format, …): writes the values as the format says; algol60-dialects(7) has formats"),
    {0},
};

static const Builtin procedures[] = {
    PROCEDURE("OUTLIST", "Cpp", outlist,
              "(channel, layout, list): calls layout and then list(item); each item(x) writes x"),
    PROCEDURE("FORMAT", "s", format, "(string): sets the format of OUTLIST"),
    PROCEDURE("OUTCHARACTER", "Csi", run_outchar, "(channel, string, n): writes byte n, counting from 1"),
    PROCEDURE("INCHARACTER", "Csv", run_inchar,
              "(channel, string, v): reads a byte; v becomes its place in the string, or 0"),
    FUNCTION(TYPE_REAL, "CLOCK", "", run_processor_time, ": the processor time so far, in seconds"),
    {0},
};

const DialectRules cdc_dialect = {
    .symbols = &cdc_symbols,
    .styles = STYLE(QUOTED),
    .procedures = procedures,
    .inputs = {60, 70},
    .outputs = {61, 71},
    .ten = "\"",
    .separators = ",",
};
