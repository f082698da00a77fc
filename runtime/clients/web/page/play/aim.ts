// Turns touches into a move. None is made while the touches could mean another.
import type { Scene } from "./scene";
import type { Spot } from "./spots";
import { waysOf, type Way } from "./ways";

export class Aim {
  chosen: Spot[] = [];
  private readonly ways: Map<Spot, Way[]>;

  constructor(private readonly scene: Scene) {
    this.ways = waysOf(scene);
  }

  get touchable(): Spot[] {
    return [...this.ways.keys()];
  }

  /** One way for each move that the chosen spots may yet mean, the smallest first. */
  get candidates(): Way[] {
    return this.fitting(this.chosen);
  }

  /** What one more touch on a chosen spot would play. */
  get meant(): Way | undefined {
    return this.meantBy(this.chosen);
  }

  /** What a touch here would lead to. */
  foresee(spot: Spot): Way | undefined {
    return this.meantBy(this.including(spot));
  }

  /** Returns the way that is now certain, if one is. */
  touch(spot: Spot): Way | undefined {
    if (this.chosen.includes(spot)) {
      const { meant } = this;
      this.chosen = this.chosen.filter((it) => it !== spot);
      return meant;
    }
    this.chosen = this.including(spot);
    const [way, rival] = this.candidates;
    if (!way || rival || !this.scene.moves_complete) return undefined;
    const isWhole = way.spots.length === this.chosen.length;
    return way.needs === "any" || (way.needs === "all" && isWhole) ? way : undefined;
  }

  /** The only move that has these spots, or else the only one that has no others. */
  private meantBy(spots: Spot[]): Way | undefined {
    const ways = this.fitting(spots);
    const whole = ways.length > 1 ? ways.filter((way) => way.spots.length === spots.length) : ways;
    return whole.length === 1 ? whole[0] : undefined;
  }

  /** A spot that does not go with the chosen ones starts afresh. */
  private including(spot: Spot): Spot[] {
    const more = [...new Set([...this.chosen, spot])];
    return this.fitting(more).length > 0 ? more : [spot];
  }

  fitting(spots: Spot[]): Way[] {
    const ways = (this.ways.get(spots[0] ?? "") ?? [])
      .filter((way) => spots.every((spot) => way.spots.includes(spot)))
      .sort((one, other) => one.spots.length - other.spots.length);
    const seen = new Set<unknown>();
    return ways.filter(({ offer }) => !seen.has(offer) && seen.add(offer));
  }
}
