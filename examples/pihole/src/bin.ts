#!/usr/bin/env node
import { runCli } from "@homelab/mcp-core";
import { pihole } from "./index.js";

await runCli({ name: "mcp-pihole", version: "1.0.0", plugins: [pihole] });
