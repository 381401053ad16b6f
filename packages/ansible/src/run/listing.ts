export interface Play {
  name: string;
  hosts: string[];
  tasks: string[];
  tags: string[];
}

/** Reads `ansible-playbook --list-hosts --list-tasks`, which has no other format than indented text. */
export function playsIn(text: string): Play[] {
  return text
    .split(/^ {2}play #\d+ /m)
    .slice(1)
    .map((block) => {
      const [hostPart = "", taskPart = ""] = block.split(/^ {4}tasks:$/m);
      const itemsIn = (part: string): string[] => part.match(/(?<=^ {6})\S.*/gm) ?? [];
      const tags = [...block.matchAll(/\tTAGS: \[(.*)\]/g)].flatMap(([, list = ""]) => list.split(/, ?/));
      return {
        name: /^\(.*?\): (.*?)\tTAGS/.exec(block)?.[1] ?? "",
        // Ansible prints hosts in the order of a set, which differs from run to run.
        hosts: itemsIn(hostPart).sort(),
        tasks: itemsIn(taskPart).map((line) => line.replace(/\tTAGS: .*/, "")),
        tags: [...new Set(tags.filter(Boolean))].sort(),
      };
    });
}
