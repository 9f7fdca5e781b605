// A menu with descriptions and a filter. Arrows and typing only move through it; Enter or a click chooses.

/**
 * @typedef {object} Item
 * @property {string} name
 * @property {string} [description]
 * @property {string} [group]
 * @property {() => void} choose
 * @property {Record<string, () => void>} [actions] More buttons, which leave the menu open.
 */

export class Menu {
  /** @param {HTMLElement} opener @param {() => Item[] | Promise<Item[]>} listItems */
  constructor(opener, listItems) {
    this.listItems = listItems;
    this.filter = Object.assign(document.createElement("input"), {placeholder: "Type to narrow the list", ariaLabel: "Filter"});
    this.rows = element("div", "rows");
    const heading = element("div", "bar", element("h2", "", opener.textContent), this.filter,
                            button("", () => this.dialog.close(), "Close"));
    this.dialog = /** @type {HTMLDialogElement} */ (element("dialog", "", heading, this.rows));
    document.body.append(this.dialog);

    opener.ariaHasPopup = "dialog";
    opener.onclick = () => this.open();
    opener.onkeydown = ({key, ctrlKey, metaKey, altKey}) => {
      const isTyping = /^\S$/.test(key) && !ctrlKey && !metaKey && !altKey;
      if (isTyping || key === "ArrowDown") this.open();  // The letter then lands in the filter.
    };
    this.filter.oninput = () => this.render();
    this.dialog.onkeydown = event => this.move(event);
    this.dialog.onclick = ({target}) => target === this.dialog && this.dialog.close();
  }

  open() {
    this.filter.value = "";
    this.dialog.showModal();
    this.filter.focus();
    this.render();
  }

  /** @param {KeyboardEvent} event */
  move(event) {
    const stops = [this.filter, .../** @type {NodeListOf<HTMLElement>} */ (this.rows.querySelectorAll(".item"))];
    const here = stops.findIndex(stop => stop === event.target);
    if (event.key === "ArrowDown") stops[here + 1]?.focus();
    else if (event.key === "ArrowUp") stops[here - 1]?.focus();
    else if (event.key === "Enter" && here === 0) stops[1]?.click();
    else if (/^\S$/.test(event.key)) return this.filter.focus();
    else return;
    event.preventDefault();
  }

  /** Those that have the filter's text in their name come before those that have it elsewhere. */
  async render() {
    const all = await this.listItems(), wanted = this.filter.value.trim().toLowerCase();
    const has = (/** @type {string} */ text = "") => text.toLowerCase().includes(wanted);
    const items = [...new Set([...all.filter(item => has(item.name)), ...all.filter(item => has(item.description))])];
    this.rows.replaceChildren(...items.flatMap((item, i) => {
      const startsGroup = item.group && item.group !== items[i - 1]?.group;
      return [...startsGroup ? [element("h3", "", item.group)] : [], this.renderItem(item)];
    }));
    if (!items.length) this.rows.append(element("p", "", all.length ? "Nothing matches." : "There is nothing here yet."));
  }

  /** @param {Item} item */
  renderItem({name, description = "", choose, actions = {}}) {
    const closeAndChoose = () => {
      this.dialog.close();
      choose();
    };
    const others = Object.entries(actions).map(([label, action]) => button("", () => {
      action();
      this.render();
    }, label));
    return element("div", "row", button("item", closeAndChoose, element("b", "", name), element("span", "", description)), ...others);
  }
}
