#include "web/words.h"

#include "base/language.h"
#include "view/json.h"

static const PageWord words[] = {
    {"title", N_("ALGOL 60 playground")},
    {"programs", N_("Programs…")},
    {"ownPrograms", N_("Your programs")},
    {"fileMenu", N_("File")},
    {"optionsMenu", N_("Options")},
    {"language", N_("Language")},
    {"source", N_("Language of the program")},
    {"theme", N_("Light / dark")},
    {"program", N_("Program")},
    {"result", N_("Result")},
    {"welcome", N_("Run shows what the program prints.\n\n"
                   "Compare runs it once for each way of passing parameters.\n\n"
                   "Step shows the stack, one step at a time.\n\n"
                   "You can change the program. This browser keeps what you type.")},

    {"run", N_("Run")},
    {"runHelp", N_("Runs the program, and shows what it prints (Ctrl+Enter).")},
    {"compare", N_("Compare")},
    {"compareHelp", N_("The program runs once for each way of passing parameters, or for each choice of "
                       "What to compare under Options. Runs with the same result share a row.")},
    {"step", N_("Step")},
    {"stepHelp", N_("Shows the stack and the heap, one step at a time.")},
    {"stepCompared", N_("Step through these runs")},
    {"stepComparedHelp", N_("Shows the compared runs side by side.")},
    {"layout", N_("Layout")},
    {"layoutHelp", N_("The activation record of each procedure, with the offset of each cell. Nothing "
                      "is run.")},
    {"calls", N_("Activation tree")},
    {"callsHelp", N_("Each call of the run, below the call that made it.")},
    {"trace", N_("Trace")},
    {"traceHelp", N_("Each call, assignment and return, in the order of the run. The numbers on the "
                     "left are lines of the program.")},
    {"cost", N_("Costs")},
    {"costHelp", N_("The program runs once under each storage scheme.\n"
                    "Records: how many were made.\n"
                    "Link cells: the cells that were written to make them.\n"
                    "Block cells: the cells that were written to enter blocks.\n"
                    "Links followed: the steps along access links to reach names.\n"
                    "Highest TOP: the largest address in use.")},
    {"quadruples", N_("Quadruples")},
    {"quadruplesHelp", N_("The program as three-address code. Nothing is run.")},
    {"prompt", N_("Prompt")},
    {"promptHelp", N_("The program runs. Then you can type expressions, statements and declarations "
                      "that use its names.")},
    {"stop", N_("Stop")},
    {"edit", N_("Back to the editor")},
    {"views", N_("Other views")},
    {"tour", N_("Tour")},
    {"readTour", N_("Read the tour")},
    {"tryCommand", N_("Try it")},

    {"exercises", N_("Exercises")},
    {"exercise", N_("Exercise")},
    {"exerciseHelp", N_("The program runs, to find the key.")},
    {"shippedExercises", N_("The whole chapter: {done} of {count} are done")},
    {"done", N_("✓ done")},
    {"resumeExercise", N_("Back to the exercise")},
    {"backToTour", N_("Back to the tour")},
    {"nextExercise", N_("Next exercise")},
    {"predictFirst", N_("Answer it yourself first")},
    {"makeExercise", N_("Make an exercise")},
    {"exerciseKind", N_("What the student does")},
    {"fillKind", N_("Fill in the stack")},
    {"predictKind", N_("Predict the result")},
    {"placeLine", N_("Just before this line is run")},
    {"placeTime", N_("Which time")},
    {"blankParts", N_("The parts that are blank")},
    {"shownParts", N_("The other parts")},
    {"onlyBlanks", N_("leave them out of the picture")},
    {"comparedRuns", N_("The runs")},
    {"listedRuns", N_("Or list them, as for --compare")},
    {"oneRun", N_("one run, with the present options")},
    {"askedResults", N_("What is asked")},
    {"outputAsked", N_("the output, or the final values if nothing is printed")},
    {"heapAsked", N_("the free list")},
    {"taskText", N_("Your words to the student, if any")},
    {"exerciseInput", N_("The input of the program, if it reads any")},
    {"nothingBlank", N_("Choose at least one thing to ask for.")},
    {"makeIt", N_("Make it")},
    {"exerciseMade",
     N_("This is what a student sees. Hand it out with Link, or save it as a page. Keep a link, "
        "because you need the exercise to mark the answers.")},
    {"forTeachers", N_("For teachers")},
    {"changeExercise", N_("Change…")},
    {"saveExercise", N_("Save as a page")},
    {"markAnswers", N_("Mark files of answers…")},

    {"input", N_("Input")},
    {"send", N_("Enter")},
    {"endInput", N_("End of input")},
    {"addFile", N_("Add a file…")},
    {"running", N_("Running…")},
    {"waiting", N_("The program waits for your input.")},
    {"prompting", N_("Type an expression, a statement or :help.")},
    {"finished", N_("Finished.")},
    {"faulted", N_("The run ended in a fault.")},
    {"rejected", N_("Nothing was run.")},
    {"limited", N_("The run reached a limit.")},
    {"stopped", N_("Stopped.")},
    {"stale", N_("You have changed the program. Run it again.")},
    {"flooded", N_("The run was stopped, because it wrote more than this page can show.")},
    {"silent", N_("The run was stopped, because it took too long.")},
    {"crashed", N_("The browser could not finish the run: {reason}")},
    {"showMore", N_("About {count} lines are left out here. Show more")},
    {"download", N_("Download {file}")},
    {"problem", N_("Line {line}: {message}")},

    {"allOptions", N_("All options, as at a command line")},
    {"resetOptions", N_("Reset")},
    {"leftOut", N_("This view leaves out {option}: {reason}")},
    {"commandLine", N_("The same at a command line")},

    {"programName", N_("Name of the program")},
    {"newProgram", N_("New")},
    {"open", N_("Open…")},
    {"save", N_("Save")},
    {"link", N_("Link")},
    {"licences", N_("Licences")},
    {"close", N_("Close")},
    {"undo", N_("Undo")},
    {"remove", N_("Delete")},
    {"reallyRemove", N_("Delete {file}? You cannot undo this.")},
    {"replaced", N_("The editor now holds {file}.")},
    {"broughtOptions", N_("Its options are {options}.")},
    {"noOptions", N_("It has no options. The earlier ones stay with the earlier program.")},
    {"sourceGuessed", N_("This text looks like {source}, so that is now the language of the program.")},
    {"linkCopied", N_("The link is copied. It holds the program, its options, its input and what you "
                      "see now.")},
    {"linkMade", N_("Copy this link. It holds the program, its options, its input and what you see now.")},
    {"linkIsLocal", N_("Others cannot open it, because this page is a file on your computer. Put the "
                       "page on a web server, and make the link there.")},
    {"linkDamaged", N_("This link is damaged; perhaps a part of it was lost. Your own program is "
                       "unchanged.")},
    {"linkNewer", N_("This link needs a newer playground. Your own program is unchanged.")},
    {"tooLarge", N_("The playground takes programs of at most {count} characters.")},
    {"wrongEncoding", N_("{file} is not in {encoding}. Choose its encoding, and it will be opened again.")},
    {"notKept", N_("This browser does not keep your program. Save it as a file before you leave.")},
    {"storageFull", N_("The browser's storage is full, so your newest work is only in this tab. "
                       "Delete a program under Programs to make room, or download the work.")},
    {"downloadUnkept", N_("Download")},
};

json_t *playground_words(void)
{
    return words_json(words, COUNT_OF(words));
}
