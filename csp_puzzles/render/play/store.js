// The browser's storage. A browser may refuse it; the page then works without.

export const store = {
  read(key) {
    try {
      return JSON.parse(localStorage.getItem(`csp-puzzles:${key}`));
    } catch {
      return null;
    }
  },

  write(key, value) {
    try {
      localStorage.setItem(`csp-puzzles:${key}`, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  },
};
