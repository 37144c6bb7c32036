#include "view/page/words.h"

#include "base/attributes.h"
#include "base/language.h"
#include "view/json.h"

static const PageWord words[] = {

    {"steps", N_("Steps")},
    {"first", N_("First")},
    {"firstKey", N_("Home")},
    {"back", N_("← Back")},
    {"backKey", N_("Left arrow")},
    {"forward", N_("Forward →")},
    {"forwardKey", N_("Right arrow")},
    {"last", N_("Last")},
    {"lastKey", N_("End")},
    {"step", N_("Step")},
    {"position", N_("Step {step} of {count}")},
    {"firstDifference", N_("First difference")},
    {"noDifference", N_("No variable and no output differs between these runs.")},
    {"sameUntilCut", N_("No variable and no output differs in the {count} steps that were recorded.")},
    {"differsAfterCut",
     N_("These runs differ, but only after the {count} recorded steps. Their notices tell how.")},
    {"theme", N_("Light / dark")},

    {"runs", N_("Runs")},
    {"chooseRuns", N_("Show or hide this run. The runs that are shown are compared.")},
    {"waiting", N_("waiting")},
    {"finished", N_("no more steps")},
    {"cut", N_("This run is cut after {count} steps; the rest was not recorded.")},

    {"source", N_("Source")},
    {"stack", N_("Stack")},
    {"output", N_("Output")},
    {"save", N_("Save as SVG")},
    {"caption", N_("{file}, step {step}")},
    {"comparedCaption", N_("{file}, {title}, step {step}")},
    {"openFold", N_("Open this fold")},
    {"closeFolds", N_("Close folds")},
    {"foldedCells", N_("… {count} cells …")},
    {"foldedBytes", N_("… {count} bytes …")},
    {"moreRecords", N_("⋮ {count} more records")},
    {"morePieces", N_("⋮ {count} more blocks and chunks")},
    {"foldUnknown", N_("The cells in this fold were not recorded.")},

    {"current", N_("current")},
    {"previous", N_("one step ago")},
    {"actual", N_("running thunk")},
    {"changed", N_("changed cell")},
    {"different", N_("differs between runs")},
    {"hint", N_("← → step · click a line to go to its next execution, or with Shift to the one before")},
    {"noStepOnLine", N_("No step of this run starts on line {line}.")},
};

json_t *stepper_words(void)
{
    return with_field(words_json(words, COUNT_OF(words)), "language",
                      json_string(language_code(language_in_use())));
}
