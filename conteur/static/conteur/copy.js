// Comforts only: every page works without this file.
for (const button of document.querySelectorAll("[data-copy]")) {
  const source = document.getElementById(button.dataset.copy);
  const label = (button.textContent = button.dataset.label ?? button.textContent);
  button.hidden = false;
  // At once, before a link opens its tab. `navigator.clipboard` would wait, and is closed to plain HTTP.
  button.addEventListener("click", () => {
    source.select();
    if (!document.execCommand("copy")) return;
    button.textContent = button.dataset.done;
    setTimeout(() => (button.textContent = label), 2000);
  });
}

for (const source of document.querySelectorAll("textarea[data-html]")) {
  source.addEventListener("copy", (event) => {
    if (source.selectionEnd - source.selectionStart < source.value.length) return;
    event.clipboardData.setData("text/plain", source.value);
    event.clipboardData.setData("text/html", source.dataset.html);
    event.preventDefault();
  });
}

for (const form of document.querySelectorAll("[data-lines]")) {
  form.querySelector("button").hidden = true;
  const write = () => {
    const lines = new FormData(form).getAll("do").filter(Boolean);
    document.getElementById(form.dataset.lines).value = lines.join("\n");
  };
  form.addEventListener("change", write);
  // After Back the browser puts the menus back as they were, with no change event, at times after pageshow.
  addEventListener("pageshow", () => setTimeout(write));
}

// Clicked where it is offered, it would send Conteur's own page.
for (const link of document.querySelectorAll("[data-bookmarklet]")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    alert(link.dataset.bookmarklet);
  });
}
