// Shows a scene, and turns what the player does with it into lines for the library.
import { box, button, control, element, type Content } from "../frame/dom";
import { Aim } from "./aim";
import {
  canListMore,
  code,
  describe,
  describePly,
  listHistory,
  listMoves,
  nameOfPart,
} from "./lists";
import type { Offer, Scene } from "./scene";
import { effectsOf, type Effects, type Spot } from "./spots";
import { Stage, type Pointer } from "./stage";

const MOST_CHOICES = 40;
/** Each step of a reply is shown for so long. Together they outlast a double click. */
const STEP_MS = 400;

const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, STEP_MS));

function verdict({ over, draw, message, scores }: Scene): string {
  const score = scores ? ` You have ${scores.human}, and the computer ${scores.computer}.` : "";
  if (over) return `${message ?? ""}${score}`;
  return draw
    ? "It is a draw: play goes round, and neither side can force a win."
    : `Your move.${score}`;
}

export class MatchView implements Pointer {
  readonly stage = new Stage(this);
  scene?: Scene;
  private aim?: Aim;

  constructor(private readonly play: (lines: string[]) => void) {
    addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && this.aim?.chosen.length) this.cancel();
    });
  }

  /** While it is set, whatever is pressed is about a position that has gone. */
  set isWaiting(isWaiting: boolean) {
    box("match").ariaDisabled = isWaiting ? "true" : null;
  }

  get isWaiting(): boolean {
    return box("match").ariaDisabled === "true";
  }

  hide(...reason: Content[]): void {
    this.scene = this.aim = undefined;
    this.stage.forgetPlaces();
    box("match").hidden = true;
    box("no-match").replaceChildren(...reason);
  }

  /** Shows the player's move, and then what the computer takes. `isWanted` may call it off. */
  async showReply(scene: Scene, isWanted: () => boolean): Promise<void> {
    const reply = scene.history.at(-1);
    this.stage.draw(scene.faced ?? scene);
    if (scene.faced) box("verdict").textContent = "The computer moves…";
    await pause();
    if (!scene.faced || !reply || !isWanted()) return;
    this.stage.preview(effectsOf(scene.faced, reply));
    await pause();
  }

  /** `canGoBack` says that Undo would lead to an earlier match. */
  show(scene: Scene, canGoBack: boolean): void {
    const hadFocus = box("match").contains(document.activeElement);
    const wasInList = box("moves").contains(document.activeElement) && !scene.over;
    this.scene = scene;
    this.aim = new Aim(scene);
    box("match").hidden = false;
    box("no-match").replaceChildren();
    box("play-convention").textContent = scene.convention;
    box("standing").replaceChildren(code(scene.position));
    box("verdict").textContent = verdict(scene);
    box("verdict").classList.toggle("over", scene.over || scene.draw);
    this.stage.draw(scene, this.aim.touchable);
    if (scene.hint) this.stage.reveal(effectsOf(scene, scene.hint));
    listMoves(scene, (offer) => this.buttonFor(offer));
    listHistory(scene);
    const allowed = {
      hint: !scene.over,
      undo: scene.can_undo || canGoBack,
      more: canListMore(scene),
      "make-move": !scene.over,
    };
    for (const [id, isAllowed] of Object.entries(allowed)) {
      control(id).disabled = !isAllowed;
    }
    this.showAim();
    // The button that was pressed may be gone, and the keyboard must not fall back to the top.
    const isKept = box("match").querySelector(":focus:not(:disabled)") !== null;
    if (hadFocus && !isKept) box(wasInList ? "moves" : "verdict").focus({ preventScroll: true });
  }

  /** Uses the strip under the picture, whose size never changes. */
  tell(...content: Content[]): void {
    const place = box(this.scene ? "play-notes" : "no-match");
    if (place.contains(document.activeElement)) box("verdict").focus({ preventScroll: true });
    place.replaceChildren(...content);
    place.scrollTop = 0;
  }

  offerChoice(question: string, offers: (Offer & { effects?: Effects })[]): void {
    const shown = offers.slice(0, MOST_CHOICES);
    const isSpread = shown.some(({ move }) => move.part !== shown[0]?.move.part);
    const buttons = shown.flatMap((offer, i) => {
      const { part } = offer.move;
      const isFirst = isSpread && part !== shown[i - 1]?.move.part;
      const title = isFirst && this.scene ? [nameOfPart(this.scene, part)] : [];
      return [...title, this.buttonFor(offer, offer.effects)];
    });
    const rest = offers.length > shown.length ? [`and ${offers.length - shown.length} more`] : [];
    const cancel = button("Cancel", this.cancel.bind(this), "link");
    this.tell(element("p", "", question, " ", cancel), ...buttons, ...rest);
  }

  private cancel(): void {
    if (this.aim) this.aim.chosen = [];
    this.showAim();
  }

  touch(spot: Spot): void {
    if (this.isWaiting) return;
    const way = this.aim?.touch(spot);
    if (way && this.aim) this.aim.chosen = [];
    this.showAim();
    if (way) this.play(way.offer.lines);
  }

  touchAmong(spots: Spot[]): void {
    if (this.isWaiting) return;
    this.cancel();
    const ways = spots.flatMap((spot) => this.aim?.fitting([spot]) ?? []);
    this.offerChoice(
      "Which one?",
      ways.map(({ offer }) => offer),
    );
  }

  hover(spot: Spot | undefined): void {
    this.preview(spot === undefined ? undefined : this.aim?.foresee(spot)?.effects);
  }

  /** With no effects, it goes back to the move that is chosen or hinted. */
  private preview(effects?: Effects): void {
    const { scene, aim } = this;
    if (!scene || !aim || box("stage").querySelector(".live") === null) return;
    const hinted = scene.hint && aim.chosen.length === 0 ? effectsOf(scene, scene.hint) : undefined;
    this.stage.preview(effects ?? aim.meant?.effects ?? hinted);
  }

  private showAim(): void {
    if (!this.scene || !this.aim) return;
    const { chosen, candidates, meant } = this.aim;
    this.stage.mark("chosen", chosen);
    this.stage.mark(
      "next",
      candidates.flatMap((way) => way.spots),
    );
    this.preview();
    if (chosen.length === 0) {
      this.tell(...this.news(this.scene));
      return;
    }
    const canGrow = candidates.some((way) => way.spots.length > chosen.length);
    const otherwise = canGrow ? "Touch more, or pick one." : "Pick one.";
    this.offerChoice(
      meant ? "Touch again for the first, or pick one." : otherwise,
      candidates.map(({ offer, effects }) => ({ ...offer, effects })),
    );
  }

  private news(scene: Scene): Content[] {
    const { hint, message, history, over, draw } = scene;
    const isTold = over || (draw && !hint); // by the verdict
    const said = message && !isTold ? [element("p", "", message)] : [];
    if (hint) {
      const follow = this.buttonFor({ move: hint, lines: ["as hinted"] });
      follow.classList.add("hinted");
      return [follow, ...said];
    }
    const last = history.at(-1);
    if (last) return [...said, element("p", "", ...describePly(last))];
    const advice = scene.moves_complete
      ? "Touch the picture to move, or use the list."
      : "There are too many moves to touch them all. Any can be typed.";
    return over || message ? said : [element("p", "note", advice)];
  }

  private buttonFor({ move, lines }: Offer, effects?: Effects): HTMLElement {
    const made = button(
      describe(move),
      () => {
        this.play(lines);
      },
      "move",
    );
    for (const event of ["pointerenter", "focus"]) {
      made.addEventListener(event, () => {
        if (this.scene) this.preview(effects ?? effectsOf(this.scene, move));
      });
    }
    for (const event of ["pointerleave", "blur"]) {
      made.addEventListener(event, () => {
        this.preview();
      });
    }
    return made;
  }
}
