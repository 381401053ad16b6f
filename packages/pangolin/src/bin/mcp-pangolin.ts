#!/usr/bin/env node
import { runCli } from "@homelab/mcp-core";
import { version } from "../../package.json";
import { pangolin } from "../index.js";

void runCli({ name: "mcp-pangolin", version, plugins: [pangolin] });
