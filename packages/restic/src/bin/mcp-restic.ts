#!/usr/bin/env node
import { runCli } from "@homelab/mcp-core";
import { version } from "../../package.json";
import { restic } from "../index.js";

void runCli({ name: "mcp-restic", version, plugins: [restic] });
