#!/usr/bin/env node
import { runCli } from "@homelab/mcp-core";
import { version } from "../../package.json";
import { prometheus } from "../index.js";

void runCli({ name: "mcp-prometheus", version, plugins: [prometheus] });
