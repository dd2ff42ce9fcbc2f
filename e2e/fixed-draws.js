import { test as base } from "./fixtures.js";

/** Tests whose server makes the same draws in every match, so that they can reach a rare ending at will. */
export const test = base.extend({ fixedDraws: true });
