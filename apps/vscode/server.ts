// `recipe-check lsp`, without the rest of the command line.

import { parseArgs } from "node:util";
import { serve } from "../language-server/server.js";
import { readPolicy } from "../shared/policy.js";

// The client adds flags of its own, which the protocol's library reads.
const { values } = parseArgs({ options: { policy: { type: "string" } }, strict: false });
serve(readPolicy(values.policy as string | undefined));
