#!/usr/bin/env node
import { runCli } from "@homelab/mcp-core";
import { version } from "../../package.json";
import { notify } from "../index.js";

void runCli({ name: "mcp-notify", version, plugins: [notify] });
