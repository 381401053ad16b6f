import type { Rules } from "../client.js";
import { domainOf, type Home, memberIdsOf } from "../entities.js";
import { isSwitching } from "./services.js";

/** Of all the ids that a call reaches, those that make it need a person's approval. */
export function needingApproval(reached: string[], verb: string, home: Home, { isRoutine }: Rules): string[] {
  return reached.filter((id) => {
    if (isRoutine(id)) return false;
    if (!isSwitching(verb)) return true;
    const entity = home.byId.get(id);
    // A group or scene is judged by its members, which are among the reached. One that lists none could hold anything.
    const isJudgedByMembers = entity && ["group", "scene"].includes(entity.domain) && memberIdsOf(entity).length > 0;
    return !isJudgedByMembers && domainOf(id) !== "light";
  });
}
