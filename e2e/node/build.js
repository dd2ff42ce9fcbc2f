import { build } from "../programs.js";

await build(["parlor"]);
