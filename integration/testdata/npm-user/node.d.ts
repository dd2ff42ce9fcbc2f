// The little of Node that these programs use. The package's types must need neither Node's nor the DOM's.
declare const process: { argv: string[] };
declare const console: { log(...words: unknown[]): void };
declare module "ws" {
  export default class WebSocket {
    constructor(url: string);
  }
}
