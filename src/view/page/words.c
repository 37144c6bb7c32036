#include "view/page/words.h"

#include "base/attributes.h"

static const struct {
    const char *key, *text;
} words[] = {
    {"language", "en"}, /* the code of the language of this table */

    {"steps", "Steps"},
    {"first", "First"},
    {"firstKey", "Home"},
    {"back", "← Back"},
    {"backKey", "Left arrow"},
    {"forward", "Forward →"},
    {"forwardKey", "Right arrow"},
    {"last", "Last"},
    {"lastKey", "End"},
    {"step", "Step"},
    {"position", "Step {step} of {count}"},
    {"firstDifference", "First difference"},
    {"noDifference", "No variable and no output differs between these runs."},
    {"theme", "Light / dark"},

    {"runs", "Runs"},
    {"waiting", "waiting"},
    {"finished", "no more steps"},
    {"cut", "This run is cut after {count} steps; the rest was not recorded."},

    {"source", "Source"},
    {"stack", "Stack"},
    {"output", "Output"},
    {"save", "Save as SVG"},
    {"caption", "{file}, step {step}"},
    {"comparedCaption", "{file}, {title}, step {step}"},
    {"openFold", "Open this fold"},
    {"closeFolds", "Close folds"},
    {"foldedCells", "… {count} cells …"},
    {"moreRecords", "⋮ {count} more records"},
    {"foldUnknown", "The cells in this fold were not recorded."},

    {"current", "current"},
    {"previous", "one step ago"},
    {"actual", "running thunk"},
    {"changed", "changed cell"},
    {"different", "differs between runs"},
    {"hint", "← → step · click a line to go to its next execution, or with Shift to the one before"},
    {"noStepOnLine", "No step of this run starts on line {line}."},
};

json_t *stepper_words(void)
{
    json_t *json = json_object();

    for (size_t i = 0; i < COUNT_OF(words); i++)
        json_object_set_new(json, words[i].key, json_string(words[i].text));
    return json;
}
