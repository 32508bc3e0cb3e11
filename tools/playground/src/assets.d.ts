// bundle.mjs loads an example as its text.
declare module "*.dial" {
  const text: string;
  export default text;
}
declare module "*.wuce" {
  const text: string;
  export default text;
}
