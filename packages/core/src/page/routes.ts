import { type Context, Hono } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { isSameSecret } from "../access/secrets.js";
import { decideInPerson } from "../changes/consent.js";
import { perMinute } from "../http/guards.js";
import type { Homelab } from "../lab/homelab.js";
import { approvalsView } from "./approvals.js";
import { auditView } from "./audit.js";
import { type Html, layout, loginView, type Place, PLACES } from "./layout.js";
import { Logins } from "./login.js";
import { mapView } from "./map.js";
import { overviewView } from "./overview.js";
import { STYLE } from "./style.js";

type LoggedIn = { Variables: { formSecret: string } };

const LOGINS_A_MINUTE = 10;
const NOTHING_BUT_STYLE = {
  defaultSrc: ["'none'"],
  styleSrc: ["'self'"],
  formAction: ["'self'"],
  frameAncestors: ["'none'"],
  baseUri: ["'none'"],
};

/** The page for people. It has no script, reads no bearer token, and changes nothing on a GET. */
export function pageRoutes(homelab: Homelab, password: string): Hono<LoggedIn> {
  const { lab } = homelab;
  const logins = new Logins(lab.settings.publicUrl?.startsWith("https:") ?? false);
  // One allowance for everyone, since behind a proxy all come from one address.
  const tryLogin = perMinute(LOGINS_A_MINUTE);
  const show = (
    context: Context<LoggedIn>,
    place: Place,
    content: Html,
    status: 200 | 409 = 200,
  ): Response | Promise<Response> =>
    context.html(
      layout({
        place,
        content,
        formSecret: context.var.formSecret,
        waiting: lab.plans.waiting().length,
        isDemo: lab.isDemo,
      }),
      status,
    );

  const page = new Hono<LoggedIn>();
  page.use(
    secureHeaders({
      contentSecurityPolicy: NOTHING_BUT_STYLE,
      referrerPolicy: "same-origin",
      strictTransportSecurity: false,
    }),
  );
  page.get("/style.css", (context) =>
    context.body(STYLE, 200, { "content-type": "text/css", "cache-control": "max-age=3600" }),
  );
  page.post("/login", async (context) => {
    const form = await fieldsOf(context);
    const place = PLACES.find(({ path }) => path === form.next)?.path ?? "./";
    const wait = await tryLogin("");
    if (wait !== undefined)
      return context.html(loginView(place, `Too many attempts. Try again in ${wait} seconds.`), 429);
    if (!isSameSecret(form.password ?? "", password))
      return context.html(loginView(place, "That is not the password."), 401);
    logins.start(context);
    return context.redirect(place, 303);
  });

  page.on("ALL", ["/", "/map", "/approvals", "/audit", "/logout"], async (context, next) => {
    context.header("cache-control", "no-store");
    const formSecret = logins.formSecretOf(context);
    if (!formSecret) return context.html(loginView(context.req.path.slice(1)), 401);
    if (context.req.method === "POST" && !isSameSecret((await fieldsOf(context)).secret ?? "", formSecret)) {
      return context.text("This form is out of date. Load the page again.", 403);
    }
    context.set("formSecret", formSecret);
    return next();
  });
  page.get("/", async (context) => show(context, "Overview", await overviewView(homelab)));
  page.get("/map", async (context) => show(context, "Map", await mapView(lab)));
  page.get("/audit", async (context) =>
    show(context, "Audit", await auditView(lab, context.req.query("show") === "all")),
  );
  page.get("/approvals", (context) =>
    show(context, "Approvals", approvalsView(lab.plans.waiting(), context.var.formSecret)),
  );
  page.post("/approvals", async (context) => {
    const { plan = "", decision, name } = await fieldsOf(context);
    const { isDone, message } = decideInPerson(lab, plan, {
      isApproved: decision === "approve",
      typed: name,
      via: "page",
      person: "page",
    });
    return show(
      context,
      "Approvals",
      approvalsView(lab.plans.waiting(), context.var.formSecret, message),
      isDone ? 200 : 409,
    );
  });
  page.post("/logout", (context) => {
    logins.end(context);
    return context.redirect("./", 303);
  });
  return page;
}

async function fieldsOf(context: Context): Promise<Record<string, string | undefined>> {
  return Object.fromEntries(new URLSearchParams(await context.req.text()));
}
