// The card of the first course: the list of lessons, or one of them.
import syllabus from "grundy:course";
import { box, button, element, note, onClick, type Content } from "../frame/dom";
import { announce } from "../frame/notice";
import { beforeReload, keepForReload } from "../work/reload";
import { Remembered } from "../work/remembered";
import type { Work } from "../work/work";
import type { Workbench } from "../workbench";
import { Desk } from "./desk";
import type { Exercise, Lesson } from "./lessons";
import { Builder, tick } from "./pieces";
import { Progress } from "./progress";
import { goTo, setUpWayBack } from "./travel";

/** Keeps a line clear of the shade at the edge of the lesson. */
const MARGIN_PX = 12;

const { lessons } = syllabus;
const exercises = lessons.flatMap((lesson) => lesson.exercises);

/** Lesson 0 is the list of them. */
interface Place {
  isOpen: boolean;
  lesson: number;
}

function hasLesson(value: unknown): value is { lesson: number } {
  return typeof (Object(value) as Partial<Place>).lesson === "number";
}

/** After a reload, where this tab was. Else the course is shut, at the lesson that was read last. */
function firstPlace(lesson = 0): Place {
  const kept = beforeReload("course");
  return hasLesson(kept)
    ? { isOpen: "isOpen" in kept && kept.isOpen === true, lesson: kept.lesson }
    : { isOpen: false, lesson };
}

const lessonOf = (exercise: Exercise): number =>
  lessons.find((it) => it.exercises.includes(exercise))?.number ?? 0;

export class Course {
  private readonly bookmark = new Remembered("course/place", hasLesson);
  private place = firstPlace(this.bookmark.value?.lesson);
  private readonly progress = new Progress(exercises, () => {
    this.showProgress();
  });
  private readonly desk: Desk;
  private readonly builder: Builder;

  constructor(bench: Workbench, work: Work) {
    this.desk = new Desk(bench, work, exercises, this.progress);
    this.builder = new Builder(this.desk, exercises);
    bench.checker.findTask = () => {
      const { exercise } = this.desk;
      return exercise && { text: exercise.text, pass: () => this.pass(exercise) };
    };
    onClick("course-button", () => {
      this.move({ ...this.place, isOpen: !this.place.isOpen });
    });
    onClick("course-contents", () => {
      this.read(0);
    });
    setUpWayBack();
    this.showLesson();
    this.showCard();
  }

  /** Goes where a link's `lesson` or `exercise` says. */
  follow(fields: URLSearchParams): void {
    const key = ["exercise", "lesson"].find((it) => fields.has(it));
    if (!key) return;
    const all = key === "lesson" ? lessons : exercises;
    const found = all.find(({ number }) => number === Number(fields.get(key)));
    if (!found) {
      this.read(0);
      announce(`This link names no ${key} of the course, which has ${key}s 1 to ${all.length}.`);
    } else if ("heading" in found) {
      this.read(found.number);
    } else {
      this.desk.load(found);
      this.read(lessonOf(found));
      const task = box(`exercise-${found.number}`).previousElementSibling;
      if (task instanceof HTMLElement) box("lesson").scrollTop = task.offsetTop - MARGIN_PX;
    }
  }

  private read(lesson: number): void {
    this.move({ isOpen: true, lesson });
    this.bookmark.value = { lesson };
    this.showLesson();
    goTo("course");
  }

  private move(place: Place): void {
    this.place = place;
    keepForReload("course", place);
    this.showCard();
  }

  private showCard(): void {
    box("course").hidden = !this.place.isOpen;
    box("course-button").ariaExpanded = String(this.place.isOpen);
  }

  private showLesson(): void {
    const lesson = lessons[this.place.lesson - 1];
    box("course-title").textContent = lesson?.heading ?? syllabus.title;
    box("course-contents").classList.toggle("absent", !lesson);
    box("lesson").replaceChildren(...(lesson ? this.pageOf(lesson) : this.contents()));
    box("lesson").scrollTop = 0;
    this.showProgress();
  }

  private pageOf({ number, content }: Lesson): Content[] {
    const neighbours = lessons.filter((it) => Math.abs(it.number - number) === 1);
    const ways = neighbours.map((it) =>
      this.wayTo(it.number, it.number < number ? `← ${it.heading}` : `${it.heading} →`),
    );
    return [...this.builder.build(content), element("div", "bar neighbours", ...ways)];
  }

  private contents(): Content[] {
    const rows = lessons.map((lesson) => {
      const way = this.wayTo(lesson.number, lesson.heading);
      way.append(" ", tick(lesson.exercises));
      return element("li", "", way);
    });
    const score = Object.assign(note(), { id: "course-score" });
    const reset = button("Reset progress", () => {
      this.desk.resetProgress();
    });
    const restore = button("Restore earlier progress", () => {
      this.desk.restoreProgress();
      goTo("course");
    });
    restore.id = "course-restore";
    return [
      ...this.builder.build(syllabus.introduction),
      element("ul", "lessons", ...rows),
      element("div", "bar neighbours", score, reset),
      element("div", "bar neighbours", restore),
    ];
  }

  private wayTo(lesson: number, label: string): HTMLElement {
    return button(label, () => {
      this.read(lesson);
    });
  }

  private pass(exercise: Exercise): Node {
    this.progress.markDone(exercise);
    const news = element("span", "", `Exercise ${exercise.number} is done. `);
    return element("p", "problem done bar", news, this.onward(exercise));
  }

  /** To the next exercise that is still to do, going round to any that was skipped. */
  private onward(done: Exercise): Content {
    const left = exercises.filter((it) => !this.progress.isDone(it));
    const next = left.find((it) => it.number > done.number) ?? left[0];
    if (!next) return "That completes the course. Well done!";
    const lesson = lessonOf(next);
    return this.wayTo(lesson, `Next: ${lessons[lesson - 1]?.heading ?? ""}`);
  }

  /** In place, so that the reader's spot stays. */
  private showProgress(): void {
    const done = exercises.filter((it) => this.progress.isDone(it)).map((it) => it.name);
    for (const mark of box("lesson").querySelectorAll<HTMLElement>(".tick")) {
      const isDone = mark.dataset.exercises?.split(" ").every((name) => done.includes(name));
      mark.classList.toggle("absent", !isDone);
    }
    const score = document.getElementById("course-score");
    if (score) score.textContent = `${done.length} of ${exercises.length} exercises done`;
    const restore = document.getElementById("course-restore");
    restore?.classList.toggle("absent", this.progress.roundToRestore === undefined);
  }
}
