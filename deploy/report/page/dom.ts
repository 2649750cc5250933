type Child = Node | string;

/** Makes an element. Strings become text nodes, so nothing that a player wrote is ever parsed as HTML. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function box(className: string, ...children: Child[]): HTMLDivElement {
  return element("div", { className }, ...children);
}

export function panel(title: string, ...children: Child[]): HTMLElement {
  return element("section", { className: "panel" }, element("h2", {}, title), ...children);
}

export function note(text: string): HTMLElement {
  return element("p", { className: "note" }, text);
}

/** A coloured dot with its meaning. */
export function colourKey(colour: string, label: string): HTMLElement {
  const dot = element("i", { className: "dot" });
  dot.style.background = colour;
  return box("key", dot, label);
}

/** Leaves equal text alone, so that a selection in it outlasts a refresh. */
export function setText(node: HTMLElement, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** One large number with its meaning. */
export function headline(label: string, value: string): HTMLElement {
  return box("figure", element("b", {}, value), label);
}
