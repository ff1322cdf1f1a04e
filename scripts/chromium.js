/** The headless shell comes first, since it needs half the CPU of the whole browser. */
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

export const findChromium = (findProgram) => NAMES.map((name) => findProgram(name)).find(Boolean);
