/* Finds what uses a declaration, and declares all of that again. */
#include <stdlib.h>
#include <string.h>

#include "debug/describe.h"
#include "lang/languages.h"
#include "machine/array.h"
#include "machine/record.h"
#include "repl/mending.h"

/* One declaration. An entry may cause all code to be built again, so this keeps no symbol. */
typedef struct {
    uint32_t id;
    const char *name;
    String text;
    size_t unit;
    Mode pass;
    unsigned dialect;
    const char *newer_name; /* a name that it uses, and that something else has hidden since; or NULL */
} Piece;

typedef struct {
    const CommandArgs *args;
    uint32_t id;
    VECTOR(Piece) pieces; /* the edited one, and then its users in order of declaration */
    size_t declared;      /* how many of them have been declared again */
} Mending;

const Symbol *declaration_named(Arena *arena, const Scope *scope, const char *name)
{
    Text joined = {.arena = arena};

    for (; *name; name++)
        text_add_bytes(&joined, name, *name != ' ');
    return visible_symbol(scope, text_chars(&joined));
}

/* Other variables may share the text of a variable, so it gets a declaration of its own. */
static String text_of(Arena *arena, const Session *session, const Symbol *symbol)
{
    const Machine *machine = &session->machine;
    Span span = session->code.declarations.items[symbol->id].text;
    Text text = {.arena = arena};

    if (symbol->kind == KIND_SIMPLE || symbol->kind == KIND_ARRAY) {
        describe_heading(&text, symbol);
        if (symbol->kind == KIND_ARRAY)
            text_add(&text, dope_bounds_text(arena, symbol_cell(machine, symbol, machine->base)));
        return text_string(&text);
    }

    /* The first line keeps its indentation, so that it stands in line with the others. */
    String line = source_line(span.source, span_line(span));
    text_add_bytes(&text, line.bytes, strspn(line.bytes, " \t"));
    text_add_bytes(&text, span_text(span).bytes, span_text(span).length);
    return text_string(&text);
}

static Piece piece_for(const Mending *mending, const Symbol *symbol, const bool *is_mended)
{
    const Session *session = mending->args->repl->session;
    const Declaration *declaration = &session->code.declarations.items[symbol->id];
    const CheckOptions *options = &session->kept.items[declaration->unit].options;
    Piece piece = {symbol->id,
                   symbol->name->text,
                   text_of(mending->args->arena, session, symbol),
                   declaration->unit,
                   options->pass,
                   symbol->procedure ? symbol->procedure->dialect : options->dialect,
                   NULL};

    for (size_t i = 0; i < declaration->used.count; i++) {
        const Symbol *used = declaration->used.items[i];

        if (!is_mended[used->name->id] && environment_find(&session->code.environment, used->name) != used)
            piece.newer_name = used->name->text;
    }
    return piece;
}

static int compare_pieces(const void *a, const void *b)
{
    const Piece *left = a, *right = b;

    return (left->id > right->id) - (left->id < right->id);
}

/* A user of any earlier declaration of a name counts as a user of the name. */
static Outcome find_pieces(void *context, RunPosition at)
{
    Mending *mending = context;
    Arena *arena = mending->args->arena;
    const Session *session = mending->args->repl->session;
    const KeptCode *code = &session->code;
    bool *is_mended = NEW_ARRAY(arena, bool, session->shared.names.count);
    VECTOR(const Symbol *) found = {0};

    (void)at;
    PUSH(arena, found, code->declarations.items[mending->id].symbol);
    is_mended[found.items[0]->name->id] = true;
    for (size_t i = 0; i < found.count; i++) {
        for (const Symbol *used = found.items[i]; used; used = code->declarations.items[used->id].hides) {
            const SymbolList *users = &code->declarations.items[used->id].users;

            for (size_t j = 0; j < users->count; j++) {
                const Name *name = users->items[j]->name;

                if (is_mended[name->id] || environment_find(&code->environment, name) != users->items[j])
                    continue;
                is_mended[name->id] = true;
                PUSH(arena, found, users->items[j]);
            }
        }
    }
    for (size_t i = 0; i < found.count; i++)
        PUSH(arena, mending->pieces, piece_for(mending, found.items[i], is_mended));
    qsort(mending->pieces.items + 1, found.count - 1, sizeof(Piece), compare_pieces);
    return OUTCOME_DONE;
}

/* Takes the pieces from mending->declared up to `end` as one entry, under the mode and dialect of the first.
 */
static Outcome declare(Mending *mending, size_t end, bool only_checks)
{
    Repl *repl = mending->args->repl;
    Settings *settings = &repl->session->settings;
    const Piece *first = &mending->pieces.items[mending->declared];
    const char *dialect = settings->dialect;
    Mode pass = settings->pass;
    Text text = {.arena = mending->args->arena};

    for (const Piece *piece = first; piece < mending->pieces.items + end; piece++) {
        text_add(&text, piece == first ? "" : ";\n");
        text_add_bytes(&text, piece->text.bytes, piece->text.length);
    }
    settings->pass = first->pass;
    settings->dialect = first->dialect ? FIRST_LANGUAGE->dialects[first->dialect - 1] : NULL;

    Input input = {.name = arena_format(text.arena, "<edit %s>", first->name), .text = text_string(&text)};
    Request request = {
        &input, 1, .is_entry = true, .keeps = true, .only_checks = only_checks, .mends_users = true};
    Outcome outcome = repl_execute(repl, &request, NULL);
    settings->pass = pass;
    settings->dialect = dialect;
    if (outcome == OUTCOME_DONE && !only_checks)
        mending->declared = end;
    return outcome;
}

static bool fit_in_one_entry(Mending *mending)
{
    const Piece *pieces = mending->pieces.items;

    for (size_t i = 1; i < mending->pieces.count; i++) {
        if (pieces[i].pass != pieces[0].pass || pieces[i].dialect != pieces[0].dialect)
            return false;
    }
    mending->args->repl->holds_messages = true;

    Outcome outcome = declare(mending, mending->pieces.count, true);
    repl_release_messages(mending->args->repl, false);
    return outcome == OUTCOME_DONE;
}

/* One entry is best, because its procedures may call each other. Otherwise the edited piece goes first, and
 * the others follow in the groups in which they were written. */
static Outcome declare_all(Mending *mending)
{
    const Piece *pieces = mending->pieces.items;
    size_t count = mending->pieces.count;
    Outcome outcome = declare(mending, fit_in_one_entry(mending) ? count : 1, false);

    while (outcome == OUTCOME_DONE && mending->declared < count) {
        size_t end = mending->declared;

        while (end < count && pieces[end].unit == pieces[mending->declared].unit)
            end++;
        outcome = declare(mending, end, false);
    }
    return outcome;
}

static const char *names_of(const Mending *mending, size_t start, size_t end)
{
    Text names = {.arena = mending->args->arena};

    for (size_t i = start; i < end; i++)
        text_format(&names, "%s%s", i > start ? ", " : "", mending->pieces.items[i].name);
    return text_chars(&names);
}

static Outcome finish(void *context, RunPosition at)
{
    const Mending *mending = context;
    const CommandArgs *args = mending->args;
    const Piece *pieces = mending->pieces.items;
    Session *session = args->repl->session;
    SymbolList old = {0};
    Text lost = {.arena = args->arena};

    (void)at;
    for (size_t i = 0; i < mending->declared; i++)
        PUSH(args->arena, old, (Symbol *)session->code.declarations.items[pieces[i].id].symbol);
    carry_values(session, old, &lost);
    if (mending->declared == 1)
        text_format(args->reply, _("%s is declared again\n"), pieces[0].name);
    else
        text_format(args->reply, _("%s is declared again, and so is what uses it: %s\n"), pieces[0].name,
                    names_of(mending, 1, mending->declared));
    for (size_t i = 0; i < mending->declared; i++) {
        if (pieces[i].newer_name)
            text_format(args->reply, _("%s now uses the newer %s\n"), pieces[i].name, pieces[i].newer_name);
    }
    if (lost.length)
        text_format(args->reply, _("the old value does not fit the new declaration of: %s\n"),
                    text_chars(&lost));
    if (mending->declared < mending->pieces.count)
        text_format(args->reply, _("not declared again, so the earlier %s is still used by: %s\n"),
                    pieces[0].name, names_of(mending, mending->declared, mending->pieces.count));
    return OUTCOME_DONE;
}

Outcome mend_declaration(const CommandArgs *args, uint32_t id)
{
    Repl *repl = args->repl;
    Mending mending = {args, .id = id};
    Outcome outcome = repl_inspect(repl, find_pieces, &mending);

    if (outcome != OUTCOME_DONE)
        return outcome;

    String *text = &mending.pieces.items[0].text;
    if (repl->draft.length && repl->draft_id == id)
        *text = text_string(&repl->draft);
    if (!repl->host.files->edit_text(args->arena, text))
        return OUTCOME_REJECTED;
    *text = (String){arena_copy(args->arena, text->bytes, text->length), text->length};
    text_truncate(&repl->draft, 0);
    if (!trimmed(*text).length)
        return repl_error(repl, "the text is empty, so nothing is declared");

    outcome = declare_all(&mending);
    if (mending.declared) {
        Outcome finished = repl_inspect(repl, finish, &mending);

        return outcome == OUTCOME_DONE ? finished : outcome;
    }
    text_add_bytes(&repl->draft, text->bytes,
                   (size_t)(trimmed(*text).bytes - text->bytes) + trimmed(*text).length);
    repl->draft_id = id;
    text_truncate(&repl->last_entry, 0);
    repl_message(repl, "note: nothing has changed; ':edit %s' opens your text again\n",
                 mending.pieces.items[0].name);
    return outcome;
}
