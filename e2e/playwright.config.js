import { defineConfig } from "@playwright/test";
import { findProgram } from "./programs.js";

export default defineConfig({
  globalSetup: "./setup.js",
  testMatch: "*.spec.js",
  outputDir: "../test-results",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  // Generous, since they matter only on a busy machine or when something is broken.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    actionTimeout: 30_000,
    // Animations are drawn by the processor. The tests of the boards turn them on.
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: {
      // The shell needs half the processor time, since it draws no toolbar for each context.
      executablePath: findProgram("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
      // parlor.test stands for a home network: plain http, and not a secure context.
      args: ["--disable-gpu", "--host-resolver-rules=MAP parlor.test 127.0.0.1"],
    },
  },
});
