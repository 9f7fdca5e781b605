// Runs inside a trace page, and uses it as a reader would. browser_test.py appends this and reads the report.
(() => {
  const all = selector => [...document.querySelectorAll(selector)];
  const text = selector => all(selector).map(node => node.textContent).join("\n");
  const press = key => document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
  const choose = name => {
    document.querySelector("#filter").value = name;
    document.querySelector("#filter").dispatchEvent(new Event("change"));
  };
  const view = () => ({
    name: text("#name"), counter: text("#counter"), listed: all(".row .name").map(node => node.textContent),
    removedLines: text(".line.removed"), addedLines: text(".line.added"), numLines: all(".after .line").length,
    removedNodes: text("#before .node.removed .body"), addedNodes: text("#after .node.added .body"),
    numEdges: all("#after .edge").length,
    ir: ir.snapshot(current).lines.map(line => line.text).join("\n"),
  });

  const report = {forwards: [view()], backwards: []};
  for (let i = 1; i < steps.length; ++i) press("ArrowRight"), report.forwards.push(view());
  for (let i = 0; i < steps.length; ++i) report.backwards.unshift(view()), press("ArrowLeft");
  all(".row")[1].click();
  report.clicked = view();
  press("a");
  report.allLines = view();
  press("a");
  choose(steps[1].name);
  press("End");
  report.filtered = view();
  press("p");
  report.unfiltered = view();
  report.injected = Boolean(window.injected || all("img").length);
  document.body.replaceChildren(encodeURIComponent(JSON.stringify(report)));
})();
