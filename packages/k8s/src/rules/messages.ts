// Kubernetes wraps a cause in a clause for each layer that passed it on. These find the cause again.
import { clip } from "@homelab/mcp-core";
import { absent, saying } from "./finding.js";

type Reading = [pattern: RegExp, say: (...groups: string[]) => string];

function read(message: string, readings: Reading[]): string | undefined {
  for (const [pattern, say] of readings) {
    const match = pattern.exec(message.slice(0, 4000));
    if (match) return clip(say(...match.slice(1)), 220);
  }
  return undefined;
}

/** The last clauses of a chain of errors, which hold its cause. */
export function innermost(message: string, most = 120): string {
  const clauses = clip(message, 4000)
    .replace(/: unknown$/, "")
    .split(": ");
  while (clauses.length > 1 && clauses.join(": ").length > most) clauses.shift();
  return clauses.join(": ");
}

const MISSING: Reading[] = [
  [/\bsecrets? "([^"]+)" not found/, (name) => absent("Secret", name)],
  [/\bconfigmaps? "([^"]+)" not found/, (name) => absent("ConfigMap", name)],
  [/\bserviceaccounts? "([^"]+)" not found/, (name) => absent("ServiceAccount", name)],
  [/couldn't find key (\S+) in (\w+) [^/\s]+\/(\S+)/, (key, kind, name) => `${kind} ${name} has no key ${key}`],
  [/references non-existent secret key: (\S+)/, (key) => `a mounted Secret has no key ${key}`],
  [/references non-existent config key: (\S+)/, (key) => `a mounted ConfigMap has no key ${key}`],
];

const EXEC_FAILURES: Reading[] = [
  [/exec: "([^"]+)": (?:executable file not found|stat .*no such file)/, (name) => `command "${name}" not found`],
  [/exec: "([^"]+)": (permission denied|is a directory)/, (name, why) => `cannot run "${name}": ${why}`],
];

/** Why the runtime could not run a command at all, if that is what it says. */
export function execFailure(message = ""): string | undefined {
  return read(message, EXEC_FAILURES);
}

const START_FAILURES: Reading[] = [
  ...MISSING,
  ...EXEC_FAILURES,
  [/runAsNonRoot and image will run as root/, () => "runAsNonRoot is set, but the image runs as root"],
  [/runAsNonRoot and image has non-numeric user \((.*?)\)/, (user) => `runAsNonRoot needs a numeric user, not ${user}`],
  [/runAsUser breaks non-root policy/, () => "runAsNonRoot is set, but runAsUser is 0"],
  [
    /error mounting ".*?" to rootfs at "(.*?)".*(not a directory|read-only file system)/,
    (path, why) => `cannot mount ${path}: ${why}`,
  ],
];

/** Why the kubelet or the runtime could not make a container. */
export function startFailure(reason: string, message = ""): string {
  const known = read(message, START_FAILURES);
  return known ? `cannot start; ${known}` : saying(`cannot start (${reason})`, innermost(message));
}

const PULL_FAILURES: Reading[] = [
  [/no match for platform|no matching manifest/, () => "it is not built for this node's architecture"],
  [/toomanyrequests|429 Too Many|rate limit/i, () => "the registry's rate limit is reached"],
  [/pull access denied|repository does not exist/, () => "no such repository, or it needs a login"],
  [/\b(401|403) (?:Unauthorized|Forbidden)/, (status) => `the registry denies access (${status})`],
  [/unauthorized|authentication required|no basic auth/i, () => "the registry needs a login"],
  [/manifest unknown|: not found$|code = NotFound/, () => "no such image or tag"],
  [/HTTP response to HTTPS client/, () => "the registry speaks plain HTTP"],
  [/x509: ([^:;]+)/, (why) => why],
  [/lookup (\S+?):? .*(?:no such host|server misbehaving|Try again)/, (host) => `cannot resolve ${host}`],
  [/(connection refused|no route to host|network is unreachable|i\/o timeout|no space left on device)/, (why) => why],
];

export function pullFailure(image: string, message = ""): string {
  const known = read(message, PULL_FAILURES);
  const ours = `cannot pull ${image.replace(/(@sha256:\w{12})\w+/, "$1…")}`;
  return known ? `${ours}: ${known}` : saying(ours, innermost(message));
}

const SETUP_FAILURES: Reading[] = [
  ...MISSING,
  [
    /Multi-Attach error for volume "(.*?)"/,
    (name) => `volume ${name} is still attached to another node (Multi-Attach)`,
  ],
  [/hostPath type check failed: (.*)/, (why) => `cannot mount hostPath: ${why}`],
  [
    /volume "(.*?)".*driver name (\S+) not found/,
    (name, driver) => `cannot mount ${name}: no CSI driver ${driver} on the node`,
  ],
  [/volume "(.*?)".*Output: (.*)/s, (name, output) => saying(`cannot mount ${name}`, output)],
  [/^AttachVolume.* for volume "(.*?)" ?: (.*)/s, (name, why) => saying(`cannot attach ${name}`, innermost(why))],
  [/^M\w+Volume.* for volume "(.*?)" ?: (.*)/s, (name, why) => saying(`cannot mount ${name}`, innermost(why))],
  [/failed to setup network for sandbox "\w+": (.*)/s, (why) => saying("no pod network", innermost(why))],
];

/** Why a pod's volumes or sandbox could not be set up. */
export function setupFailure(reason = "", message = ""): string {
  return read(message, SETUP_FAILURES) ?? saying(reason, innermost(message));
}

const REFUSALS: Reading[] = [
  ...MISSING,
  [/exceeded quota: (\S+), requested: (\S+), used: (\S+), limited: (\S+)/, describeQuota],
  [
    /failed quota: (\S+): must specify (.*)/,
    (name, what) => `quota ${name} requires ${what.replace(/ for: [^;]*/g, "")}`,
  ],
  [
    /violates PodSecurity "(\w+)[^"]*": (.*)/s,
    (level, what) => `Pod Security ${level} forbids ${what.replace(/ \([^()]*\)/g, "")}`,
  ],
  [
    /failed calling webhook "(.*?)": (.*)/s,
    (name, why) => saying(`webhook ${name} is not answering`, why.replace(/^.*Post ".*?": /, "")),
  ],
  [/admission webhook "(.*?)" denied the request:?(.*)/s, (name, why) => saying(`webhook ${name} denies them`, why)],
  [/no PriorityClass with name (\S+)/, (name) => absent("PriorityClass", name)],
  [/RuntimeClass "(.*?)" not found/, (name) => absent("RuntimeClass", name)],
];

function describeQuota(name: string, requested: string, used: string, limited: string): string {
  return `quota ${name} is exceeded: asks ${requested}, used ${used.replace(/[^,=]+=/g, "")} of ${limited.replace(/[^,=]+=/g, "")}`;
}

/** Why the API server would not admit a controller's pods. */
export function refusal(message = ""): string {
  const known = read(message, REFUSALS);
  return known
    ? `cannot create pods; ${known}`
    : saying("cannot create pods", message.replace(/^.*? is (?:forbidden|invalid): /, ""));
}
