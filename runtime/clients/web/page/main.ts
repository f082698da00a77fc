// Starts the page.
import { Course } from "./course/course";
import { launch } from "./engine/lane";
import { guardDoubleClicks } from "./frame/double_clicks";
import { setUpScrollCues } from "./frame/scroll_cues";
import { setUpStop } from "./frame/stop";
import { setUpTheme } from "./frame/theme";
import { setUpFiles, setUpSharing } from "./work/files";
import { GameList } from "./work/list";
import { Opener } from "./work/opening";
import { Shelf } from "./work/shelf";
import { Work } from "./work/work";
import { Workbench } from "./workbench";

setUpTheme();
setUpStop();
setUpScrollCues();
guardDoubleClicks();

const bench = new Workbench();
const shelf = new Shelf();
const work = new Work(bench, shelf);
const opener = new Opener(work, shelf);
new GameList(work, shelf, opener).setUp();
setUpFiles(work, opener);
setUpSharing(work);
const course = new Course(bench, work);
opener.onCourseLink = (fields) => {
  course.follow(fields);
};
launch(opener.start());
