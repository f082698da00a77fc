// The ways in and out for a file or a link.
import { launch } from "../engine/lane";
import { download, element, field, onClick } from "../frame/dom";
import { announce, closeNotice } from "../frame/notice";
import { toFragment } from "./link";
import type { Opener } from "./opening";
import { fileName, type Setup } from "./setup";
import type { Work } from "./work";

export function downloadGame(setup: Setup): void {
  download(fileName(setup), setup.text, "application/octet-stream");
}

export function setUpFiles(work: Work, opener: Opener): void {
  const open = (files: FileList | null | undefined): void => {
    if (files?.[0]) launch(opener.openFile(files[0]));
  };
  onClick("open", () => {
    field("file").click();
  });
  field("file").addEventListener("change", () => {
    open(field("file").files);
    field("file").value = "";
  });
  // Left alone, the editor would paste a dropped file as UTF-8, and the browser would go to it.
  const takeDrop = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") open(event.dataTransfer.files);
  };
  addEventListener("dragover", takeDrop, { capture: true });
  addEventListener("drop", takeDrop, { capture: true });
  onClick("download", () => {
    downloadGame(work.setup);
  });
}

export function setUpSharing(work: Work): void {
  const shown = element("input");
  shown.readOnly = true;
  shown.ariaLabel = "The link to this game";
  const link = (): string => `${location.href.split("#")[0] ?? ""}#${toFragment(work.setup)}`;
  const copy = async (): Promise<void> => {
    shown.value = link();
    try {
      await navigator.clipboard.writeText(shown.value);
      if (shown.value === link()) announce("Copied:", shown);
    } catch {
      shown.value = link();
      announce("Copy this link:", shown);
      shown.focus();
      shown.select();
    }
  };
  onClick("share", () => {
    launch(copy());
  });
  work.onChange(() => {
    if (shown.isConnected) closeNotice();
  });
}
