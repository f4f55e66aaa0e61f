// The part of saxen that is used here. It ships no types.
declare module "saxen" {
  export class Parser {
    on(
      event: "openTag",
      handle: (name: string, attributes: () => Record<string, string>, decoded: (text: string) => string) => void,
    ): void;
    on(event: "closeTag" | "text", handle: (nameOrText: string) => void): void;
    parse(xml: string): void;
  }
}
