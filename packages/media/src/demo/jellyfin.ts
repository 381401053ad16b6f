import { Hono } from "hono";
import { DEMO_KEY, type JellyfinState } from "./model.js";

export function jellyfinServer(state: JellyfinState): Hono {
  const app = new Hono();
  app.use(async (c, next) =>
    c.req.header("authorization") === `MediaBrowser Token="${DEMO_KEY}"` ? next() : c.body(null, 401),
  );
  app.get("/System/Info", (c) => c.json({ Version: state.version, HasPendingRestart: false }));
  app.get("/Sessions", (c) => c.json(state.sessions));
  app.get("/Items", (c) => {
    const { recursive, searchTerm = "" } = c.req.query();
    const types = c.req.queries("includeItemTypes") ?? [];
    const found = state.items.filter(
      ({ Name, Type }) => types.includes(Type ?? "") && Name?.toLowerCase().includes(searchTerm.toLowerCase()),
    );
    return c.json({ Items: recursive === "true" ? found : [] });
  });
  return app;
}
