// Runs before each test file. The project's own modules are evaluated anew, since some register hooks as they load.
// Packages and dist/ stay loaded.

import { vi } from "vitest";

vi.resetModules();
