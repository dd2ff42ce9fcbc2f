export * from "./dist/connection.js";
export { mountRoom } from "./dist/embed.js";
