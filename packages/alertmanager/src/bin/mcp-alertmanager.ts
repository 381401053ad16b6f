#!/usr/bin/env node
import { runCli } from "@homelab/mcp-core";
import { version } from "../../package.json";
import { alertmanager } from "../index.js";

void runCli({ name: "mcp-alertmanager", version, plugins: [alertmanager] });
