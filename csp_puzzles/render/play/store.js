// Access to the browser's storage. A browser may refuse that, and the page then works without it.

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
