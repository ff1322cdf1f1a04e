import { homedir } from 'node:os';

/** Read now, since tests that run the services in their own process replace its environment. */
export const { CHROME_PATH } = process.env;

const MAC_APPS = ['Google Chrome', 'Chromium'].flatMap((name) =>
  ['', homedir()].map((parent) => `${parent}/Applications/${name}.app/Contents/MacOS/${name}`),
);

const USUAL = [
  // It needs half the CPU of the whole browser.
  'chromium-headless-shell',
  // Before Chromium, which on Ubuntu is a snap, or only a script that says to install one.
  'google-chrome',
  'google-chrome-stable',
  '/opt/google/chrome/chrome',
  // Before PATH, where Homebrew may have left a script whose app is gone.
  ...MAC_APPS,
  'chromium',
  'chromium-browser',
];

export const findChromium = (findProgram, chosen = CHROME_PATH) =>
  (chosen ? [chosen] : USUAL).map((name) => findProgram(name)).find(Boolean);
