export const CALLBACK_NAME = "homelab_events";
export const EVENT_PREFIX = "homelab-event ";

/**
 * An Ansible callback plugin that prints a line of JSON for each result; ansible-core ships none that does. Before
 * a result it prints the variables in force, so that secrets from roles, vars_files and vaults can be masked.
 */
export const CALLBACK_SOURCE = String.raw`
import difflib
import json
import sys
from collections.abc import Mapping

from ansible.plugins.callback import CallbackBase

NOT_CONFIGURATION = {"hostvars", "groups", "vars", "omit", "ansible_facts", "ansible_version"}
NOT_RETURNED = {"diff", "invocation", "item", "stdout_lines", "stderr_lines", "ansible_loop_var"}
LONGEST_VALUE = 16384
MOST_LINES = 1000


def emit(**event):
    sys.stdout.write("${EVENT_PREFIX}" + json.dumps(event, default=str) + "\n")
    sys.stdout.flush()


def leaves(value, path):
    if isinstance(value, Mapping):
        for key, inner in value.items():
            yield from leaves(inner, "%s.%s" % (path, key))
    elif isinstance(value, list):
        for inner in value:
            yield from leaves(inner, path)
    elif "Encrypted" in type(value).__name__:
        yield "vault_" + path, str(value)
    elif isinstance(value, (str, int)) and len(str(value)) <= LONGEST_VALUE:
        yield path, str(value)


def returned(data):
    kept = {key: value for key, value in data.items() if key not in NOT_RETURNED and not key.startswith("_ansible")}
    for key, value in kept.items():
        if key.endswith(("stdout", "stderr")) and isinstance(value, str):
            kept[key] = "\n".join(value.split("\n")[-MOST_LINES:])
        elif key == "results" and isinstance(value, list):
            kept[key] = [returned(item) if isinstance(item, Mapping) else item for item in value]
    return kept


def text_of(side):
    if isinstance(side, Mapping):
        return ["%s: %s" % pair for pair in sorted(side.items())]
    return (side.decode(errors="replace") if isinstance(side, bytes) else str(side or "")).splitlines()


def diffs_of(result):
    for part in [result] + [item for item in result.get("results") or [] if isinstance(item, Mapping)]:
        found = part.get("diff") or []
        for diff in found if isinstance(found, list) else [found]:
            if not isinstance(diff, Mapping):
                continue
            lines = difflib.unified_diff(text_of(diff.get("before")), text_of(diff.get("after")), n=0, lineterm="")
            changed = [line for line in list(lines)[2:] if not line.startswith("@@")]
            path = diff.get("before_header") or part.get("dest") or part.get("path") or diff.get("after_header")
            yield {"path": str(path or ""), "lines": changed or text_of(diff.get("prepared"))}


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "stdout"
    CALLBACK_NAME = "${CALLBACK_NAME}"

    def __init__(self):
        super().__init__()
        self.play = None
        self.told = set()

    def v2_playbook_on_play_start(self, play):
        self.play = play

    def v2_runner_on_ok(self, result):
        self.report(result, "changed" if result._result.get("changed") else "ok")

    def v2_runner_on_failed(self, result, ignore_errors=False):
        self.report(result, "ignored" if ignore_errors else "failed")

    def v2_runner_on_unreachable(self, result):
        self.report(result, "unreachable")

    def v2_playbook_on_stats(self, stats):
        emit(recap={host: stats.summarize(host) for host in sorted(stats.processed)})

    def report(self, result, status):
        task, data = result._task, result._result
        self.tell_variables(result._host, task)
        emit(
            host=result._host.get_name(),
            task=task.get_name(),
            module=task.action.split(".")[-1],
            status=status,
            file=str(task.args.get("dest") or task.args.get("path") or ""),
            mode=str(task.args.get("mode") or ""),
            diffs=list(diffs_of(data)) if status == "changed" else [],
            data=returned(data),
        )

    def tell_variables(self, host, task):
        variables = self.play.get_variable_manager().get_vars(play=self.play, host=host, task=task)
        facts = {"ansible_" + name for name in variables.get("ansible_facts", {})}
        found = set()
        for name, value in variables.items():
            if name not in NOT_CONFIGURATION and name not in facts:
                try:
                    found.update(leaves(value, name))
                except Exception:
                    pass  # A value from a vault whose password is not given cannot reach the output either.
        emit(variables=list(found - self.told))
        self.told |= found
`;
