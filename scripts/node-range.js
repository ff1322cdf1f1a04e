const isAtLeast = (version, oldest) => version.localeCompare(oldest, 'en', { numeric: true }) >= 0;

/** For a range of `^X.Y.Z` and `>=X.Y.Z`, joined by `||`. It is needed before any library is installed. */
export const isInRange = (version, range) =>
  range.split('||').some((part) => {
    const [, operator, oldest] = /(\^|>=)(\S+)/.exec(part);
    return isAtLeast(version, oldest) && (operator === '>=' || parseInt(version) === parseInt(oldest));
  });
