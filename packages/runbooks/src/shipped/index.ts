import { NODE_MAINTENANCE } from "./node-maintenance.js";
import { UPDATE_CONTAINER } from "./update-container.js";

/** Text in modules rather than files, so that a bundle carries them. */
export const SHIPPED: Record<string, string> = {
  "node-maintenance": NODE_MAINTENANCE,
  "update-container": UPDATE_CONTAINER,
};
