#include "cli/quadruples.h"

#include "base/diag.h"
#include "cli/console.h"
#include "view/quadruples/listing.h"

static void report_refusal(Arena *arena, const Listing *listing, bool colour)
{
    Text message = {.arena = arena};

    if (!listing->refusal_span.source) {
        complain("%s", listing->refusal);
        return;
    }
    diag_render(diag_error(&(Diags){.arena = arena}, listing->refusal_span, "%s", listing->refusal), colour,
                &message);
    fputs(text_chars(&message), stderr);
}

bool quadruples_write(Arena *arena, const Options *options, const CheckedUnit *unit, FILE *stream)
{
    const Listing *listing = translate_to_quadruples(arena, unit, options->settings.tells_steps);
    Text out = {.arena = arena};

    if (listing->refusal) {
        report_refusal(arena, listing, options->settings.colour);
        return false;
    }
    if (options->format == FORMAT_JSON) {
        language_use(LANGUAGE_ENGLISH); /* the remarks in JSON are the same in every language */
        listing_json(&out, listing, options->settings.tells_steps);
    } else {
        listing_text(&out, listing, options->settings.tells_steps);
    }
    fputs(text_chars(&out), stream);
    return true;
}
