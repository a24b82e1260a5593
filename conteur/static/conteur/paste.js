// A copied page tells its posts and quotes apart in the clipboard's markup, which is sent beside its text.
"use strict";

for (const markup of document.querySelectorAll("[data-markup-of]")) {
  const box = markup.form.elements[markup.name.replace(/html$/, markup.dataset.markupOf)];
  const LONGEST = 700_000;
  const squeezed = (text) => text.replace(/\s+/g, "");
  // A browser writes every style rule into every tag. Only a struck-out order needs one.
  const unstyled = (tag) =>
    tag.replace(/ style="[^"]*"/, (style) => (style.includes("line-through") ? ' style="text-decoration: line-through"' : ""));
  let pasted = {};
  box.addEventListener("paste", ({ clipboardData }) => {
    pasted = { text: clipboardData.getData("text/plain"), html: clipboardData.getData("text/html") };
  });
  markup.form.addEventListener("submit", () => {
    // Once the text is corrected, or added to, the markup says something else.
    const isWhole = pasted.html && squeezed(pasted.text) === squeezed(box.value);
    const html = isWhole ? pasted.html.replace(/<[a-z](?:[^>"]|"[^"]*")*>/gi, unstyled) : "";
    markup.value = html.length <= LONGEST ? html : "";
  });
}
