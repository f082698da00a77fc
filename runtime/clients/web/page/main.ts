// Starts the page.
import { launch } from "./engine/lane";
import { guardDoubleClicks } from "./frame/double_clicks";
import { setUpScrollCues } from "./frame/scroll_cues";
import { setUpStop } from "./frame/stop";
import { setUpTheme } from "./frame/theme";
import { start } from "./work/opening";

setUpTheme();
setUpStop();
setUpScrollCues();
guardDoubleClicks();
launch(start());
