// Starts Debian's Chromium or Firefox, with their own use of the network turned off.

import { execSync } from "node:child_process";
import { createRequire } from "node:module";
import { userInfo } from "node:os";

// The npm packages are installed beside the pages.
export const require = createRequire(new URL("../../../../tools/web/", import.meta.url));

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 375, height: 553 };

const onPath = (name) => `${execSync(`command -v ${name}`)}`.trim();

// Firefox refuses to start as root while any of these variables names a file of another user's, as
// they do under sudo and in the containers of GitHub Actions.
function firefoxEnvironment() {
  if (process.getuid() !== 0) return process.env;
  const environment = { ...process.env, HOME: userInfo().homedir };
  delete environment.XAUTHORITY;
  delete environment.XDG_RUNTIME_DIR;
  return environment;
}

export function launch(name) {
  const { launch } = require("puppeteer-core");
  // No test listens to the browser's requests, and reporting them takes time.
  const common = { timeout: 300_000, protocolTimeout: 300_000, networkEnabled: false };
  if (name === "firefox") {
    return launch({
      browser: "firefox",
      executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
      env: firefoxEnvironment(),
      extraPrefsFirefox: {
        // Drawing animations and starting a process for each page would take most of the time.
        "ui.prefersReducedMotion": 1,
        "dom.ipc.processPrelaunch.enabled": false,
        "dom.ipc.keepProcessesAlive.web": 1,
        "browser.sessionhistory.max_total_viewers": 0,
        "dom.max_script_run_time": 0, // On a busy machine, Firefox would stop a script as too slow.
        "network.dns.disabled": true,
        "network.connectivity-service.enabled": false,
        "network.captive-portal-service.enabled": false,
      },
      ...common,
    });
  }
  return launch({
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    args: [
      ...(process.getuid() === 0 ? ["--no-sandbox"] : []), // The sandbox refuses to run as root.
      "--disable-gpu",
      // As in Firefox, animations and a process for each page would take much of the time.
      "--force-prefers-reduced-motion",
      "--disable-features=BackForwardCache,RenderDocument,SpareRendererForSitePerProcess",
      "--disable-features=ProactivelySwapBrowsingInstance,WebUIOmniboxPopup,WebUIOmniboxAimPopup",
      "--disable-background-networking",
      "--disable-component-update",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
    ...common,
  });
}
