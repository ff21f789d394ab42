// Calls the JSON API.

import { queryString } from "./links.js";

/** The server's refusal, with a message for the reader. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if there was no answer.
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * A slow call is repeated for as long as the server answers with its progress.
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {Query} query
 * @param {CallOptions} options
 * @returns {Promise<Answers[Name] & {warnings: string[]}>}
 */
export async function call(name, query, { signal, onProgress, body } = {}) {
  const posted = body === undefined ? {} : {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  for (;;) {
    const response = await fetch(`api/${name}${queryString(query)}`, { signal, ...posted })
      .catch(() => {
        throw new Refusal("the server does not answer; start pds serve again, and reload", 0);
      });
    const answer = await response.json();
    if (!response.ok) throw new Refusal(answer.error, response.status);
    if (response.status !== 202) return answer;
    if (onProgress) onProgress(answer);
  }
}
