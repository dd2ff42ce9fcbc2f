import { build } from "./programs.js";

export default () => build();
