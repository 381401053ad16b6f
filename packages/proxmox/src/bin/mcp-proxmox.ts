#!/usr/bin/env node
import { runCli } from "@homelab/mcp-core";
import { version } from "../../package.json";
import { proxmox } from "../index.js";

void runCli({ name: "mcp-proxmox", version, plugins: [proxmox] });
