#!/usr/bin/env node
import { runCli } from "@homelab/mcp-core";
import { version } from "../../package.json";
import { plugins } from "../index.js";

void runCli({ name: "homelab-mcp", version, plugins });
