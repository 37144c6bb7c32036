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
    Input input; /* its text, with the file and the line where it was written */
    size_t unit;
    Mode pass;
    FormalModes formal_modes;
    unsigned dialect;
    const char *newer_name;      /* a name that it uses, and that something else has hidden since; or NULL */
    VECTOR(const Name *) labels; /* those outside it to which it may jump */
} Piece;

typedef struct {
    const CommandArgs *args;
    uint32_t id;
    VECTOR(Piece) pieces; /* the edited one, and then its users in order of declaration */
    size_t declared;      /* how many of them have been declared again */
    const char *file;     /* in which the edited one was written, or NULL */
} Mending;

const Symbol *declaration_named(Arena *arena, const Scope *scope, const char *name)
{
    Text joined = {.arena = arena};

    for (; *name; name++)
        text_add_bytes(&joined, name, *name != ' ');
    return visible_symbol(scope, text_chars(&joined));
}

/* Other variables may share the text of a variable, so it gets a declaration of its own. */
static Input input_of(Arena *arena, const Session *session, const Symbol *symbol)
{
    const Machine *machine = &session->machine;
    Span span = session->code.declarations.items[symbol->id].text;
    Text text = {.arena = arena};

    if (symbol->kind == KIND_SIMPLE || symbol->kind == KIND_ARRAY) {
        describe_heading(&text, symbol);
        if (symbol->kind == KIND_ARRAY)
            text_add(&text, dope_bounds_text(arena, symbol_cell(machine, symbol, machine->base)));
        span = symbol->span;
    } else {
        /* The first line keeps its indentation, so that it stands in line with the others. */
        String line = source_line(span.source, span_line(span));

        text_add_bytes(&text, line.bytes, strspn(line.bytes, " \t"));
        text_add_bytes(&text, span_text(span).bytes, span_text(span).length);
        text_add(&text, ";"); /* an empty body needs it */
    }
    return (Input){span.source->name, text_string(&text), span_line(span)};
}

static Piece piece_for(const Mending *mending, const Symbol *symbol, const bool *is_mended)
{
    const Session *session = mending->args->repl->session;
    const Declaration *declaration = &session->code.declarations.items[symbol->id];
    const CheckOptions *options = &session->kept.items[declaration->unit].options;
    Piece piece = {.id = symbol->id,
                   .name = symbol->name->text,
                   .input = input_of(mending->args->arena, session, symbol),
                   .unit = declaration->unit,
                   .pass = options->pass,
                   .formal_modes = options->formal_modes,
                   .dialect = symbol->procedure ? symbol->procedure->dialect : options->dialect};

    for (size_t i = 0; i < declaration->used.count; i++) {
        const Symbol *used = declaration->used.items[i];

        if (used->kind == KIND_LABEL)
            PUSH(mending->args->arena, piece.labels, used->name);
        else if (!is_mended[used->name->id] &&
                 environment_find(&session->code.environment, used->name) != used)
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

/* A label has ended with its entry, so a jump to it is a fault. A new label that ends at once does the same.
 */
static void add_labels(Text *text, const Piece *first, const Piece *end)
{
    Names added = {.arena = text->arena};

    for (const Piece *piece = first; piece < end; piece++) {
        for (size_t i = 0; i < piece->labels.count; i++) {
            size_t count = added.count;

            if (names_intern(&added, string_of(piece->labels.items[i]->text))->id == count)
                text_format(text, "%s: ", piece->labels.items[i]->text);
        }
    }
}

/* Takes the pieces from mending->declared up to `end` as one entry, under the mode and dialect of the first.
 */
static Outcome declare(Mending *mending, size_t end, bool only_checks)
{
    Repl *repl = mending->args->repl;
    Settings *settings = &repl->session->settings;
    const Piece *first = &mending->pieces.items[mending->declared];
    Settings earlier = *settings;
    Text labels = {.arena = mending->args->arena};
    VECTOR(Input) inputs = {0};

    for (const Piece *piece = first; piece < mending->pieces.items + end; piece++)
        PUSH(labels.arena, inputs, piece->input);
    add_labels(&labels, first, mending->pieces.items + end);
    if (labels.length)
        PUSH(labels.arena, inputs, (Input){.name = "<labels>", .text = text_string(&labels)});
    settings->pass = first->pass;
    settings->formal_modes = first->formal_modes;
    settings->dialect = first->dialect ? FIRST_LANGUAGE->dialects[first->dialect - 1] : NULL;

    Request request = {
        inputs.items,       inputs.count, .is_entry = true, .keeps = true, .only_checks = only_checks,
        .mends_users = true};
    Outcome outcome = repl_execute(repl, &request, NULL);
    settings->pass = earlier.pass;
    settings->formal_modes = earlier.formal_modes;
    settings->dialect = earlier.dialect;
    if (outcome == OUTCOME_DONE && !only_checks)
        mending->declared = end;
    return outcome;
}

static bool are_read_alike(const Piece *one, const Piece *other)
{
    bool is_same = one->pass == other->pass && one->dialect == other->dialect &&
                   one->formal_modes.count == other->formal_modes.count;

    for (size_t i = 0; is_same && i < one->formal_modes.count; i++) {
        FormalMode left = one->formal_modes.items[i], right = other->formal_modes.items[i];

        is_same = left.mode == right.mode && strcmp(left.name, right.name) == 0;
    }
    return is_same;
}

static bool fit_in_one_entry(Mending *mending)
{
    const Piece *pieces = mending->pieces.items;

    for (size_t i = 1; i < mending->pieces.count; i++) {
        if (!are_read_alike(&pieces[i], &pieces[0]))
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
    Carrier carrier = {args->arena, session, &session->machine,
                       .origin = {&session->machine, at.point, NULL}};

    for (size_t i = 0; i < mending->declared; i++)
        PUSH(args->arena, old, (Symbol *)session->code.declarations.items[pieces[i].id].symbol);
    carry_values(&carrier, old);
    if (old.count && environment_find(&session->code.environment, old.items[0]->name) == old.items[0])
        text_format(args->reply, _("your text does not declare %s, so that stays as it was\n"),
                    pieces[0].name);
    else if (mending->declared == 1)
        text_format(args->reply, _("%s is declared again\n"), pieces[0].name);
    else
        text_format(args->reply, _("%s is declared again, and so is what uses it: %s\n"), pieces[0].name,
                    names_of(mending, 1, mending->declared));
    for (size_t i = 0; i < mending->declared; i++) {
        if (pieces[i].newer_name)
            text_format(args->reply, _("%s now uses the newer %s\n"), pieces[i].name, pieces[i].newer_name);
    }
    if (mending->file && args->repl->host.is_interactive)
        text_format(args->reply, _("%s itself is not changed; ':edit %s' opens that file\n"), mending->file,
                    mending->file);
    if (carrier.copied)
        text_add(args->reply, _("the objects keep their values, and a new attribute starts at zero\n"));
    if (carrier.lost.count)
        text_format(args->reply, _("the old value does not fit the new declaration of: %s\n"),
                    text_chars(&carrier.lost_text));
    if (mending->declared < mending->pieces.count)
        text_format(args->reply, _("not declared again, so the earlier %s is still used by: %s\n"),
                    pieces[0].name, names_of(mending, mending->declared, mending->pieces.count));
    return OUTCOME_DONE;
}

/* The objects could not get the new class, so the old text is declared again, and takes the values back. */
static void take_back(Mending *mending, Input original)
{
    const CommandArgs *args = mending->args;

    mending->pieces.items[0].input = original;
    mending->declared = 0;
    declare_all(mending);
    repl_inspect(args->repl, finish, mending);
    text_truncate(args->reply, 0);
}

static Outcome find_id(void *context, RunPosition at)
{
    Mending *mending = context;

    mending->id = declaration_named(mending->args->arena, at.point->scope, mending->pieces.items[0].name)->id;
    return OUTCOME_DONE;
}

Outcome mend_declaration(const CommandArgs *args, uint32_t id)
{
    Repl *repl = args->repl;
    Mending mending = {args, .id = id};
    Outcome outcome = repl_inspect(repl, find_pieces, &mending);

    if (outcome != OUTCOME_DONE)
        return outcome;

    Input *edited = &mending.pieces.items[0].input, original = *edited;
    String *text = &edited->text;

    mending.file = edited->name[0] == '<' ? NULL : arena_format(args->arena, "%s", edited->name);
    *edited =
        (Input){.name = arena_format(args->arena, "<edit %s>", mending.pieces.items[0].name), .text = *text};
    if (repl->draft.length && repl->draft_id == id)
        *text = text_string(&repl->draft);
    if (!repl->host.files->edit_text(args->arena, text))
        return OUTCOME_REJECTED;
    *text = (String){arena_copy(args->arena, text->bytes, text->length), text->length};
    text_truncate(&repl->draft, 0);
    if (!trimmed(*text).length)
        return repl_error(repl, "the text is empty, so nothing is declared");

    String draft = *text;
    outcome = declare_all(&mending);
    if (mending.declared) {
        Outcome finished = repl_inspect(repl, finish, &mending);

        if (finished == OUTCOME_DONE)
            return outcome;
        outcome = finished;
        take_back(&mending, original);
        repl_inspect(repl, find_id, &mending);
    }
    text_add_bytes(&repl->draft, draft.bytes,
                   (size_t)(trimmed(draft).bytes - draft.bytes) + trimmed(draft).length);
    repl->draft_id = mending.id;
    text_truncate(&repl->last_entry, 0);
    repl_message(repl, "note: nothing has changed; ':edit %s' opens your text again\n",
                 mending.pieces.items[0].name);
    return outcome;
}
