// Small pieces of the sentences that players read.

export function sentence(words) {
  return `${words[0].toUpperCase()}${words.slice(1)}.`;
}
