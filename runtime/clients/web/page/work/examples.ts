// The installed examples, and their menu.
import { parseAnswer } from "../engine/answers";
import { Lane } from "../engine/lane";
import { Status, type Options, type Problem, type Reply } from "../engine/protocol";
import { byId, shorten } from "../frame/dom";
import { announce } from "../frame/notice";
import { showErrors } from "../frame/problems";

const LONGEST_TITLE = 40;

interface Example {
  name: string;
  title: string;
}

/** Most titles are a name and then the rules. */
function optionFor({ name, title }: Example): HTMLOptionElement {
  const label = `${name} – ${shorten(title.replace(/[:.]( .*)?$/, ""), LONGEST_TITLE)}`;
  return Object.assign(new Option(label, name), { title });
}

export class Examples {
  readonly listed: Promise<Example[]>;
  private readonly menu = byId("examples", HTMLSelectElement);
  private readonly lane = new Lane();
  /** A lane would drop a question for the next one, so they wait their turn. */
  private latest?: Promise<Reply>;

  constructor(onChoice: (name: string) => void) {
    const { menu } = this;
    menu.addEventListener("change", () => {
      if (menu.value) onChoice(menu.value);
    });
    // Not sooner, or the arrow keys could never get past the first example.
    menu.addEventListener("blur", () => (menu.value = ""));
    this.listed = this.fillMenu();
  }

  async fetch(name: string): Promise<{ source?: string; problems: Problem[] }> {
    const { out, problems } = await this.ask({ name: name || "?" });
    return { source: (parseAnswer(out) as { source?: string }).source, problems };
  }

  async texts(): Promise<string[]> {
    const all = await Promise.all((await this.listed).map(({ name }) => this.fetch(name)));
    return all.flatMap(({ source }) => source ?? []);
  }

  private async fillMenu(): Promise<Example[]> {
    const { status, out, problems } = await this.ask({});
    // This browser cannot run the program.
    if (status !== Status.answered) announce(...showErrors(problems));
    const { examples = [] } = parseAnswer(out) as { examples?: Example[] };
    this.menu.append(...examples.map(optionFor));
    return examples;
  }

  private ask(options: Options): Promise<Reply> {
    const run = (): Promise<Reply> => this.lane.run({ name: "examples", options });
    return (this.latest = this.latest?.then(run) ?? run());
  }
}
