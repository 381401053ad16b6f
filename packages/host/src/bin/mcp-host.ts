#!/usr/bin/env node
import { runCli } from "@homelab/mcp-core";
import { version } from "../../package.json";
import { host } from "../index.js";

void runCli({ name: "mcp-host", version, plugins: [host] });
