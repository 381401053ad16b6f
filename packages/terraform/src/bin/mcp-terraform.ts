#!/usr/bin/env node
import { runCli } from "@homelab/mcp-core";
import { version } from "../../package.json";
import { terraform } from "../index.js";

void runCli({ name: "mcp-terraform", version, plugins: [terraform] });
