#!/usr/bin/env node
import { runCli } from "@homelab/mcp-core";
import { version } from "../../package.json";
import { standalone } from "../standalone.js";

void runCli({ name: "mcp-runbooks", version, plugins: [standalone] });
