#!/usr/bin/env node
import { runCli } from "@homelab/mcp-core";
import { version } from "../../package.json";
import { uptimeKuma } from "../index.js";

void runCli({ name: "mcp-uptime-kuma", version, plugins: [uptimeKuma] });
