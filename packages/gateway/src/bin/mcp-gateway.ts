#!/usr/bin/env node
import { runCli } from "@homelab/mcp-core";
import { version } from "../../package.json";
import { gateway } from "../index.js";

void runCli({ name: "mcp-gateway", version, plugins: [gateway] });
