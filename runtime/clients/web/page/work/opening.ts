// Brings games in: examples, links and files. None of them takes the place of a game on the shelf.
import { Lane, launch } from "../engine/lane";
import { Status } from "../engine/protocol";
import { box, button, type Content } from "../frame/dom";
import { announce, closeNotice } from "../frame/notice";
import { showErrors, showProblem } from "../frame/problems";
import { readBookmark, type Bookmark } from "./bookmark";
import { Examples } from "./examples";
import { fromFragment } from "./link";
import { ASK_AGAIN, showCut, showError, showWarning } from "./news";
import { adoptReleased } from "./released";
import { wasReloaded } from "./reload";
import { fileName, newSetup, type Setup } from "./setup";
import type { Kept, Shelf } from "./shelf";
import { sourceId, type Work } from "./work";

const FIRST_EXAMPLE = "example=bash";
const LARGEST_FILE_MEGABYTES = 1;
const MOST_REMARKS = 4;

export class Opener {
  /** Hears of a link that names a lesson or an exercise, once a game is open. */
  onCourseLink: (fields: URLSearchParams) => void = () => undefined;
  private readonly reader = new Lane();
  private readonly examples = new Examples((name) => {
    launch(this.openLink(`example=${name}`));
  });
  /** The notice about the latest opening, to which more may come. */
  private news: Content[] = [];
  /** The latest game on the shelf that something else has replaced on the bench. */
  private wayBack?: string;

  constructor(
    private readonly work: Work,
    private readonly shelf: Shelf,
  ) {
    addEventListener("hashchange", () => {
      launch(this.openAddress(readBookmark(false)));
    });
    work.onStrays = (problems) => {
      const ignored = problems.map(({ message, hint }) =>
        showWarning(`${message}, so its value is ignored`, hint),
      );
      this.tell(...ignored, ...this.news);
    };
    // What was said of a link is not true of the game that an edit makes of it.
    work.onOpen(() => {
      if (this.news.some((it) => it instanceof Node && it.isConnected)) closeNotice();
      this.news = [];
    });
  }

  async start(): Promise<void> {
    const adoption = adoptReleased(this.shelf, () => this.examples.texts());
    await Promise.all([
      this.openAddress(readBookmark(wasReloaded())),
      this.examples.listed,
      adoption,
    ]);
  }

  openGame({ id, setup }: Kept, match?: unknown): void {
    this.work.openKept(id, setup, undefined, match);
    this.tell(...(setup.isCut ? [showCut()] : []));
  }

  openNew(): void {
    const setup = newSetup("game", "position heap(n)\n  move -> heap(n - k) for k in 1..2\n");
    this.work.openKept(sourceId(setup), setup);
    this.tell();
  }

  async openFile(file: File): Promise<void> {
    if (file.size > LARGEST_FILE_MEGABYTES << 20) {
      const message = `\`${file.name}\` is larger than ${LARGEST_FILE_MEGABYTES} MB`;
      announce(showError(message, "check that this is the file you meant"));
      return;
    }
    const buffer = await file.arrayBuffer().catch(() => undefined);
    if (!buffer) {
      announce(showError(`\`${file.name}\` cannot be read`, "choose a file, not a folder"));
      return;
    }
    const reply = await this.reader.run({ file: file.name, bytes: new Uint8Array(buffer) });
    const problems = reply.problems.map((problem) => showProblem(problem));
    if (reply.status !== Status.answered) {
      announce(`${file.name} was not opened.`, ...problems);
      return;
    }
    const setup = newSetup(file.name.replace(/(\.game)?\.txt$/i, ""), reply.out);
    const { id } = this.shelf.twinOf(setup) ?? this.shelf.change({}, setup);
    this.replace(id, setup, problems);
  }

  private async openAddress(bookmark: Bookmark | undefined): Promise<void> {
    const address = bookmark?.address ?? location.hash.slice(1);
    const game = bookmark && !bookmark.isUnsaved && this.shelf.get(bookmark.id);
    if (game) {
      this.openGame(game, bookmark.match);
    } else if (address) {
      await this.openLink(address, bookmark);
    } else {
      await this.openSomething();
    }
  }

  private async openSomething(): Promise<void> {
    const [latest] = this.shelf.all();
    if (this.work.id) this.work.onPause();
    else if (latest) this.openGame(latest);
    else await this.openLink(FIRST_EXAMPLE);
  }

  private async openLink(address: string, bookmark?: Bookmark): Promise<void> {
    const link = fromFragment(address);
    const warnings = link.remarks.slice(0, MOST_REMARKS).map((remark) => showWarning(remark));
    if (link.isNewer) {
      await this.refuse(
        showError("this link is for a newer playground", "open it in the page that made it"),
      );
      return;
    }
    const isForCourse = String(link.course) !== "";
    if (link.setup) await this.openSetup(link.setup, link.example, warnings, address, bookmark);
    else if (isForCourse) await this.refuse(...warnings);
    else await this.refuse(showError("this link holds no game", ASK_AGAIN), ...warnings);
    // With a bookmark it has been followed before, and the reader may have gone on.
    if (isForCourse && !bookmark) this.onCourseLink(link.course);
  }

  private async openSetup(
    setup: Setup,
    example: string | undefined,
    warnings: Node[],
    address: string,
    bookmark?: Bookmark,
  ): Promise<void> {
    if (example !== undefined) {
      const { source, problems } = await this.examples.fetch(example);
      if (source === undefined && address === FIRST_EXAMPLE) return; // the menu has said why
      if (source === undefined) return this.refuse(...showErrors(problems));
      setup.text = source;
    }
    const twin = example === undefined ? this.shelf.twinOf(setup) : undefined;
    const id = (bookmark?.isUnsaved ? undefined : bookmark?.id) ?? twin?.id ?? sourceId(setup);
    this.replace(id, setup, warnings, address, bookmark?.match);
    if (bookmark?.isUnsaved && !twin) this.work.save();
  }

  /** Says why nothing was opened, and leaves a game to work on. */
  private async refuse(...reasons: Node[]): Promise<void> {
    await this.openSomething();
    this.tell(...reasons);
  }

  /** Opens a game, and offers the way to the user's own: the one before, and their version of this. */
  private replace(
    id: string,
    setup: Setup,
    warnings: Node[],
    address?: string,
    match?: unknown,
  ): void {
    if (this.shelf.get(this.work.id)) this.wayBack = this.work.id;
    this.work.openKept(id, setup, address, match);
    const others = this.shelf.all().filter((game) => game.id !== id);
    const before = others.find((game) => game.id === this.wayBack);
    const version = others.find((game) => game.origin === id && game !== before);
    const ways = [
      ...(before ? [this.linkTo(before, `Back to ${fileName(before.setup)}`)] : []),
      ...(version ? [this.linkTo(version, "Open your version of it")] : []),
    ];
    const news: Content[] = setup.isCut ? [showCut(), ...warnings] : warnings;
    if (news.length === 0 && ways.length > 0) news.push(`Opened ${fileName(setup)}.`);
    this.tell(...news, ...ways);
  }

  private linkTo(game: Kept, label: string): HTMLElement {
    const go = (): void => {
      this.wayBack = undefined;
      this.openGame(game);
      box("games-button").focus({ preventScroll: true });
    };
    return button(label, go, "link");
  }

  private tell(...news: Content[]): void {
    this.news = news;
    if (news.length > 0) announce(...news);
    else closeNotice();
  }
}
