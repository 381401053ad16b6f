#!/usr/bin/env node
import { runCli } from "@homelab/mcp-core";
import { version } from "../../package.json";
import { ansible } from "../index.js";

void runCli({ name: "mcp-ansible", version, plugins: [ansible] });
