export type { Command } from "./child.js";
export { type CallResult, RemoteServer, type RemoteTool } from "./remote-server.js";
export type { Endpoint } from "./connect.js";
