#include "web/words.h"

#include "base/language.h"

static const struct {
    const char *key, *text;
} words[] = {
    {"title", N_("ALGOL 60 playground")},
    {"examples", N_("Examples…")},
    {"earlier", N_("Your earlier programs")},
    {"fileMenu", N_("File")},
    {"optionsMenu", N_("Options")},
    {"language", N_("Language")},
    {"theme", N_("Light / dark")},
    {"program", N_("Program")},
    {"result", N_("Result")},
    {"welcome", N_("Run shows what the program prints.\n\n"
                   "Compare runs it once for each way of passing parameters.\n\n"
                   "Step shows the stack, one step at a time.\n\n"
                   "You can change the program. This browser keeps what you type.")},

    {"run", N_("Run")},
    {"runKey", N_("Ctrl+Enter")},
    {"compare", N_("Compare")},
    {"step", N_("Step")},
    {"stop", N_("Stop")},
    {"stepCompared", N_("Step through these runs")},
    {"edit", N_("Back to the editor")},
    {"views", N_("Other views")},
    {"layout", N_("Layout")},
    {"calls", N_("Activation tree")},
    {"trace", N_("Trace")},
    {"cost", N_("Costs")},
    {"quadruples", N_("Quadruples")},
    {"prompt", N_("Prompt")},
    {"tour", N_("Tour")},
    {"readTour", N_("Read the tour")},
    {"tryCommand", N_("Try it")},

    {"input", N_("Input")},
    {"send", N_("Enter")},
    {"endInput", N_("End of input")},
    {"running", N_("Running…")},
    {"waiting", N_("The program waits for your input.")},
    {"prompting", N_("Type an expression, a statement or :help.")},
    {"finished", N_("Finished.")},
    {"faulted", N_("The run ended in a fault.")},
    {"rejected", N_("Nothing was run.")},
    {"limited", N_("The run reached a limit.")},
    {"stopped", N_("Stopped.")},
    {"flooded", N_("The run was stopped, because it wrote more than this page can show.")},
    {"silent", N_("The run was stopped, because it took too long.")},
    {"crashed", N_("The browser could not finish the run: {reason}")},
    {"problem", N_("Line {line}: {message}")},

    {"pass", N_("Parameters")},
    {"scope", N_("Scope")},
    {"binding", N_("Binding")},
    {"compared", N_("What to compare")},
    {"record", N_("Record")},
    {"blocks", N_("Blocks")},
    {"storage", N_("Storage")},
    {"heap", N_("Heap")},
    {"fit", N_("Fit")},
    {"collect", N_("Collector")},
    {"otherOptions", N_("Other options")},
    {"resetOptions", N_("Reset")},
    {"commandLine", N_("The same at a command line")},

    {"open", N_("Open…")},
    {"save", N_("Save")},
    {"encoding", N_("Encoding")},
    {"link", N_("Link")},
    {"licences", N_("Licences")},
    {"close", N_("Close")},
    {"undo", N_("Undo")},
    {"replaced", N_("The editor now holds {file}.")},
    {"linkCopied", N_("The link is copied. It holds the program, the options and the step.")},
    {"linkMade", N_("Copy this link. It holds the program, the options and the step.")},
    {"linkDamaged",
     N_("This link is damaged; perhaps a part of it was lost. Your own program is unchanged.")},
    {"linkNewer", N_("This link needs a newer playground. Your own program is unchanged.")},
    {"tooLarge", N_("The playground takes programs of at most {count} characters.")},
    {"wrongEncoding", N_("{file} is not in {encoding}. Choose its encoding, and it will be opened again.")},
    {"cannotEncode", N_("{encoding} has no character {character}, so nothing was saved. Choose UTF-8.")},
    {"notKept", N_("This browser does not keep your program. Save it as a file before you leave.")},
};

json_t *playground_words(void)
{
    json_t *object = json_object();

    for (size_t i = 0; i < COUNT_OF(words); i++)
        json_object_set_new(object, words[i].key, json_string(_(words[i].text)));
    return object;
}
