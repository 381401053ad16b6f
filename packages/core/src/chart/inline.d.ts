/** A file that the bundler turns into a data URL. */
declare module "*?inline" {
  const dataUrl: string;
  export default dataUrl;
}
