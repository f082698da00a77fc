// What bundle.mjs provides.

declare module "grundy:course" {
  const syllabus: import("./lessons").Syllabus;
  export default syllabus;
}
