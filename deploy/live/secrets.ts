/** The tokens and passwords of one connection, to be kept out of everything that is printed or logged. */
export class Secrets {
  readonly #known = new Set<string>();

  add(secret: string): void {
    this.#known.add(secret);
  }

  redact(text: string): string {
    // The official servers' links carry the start of a token, which no known secret would match.
    let clean = text.replace(/token=[\w-]+/gi, "token=[hidden]");
    // The longest goes first, or a secret that holds another would be left half shown.
    for (const secret of [...this.#known].sort((a, b) => b.length - a.length))
      clean = clean.replaceAll(secret, "[hidden]");
    return clean;
  }

  /** A server's words, made fit for one line of a terminal. */
  quote(text: string): string {
    return this.redact(text)
      .replace(/[\p{Cc}\s]+/gu, " ")
      .trim()
      .slice(0, 160);
  }
}
