// Runs the checker's calls off the page's thread.

import { answerWith } from "./answering.js";
import { createChecker } from "./index.js";

answerWith(createChecker());
