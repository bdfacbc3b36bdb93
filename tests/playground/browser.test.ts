// The playground in Chromium. The parts run as one file, so that they share a build, a browser and a tab.

import "./editing.js";
import "./renaming.js";
import "./folders.js";
import "./keeping.js";
import "./sharing.js";
import "./two-tabs.js";
