#!/usr/bin/env node
import { runCli } from "@homelab/mcp-core";
import { version } from "../../package.json";
import { plugins } from "../index.js";

await runCli({ name: "homelab-mcp", version, plugins });
