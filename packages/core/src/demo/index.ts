export { DEMO_DOMAIN, DEMO_MACHINES, type DemoMachine, minutesAgo } from "./machines.js";
