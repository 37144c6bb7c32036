// Starts the playground. Its words and its menus come from the interpreter, so the page waits for that.
import { Checker } from "./checker.js";
import { storedLanguage } from "./draft.js";
import { chooseLanguage } from "./languages.js";
import { Playground } from "./playground.js";

const checker = new Checker();

chooseLanguage(storedLanguage());
// If the browser cannot run the interpreter, the text that playground.html starts with stays.
checker.loadTables().then((isLoaded) => isLoaded && new Playground(checker));
