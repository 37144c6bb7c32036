// Starts the playground. Its words come from the interpreter, so the page waits for that.
import { Checker } from "./checker.js";
import { Draft } from "./draft.js";
import { isExample } from "./examples.js";
import { languageOptions, preferredLanguage } from "./languages.js";
import { Playground } from "./playground.js";
import { setWords } from "./words.js";

const draft = new Draft(isExample);
const language = preferredLanguage(draft.language);
const checker = new Checker();

// If the browser cannot run the interpreter, the text that playground.html starts with stays.
checker.words(languageOptions(language)).then((words) => {
  if (!words) return;
  setWords(words);
  new Playground(draft, checker, language);
});
