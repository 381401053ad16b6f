#!/usr/bin/env node
import { runCli } from "@homelab/mcp-core";
import { version } from "../../package.json";
import { n8n } from "../index.js";

void runCli({ name: "mcp-n8n", version, plugins: [n8n] });
