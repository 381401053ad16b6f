#!/usr/bin/env node
import { runCli } from "@homelab/mcp-core";
import { version } from "../../package.json";
import { orbi } from "../index.js";

void runCli({ name: "mcp-orbi", version, plugins: [orbi] });
