/* Each line of the listing shows one statement twice: as three-address code, and as a quadruple. */
#include <inttypes.h>

#include "view/quadruples/listing.h"
#include "view/quadruples/notation.h"
#include "view/quadruples/sequences.h"
#include "view/style.h"

enum { NUMBER_COLUMNS = 5, STATEMENT_COLUMNS = 28, QUADRUPLE_COLUMNS = 26, SEQUENCE_INDENT = 4 };

typedef struct {
    Text *out;
    const Listing *listing;
    Arena scratch; /* holds the texts of one line */
    size_t line;   /* of the source, for the previous quadruple */
} TextWriter;

static void write_formals(Text *out, const Procedure *procedure)
{
    for (size_t i = 0; i < procedure->formals.count; i++) {
        const Symbol *formal = procedure->formals.items[i];

        text_format(out, "%s%s %s", i ? ", " : "(", mode_name(formal->mode), formal->name->text);
    }
    text_add(out, procedure->formals.count ? ")" : "");
}

static void write_heading(TextWriter *writer, const CodeSection *section)
{
    const Procedure *procedure = section->procedure;

    if (section->thunk_number) {
        text_format(writer->out, _("thunk%zu for %s, in %s\n"), section->thunk_number,
                    span_excerpt(&writer->scratch, section->actual->point.span), procedure->shown_name);
    } else if (procedure->level) {
        text_format(writer->out, "procedure %s", procedure->name);
        write_formals(writer->out, procedure);
        text_format(writer->out, _(", level %zu\n"), shown_level(procedure));
    } else {
        text_add(writer->out, _("program\n"));
    }
}

static void write_table(TextWriter *writer, const NameEntry *entry)
{
    Text *out = writer->out;

    text_format(out, "  %s %s", entry->bounds ? "array" : "switch", entry->symbol->name->text);
    for (size_t i = 0; i < entry->elements.count; i++)
        text_format(out, "%s%s", i ? ", " : " := ",
                    operand_text(&writer->scratch, writer->listing, entry->elements.items[i]));
    for (size_t i = 0; entry->bounds && i < entry->symbol->rank; i++)
        text_format(out, "%s%" PRId64 ":%" PRId64, i ? ", " : "[", entry->bounds[2 * i]->integer,
                    entry->bounds[2 * i + 1]->integer);
    if (entry->bounds)
        text_format(out, "], C = %" PRId64, fixed_array_offset(entry));
    text_add(out, "\n");
}

static void write_quadruple(TextWriter *writer, const Quadruple *quadruple, size_t number)
{
    Text *out = writer->out;
    size_t line = span_line(quadruple->point->span);
    const char *fields = quadruple_text(&writer->scratch, writer->listing, quadruple);

    for (size_t i = 0; i < quadruple->labels.count; i++)
        text_format(out, "  %s:\n", quadruple->labels.items[i]->name->text);
    text_format(out, "%*zu  ", NUMBER_COLUMNS, number);
    text_add_padded(out, statement_text(&writer->scratch, writer->listing, quadruple), STATEMENT_COLUMNS);
    text_add(out, "  ");
    text_add_padded(out, fields, line == writer->line ? 0 : QUADRUPLE_COLUMNS);
    if (line != writer->line)
        text_format(out, _("  line %zu"), line);
    text_add(out, "\n");
    writer->line = line;
}

static void write_sequence(Text *out, InstructionList sequence)
{
    for (size_t i = 0; i < sequence.count; i++) {
        const Instruction *instruction = &sequence.items[i];

        text_add_blanks(out, NUMBER_COLUMNS + 2 + SEQUENCE_INDENT);
        text_add_padded(out, instruction->text,
                        *instruction->purpose ? STATEMENT_COLUMNS - SEQUENCE_INDENT : 0);
        text_format(out, "%s%s\n", *instruction->purpose ? "  ; " : "", instruction->purpose);
    }
}

void listing_text(Text *out, const Listing *listing, bool shows_sequences)
{
    TextWriter writer = {out, listing, .scratch.memory = out->arena->memory};

    for (size_t i = 0; i < listing->sections.count; i++) {
        const CodeSection *section = listing->sections.items[i];

        text_add(out, i ? "\n" : "");
        write_heading(&writer, section);
        for (size_t j = 0; j < section->tables.count; j++)
            write_table(&writer, section->tables.items[j]);
        writer.line = 0;
        for (size_t j = 0; j < section->quadruples.count; j++) {
            const Quadruple *quadruple = &section->quadruples.items[j];

            write_quadruple(&writer, quadruple, section->first + j);
            if (shows_sequences)
                write_sequence(out, quadruple_sequence(&writer.scratch, listing, section, quadruple));
            arena_clear(&writer.scratch);
        }
    }
}
