import { bytes, NEARLY_FULL, percent } from "@homelab/mcp-core";
import { type Probe, tagged, TIMED_OUT } from "../shell/script.js";

export interface Filesystem {
  mount: string;
  source: string;
  type: string;
  isNetwork: boolean;
  isReadOnly: boolean;
  /** Mounted read-only, though fstab asks for writing: what the kernel does after disk errors. */
  hasTurnedReadOnly: boolean;
  usage?: { used: number; free: number; inodeShare?: number };
  /** Why there is no usage. */
  failure?: "not responding" | "stale" | "not readable";
}

const NETWORK = "nfs|nfs4|cifs|smb3|ceph|9p|virtiofs|fuse.*";
const NOT_STORAGE =
  "proc|sysfs|devtmpfs|devpts|cgroup*|autofs|nsfs|squashfs|erofs|iso9660|udf|ramfs|rootfs|rpc_pipefs|nfsd|fuse.lxcfs|fuse.snapfuse";
const NOT_OURS =
  "/proc/*|/sys/*|/dev|/dev/*|/run/[!m]*|/snap/*|*/docker/overlay2/*|*/docker/containers/*|/var/lib/docker/*/*|*/kubelet/p*|*/containers/storage/*|*/.zfs/*";

/** df would hang for good on a dead network mount, so those are asked apart, together and under a limit. */
export const filesystems: Probe<Filesystem[]> = {
  script: String.raw`[ -r /proc/mounts ] || exit 1
awk '$1 !~ /^#/ { print "fstab", $2, $4 }' /etc/fstab
measure() {
  usage=$("$@" stat -f -c '%S %b %f %a %c %d' "$(printf %b "$point")" 2>&1)
  printf 'mount %s\n' "$source $point $type $options $kind $? $usage"
}
while read -r source point type options rest; do
  case $point in ${NOT_OURS}) continue ;; esac
  point=$(printf %s "$point" | sed 's/\\/\\0/g')
  case $type in
    ${NOT_STORAGE}) ;;
    overlay) [ "$point" != / ] || { kind=local; measure; } ;;
    ${NETWORK}) kind=network; measure timeout -s KILL 2 & ;;
    *) kind=local; measure ;;
  esac
done </proc/mounts
wait`,
  read({ lines }) {
    const declared = new Map(tagged(lines, "fstab").map((line) => line.split(" ") as [string, string]));
    // A later mount hides an earlier one at the same place.
    const mounted = new Map(tagged(lines, "mount").map((line) => [line.split(" ")[1], parseMount(line, declared)]));
    const all = [...mounted.values()].sort((a, b) => a.mount.length - b.mount.length);
    // Bind mounts and btrfs subvolumes repeat one device.
    const firstOf = (source: string): Filesystem | undefined => all.find((other) => other.source === source);
    return all
      .filter((each) => !each.source.startsWith("/dev/") || firstOf(each.source) === each)
      .filter(({ usage }) => !usage || usage.used + usage.free > 0);
  },
};

function parseMount(line: string, declared: Map<string, string>): Filesystem {
  const [source = "", point = "", type = "", options = "", kind, exitCode, ...rest] = line.split(" ");
  const mount = point.replace(/\\0(\d{3})/g, (_, octal: string) => String.fromCharCode(Number.parseInt(octal, 8)));
  const hasReadOnly = (list: string): boolean => /(?:^|,)(?:emergency_)?ro(?:,|$)/.test(list);
  const wanted = declared.get(mount);
  const isMeantWritable = wanted === undefined ? mount === "/" : !hasReadOnly(wanted);
  const isReadOnly = hasReadOnly(options);
  // A container with a read-only root has an empty fstab.
  const hasTurnedReadOnly =
    isReadOnly && isMeantWritable && declared.size > 0 && /^(?:ext\d|xfs|btrfs|f2fs)$/.test(type);
  const filesystem = { mount, source, type, isNetwork: kind === "network", isReadOnly, hasTurnedReadOnly };
  if (TIMED_OUT.includes(Number(exitCode))) return { ...filesystem, failure: "not responding" };
  if (exitCode !== "0")
    return {
      ...filesystem,
      failure: /stale|not connected|host is down/i.test(rest.join(" ")) ? "stale" : "not readable",
    };
  const [blockSize = 0, blocks = 0, unused = 0, available = 0, inodes = 0, freeInodes = 0] = rest.map(Number);
  const inodeShare = inodes > 0 && freeInodes <= inodes ? 1 - freeInodes / inodes : undefined;
  return { ...filesystem, usage: { used: (blocks - unused) * blockSize, free: available * blockSize, inodeShare } };
}

/** As df counts it: blocks reserved for root are neither used nor free. */
export function usedShare({ usage }: Filesystem): number {
  return usage ? usage.used / (usage.used + usage.free) : 0;
}

export function filesystemFault(filesystem: Filesystem): { problem: string; isCritical: boolean } | undefined {
  const { mount, usage, failure, source } = filesystem;
  if (failure === "not readable") return undefined;
  if (!usage) return { problem: `${mount} (${source}) is ${failure}`, isCritical: true };
  if (filesystem.hasTurnedReadOnly) return { problem: `${mount} is mounted read-only`, isCritical: true };
  if (filesystem.isReadOnly) return undefined;
  const [space, inodes] = [usedShare(filesystem), usage.inodeShare ?? 0];
  if (Math.max(space, inodes) < NEARLY_FULL) return undefined;
  if (inodes > space)
    return { problem: `${mount} has used ${percent(inodes)} of its inodes`, isCritical: inodes > 0.999 };
  return {
    problem: `${mount} is ${percent(space)} full, ${bytes(usage.free)} free`,
    isCritical: space > 0.99 && usage.free < 1024 ** 3,
  };
}
