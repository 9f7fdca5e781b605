// The list of what can be shown: the input, each pass with its steps, and the output.

/**
 * @typedef {object} Entry
 * @property {"input" | "pass" | "step" | "ir" | "text"} kind "ir" is the final IR, and "text" its C or an error.
 * @property {string} key Its name in the address: "0", "12", "pass2", "ir" or "output".
 * @property {string} name
 * @property {number} first The steps that it covers.
 * @property {number} last
 * @property {Entry} [pass] Of a step.
 */

/** The debug name of a class comes with its namespaces. @param {Step} step */
const nameOf = step => step.name.replace(/^([\w]+::|\(anonymous namespace\)::|\{anonymous\}::)+/, "");

/** @param {Trace} trace */
function listEntries({steps, errors, failedPass, language}) {
  /** @type {Entry[]} */
  const entries = [{kind: "input", key: "0", name: "input", first: 0, last: 0}];
  /** @type {Entry} */
  let pass;
  let numPasses = 0;
  for (let index = 1; index < steps.length; ++index) {
    const step = steps[index];
    if (!step.pass) {
      pass = undefined;
    } else if (step.pass !== pass?.name) {
      numPasses += 1;
      pass = {kind: "pass", key: `pass${numPasses}`, name: step.pass, first: index, last: index};
      entries.push(pass);
    }
    if (pass) pass.last = index;
    entries.push({kind: "step", key: String(index), name: nameOf(step), first: index, last: index, pass});
  }
  /** @type {(kind: "ir" | "text", key: string, name: string) => void} */
  const addEnd = (kind, key, name) => {
    const position = entries.at(-1).last + 1;
    entries.push({kind, key, name, first: position, last: position});
  };
  if (errors || failedPass) {
    addEnd("ir", "ir", "IR at the failure");
    addEnd("text", "output", failedPass ? `error in ${failedPass}` : "error");
  } else if (language) {
    addEnd("ir", "ir", "final IR");
    addEnd("text", "output", `output, in ${language}`);
  } else {
    addEnd("ir", "output", "output");
  }
  return entries;
}

/** Only the rows in sight exist, so that a long trace scrolls as well as a short one. */
class EntryList {
  /** @param {HTMLElement} container @param {(entry: Entry) => void} choose @param {(pass: Entry) => void} toggle */
  constructor(container, choose, toggle) {
    this.container = container;
    this.choose = choose;
    this.toggle = toggle;
    /** @type {Entry[]} */
    this.entries = [];
    /** @type {Entry} */
    this.current = undefined;
    container.onscroll = () => this.render();
  }

  get rowHeight() { return 2 * parseFloat(getComputedStyle(document.documentElement).fontSize); }

  /** Whether the steps of a pass are listed. @param {Entry} pass */
  isOpen(pass) { return this.entries[this.entries.indexOf(pass) + 1].pass === pass; }

  /** @param {Entry[]} entries @param {Entry} current */
  show(entries, current) {
    this.entries = entries;
    this.current = current;
    this.render();
    const {scrollTop, clientHeight} = this.container, top = entries.indexOf(current) * this.rowHeight;
    if (top < scrollTop || top + this.rowHeight > scrollTop + clientHeight) {
      this.container.scrollTop = top - clientHeight / 2;
      this.render();
    }
  }

  render() {
    const height = this.rowHeight, rows = this.container.querySelector("div");
    rows.style.height = `${this.entries.length * height}px`;
    const first = Math.floor(this.container.scrollTop / height);
    const inSight = this.entries.slice(first, first + Math.ceil(this.container.clientHeight / height) + 1);
    rows.replaceChildren(...inSight.map((entry, i) => {
      const row = element("div", `row ${entry.kind}`, element("span", "name", entry.name));
      if (entry.kind === "step") row.prepend(element("span", "number", entry.key));
      if (entry.kind === "pass") {
        row.prepend(element("span", "twisty", this.isOpen(entry) ? "▾" : "▸"));
        row.append(element("span", "count", `${entry.last - entry.first + 1}`));
        row.setAttribute("aria-expanded", String(this.isOpen(entry)));
      }
      row.setAttribute("role", "treeitem");
      row.setAttribute("aria-selected", String(entry === this.current));
      row.style.top = `${(first + i) * height}px`;
      row.title = entry.name;
      row.onclick = ({target}) => /** @type {Element} */ (target).matches(".twisty") ? this.toggle(entry) : this.choose(entry);
      return row;
    }));
  }
}
