export { serveStandIn, type StandIn } from "../demo/serve.js";
export { freePort } from "./ports.js";
export { planIn, startTestServer, type TestOptions, type TestServer, withoutIds } from "./server.js";
