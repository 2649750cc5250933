import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join, relative } from "node:path";
import { compileFunction } from "node:vm";

/** Replaces the one occurrence of a text in a file of the server. */
export type Edit = [file: string, from: string, to: string];

export interface LoaderOptions {
  /** Stand-ins for globals, seen only by the server's own files. */
  globals: Record<string, unknown>;
  /** Stand-ins for packages, by the name under which they are required. */
  packages: Record<string, () => unknown>;
  edits: Edit[];
}

/**
 * Loads the server's CommonJS files into a module registry of their own, so that they can be given a seeded `Math`
 * and a quiet `console` without touching the rest of the process, and loaded anew for each world.
 */
export class Loader {
  readonly #root: string;
  readonly #options: LoaderOptions;
  readonly #modules = new Map<string, { exports: unknown }>();

  constructor(engineFolder: string, options: LoaderOptions) {
    // Node resolves a require to a real path, by which the server's own files are then told from others.
    this.#root = join(realpathSync(engineFolder), "node_modules/@screeps/");
    this.#options = options;
  }

  /** `file` is relative to node_modules/@screeps. */
  load<T>(file: string): T {
    let module = this.#modules.get(file);
    if (!module) {
      module = { exports: {} };
      this.#modules.set(file, module);
      const filename = this.#root + file;
      const scope = {
        ...this.#options.globals,
        module,
        exports: module.exports,
        require: this.#require(filename),
        __dirname: dirname(filename),
      };
      compileFunction(this.#source(file), Object.keys(scope), { filename })(...Object.values(scope));
    }
    return module.exports as T;
  }

  /** Loads a file again, which empties whatever it has cached. */
  reload<T>(file: string): T {
    this.#modules.delete(file);
    return this.load(file);
  }

  /** What the package `bulk-require` does, but into this registry. */
  #loadFolder(folder: string): Record<string, unknown> {
    const scripts = readdirSync(folder).filter((name) => name.endsWith(".js"));
    return Object.fromEntries(
      scripts.map((name) => [basename(name, ".js"), this.load(relative(this.#root, join(folder, name)))]),
    );
  }

  #source(file: string): string {
    let source = readFileSync(this.#root + file, "utf8");
    for (const [, from, to] of this.#options.edits.filter(([edited]) => edited === file)) {
      const parts = source.split(from);
      if (parts.length !== 2) throw new Error(`${file} should hold this exactly once: ${from}`);
      source = parts.join(to);
    }
    return source;
  }

  /** The processor calls `require` for each object in each tick, so the answers are kept. */
  #require(filename: string): (name: string) => unknown {
    const nodeRequire = createRequire(filename);
    const resolve = (name: string): unknown => {
      if (this.#options.packages[name]) return this.#options.packages[name]();
      if (name === "bulk-require") return (folder: string) => this.#loadFolder(folder);
      const path = nodeRequire.resolve(name);
      const isServerScript = path.startsWith(this.#root) && path.endsWith(".js");
      return isServerScript ? this.load(path.slice(this.#root.length)) : nodeRequire(path);
    };
    const answers = new Map<string, unknown>();
    const require = (name: string): unknown => {
      if (!answers.has(name)) answers.set(name, resolve(name));
      return answers.get(name);
    };
    return Object.assign(require, { resolve: nodeRequire.resolve });
  }
}
