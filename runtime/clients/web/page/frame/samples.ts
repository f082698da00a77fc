// Positions for a panel to open on.
import type { Lane } from "../engine/lane";
import type { Compiled } from "../panel";

/** Stop ends the wait for the table. Once that has been stopped, the outline's position must do. */
export function samplesOf(game: Compiled, sizes: number[], lane: Lane): Promise<string[]> {
  const { has_start, kind } = game.outline;
  const samples = Promise.all(sizes.map((size) => game.sample(size)));
  return lane.wait(samples.catch(() => [has_start ? "start" : (kind?.sample ?? "")]));
}
