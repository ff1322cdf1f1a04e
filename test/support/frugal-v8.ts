/** The cores are full, and most processes end before optimised code or a second thread has paid for itself. */
export const FRUGAL_V8 = ['--no-opt', '--single-threaded-gc'];
