#!/usr/bin/env node
import { runCli } from "@homelab/mcp-core";
import { version } from "../../package.json";
import { loki } from "../index.js";

void runCli({ name: "mcp-loki", version, plugins: [loki] });
